/// @file
/// MTGP32's state belongs to a block of up to 256 threads, all of which must make every draw.
#pragma once

#include "../crossrand/engine/mtgp32.hpp"
#include "device/functions.hpp"

#ifndef CROSSRAND_RUNTIME_COMPILER
#include "rocrand.h"
#endif

using mtgp32_fast_params = crossrand::mtgp32_parameters;

// cuRAND's curand_kernel.h declares this name too. From a namespace, ours leaves room for it.
#ifndef CURAND_MTGP32_H
inline namespace crossrand_mtgp32 {
using mtgp32_params_fast_t = mtgp32_fast_params;
}
#endif

struct mtgp32_params {
    mtgp32_fast_params sets[crossrand::mtgp32::generators];
};

namespace rocrand_device {

class mtgp32_block {
public:
    /// As in rocRAND, a single uniform double, normal or discrete value takes one word.
    using format = crossrand::quasi_format;
    static constexpr bool is_counter_based = false;

    // Trivial, so that a state can be declared __shared__.
    mtgp32_block() = default;
    CROSSRAND_FUNCTION mtgp32_block(const mtgp32_fast_params& set, unsigned int generator,
                                    unsigned long long seed)
        : position_(0), generator_(generator), ring_{}, unused_{} {
        use(set);
        mtgp32::seed(ring_, seed, generator, recursion_[4], recursion_[8]);
    }

    CROSSRAND_INLINE void use(const mtgp32_fast_params& set) {
        pick_up_ = set.pick_up;
        left_shift_ = set.left_shift;
        right_shift_ = set.right_shift;
        for (unsigned int i = 0; i < 16; ++i) {
            recursion_[i] = mtgp32::table_entry(set.recursion_basis, i);
            tempering_[i] = mtgp32::table_entry(set.tempering_basis, i);
        }
    }

    CROSSRAND_INLINE unsigned int generator() const { return generator_; }

    /// Thread t gets word t of the generator's next words, one for each thread.
    CROSSRAND_INLINE unsigned int operator()() {
        const unsigned int own = position_ + thread();
        const unsigned int fresh = mtgp32::recur(at(own), at(own + 1), at(own + pick_up_),
                                                 left_shift_, right_shift_, recursion_);
        const unsigned int word = mtgp32::temper(fresh, at(own + pick_up_ - 1), tempering_);
        at(own + mtgp32::state_words) = fresh;
        barrier();
        if (thread() == 0) position_ += threads();
        barrier();
        return word;
    }

    CROSSRAND_INLINE void copy_from(const mtgp32_block& other) {
        const auto* const from = reinterpret_cast<const unsigned int*>(&other);
        auto* const to = reinterpret_cast<unsigned int*>(this);
        for (unsigned int i = thread(); i < sizeof other / 4; i += threads()) to[i] = from[i];
        barrier();
    }

#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
    CROSSRAND_INLINE static unsigned int thread() {
        return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
    }
    CROSSRAND_INLINE static unsigned int threads() { return blockDim.x * blockDim.y * blockDim.z; }
    CROSSRAND_INLINE static void barrier() { __syncthreads(); }
#else
    // The host is a block of one thread.
    CROSSRAND_INLINE static unsigned int thread() { return 0; }
    CROSSRAND_INLINE static unsigned int threads() { return 1; }
    CROSSRAND_INLINE static void barrier() {}
#endif

private:
    using mtgp32 = crossrand::mtgp32;

    CROSSRAND_INLINE unsigned int& at(unsigned int index) { return ring_[index % 1024]; }

    unsigned int position_;
    unsigned int generator_;
    unsigned int ring_[1024];
    unsigned int pick_up_;
    unsigned int left_shift_;
    unsigned int right_shift_;
    unsigned int recursion_[16];
    unsigned int tempering_[16];

public:
    /// Brings the size to the 4312 bytes that programs hard-code.
    unsigned int unused_[17];
};

template <>
struct detail::formats<mtgp32_block> {
    using single = mtgp32_block::format;
    using paired = crossrand::word_format;
};

using mtgp32_engine = state<mtgp32_block>;

}  // namespace rocrand_device

using rocrand_state_mtgp32 = rocrand_device::mtgp32_engine;

/// Called by the whole block, usually to bring its state into shared memory and back.
CROSSRAND_INLINE void rocrand_mtgp32_block_copy(const rocrand_state_mtgp32* source,
                                                rocrand_state_mtgp32* destination) {
    destination->copy_from(*source);
}

/// Gives the state its generator's set from `params`, which rocrand_make_constant has filled.
CROSSRAND_INLINE void rocrand_mtgp32_set_params(rocrand_state_mtgp32* state,
                                                const mtgp32_params* params) {
    state->use(params->sets[state->generator()]);
}

#ifndef CROSSRAND_RUNTIME_COMPILER
namespace rocrand_device::detail {

/// A host compiler may see a GPU runtime's headers without linking it, so there the library copies.
template <class T>
rocrand_status upload(T* destination, const T* source, size_t count) {
#if defined(__CUDACC__) || defined(__HIP__)
    return hipMemcpy(destination, source, count * sizeof(T), hipMemcpyDefault) == hipSuccess
               ? ROCRAND_STATUS_SUCCESS
               : ROCRAND_STATUS_LAUNCH_FAILURE;
#else
    return crossrand_copy(CROSSRAND_BACKEND_AUTO, destination, source, count * sizeof(T));
#endif
}

}  // namespace rocrand_device::detail

/// Makes the first `count` generators, up to 512, of the bulk stream for `seed`.
inline rocrand_status rocrand_make_state_mtgp32(rocrand_state_mtgp32* states,
                                                const mtgp32_fast_params params[], int count,
                                                unsigned long long seed) {
    if (states == nullptr || params == nullptr || count < 0 ||
        count > crossrand::mtgp32::generators) {
        return ROCRAND_STATUS_OUT_OF_RANGE;
    }
    rocrand_status status = ROCRAND_STATUS_SUCCESS;
    for (int i = 0; i < count && status == ROCRAND_STATUS_SUCCESS; ++i) {
        const rocrand_state_mtgp32 made(params[i], i, seed);
        status = rocrand_device::detail::upload(states + i, &made, 1);
    }
    return status;
}

/// Copies all 512 parameter sets to where kernels can read them.
inline rocrand_status rocrand_make_constant(const mtgp32_fast_params params[],
                                            mtgp32_params* destination) {
    if (params == nullptr || destination == nullptr) return ROCRAND_STATUS_OUT_OF_RANGE;
    return rocrand_device::detail::upload(destination->sets, params, crossrand::mtgp32::generators);
}
#endif
