/** @file
 * The common calls of HIP's runtime, on the host. The CPU is the one device, memory of every kind
 * is the heap, and a call has finished when it returns. */
#ifndef CROSSRAND_HOST_RUNTIME_H_
#define CROSSRAND_HOST_RUNTIME_H_

#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

#include "../../crossrand/runtime.h"

/* NOLINTBEGIN(modernize-use-nullptr): this is C too. */
#ifdef __cplusplus
#define CROSSRAND_OR(value) = value
#else
#define CROSSRAND_OR(value)
#endif

typedef enum hipError_t {
    hipSuccess = 0,
    hipErrorInvalidValue = 1,
    hipErrorOutOfMemory = 2,
    hipErrorInvalidDevice = 101,
    hipErrorNotReady = 600
} hipError_t;

static inline const char* hipGetErrorString(hipError_t status) {
    return status == hipSuccess              ? "no error"
           : status == hipErrorOutOfMemory   ? "out of memory"
           : status == hipErrorInvalidDevice ? "invalid device ordinal"
                                             : "invalid argument";
}
#define hipGetErrorName hipGetErrorString

static inline hipError_t hipDeviceSynchronize(void) { return hipSuccess; }
#define hipDeviceReset hipDeviceSynchronize
#define hipGetLastError hipDeviceSynchronize
#define hipPeekAtLastError hipDeviceSynchronize

typedef struct hipDeviceProp_t {
    char name[256];
    size_t totalGlobalMem;
    size_t sharedMemPerBlock;
    int warpSize;
    int maxThreadsPerBlock;
    int maxThreadsPerMultiProcessor;
    int multiProcessorCount;
    /** Programs ask these whether there are doubles. */
    int major, minor;
    int managedMemory;
} hipDeviceProp_t;

static inline hipError_t hipSetDevice(int device) {
    return device == 0 ? hipSuccess : hipErrorInvalidDevice;
}

static inline hipError_t hipGetDevice(int* device) {
    *device = 0;
    return hipSuccess;
}

static inline hipError_t hipGetDeviceCount(int* count) {
    *count = 1;
    return hipSuccess;
}

static inline hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device) {
    const size_t memory = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    const hipDeviceProp_t cpu = {
        "CPU", memory, 0, 1, 1024, 1024, (int)sysconf(_SC_NPROCESSORS_ONLN), 9, 0, 1};
    if (device == 0) *properties = cpu;
    return hipSetDevice(device);
}

typedef enum hipMemcpyKind {
    hipMemcpyHostToHost,
    hipMemcpyHostToDevice,
    hipMemcpyDeviceToHost,
    hipMemcpyDeviceToDevice,
    hipMemcpyDefault
} hipMemcpyKind;
#define hipHostMallocDefault 0
#define hipMemAttachGlobal 1

static inline hipError_t hipMalloc(void** memory, size_t bytes) {
    *memory = malloc(bytes);
    return *memory || bytes == 0 ? hipSuccess : hipErrorOutOfMemory;
}

static inline hipError_t hipHostMalloc(void** memory, size_t bytes,
                                       unsigned int flags CROSSRAND_OR(0)) {
    (void)flags;
    return hipMalloc(memory, bytes);
}
#define hipMallocManaged hipHostMalloc

static inline hipError_t hipFree(void* memory) {
    free(memory);
    return hipSuccess;
}
#define hipHostFree hipFree

static inline hipError_t hipMemcpyAsync(void* to, const void* from, size_t bytes,
                                        hipMemcpyKind kind, hipStream_t stream CROSSRAND_OR(NULL)) {
    (void)kind, (void)stream;
    memmove(to, from, bytes);
    return hipSuccess;
}

static inline hipError_t hipMemcpy(void* to, const void* from, size_t bytes, hipMemcpyKind kind) {
    return hipMemcpyAsync(to, from, bytes, kind, NULL);
}

static inline hipError_t hipMemsetAsync(void* to, int value, size_t bytes,
                                        hipStream_t stream CROSSRAND_OR(NULL)) {
    (void)stream;
    memset(to, value, bytes);
    return hipSuccess;
}

static inline hipError_t hipMemset(void* to, int value, size_t bytes) {
    return hipMemsetAsync(to, value, bytes, NULL);
}

#define hipStreamDefault 0
#define hipStreamNonBlocking 1

static inline hipError_t hipStreamCreateWithFlags(hipStream_t* stream, unsigned int flags) {
    (void)flags;
    *stream = NULL;
    return hipSuccess;
}

static inline hipError_t hipStreamCreate(hipStream_t* stream) {
    return hipStreamCreateWithFlags(stream, hipStreamDefault);
}

static inline hipError_t hipStreamSynchronize(hipStream_t stream) {
    (void)stream;
    return hipSuccess;
}
#define hipStreamDestroy hipStreamSynchronize
#define hipStreamQuery hipStreamSynchronize

/** It holds the time at which it was recorded, or 0. */
typedef struct timeval* hipEvent_t;
#define hipEventDefault 0
#define hipEventBlockingSync 1
#define hipEventDisableTiming 2

static inline hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned int flags) {
    (void)flags;
    *event = (hipEvent_t)calloc(1, sizeof **event);
    return *event ? hipSuccess : hipErrorOutOfMemory;
}

static inline hipError_t hipEventCreate(hipEvent_t* event) {
    return hipEventCreateWithFlags(event, hipEventDefault);
}
#define hipEventDestroy hipFree

static inline hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream CROSSRAND_OR(NULL)) {
    (void)stream;
    return event && gettimeofday(event, NULL) == 0 ? hipSuccess : hipErrorInvalidValue;
}

static inline hipError_t hipEventSynchronize(hipEvent_t event) {
    return event ? hipSuccess : hipErrorInvalidValue;
}
#define hipEventQuery hipEventSynchronize

static inline hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event,
                                            unsigned int flags CROSSRAND_OR(0)) {
    (void)stream, (void)flags;
    return hipEventSynchronize(event);
}

static inline hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start,
                                             hipEvent_t stop) {
    if (!start || !stop || start->tv_sec == 0 || stop->tv_sec == 0) return hipErrorInvalidValue;
    *milliseconds = (float)((double)(stop->tv_sec - start->tv_sec) * 1e3 +
                            (double)(stop->tv_usec - start->tv_usec) / 1e3);
    return hipSuccess;
}

#undef CROSSRAND_OR
/* NOLINTEND(modernize-use-nullptr) */

#ifdef __cplusplus
template <class T>
hipError_t hipHostMalloc(T** memory, size_t bytes, unsigned int flags = 0) {
    void* untyped = nullptr;
    const hipError_t status = hipHostMalloc(&untyped, bytes, flags);
    *memory = static_cast<T*>(untyped);
    return status;
}

template <class T>
hipError_t hipMalloc(T** memory, size_t bytes) {
    return hipHostMalloc(memory, bytes);
}

#define HIP_SYMBOL(name) name

template <class Variable>
hipError_t hipMemcpyToSymbol(Variable& to, const void* from, size_t bytes, size_t offset = 0,
                             hipMemcpyKind kind = hipMemcpyHostToDevice) {
    if (offset > sizeof to || bytes > sizeof to - offset) return hipErrorInvalidValue;
    return hipMemcpy(reinterpret_cast<char*>(&to) + offset, from, bytes, kind);
}

template <class Variable>
hipError_t hipMemcpyFromSymbol(void* to, const Variable& from, size_t bytes, size_t offset = 0,
                               hipMemcpyKind kind = hipMemcpyDeviceToHost) {
    if (offset > sizeof from || bytes > sizeof from - offset) return hipErrorInvalidValue;
    return hipMemcpy(to, reinterpret_cast<const char*>(&from) + offset, bytes, kind);
}

#if __cplusplus >= 201703L
#include "host_kernels.hpp"
#endif
#endif

#endif
