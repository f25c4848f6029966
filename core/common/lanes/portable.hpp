// Lanes for any processor: 128-bit vectors, which compilers map to SSE2, NEON or plain code.
#pragma once

#include <cstdint>
#include <cstring>

#include "core/common/lanes/scalar.hpp"

namespace aleator {

struct Portable {
    using Signed [[gnu::vector_size(16)]] = std::int32_t;
    using Unsigned [[gnu::vector_size(16)]] = std::uint32_t;

    static constexpr int kRegisters = 4;

    static Signed load(const std::int32_t* from) { return Signed{from[0], from[1], from[2], from[3]}; }
    static void store(Signed values, std::int32_t* to) { std::memcpy(to, &values, sizeof values); }

    static bool any(Signed values) { return (values[0] | values[1] | values[2] | values[3]) != 0; }

    /// A bit for each lane of a mask.
    static unsigned bits(Signed mask) {
        const Signed weighted = mask & Signed{1, 2, 4, 8};
        return weighted[0] | weighted[1] | weighted[2] | weighted[3];
    }

    static Unsigned multiply_high(Unsigned words, std::uint32_t factor) {
        for (int lane = 0; lane < 4; ++lane) words[lane] = aleator::multiply_high(words[lane], factor);
        return words;
    }

    static Unsigned gather(const std::uint32_t* table, Unsigned at) {
        return Unsigned{table[at[0]], table[at[1]], table[at[2]], table[at[3]]};
    }

    static Signed pick_of_eight(const std::int32_t* values, Signed at) {
        return Signed{values[at[0]], values[at[1]], values[at[2]], values[at[3]]};
    }

    static void deal(Signed values, unsigned leaving, std::int32_t* kept, std::int32_t* gone) {
        for (int lane = 0; lane < 4; ++lane) {
            const unsigned leaves = (leaving >> lane) & 1U;
            *kept = gone[-1] = values[lane];
            kept += 1 - leaves;
            gone -= leaves;
        }
    }
};

}  // namespace aleator
