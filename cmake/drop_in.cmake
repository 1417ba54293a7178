# rocRAND's package identity: the library becomes librocrand.so.1, and libcrossrand a link to it, so
# a process that asks for both names loads one copy.
include(CMakePackageConfigHelpers)

set(rocrand_version 3.2.0)
set_target_properties(crossrand PROPERTIES OUTPUT_NAME rocrand VERSION 1.1 SOVERSION 1)

if(CROSSRAND_SHARED)
  set(own_names libcrossrand.so libcrossrand.so.0)
  set(library_file librocrand.so.1)
else()
  set(own_names libcrossrand.a)
  set(library_file librocrand.a)
endif()
set(staged ${PROJECT_BINARY_DIR}/drop_in)
file(MAKE_DIRECTORY ${staged}/lib)
foreach(name IN LISTS own_names)
  file(CREATE_LINK ${library_file} ${staged}/lib/${name} SYMBOLIC)
endforeach()

# include/rocrand forwards to the real headers. Build systems read the version out of its header, so
# that one is whole.
file(GLOB headers RELATIVE ${PROJECT_SOURCE_DIR}/include/rocrand CONFIGURE_DEPENDS
     ${PROJECT_SOURCE_DIR}/include/rocrand/rocrand*)
list(REMOVE_ITEM headers rocrand_version.h)
foreach(header IN LISTS headers)
  file(CONFIGURE OUTPUT ${staged}/rocrand/${header} CONTENT
       "#include \"../crossrand/rocrand/${header}\"\n")
endforeach()
configure_file(${PROJECT_SOURCE_DIR}/include/rocrand/rocrand_version.h ${staged}/rocrand COPYONLY)

set(rocrand_package ${CMAKE_INSTALL_LIBDIR}/cmake/rocrand)
configure_package_config_file(${CMAKE_CURRENT_LIST_DIR}/rocrand-config.cmake.in
  ${staged}/rocrand-config.cmake INSTALL_DESTINATION ${rocrand_package}
  PATH_VARS CMAKE_INSTALL_INCLUDEDIR)
write_basic_package_version_file(${staged}/rocrand-config-version.cmake VERSION ${rocrand_version}
                                 COMPATIBILITY AnyNewerVersion)

install(DIRECTORY ${staged}/lib/ DESTINATION ${CMAKE_INSTALL_LIBDIR})
install(DIRECTORY ${staged}/rocrand DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES ${staged}/rocrand-config.cmake ${staged}/rocrand-config-version.cmake
        DESTINATION ${rocrand_package})
add_library(roc::rocrand ALIAS crossrand)
