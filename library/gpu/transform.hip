// The samplers' second stage. A thread takes four words at a time, staged or straight from Philox.
//
// A retry in place would stall a whole warp for one thread. So a block queues its rejected values,
// and makes all their next attempts together.
#include "../registry/sampler_list.hpp"
#include "tuning.hpp"
#include "wide_store.hpp"
#include "word_supply.hpp"

namespace crossrand::gpu {
namespace {

constexpr int threads = tuning::sample_threads;

template <class Sampler>
constexpr bool only_rounds = false;
template <int Family, class Stage>
constexpr bool only_rounds<in_bfloat16<Family, Stage>> = true;

/// The places in a span of the values that are still to be accepted.
template <int Capacity>
struct retry_queues {
    uint16 places[2][Capacity];
    uint32 sizes[2];

    __device__ void add(uint32 attempt, uint32 place) {
        places[attempt % 2][atomicAdd(&sizes[attempt % 2], 1)] = static_cast<uint16>(place);
    }
};

/// A block's work on one span, which is `rows` chunks for each thread.
template <class Sampler>
class span_sampler {
public:
    static constexpr int values = 4 / Sampler::words;
    using value = typename Sampler::value;
    using queues =
        retry_queues<Sampler::rejects ? tuning::most_sample_rows<Sampler> * threads * values : 1>;

    __device__ span_sampler(const Sampler& sampler, const word_supply<Sampler>& from,
                            const placement& to, queues& waiting, uint64 span, uint32 rows)
        : sampler_(sampler),
          from_(from),
          to_(to),
          waiting_(waiting),
          rows_(rows),
          first_chunk_(span * rows * threads),
          first_(first_chunk_ * values - from.lead()) {}

    /// Returns the number of the attempt that the queued values need.
    __device__ __forceinline__ uint32 start() const {
        const uintptr_t address =
            reinterpret_cast<uintptr_t>(to_.output) + (to_.first + first_) * value_bytes();
        const bool is_plain = to_.gap == 0 && (!Sampler::rejects || to_.way == manner::in_full) &&
                              first_ < to_.count &&
                              first_ + rows_ * threads * values <= to_.count &&
                              from_.are_near(first_chunk_, rows_ * threads) &&
                              (address & (math::min(values * value_bytes(), 16) - 1)) == 0;
        if (!is_plain) {
            start_carefully();
            return 0;
        }
        // Where a value is cheap, the commonest engine repays a loop of its own.
        if constexpr (tuning::is_long_sampler<Sampler> || !can_draw_directly<Sampler>) {
            start_plainly<origins::any>();
        } else if (from_.philox.has_ten_rounds()) {
            start_plainly<origins::ten_rounds>();
        } else {
            start_plainly<origins::others>();
        }
        return after_plain_start;
    }

    __device__ __forceinline__ void retry(uint32 number, uint32 place) const {
        if constexpr (parks_words) {
            if (number != 0) return finish_parked(place);
        }
        four group = from_.at(sampler_, first_chunk_ + place / values);
        if (place % values != 0) group = {{group[2], group[3]}};
        auto words = leading_bytes<array<uint32, Sampler::words>>(group);
        if (number != 0) words = retry_words<Sampler::words>(group.elements, number);
        attempt(number, place, words.elements);
    }

private:
    template <class Value>
    struct alignas(values * sizeof(Value) < 16 ? values * sizeof(Value) : 16) packet_of {
        Value elements[values];
    };
    using packet = packet_of<value>;

    static constexpr uint32 after_plain_start = Sampler::has_shortcut ? 0 : 1;
    /// Whether a rejected value's words wait in its place in the output, which saves drawing them
    /// again.
    static constexpr bool parks_words = is_same<Sampler, alike<CROSSRAND_INTEGERS, wide_integer>>;
    /// Then a thread notes only whether it has rejected anything, and if so queues all it has.
    static constexpr bool rarely_rejects =
        is_same<Sampler, alike<CROSSRAND_INTEGERS, integer<value>>>;

    __device__ bool is_widened() const { return makes_counts<Sampler> && to_.counts.is_widened; }
    __device__ uint32 value_bytes() const { return is_widened() ? 8 : sizeof(value); }

    /// A whole, aligned span needs no tests.
    template <origins From>
    __device__ __forceinline__ void start_plainly() const {
        constexpr int batch = tuning::sample_batch<Sampler>;
        static_assert(!Sampler::rejects || tuning::most_sample_rows<Sampler> * values <= 32);
        uint32 rejected = 0;
        uint64 staged = first_ + threadIdx.x * values;
        const uint32 row_bytes = threads * values * value_bytes();
        char* target = static_cast<char*>(to_.output) + (to_.first + staged) * value_bytes();
        CROSSRAND_NO_UNROLL
        for (uint32 row = 0; row < rows_; row += batch) {
            const auto words = from_.template nearby<From, batch, threads>(
                sampler_, first_chunk_, row * threads + threadIdx.x);
            uint32 marks = 0;
            CROSSRAND_UNROLL
            for (int i = 0; i < batch; ++i, staged += threads * values, target += row_bytes)
                marks |= make_packet(staged, words[i], target) << (rarely_rejects ? 0 : i * values);
            rejected |= marks << (rarely_rejects ? 0 : row * values);
        }
        if (rarely_rejects && rejected != 0) rejected = ~0U >> (32 - rows_ * values);
        // Queued only now, since most rows of a warp reject something.
        for (; rejected != 0; rejected &= rejected - 1) {
            const uint32 bit = __ffs(rejected) - 1;
            waiting_.add(after_plain_start,
                         (bit / values * threads + threadIdx.x) * values + bit % values);
        }
    }

    /// Returns a bit for each value that is still to be accepted.
    __device__ __forceinline__ uint32 make_packet(uint64 staged, const four& words,
                                                  char* target) const {
        uint32 marks = 0;
        if constexpr (only_rounds<Sampler>) {
            store(target, leading_bytes<packet>(array<uint32, 2>{
                              {math::pack_bfloat16s(leading_bytes<float>(words[0]),
                                                    leading_bytes<float>(words[1])),
                               math::pack_bfloat16s(leading_bytes<float>(words[2]),
                                                    leading_bytes<float>(words[3]))}}));
        } else {
            const manner way = Sampler::rejects ? manner::by_shortcut : to_.way;
            packet made{};
            CROSSRAND_UNROLL
            for (int i = 0; i < values; ++i) {
                const uint32* const group = &words[i * Sampler::words];
                if (sampler_.attempt(staged + i, group, made.elements[i], way) || !Sampler::rejects)
                    continue;
                marks |= rarely_rejects ? 1 : 1 << i;
                if constexpr (parks_words) made.elements[i] = wide_word(group[0], group[1]);
            }
            // The output may be a parameter's array, and then a rejected value must leave it be.
            if (Sampler::is_alike || marks == 0) {
                store(target, made);
            } else {
                CROSSRAND_UNROLL
                for (int i = 0; i < values; ++i) {
                    if ((marks >> i & 1) == 0)
                        to_.put<Sampler>(to_.first + staged + i, made.elements[i]);
                }
            }
        }
        return marks;
    }

    __device__ __forceinline__ void store(char* target, const packet& made) const {
        if constexpr (makes_counts<Sampler>) {
            is_widened() ? store_counts<uint64>(target, made) : store_counts<value>(target, made);
        } else {
            *reinterpret_cast<packet*>(target) = made;
        }
    }

    template <class Stored>
    __device__ __forceinline__ void store_counts(char* target, const packet& made) const {
        packet_of<Stored> counts;
        CROSSRAND_UNROLL
        for (int i = 0; i < values; ++i)
            counts.elements[i] = Stored{made.elements[i]} + to_.counts.least;
        static_assert(!Sampler::rejects || sizeof counts < 32, "every thread must store");
        store_in_row(reinterpret_cast<packet_of<Stored>*>(target), counts);
    }

    __device__ __forceinline__ void start_carefully() const {
        CROSSRAND_NO_UNROLL
        for (uint32 own = threadIdx.x; own < rows_ * threads; own += threads) {
            if ((first_chunk_ + own) * values >= to_.count + from_.lead()) break;
            four words{};
            if constexpr (!Sampler::rejects) words = from_.at(sampler_, first_chunk_ + own);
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

    /// An attempt costs less than a turn in the queue, and one Philox block serves two.
    __device__ __forceinline__ void finish_parked(uint32 place) const {
        value& slot = static_cast<value*>(to_.output)[to_.first + first_ + place];
        const auto group = leading_bytes<array<uint32, 2>>(value{slot});
        value drawn = 0;
        const auto accepts = [&](uint32 number) {
            return sampler_.attempt(0, retry_words<2>(group.elements, number).elements, drawn,
                                    manner::in_full);
        };
        CROSSRAND_NO_UNROLL
        for (uint32 pair = 0; pair < most_attempts / 2; ++pair) {
            if (accepts(2 * pair + 1) || accepts(2 * pair + 2)) break;
        }
        slot = drawn;
    }

    __device__ __forceinline__ void attempt(uint32 number, uint32 place,
                                            const uint32* words) const {
        value drawn{};
        const uint64 index = to_.index_of(first_ + place);
        if (sampler_.attempt(first_ + place, words, drawn, to_.way) ||
            number + 1 == most_attempts) {
            return to_.put<Sampler>(index, drawn);
        }
        if constexpr (parks_words) to_.put<Sampler>(index, wide_word(words[0], words[1]));
        waiting_.add(number + 1, place);
    }

    const Sampler& sampler_;
    const word_supply<Sampler>& from_;
    const placement& to_;
    queues& waiting_;
    uint32 rows_;
    uint64 first_chunk_;
    /// The staged number of the span's first value. Before the position, it has wrapped round.
    uint64 first_;
};

/// The blocks that must fit on a multiprocessor, or 0 for the compiler's choice. The rare steps
/// of these samplers mislead nvcc's choice of registers. The numbers are timed on an H200.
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
template <>
constexpr int least_blocks<each<CROSSRAND_BINOMIAL, maker<binomial, uint32, double>>> =
    1024 / threads;
template <>
constexpr int least_blocks<alike<CROSSRAND_BETA, beta<double>>> = 1024 / threads;
template <>
constexpr int least_blocks<each<CROSSRAND_GAMMA, maker<gamma<float>, float, float>>> =
    1536 / threads;
#endif

template <class Sampler>
__global__ __launch_bounds__(threads, least_blocks<Sampler>) void transform_kernel(
    uint64 spans, Sampler sampler, word_supply<Sampler> from, placement to, uint32 rows) {
    __shared__ typename span_sampler<Sampler>::queues waiting;
    for (uint64 span = blockIdx.x; span < spans; span += gridDim.x) {
        const span_sampler<Sampler> work(sampler, from, to, waiting, span, rows);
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
    work.sampler.visit([&](const auto& sampler) {
        using Sampler = std::decay_t<decltype(sampler)>;
        const word_supply<Sampler> from{reinterpret_cast<const chunk<16>*>(work.staged),
                                        work.philox, work.needs_mixing};
        const uint64 all_rows =
            divide_up((work.to.count + from.lead()) * Sampler::words, uint64{4} * threads);
        const uint32 rows = tuning::sample_rows<Sampler>(all_rows / multiprocessors());
        launch(transform_kernel<Sampler>, divide_up(all_rows, rows), threads, how, sampler, from,
               work.to, rows);
    });
}

}  // namespace crossrand::gpu
