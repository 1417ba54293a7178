#pragma once

#include "queues.hpp"

namespace histories {

/// The subject's outputs beside the model's. They are compared only now and then, since a wait
/// after each call would hide work that runs out of order.
class ledger {
public:
    /// What lies around the outputs, and in the parts that are discarded.
    static constexpr unsigned char poison = 0xa5;

    struct entry {
        unsigned char* expected;
        unsigned char* actual;
    };

    ledger(rocrand_cpp::backend where, queues& its_queues)
        : queues_(its_queues), expected_(capacity, poison), actual_(where, expected_) {
        queues_.wait_for_all();
    }

    /// Room for the output of a step, `shift` bytes past an aligned address.
    entry add(size_t step, size_t count, size_t value_bytes, size_t shift) {
        if (end() + shift + count * value_bytes + 2 * gap > capacity) settle();
        const size_t first = end() + shift;
        outputs_.push_back({step, first, count, value_bytes});
        return {expected_.data() + first, actual_.data() + first};
    }

    /// For calls that must write nothing.
    void* untouched() { return actual_.data(); }

    /// Throws at the first byte that differs. Entries end here.
    void settle() {
        queues_.wait_for_all();
        const support::bytes seen = actual_.to_host(0, end());
        if (std::memcmp(seen.data(), expected_.data(), seen.size()) != 0) {
            const auto wrong = std::mismatch(seen.begin(), seen.end(), expected_.begin()).first;
            throw std::runtime_error(fault_at(wrong - seen.begin()));
        }
        outputs_.clear();
        std::memset(expected_.data(), poison, seen.size());
        rocrand_cpp::check(crossrand_copy(static_cast<crossrand_backend>(actual_.where()),
                                          actual_.data(), expected_.data(), seen.size()));
        queues_.wait_for_all();
    }

private:
    static constexpr size_t capacity = 32 << 20;
    static constexpr size_t gap = 64;

    struct output {
        size_t step;
        size_t first;
        size_t count;
        size_t value_bytes;

        size_t end() const { return first + count * value_bytes; }
    };

    size_t end() const { return outputs_.empty() ? gap : (outputs_.back().end() / gap + 2) * gap; }

    std::string fault_at(size_t place) const {
        for (const output& each : outputs_) {
            const std::string step = "step " + std::to_string(each.step);
            if (place < each.first) return "a byte was written before the output of " + step;
            if (place >= each.end()) continue;
            return "value " + std::to_string((place - each.first) / each.value_bytes) + " of " +
                   std::to_string(each.count) + " differs in " + step;
        }
        return "a byte was written after the last output";
    }

    queues& queues_;
    support::bytes expected_;
    rocrand_cpp::buffer<unsigned char> actual_;
    std::vector<output> outputs_;
};

}  // namespace histories
