// Rolls a whole volley with one table draw. Lane-generic.
#pragma once

#include <span>

#include "core/ars/kernel.hpp"
#include "core/ars/round.hpp"
#include "core/common/dice/binomial.hpp"
#include "core/common/dice/draw.hpp"

namespace aleator::ars {

template <class Int>
struct TableRoller {
    std::span<const Pools> pools;  ///< By pairing.
    const Stream<WordOf<Int>>& stream;
    int round = 0;

    void begin_round(int number) { round = number; }
    Int meeting_face(int sides) const { return face(stream.at(first_word(-1)), sides); }

    Blows<Int> attack(int pairing, const Int& attacks, const Int& room, bool spills) const {
        const Int successes =
            draw_successes(pools[pairing].telling, attacks, stream, first_word(pairing) + 1);
        Blows<Int> blows{min(successes, room), 0, 0};
        if (!spills) return blows;
        const auto destroyed = successes >= room && room > 0;
        if (any(destroyed)) {
            blows.spare_attacks =
                lane_by_lane(destroyed, dice_after, attacks, successes, room, stream.at(first_word(pairing)));
        }
        return blows;
    }

    /// It is kept out of line, so that it does not crowd the registers of battles that never call it. Its
    /// lanes are copied, since a reference would force the caller's into memory.
    // NOLINTNEXTLINE(performance-unnecessary-value-param)
    [[gnu::flatten, gnu::noinline]] Blows<Int> heavy_attack(int pairing, Int attacks, Int hit, Int room,
                                                            bool spills) const {
        const Pools& pool = pools[pairing];
        const bool has_extra_hits = !pool.second_hits.is_empty();
        // Its draws are too many for a pairing's words, so they have a run of their own, far from any other.
        std::uint64_t position = split_mix(first_word(pairing));
        const auto draw = [&](const PoolTables& tables, const Int& dice) {
            return draw_successes(tables, dice, stream, position += kWordsADraw);
        };
        Int left = room;
        const auto take = [&](const Int& wounds) {
            left = after_wounds(pool, left, min(left, wounds), position += kWordsADraw);
        };

        Blows<Int> blows{0, 0, where(!(room > 0), hit)};
        if (has_extra_hits) take(draw(pool.telling_hits, hit));
        const Int successes = draw(pool.telling, attacks);
        Int unused = successes;
        while (any(unused > 0 && left > 0)) {
            // A wound removes at most one group, so only the last of this many can destroy the target.
            const Int groups = divide(left + (pool.target_wounds - 1), pool.target_wounds);
            const Int safe = has_extra_hits ? max(groups >> 1, 1) : groups;
            const Int batch = where(left > 0, spills ? min(unused, safe) : unused);
            unused -= batch;
            take(batch);
            if (!has_extra_hits) continue;
            const Int hits = draw(pool.second_hits, batch);
            blows.spare_hit += where(left == 0, hits);
            take(draw(pool.telling_hits, hits));
        }
        blows.wounds = room - left;
        if (const auto destroyed = left == 0 && room > 0; spills && any(destroyed)) {
            const Int needed = successes - unused;
            blows.spare_attacks = where(destroyed && needed == 0, attacks) +
                                  lane_by_lane(destroyed && needed > 0, dice_after, attacks, successes,
                                               needed, stream.at(first_word(pairing)));
        }
        return blows;
    }

    /// The wounds that a target has left, after so many more go unsaved.
    Int after_wounds(const Pools& pool, Int left, Int wounds, std::uint64_t position) const {
        const int w = pool.target_wounds;
        for (int digit = pool.damage.digits - 1; digit >= 0; --digit) {
            const AliasTable& table = *pool.damage.tables[digit];
            for (std::uint64_t at = position + digit; any(wounds >> table.unit_bits); ++at) {
                const Int row = min(wounds >> table.unit_bits, table.top_row);
                const Int on_the_group = left - divide(left, w) * w;
                left = max(left - look_up(table, row * w + on_the_group, stream.at(at)), 0);
                wounds -= row << table.unit_bits;
            }
        }
        return left - wounds;
    }

    static constexpr std::uint64_t kWordsADraw = 1 << 20;

    /// Each pairing has its own 65,536 words in each round, so one volley never shifts another's luck.
    std::uint64_t first_word(int pairing) const {
        return static_cast<std::uint64_t>(round) << 32 | static_cast<std::uint64_t>(pairing + 1) << 16;
    }
};

}  // namespace aleator::ars
