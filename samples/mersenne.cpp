// Screens a Mersenne exponent P by trial factoring. Any factor of 2^P - 1 is q = 2kP + 1, with q
// mod 8 equal to 1 or 7. Candidates with a small prime factor are sieved out, and the survivors
// tested.
#include <algorithm>

#include "common/program.hpp"

namespace {
using namespace sample;

/// k is split by its residue modulo 4 * 3 * 5 * 7 * 11, and classes that hold no survivor are
/// skipped.
constexpr uint32 classes = 4620;
constexpr uint32 segment_words = 2048;
constexpr uint32 segment_bits = 32 * segment_words;
constexpr uint32 block_threads = 256;
constexpr uint32 most_factors = 1 << 16;

CROSSRAND_INLINE uint64 multiply_high(uint64 a, uint64 b) {
    return static_cast<uint64>(static_cast<__uint128_t>(a) * b >> 64);
}

/// Whether 2^exponent = 1 modulo the odd number q, in Montgomery's arithmetic.
CROSSRAND_INLINE bool divides_mersenne(uint64 q, uint64 exponent, uint64 top_bit) {
    uint64 inverse = 3 * q ^ 2;
    for (int i = 0; i < 4; ++i) inverse *= 2 - q * inverse;
    const uint64 one = (0 - q) % q;
    uint64 x = one;
    for (uint64 bit = top_bit; bit != 0; bit >>= 1) {
        const uint64 high = multiply_high(x, x);
        const uint64 correction = multiply_high(x * x * inverse, q);
        x = high - correction + (high < correction ? q : 0);
        if ((exponent & bit) != 0) x = x >= q - x ? x - (q - x) : 2 * x;
    }
    return x == one;
}

uint64 power_modulo(uint64 base, uint64 exponent, uint64 modulus) {
    uint64 result = 1;
    for (; exponent != 0; exponent >>= 1, base = static_cast<__uint128_t>(base) * base % modulus) {
        if (exponent % 2 != 0) result = static_cast<__uint128_t>(result) * base % modulus;
    }
    return result;
}

/// Miller and Rabin's test, with bases that decide every 64-bit number.
bool is_odd_prime(uint64 n) {
    if (n % 2 == 0 || n == 1) return false;
    for (const uint64 base : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}) {
        if (base % n == 0) continue;
        uint64 exponent = n - 1;
        while (exponent % 2 == 0 && power_modulo(base, exponent, n) == 1) exponent /= 2;
        const uint64 root = power_modulo(base, exponent, n);
        if (root != 1 && (root != n - 1 || exponent == n - 1)) return false;
    }
    return true;
}

struct sieving_prime {
    uint64 reciprocal;
    uint32 prime;
    /// The prime divides the candidate of k + classes * i where i = at_zero + k * per_k.
    uint32 at_zero;
    uint32 per_k;
    /// Every multiple of the prime below 32, as a bit.
    uint32 multiples;

    sieving_prime() = default;
    sieving_prime(uint32 p, uint64 exponent) : reciprocal(~0ULL / p), prime(p), multiples(0) {
        per_k = p - power_modulo(classes, p - 2, p);
        at_zero = per_k * power_modulo(2 * exponent, p - 2, p) % p;
        for (uint32 bit = 0; bit < 32; bit += p) multiples |= 1U << bit;
    }

    CROSSRAND_INLINE uint32 reduce(uint64 x) const {
        const auto rest = static_cast<uint32>(x - multiply_high(x, reciprocal) * prime);
        return rest < prime ? rest : rest - prime;
    }
    CROSSRAND_INLINE uint32 first_bit(uint64 k) const {
        return reduce(at_zero + uint64{reduce(k)} * per_k);
    }
};

// The threads of a GPU block share one segment. On the CPU a block is one thread.
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
CROSSRAND_INLINE void barrier() { __syncthreads(); }
CROSSRAND_INLINE void set_in_block(uint32* word, uint32 bits) { atomicOr(word, bits); }
CROSSRAND_INLINE uint32 count_ones(uint32 word) { return __popc(word); }
template <class T>
CROSSRAND_INLINE T fetch_add(T* total, T more) {
    return atomicAdd(total, more);
}
#else
CROSSRAND_INLINE void barrier() {}
CROSSRAND_INLINE void set_in_block(uint32* word, uint32 bits) { *word |= bits; }
CROSSRAND_INLINE uint32 count_ones(uint32 word) { return __builtin_popcount(word); }
template <class T>
CROSSRAND_INLINE T fetch_add(T* total, T more) {
    return __atomic_fetch_add(total, more, __ATOMIC_RELAXED);
}
#endif

struct segment {
    /// Bit i is set when the candidate of k + classes * i is struck out.
    uint32 struck[segment_words];
    /// Survivors are gathered here, a part of the segment at a time, so that no thread tests a gap.
    crossrand::uint16 survivors[32 * block_threads];
    uint32 survivor_count;
};

struct search {
    uint64 exponent;
    uint64 top_bit;
    uint64 max_k;
    const sieving_prime* primes;
    /// How many primes lie below 32, below 2048, and in all.
    uint32 masked_primes;
    uint32 dense_primes;
    uint32 all_primes;
    /// The first k of each live class.
    const uint64* class_starts;
    uint32 live_classes;
    /// The number of survivors, the number of factors, then the factors.
    uint64* results;

    CROSSRAND_INLINE void run(uint64 index, segment& memory, uint32 thread, uint32 threads) const {
        const uint64 k =
            class_starts[index % live_classes] + index / live_classes * classes * segment_bits;
        if (k > max_k) return;
        const auto bits = static_cast<uint32>(
            crossrand::math::min<uint64>((max_k - k) / classes + 1, segment_bits));
        sieve(k, bits, memory.struck, thread, threads);
        test(k, bits, memory, thread, threads);
    }

    CROSSRAND_INLINE void sieve(uint64 k, uint32 bits, uint32* struck, uint32 thread,
                                uint32 threads) const {
        for (uint32 word = thread; 32 * word < bits; word += threads) {
            struck[word] = bits - 32 * word < 32 ? ~0U << (bits - 32 * word) : 0;
        }
        for (uint32 i = 0; i < masked_primes; ++i) {
            const sieving_prime p = primes[i];
            uint32 shift = p.first_bit(k + uint64{32} * classes * thread);
            const uint32 back = p.reduce(uint64{32} * threads);
            for (uint32 word = thread; 32 * word < bits; word += threads) {
                struck[word] |= p.multiples << shift;
                shift += shift < back ? p.prime - back : 0 - back;
            }
        }
        barrier();

        // A team shares each prime that strikes often; the rest take a thread each.
        const auto strike = [&](uint32 begin, uint32 end, uint32 team) {
            for (uint32 i = begin + thread / team; i < end; i += threads / team) {
                const sieving_prime p = primes[i];
                for (uint32 bit = p.first_bit(k) + thread % team * p.prime; bit < bits;
                     bit += team * p.prime) {
                    set_in_block(struck + bit / 32, 1U << bit % 32);
                }
            }
        };
        strike(masked_primes, dense_primes, threads < 32 ? 1 : 32);
        strike(dense_primes, all_primes, 1);
    }

    CROSSRAND_INLINE void test(uint64 k, uint32 bits, segment& memory, uint32 thread,
                               uint32 threads) const {
        uint64 total = 0;
        for (uint32 part = 0; 32 * part < bits; part += block_threads) {
            if (thread == 0) memory.survivor_count = 0;
            barrier();
            for (uint32 word = part + thread; word < part + block_threads && 32 * word < bits;
                 word += threads) {
                uint32 alive = ~memory.struck[word];
                uint32 place = fetch_add(&memory.survivor_count, count_ones(alive));
                for (; alive != 0; alive &= alive - 1)
                    memory.survivors[place++] = 32 * word + count_ones(~alive & (alive - 1));
            }
            barrier();
            const uint32 count = memory.survivor_count;
            for (uint32 i = thread; i < count; i += threads) {
                const uint64 q = 2 * (k + uint64{classes} * memory.survivors[i]) * exponent + 1;
                if (!divides_mersenne(q, exponent, top_bit)) continue;
                const uint64 place = fetch_add(results + 1, 1ULL);
                if (place < most_factors) results[2 + place] = q;
            }
            total += count;
            barrier();
        }
        if (thread == 0) fetch_add(results, total);
    }
};

#ifdef SAMPLE_HAS_KERNELS
__global__ __launch_bounds__(block_threads) void search_kernel(search plan, uint64 first) {
    __shared__ segment memory;
    plan.run(first + blockIdx.x, memory, threadIdx.x, block_threads);
}
#endif

void run_segments([[maybe_unused]] backend where, const search& plan, uint64 first, uint32 count) {
#ifdef SAMPLE_HAS_KERNELS
    if (where == backend::gpu) {
        search_kernel<<<count, block_threads>>>(plan, first);
        check_gpu(hipGetLastError());
        return check_gpu(hipDeviceSynchronize());
    }
#endif
#ifdef _OPENMP
#pragma omp parallel for schedule(dynamic)
#endif
    for (uint32 i = 0; i < count; ++i) {
        segment memory;
        plan.run(first + i, memory, 0, 1);
    }
}

std::vector<bool> prime_flags(uint64 bound) {
    std::vector<bool> is_prime(bound + 1, true);
    for (uint64 p = 2; p * p <= bound; ++p) {
        for (uint64 multiple = p * p; is_prime[p] && multiple <= bound; multiple += p)
            is_prime[multiple] = false;
    }
    return is_prime;
}

void screen(backend where, uint64 exponent, uint64 max_k, uint64 bound) {
    if (!is_odd_prime(exponent)) throw usage_error("value for --exponent must be an odd prime");
    const uint64 largest_k = (~0ULL - 1) / 2 / exponent;
    if (max_k > largest_k) {
        throw usage_error("value for --max-k must be at most " + std::to_string(largest_k) +
                          ", to keep q below 2^64");
    }
    const uint64 top_bit = 1ULL << (63 - __builtin_clzll(exponent));
    const std::vector<bool> is_prime = prime_flags(bound);
    const auto candidate = [=](uint64 k) { return 2 * k * exponent + 1; };
    const auto has_right_residue = [](uint64 q) { return q % 8 == 1 || q % 8 == 7; };

    // A candidate up to the bound would strike itself out. It survives exactly if it is prime.
    uint64 survivors = 0;
    std::vector<uint64> factors;
    uint64 k = 1;
    for (; k <= max_k && candidate(k) <= bound; ++k) {
        if (!has_right_residue(candidate(k)) || !is_prime[candidate(k)]) continue;
        ++survivors;
        if (divides_mersenne(candidate(k), exponent, top_bit)) factors.push_back(candidate(k));
    }

    std::vector<uint64> starts;
    for (uint64 start = k; start < k + classes && start <= max_k; ++start) {
        bool is_live = has_right_residue(candidate(start));
        for (const uint64 p : {3, 5, 7, 11})
            is_live = is_live && (p > bound || candidate(start) % p != 0);
        if (is_live) starts.push_back(start);
    }
    std::vector<sieving_prime> primes;
    for (uint64 p = 13; p <= bound && p * p <= candidate(max_k); ++p) {
        if (is_prime[p] && p != exponent) primes.emplace_back(p, exponent);
    }
    const auto primes_below = [&](uint64 limit) {
        return static_cast<uint32>(
            std::count_if(primes.begin(), primes.end(), [=](auto p) { return p.prime < limit; }));
    };

    const rocrand_cpp::buffer<sieving_prime> shared_primes(where, primes);
    const rocrand_cpp::buffer<uint64> shared_starts(where, starts);
    rocrand_cpp::buffer<uint64> results(where, std::vector<uint64>(2 + most_factors));
    const search plan{exponent,
                      top_bit,
                      max_k,
                      shared_primes.data(),
                      primes_below(32),
                      primes_below(2048),
                      primes_below(~0ULL),
                      shared_starts.data(),
                      static_cast<uint32>(starts.size()),
                      results.data()};
    const uint64 segments = starts.size() * (max_k / classes / segment_bits + 1);
    const uint64 batch = where == backend::gpu ? 1 << 16 : 1 << 9;
    progress meter;
    for (uint64 first = 0; first < segments; first += batch) {
        run_segments(where, plan, first, std::min(batch, segments - first));
        meter.show(first, segments);
    }

    const std::vector<uint64> totals = results.to_host(0, 2);
    if (totals[1] > most_factors)
        throw std::runtime_error("there are too many factors; raise --sieve-bound");
    for (const uint64 factor : results.to_host(2, totals[1])) factors.push_back(factor);
    std::sort(factors.begin(), factors.end());
    std::printf("survivors %llu\nfactors%s", survivors + totals[0], factors.empty() ? " none" : "");
    for (const uint64 factor : factors) std::printf(" %llu", factor);
    std::printf("\n");
}

}  // namespace

int main(int argc, char** argv) {
    uint64 exponent = 0;
    uint64 max_k = 100000000;
    uint64 bound = 65536;
    program app("mersenne", "Looks for factors 2kP + 1 of the Mersenne number 2^P - 1.");
    app.add_integer("--exponent", exponent, 3, ~0ULL >> 1, "P", "an odd prime")->required();
    app.add_integer("--max-k", max_k, 1, ~0ULL, "The last k to try");
    app.add_integer("--sieve-bound", bound, 1, 1 << 24,
                    "Strike out candidates with a prime factor up to this");
    return app.run(argc, argv,
                   [&](backend where, team&) { screen(where, exponent, max_k, bound); });
}
