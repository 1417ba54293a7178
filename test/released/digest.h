#ifndef RELEASED_DIGEST_H_
#define RELEASED_DIGEST_H_

#include <stddef.h>
#include <stdio.h>

/* Prints a line with the FNV-1a hash of the bytes. */
static inline void print_digest(const char* name, const void* data, size_t size) {
    unsigned long long hash = 0xcbf29ce484222325ULL;
    for (size_t i = 0; i < size; ++i)
        hash = (hash ^ ((const unsigned char*)data)[i]) * 0x100000001b3ULL;
    printf("%016llx %s\n", hash, name);
}

#endif
