// Whether a GPU can use the memory and the stream that a program gives us. A kernel that touched
// other memory would fault, and take the program's context with it.
#pragma once

namespace crossrand::gpu {

/// Fails unless kernels on `device` can use this address.
void require_memory(int device, bool reaches_pageable_memory, const void* memory, const char* name);

/// Fails for a stream that our runtime does not know, or that is of another GPU.
void require_stream(int device, void* stream);

bool is_device_memory(const void* memory);

}  // namespace crossrand::gpu
