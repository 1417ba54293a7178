#pragma once

#include <rocrand/rocrand_types.h>

#include <crossrand/distribution/brownian.hpp>

namespace crossrand {

/// Brownian paths, one after another in the output.
struct path_batch {
    path_shape shape;
    crossrand_type type;
    const void* table;
    void* output;
    uint64 paths;

    uint32 length() const { return shape.times * shape.factors; }

    /// Returns `visit(motion, output)`.
    template <class Visit>
    auto with_motion(Visit visit) const {
        if (type == CROSSRAND_FLOAT)
            return visit(brownian<float>(shape, table), static_cast<float*>(output));
        return visit(brownian<double>(shape, table), static_cast<double*>(output));
    }
};

}  // namespace crossrand
