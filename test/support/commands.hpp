// Runs the built programs as a user would, in an empty folder.
#pragma once

#include <sys/wait.h>

#include <fstream>

#include "fixture.hpp"

namespace support {

inline std::string contents(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    return text.str();
}

class command_test : public on_each_backend {
protected:
    struct outcome {
        int status;
        std::string output;
        std::string errors;
    };

    command_test() { std::filesystem::create_directories(folder_ / "work"); }
    ~command_test() override { std::filesystem::remove_all(folder_); }

    outcome shell(const std::string& line) const {
        const int status = std::system(("cd '" + file("").string() + "' && PATH='" +
                                        beside_the_tests("").string() + "':$PATH && (" + line +
                                        ") >../out 2>../err")
                                           .c_str());
        return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, contents(folder_ / "out"),
                contents(folder_ / "err")};
    }
    std::filesystem::path file(const std::string& name) const { return folder_ / "work" / name; }

private:
    const std::filesystem::path folder_ =
        std::filesystem::path(testing::TempDir()) / ("crossrand-" + std::to_string(getpid()));
};

}  // namespace support
