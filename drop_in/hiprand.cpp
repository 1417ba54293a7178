// libhiprand: the functions of hiprand.h, exported.
#define CROSSRAND_BUILDS_HIPRAND
#include <hiprand/hiprand.h>
