#include "core/common/dice/tables.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <span>

#include "core/common/dice/binomial.hpp"
#include "core/common/dice/draw.hpp"

namespace aleator {
namespace {

constexpr std::int64_t kWords = std::int64_t{1} << 32;

std::int64_t words_for(double chance) { return (static_cast<std::int64_t>(chance * 0x1p33) + 1) / 2; }

bool window_holds(const Chances& law, int start, int size) {
    return words_for(law.of(start - 1)) == 0 && words_for(law.of(start + size)) == 0;
}

/// Walker's alias method in Vose's form, in integers: each count gets exactly its share of the words.
void fill_row(std::span<std::uint32_t> cells, int cell_bits, const Chances& law, int start) {
    const auto size = static_cast<int>(cells.size());
    std::vector<std::int64_t> words(size);
    for (int cell = 0; cell < size; ++cell) words[cell] = words_for(law.of(start + cell));
    const std::int64_t rounding = kWords - std::accumulate(words.begin(), words.end(), std::int64_t{0});
    *std::ranges::max_element(words) += rounding;

    const std::int64_t capacity = kWords >> cell_bits;
    std::vector<int> light;
    std::vector<int> heavy;
    for (int cell = 0; cell < size; ++cell) {
        (words[cell] < capacity ? light : heavy).push_back(cell);
        cells[cell] = cell;  // Its own alias, unless it turns out to need another.
    }
    while (!light.empty()) {
        const int cell = light.back();
        const int alias = heavy.back();
        light.pop_back();
        cells[cell] = static_cast<std::uint32_t>(words[cell] << cell_bits | alias) ^ 0x80000000U;
        words[alias] -= capacity - words[cell];
        if (words[alias] < capacity) {
            heavy.pop_back();
            light.push_back(alias);
        }
    }
}

}  // namespace

AliasTable::AliasTable(double chance, int row_unit_bits, int rows)
    : unit_bits(row_unit_bits),
      top_row(rows - 1),
      mean_per_row(static_cast<int>(chance * (256 << row_unit_bits))) {
    std::vector<Chances> laws;
    laws.reserve(rows);
    for (int row = 0; row < rows; ++row) laws.push_back(binomial(row << unit_bits, chance));

    const auto wide_enough = [&] {
        for (int row = 0; row < rows; ++row) {
            if (!window_holds(laws[row], window_start(row), 1 << cell_bits)) return false;
        }
        return true;
    };
    while (!wide_enough()) ++cell_bits;
    shifted = window_start(top_row) > 0;

    const std::size_t row_size = std::size_t{1} << cell_bits;
    cells.resize(rows * row_size);
    for (int row = 0; row < rows; ++row) {
        fill_row(std::span(cells).subspan(row * row_size, row_size), cell_bits, laws[row], window_start(row));
    }
}

FewDiceTable::FewDiceTable(double chance, int most) : most_dice(most) {
    for (int dice = 0; dice <= most; ++dice) {
        const Chances law = binomial(dice, chance);
        double tail = 0;
        for (int count = most; count > 0; --count) {
            tail += law.of(count);
            more_than[count - 1][dice] =
                static_cast<std::int32_t>(std::min(words_for(tail), kWords - 1) - kWords / 2);
        }
    }
}

PoolTables TableCache::pool(double chance, int most_dice) {
    PoolTables pool;
    if (most_dice <= FewDiceTable::kMostDice) {
        auto& table = few_dice_tables_[{chance, most_dice}];
        if (!table) table = std::make_unique<const FewDiceTable>(chance, most_dice);
        pool.few = table.get();
        return pool;
    }
    for (const int unit_bits : PoolTables::kDigitBits) {
        const unsigned top_row = most_dice >> unit_bits;
        if (top_row == 0) break;
        const int next = pool.digits + 1;
        const int most_rows =
            next < PoolTables::kDigits ? 1 << (PoolTables::kDigitBits[next] - unit_bits) : 2;
        const int rows = std::min(most_rows, static_cast<int>(std::bit_ceil(top_row + 1)));
        auto& table = tables_[{chance, unit_bits, rows}];
        if (!table) table = std::make_unique<const AliasTable>(chance, unit_bits, rows);
        pool.tables[pool.digits++] = table.get();
    }
    return pool;
}

}  // namespace aleator
