// For libFuzzer: any bytes are refused, or load and save as themselves and can be drawn from.
#include <rocrand.hpp>

#include "../../library/generator/checkpoint.hpp"
#include "../../library/support/failure.hpp"
#include "../support/checkpoint_bytes.hpp"

extern "C" int LLVMFuzzerTestOneInput(const unsigned char* data, size_t size) {
    const std::vector<unsigned char> bytes = support::resealed({data, data + size});
    try {
        if (crossrand::checkpoint::decoded(bytes.data(), size).encoded() != bytes) __builtin_trap();
    } catch (const crossrand::failure&) {
        return 0;
    }
    auto engine = rocrand_cpp::any_engine::restore(rocrand_cpp::backend::cpu, bytes);
    double values[60];
    const rocrand_status status = rocrand_generate_normal_double(engine.handle(), values, 60, 0, 1);
    if (status == ROCRAND_STATUS_INTERNAL_ERROR) __builtin_trap();
    return 0;
}
