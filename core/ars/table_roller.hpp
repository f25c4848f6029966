// Rolls a whole volley with one table draw. Lane-generic.
#pragma once

#include <span>

#include "core/ars/round.hpp"
#include "core/dice/binomial.hpp"
#include "core/dice/draw.hpp"

namespace aleator::ars {

template <class Int>
struct TableRoller {
    std::span<const PoolTables> pools;  ///< By pairing.
    Stream<WordOf<Int>> stream;

    Int face(int sides, const MaskOf<Int>& rolling) { return aleator::face(stream.next(rolling), sides); }

    Blows<Int> attack(int pairing, const Int& attacks, const Int& room, bool spills) {
        const Int successes = draw_successes(pools[pairing], attacks, stream);
        Blows<Int> blows{min(successes, room), 0};
        if (!spills) return blows;
        const auto destroyed = successes >= room && room > 0;
        if (any(destroyed)) {
            blows.spare_attacks = lane_by_lane(destroyed, dice_after, attacks, successes, room, stream.next(destroyed));
        }
        return blows;
    }
};

}  // namespace aleator::ars
