#ifndef CROSSRAND_LIBRARY_TYPES_H_
#define CROSSRAND_LIBRARY_TYPES_H_

typedef enum libraryPropertyType_t {
    MAJOR_VERSION,
    MINOR_VERSION,
    PATCH_LEVEL
} libraryPropertyType;

#endif
