// Brownian paths. Their normals are drawn into the output, and become paths where they lie.
#include <algorithm>

#include "../backend/path_batch.hpp"
#include "../registry/sampler_list.hpp"
#include "../tables/brownian_table.hpp"
#include "arguments.hpp"
#include "generator.hpp"

namespace crossrand {

path_batch generator::checked_paths(void* output, crossrand_type type, uint64 paths,
                                    const crossrand_brownian& motion) {
    path_batch work{checked_shape(motion, type), type, nullptr, output, paths};
    const size_t axes[] = {paths, work.length()};
    if (paths != 0) check_memory(output, "output", extent{2, axes}.count(), bytes_of(type));

    std::vector<double> numbers(motion.times, motion.times + motion.time_count);
    if (motion.correlation != nullptr) {
        numbers.insert(numbers.end(), motion.correlation,
                       motion.correlation + motion.factors * motion.factors);
    }
    for (const uint32 field : leading_bytes<array<uint32, 4>>(work.shape).elements)
        numbers.push_back(field);
    initialize();
    work.table = shared_table({CROSSRAND_GAUSSIAN, type, CROSSRAND_DOUBLE, std::move(numbers)},
                              [&] { return brownian_table(motion, type); });
    return work;
}

void generator::build_in_pieces(path_batch work,
                                const std::function<void(void*, uint64)>& draw_normals) {
    const uint64 piece = source_->prepare_paths(work, how);
    for (uint64 left = work.paths; left != 0; left -= work.paths) {
        work.paths = std::min(piece, left);
        const uint64 values = work.paths * work.length();
        draw_normals(work.output, values);
        source_->build_paths(work, how);
        work.output = static_cast<char*>(work.output) + values * bytes_of(work.type);
    }
}

void generator::build_paths(void* values, crossrand_type type, uint64 paths,
                            const crossrand_brownian& motion) {
    const path_batch work = checked_paths(values, type, paths, motion);
    if (paths != 0) build_in_pieces(work, [](void* /*output*/, uint64 /*count*/) {});
}

void generator::draw_paths(void* output, crossrand_type type, uint64 paths,
                           const crossrand_brownian& motion) {
    const path_batch work = checked_paths(output, type, paths, motion);
    check_point_length(work.length());
    if (paths == 0) return;
    const entry& normals = find_entry(CROSSRAND_GAUSSIAN, type);
    const call whole = checked(normals.kind.shape_in(*engine_), nullptr, paths * work.length());
    start_draws(paths, work.length(), whole.shape);
    if (source_->draw_whole_paths(work, how)) return source_->move(nullptr, whole, how);

    const crossrand_argument standard[] = {crossrand_real(0), crossrand_real(1)};
    const any_sampler sampler = normals.sampler(
        arguments(normals.number, type, standard, std::size(standard)).numbers(), false, *engine_);
    build_in_pieces(work, [&](void* piece, uint64 count) {
        sample(sampler, {}, piece, count, {}, sampling::of_rows);
    });
}

}  // namespace crossrand
