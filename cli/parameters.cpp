#include "parameters.hpp"

#include <CLI/StringTools.hpp>
#include <cstdio>
#include <regex>

namespace cli {
namespace {

/// In lower case, and with no space around a =.
std::string tidied(const std::string& text) {
    static const std::regex spaced_sign(R"(\s*=\s*)");
    return std::regex_replace(CLI::detail::to_lower(text), spaced_sign, "=");
}

struct word {
    std::string text;
    /// The separators between it and the word before.
    std::string gap;
};

std::vector<word> words_and_gaps(const std::string& text) {
    std::vector<word> words;
    size_t end = 0;
    for (size_t start = 0;
         (start = text.find_first_not_of(separators, end)) != std::string::npos;) {
        const std::string gap = text.substr(end, start - end);
        end = text.find_first_of(separators, start);
        words.push_back({text.substr(start, end - start), gap});
    }
    return words;
}

}  // namespace

std::vector<std::string> words_of(const std::string& text) {
    std::vector<std::string> words;
    for (const word& found : words_and_gaps(tidied(text))) words.push_back(found.text);
    return words;
}

long double parameter_in(const std::string& word) {
    const std::optional<long double> value = spelling::number_in(word);
    if (!value) throw usage_error("the parameter '" + word + "' is not a number");
    return *value;
}

void check_commas(const std::string& text, bool takes_one_or_two) {
    // What a decimal comma or a thousands separator may have on its two sides.
    static const std::regex whole_part(R"((\w+=)?[-+]?\d+(\.\d{3})*)");
    static const std::regex rest(R"(\d+(e[-+]?\d+)?|\d{3}\.\d*)");
    static const std::regex leading_zero(R"(0\d.*)");

    const std::vector<word> words = words_and_gaps(tidied(text));
    bool has_other_gaps = false;
    for (size_t i = 1; i < words.size(); ++i) has_other_gaps |= words[i].gap != ",";
    for (size_t i = 1; i < words.size(); ++i) {
        const std::string& left = words[i - 1].text;
        const std::string& right = words[i].text;
        if (words[i].gap != "," || !std::regex_match(left, whole_part) ||
            !std::regex_match(right, rest))
            continue;
        const std::string typed = "'" + left + "," + right + "'";
        const char* const advice =
            "write 0.5 and 1000 with no comma, and put a space between parameters";
        if (has_other_gaps || std::regex_match(right, leading_zero))
            throw usage_error("the comma in " + typed +
                              " may or may not be part of a number: " + advice);
        // After a colon or a bracket, a list with commas is the usual form.
        if (takes_one_or_two && words.size() == 2 &&
            words[0].gap.find_first_of(":([") == std::string::npos)
            std::fprintf(stderr, "WARNING: %s is read as two parameters: %s\n", typed.c_str(),
                         advice);
    }
}

}  // namespace cli
