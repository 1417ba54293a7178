// What the typed C functions share.
#pragma once

#include <rocrand/rocrand.h>

#include <initializer_list>

namespace crossrand {

inline rocrand_status draw_vector(rocrand_generator generator, crossrand_distribution distribution,
                                  void* output, crossrand_type type, size_t n,
                                  std::initializer_list<crossrand_argument> arguments) {
    return crossrand_draw(generator, distribution, output, type, 1, &n, arguments.begin(),
                          arguments.size());
}

}  // namespace crossrand
