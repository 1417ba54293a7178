# The GPU back end's part of the library.

file(GLOB_RECURSE kernels RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS gpu/*.hip)
file(GLOB host_code CONFIGURE_DEPENDS gpu/*.cpp)
list(FILTER host_code EXCLUDE REGEX "absent.cpp$")
target_sources(crossrand PRIVATE ${host_code})

string(REPLACE ";" " " built_for "${architectures}")
set_property(SOURCE gpu/cards.cpp PROPERTY COMPILE_DEFINITIONS CROSSRAND_ARCHITECTURES="${built_for}")

# AMD's instructions take no 64-bit constant. Lifted out of their loops, the coefficients of these
# kernels' polynomials would fill up to 347 registers, which leaves room for one wave in eight.
set_property(SOURCE gpu/rows.hip gpu/transform.hip gpu/engines/sobol64.hip
             PROPERTY CROSSRAND_HIP_OPTIONS -mllvm -disable-machine-licm)
crossrand_kernel_sources(crossrand ${kernels})
