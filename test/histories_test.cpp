// Seeded random histories of calls, in which a generator must keep equal to a plain one on the CPU.
//
// CROSSRAND_HISTORY_SEED is the first seed. With CROSSRAND_HISTORY_SECONDS it goes on to further
// seeds for that long, on each back end.
#include <boost/lexical_cast.hpp>
#include <chrono>

#include "histories/steps.hpp"

namespace {
using namespace histories;

SUITE_ON_EACH_BACKEND(Histories);

constexpr uint64_t quick_seeds = 5;

template <class Number>
Number setting(const char* name, Number otherwise) {
    const char* const text = std::getenv(name);
    Number value = otherwise;
    if (text != nullptr && !boost::conversion::try_lexical_convert(text, value)) {
        throw std::invalid_argument(std::string(name) + " must be a number, not '" + text + "'");
    }
    return value;
}

testing::AssertionResult stay_equal(workshop& shop, const engine_info& info, uint64_t seed) {
    try {
        generator_pair pair(shop, info, dice{seed, checksum({info.name.begin(), info.name.end()})});
        live_one_history(pair);
        if (testing::Test::HasFailure()) throw std::runtime_error("a capture failed");
        return testing::AssertionSuccess();
    } catch (const std::exception& fault) {
        testing::AssertionResult result = testing::AssertionFailure();
        for (size_t i = 0; i < shop.steps.size(); ++i) result << "\n" << i << ": " << shop.steps[i];
        return result << "\n"
                      << info.name << " with CROSSRAND_HISTORY_SEED=" << seed << ": "
                      << fault.what();
    }
}

TEST_P(Histories, KeepAGeneratorEqualToAPlainOne) {
    const auto first = setting<uint64_t>("CROSSRAND_HISTORY_SEED", 1);
    const std::chrono::duration<double> length(setting("CROSSRAND_HISTORY_SECONDS", 0.0));
    const auto end = std::chrono::steady_clock::now() + length;
    workshop shop(where());
    uint64_t seeds = 0;
    for (; seeds < quick_seeds || std::chrono::steady_clock::now() < end; ++seeds) {
        for (const engine_info& info : all_streams())
            ASSERT_TRUE(stay_equal(shop, info, first + seeds));
    }

    std::cout << seeds * all_streams().size() << " histories from " << seeds << " seeds. Steps:";
    for (const auto& [kind, count] : shop.tally) std::cout << ' ' << count << ' ' << kind;
    std::cout << '\n';
    for (const char* kind :
         {"twin", "discard", "shuffle", "dimensions", "replay", "restore", "bad"}) {
        EXPECT_GT(shop.tally[kind], 0U) << kind;
    }
}

}  // namespace
