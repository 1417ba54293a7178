# A compiled module suits only the compiler that made it, so a user's project compiles the source.
set(installed ${CMAKE_INSTALL_INCLUDEDIR}/crossrand/fortran)
add_library(crossrand_fortran INTERFACE)
add_library(crossrand::fortran ALIAS crossrand_fortran)
set_target_properties(crossrand_fortran PROPERTIES EXPORT_NAME fortran)
target_sources(crossrand_fortran INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/crossrand.f90>
                                           $<INSTALL_INTERFACE:${installed}/crossrand.f90>)
target_link_libraries(crossrand_fortran INTERFACE crossrand)
install(FILES crossrand.f90 DESTINATION ${installed})
