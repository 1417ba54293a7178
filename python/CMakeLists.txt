find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
                OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

# Most of the time goes to Python's and nanobind's headers, so they are read once a target.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

if(CROSSRAND_GPU STREQUAL "none")
  set(runtime native/gpu_absent.cpp)
else()
  set(runtime native/gpu.cpp native/gpu_pool.cpp)
endif()
# scripts/build_wheels asks for the stable ABI.
if(SKBUILD_SABI_COMPONENT)
  set(abi STABLE_ABI)
endif()
nanobind_add_module(crossrand_native ${abi} NB_SUPPRESS_WARNINGS ${runtime}
  native/block.cpp native/distributions.cpp native/engine.cpp native/filling.cpp native/keys.cpp
  native/memory.cpp native/module.cpp native/ndarray.cpp native/qmc.cpp native/seen_numbers.cpp native/short_cut.cpp native/shutdown.cpp
  native/view.cpp native/word_buffer.cpp NOMINSIZE)

# A target of its own, so that the GPU compiler gets none of the options for Python's headers.
add_library(crossrand_finishing STATIC)
set_target_properties(crossrand_finishing PROPERTIES UNITY_BUILD OFF POSITION_INDEPENDENT_CODE ON
                      CXX_VISIBILITY_PRESET hidden CUDA_VISIBILITY_PRESET hidden)
target_link_libraries(crossrand_finishing PRIVATE crossrand::crossrand)
crossrand_kernel_sources(crossrand_finishing native/finishing.cpp)
target_link_libraries(crossrand_native PRIVATE crossrand_finishing)
# For native/shutdown.cpp.
target_link_options(crossrand_native PRIVATE
  LINKER:--wrap=PyEval_RestoreThread,--wrap=PyGILState_Ensure)
target_compile_definitions(crossrand_native PRIVATE CROSSRAND_PACKAGE_VERSION="${PROJECT_VERSION}"
                                                    CROSSRAND_SCALAR_REASON="${scalar_reason}")
target_link_libraries(crossrand_native PRIVATE crossrand::crossrand)
if(NOT CROSSRAND_SHARED)
  # Hidden, because PyTorch for ROCm loads a rocRAND whose functions have the same names.
  target_link_options(crossrand_native PRIVATE LINKER:--exclude-libs,ALL)
endif()

set(package ${CMAKE_CURRENT_BINARY_DIR}/crossrand)
set_target_properties(crossrand_native PROPERTIES
  OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package})
nanobind_add_stub(crossrand_python MODULE _native PYTHON_PATH ${package}
                  OUTPUT ${package}/_native.pyi DEPENDS crossrand_native)

if(SKBUILD)
  install(TARGETS crossrand_native DESTINATION crossrand COMPONENT python)
  install(FILES ${package}/_native.pyi DESTINATION crossrand COMPONENT python)
else()
  # With these links, the package imports from the build folder.
  file(MAKE_DIRECTORY ${package})
  file(GLOB sources CONFIGURE_DEPENDS crossrand/*.py crossrand/py.typed crossrand/torch)
  foreach(source IN LISTS sources)
    cmake_path(GET source FILENAME name)
    file(CREATE_LINK ${source} ${package}/${name} SYMBOLIC)
  endforeach()
endif()
