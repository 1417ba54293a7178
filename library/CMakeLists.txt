find_package(Threads REQUIRED)

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_CUDA_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
# A parent project's flags must not change a bit of the output.
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-fno-fast-math;-ffp-contract=off;-fno-math-errno>"
                    "$<$<COMPILE_LANGUAGE:CUDA>:--ftz=false>")

if(CROSSRAND_SHARED)
  add_library(crossrand SHARED)
else()
  add_library(crossrand STATIC)
endif()
add_library(crossrand::crossrand ALIAS crossrand)
set_target_properties(crossrand PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
file(GLOB sources CONFIGURE_DEPENDS api/*.cpp cpu/*.cpp generator/*.cpp registry/*.cpp support/*.cpp tables/*.cpp)
target_sources(crossrand PRIVATE ${sources})
target_include_directories(crossrand
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
         $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include/rocrand>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/crossrand>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/crossrand/rocrand>)
target_link_libraries(crossrand PUBLIC crossrand_gpu_runtime PRIVATE Threads::Threads)

# Idle threads wait in the library's code, so dlclose must leave it mapped.
if(CROSSRAND_SHARED)
  target_link_options(crossrand PRIVATE LINKER:-z,nodelete)
else()
  target_link_options(crossrand INTERFACE LINKER:-z,nodelete)
endif()

# The code of an instruction set is in its own namespace. But it also holds copies of the headers'
# inline functions, the standard library's among them, and a linker would give any caller the first
# copy. So its objects become one, in which every other name is local.
function(add_cpu_target name)
  if(NOT name STREQUAL "portable" AND NOT name IN_LIST vector_targets)
    return()
  endif()
  file(GLOB sources CONFIGURE_DEPENDS cpu/simd/*.cpp)
  add_library(crossrand_${name} OBJECT ${sources})
  target_include_directories(crossrand_${name} PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_compile_definitions(crossrand_${name} PRIVATE CROSSRAND_TARGET=${name})
  target_compile_options(crossrand_${name} PRIVATE ${ARGN}
                         -fno-lto $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)
  if(NOT name STREQUAL "portable")
    target_include_directories(crossrand_${name} SYSTEM PRIVATE ${highway})
    target_compile_definitions(crossrand_${name} PRIVATE
      CROSSRAND_VECTORS HWY_COMPILE_ONLY_STATIC HWY_DISABLE_PCLMUL_AES HWY_IS_DEBUG_BUILD=0)
    # GCC otherwise leaves independent chains one after another, further apart than the CPU looks.
    target_compile_options(crossrand_${name} PRIVATE
      "$<$<CXX_COMPILER_ID:GNU>:-fschedule-insns;-fsched-pressure>")
  endif()
  # For one file alone, so that a change of instruction sets does not compile the kernels again.
  set_property(SOURCE cpu/backend.cpp APPEND PROPERTY COMPILE_DEFINITIONS CROSSRAND_HAS_${name})
  string(LENGTH ${name} length)
  add_custom_command(OUTPUT ${name}.o
    COMMAND ${CMAKE_LINKER} -r $<TARGET_OBJECTS:crossrand_${name}> -o ${name}.linked.o
    COMMAND ${CMAKE_OBJCOPY} --remove-section=.group --wildcard
            --keep-global-symbol=_ZN9crossrand3cpu${length}${name}* ${name}.linked.o ${name}.o
    DEPENDS crossrand_${name} $<TARGET_OBJECTS:crossrand_${name}> COMMAND_EXPAND_LISTS VERBATIM)
  target_sources(crossrand PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
endfunction()

add_cpu_target(portable)
set(avx2_flags -mavx2 -mfma -mf16c -mbmi -mbmi2)
add_cpu_target(avx2 ${avx2_flags} -mno-avx512f -mtune=skylake)
add_cpu_target(avx512 ${avx2_flags} -mavx512f -mavx512cd -mavx512vl -mavx512dq -mavx512bw -mtune=icelake-server)
# Highway declares its operations with the crypto extension. None that we use needs it to run.
add_cpu_target(neon -march=armv8-a+crypto)

if(CROSSRAND_GPU STREQUAL "none")
  target_sources(crossrand PRIVATE gpu/absent.cpp)
else()
  include(gpu/sources.cmake)
endif()
