#pragma once

#include <array>
#include <memory>

#include "../threads.hpp"

namespace crossrand::cpu::CROSSRAND_TARGET {

/// The states of a source that has many, each seeded when first used.
template <class Member, size_t Count>
class members {
public:
    void reserve() {
        // Left uninitialised, so that the pages of unused members are never touched.
        if (!all_) all_.reset(new Member[Count]);  // NOLINT(modernize-make-unique)
    }

    void unseed() { is_seeded_.fill(false); }

    template <class Seed>
    CROSSRAND_INLINE Member& seeded(size_t index, const Seed& seed) {
        if (!is_seeded_[index]) {
            seed(all_[index]);
            is_seeded_[index] = true;
        }
        return all_[index];
    }

    void copy(const members& from, const execution& how) {
        is_seeded_ = from.is_seeded_;
        share_out(Count, Count * sizeof(Member) / 4, how, [&](uint64 begin, uint64 end) {
            for (uint64 i = begin; i < end; ++i) {
                if (is_seeded_[i]) all_[i] = from.all_[i];
            }
        });
    }

private:
    std::unique_ptr<Member[]> all_;
    std::array<bool, Count> is_seeded_{};
};

}  // namespace crossrand::cpu::CROSSRAND_TARGET
