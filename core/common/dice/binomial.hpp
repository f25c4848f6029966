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

    /// Adds a share of another law, moved up by `shift`.
    void add(int shift, double weight, const Chances& part);
    void add(int count, double chance);

    /// Drops the counts at each end whose chances are under 10^-20.
    void trim();

    auto operator<=>(const Chances&) const = default;

  private:
    void make_room(int lowest, int highest);
};

/// How many of `dice` succeed, leaving out counts under 10^-18 times as likely as the likeliest.
Chances binomial(int dice, double chance);

/// Given that `successes` of `dice` succeeded, draws how many dice came after the `needed`-th success.
int dice_after(int dice, int successes, int needed, std::uint32_t random_word);

/// It gives the same, more slowly, and keeps nothing.
int dice_after_by_walking(int dice, int successes, int needed, std::uint32_t random_word);

}  // namespace aleator
