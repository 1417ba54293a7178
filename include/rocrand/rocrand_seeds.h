#ifndef ROCRAND_SEEDS_H_
#define ROCRAND_SEEDS_H_

/* The defaults of the C++ classes and the device states. The C API's default seed is 0. */
#define ROCRAND_PHILOX4x32_DEFAULT_SEED 0xdeadbeefdeadbeefULL
#define ROCRAND_XORWOW_DEFAULT_SEED 0ULL
#define ROCRAND_MRG32K3A_DEFAULT_SEED 12345ULL

#endif
