#pragma once

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <stdexcept>
#include <string>

namespace sample {

/// A file whose write errors are not lost. Mode "wx" refuses one that exists.
class output_file {
public:
    output_file(const std::string& path, const char* mode)
        : path_(path), file_(std::fopen(path.c_str(), mode), std::fclose) {
        if (!file_ && errno == EEXIST)
            throw std::runtime_error("File '" + path + "' already exists");
        require(file_ != nullptr);
    }

    std::FILE* get() const { return file_.get(); }
    void flush() const { require(std::fflush(get()) == 0 && std::ferror(get()) == 0); }

private:
    void require(bool succeeded) const {
        if (!succeeded)
            throw std::runtime_error("cannot write '" + path_ + "': " + std::strerror(errno));
    }

    std::string path_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

}  // namespace sample
