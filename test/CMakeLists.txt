find_package(GTest REQUIRED)
find_package(Boost REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
find_package(OpenMP COMPONENTS CXX)

file(GLOB vectors RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} vectors/*)
foreach(file IN LISTS vectors)
  configure_file(${file} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${file} COPYONLY)
endforeach()

# The tests spend their time in the library, so building them quickly matters more.
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-O1>")

add_executable(crossrand_tests
  checksums_test.cpp cpp_api_test.cpp engines_test.cpp errors_test.cpp fit_test.cpp host_test.cpp
  math_test.cpp position_test.cpp values_test.cpp vectors_test.cpp)
target_link_libraries(crossrand_tests PRIVATE
  crossrand::crossrand GTest::gmock GTest::gtest_main Boost::headers nlohmann_json::nlohmann_json
  ZLIB::ZLIB $<TARGET_NAME_IF_EXISTS:OpenMP::OpenMP_CXX>)
target_compile_definitions(crossrand_tests PRIVATE
  CROSSRAND_GPU_BUILD=$<NOT:$<STREQUAL:${CROSSRAND_GPU},none>>)
if(NOT CROSSRAND_GPU STREQUAL "none")
  target_sources(crossrand_tests PRIVATE gpu_runtime_test.cpp)
endif()

include(GoogleTest)
gtest_discover_tests(crossrand_tests NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST)
