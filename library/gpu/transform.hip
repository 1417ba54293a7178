// The samplers' second stage. A thread takes four words at a time, staged or straight from Philox.
//
// A retry in place would stall a whole warp for one thread. So a block queues its rejected values,
// and makes all their next attempts together.
#include "../backend/batch.hpp"
#include "output.hpp"
#include "tuning.hpp"

namespace crossrand::gpu {
namespace {

constexpr int threads = tuning::sample_threads;
template <class Sampler>
constexpr int span_chunks_of = (tuning::sample_rows<Sampler> * threads);

template <class Sampler>
struct word_supply {
    const chunk<16>* staged;
    uint64 key;
    philox_counter first;
    /// The values of the first chunk that lie before the position.
    uint32 lead;
    bool needs_mixing;

    __device__ __forceinline__ array<uint32, 4> load(uint64 number) const {
        auto words = leading_bytes<array<uint32, 4>>(chunk<16>(staged[number]));
        if (Sampler::takes_random_bits && needs_mixing) {
            CROSSRAND_UNROLL
            for (int i = 0; i < 4; ++i) words[i] = mixed_word(words[i]);
        }
        return words;
    }

    __device__ __forceinline__ array<uint32, 4> operator[](uint64 number) const {
        return staged != nullptr ? load(number) : philox_block((first + number).words(), key);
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
    static constexpr int span_chunks = span_chunks_of<Sampler>;
    using value = typename Sampler::value;
    using queues = retry_queues<Sampler::rejects ? span_chunks * values : 1>;

    __device__ span_sampler(const Sampler& sampler, const word_supply<Sampler>& from,
                            const placement& to, queues& waiting, uint64 span)
        : sampler_(sampler),
          from_(from),
          to_(to),
          waiting_(waiting),
          first_chunk_(span * span_chunks),
          first_(first_chunk_ * values - from.lead) {}

    /// Returns the number of the attempt that the queued values need.
    __device__ __forceinline__ uint32 start() const {
        const philox_counter counter = from_.first + first_chunk_;
        const bool is_plain =
            to_.gap == 0 && (!Sampler::rejects || to_.way == manner::in_full) &&
            first_ < to_.count && first_ + span_chunks * values <= to_.count &&
            math::low_word(counter.block) <= 0U - span_chunks &&
            reinterpret_cast<uintptr_t>(output() + to_.first + first_) % sizeof(packet) == 0;
        if (!is_plain) {
            start_carefully();
            return 0;
        }

        // As in counter_kernel, only the lowest word of the counter differs.
        const auto direct = [&](uint32 own) {
            array<uint32, 4> number = counter.words();
            number[0] += own;
            return philox_block(number, from_.key);
        };
        const auto staged = [&](uint32 own) { return from_.load(first_chunk_ + own); };
        if constexpr (Sampler::rejects && !tuning::is_light_sampler<Sampler>) {
            start_plainly(
                [&](uint32 own) { return from_.staged != nullptr ? staged(own) : direct(own); });
        } else if (Sampler::takes_random_bits && from_.staged == nullptr) {
            start_plainly(direct);
        } else {
            start_plainly(staged);
        }
        return after_plain_start;
    }

    __device__ __forceinline__ void retry(uint32 number, uint32 place) const {
        array<uint32, 4> group = from_[first_chunk_ + place / values];
        if (place % values != 0) group = {{group[2], group[3]}};
        auto words = leading_bytes<array<uint32, Sampler::words>>(group);
        if (number != 0) words = retry_words<Sampler::words>(group.elements, number);
        attempt(number, place, words.elements);
    }

private:
    struct alignas(values * sizeof(value)) packet {
        value elements[values];
    };

    static constexpr uint32 after_plain_start = Sampler::has_shortcut ? 0 : 1;

    __device__ value* output() const { return static_cast<value*>(to_.output); }

    /// A whole, aligned span needs no tests.
    template <class WordsOf>
    __device__ __forceinline__ void start_plainly(WordsOf words_of) const {
        constexpr int unroll = tuning::is_light_sampler<Sampler> ? tuning::sample_unroll : 1;
        const manner way = Sampler::rejects ? manner::by_shortcut : to_.way;
        uint32 own = threadIdx.x;
        uint64 staged = first_ + own * values;
        auto* target = reinterpret_cast<packet*>(output() + to_.first + staged);
        static_assert(!Sampler::rejects || tuning::sample_rows<Sampler> * values <= 32);
        uint32 rejected = 0;
#pragma unroll unroll
        for (int row = 0; row < tuning::sample_rows<Sampler>;
             ++row, own += threads, staged += threads * values, target += threads) {
            const array<uint32, 4> words = words_of(own);
            packet made;
            bool accepted[values];
            bool all_accepted = true;
            CROSSRAND_UNROLL
            for (int i = 0; i < values; ++i) {
                accepted[i] =
                    sampler_.attempt(staged + i, &words[i * Sampler::words], made.elements[i], way);
                all_accepted &= accepted[i];
            }
            if (!Sampler::rejects || all_accepted) {
                *target = made;
            } else {
                // Nothing is stored before it is accepted: the output may be a parameter's array.
                CROSSRAND_UNROLL
                for (int i = 0; i < values; ++i) {
                    if (accepted[i]) target->elements[i] = made.elements[i];
                    rejected |= (accepted[i] ? 0U : 1U) << (row * values + i);
                }
            }
        }
        // Queued only now, since most rows of a warp reject something.
        for (; rejected != 0; rejected &= rejected - 1) {
            const uint32 bit = __ffs(rejected) - 1;
            waiting_.add(after_plain_start,
                         (bit / values * threads + threadIdx.x) * values + bit % values);
        }
    }

    __device__ __forceinline__ void start_carefully() const {
        CROSSRAND_NO_UNROLL
        for (uint32 own = threadIdx.x; own < span_chunks; own += threads) {
            if ((first_chunk_ + own) * values >= to_.count + from_.lead) break;
            array<uint32, 4> words{};
            if constexpr (!Sampler::rejects) words = from_[first_chunk_ + own];
            CROSSRAND_NO_UNROLL
            for (uint32 place = own * values; place < (own + 1) * values; ++place) {
                if (first_ + place < to_.count) {
                    Sampler::rejects ? waiting_.add(0, place) : attempt(0, place, words.elements);
                }
                CROSSRAND_UNROLL
                for (int i = Sampler::words; i < 4; ++i) words[i - Sampler::words] = words[i];
            }
        }
    }

    __device__ __forceinline__ void attempt(uint32 number, uint32 place,
                                            const uint32* words) const {
        value drawn{};
        if (sampler_.attempt(first_ + place, words, drawn, to_.way) ||
            number + 1 == most_attempts) {
            output()[to_.index_of(first_ + place)] = drawn;
        } else {
            waiting_.add(number + 1, place);
        }
    }

    const Sampler& sampler_;
    const word_supply<Sampler>& from_;
    const placement& to_;
    queues& waiting_;
    uint64 first_chunk_;
    /// The staged number of the span's first value. Before the position, it has wrapped round.
    uint64 first_;
};

/// The blocks that must fit on a multiprocessor, or 0 for the compiler's choice. The rare steps
/// of these three mislead nvcc's choice of registers. The numbers are timed on an H200.
template <class Sampler>
constexpr int least_blocks = 0;
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
template <>
constexpr int least_blocks<alike<CROSSRAND_TRUNCATED_NORMAL, truncated_normal<float>>> =
    1024 / threads;
template <>
constexpr int least_blocks<each<CROSSRAND_GAMMA, maker<gamma<double>, double, double>>> =
    1024 / threads;
template <>
constexpr int least_blocks<alike<CROSSRAND_BINOMIAL, binomial>> = 512 / threads;
#endif

template <class Sampler>
__global__ __launch_bounds__(threads, least_blocks<Sampler>) void transform_kernel(
    uint64 spans, Sampler sampler, word_supply<Sampler> from, placement to) {
    __shared__ typename span_sampler<Sampler>::queues waiting;
    for (uint64 span = blockIdx.x; span < spans; span += gridDim.x) {
        const span_sampler<Sampler> work(sampler, from, to, waiting, span);
        if constexpr (Sampler::rejects) {
            if (threadIdx.x < 2) waiting.sizes[threadIdx.x] = 0;
            __syncthreads();
        }
        [[maybe_unused]] const uint32 first_number = work.start();
        if constexpr (Sampler::rejects) {
            for (uint32 number = first_number;; ++number) {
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
            word_supply<Sampler> from{
                reinterpret_cast<const chunk<16>*>(work.staged), 0, {}, 0, work.needs_mixing};
            if (const philox4x32_10* engine = work.engine) {
                from = {nullptr, engine->key(), engine->counter(), engine->phase() / Sampler::words,
                        false};
            }
            const uint64 spans = divide_up((work.to.count + from.lead) * Sampler::words,
                                           uint64{4} * span_chunks_of<Sampler>);
            launch(transform_kernel<Sampler>, spans, threads, how, sampler, from, work.to);
        },
        work.sampler);
}

}  // namespace crossrand::gpu
