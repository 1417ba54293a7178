cmake_minimum_required(VERSION 3.22)
project(my_program LANGUAGES CXX)
add_executable(my_program ../../../samples/quick_start.cpp)

find_package(crossrand REQUIRED)    # or add_subdirectory(crossrand)
target_link_libraries(my_program PRIVATE crossrand::crossrand)
