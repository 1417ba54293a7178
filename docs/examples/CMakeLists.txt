# The manual's tests. Like a file under test/, they are a subject that a build can leave out.
if(NOT "manual" MATCHES "${CROSSRAND_TEST_SUBJECTS}")
  return()
endif()
add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-O1>")

# A glob, since check_manual.py takes every source here to be built and run.
file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.c *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(example_${name})
  if(name STREQUAL "kernels")
    crossrand_kernel_sources(example_${name} ${source})
  else()
    target_sources(example_${name} PRIVATE ${source})
  endif()
  target_link_libraries(example_${name} PRIVATE crossrand::hiprand)
  add_test(NAME Manual.Example/${name} COMMAND example_${name})
  set_tests_properties(Manual.Example/${name} PROPERTIES SKIP_REGULAR_EXPRESSION "^SKIPPED")
endforeach()

add_test(NAME Manual.ExcerptsAndLinks COMMAND ${PROJECT_SOURCE_DIR}/scripts/check_manual.py)

set(check_commands ${CMAKE_CURRENT_SOURCE_DIR}/check_commands)
add_test(NAME Manual.FirstProject COMMAND ${check_commands} first_project ${PROJECT_BINARY_DIR})
if(TARGET crossrand_cli)
  add_test(NAME Manual.CommandLine COMMAND ${check_commands} command_line ${PROJECT_BINARY_DIR})
endif()
