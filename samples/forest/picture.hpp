#pragma once

#ifndef SAMPLE_WITHOUT_PNG
#include <png.h>
#endif

#include <algorithm>
#include <vector>

#include "../common/output_file.hpp"
#include "../common/program.hpp"
#include "woodland.hpp"

namespace sample::forest {

#ifdef SAMPLE_WITHOUT_PNG
inline void check_picture(const options& /*chosen*/) {
    throw usage_error("--picture needs a build with libpng");
}

template <class Time>
void write_picture(output_file* /*file*/, const options& chosen, const woodland<Time>& /*forest*/) {
    check_picture(chosen);
}
#else
inline void check_picture(const options& chosen) {
    if (std::max(chosen.rows, chosen.columns) > PNG_USER_WIDTH_MAX)
        throw usage_error("--picture takes at most 1000000 rows and columns");
}

/// Writes a PNG a row at a time, so that no rank needs room for the whole forest. Unburnt trees are
/// green; the rest run from dark red, the first to burn, to yellow, the last.
class picture_writer {
public:
    picture_writer(const output_file& file, const options& chosen, uint64 latest_time)
        : chosen_(chosen), latest_time_(latest_time) {
        png_.writer = png_create_write_struct(PNG_LIBPNG_VER_STRING, this, fail, nullptr);
        png_.info = png_create_info_struct(png_.writer);
        if (png_.info == nullptr) throw std::bad_alloc();

        png_color palette[256] = {{18, 64, 38}};
        for (int shade = 0; shade < 255; ++shade) {
            palette[1 + shade] = {static_cast<png_byte>(std::min(255, 60 + 3 * shade / 2)),
                                  static_cast<png_byte>(shade * shade / 270),
                                  static_cast<png_byte>(shade / 3)};
        }
        png_init_io(png_.writer, file.get());
        png_set_IHDR(png_.writer, png_.info, chosen.columns, chosen.rows, 8, PNG_COLOR_TYPE_PALETTE,
                     PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
        png_set_PLTE(png_.writer, png_.info, palette, 256);
        png_set_sRGB(png_.writer, png_.info, PNG_sRGB_INTENT_PERCEPTUAL);
        png_write_info(png_.writer, png_.info);
    }
    picture_writer(const picture_writer&) = delete;
    picture_writer& operator=(const picture_writer&) = delete;

    /// Takes the trees in order. The last one completes the file.
    void add_tree(uint64 time) {
        row_.push_back(time == 0 ? 0 : 1 + time * 254 / latest_time_);
        if (row_.size() < chosen_.columns) return;
        png_write_row(png_.writer, row_.data());
        row_.clear();
        if (++rows_written_ == chosen_.rows) png_write_end(png_.writer, png_.info);
    }

private:
    struct handles {
        png_structp writer = nullptr;
        png_infop info = nullptr;

        ~handles() { png_destroy_write_struct(&writer, &info); }
    };

    static void fail(png_structp writer, const char* cause) {
        const auto* const self = static_cast<picture_writer*>(png_get_error_ptr(writer));
        throw std::runtime_error("cannot write '" + self->chosen_.picture + "': " + cause);
    }

    const options& chosen_;
    uint64 latest_time_;
    handles png_;
    std::vector<png_byte> row_;
    uint64 rows_written_ = 0;
};

/// Only the leader has a `file`.
template <class Time>
void write_picture(output_file* file, const options& chosen, const woodland<Time>& forest) {
    const auto picture =
        file ? std::make_unique<picture_writer>(*file, chosen, forest.latest_time()) : nullptr;
    forest.funnel_times([&](const std::vector<Time>& times) {
        for (const Time time : times) picture->add_tree(time);
    });
    if (file) file->finish();
}
#endif

}  // namespace sample::forest
