// For the samples and for the crossrand program.
#pragma once

#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <system_error>

#include "file_remover.hpp"

namespace sample {

enum class if_present { replace, refuse };

/// A file that is either written whole or left as it was. A device or a pipe is written directly.
/// Failures throw std::system_error.
class output_file {
public:
    output_file(const std::string& path, if_present choice) : path_(path) {
        // A file that grows past its limit is then an error like a full disk, and not the end.
        std::signal(SIGXFSZ, SIG_IGN);
        if (choice == if_present::refuse) {
            if (!create(path) && errno == EEXIST)
                throw std::runtime_error("File '" + path + "' already exists");
        } else if (!find_target() || !create_draft()) {
            file_.reset(std::fopen(path.c_str(), "wb"));
        }
        require(file_ != nullptr);
    }

    const std::string& path() const { return path_; }
    std::FILE* get() const { return file_.get(); }
    void flush() const { require(std::fflush(get()) == 0 && std::ferror(get()) == 0); }

    /// Without this call, what was written is dropped.
    void finish() {
        flush();
        if (unfinished_ && is_replacing_) require(fsync(fileno(get())) == 0);
        require(std::fclose(file_.release()) == 0);
        if (unfinished_ && !target_.empty())
            require(std::rename(unfinished_->path(), target_.c_str()) == 0);
        if (unfinished_) unfinished_->release();
    }

private:
    /// Follows links, even one that dangles. False if they lead to no place for a regular file.
    bool find_target() {
        namespace fs = std::filesystem;
        std::error_code ignored;
        const fs::file_type type = fs::status(path_, ignored).type();
        is_replacing_ = type == fs::file_type::regular;
        if (!is_replacing_ && type != fs::file_type::not_found) return false;
        fs::path place = path_;
        while (fs::is_symlink(place, ignored)) {
            // /dev/stdout leads through /proc to a file that another process has open.
            if (fs::canonical(place.parent_path(), ignored).string().rfind("/proc/", 0) == 0)
                return false;
            place = place.parent_path() / fs::read_symlink(place);
        }
        target_ = place;
        return target_.has_filename();
    }

    /// False if the file may be written, but its folder may not.
    bool create_draft() {
        namespace fs = std::filesystem;
        require(!is_replacing_ || access(target_.c_str(), W_OK) == 0);
        const std::string stem = target_.parent_path() / (".part" + std::to_string(getpid()) + "-");
        for (int serial = 0; !create(stem + std::to_string(serial)); ++serial) {
            if (errno == EACCES && is_replacing_) return false;
            require(errno == EEXIST);
        }
        std::error_code ignored;
        if (is_replacing_)
            fs::permissions(unfinished_->path(), fs::status(target_).permissions(), ignored);
        return true;
    }

    bool create(const std::string& path) {
        file_.reset(std::fopen(path.c_str(), "wbx"));
        if (file_) unfinished_ = std::make_unique<file_remover>(path);
        return file_ != nullptr;
    }

    void require(bool succeeded) const {
        if (succeeded) return;
        const int cause = errno;
        throw std::system_error(cause, std::generic_category(), "cannot write '" + path_ + "'");
    }

    std::string path_;
    /// What the draft becomes, if there is one.
    std::filesystem::path target_;
    bool is_replacing_ = false;
    std::unique_ptr<file_remover> unfinished_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
};

}  // namespace sample
