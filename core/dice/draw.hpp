// Draws from the tables of tables.hpp. Lane-generic.
#pragma once

#include "core/dice/stream.hpp"
#include "core/dice/tables.hpp"
#include "core/lanes/scalar.hpp"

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
    const Int count = as_signed(select(as_signed(word | low_bits) < as_signed(entry), cell, entry & low_bits));
    return table.shifted ? count + table.window_start(row) : count;
}

/// The successes among `dice`. How many words it takes depends on the tables and on that lane's dice alone.
template <class Int>
Int draw_successes(const PoolTables& pool, const Int& dice, Stream<WordOf<Int>>& stream) {
    Int successes = 0;
    Int undrawn = dice;
    for (int digit = pool.digits - 1; digit > 0; --digit) {
        const AliasTable& table = *pool.tables[digit];
        while (any(undrawn >> table.unit_bits > 0)) {
            const Int row = min(undrawn >> table.unit_bits, table.top_row);
            successes += look_up(table, row, stream.next(row > 0));
            undrawn -= row << table.unit_bits;
        }
    }
    return successes + look_up(*pool.tables[0], undrawn, stream.next(dice > 0));
}

}  // namespace aleator
