// Prints integers and uniforms of the device API on the host. It is built once with our headers and
// once with those of Debian's librocrand-dev, and the two must print the same.
#define FQUALIFIERS inline
#include <rocrand/rocrand_kernel.h>

#include <cstdio>
#include <initializer_list>

using wide = unsigned long long;

template <class State>
void print_draws(State* state) {
    for (int i = 0; i < 5; ++i) {
        std::printf("%u ", rocrand(state));
        std::printf("%a ", rocrand_uniform(state));
        std::printf("%a ", rocrand_uniform_double(state));
    }
    unsigned alias[] = {2, 0, 2};
    double probability[] = {0.6, 0.3, 1};
    double cdf[] = {0.43, 0.53, 1};
    rocrand_discrete_distribution_st tables{3, 10, alias, probability, cdf};
    std::printf("%u\n", rocrand_discrete(state, &tables));
}

template <class State, class More>
void print_engine(More more) {
    State unseeded;
    print_draws(&unseeded);
    // The last seed leaves a word of mrg32k3a above its modulus.
    for (const wide seed :
         {0ULL, 1ULL, 12345ULL, 0xfedcba9876543210ULL, ~0ULL, 0x22a1d60e50fd06f2ULL}) {
        for (const wide subsequence : {0ULL, 1ULL, 131071ULL, 0x0123456789abcdefULL, ~0ULL}) {
            for (const wide offset : {0ULL, 3ULL, 1ULL << 40, 0xfedcba9876543211ULL}) {
                // There rocRAND's own jumps disagree with its steps; we follow the steps.
                if (seed == 0x22a1d60e50fd06f2ULL && subsequence == 0 && offset != 0) continue;
                State state;
                rocrand_init(seed, subsequence, offset, &state);
                print_draws(&state);
                skipahead(offset + 1, &state);
                print_draws(&state);
                skipahead_subsequence(subsequence + 5, &state);
                more(&state);
                print_draws(&state);
            }
        }
    }
}

int main() {
    print_engine<rocrand_state_philox4x32_10>([](auto* state) {
        const uint4 words = rocrand4(state);
        const float4 floats = rocrand_uniform4(state);
        const float2 pair = rocrand_uniform2(state);
        const double2 doubles = rocrand_uniform_double2(state);
        std::printf("%u %u %a %a %a %a ", unsigned{words.x}, unsigned{words.w}, float{floats.y},
                    float{floats.z}, float{pair.y}, double{doubles.y});
    });
    print_engine<rocrand_state_xorwow>([](auto* state) { skipahead_subsequence(1, state); });
    print_engine<rocrand_state_mrg32k3a>(
        [](auto* state) { skipahead_sequence(0xfedcba987654321, state); });

    unsigned vectors[32];
    for (unsigned i = 0; i < 32; ++i) vectors[i] = (2 * 0x9e3779b9U * i + 1) << (31 - i);
    for (const unsigned offset : {0U, 1U, 1000003U, 0xffff0000U}) {
        rocrand_state_sobol32 state;
        rocrand_init(vectors, offset, &state);
        print_draws(&state);
        skipahead(777, &state);
        print_draws(&state);
    }
}
