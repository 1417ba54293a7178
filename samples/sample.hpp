// What the samples share: options, the choice of device, and a loop that runs on either.
#pragma once

#include <unistd.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <chrono>
#include <crossrand/crossrand.hpp>
#include <cstdio>
#include <cstring>
#include <rocrand.hpp>

#if defined(__CUDACC__) || defined(__HIP__)
#define SAMPLE_HAS_KERNELS
#endif

namespace sample {

using crossrand::uint32;
using crossrand::uint64;
using rocrand_cpp::backend;

/// A bad option; the usage follows its message.
struct usage_error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

class program {
public:
    program(const std::string& name, const std::string& description) : options(description, name) {
        options.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
        add_choice("--backend", backend_name_, {"auto", "gpu", "cpu"},
                   "Where to run; auto is the GPU if there is one");
    }

    /// Takes plain decimal digits only, and otherwise says that the value must be `must_be`.
    CLI::Option* add_integer(const std::string& flag, uint64& value, uint64 least, uint64 most,
                             const std::string& help,
                             const std::string& must_be = "positive integer") {
        const auto parse = [=, &value](const std::string& text) {
            const char* const end = text.data() + text.size();
            const auto [stop, error] = std::from_chars(text.data(), end, value);
            const bool is_number = stop == end && error != std::errc::invalid_argument;
            const bool is_too_large = is_number && (error != std::errc() || value > most);
            if (is_number && !is_too_large && value >= least) return;
            throw usage_error("value for " + flag + " must be " + must_be +
                              (is_too_large ? ", at most " + std::to_string(most) : ""));
        };
        return options.add_option_function<std::string>(flag, parse, help)
            ->type_name("N")
            ->default_str(value >= least ? std::to_string(value) : "");
    }

    CLI::Option* add_choice(const std::string& flag, std::string& value,
                            const std::vector<std::string>& choices, const std::string& help) {
        return options.add_option(flag, value, help)
            ->transform(CLI::IsMember(choices, CLI::ignore_case))
            ->capture_default_str();
    }

    CLI::Option* add_path(const std::string& flag, std::string& path, const std::string& help) {
        return options.add_option(flag, path, help)
            ->type_name("FILE")
            ->check(
                [](const std::string& text) { return text.empty() ? "the name is empty" : ""; });
    }

    /// Calls `body(backend)`, which checks the options together and does the work.
    template <class Body>
    int run(int argc, char** argv, Body body) {
        try {
            options.parse(argc, argv);
            const backend where = choose_backend();
            const std::string device = rocrand_cpp::device_name(where);
            const auto start = std::chrono::steady_clock::now();
            body(where);
            if (std::fflush(stdout) != 0) throw std::runtime_error("cannot write the results");
            std::fprintf(stderr, "%s, %.3f s\n", device.c_str(), seconds_since(start));
            return 0;
        } catch (const CLI::Success& help) {
            return options.exit(help);
        } catch (const CLI::Error& error) {
            return refuse(error);
        } catch (const usage_error& error) {
            return refuse(error);
        } catch (const std::exception& error) {
            std::fprintf(stderr, "ERROR: %s\n", error.what());
            return 1;
        }
    }

    static double seconds_since(std::chrono::steady_clock::time_point start) {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }

    CLI::App options;

private:
    int refuse(const std::exception& error) const {
        std::fprintf(stderr, "ERROR: %s\n\n%s", error.what(), options.help().c_str());
        return 2;
    }

    backend choose_backend() const {
        if (backend_name_ == "cpu") return backend::cpu;
#ifdef SAMPLE_HAS_KERNELS
        return rocrand_cpp::resolve(backend_name_ == "gpu" ? backend::gpu : backend::automatic);
#else
        if (backend_name_ == "auto") return backend::cpu;
        throw std::runtime_error(
            "--backend gpu: no GPU is available: this program was built without a GPU compiler");
#endif
    }

    std::string backend_name_ = "auto";
};

inline std::vector<std::string> engine_names() {
    std::vector<std::string> names;
    for (const rocrand_cpp::engine_info& info : rocrand_cpp::all_engines())
        names.push_back(info.name);
    return names;
}

using rocrand_cpp::engine_named;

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

/// Shows on a terminal how far a long run has come.
class progress {
public:
    progress() = default;
    progress(const progress&) = delete;
    progress& operator=(const progress&) = delete;
    ~progress() {
        if (is_shown_) std::fputs("\r      \r", stderr);
    }

    void show(uint64 done, uint64 total) {
        if (program::seconds_since(last_) < 0.5 || isatty(STDERR_FILENO) == 0) return;
        std::fprintf(stderr, "\r%5.1f%%",
                     100.0 * static_cast<double>(done) / static_cast<double>(total));
        last_ = std::chrono::steady_clock::now();
        is_shown_ = true;
    }

private:
    std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
    bool is_shown_ = false;
};

#ifdef SAMPLE_HAS_KERNELS
inline void check_gpu(hipError_t status) {
    if (status != hipSuccess) throw std::runtime_error(hipGetErrorString(status));
}

template <class Term>
__global__ void sum_kernel(uint64 count, Term term, uint64* total) {
    __shared__ uint64 block_total;
    if (threadIdx.x == 0) block_total = 0;
    __syncthreads();
    uint64 sum = 0;
    for (uint64 i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
        sum += term(i);
    if (sum != 0) atomicAdd(&block_total, sum);
    __syncthreads();
    if (threadIdx.x == 0 && block_total != 0) atomicAdd(total, block_total);
}
#endif

/// Adds up terms in parallel. The GPU runs ahead until the total is asked for.
class counter {
public:
    explicit counter(backend where) : total_(where, std::vector<uint64>{0}) {}

    /// Adds term(0) to term(count - 1).
    template <class Term>
    void add(uint64 count, const Term& term) {
#ifdef SAMPLE_HAS_KERNELS
        if (total_.where() == backend::gpu) {
            const auto blocks = static_cast<uint32>(std::min<uint64>(count / 256 + 1, 4096));
            sum_kernel<<<blocks, 256>>>(count, term, total_.data());
            return check_gpu(hipGetLastError());
        }
#endif
        uint64 sum = 0;
#ifdef _OPENMP
#pragma omp parallel for reduction(+ : sum) if (count > 4096)
#endif
        for (uint64 i = 0; i < count; ++i) sum += term(i);
        *total_.data() += sum;
    }

    uint64 total() const { return total_.to_host()[0]; }

private:
    rocrand_cpp::buffer<uint64> total_;
};

}  // namespace sample
