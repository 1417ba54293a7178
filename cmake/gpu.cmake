# Defines the target crossrand_gpu_runtime and the function crossrand_kernel_sources, for the back
# end that CROSSRAND_GPU names.

string(TOLOWER "${CROSSRAND_GPU}" CROSSRAND_GPU)
set(where_hipcc_is HINTS ENV ROCM_PATH /opt/rocm PATH_SUFFIXES bin)

if(CROSSRAND_GPU STREQUAL "auto")
  find_program(CROSSRAND_NVCC nvcc HINTS ENV CUDA_PATH PATHS /usr/local/cuda PATH_SUFFIXES bin)
  find_program(CROSSRAND_HIPCC hipcc ${where_hipcc_is})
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
  if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
    set(CMAKE_CUDA_ARCHITECTURES 75 80 90)
  endif()
  set(CMAKE_CUDA_STANDARD 17)
  enable_language(CUDA)
  find_package(CUDAToolkit REQUIRED)
  # The static runtime loads the driver only when it is first used, so a machine needs neither.
  target_link_libraries(crossrand_gpu_runtime INTERFACE CUDA::cudart_static)
elseif(CROSSRAND_GPU STREQUAL "hip")
  # CMake's HIP language does not find Debian's ROCm, so hipcc is called directly.
  set(CROSSRAND_HIP_ARCHITECTURES "gfx90a;gfx1030" CACHE STRING "The AMD GPUs to compile for")
  list(TRANSFORM CROSSRAND_HIP_ARCHITECTURES PREPEND --offload-arch= OUTPUT_VARIABLE offload_flags)
  find_library(CROSSRAND_HIP_RUNTIME amdhip64 HINTS ENV ROCM_PATH /opt/rocm PATH_SUFFIXES lib REQUIRED)
  find_path(CROSSRAND_HIP_INCLUDE hip/hip_runtime.h HINTS ENV ROCM_PATH /opt/rocm
            PATH_SUFFIXES include REQUIRED)
  find_program(CROSSRAND_HIPCC hipcc ${where_hipcc_is} REQUIRED)
  target_link_libraries(crossrand_gpu_runtime INTERFACE ${CROSSRAND_HIP_RUNTIME})
  target_include_directories(crossrand_gpu_runtime SYSTEM INTERFACE ${CROSSRAND_HIP_INCLUDE})
  target_compile_definitions(crossrand_gpu_runtime INTERFACE __HIP_PLATFORM_AMD__)
elseif(CROSSRAND_GPU STREQUAL "none")
  # So that the build is the same whether or not a toolkit happens to be on the include path.
  target_compile_definitions(crossrand_gpu_runtime INTERFACE CROSSRAND_NO_CUDA_HEADERS)
else()
  message(FATAL_ERROR "CROSSRAND_GPU is '${CROSSRAND_GPU}'; it must be none, cuda, hip or auto")
endif()

# Adds sources that hold kernels: for the GPU compiler if there is one, else as plain C++.
function(crossrand_kernel_sources target)
  if(CROSSRAND_GPU STREQUAL "hip")
    # Naming the system's own folder would put it ahead of the C++ library's.
    set(includes "$<FILTER:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,EXCLUDE,^/usr/include$>")
    set(definitions "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
    foreach(source IN LISTS ARGN)
      string(MAKE_C_IDENTIFIER "${target}_${source}" name)
      set(object ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
      add_custom_command(
        OUTPUT ${object}
        COMMAND ${CROSSRAND_HIPCC} ${offload_flags} -std=c++17 -O3 -fPIC -fvisibility=hidden
                -Wall -Wno-pass-failed $<$<STREQUAL:${target},crossrand>:-ffp-contract=off>
                "-I$<JOIN:${includes},;-I>" "-D$<JOIN:${definitions},;-D>"
                -MD -MF ${object}.d -x hip -c ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${object}
        DEPENDS ${source}
        DEPFILE ${object}.d
        COMMENT "Building HIP object ${source}"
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
