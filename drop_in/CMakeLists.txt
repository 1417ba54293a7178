# The package identities of rocRAND and hipRAND. The library becomes librocrand.so.1, and libcrossrand
# a link to it, so a process that asks for both names loads one copy.
include(CMakePackageConfigHelpers)
option(CROSSRAND_DROP_IN_HIPRAND "With the drop-in, also take hipRAND's names" ON)

set(staged ${CMAKE_CURRENT_BINARY_DIR}/staged)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# Installs include/NAME, which forwards to the real headers in `folder`, and find_package(NAME).
function(take_package name folder version newest_request)
  file(GLOB headers RELATIVE ${PROJECT_SOURCE_DIR}/include/${folder} CONFIGURE_DEPENDS
       ${PROJECT_SOURCE_DIR}/include/${folder}/${name}*)
  # The package searches these first. The pragma keeps a program's warnings out of our headers.
  foreach(header IN LISTS headers)
    file(CONFIGURE OUTPUT ${staged}/first/${name}/${header} CONTENT
         "#pragma GCC system_header\n#include \"../../${folder}/${header}\"\n")
  endforeach()
  install(DIRECTORY ${staged}/first/${name} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/crossrand/first)

  list(REMOVE_ITEM headers rocrand_version.h)
  foreach(header IN LISTS headers)
    file(CONFIGURE OUTPUT ${staged}/${name}/${header} CONTENT
         "${ARGN}#include \"../crossrand/${folder}/${header}\"\n")
  endforeach()
  install(DIRECTORY ${staged}/${name} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

  set(package ${CMAKE_INSTALL_LIBDIR}/cmake/${name})
  configure_package_config_file(${name}-config.cmake.in ${staged}/${name}-config.cmake
    INSTALL_DESTINATION ${package} PATH_VARS CMAKE_INSTALL_INCLUDEDIR)
  configure_file(config-version.cmake.in ${staged}/${name}-config-version.cmake @ONLY)
  install(FILES ${staged}/${name}-config.cmake ${staged}/${name}-config-version.cmake
          DESTINATION ${package})
endfunction()

set_target_properties(crossrand PROPERTIES OUTPUT_NAME rocrand VERSION 1.1 SOVERSION 1)
add_library(roc::rocrand ALIAS crossrand)
take_package(rocrand rocrand ${rocrand_version} ${newest_request})
install(FILES ${version_header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/rocrand)

if(CROSSRAND_SHARED)
  set(own_names libcrossrand.so libcrossrand.so.0)
  set(library_file librocrand.so.1)
  target_link_options(crossrand PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/rocrand.map)
else()
  set(own_names libcrossrand.a)
  set(library_file librocrand.a)
endif()
file(MAKE_DIRECTORY ${staged}/lib)
foreach(name IN LISTS own_names)
  file(CREATE_LINK ${library_file} ${staged}/lib/${name} SYMBOLIC)
endforeach()
install(DIRECTORY ${staged}/lib/ DESTINATION ${CMAKE_INSTALL_LIBDIR})

# The loader may copy these arrays into a program before any code of ours runs, so they are made now.
add_executable(write_sobol_arrays write_sobol_arrays.cpp ../library/tables/sobol_directions.cpp)
target_include_directories(write_sobol_arrays PRIVATE ../include ${PROJECT_BINARY_DIR}/library)
add_custom_command(OUTPUT sobol_arrays.s COMMAND write_sobol_arrays ${CMAKE_CURRENT_BINARY_DIR}
                   DEPENDS write_sobol_arrays VERBATIM)
enable_language(ASM)
add_library(sobol_arrays OBJECT sobol_arrays.s)
target_sources(crossrand PRIVATE $<TARGET_OBJECTS:sobol_arrays>)

if(NOT CROSSRAND_DROP_IN_HIPRAND)
  return()
endif()

get_target_property(library_type crossrand TYPE)
string(REPLACE _LIBRARY "" library_type ${library_type})
add_library(crossrand_libhiprand ${library_type} hiprand.cpp)
add_library(hip::hiprand ALIAS crossrand_libhiprand)
target_link_libraries(crossrand_libhiprand PUBLIC crossrand::hiprand)
set_target_properties(crossrand_libhiprand PROPERTIES OUTPUT_NAME hiprand EXPORT_NAME libhiprand
  VERSION 1.1 SOVERSION 1 CXX_VISIBILITY_PRESET hidden INSTALL_RPATH $ORIGIN)
install(TARGETS crossrand_libhiprand EXPORT crossrand)

# As in hiprand_version.h.
if(rocrand_version VERSION_GREATER_EQUAL 5)
  set(hiprand_version 3.4.0)
elseif(rocrand_version VERSION_GREATER_EQUAL 4)
  set(hiprand_version 3.1.0)
else()
  set(hiprand_version 2.11.0)
endif()
set(newest_hiprand_request ${hiprand_version})
if(CROSSRAND_ROCRAND_VERSION STREQUAL "")
  set(newest_hiprand_request 3.4.0)
endif()
take_package(hiprand compat/hiprand ${hiprand_version} ${newest_hiprand_request}
             "#define CROSSRAND_LINKS_HIPRAND\n")
