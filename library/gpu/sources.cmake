# The GPU back end's part of the library.

file(GLOB kernels RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS gpu/*.hip)
file(GLOB host_code CONFIGURE_DEPENDS gpu/*.cpp)
list(FILTER host_code EXCLUDE REGEX "absent.cpp$")
target_sources(crossrand PRIVATE ${host_code})

# Writes a source for each engine of a kernel, so that they compile side by side. % is the engine.
function(add_engines kernel layout source)
  foreach(engine IN LISTS ARGN)
    string(MAKE_C_IDENTIFIER "${kernel}_${engine}" name)
    string(REPLACE % "${engine}" text "#include \"${CMAKE_CURRENT_SOURCE_DIR}/gpu/${kernel}_kernel.hpp\"
namespace crossrand::gpu {
template <> std::unique_ptr<source> make_source<${layout}>() { return std::make_unique<${source}>(); }
}\n")
    file(CONFIGURE OUTPUT engines/${name}.hip CONTENT "${text}")
    list(APPEND kernels ${CMAKE_CURRENT_BINARY_DIR}/engines/${name}.hip)
  endforeach()
  set(kernels ${kernels} PARENT_SCOPE)
endfunction()

add_engines(counter linear<%> counter_source<%> philox4x32_10 philox4x32_7
            threefry2x32_20 threefry2x64_20 threefry4x32_20 threefry4x64_20)
add_engines(strands strands<%> strands_source<strands<%>> xorwow mrg32k3a mrg31k3p lfsr113
            philox_strand,65536 curand::xorwow,4096 curand::mrg32k3a,81920 curand::mrg32k3a,4096)
add_engines(lagged linear<%> lagged_source<%> alfg gfsr)
add_engines(runs linear<%> runs_source<%> xorshift128)
add_engines(leapfrog linear<%> leapfrog_source pcg64dxsm)
add_engines(braid linear<%> braid_source xoshiro_braid)
add_engines(twister linear<%> twister_source mt19937)
add_engines(tiles tiles<%> tiles_source mtgp32)
add_engines(sobol dimension_major<sobol_engine<%>> sobol_source<%> uint32 uint64)

# nvcc compresses only the PTX by itself, and the machine code is most of the library.
target_compile_options(crossrand PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:-Xfatbin=-compress-all>")

string(REPLACE ";" " " built_for "${architectures}")
set_property(SOURCE gpu/cards.cpp PROPERTY COMPILE_DEFINITIONS CROSSRAND_ARCHITECTURES="${built_for}")

# AMD's instructions take no 64-bit constant. Lifted out of their loops, the coefficients of these
# kernels' polynomials would fill up to 347 registers, which leaves room for one wave in eight.
set(with_polynomials "/(keyed|paths|rows|transform|sobol_uint..|counter_philox4x32_[0-9]+|joined_polynomials)[.]hip$")

# Replaces the engines' sources that a filter leaves with one that includes them all.
function(join_engines name filter)
  set(joined ${kernels})
  list(FILTER joined INCLUDE REGEX "/engines/[^/]*$")
  list(FILTER joined ${filter} REGEX "${with_polynomials}")
  list(REMOVE_ITEM kernels ${joined})
  list(TRANSFORM joined REPLACE "(.+)" "#include \"\\1\"\n")
  string(JOIN "" text ${joined})
  file(CONFIGURE OUTPUT joined_${name}.hip CONTENT "${text}")
  set(kernels ${CMAKE_CURRENT_BINARY_DIR}/joined_${name}.hip ${kernels} PARENT_SCOPE)
endfunction()

option(CROSSRAND_JOIN_ENGINES "Compile the engines' kernels together: less work, on fewer cores" OFF)
if(CROSSRAND_JOIN_ENGINES)
  join_engines(polynomials INCLUDE)
  join_engines(others EXCLUDE)
endif()

set(unhoisted ${kernels})
list(FILTER unhoisted INCLUDE REGEX "${with_polynomials}")
set_property(SOURCE ${unhoisted} PROPERTY CROSSRAND_HIP_OPTIONS -mllvm -disable-machine-licm)
crossrand_kernel_sources(crossrand ${kernels})
