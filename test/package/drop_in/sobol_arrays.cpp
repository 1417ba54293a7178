// What a program built against AMD's own headers relies on: exported arrays, and sizes of states.
#include <rocrand/rocrand.h>
#include <rocrand/rocrand_mrg31k3p.h>
#include <rocrand/rocrand_mrg32k3a.h>
#include <rocrand/rocrand_philox4x32_10.h>
#include <rocrand/rocrand_xorwow.h>

#include <algorithm>

constexpr size_t state_bytes = ROCRAND_VERSION >= 400000 ? 40 : 48;
static_assert(sizeof(rocrand_state_xorwow) == state_bytes &&
              sizeof(rocrand_state_mrg31k3p) == state_bytes &&
              sizeof(rocrand_state_mrg32k3a) == state_bytes &&
              sizeof(rocrand_state_philox4x32_10) == 64);

extern "C" {
extern const unsigned rocrand_h_sobol32_direction_vectors[640000];
extern const unsigned rocrand_h_scrambled_sobol32_direction_vectors[640000];
extern const unsigned long long rocrand_h_sobol64_direction_vectors[1280000];
extern const unsigned long long rocrand_h_scrambled_sobol64_direction_vectors[1280000];
}

namespace {

template <class Word, size_t Size>
bool equals(const Word (&exported)[Size],
            rocrand_status (*get)(const Word**, rocrand_direction_vector_set),
            rocrand_direction_vector_set set) {
    const Word* vectors = nullptr;
    return get(&vectors, set) == ROCRAND_STATUS_SUCCESS &&
           std::equal(exported, exported + Size, vectors);
}

}  // namespace

int main() {
    const bool are_right =
        equals(rocrand_h_sobol32_direction_vectors, rocrand_get_direction_vectors32,
               ROCRAND_DIRECTION_VECTORS_32_JOEKUO6) &&
        equals(rocrand_h_scrambled_sobol32_direction_vectors, rocrand_get_direction_vectors32,
               ROCRAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6) &&
        equals(rocrand_h_sobol64_direction_vectors, rocrand_get_direction_vectors64,
               ROCRAND_DIRECTION_VECTORS_64_JOEKUO6) &&
        equals(rocrand_h_scrambled_sobol64_direction_vectors, rocrand_get_direction_vectors64,
               ROCRAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6);
    return are_right ? 0 : 1;
}
