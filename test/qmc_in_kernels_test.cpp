// Points and paths that one thread makes, beside those of bulk calls.
#include <crossrand/distribution/multivariate_normal.hpp>
#include <crossrand/qmc.hpp>

#include "support/fixture.hpp"

namespace {
using namespace support;
using crossrand::scramble;
using crossrand::sobol_sequence;
using rocrand_cpp::buffer;
using rocrand_cpp::construction;

class QmcInKernels : public on_each_backend {
protected:
    /// Calls `work(i)` for each i under `count`.
    template <class Work>
    static void for_each(unsigned count, const Work& work);
};
INSTANTIATE_TEST_SUITE_P(, QmcInKernels, testing::Values(backend::cpu, backend::gpu),
                         testing::PrintToStringParamName());

#if defined(__CUDACC__) || defined(__HIP__)
template <class Work>
__global__ void each_kernel(Work work) {
    work(blockIdx.x);
}
#endif

template <class Work>
void QmcInKernels::for_each(unsigned count, const Work& work) {
#if defined(__CUDACC__) || defined(__HIP__)
    if (where() == backend::gpu) {
        each_kernel<<<count, 1>>>(work);
        return;
    }
#endif
    for (unsigned i = 0; i < count; ++i) work(i);
}

/// Each dimension's first point alone, and the others by walking on.
template <class Word>
struct draw_dimension {
    sobol_sequence<Word> sequence;
    Word first;
    Word* words;

    CROSSRAND_INLINE void operator()(unsigned dimension) const {
        Word* const own = words + size_t{3} * dimension;
        own[0] = sequence.point(first, dimension)();
        auto rng = sequence.dimension(dimension, first);
        rng.discard(1);
        own[1] = rng();
        own[2] = rng();
    }
};

TEST_P(QmcInKernels, EveryDimensionOfAnySeedIsTheEngines) {
    const auto check = [](auto first, const std::string& width) {
        using Word = decltype(first);
        for (const auto& [name, kind] : {std::pair("sobol", scramble::none),
                                         {"scrambled_sobol", scramble::linear},
                                         {"owen_sobol", scramble::owen}}) {
            any_engine engine =
                seeded(backend::cpu, engine_named(name + width), 0xfedcba9876543210);
            engine.dimensions(0, crossrand::sobol_dimensions);
            engine.offset(first);
            std::vector<Word> expected(size_t{3} * crossrand::sobol_dimensions);
            engine(expected.data(), expected.size());
            buffer<Word> words(where(), expected.size());
            for_each(crossrand::sobol_dimensions,
                     draw_dimension<Word>{sobol_sequence<Word>(kind, 0xfedcba9876543210), first,
                                          words.data()});
            EXPECT_TRUE(same(words.to_host(), expected)) << name << width << " at " << first;
        }
    };
    for (const unsigned first : {0U, 1000U, 0xaaaaaaaaU}) check(first, "32");
    check(0xaaaaaaaaaaaaaaaaULL, "64");
}

template <class Real>
struct draw_path {
    const void* table;
    Real* from_points;
    Real* from_philox;

    CROSSRAND_INLINE void operator()(unsigned path) const {
        const crossrand::brownian<Real> motion(table);
        auto point = sobol_sequence<>(scramble::owen, 5).point(path);
        motion(point, from_points + path * motion.length);
        crossrand::philox4x32_10 rng(5, 0, path * motion.length * (sizeof(Real) / 4));
        motion(rng, from_philox + path * motion.length);
    }
};

TEST_P(QmcInKernels, OnePathIsThatOfABulkCall) {
    constexpr unsigned paths = 50;
    const auto check = [](const auto& motion) {
        using Real = typename std::decay_t<decltype(motion)>::result_type;
        const auto table = motion.table(where());
        buffer<Real> from_points(where(), paths * motion.length()),
            from_philox(where(), from_points.size());
        for_each(paths, draw_path<Real>{table.data(), from_points.data(), from_philox.data()});
        for (const auto& [name, found] :
             {std::pair("owen_sobol32", &from_points), {"philox4x32_10", &from_philox}}) {
            any_engine engine = seeded(backend::cpu, engine_named(name), 5, motion.length());
            std::vector<Real> expected(found->size());
            motion(engine, expected.data(), paths);
            EXPECT_TRUE(same(found->to_host(), expected)) << name;
        }
    };
    for (const auto by : {construction::steps, construction::bridge, construction::pca}) {
        const std::vector<double> times = {0.1, 0.25, 0.3, 0.7, 1, 2, 2.5};
        check(rocrand_cpp::brownian_motion<float>(times, by));
        check(rocrand_cpp::brownian_motion<double>(times, by, {{1, 0.3}, {0.3, 1}}).increments());
    }
}

TEST(QmcOnTheHost, AMapTakesAPointsCoordinates) {
    using correlated = crossrand::multivariate_normal<double>;
    const double mean[] = {0, 1}, covariance[] = {2, 1, 1, 3};
    double weights[4], work[correlated::work_size(2)];
    ASSERT_EQ(correlated::prepare(2, covariance, weights, work), nullptr);
    std::vector<double> alone(2), expected(2);
    auto point = sobol_sequence<>(scramble::linear, 8).point(77);
    correlated(2, mean, weights)(point, alone.data());
    rocrand_cpp::scrambled_sobol32 engine(backend::cpu, 2, rocrand_cpp::with_seed(8),
                                          rocrand_cpp::with_offset(77));
    engine.draw(CROSSRAND_MULTIVARIATE_NORMAL, expected.data(), {1, 2},
                {{mean, {2}}, {covariance, {2, 2}}});
    EXPECT_EQ(alone, expected);
}

}  // namespace
