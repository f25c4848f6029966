// The chances of a pool of dice. Only + - * / are used, so every machine gets the same bits.
#pragma once

#include <cstdint>
#include <vector>

namespace aleator {

/// The chances of consecutive counts. Counts outside them are too unlikely to matter.
struct Chances {
    int first = 0;
    std::vector<double> p;

    int last() const { return first + static_cast<int>(p.size()) - 1; }
    double of(int count) const { return count < first || count > last() ? 0 : p[count - first]; }
};

/// How many of `dice` succeed, leaving out counts under 10^-18 times as likely as the likeliest.
Chances binomial(int dice, double chance);

/// Given that `successes` of `dice` succeeded, draws how many dice came after the `needed`-th success.
int dice_after(int dice, int successes, int needed, std::uint32_t random_word);

}  // namespace aleator
