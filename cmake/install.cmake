include(CMakePackageConfigHelpers)

set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/crossrand)
install(TARGETS crossrand_headers EXPORT crossrand_headers)
install(EXPORT crossrand_headers NAMESPACE crossrand:: FILE crossrand-headers.cmake
        DESTINATION ${package_directory})
if(CROSSRAND_HEADERS_ONLY)
  set(version_header ${PROJECT_SOURCE_DIR}/include/rocrand/rocrand_version.h)
else()
  set_target_properties(crossrand_gpu_runtime PROPERTIES EXPORT_NAME gpu_runtime)
  install(TARGETS crossrand crossrand_gpu_runtime crossrand_fma crossrand_hiprand crossrand_curand
                  crossrand_fortran
          EXPORT crossrand)
  install(EXPORT crossrand NAMESPACE crossrand:: FILE crossrand-targets.cmake
          DESTINATION ${package_directory})
endif()

# The headers get a folder of their own, so that they cannot shadow a rocRAND in the same prefix.
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/crossrand
        PATTERN rocrand_version.h EXCLUDE)
install(FILES ${version_header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/crossrand/rocrand)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/NOTICE
        DESTINATION ${CMAKE_INSTALL_DOCDIR})

configure_file(${CMAKE_CURRENT_LIST_DIR}/crossrand-config.cmake.in crossrand-config.cmake @ONLY)
write_basic_package_version_file(crossrand-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/crossrand-config.cmake
              ${PROJECT_BINARY_DIR}/crossrand-config-version.cmake
        DESTINATION ${package_directory})
