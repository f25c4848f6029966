// Draws from the tables of tables.hpp. Lane-generic.
#pragma once

#include "core/common/dice/stream.hpp"
#include "core/common/dice/tables.hpp"
#include "core/common/lanes/scalar.hpp"

namespace aleator {

template <class Int>
Int AliasTable::window_start(const Int& row) const {
    return max(((row * mean_per_row) >> 8) - ((1 << cell_bits) / 2 - 1), 0);
}

/// The word's low bits choose a cell, and its high bits choose between that cell and its alias.
template <class Int>
Int look_up(const AliasTable& table, const Int& row, const WordOf<Int>& word) {
    const std::uint32_t low_bits = (1U << table.cell_bits) - 1;
    const auto cell = word & low_bits;
    const auto entry = gather(table.cells.data(), as_unsigned(row << table.cell_bits) | cell);
    const Int count =
        as_signed(select(as_signed(word | low_bits) < as_signed(entry), cell, entry & low_bits));
    return table.shifted ? count + table.window_start(row) : count;
}

template <class Int>
Int look_up(const FewDiceTable& table, const Int& dice, const WordOf<Int>& word) {
    Int count = 0;
    for (int below = 0; below < table.most_dice; ++below) {
        count = count_if(as_signed(word) < pick_of_eight(table.more_than[below], dice), count);
    }
    return count;
}

/// The successes among `dice`. It uses the stream's words from `position` on: one for each table, and more
/// only for each 32,768 dice.
template <class Int>
Int draw_successes(const PoolTables& pool, const Int& dice, const Stream<WordOf<Int>>& stream,
                   std::uint64_t position) {
    if (pool.few != nullptr) return look_up(*pool.few, dice, stream.at(position));
    if (pool.digits == 1) return look_up(*pool.tables[0], dice, stream.at(position));
    Int successes = 0;
    Int undrawn = dice;
    for (int digit = pool.digits - 1; digit >= 0; --digit) {
        const AliasTable& table = *pool.tables[digit];
        for (std::uint64_t at = position + digit; any(undrawn >> table.unit_bits); ++at) {
            const Int row = min(undrawn >> table.unit_bits, table.top_row);
            successes += look_up(table, row, stream.at(at));
            undrawn -= row << table.unit_bits;
        }
    }
    return successes;
}

}  // namespace aleator
