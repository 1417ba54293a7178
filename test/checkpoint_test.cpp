#include <unistd.h>

#include <fstream>
#include <random>

#include "support/checkpoint_bytes.hpp"
#include "support/fixture.hpp"

namespace {
using namespace support;
namespace fs = std::filesystem;

SUITE_ON_EACH_BACKEND(Checkpoints);

constexpr rocrand_status bad = CROSSRAND_STATUS_BAD_CHECKPOINT;

bytes contents(const fs::path& path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

/// The history of the files in vectors/checkpoints-1. It ends inside a group.
any_engine part_way(backend where, const engine_info& info) {
    any_engine engine = seeded(where, info, 0x0123456789abcdef, 3);
    if (info.name != "mtgp32") engine.offset(131070);
    drawn_words(where, engine, 6);
    drawn(where, engine, draw_named("normal_float"), 21);
    return engine;
}

// Run with CROSSRAND_NEW_CHECKPOINTS=<folder> to write the file of a new engine.
TEST_P(Checkpoints, ReleasedFilesGoOnAsTheUnbrokenRun) {
    for (const engine_info& info : all_streams()) {
        any_engine unbroken = part_way(where(), info);
        if (const char* folder = std::getenv("CROSSRAND_NEW_CHECKPOINTS")) {
            unbroken.save(fs::path(folder) / (info.name + ".checkpoint"));
            continue;
        }
        any_engine loaded(where(), info.type);
        loaded.load(vector_file("checkpoints-1") / (info.name + ".checkpoint"));
        const draw distribution = draw_named("normal_float");
        EXPECT_TRUE(same(drawn(where(), loaded, distribution, 300000),
                         drawn(where(), unbroken, distribution, 300000)))
            << info.name;
        // The settings came too.
        loaded.seed(1);
        unbroken.seed(1);
        EXPECT_EQ(drawn_words(where(), loaded, 99), drawn_words(where(), unbroken, 99))
            << info.name;
    }
}

TEST_P(Checkpoints, AnyPositionMovesBetweenBackEndsAndHasTheSameBytesOnEach) {
    for (const engine_info& info : all_streams()) {
        std::mt19937 random(info.type);
        const std::vector<draw> distributions = draws_and_samplers(info);
        any_engine unbroken = seeded(backend::cpu, info, 5, 3);
        any_engine moved = seeded(where(), info, 5, 3);
        for (const size_t count : {0, 1001, 3, 70001, 400001, 5, 1}) {
            const draw& distribution = distributions[random() % distributions.size()];
            EXPECT_TRUE(same(drawn(where(), moved, distribution, 3 * count),
                             drawn(backend::cpu, unbroken, distribution, 3 * count)))
                << info.name;
            const bytes saved = moved.save();
            ASSERT_TRUE(same(saved, unbroken.save())) << info.name << " " << count;
            moved = any_engine::restore(backend::cpu, saved).copy(where());
            EXPECT_TRUE(same(drawn(where(), moved, distribution, 9),
                             drawn(backend::cpu, unbroken, distribution, 9)))
                << info.name << " " << distribution.name;
        }
    }
}

/// Format 2, with the given words as its lineage.
bytes with_lineage(bytes plain, const std::vector<unsigned>& lineage) {
    plain.insert(plain.begin() + 16, 4 * lineage.size(), 0);
    put_word(plain, 8, 2);
    for (size_t i = 0; i < lineage.size(); ++i) put_word(plain, 16 + 4 * i, lineage[i]);
    return resealed(plain);
}

TEST_P(Checkpoints, FormatTwoLoadsAsTheFormatOneInsideIt) {
    for (const engine_info& info : all_streams()) {
        const bytes plain = contents(vector_file("checkpoints-1") / (info.name + ".checkpoint"));
        const bytes saved = with_lineage(plain, {4, 9, 2, 1, 77, 78, 5});
        EXPECT_TRUE(same(any_engine::restore(where(), saved).save(), plain)) << info.name;
    }
    rocrand_cpp::gfsr engine(where());
    const bytes plain = engine.save();
    expect_error(bad, "pool size", [&] { engine.load(with_lineage(plain, {3, 0, 0, 0})); });
    expect_error(bad, "pool size", [&] { engine.load(with_lineage(plain, {4097, 0, 0, 0})); });
    expect_error(bad, "cut short", [&] { engine.load(with_lineage(plain, {4, 0, ~0U, 1})); });
}

TEST_P(Checkpoints, SeedWordsAreKept) {
    std::array<unsigned, 127> words{1, 2, 3};
    rocrand_cpp::alfg engine(where());
    engine.seed_words(words);
    drawn_words(where(), engine, 1000);
    rocrand_cpp::alfg copy = engine.copy();
    copy.offset(1);
    EXPECT_EQ(drawn_words(where(), copy, 2), (std::vector<unsigned>{2, 3}));
}

TEST_P(Checkpoints, ABadOneIsRefusedWithItsCauseAndLosesNothing) {
    const engine_info info = engine_named("xorwow");
    any_engine engine = seeded(where(), info, 9);
    drawn(where(), engine, draw_named("normal_float"), 3);
    const bytes before = engine.save();
    const bytes good = part_way(where(), info).save();

    for (size_t size = 0; size < good.size(); ++size) {
        expect_error(bad, "truncated", [&] { engine.load(part(good, 0, size)); });
    }
    for (size_t bit = 0; bit < 8 * good.size(); ++bit) {
        bytes damaged = good;
        damaged[bit / 8] ^= 1 << bit % 8;
        const bool looks_newer = bit > 64 && bit < 96;
        expect_error(looks_newer ? ROCRAND_STATUS_VERSION_MISMATCH : bad,
                     bit < 64      ? "not a crossrand checkpoint"
                     : looks_newer ? "newer"
                     : bit < 128   ? "checkpoint is"
                                   : "checksum",
                     [&] { engine.load(damaged); });
    }
    bytes changed = good;
    changed.push_back('\n');
    expect_error(bad, "more than", [&] { engine.load(changed); });
    expect_error(bad, "size of state", [&] { engine.load(resealed(changed)); });
    changed = good;
    put_word(changed, 16, 1999);
    expect_error(ROCRAND_STATUS_VERSION_MISMATCH, "engine 1999",
                 [&] { engine.load(resealed(changed)); });
    expect_error(ROCRAND_STATUS_TYPE_ERROR, "is of gfsr",
                 [&] { engine.load(rocrand_cpp::gfsr(where()).save()); });

    unsigned char small[8] = {};
    size_t size = 0;
    EXPECT_EQ(crossrand_save(engine.handle(), small, sizeof small, &size),
              ROCRAND_STATUS_OUT_OF_RANGE);
    EXPECT_EQ(size, before.size());
    EXPECT_EQ(small[0], 0);
    EXPECT_EQ(engine.save(), before);
}

TEST_P(Checkpoints, ResealedMutantsAreRefusedOrDrawAlikeEverywhere) {
    std::mt19937 random(1);
    int accepted = 0;
    for (const engine_info& info : all_streams()) {
        const bytes good = contents(vector_file("checkpoints-1") / (info.name + ".checkpoint"));
        ASSERT_FALSE(good.empty()) << info.name;
        for (int round = 0; round < 60; ++round) {
            bytes mutant = good;
            const unsigned words[] = {0, 1, 2, 4, 127, 1000, 1007, 20001, 1U << 31, ~0U};
            const size_t reach = std::min<size_t>(round % 2 == 0 ? 17 : ~0U, good.size() / 4 - 1);
            put_word(mutant, 4 * (4 + random() % (reach - 4)), words[random() % std::size(words)]);
            if (round % 10 == 0) mutant.resize(random() % (good.size() + 9));
            mutant = resealed(mutant);
            try {
                any_engine here = any_engine::restore(where(), mutant);
                any_engine there = here.copy(backend::cpu);
                const draw distribution = draw_named(round % 3 == 0 ? "bits8" : "normal_float");
                EXPECT_TRUE(same(drawn(where(), here, distribution, 300),
                                 drawn(backend::cpu, there, distribution, 300)))
                    << info.name << " " << round;
                ++accepted;
            } catch (const rocrand_cpp::error& refused) {
                EXPECT_NE(refused.error_code(), ROCRAND_STATUS_INTERNAL_ERROR);
                EXPECT_NE(refused.error_code(), ROCRAND_STATUS_LAUNCH_FAILURE);
            }
        }
    }
    EXPECT_GT(accepted, 300);
}

TEST(CheckpointFiles, AreReplacedWholeOrNotAtAll) {
    const fs::path folder =
        fs::path(testing::TempDir()) / ("checkpoints " + std::to_string(getpid()));
    fs::create_directories(folder);
    any_engine engine = part_way(backend::cpu, engine_named("mt19937"));
    engine.save(folder / "a");
    fs::create_symlink("a", folder / "link");
    drawn_words(backend::cpu, engine, 1);
    engine.save(folder / "link");
    EXPECT_TRUE(fs::is_symlink(folder / "link"));
    EXPECT_EQ(contents(folder / "a"), engine.save());

    constexpr rocrand_status file = CROSSRAND_STATUS_FILE_ERROR;
    expect_error(file, "No such file", [&] { engine.load(folder / "absent"); });
    expect_error(file, "No such file", [&] { engine.save(folder / "absent" / "a"); });
    expect_error(file, "Is a directory", [&] { engine.load(folder); });
    expect_error(file, "not a regular file", [&] { engine.save(folder); });
    expect_error(bad, "not a crossrand", [&] { engine.load(std::string("/dev/zero")); });
    EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 2);
    fs::remove_all(folder);
}

}  // namespace
