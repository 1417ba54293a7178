# Apart from the main target, whose users may want AMD's own hipRAND on top of it.
add_library(crossrand_hiprand INTERFACE)
add_library(crossrand::hiprand ALIAS crossrand_hiprand)
set_target_properties(crossrand_hiprand PROPERTIES EXPORT_NAME hiprand)
target_link_libraries(crossrand_hiprand INTERFACE crossrand)
foreach(folder compat compat/hiprand)
  target_include_directories(crossrand_hiprand INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include/${folder}>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/crossrand/${folder}>)
endforeach()
