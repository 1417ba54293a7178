#pragma once

#include <memory>
#include <type_traits>
#include <vector>

#include "backend.hpp"

namespace rocrand_cpp {

/// Owns uninitialised memory that the engines of one back end can fill. It moves, but never copies.
template <class T>
class buffer {
    static_assert(std::is_trivially_destructible<T>::value, "a buffer holds plain values");

public:
    buffer(backend where, size_t size)
        : memory_(nullptr, release{static_cast<crossrand_backend>(resolve(where))}), size_(size) {
        void* memory = nullptr;
        check(crossrand_allocate(location(), &memory, size, sizeof(T)));
        memory_.reset(static_cast<T*>(memory));
    }

    /// Holds a copy of `values`.
    buffer(backend where, const std::vector<T>& values) : buffer(where, values.size()) {
        check(crossrand_copy(location(), data(), values.data(), size() * sizeof(T)));
    }

    /// For a buffer on a GPU, a device pointer.
    T* data() noexcept { return memory_.get(); }
    const T* data() const noexcept { return memory_.get(); }
    size_t size() const noexcept { return memory_ ? size_ : 0; }
    backend where() const noexcept { return static_cast<backend>(location()); }

    /// A copy of the values, made once all pending GPU work is done.
    std::vector<T> to_host() const { return to_host(0, size()); }

    /// The same for a part. Throws if it passes the end.
    std::vector<T> to_host(size_t first, size_t count) const {
        if (first > size() || count > size() - first) {
            throw error(ROCRAND_STATUS_OUT_OF_RANGE, "the range passes the end of the buffer");
        }
        std::vector<T> values(count);
        check(crossrand_copy(location(), values.data(), data() + first, count * sizeof(T)));
        return values;
    }

private:
    struct release {
        crossrand_backend where;
        void operator()(T* memory) const noexcept { crossrand_free(where, memory); }
    };

    crossrand_backend location() const noexcept { return memory_.get_deleter().where; }

    std::unique_ptr<T, release> memory_;
    size_t size_;
};

}  // namespace rocrand_cpp
