// A distribution's parameters, as people type them.
#pragma once

#include "commands.hpp"

namespace cli {

inline constexpr const char* separators = " \t\r\n,:;()[]";

/// In lower case. A name, = and a value are one word.
std::vector<std::string> words_of(const std::string& text);

long double parameter_in(const std::string& word);

/// Refuses a comma that may stand inside a number, as in "0,2 0,8" or "1,000". If one parameter
/// would do as well as two, it says how it reads "2,5".
void check_commas(const std::string& text, bool takes_one_or_two);

}  // namespace cli
