// Point-major output, blocks of points, Owen's scramble, Brownian paths and error bars. The
// statistics of paths and estimates are in python/tests/test_paths.py and test_qmc.py.
#include <boost/math/distributions/students_t.hpp>
#include <crossrand/engine/scramble.hpp>

#include "support/fixture.hpp"

namespace {
using namespace support;
using rocrand_cpp::brownian_motion;
using rocrand_cpp::buffer;
using rocrand_cpp::construction;
using rocrand_cpp::even_times;

SUITE_ON_EACH_BACKEND(Points);
SUITE_ON_EACH_BACKEND(Paths);

bytes transposed(const bytes& values, size_t rows, size_t value_bytes) {
    const size_t columns = values.size() / value_bytes / rows;
    bytes turned(values.size());
    for (size_t i = 0; i < rows * columns; ++i)
        std::copy_n(&values[i * value_bytes], value_bytes,
                    &turned[(i % columns * rows + i / columns) * value_bytes]);
    return turned;
}

any_engine sobol(backend where, const char* name, unsigned dimensions, unsigned long long offset,
                 rocrand_ordering order = ROCRAND_ORDERING_QUASI_DEFAULT) {
    any_engine engine = seeded(where, engine_named(name), 7);
    engine.dimensions(0, dimensions);
    engine.offset(offset);
    engine.order(order);
    return engine;
}

TEST_P(Points, PointMajorIsTheTransposeForEveryDistribution) {
    for (const char* name : {"scrambled_sobol32", "owen_sobol32", "sobol64", "owen_sobol64"}) {
        any_engine by_dimension = sobol(backend::cpu, name, 3, 1001);
        any_engine by_point = sobol(where(), name, 3, 1001, CROSSRAND_ORDERING_POINT_MAJOR);
        for (const auto& list : {draws_for(engine_named(name)), sampler_draws()}) {
            for (const draw& distribution : list) {
                if (!distribution.suits(by_point)) continue;
                for (const size_t count : {3, 3 * 701}) {
                    ASSERT_TRUE(
                        same(drawn(where(), by_point, distribution, count, 1),
                             transposed(drawn(backend::cpu, by_dimension, distribution, count), 3,
                                        distribution.value_bytes)))
                        << name << " " << distribution.name;
                }
            }
        }
    }
}

TEST_P(Points, AnyShapeAndStartGivesTheSamePointsInEitherOrder) {
    const std::tuple<unsigned, size_t, unsigned long long> blocks[] = {
        {1, 70001, 5},     {2, 300001, 0}, {12, 9999, (1ULL << 32) - 9999},
        {257, 1300, 4095}, {513, 40, 3},   {21201, 19, 0x7ffffff7}};
    for (const char* name : {"sobol32", "owen_sobol32", "scrambled_sobol64"}) {
        for (const auto& [dimensions, points, offset] : blocks) {
            for (const char* kind : {"bits32", "gaussian_double", "integers_int64"}) {
                const draw distribution = draw_named(kind);
                any_engine reference = sobol(backend::cpu, name, dimensions, offset);
                const bytes expected =
                    drawn(backend::cpu, reference, distribution, dimensions * points);
                any_engine by_dimension = sobol(where(), name, dimensions, offset);
                any_engine by_point =
                    sobol(where(), name, dimensions, offset, CROSSRAND_ORDERING_POINT_MAJOR);
                SCOPED_TRACE(testing::Message() << name << " " << kind << " " << dimensions);
                ASSERT_TRUE(same(drawn(where(), by_dimension, distribution, dimensions * points),
                                 expected));
                ASSERT_TRUE(same(drawn(where(), by_point, distribution, dimensions * points),
                                 transposed(expected, dimensions, distribution.value_bytes)));
            }
        }
    }
}

TEST_P(Points, ArraysOfParametersFollowThePointMajorOutput) {
    constexpr size_t points = 5000;
    std::vector<double> means(3 * points);
    for (size_t i = 0; i < means.size(); ++i) means[i] = 100.0 * static_cast<double>(i);
    const buffer<double> each(where(), means), scales(where(), std::vector<double>{1, 2, 4});
    for (const auto distribution : {CROSSRAND_GAUSSIAN, CROSSRAND_NORMAL}) {
        any_engine engine = sobol(where(), "owen_sobol32", 3, 0, CROSSRAND_ORDERING_POINT_MAJOR);
        buffer<double> standard(where(), means.size()), scaled(where(), means.size());
        engine.copy().draw(distribution, standard.data(), {points, 3});
        engine.draw(distribution, scaled.data(), {points, 3},
                    {{each.data(), {points, 3}}, {scales.data(), {3}}});
        std::vector<double> expected = standard.to_host();
        for (size_t i = 0; i < means.size(); ++i)
            expected[i] = std::fma(expected[i], 1 << i % 3, means[i]);
        EXPECT_TRUE(same(scaled.to_host(), expected));
    }
}

TEST_P(Points, ABlockIsThatPartOfTheWholeEvenThroughACheckpoint) {
    for (const char* name : {"sobol32", "scrambled_sobol32", "owen_sobol64"}) {
        any_engine whole = sobol(backend::cpu, name, 21201, 0, CROSSRAND_ORDERING_POINT_MAJOR);
        const std::vector<unsigned> all = drawn_words(backend::cpu, whole, size_t{21201} * 16);
        any_engine block = sobol(where(), name, 1, 9, CROSSRAND_ORDERING_POINT_MAJOR);
        for (const unsigned first : {21196, 100, 0}) {
            block.dimensions(first, 5);
            for (size_t point = 9; point < 16; ++point) {
                ASSERT_EQ(drawn_words(where(), block, 5), part(all, point * 21201 + first, 5))
                    << name;
                if (point == 12) block = any_engine::restore(where(), block.save());
            }
        }
        expect_error(ROCRAND_STATUS_OUT_OF_RANGE, "pass the last",
                     [&] { block.dimensions(21197, 5); });
        expect_error(ROCRAND_STATUS_OUT_OF_RANGE, "pass the last",
                     [&] { block.dimensions(~0U, 2); });
        expect_error(ROCRAND_STATUS_OUT_OF_RANGE, "1 to 21201",
                     [&] { block.dimensions(0, 21202); });
        expect_error(ROCRAND_STATUS_OUT_OF_RANGE, "1 to 20000", [&] { block.dimensions(20001); });
    }
}

TEST_P(Points, OwensScrambleKeepsTheNetAndItsNarrowFormIsTheTopOfTheWide) {
    constexpr unsigned digits = 10, count = 1 << digits;
    any_engine narrow = sobol(where(), "owen_sobol32", 2, 0),
               wide = sobol(where(), "owen_sobol64", 2, 0);
    const std::vector<unsigned> words = drawn_words(where(), narrow, size_t{2} * count);
    EXPECT_EQ(drawn_words(where(), wide, size_t{2} * count), words);
    for (unsigned across = 0; across <= digits; ++across) {
        std::vector<int> boxes(count);
        for (unsigned i = 0; i < count; ++i)
            ++boxes[uint64_t{words[i]} >> (32 - across) << (digits - across) |
                    uint64_t{words[count + i]} >> (32 - digits + across)];
        EXPECT_EQ(boxes, std::vector<int>(count, 1)) << across;
    }
}

// Under Owen's definition, points in different cells have independent, uniform places in them. A
// linear scramble has that only for pairs: among these four, its flips always cancel.
TEST(OwensScramble, FlipsInDifferentCellsAreIndependent) {
    constexpr int seeds = 20000;
    for (const int depth : {2, 3, 5, 8, 16}) {
        std::array<int, 16> patterns{};
        for (int seed = 0; seed < seeds; ++seed) {
            const auto nested = crossrand::owen_scramble<unsigned>::of(seed, 3);
            unsigned pattern = 0;
            for (unsigned cell = 0; cell < 4; ++cell)
                pattern = 2 * pattern +
                          (nested(cell % 2 << 31 | cell / 2 << (32 - depth)) >> (31 - depth) & 1);
            ++patterns[pattern];
        }
        double chi_squared = 0;
        for (const int found : patterns)
            chi_squared += std::pow(found - seeds / 16.0, 2) / (seeds / 16.0);
        EXPECT_LT(chi_squared, 50) << depth;
    }
}

template <class Real>
std::vector<Real> paths_of(any_engine& engine, const brownian_motion<Real>& motion, size_t paths) {
    const draw as_draw{"", CROSSRAND_GAUSSIAN, rocrand_cpp::detail::type_of<Real>(), sizeof(Real),
                       [&](any_engine& from, void* output, size_t /*count*/) {
                           motion(from, static_cast<Real*>(output), paths);
                       }};
    return viewed_as<Real>(drawn(engine.where(), engine, as_draw, paths * motion.length(), 1));
}

/// The paths of the unit vectors are the columns of the map, so their products add up to its exact
/// covariance.
TEST_P(Paths, TheCovarianceIsTheEarlierTimeTimesTheCorrelation) {
    using matrix = std::vector<std::vector<double>>;
    any_engine engine(where(), ROCRAND_RNG_PSEUDO_PHILOX4_32_10);
    for (const std::vector<double>& times : {even_times(1),
                                             even_times(2),
                                             even_times(37, 5),
                                             {0, 1e-12, 1e-6, 0.5, 0.5, 0.5, 3, 1e3},
                                             {0.0, 0.0}}) {
        for (const matrix& correlation : {matrix{{1}}, matrix{{1, -0.7}, {-0.7, 1}},
                                          matrix{{1, -1, 0.5}, {-1, 1, -0.5}, {0.5, -0.5, 1}}}) {
            for (const auto by : {construction::steps, construction::bridge, construction::pca}) {
                const brownian_motion<double> motion(times, by, correlation);
                const size_t length = motion.length(), factors = motion.factors();
                std::vector<double> identity(length * length);
                for (size_t i = 0; i < length; ++i) identity[i * length + i] = 1;
                buffer<double> paths(where(), identity), changes(where(), identity);
                motion.from_normals(engine, paths.data(), length);
                motion.increments().from_normals(engine, changes.data(), length);
                const std::vector<double> x = paths.to_host(), dx = changes.to_host();
                for (size_t i = 0; i < length * length; ++i) {
                    const size_t a = i / length, b = i % length;
                    double covariance = 0;
                    for (size_t k = 0; k < length; ++k)
                        covariance += x[k * length + a] * x[k * length + b];
                    const double s = times[a / factors], t = times[b / factors];
                    ASSERT_NEAR(covariance, std::min(s, t) * correlation[a % factors][b % factors],
                                1e-13 * std::sqrt(s * t));
                    ASSERT_NEAR(dx[i], x[i] - (b < factors ? 0 : x[i - factors]),
                                1e-14 * std::sqrt(t));
                }
            }
        }
    }
}

template <class Real>
void expect_paths_of_the_gaussians(backend where, const engine_info& info, size_t times,
                                   size_t factors, size_t paths, construction by) {
    SCOPED_TRACE(testing::Message()
                 << info.name << " " << times << " " << factors << " " << int(by));
    std::vector<std::vector<double>> correlation(factors, std::vector<double>(factors, 0.25));
    for (size_t i = 0; i < factors; ++i) correlation[i][i] = 1;
    brownian_motion<Real> motion(even_times(times), by, correlation);
    if (paths % 2 == 0) motion = motion.increments();
    any_engine engine = seeded(where, info, 5, motion.length());
    any_engine reference = seeded(backend::cpu, info, 5, motion.length());
    if (info.is_quasi_random()) reference.order(CROSSRAND_ORDERING_POINT_MAJOR);
    // The second call starts inside a run of paths, and inside a block of Philox.
    for (const size_t count : {paths, paths + 2}) {
        std::vector<Real> expected(count * motion.length());
        reference.draw(CROSSRAND_GAUSSIAN, expected.data(), {expected.size()});
        motion.from_normals(reference, expected.data(), count);
        ASSERT_TRUE(same(paths_of(engine, motion, count), expected));
    }
}

TEST_P(Paths, AreTheMapOfTheEnginesGaussiansOnEveryBackEnd) {
    const std::array<size_t, 3> shapes[] = {{1, 1, 5001}, {3, 1, 1000},   {12, 1, 90001},
                                            {50, 5, 37},  {256, 1, 3003}, {129, 2, 34},
                                            {300, 3, 21}, {40000, 1, 3}};
    for (const auto by : {construction::steps, construction::bridge, construction::pca}) {
        for (const auto& [times, factors, paths] : shapes) {
            for (const char* name : {"philox4x32_10", "scrambled_sobol32", "owen_sobol32"}) {
                const engine_info info = engine_named(name);
                if (times > 2048 && (info.is_quasi_random() || by == construction::pca)) continue;
                expect_paths_of_the_gaussians<float>(where(), info, times, factors, paths, by);
                expect_paths_of_the_gaussians<double>(where(), info, times, factors, paths, by);
            }
        }
    }
    for (const engine_info& info : all_streams())
        expect_paths_of_the_gaussians<float>(where(), info, 7, 2, 301, construction::bridge);
}

TEST_P(Paths, AKeysPartIsThosePathsOfTheWhole) {
    const brownian_motion<double> motion(even_times(7));
    rocrand_cpp::keyed_engine keyed(where());
    const rocrand_cpp::key key(9);
    const std::vector<double> whole = paths_of(keyed.at(key), motion, 9000);
    any_engine philox = seeded(backend::cpu, engine_named("philox4x32_10"), 9);
    EXPECT_TRUE(same(whole, paths_of(philox, motion, 9000)));
    keyed.workers(1);
    EXPECT_TRUE(same(paths_of(keyed.at(key, {rocrand_cpp::slice(9000, 101, 8101)}), motion, 8000),
                     part(whole, size_t{101} * 7, size_t{8000} * 7)));
}

TEST_P(Paths, BadInputIsNamedAndMovesNothing) {
    const auto refuses = [](const char* cause, const std::vector<double>& times,
                            const std::vector<std::vector<double>>& correlation = {},
                            construction by = construction::bridge) {
        expect_error(ROCRAND_STATUS_OUT_OF_RANGE, cause,
                     [&] { brownian_motion<>(times, by, correlation); });
    };
    refuses("one time or more", {});
    refuses("time 1 must be from 0", {1, NAN});
    refuses("time 0 must be from 0", {-1, 1});
    refuses("must not decrease", {1, 0.5});
    refuses("at most 1048576 values", even_times(1 << 20), {{1, 0}, {0, 1}});
    refuses("use the bridge", even_times(2049), {}, construction::pca);
    refuses("square", {1}, {{1, 0}});
    refuses("ones on its diagonal", {1}, {{1, 0}, {0, 4}});
    refuses("the correlation must be symmetric", {1}, {{1, 0.5}, {0, 1}});
    refuses("the correlation must be positive semidefinite", {1}, {{1, 1.5}, {1.5, 1}});

    any_engine engine = sobol(where(), "owen_sobol32", 3, (1ULL << 32) - 2);
    const bytes before = engine.save();
    buffer<float> output(where(), 12);
    expect_error(ROCRAND_STATUS_LENGTH_NOT_MULTIPLE, "needs 4 dimensions",
                 [&] { brownian_motion<>(even_times(4))(engine, output.data(), 3); });
    const brownian_motion<> motion(even_times(3));
    expect_error(ROCRAND_STATUS_OUT_OF_RANGE, "points left",
                 [&] { motion(engine, output.data(), 4); });
    expect_error(ROCRAND_STATUS_OUT_OF_RANGE, "16 TiB",
                 [&] { motion(engine, output.data(), ~size_t{0}); });
    expect_error(ROCRAND_STATUS_OUT_OF_RANGE, "null", [&] { motion(engine, nullptr, 1); });
    motion(engine, nullptr, 0);
    EXPECT_EQ(engine.save(), before);
}

TEST(Estimates, TheIntervalIsStudents) {
    for (const size_t count : {2, 3, 4, 5, 16, 33, 1000, 100001}) {
        std::vector<double> values(count, 10);
        values[0] += static_cast<double>(count);
        const crossrand_estimate found = rocrand_cpp::summarize(values);
        const double t = quantile(boost::math::students_t(static_cast<double>(count - 1)), 0.975);
        EXPECT_DOUBLE_EQ(found.mean, 11);
        EXPECT_DOUBLE_EQ(found.standard_error, 1);
        EXPECT_NEAR(found.high, 11 + t, 1e-9) << count;
        EXPECT_NEAR(found.low, 11 - t, 1e-9) << count;
    }
    expect_error(ROCRAND_STATUS_OUT_OF_RANGE, "2 replicates", [] { rocrand_cpp::summarize({1}); });
}

TEST_P(Points, AnEstimateHasTheSameDigitsOnEveryBackEnd) {
    const auto exponentials = [](any_engine& engine) {
        buffer<float> values(engine.where(), 4096);
        engine.draw(CROSSRAND_EXPONENTIAL, values.data(), {values.size()}, {0.5});
        return values;
    };
    const crossrand_estimate found =
        rocrand_cpp::estimate(sobol(where(), "owen_sobol32", 1, 0), 16, exponentials);
    const crossrand_estimate on_cpu =
        rocrand_cpp::estimate(sobol(backend::cpu, "owen_sobol32", 1, 0), 16,
                              [&](any_engine& engine) { return exponentials(engine).to_host(); });
    EXPECT_NEAR(found.mean, 2, 4 * found.standard_error);
    EXPECT_LT(found.standard_error, 1e-3);
    EXPECT_EQ(std::pair(found.mean, found.high), std::pair(on_cpu.mean, on_cpu.high));
    expect_error(ROCRAND_STATUS_TYPE_ERROR, "plain Sobol",
                 [&] { rocrand_cpp::estimate(sobol(where(), "sobol32", 1, 0), 16, exponentials); });
}

}  // namespace
