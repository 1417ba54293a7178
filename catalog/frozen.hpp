// The cases of checksums.txt. Other tests show their values right; the checksums show that a card,
// compiler or instruction set gives the very same bits.
#pragma once

#include <map>
#include <sstream>

#include "draws.hpp"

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

/// The draws that read or arrange whole arrays, so that cutting a call changes them. The sweeps
/// start at 0, which is a bad element for most.
inline std::vector<draw> array_draws() {
    using namespace rocrand_cpp;
    std::vector<draw> draws;
    const auto add = [&draws](const std::string& name, int kind, auto value, auto fill) {
        using T = decltype(value);
        draws.push_back({name, static_cast<crossrand_distribution>(kind), detail::type_of<T>(),
                         sizeof(T), [fill](any_engine& engine, void* output, size_t count) {
                             fill(engine, static_cast<T*>(output), count);
                         }});
    };
    const auto add_reals = [&add](auto zero, const std::string& type, int normal_kind) {
        using T = decltype(zero);
        add("normal_each" + type, normal_kind, zero,
            [](any_engine& engine, T* output, size_t count) {
                normal_each(engine, output, count, -3, sweep<T>(engine.where(), count, 9).data());
            });
        add("gamma_each" + type, CROSSRAND_KIND(CROSSRAND_GAMMA, detail::type_of<T>()), zero,
            [](any_engine& engine, T* output, size_t count) {
                gamma_each(engine, output, count, sweep<T>(engine.where(), count, 2000).data(), 3);
            });
        add("poisson_each" + type, CROSSRAND_KIND(CROSSRAND_POISSON_EACH, CROSSRAND_UINT32), 0U,
            [](any_engine& engine, unsigned* output, size_t count) {
                poisson_each(engine, output, count, sweep<T>(engine.where(), count, 300).data());
            });
        add("binomial_each" + type, CROSSRAND_KIND(CROSSRAND_BINOMIAL, CROSSRAND_UINT32), 0U,
            [](any_engine& engine, unsigned* output, size_t count) {
                binomial_each(engine, output, count,
                              sweep<unsigned>(engine.where(), count, 5000).data(),
                              sweep<T>(engine.where(), count, 1).data());
            });
    };
    add_reals(0.0F, "_float", CROSSRAND_NORMAL_FLOAT);
    add_reals(0.0, "_double", CROSSRAND_NORMAL_DOUBLE);
    add("discrete", discrete_distribution<>::kind(), 0U,
        [](any_engine& engine, unsigned* output, size_t count) {
            discrete_distribution<>(engine.where(), sweep<double>(backend::cpu, 1500, 1).to_host())(
                engine, output, count);
        });
    add("permutation", CROSSRAND_PERMUTATION, 0U, permutation<unsigned>);
    return draws;
}

/// The hexadecimal checksum of each case, by its name.
using checksum_table = std::map<std::string, std::string>;

/// `crc32` is zlib's, of a vector of bytes.
template <class Checksum>
checksum_table checksums_on(rocrand_cpp::backend where, Checksum crc32) {
    using namespace rocrand_cpp;
    checksum_table computed;
    const auto add_case = [&](const engine_info& info, const draw& law, size_t count) {
        any_engine engine = seeded(where, info, 0x0123456789abcdef, 3);
        if (!law.suits(engine)) return;
        buffer<unsigned char> output(where, count * law.value_bytes);
        law.fill(engine, output.data(), count);
        std::ostringstream digits;
        digits << std::hex << crc32(output.to_host());
        computed[info.name + "/" + law.name] = digits.str();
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
        // Past the end of the first row of lanes, even at four values a group.
        for (const draw& law : fused) add_case(info, law, law.value_bytes == 1 ? 540003 : 270003);
        // A sampler sees only an engine's staged words, so one for each size of group covers it.
        for (const char* name : {"bernoulli", "integers_uint64", "packed_bernoulli"}) {
            if (info.name != "philox4x32_10" && info.name != "sobol32")
                add_case(info, draw_named(name), 140001);
        }
    }
    for (const char* name : {"philox4x32_10", "sobol32"}) {
        for (const std::vector<draw>& list : {sampler_draws(), array_draws()}) {
            for (const draw& law : list) add_case(engine_named(name), law, 100002);
        }
    }
    return computed;
}

struct verdict {
    /// A line that belongs to no case counts as one more.
    size_t cases = 0;
    /// What was got in place of each match.
    std::vector<std::string> differences;
};

/// Each case must have one line, and each line a case: else a case could drop out unseen.
inline verdict compare(checksum_table computed, std::istream& frozen) {
    verdict found{computed.size(), {}};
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
    }
    return found;
}

template <class Checksum>
verdict verify(rocrand_cpp::backend where, std::istream& frozen, Checksum crc32) {
    return compare(checksums_on(where, crc32), frozen);
}

}  // namespace catalog
