// Flat-topped hexes. A hex is the number printed on it: 100 times its column, plus its row. Both count from 1
// at the north-west corner, and even columns stand half a hex further south.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>

namespace aleator::excidio {

using Hex = int;

inline constexpr Hex kNowhere = 0;
inline constexpr int kColumn = 100;
inline constexpr int kMaxMapSide = kColumn - 1;

/// A move is an hour of the clock, or this.
inline constexpr int kStandStill = 0;
inline constexpr std::array kHours{12, 2, 4, 6, 8, 10};

constexpr bool is_hour(int move) { return move >= 2 && move <= 12 && move % 2 == 0; }

constexpr Hex neighbour(Hex hex, int hour) {
    const int lower = hex / kColumn % 2 == 0 ? 1 : 0;
    switch (hour) {
        case 2:
            return hex + kColumn - 1 + lower;
        case 4:
            return hex + kColumn + lower;
        case 6:
            return hex + 1;
        case 8:
            return hex - kColumn + lower;
        case 10:
            return hex - kColumn - 1 + lower;
        default:
            return hex - 1;
    }
}

inline int distance(Hex from, Hex to) {
    const auto half_rows = [](Hex hex) { return 2 * (hex % kColumn) - hex / kColumn % 2; };
    const int across = std::abs(from / kColumn - to / kColumn);
    return across + std::max(0, (std::abs(half_rows(from) - half_rows(to)) - across) / 2);
}

inline std::string label(Hex hex) {
    const std::string digits = std::to_string(hex);
    return std::string(4 - std::min<std::size_t>(4, digits.size()), '0') + digits;
}

}  // namespace aleator::excidio
