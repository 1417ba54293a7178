# A project that knows only rocRAND.
cmake_minimum_required(VERSION 3.22)
project(user LANGUAGES C CXX)

find_package(rocrand 3.2 REQUIRED)
add_executable(old_cpp ../old_cpp.cpp)
target_link_libraries(old_cpp PRIVATE roc::rocrand)
add_executable(plain_c ../plain_c.c)
target_include_directories(plain_c PRIVATE ${rocrand_INCLUDE_DIRS})
target_link_libraries(plain_c PRIVATE ${rocrand_LIBRARIES})
