// Alias tables that turn one 32-bit word into the number of successes in a pool of dice.
//
// Each chance is rounded to a multiple of 2^-32. A pool is split into the digits of its size, and each digit
// is drawn from its own table, so ten times the dice cost about one more draw. draw.hpp does the drawing.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <tuple>
#include <vector>

#include "core/common/dice/binomial.hpp"

namespace aleator {

/// Row r is the law of `r << unit_bits` dice, over a window of `1 << cell_bits` counts around its mean. A
/// walk's table has a row for each of its states in place of each of those.
struct AliasTable {
    /// The laws' means must rise evenly, by about `mean_step` from one to the next.
    AliasTable(const std::vector<Chances>& laws, double mean_step, int row_unit_bits, int last_row);

    /// The lowest count of a row's window.
    template <class Int>
    Int window_start(const Int& row) const;

    int unit_bits;
    int top_row;
    int cell_bits = 1;
    int mean_per_row;      ///< In 256ths.
    bool shifted = false;  ///< Whether any window starts above 0.

    /// A cell's threshold, with its sign bit flipped, above its alias.
    std::vector<std::uint32_t> cells;
};

/// For pools so small that comparing a word with each cumulative chance is quicker than an alias table.
struct FewDiceTable {
    static constexpr int kMostDice = 7;

    FewDiceTable(double chance, int most);

    int most_dice;

    /// `more_than[k][n]`: a word, read as signed, is below this when more than k of n dice succeed.
    std::array<std::array<std::int32_t, kMostDice + 1>, kMostDice> more_than{};
};

/// The tables for pools of one chance, up to some size.
struct PoolTables {
    /// Where each digit starts. The last table holds one pool, drawn as many times as its digit says.
    static constexpr std::array kDigitBits{0, 7, 11, 15};
    static constexpr int kDigits = kDigitBits.size();

    std::array<const AliasTable*, kDigits> tables{};
    int digits = 0;
    const FewDiceTable* few = nullptr;  ///< In place of the others.

    bool is_empty() const { return digits == 0 && few == nullptr; }
};

/// Builds each table once. Only one thread may add to it at a time. It holds under 300 kB for each chance.
class TableCache {
  public:
    /// The result lasts as long as the cache.
    PoolTables pool(double chance, int most_dice);

    /// These give how far so many steps go, on a walk that counts down round a cycle of states. `steps[s]` is
    /// the law of one step from state `s`.
    PoolTables walk(const std::vector<Chances>& steps, int most_steps);

    std::size_t bytes() const { return bytes_; }

  private:
    std::unique_ptr<const AliasTable> counted(AliasTable table);

    std::size_t bytes_ = 0;
    std::map<std::tuple<double, int, int>, std::unique_ptr<const AliasTable>> tables_;
    std::map<std::tuple<double, int>, std::unique_ptr<const FewDiceTable>> few_dice_tables_;
    std::map<std::tuple<std::vector<Chances>, int, int>, std::unique_ptr<const AliasTable>> walk_tables_;
};

}  // namespace aleator
