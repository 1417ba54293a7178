#include "distributions.hpp"

#include <CLI/StringTools.hpp>
#include <algorithm>
#include <cmath>
#include <iomanip>

#include "parameters.hpp"

namespace cli {
namespace {

using CLI::detail::join;
using CLI::detail::split;

/// In the order of `crossrand_type`.
constexpr value_type all_types[] = {
    {"uint8", 1, "|u1", CROSSRAND_UINT8},   {"uint16", 2, "<u2", CROSSRAND_UINT16},
    {"uint32", 4, "<u4", CROSSRAND_UINT32}, {"uint64", 8, "<u8", CROSSRAND_UINT64},
    {"int8", 1, "|i1", CROSSRAND_INT8},     {"int16", 2, "<i2", CROSSRAND_INT16},
    {"int32", 4, "<i4", CROSSRAND_INT32},   {"int64", 8, "<i8", CROSSRAND_INT64},
    {"half", 2, "<f2", CROSSRAND_HALF},     {"bfloat16", 2, nullptr, CROSSRAND_BFLOAT16},
    {"float", 4, "<f4", CROSSRAND_FLOAT},   {"double", 8, "<f8", CROSSRAND_DOUBLE},
};

/// The arguments of one fill. Long doubles hold every 64-bit integer.
struct call {
    rocrand_cpp::any_engine& engine;
    void* output;
    crossrand_type type;
    size_t count;
    const std::vector<long double>& parameters;

    double operator[](size_t index) const { return static_cast<double>(parameters[index]); }

    /// Calls a C function that takes its output's type.
    template <class Function, class... Arguments>
    void generate(Function function, Arguments... arguments) const {
        rocrand_cpp::check(function(engine.handle(), output, type, count, arguments...));
    }

    template <class Distribution>
    void draw(const Distribution& distribution) const {
        distribution(engine, static_cast<typename Distribution::result_type*>(output), count);
    }

    /// Draws from `Distribution<T>(arguments...)`, for the T among `Types` that was asked for.
    template <template <class> class Distribution, class... Types, class... Arguments>
    void draw_typed(Arguments... arguments) const {
        const auto draw_if_chosen = [&](auto value) {
            using T = decltype(value);
            using wide = std::conditional_t<sizeof(T) == 8, double, float>;
            if (type == rocrand_cpp::detail::type_of<T>())
                draw(Distribution<T>(static_cast<T>(static_cast<wide>(arguments))...));
        };
        (draw_if_chosen(Types()), ...);
    }

    template <template <class> class Distribution, class... Arguments>
    void draw_reals(Arguments... arguments) const {
        draw_typed<Distribution, float, double, half, rocrand_cpp::bfloat16>(arguments...);
    }

    long double whole(size_t index, long double least, long double most) const {
        const long double value = parameters[index];
        if (value == std::floor(value) && value >= least && value <= most) return value;
        throw usage_error("parameter " + std::to_string(index + 1) +
                          " must be a whole number in range");
    }
};

/// Passes the parameters at `Places` to a C function.
template <auto Function, size_t... Places>
void typed(const call& asked) {
    asked.generate(Function, asked[Places]...);
}

template <crossrand_ends Ends>
void interval(const call& asked) {
    asked.generate(crossrand_generate_interval, asked[0], asked[1], Ends);
}

void integers(const call& asked) {
    if (asked.parameters[0] < 0 || asked.parameters[1] < 0) {
        const auto end = [&](size_t i) {
            return static_cast<long long>(asked.whole(i, -0x1p63L, 0x1p63L - 1));
        };
        asked.generate(crossrand_generate_integers, end(0), end(1));
    } else {
        const auto end = [&](size_t i) {
            return static_cast<unsigned long long>(asked.whole(i, 0, 0x1p64L - 1));
        };
        asked.generate(crossrand_generate_unsigned_integers, end(0), end(1));
    }
}

struct law {
    const char* name;
    /// Separated by spaces, with "=default" where there is one.
    const char* parameters;
    /// The first is the default.
    const char* types;
    /// Null for discrete, whose tables are made once and not at each fill.
    void (*fill)(const call&);
};

constexpr const char* all_reals = "float double half bfloat16";
constexpr const char* wide_reals = "float double";
constexpr const char* all_integers = "int64 int32 int16 int8 uint64 uint32 uint16 uint8";

namespace cpp = rocrand_cpp;
constexpr law all_laws[] = {
    {"bits", "", "uint32 uint64 uint16 uint8",
     [](const call& c) {
         c.draw_typed<cpp::uniform_int_distribution, unsigned, unsigned long long, unsigned short,
                      unsigned char>();
     }},
    {"integers", "least most", all_integers, integers},
    {"uniform", "", all_reals,
     [](const call& c) { c.draw_reals<cpp::uniform_real_distribution>(); }},
    {"closed_open", "low=0 high=1", all_reals, interval<CROSSRAND_CLOSED_OPEN>},
    {"open_closed", "low=0 high=1", all_reals, interval<CROSSRAND_OPEN_CLOSED>},
    {"open_open", "low=0 high=1", all_reals, interval<CROSSRAND_OPEN_OPEN>},
    {"normal", "mean=0 stddev=1", all_reals,
     [](const call& c) { c.draw_reals<cpp::normal_distribution>(c[0], c[1]); }},
    {"lognormal", "mean=0 stddev=1", all_reals,
     [](const call& c) { c.draw_reals<cpp::lognormal_distribution>(c[0], c[1]); }},
    {"truncated_normal", "mean=0 stddev=1 low=-inf high=inf", wide_reals,
     typed<crossrand_generate_truncated_normal, 0, 1, 2, 3>},
    {"exponential", "rate=1", wide_reals, typed<crossrand_generate_exponential, 0>},
    {"gamma", "shape scale=1", wide_reals, typed<crossrand_generate_gamma, 0, 1>},
    {"chi_squared", "degrees", wide_reals, typed<crossrand_generate_chi_squared, 0>},
    {"beta", "a b", wide_reals, typed<crossrand_generate_beta, 0, 1>},
    {"student_t", "degrees", wide_reals, typed<crossrand_generate_student_t, 0>},
    {"cauchy", "location=0 scale=1", wide_reals, typed<crossrand_generate_cauchy, 0, 1>},
    {"weibull", "shape scale=1", wide_reals, typed<crossrand_generate_weibull, 0, 1>},
    {"bernoulli", "p=0.5", "uint8",
     [](const call& c) { c.draw(cpp::bernoulli_distribution<>(c[0])); }},
    {"packed_bernoulli", "p=0.5", "uint32",
     [](const call& c) { c.draw(cpp::packed_bernoulli_distribution<>(c[0])); }},
    {"binomial", "trials p=0.5", "uint32",
     [](const call& c) {
         c.draw(
             cpp::binomial_distribution<>(static_cast<unsigned>(c.whole(0, 0, 0xffffffff)), c[1]));
     }},
    {"geometric", "p=0.5", "uint32 uint64", typed<crossrand_generate_geometric, 0>},
    {"poisson", "rate=1", "uint32",
     [](const call& c) { c.draw(cpp::poisson_distribution<>(c[0])); }},
    {"discrete", "weights...", "uint32", nullptr},
    {"permutation", "", all_integers, typed<crossrand_generate_permutation>},
};

/// Parameters go by place, or as name=value.
std::vector<long double> parameters_of(const law& known, const std::vector<std::string>& given) {
    const std::string usage = std::string(known.name) + " takes " +
                              (*known.parameters == '\0' ? "no parameters" : known.parameters);
    std::vector<std::string> names;
    std::vector<std::optional<long double>> defaults;
    for (const std::string& declared : words_of(known.parameters)) {
        const std::vector<std::string> parts = split(declared, '=');
        names.push_back(parts[0]);
        defaults.push_back(parts.size() == 2 ? std::optional(parameter_in(parts[1]))
                                             : std::nullopt);
    }
    std::vector<std::optional<long double>> values(names.size());
    for (size_t i = 0; i < given.size(); ++i) {
        const size_t sign = given[i].find('=');
        const size_t place =
            sign == std::string::npos
                ? i
                : std::find(names.begin(), names.end(), given[i].substr(0, sign)) - names.begin();
        if (place >= names.size() || values[place])
            throw usage_error("unexpected '" + given[i] + "': " + usage);
        values[place] = parameter_in(given[i].substr(sign + 1));
    }
    std::vector<long double> numbers;
    for (size_t i = 0; i < names.size(); ++i) {
        const std::optional<long double> value = values[i] ? values[i] : defaults[i];
        if (!value) throw usage_error("the parameter " + names[i] + " is missing: " + usage);
        numbers.push_back(*value);
    }
    return numbers;
}

/// The distribution with the longest name that `text` starts with, and the rest of the text. A name
/// may be several words, as in "log normal".
std::pair<const law*, std::string> law_at_start_of(const std::string& text) {
    const size_t start = std::min(text.find_first_not_of(separators), text.size());
    std::pair<const law*, std::string> found;
    for (size_t end = start; end < text.size() && end < start + 100;) {
        end = std::min(text.find_first_of(separators, end + 1), text.size());
        const std::string name = spelling::meant(text.substr(start, end - start));
        for (const law& known : all_laws) {
            if (found.first != &known && spelling::bare(known.name) == name)
                found = {&known, text.substr(end)};
        }
    }
    if (found.first == nullptr)
        throw usage_error("there is no distribution '" + text + "': see crossrand list");
    return found;
}

bool takes_one_or_two(const law& known) {
    const std::vector<std::string> declared = words_of(known.parameters);
    return declared.size() >= 2 && declared[1].find('=') != std::string::npos;
}

value_type type_of(const law& known, std::string name) {
    const std::vector<std::string> types = words_of(known.types);
    name = name.empty() ? types[0] : spelling::bare(name);
    name = name == "float16"   ? "half"
           : name == "float32" ? "float"
           : name == "float64" ? "double"
                               : name;
    for (const value_type& type : all_types) {
        if (type.name == name && std::count(types.begin(), types.end(), name) != 0) return type;
    }
    throw usage_error("--type '" + name + "' is not one of " + known.name +
                      "'s: " + join(types, ", "));
}

}  // namespace

chosen_law parse_law(rocrand_cpp::backend where, const std::string& text, const std::string& type,
                     bool has_wide_words) {
    const auto [known, rest] = law_at_start_of(text);
    check_commas(rest, known->fill != nullptr && takes_one_or_two(*known));
    const std::vector<std::string> words = words_of(rest);

    const std::string name = known->name;
    const bool takes_wide_words = name == "bits" && type.empty() && has_wide_words;
    const value_type chosen = type_of(*known, takes_wide_words ? "uint64" : type);
    if (known->fill == nullptr) {
        std::vector<double> weights;
        std::transform(words.begin(), words.end(), std::back_inserter(weights), parameter_in);
        return {chosen, false,
                [law = rocrand_cpp::discrete_distribution<>(where, weights)](
                    auto& engine, void* output, size_t count) {
                    law(engine, static_cast<unsigned*>(output), count);
                }};
    }
    return {chosen, name == "permutation",
            [known = known, chosen, parameters = parameters_of(*known, words)](
                auto& engine, void* output, size_t count) {
                known->fill({engine, output, chosen.code, count, parameters});
            }};
}

std::string describe_laws() {
    std::ostringstream text;
    for (const law& known : all_laws) {
        text << "  " << std::left << std::setw(18) << known.name << std::setw(36)
             << known.parameters << known.types << '\n';
    }
    return text.str();
}

}  // namespace cli
