# A user's project: it takes crossrand from CROSSRAND_SOURCE if that is set, else as a package.
cmake_minimum_required(VERSION 3.22)
project(user LANGUAGES C CXX)

if(CROSSRAND_SOURCE)
  add_subdirectory(${CROSSRAND_SOURCE} crossrand)
else()
  find_package(crossrand 0.1 REQUIRED)
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Werror)
link_libraries(crossrand::crossrand)

add_executable(quick_start ../../samples/quick_start.cpp)
add_executable(old_cpp old_cpp.cpp)
set_target_properties(old_cpp PROPERTIES CXX_STANDARD 11 CXX_EXTENSIONS OFF)
foreach(order RUNTIME_FIRST RUNTIME_LAST)
  add_executable(plain_c_${order} plain_c.c)
  target_compile_definitions(plain_c_${order} PRIVATE ${order})
  set_target_properties(plain_c_${order} PROPERTIES C_STANDARD 11 LINKER_LANGUAGE CXX)
endforeach()
