// Output of rocRAND 3.2, and of plain serial versions of the added engines.
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>

#include "support/fixture.hpp"

namespace {
using namespace support;

SUITE_ON_EACH_BACKEND(Vectors);

void check_call(backend where, any_engine& engine, const nlohmann::json& call) {
    static const std::map<std::string, std::string> names = {
        {"generate", "bits32"},
        {"generate_char", "bits8"},
        {"generate_short", "bits16"},
        {"generate_long_long", "bits64"},
        {"generate_uniform", "uniform_float"},
        {"generate_uniform_double", "uniform_double"},
        {"generate_uniform_half", "uniform_half"},
        {"generate_normal", "normal_float"},
        {"generate_normal_double", "normal_double"},
        {"generate_log_normal", "lognormal_float"},
        {"generate_log_normal_double", "lognormal_double"},
    };
    const draw distribution = draw_named(names.at(call["function"]));
    const bytes raw = drawn(where, engine, distribution, call["size"]);
    const bool is_exact = !call["crc32"].is_null();
    if (is_exact) {
        EXPECT_EQ(checksum(raw), call["crc32"]) << distribution.name;
    }
    const double tolerance = is_exact ? 0 : distribution.value_bytes == 4 ? 1e-5 : 1e-13;
    for (size_t i = 0; i < call["at"].size(); ++i) {
        const size_t at = call["at"][i];
        const double expected = call["values"][i];
        EXPECT_NEAR(numbers(part(raw, at * distribution.value_bytes, distribution.value_bytes),
                            distribution)[0],
                    expected, tolerance * std::max(1.0, std::abs(expected)))
            << distribution.name << " at " << at;
    }
}

TEST_P(Vectors, EveryCaseOfEveryEngine) {
    size_t cases = 0;
    for (const char* name : {"rocrand-3.2.jsonl", "added-engines.jsonl"}) {
        std::ifstream file(vector_file(name));
        for (std::string line; std::getline(file, line); ++cases) {
            const auto known = nlohmann::json::parse(line);
            SCOPED_TRACE(known.dump().substr(0, 200));
            any_engine engine(where(), engine_named(known["engine"]).type);
            if (known.contains("seed")) engine.seed(known["seed"]);
            if (known["offset"] != 0) engine.offset(known["offset"]);
            if (known.contains("dimensions")) engine.dimensions(known["dimensions"]);
            for (const auto& call : known["calls"]) check_call(where(), engine, call);
        }
    }
    EXPECT_EQ(cases, 228U);
}

}  // namespace
