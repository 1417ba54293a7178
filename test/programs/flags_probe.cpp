// Prints the results of the header-only interfaces, which no compiler or flag may change.
#include <cstdio>

#include "../support/exercise_distributions.hpp"

template <class State>
void print_cases() {
    unsigned alias[] = {1, 1};
    double probability[] = {0.5, 1};
    double cdf[] = {0.25, 1};
    const rocrand_discrete_distribution_st tables{2, 7, alias, probability, cdf};
    for (unsigned i = 0; i < 200; ++i) {
        unsigned words[support::exercise_words] = {};
        support::exercise<State>(i, &tables, words);
        for (const unsigned word : words) std::printf("%x ", word);
        std::printf("\n");
    }
}

int main() {
    print_cases<rocrand_state_philox4x32_10>();
    print_cases<rocrand_state_mrg32k3a>();
    print_cases<rocrand_state_sobol32>();
    for (unsigned i = 0; i < 2000; ++i) {
        unsigned words[support::exercise_words] = {};
        support::exercise_distributions(i, words);
        for (const unsigned word : words) std::printf("%x ", word);
    }
}
