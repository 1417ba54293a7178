set(CROSSRAND_TEST_SUBJECTS . CACHE STRING "A regular expression for the test files to build")

# The tests spend their time in the library, so building them quickly matters more.
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-O1>")

include(unit_tests.cmake)

add_executable(hiprand_program)
crossrand_kernel_sources(hiprand_program programs/hiprand_program.cpp)
target_link_libraries(hiprand_program PRIVATE crossrand::hiprand)
add_test(NAME Hiprand.AProgramRunsUnchanged COMMAND hiprand_program)

add_executable(curand_program)
crossrand_kernel_sources(curand_program programs/curand_program.cpp)
target_link_libraries(curand_program PRIVATE crossrand::curand)
add_test(NAME Curand.AProgramRunsUnchanged WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/programs
  COMMAND ./check_output $<TARGET_FILE:curand_program> curand_program.txt)
set_tests_properties(Curand.AProgramRunsUnchanged PROPERTIES SKIP_REGULAR_EXPRESSION "^SKIPPED")

if(TARGET plain_pi)
  add_test(NAME Samples.PlainPi COMMAND plain_pi)
  set_tests_properties(Samples.PlainPi PROPERTIES PASS_REGULAR_EXPRESSION "owen_sobol64 +3.141[56]"
                       FAIL_REGULAR_EXPRESSION " [0-24-9][.]| 3[.][^1]| 3[.]1[^34]")
endif()

if("released" MATCHES "${CROSSRAND_TEST_SUBJECTS}")
  add_subdirectory(released)
endif()

add_test(NAME Native.AMisuseGivesOneMessage WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMAND test/programs/check_misuse)

set(compare ${CMAKE_CURRENT_SOURCE_DIR}/programs/compare_builds)
add_test(NAME DeviceApi.EqualsDebiansRocrandOnTheHost WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMAND ${compare} test/programs/rocrand_probe.cpp "c++ -Iinclude"
          "c++ -w -D__HIP_PLATFORM_AMD__ -include hip/hip_runtime.h")
if(NOT EXISTS /usr/include/rocrand/rocrand_kernel.h)
  set_tests_properties(DeviceApi.EqualsDebiansRocrandOnTheHost PROPERTIES DISABLED ON)
endif()
