#pragma once

#include <boost/crc.hpp>
#include <vector>

namespace support {

inline void put_word(std::vector<unsigned char>& raw, size_t place, unsigned long word) {
    for (size_t i = 0; i < 4; ++i) raw[place + i] = static_cast<unsigned char>(word >> 8 * i);
}

/// With a true length and checksum, so that damage reaches the checks behind them.
inline std::vector<unsigned char> resealed(std::vector<unsigned char> raw) {
    if (raw.size() < 20) return raw;
    put_word(raw, 12, raw.size());
    boost::crc_32_type crc;
    crc.process_bytes(raw.data(), raw.size() - 4);
    put_word(raw, raw.size() - 4, crc.checksum());
    return raw;
}

}  // namespace support
