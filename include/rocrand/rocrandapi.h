/** @file
 * Marks what the library exports. */
#ifndef ROCRAND_ROCRANDAPI_H_
#define ROCRAND_ROCRANDAPI_H_

#define ROCRANDAPI __attribute__((visibility("default")))

#endif
