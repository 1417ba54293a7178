// The cases of checksums.txt. Other tests show their values right; the checksums show that a card,
// compiler or instruction set gives the very same bits.
#pragma once

#include <map>
#include <sstream>

#include "choices.hpp"
#include "paths.hpp"

namespace catalog {

/// `count` numbers that sweep from 0 to `most` again and again, the same on every machine.
template <class T>
rocrand_cpp::buffer<T> sweep(rocrand_cpp::backend where, size_t count, double most) {
    std::vector<T> values(count);
    for (size_t i = 0; i < count; ++i) {
        values[i] = static_cast<T>(static_cast<double>(i % 1024 * (i % 1024)) / (1 << 20) * most);
    }
    return {where, values};
}

template <class Real>
void add_sweeps(std::vector<draw>& draws, const std::string& suffix) {
    // Each of `makers` gives one argument, from the back end and the count.
    const auto add = [&](const char* name, crossrand_distribution number, crossrand_type type,
                         auto... makers) {
        draws.push_back(draw_of({name + suffix, number, type, {}}));
        draws.back().fill = [=](rocrand_cpp::any_engine& engine, void* output, size_t count) {
            engine.draw(number, output, type, {count}, {makers(engine.where(), count)...});
        };
    };
    const auto all = [](double number) { return [=](auto, size_t) { return number; }; };
    const auto up_to = [](auto most) {
        return [=](auto where, size_t count) { return sweep<decltype(most)>(where, count, most); };
    };
    constexpr crossrand_type real = rocrand_cpp::detail::type_of<Real>();
    add("normal_each", CROSSRAND_NORMAL, real, all(-3), up_to(Real{9}));
    add("gamma_each", CROSSRAND_GAMMA, real, up_to(Real{2000}), all(3));
    add("poisson_each", CROSSRAND_POISSON_EACH, CROSSRAND_UINT32, up_to(Real{300}));
    add("binomial_each", CROSSRAND_BINOMIAL, CROSSRAND_UINT32, up_to(5000U), up_to(Real{1}));
}

/// The draws that read or arrange whole arrays, so that cutting a call changes them. The sweeps
/// start at 0, which is a bad element for most.
inline std::vector<draw> array_draws() {
    std::vector<draw> draws = draws_of({
        {"discrete",
         CROSSRAND_DISCRETE,
         CROSSRAND_UINT32,
         {sweep<double>(rocrand_cpp::backend::cpu, 1500, 1).to_host()}},
        {"permutation", CROSSRAND_PERMUTATION, CROSSRAND_UINT32, {}},
    });
    add_sweeps<float>(draws, "_float");
    add_sweeps<double>(draws, "_double");
    for (draw& choice : choice_draws()) draws.push_back(std::move(choice));
    return draws;
}

/// The hexadecimal checksum of each case, by its name.
using checksum_table = std::map<std::string, std::string>;

/// `crc32` is zlib's, of a vector of bytes.
template <class Checksum>
checksum_table checksums_on(rocrand_cpp::backend where, Checksum crc32) {
    using namespace rocrand_cpp;
    checksum_table computed;
    const auto add_case = [&](const engine_info& info, const draw& distribution, size_t count) {
        any_engine engine = seeded(where, info, 0x0123456789abcdef, 3);
        if (!distribution.suits(engine)) return;
        count -= count % distribution.width;
        buffer<unsigned char> output(where, count * distribution.value_bytes);
        distribution.fill(engine, output.data(), count);
        std::ostringstream digits;
        digits << std::hex << crc32(output.to_host());
        computed[info.name + "/" + distribution.name] = digits.str();
    };

    std::vector<draw> fused = all_draws(0.25F, 1.5F);
    fused.insert(fused.end(), {
                                  draw_of("poisson_0.01", poisson_distribution<>(0.01)),
                                  draw_of("poisson_1e9", poisson_distribution<>(1e9)),
                                  draw_named("bits64"),
                                  // These reach subnormal numbers, zero and infinity.
                                  draw_of("wide_half", lognormal_distribution<half>(0.0F, 8.0F)),
                                  draw_of("wide_float", lognormal_distribution<float>(0, 50)),
                                  draw_of("wide_double", lognormal_distribution<double>(0, 400)),
                              });
    for (const engine_info& info : all_streams()) {
        // Past the end of the first row of strands, even at four values a group.
        for (const draw& distribution : fused)
            add_case(info, distribution, distribution.value_bytes == 1 ? 540003 : 270003);
        // A sampler sees only an engine's staged words, so one for each size of group covers it.
        for (const char* name : {"bernoulli", "integers_uint64", "packed_bernoulli"}) {
            if (info.name != "philox4x32_10" && info.name != "sobol32")
                add_case(info, draw_named(name), 140001);
        }
    }
    for (const char* name : {"philox4x32_10", "sobol32"}) {
        for (const std::vector<draw>& list :
             {sampler_draws(), array_draws(), draws_of(vector_cases()), path_draws()}) {
            for (const draw& distribution : list)
                add_case(engine_named(name), distribution, 100002);
        }
    }
    return computed;
}

struct verdict {
    /// A line that belongs to no case counts as one more.
    size_t cases = 0;
    /// What was got in place of each match.
    std::vector<std::string> differences;
    /// What the file needs for the cases that have no line.
    std::string missing_lines;
};

/// Each case must have one line, and each line a case: else a case could drop out unseen.
inline verdict compare(checksum_table computed, std::istream& frozen) {
    verdict found{computed.size(), {}, {}};
    for (std::string line; std::getline(frozen, line);) {
        std::istringstream fields(line);
        std::string name;
        std::string digits;
        std::string rest;
        fields >> name >> digits >> rest;
        if (name.empty()) continue;
        const auto its_case = computed.extract(name);
        if (its_case.empty()) {
            ++found.cases;
            found.differences.push_back("no case for the line '" + line + "'");
        } else if (its_case.mapped() != digits || !rest.empty()) {
            found.differences.push_back(name + " " + its_case.mapped());
        }
    }
    for (const auto& [name, digits] : computed) {
        found.differences.push_back(name + " " + digits + ", which has no line");
        found.missing_lines += name + " " + digits + "\n";
    }
    return found;
}

template <class Checksum>
verdict verify(rocrand_cpp::backend where, std::istream& frozen, Checksum crc32) {
    return compare(checksums_on(where, crc32), frozen);
}

}  // namespace catalog
