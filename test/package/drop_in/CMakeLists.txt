# A project that knows only rocRAND, of version WANTED, and perhaps hipRAND.
cmake_minimum_required(VERSION 3.22)
project(user LANGUAGES C CXX)

find_package(rocrand ${WANTED} REQUIRED)
# Like hipCUB, whose include folder in ROCm also holds AMD's rocRAND.
file(WRITE ${PROJECT_BINARY_DIR}/rocm/rocrand/rocrand.hpp "#error AMD's header came first\n")
add_library(neighbour INTERFACE IMPORTED)
target_include_directories(neighbour INTERFACE ${PROJECT_BINARY_DIR}/rocm)
add_executable(old_cpp ../old_cpp.cpp)
target_link_libraries(old_cpp PRIVATE neighbour roc::rocrand hip::host)
add_executable(plain_c ../plain_c.c)
target_include_directories(plain_c PRIVATE ${rocrand_INCLUDE_DIRS})
target_link_libraries(plain_c PRIVATE ${rocrand_LIBRARIES})
add_executable(sobol_arrays sobol_arrays.cpp)
target_compile_features(sobol_arrays PRIVATE cxx_std_17)
target_link_libraries(sobol_arrays PRIVATE roc::rocrand)

if(WITH_HIPRAND)
  find_package(hiprand 3.4 REQUIRED)
  add_executable(hiprand_c ../hiprand.c)
  target_include_directories(hiprand_c PRIVATE ${hiprand_INCLUDE_DIR}/hiprand)
  target_link_libraries(hiprand_c PRIVATE hip::hiprand)
endif()
