cmake_minimum_required(VERSION 3.22)
project(example LANGUAGES Fortran CXX)

find_package(crossrand REQUIRED)
add_executable(normals normals.f90)
target_link_libraries(normals PRIVATE crossrand::fortran)
