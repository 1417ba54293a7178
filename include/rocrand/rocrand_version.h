#ifndef ROCRAND_VERSION_H_
#define ROCRAND_VERSION_H_

#ifndef ROCRAND_VERSION
/** The rocRAND that this library claims to be: major * 100000 + minor * 100 + patch. CMake's
 * CROSSRAND_ROCRAND_VERSION sets it. */
#define ROCRAND_VERSION 300200
#endif

#endif
