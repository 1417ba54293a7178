#pragma once

#include "../../registry/engines.hpp"
#include "lanes_in_memory.hpp"

namespace crossrand::cpu::CROSSRAND_TARGET {

/// Writes `blocks` blocks, rounded up to a batch. Only the counter's lowest word changes.
template <class Word, int Count>
void write_blocks(threefry_cipher<Word, Count> /*cipher*/, const array<Word, Count>& counter,
                  uint64 key, size_t blocks, char* output) {
    // Eight registers of words hide the latency of a round.
    using Lane = vector<Word, 8 / Count * register_words * 4 / sizeof(Word)>;
    array<Lane, Count> numbers;
    for (int i = 1; i < Count; ++i) numbers[i] = counter[i];
    numbers[0] = CROSSRAND_PARTS(Lane, hn::Iota(Lane::lanes, counter[0] + i * Lane::part_width));
    for (size_t done = 0; done < blocks; done += width_of<Lane>) {
        store_groups<sizeof counter>(threefry_cipher<Word, Count>::block(numbers, key),
                                     output + done * sizeof counter);
        numbers[0] = numbers[0] + Word{width_of<Lane>};
    }
}

}  // namespace crossrand::cpu::CROSSRAND_TARGET
