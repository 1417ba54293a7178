#pragma once

#include "../../backend/source.hpp"

namespace crossrand::cpu::CROSSRAND_TARGET {

/// The part of a source that every CPU engine shares.
class host_source : public source {
public:
    uint32* staging(size_t words) final;
    void transform(const batch& work, const execution& how) final;
    void gather(const gathering& work, const execution& how) final;
    void draw_rows(const row_batch& work, const execution& how) final;
    void reorder(const reordering& work, const execution& how) final;

private:
    std::unique_ptr<uint32[]> staging_;
    size_t staging_words_ = 0;
};

}  // namespace crossrand::cpu::CROSSRAND_TARGET
