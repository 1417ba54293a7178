# crossrand::hiprand and crossrand::curand. They are apart from the main target, whose users may want
# a vendor's own headers beside it.

function(add_vendor_target name)
  add_library(crossrand_${name} INTERFACE)
  add_library(crossrand::${name} ALIAS crossrand_${name})
  set_target_properties(crossrand_${name} PROPERTIES EXPORT_NAME ${name})
  target_link_libraries(crossrand_${name} INTERFACE crossrand)
  foreach(folder IN LISTS ARGN)
    set(installed ${CMAKE_INSTALL_INCLUDEDIR}/crossrand/${folder})
    target_include_directories(crossrand_${name} INTERFACE
                               $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include/${folder}>)
    if(folder STREQUAL "compat/curand")
      # A package's folders become system ones, which nvcc searches after the toolkit's own.
      target_compile_options(crossrand_${name} INTERFACE
        "$<INSTALL_INTERFACE:$<$<COMPILE_LANGUAGE:C,CXX,CUDA,HIP>:-I$<INSTALL_PREFIX>/${installed}>>")
    else()
      target_include_directories(crossrand_${name} INTERFACE $<INSTALL_INTERFACE:${installed}>)
    endif()
  endforeach()
endfunction()

add_vendor_target(hiprand compat compat/hiprand)
if(CROSSRAND_GPU STREQUAL "cuda")
  add_vendor_target(curand compat/curand)
else()
  add_vendor_target(curand compat compat/curand compat/cuda)
endif()
if(CROSSRAND_GPU STREQUAL "none")
  # For the stand-in's launches.
  target_link_options(crossrand_hiprand INTERFACE -pthread)
  target_link_options(crossrand_curand INTERFACE -pthread)
endif()
