#include "kinds.hpp"

#include "samplers.hpp"

namespace crossrand {
namespace {

template <class... Samplers>
constexpr std::array<kind_facts, sizeof...(Samplers) + 1> facts_of(
    const std::variant<Samplers...>* /*list*/) {
    return {kind_of<Samplers>..., permutation_kind};
}

}  // namespace

std::optional<kind_facts> find_kind(int distribution) {
    if (distribution >= CROSSRAND_BITS_8 && distribution <= CROSSRAND_BITS_64) {
        const auto family = static_cast<uint32>(distribution);
        return kind_facts{family, family - CROSSRAND_BITS_8, 1, true};
    }
    // A signed integer has the bits of an unsigned one.
    if (distribution >= CROSSRAND_KIND(CROSSRAND_INTEGERS, CROSSRAND_INT8) &&
        distribution <= CROSSRAND_KIND(CROSSRAND_INTEGERS, CROSSRAND_INT64)) {
        distribution -= CROSSRAND_INT8;
    }
    static constexpr auto kinds = facts_of(static_cast<const sampler_list*>(nullptr));
    for (const kind_facts& kind : kinds) {
        if (static_cast<int>(kind.family) == distribution) return kind;
    }
    return std::nullopt;
}

}  // namespace crossrand
