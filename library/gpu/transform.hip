// The samplers' second stage. A thread takes four words at a time, staged or straight from Philox.
//
// A retry in place would stall a whole warp for one thread. So a block queues its rejected values,
// and makes all their next attempts together.
#include "../layout/samplers.hpp"
#include "output.hpp"
#include "tuning.hpp"

namespace crossrand::gpu {
namespace {

constexpr int threads = tuning::sample_threads;
constexpr int span_chunks = threads * tuning::sample_rows;

struct word_supply {
    const chunk<16>* staged;
    uint64 key;
    philox_counter first;
    /// The values of the first chunk that lie before the position.
    uint32 lead;

    __device__ __forceinline__ array<uint32, 4> operator[](uint64 number) const {
        if (staged != nullptr) return leading_bytes<array<uint32, 4>>(chunk<16>(staged[number]));
        return philox_block((first + number).words(), key);
    }
};

/// The places in a span of the values that are still to be accepted.
template <int Capacity>
struct retry_queues {
    uint16 places[2][Capacity];
    uint32 sizes[2];

    __device__ void add(uint32 attempt, uint32 place) {
        places[attempt % 2][atomicAdd(&sizes[attempt % 2], 1)] = static_cast<uint16>(place);
    }
};

template <class Sampler>
class span_sampler {
public:
    static constexpr int values = 4 / Sampler::words;
    using value = typename Sampler::value;
    using queues = retry_queues<Sampler::rejects ? span_chunks * values : 1>;

    __device__ span_sampler(const Sampler& sampler, const word_supply& from, const placement& to,
                            queues& waiting, uint64 span)
        : sampler_(sampler),
          from_(from),
          to_(to),
          waiting_(waiting),
          first_chunk_(span * span_chunks),
          first_(first_chunk_ * values - from.lead) {}

    __device__ __forceinline__ void attempt_all() const {
        const bool is_plain =
            to_.gap == 0 &&
            reinterpret_cast<uintptr_t>(output() + to_.first + first_) % sizeof(packet) == 0;
        const philox_counter start = from_.first + first_chunk_;
        if constexpr (tuning::is_light_sampler<Sampler>) {
            // As in counter_kernel: no tests, and only the lowest word of the counter differs.
            if (from_.staged == nullptr && is_plain && first_ < to_.count &&
                first_ + span_chunks * values <= to_.count &&
                math::low_word(start.block) <= 0U - span_chunks) {
                array<uint32, 4> number = start.words();
                number[0] += threadIdx.x;
                auto* const target = reinterpret_cast<packet*>(output() + first_) + threadIdx.x;
#pragma unroll 4
                for (uint32 row = 0; row < span_chunks; row += threads, number[0] += threads) {
                    const array<uint32, 4> words = philox_block(number, from_.key);
                    packet made;
                    CROSSRAND_UNROLL
                    for (int i = 0; i < values; ++i) {
                        if (!sampler_.attempt(0, &words[i * Sampler::words], made.elements[i],
                                              false)) {
                            waiting_.add(1, (row + threadIdx.x) * values + i);
                        }
                    }
                    target[row] = made;
                }
                return;
            }
        }

        CROSSRAND_NO_UNROLL
        for (uint32 own = threadIdx.x; own < span_chunks; own += threads) {
            if ((first_chunk_ + own) * values >= to_.count + from_.lead) break;
            array<uint32, 4> words = from_[first_chunk_ + own];
            CROSSRAND_NO_UNROLL
            for (uint32 place = own * values; place < (own + 1) * values; ++place) {
                if (first_ + place < to_.count) attempt(0, place, words.elements);
                CROSSRAND_UNROLL
                for (int i = Sampler::words; i < 4; ++i) words[i - Sampler::words] = words[i];
            }
        }
    }

    __device__ __forceinline__ void retry(uint32 number, uint32 place) const {
        array<uint32, 4> group = from_[first_chunk_ + place / values];
        if (place % values != 0) group = {{group[2], group[3]}};
        attempt(number, place, retry_words<Sampler::words>(group.elements, number).elements);
    }

private:
    struct alignas(values * sizeof(value)) packet {
        value elements[values];
    };

    __device__ value* output() const { return static_cast<value*>(to_.output); }

    // Nothing is stored before it is accepted, since the output may be a parameter's array.
    __device__ __forceinline__ void attempt(uint32 number, uint32 place,
                                            const uint32* words) const {
        const uint64 index = to_.index_of(first_ + place);
        value drawn{};
        if (sampler_.attempt(index, words, drawn, to_.is_quasi_random) ||
            number + 1 == most_attempts) {
            output()[index] = drawn;
        } else {
            waiting_.add(number + 1, place);
        }
    }

    const Sampler& sampler_;
    const word_supply& from_;
    const placement& to_;
    queues& waiting_;
    uint64 first_chunk_;
    /// The staged number of the span's first value. Before the position, it has wrapped round.
    uint64 first_;
};

template <class Sampler>
__global__ __launch_bounds__(threads) void transform_kernel(uint64 spans, Sampler sampler,
                                                            word_supply from, placement to) {
    __shared__ typename span_sampler<Sampler>::queues waiting;
    for (uint64 span = blockIdx.x; span < spans; span += gridDim.x) {
        const span_sampler<Sampler> work(sampler, from, to, waiting, span);
        if constexpr (Sampler::rejects) {
            if (threadIdx.x < 2) waiting.sizes[threadIdx.x] = 0;
            __syncthreads();
        }
        work.attempt_all();
        if constexpr (Sampler::rejects) {
            for (uint32 number = 1;; ++number) {
                __syncthreads();
                const uint32 size = waiting.sizes[number % 2];
                if (threadIdx.x == 0) waiting.sizes[(number + 1) % 2] = 0;
                __syncthreads();
                if (size == 0) break;
                CROSSRAND_NO_UNROLL
                for (uint32 i = threadIdx.x; i < size; i += threads)
                    work.retry(number, waiting.places[number % 2][i]);
            }
        }
    }
}

}  // namespace

void device_source::transform(const batch& work, const execution& how) {
    std::visit(
        [&](const auto& sampler) {
            using Sampler = std::decay_t<decltype(sampler)>;
            word_supply from{reinterpret_cast<const chunk<16>*>(work.staged), 0, {}, 0};
            if (const philox4x32_10* engine = work.engine) {
                from = {nullptr, engine->key(), engine->counter(),
                        engine->phase() / Sampler::words};
            }
            const uint64 spans =
                divide_up((work.to.count + from.lead) * Sampler::words, uint64{4} * span_chunks);
            launch(transform_kernel<Sampler>, spans, threads, how, sampler, from, work.to);
        },
        work.sampler);
}

}  // namespace crossrand::gpu
