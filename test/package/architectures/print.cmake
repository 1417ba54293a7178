# Prints the architectures that a build would choose.
cmake_minimum_required(VERSION 3.22)
include(${CMAKE_CURRENT_LIST_DIR}/../../../cmake/architectures.cmake)
if(CROSSRAND_GPU STREQUAL "hip")
  crossrand_amd_architectures(chosen)
else()
  crossrand_nvidia_architectures(chosen)
endif()
message("chosen: ${chosen}")
