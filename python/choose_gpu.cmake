# Turns CROSSRAND_GPU=auto, which is pip's default, into the back end whose toolkit is installed.

find_program(CROSSRAND_NVCC nvcc HINTS ENV CUDA_PATH PATHS /usr/local/cuda PATH_SUFFIXES bin)
find_program(CROSSRAND_HIPCC hipcc HINTS ENV ROCM_PATH /opt/rocm PATH_SUFFIXES bin)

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
