find_package(GTest REQUIRED)
find_package(Boost REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(OpenMP COMPONENTS CXX)

file(GLOB_RECURSE vectors RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS vectors/*)
foreach(file IN LISTS vectors)
  configure_file(${file} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${file} COPYONLY)
endforeach()
configure_file(../catalog/checksums.txt ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/vectors COPYONLY)

# The tests spend their time in the library, so building them quickly matters more.
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-O1>")

add_executable(crossrand_tests
  checkpoint_test.cpp checksums_test.cpp cpp_api_test.cpp engines_test.cpp errors_test.cpp fit_test.cpp host_test.cpp
  law_calls_test.cpp law_fit_test.cpp math_test.cpp native_test.cpp permutation_test.cpp
  position_test.cpp sobol_test.cpp values_test.cpp vectors_test.cpp)
crossrand_kernel_sources(crossrand_tests device_api_test.cpp laws_in_kernels_test.cpp)
if(TARGET fire)
  target_sources(crossrand_tests PRIVATE samples_test.cpp)
  add_dependencies(crossrand_tests fire mersenne pi)
endif()
if(TARGET crossrand_cli)
  target_sources(crossrand_tests PRIVATE cli_test.cpp)
  add_dependencies(crossrand_tests crossrand_cli)
endif()
target_link_libraries(crossrand_tests PRIVATE
  crossrand::crossrand GTest::gmock GTest::gtest_main Boost::headers nlohmann_json::nlohmann_json
  PNG::PNG $<TARGET_NAME_IF_EXISTS:OpenMP::OpenMP_CXX>)
target_compile_definitions(crossrand_tests PRIVATE
  CROSSRAND_GPU_BUILD=$<NOT:$<STREQUAL:${CROSSRAND_GPU},none>>)
if(NOT CROSSRAND_GPU STREQUAL "none")
  target_sources(crossrand_tests PRIVATE gpu_runtime_test.cpp graph_test.cpp runtime_compiler_test.cpp)
  set_source_files_properties(runtime_compiler_test.cpp PROPERTIES
    COMPILE_DEFINITIONS CROSSRAND_SOURCE="${PROJECT_SOURCE_DIR}")
  target_link_libraries(crossrand_tests PRIVATE $<TARGET_NAME_IF_EXISTS:CUDA::nvrtc>)
endif()
if(TARGET CUDA::curand)
  crossrand_kernel_sources(crossrand_tests curand_test.cpp)
  target_link_libraries(crossrand_tests PRIVATE CUDA::curand)
endif()

add_executable(hiprand_program)
crossrand_kernel_sources(hiprand_program programs/hiprand_program.cpp)
target_link_libraries(hiprand_program PRIVATE crossrand::hiprand)
add_test(NAME Hiprand.AProgramRunsUnchanged COMMAND hiprand_program)

include(GoogleTest)
gtest_discover_tests(crossrand_tests NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST)

set(compare ${CMAKE_CURRENT_SOURCE_DIR}/programs/compare_builds)
add_test(NAME DeviceApi.EqualsDebiansRocrandOnTheHost WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMAND ${compare} test/programs/rocrand_probe.cpp "c++ -Iinclude"
          "c++ -w -D__HIP_PLATFORM_AMD__ -include hip/hip_runtime.h")
if(NOT EXISTS /usr/include/rocrand/rocrand_kernel.h)
  set_tests_properties(DeviceApi.EqualsDebiansRocrandOnTheHost PROPERTIES DISABLED ON)
endif()
