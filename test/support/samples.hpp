// Runs the samples on the suite's back end.
#pragma once

#include <gmock/gmock.h>

#include "commands.hpp"

namespace support {

class sample_test : public command_test {
protected:
    static std::string on_backend(const std::string& command) {
        const size_t end = std::min(command.find(' '), command.size());
        return command.substr(0, end) + " --backend " + testing::PrintToString(where()) +
               command.substr(end);
    }

    outcome run(const std::string& command) const { return shell(on_backend(command)); }
};

/// Commands, each with a line that it must print.
inline std::vector<std::pair<std::string, std::string>> known_lines() {
    std::ifstream file(vector_file("samples.tsv"));
    std::vector<std::pair<std::string, std::string>> lines;
    for (std::string command, line; std::getline(file, command, '\t') && std::getline(file, line);)
        lines.emplace_back(command, line);
    return lines;
}

}  // namespace support
