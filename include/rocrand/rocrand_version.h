#ifndef ROCRAND_VERSION_H_
#define ROCRAND_VERSION_H_

/** The rocRAND interface that this library implements: major * 100000 + minor * 100 + patch. */
#define ROCRAND_VERSION 300200

#endif
