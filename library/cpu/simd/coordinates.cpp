#include "coordinates.hpp"

#include <algorithm>

#include "../../backend/batch.hpp"
#include "../../registry/sampler_list.hpp"
#include "prefetch.hpp"

namespace crossrand::cpu::CROSSRAND_TARGET {
namespace {

/// `value_of` takes a lane of `Registers` registers of coordinates. The cache fetches from
/// `written`.
template <int Registers, class Real, class ValueOf>
CROSSRAND_INLINE void map_coordinates(const uint32* words, size_t count, Real* output,
                                      const void* written, ValueOf value_of) {
    const auto* const soon = static_cast<const char*>(written);
    using Word = words_in<Registers>;
    constexpr size_t width = width_of<Word>;
    for (size_t done = 0; done < count; done += width) {
        Real last[width];
        const size_t wanted = std::min(width, count - done);
        const bool is_whole = wanted == width;
        prefetch_next_page<sizeof last>(soon + done * sizeof(Real));
        store(value_of(load<Word>(words + done)), is_whole ? output + done : last);
        if (!is_whole) std::copy_n(last, wanted, output + done);
    }
}

/// As a sampler takes a coordinate: a double's low word is 0.
template <class Real, class Word>
CROSSRAND_INLINE auto group_of(const Word& coordinate) {
    if constexpr (math::is_single<Real>) {
        return array<Word, 1>{{coordinate}};
    } else {
        return array<Word, 2>{{0U, coordinate}};
    }
}

template <class Real>
void draw(const gaussian<Real> given, const uint32* words, size_t count, Real* output) {
    map_coordinates<4>(
        words, count, output, output, [&](const auto& word) __attribute__((always_inline)) {
            return given.from(group_of<Real>(word).elements, true);
        });
}

template <class Real>
void draw(const interval<Real> given, const uint32* words, size_t count, Real* output) {
    // In [0, 1) a double holds the coordinate as it is.
    if (is_same<Real, double> && given.start == 0 && given.first_unit == 0 && given.width == 1) {
        return map_coordinates<2>(
            words, count, output, output, [](const auto& word) __attribute__((always_inline)) {
                return math::convert<Real>(word) * Real{0x1p-32};
            });
    }
    map_coordinates<2>(
        words, count, output, output, [&](const auto& word) __attribute__((always_inline)) {
            return given.from(group_of<Real>(word).elements);
        });
}

template <class Sampler>
constexpr bool is_direct = is_one_of<Sampler, alike<CROSSRAND_GAUSSIAN, gaussian<float>>,
                                     alike<CROSSRAND_GAUSSIAN, gaussian<double>>,
                                     alike<CROSSRAND_INTERVAL, interval<float>>,
                                     alike<CROSSRAND_INTERVAL, interval<double>>>;

void draw_directly(const batch& work, const uint32* words, uint64 first, size_t count) {
    work.sampler.visit([&](const auto& sampler) {
        using Sampler = std::decay_t<decltype(sampler)>;
        if constexpr (is_direct<Sampler>) {
            draw(sampler.distribution, words, count,
                 static_cast<typename Sampler::value*>(work.to.output) + work.to.index_of(first));
        }
    });
}

}  // namespace

direct_sampler* direct_sampler_of(const batch& work) {
    const bool suits = work.sampler.visit(
        [](const auto& sampler) { return is_direct<std::decay_t<decltype(sampler)>>; });
    return suits ? draw_directly : nullptr;
}

template <class Real>
void standard_gaussians(const uint32* words, size_t count, Real* output, const Real* next) {
    map_coordinates<4>(
        words, count, output, next, [&](const auto& word) __attribute__((always_inline)) {
            return gaussian_from<Real>(group_of<Real>(word).elements, true);
        });
}

template void standard_gaussians(const uint32*, size_t, float*, const float*);
template void standard_gaussians(const uint32*, size_t, double*, const double*);

}  // namespace crossrand::cpu::CROSSRAND_TARGET
