// Rolls a whole volley with one table draw. Lane-generic.
#pragma once

#include <span>

#include "core/ars/round.hpp"
#include "core/common/dice/binomial.hpp"
#include "core/common/dice/draw.hpp"

namespace aleator::ars {

template <class Int>
struct TableRoller {
    std::span<const PoolTables> pools;  ///< By pairing.
    const Stream<WordOf<Int>>& stream;
    int round = 0;

    void begin_round(int number) { round = number; }
    Int meeting_face(int sides) const { return face(stream.at(first_word(-1)), sides); }

    Blows<Int> attack(int pairing, const Int& attacks, const Int& room, bool spills) const {
        const Int successes = draw_successes(pools[pairing], attacks, stream, first_word(pairing) + 1);
        Blows<Int> blows{min(successes, room), 0};
        if (!spills) return blows;
        const auto destroyed = successes >= room && room > 0;
        if (any(destroyed)) {
            blows.spare_attacks =
                lane_by_lane(destroyed, dice_after, attacks, successes, room, stream.at(first_word(pairing)));
        }
        return blows;
    }

    /// Each pairing has its own 65,536 words in each round, so one volley never shifts another's luck.
    std::uint64_t first_word(int pairing) const {
        return static_cast<std::uint64_t>(round) << 32 | static_cast<std::uint64_t>(pairing + 1) << 16;
    }
};

}  // namespace aleator::ars
