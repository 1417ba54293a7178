crossrand_find_cli11()
find_package(ZLIB QUIET)
if(NOT TARGET CLI11::CLI11 OR NOT ZLIB_FOUND)
  crossrand_leave_out("the crossrand program" "CLI11 and zlib")
  return()
endif()

set(frozen ${PROJECT_SOURCE_DIR}/catalog/checksums.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${frozen})
file(READ ${frozen} checksums)
file(CONFIGURE OUTPUT checksums.inc CONTENT "R\"(@checksums@)\"\n" @ONLY)

add_executable(crossrand_cli bench.cpp choosing.cpp distributions.cpp generate.cpp main.cpp
                             parameters.cpp verify.cpp)
file(RELATIVE_PATH library_folder ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(crossrand_cli PROPERTIES OUTPUT_NAME crossrand
                                               INSTALL_RPATH $ORIGIN/${library_folder})
target_include_directories(crossrand_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(crossrand_cli PRIVATE CROSSRAND_RELEASE="${PROJECT_VERSION}"
  CROSSRAND_BUILD="${CROSSRAND_GPU} GPU back end, ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
target_link_libraries(crossrand_cli PRIVATE crossrand::crossrand CLI11::CLI11 ZLIB::ZLIB)
install(TARGETS crossrand_cli)
