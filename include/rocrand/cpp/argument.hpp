#pragma once

#include <utility>
#include <vector>

#include "buffer.hpp"
#include "types.hpp"

namespace rocrand_cpp {

/// One parameter of any_engine::draw(): a number, a table, or an array that it does not own.
class argument {
public:
    argument(double number) : plain_(crossrand_real(number)) {}

    /// It keeps all its 64 bits.
    template <class Whole, class = typename std::enable_if<std::is_integral<Whole>::value>::type>
    argument(Whole number)
        : plain_(std::is_signed<Whole>::value
                     ? crossrand_integer(static_cast<long long>(number))
                     : crossrand_unsigned_integer(static_cast<unsigned long long>(number))) {}

    /// Strides count elements, and may be 0 or negative. Without them, the array is row-major.
    template <class T>
    argument(const T* first, std::vector<size_t> shape, std::vector<ptrdiff_t> strides = {})
        : plain_(crossrand_array(first, detail::type_of<T>(), static_cast<unsigned>(shape.size()),
                                 nullptr, nullptr)),
          shape_(std::move(shape)),
          strides_(std::move(strides)) {
        static_assert(detail::is_integer<T>() || detail::is_real<T>(),
                      "an array of parameters holds integers, half, bfloat16, float or double");
        if (!strides_.empty() && strides_.size() != shape_.size())
            throw error(ROCRAND_STATUS_OUT_OF_RANGE, "an array needs one stride for each axis");
    }

    /// The whole buffer, as an array with one axis.
    template <class T>
    argument(const buffer<T>& values) : argument(values.data(), {values.size()}) {}

    /// From discrete_distribution::table().
    argument(rocrand_discrete_distribution table) : plain_(crossrand_table(table)) {}

    /// For calls of the C API. It points into this object.
    operator crossrand_argument() const {
        crossrand_argument whole = plain_;
        whole.shape = shape_.data();
        whole.strides = strides_.empty() ? nullptr : strides_.data();
        return whole;
    }

private:
    crossrand_argument plain_;
    std::vector<size_t> shape_;
    std::vector<ptrdiff_t> strides_;
};

}  // namespace rocrand_cpp
