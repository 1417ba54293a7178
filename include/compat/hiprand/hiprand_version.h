#ifndef HIPRAND_VERSION_H_
#define HIPRAND_VERSION_H_

#include "../../rocrand/rocrand_version.h"

/** The hipRAND that goes with #ROCRAND_VERSION: major * 100000 + minor * 100 + patch. */
#if ROCRAND_VERSION < 400000
#define HIPRAND_VERSION 201100
#elif ROCRAND_VERSION < 500000
#define HIPRAND_VERSION 300100
#else
#define HIPRAND_VERSION 300400
#endif

#endif
