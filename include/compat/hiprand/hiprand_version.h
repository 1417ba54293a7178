#ifndef HIPRAND_VERSION_H_
#define HIPRAND_VERSION_H_

/** The hipRAND interface that these headers implement: major * 100000 + minor * 100 + patch. */
#define HIPRAND_VERSION 201100

#endif
