# Defines the target crossrand_gpu_runtime and the function crossrand_kernel_sources, for the back
# end that CROSSRAND_GPU names.

string(TOLOWER "${CROSSRAND_GPU}" CROSSRAND_GPU)
set(where_rocm_programs_are HINTS ENV ROCM_PATH /opt/rocm PATH_SUFFIXES bin)
set(where_nvcc_is HINTS ENV CUDA_PATH PATHS /usr/local/cuda PATH_SUFFIXES bin)
include(${CMAKE_CURRENT_LIST_DIR}/architectures.cmake)

if(CROSSRAND_GPU STREQUAL "auto")
  find_program(CROSSRAND_NVCC nvcc ${where_nvcc_is})
  find_program(CROSSRAND_HIPCC hipcc ${where_rocm_programs_are})
  # With both toolkits, AMD's driver settles it.
  if(CROSSRAND_HIPCC AND (EXISTS /dev/kfd OR NOT CROSSRAND_NVCC))
    set(CROSSRAND_GPU hip)
  elseif(CROSSRAND_NVCC)
    set(CROSSRAND_GPU cuda)
    set(CMAKE_CUDA_COMPILER ${CROSSRAND_NVCC} CACHE FILEPATH "The CUDA compiler")
  else()
    set(CROSSRAND_GPU none)
  endif()
  message(STATUS "GPU back end: ${CROSSRAND_GPU}")
endif()

add_library(crossrand_gpu_runtime INTERFACE)

if(CROSSRAND_GPU STREQUAL "cuda")
  if(CMAKE_CUDA_COMPILER)
    set(CROSSRAND_NVCC ${CMAKE_CUDA_COMPILER})
  elseif(DEFINED ENV{CUDACXX})
    separate_arguments(CROSSRAND_NVCC UNIX_COMMAND "$ENV{CUDACXX}")
  endif()
  find_program(CROSSRAND_NVCC nvcc ${where_nvcc_is} REQUIRED)
  crossrand_nvidia_architectures(architectures)
  set(CMAKE_CUDA_ARCHITECTURES ${architectures})
  set(CMAKE_CUDA_STANDARD 17)
  enable_language(CUDA)
  find_package(CUDAToolkit REQUIRED)
  # The static runtime loads the driver only when it is first used, so a machine needs neither.
  target_link_libraries(crossrand_gpu_runtime INTERFACE CUDA::cudart_static)
elseif(CROSSRAND_GPU STREQUAL "hip")
  # CMake's HIP language does not find Debian's ROCm, so hipcc is called directly.
  find_program(CROSSRAND_HIPCC hipcc ${where_rocm_programs_are} REQUIRED)
  # A machine may have several ROCms, and the runtime must be of the compiler's.
  file(REAL_PATH ${CROSSRAND_HIPCC} rocm)
  cmake_path(SET rocm NORMALIZE ${rocm}/../..)
  set(where_rocm_is HINTS ${rocm} ENV ROCM_PATH /opt/rocm)
  find_library(CROSSRAND_HIP_RUNTIME amdhip64 ${where_rocm_is}
               PATH_SUFFIXES lib lib64 lib/${CMAKE_LIBRARY_ARCHITECTURE} REQUIRED)
  find_path(CROSSRAND_HIP_INCLUDE hip/hip_runtime.h ${where_rocm_is} PATH_SUFFIXES include REQUIRED)
  file(STRINGS ${CROSSRAND_HIP_INCLUDE}/hip/hip_version.h hip_major REGEX "^#define HIP_VERSION_MAJOR")
  string(REGEX MATCH "[0-9]+" hip_major "${hip_major}")

  set(CROSSRAND_HIP_ARCHITECTURES "" CACHE STRING "The AMD cards to compile for; see docs/building.md")
  crossrand_amd_architectures(architectures)
  list(TRANSFORM architectures PREPEND --offload-arch= OUTPUT_VARIABLE offload_flags)

  # ROCm's folder is seldom on the loader's path.
  cmake_path(GET CROSSRAND_HIP_RUNTIME PARENT_PATH rocm_libraries)
  if(NOT rocm_libraries IN_LIST CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES)
    target_link_options(crossrand_gpu_runtime INTERFACE LINKER:-rpath,${rocm_libraries})
  endif()
  target_link_libraries(crossrand_gpu_runtime INTERFACE ${CROSSRAND_HIP_RUNTIME})
  # As an expression, since CMake exports no plain path inside the checkout, where CI unpacks ROCm.
  target_include_directories(crossrand_gpu_runtime SYSTEM INTERFACE $<1:${CROSSRAND_HIP_INCLUDE}>)
  target_compile_definitions(crossrand_gpu_runtime INTERFACE __HIP_PLATFORM_AMD__)
elseif(CROSSRAND_GPU STREQUAL "none")
  # So that the build is the same whether or not a toolkit happens to be on the include path.
  target_compile_definitions(crossrand_gpu_runtime INTERFACE CROSSRAND_NO_CUDA_HEADERS)
else()
  message(FATAL_ERROR "CROSSRAND_GPU is '${CROSSRAND_GPU}'; it must be none, cuda, hip or auto")
endif()

if(NOT CROSSRAND_GPU STREQUAL "none")
  message(STATUS "GPU architectures: ${architectures}")
endif()

# Adds sources that hold kernels: for the GPU compiler if there is one, else as plain C++.
function(crossrand_kernel_sources target)
  if(CROSSRAND_GPU STREQUAL "hip")
    # Naming the system's own folder would put it ahead of the C++ library's.
    set(includes "$<FILTER:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,EXCLUDE,^/usr/include$>")
    set(definitions "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
    foreach(source IN LISTS ARGN)
      cmake_path(ABSOLUTE_PATH source)
      cmake_path(GET source FILENAME file)
      string(MAKE_C_IDENTIFIER "${target}_${file}" name)
      set(object ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
      get_property(options SOURCE ${source} PROPERTY CROSSRAND_HIP_OPTIONS)
      add_custom_command(
        OUTPUT ${object}
        COMMAND ${CROSSRAND_HIPCC} ${offload_flags} -std=c++17 -O3 -fPIC -fvisibility=hidden
                -Wall -Wno-pass-failed ${options} $<$<STREQUAL:${target},crossrand>:-ffp-contract=off>
                "-I$<JOIN:${includes},;-I>" "-D$<JOIN:${definitions},;-D>"
                -MD -MF ${object}.d -x hip -c ${source} -o ${object}
        DEPENDS ${source}
        DEPFILE ${object}.d
        COMMENT "Building HIP object ${file}"
        COMMAND_EXPAND_LISTS VERBATIM)
      target_sources(${target} PRIVATE ${object})
    endforeach()
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
  else()
    target_sources(${target} PRIVATE ${ARGN})
    if(CROSSRAND_GPU STREQUAL "cuda")
      set_source_files_properties(${ARGN} PROPERTIES LANGUAGE CUDA)
    endif()
  endif()
  target_link_libraries(${target} PRIVATE crossrand_gpu_runtime)
endfunction()
