#include "core/common/dice/tables.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <span>

#include "core/common/dice/draw.hpp"

namespace aleator {
namespace {

constexpr std::int64_t kWords = std::int64_t{1} << 32;

std::int64_t words_for(double chance) { return (static_cast<std::int64_t>(chance * 0x1p33) + 1) / 2; }

bool window_holds(const Chances& law, int start, int size) {
    int lowest = law.first;
    int highest = law.last();
    while (words_for(law.of(lowest)) == 0) ++lowest;
    while (words_for(law.of(highest)) == 0) --highest;
    return start <= lowest && highest < start + size;
}

/// Each holds a walk's law from each of its states. This gives the laws of one walk and then the other.
std::vector<Chances> joined(const std::vector<Chances>& before, const std::vector<Chances>& after) {
    const auto states = static_cast<int>(before.size());
    std::vector<Chances> both(states);
    for (int state = 0; state < states; ++state) {
        for (int gone = before[state].first; gone <= before[state].last(); ++gone)
            both[state].add(gone, before[state].of(gone), after[(state + states - gone % states) % states]);
        both[state].trim();
    }
    return both;
}

AliasTable pool_table(double chance, int unit_bits, int rows) {
    std::vector<Chances> laws;
    laws.reserve(rows);
    for (int row = 0; row < rows; ++row) laws.push_back(binomial(row << unit_bits, chance));
    return {laws, chance * (1 << unit_bits), unit_bits, rows - 1};
}

AliasTable walk_table(std::vector<Chances> unit, int unit_bits, int rows) {
    for (int bit = 0; bit < unit_bits; ++bit) unit = joined(unit, unit);
    std::vector<Chances> row(unit.size(), {0, {1}});
    std::vector<Chances> laws = row;
    for (int at = 1; at < rows; ++at) {
        row = joined(row, unit);
        laws.insert(laws.end(), row.begin(), row.end());
    }
    double mean = 0;
    for (int gone = row.front().first; gone <= row.front().last(); ++gone)
        mean += gone * row.front().of(gone);
    return {laws, mean / static_cast<double>(laws.size() - row.size()), unit_bits, rows - 1};
}

/// `table(unit_bits, rows)` gives the table for one digit of a count that is at most `most`.
template <class Table>
PoolTables by_digits(std::span<const int> digit_bits, int most, Table table) {
    PoolTables pool;
    for (const int unit_bits : digit_bits) {
        const unsigned top_row = most >> unit_bits;
        if (top_row == 0) break;
        const int next = pool.digits + 1;
        const int most_rows = next < std::ssize(digit_bits) ? 1 << (digit_bits[next] - unit_bits) : 2;
        pool.tables[pool.digits++] =
            table(unit_bits, std::min(most_rows, static_cast<int>(std::bit_ceil(top_row + 1))));
    }
    return pool;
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

AliasTable::AliasTable(const std::vector<Chances>& laws, double mean_step, int row_unit_bits, int last_row)
    : unit_bits(row_unit_bits), top_row(last_row), mean_per_row(static_cast<int>(mean_step * 256)) {
    const auto rows = static_cast<int>(laws.size());
    const auto wide_enough = [&] {
        for (int row = 0; row < rows; ++row) {
            if (!window_holds(laws[row], window_start(row), 1 << cell_bits)) return false;
        }
        return true;
    };
    while (!wide_enough()) ++cell_bits;
    shifted = window_start(rows - 1) > 0;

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

std::unique_ptr<const AliasTable> TableCache::counted(AliasTable table) {
    bytes_ += std::span(table.cells).size_bytes();
    return std::make_unique<const AliasTable>(std::move(table));
}

PoolTables TableCache::pool(double chance, int most_dice) {
    PoolTables pool;
    if (most_dice <= FewDiceTable::kMostDice) {
        auto& table = few_dice_tables_[{chance, most_dice}];
        if (!table) table = std::make_unique<const FewDiceTable>(chance, most_dice);
        pool.few = table.get();
        return pool;
    }
    return by_digits(PoolTables::kDigitBits, most_dice, [&](int unit_bits, int rows) {
        auto& table = tables_[{chance, unit_bits, rows}];
        if (!table) table = counted(pool_table(chance, unit_bits, rows));
        return table.get();
    });
}

PoolTables TableCache::walk(const std::vector<Chances>& steps, int most_steps) {
    // A walk's laws are wider than a pool's and slower to find, so its digits are smaller.
    static constexpr std::array kWalkDigitBits{0, 5, 9};
    return by_digits(kWalkDigitBits, most_steps, [&](int unit_bits, int rows) {
        auto& table = walk_tables_[{steps, unit_bits, rows}];
        if (!table) table = counted(walk_table(steps, unit_bits, rows));
        return table.get();
    });
}

}  // namespace aleator
