#include "core/common/dice/binomial.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <numeric>
#include <ranges>

namespace aleator {
namespace {

/// A law with one peak. Weights are found outwards from the peak, so that they cannot underflow.
struct Peak {
    int mode;
    int lowest;
    int highest;
    double negligible;

    /// Visits the mode, the counts below it, then those above, for as long as `visit` returns true.
    /// `rise(k)` is the weight of k + 1 over that of k, as a numerator and a denominator.
    template <class Rise, class Visit>
    void walk(Rise rise, Visit visit) const {
        if (!visit(mode, 1.0)) return;
        double weight = 1;
        for (int count = mode - 1; count >= lowest; --count) {
            const auto [above, below] = rise(count);
            weight *= below / above;
            if (weight < negligible) break;
            if (!visit(count, weight)) return;
        }
        weight = 1;
        for (int count = mode; count < highest; ++count) {
            const auto [above, below] = rise(count);
            weight *= above / below;
            if (weight < negligible || !visit(count + 1, weight)) return;
        }
    }
};

/// The successes are spread evenly over the dice, so k dice come after the `needed`-th with weight
/// C(k, extra) * C(dice - k - 1, needed - 1): a negative hypergeometric law.
class DiceAfter {
  public:
    DiceAfter(int dice, int successes, int needed)
        : dice_(dice), needed_(needed), extra_(successes - needed) {
        assert(0 < needed && needed <= successes && successes <= dice);
        const auto mode = static_cast<int>(std::int64_t{extra_} * dice / std::max(1, successes - 1));
        peak_ = {std::clamp(mode, extra_, dice - needed), extra_, dice - needed, 1e-12};
    }

    template <class Visit>
    void walk(Visit visit) const {
        peak_.walk(
            [&](double k) {
                return std::pair{(k + 1) * (dice_ - k - needed_), (k + 1 - extra_) * (dice_ - k - 1)};
            },
            visit);
    }

    double total() const {
        double sum = 0;
        walk([&](int /*count*/, double weight) {
            sum += weight;
            return true;
        });
        return sum;
    }

  private:
    int dice_;
    int needed_;
    int extra_;
    Peak peak_{};
};

/// Keeps the walks of small pools, as the first 16 bits of the word at which each count gives way to the
/// next. It holds 15 MB if it ever meets them all.
class Walks {
  public:
    static constexpr int kUnsure = -1;

    /// It is unsure of a large pool, and of a word whose other bits would decide.
    int draw(int dice, int successes, int needed, std::uint16_t bits) {
        const int failures = dice - successes;
        if (failures >= kFailures || successes > kSuccesses) return kUnsure;
        std::uint32_t& first = firsts_[(successes * (successes - 1) / 2 + needed - 1) * kFailures + failures];
        if (first == 0) first = keep(DiceAfter(dice, successes, needed));
        const Stretch* stretch = &stretches_[first];
        while (stretch->ends.back() < bits) ++stretch;
        // Counting them all is quicker than a search, as it is done in lanes.
        std::uint16_t passed = 0;
#pragma GCC unroll 1
        for (const std::uint16_t end : stretch->ends)
            passed = static_cast<std::uint16_t>(passed + (end < bits ? 1 : 0));
        return stretch->ends[passed] == bits ? kUnsure : stretch->counts[passed];
    }

  private:
    static constexpr int kFailures = 128;
    static constexpr int kSuccesses = 31;
    static constexpr int kStretch = 32;

    struct alignas(32) Stretch {
        std::array<std::uint16_t, kStretch> ends;
        std::array<std::uint8_t, kStretch> counts;
    };

    std::uint32_t keep(const DiceAfter& law) {
        const auto first = static_cast<std::uint32_t>(stretches_.size());
        const double scale = 0x1p16 / law.total();
        double sum = 0;
        int at = 0;
        law.walk([&](int count, double weight) {
            if (at == 0) stretches_.emplace_back().ends.fill(0xFFFF);
            sum += weight;
            stretches_.back().ends[at] = static_cast<std::uint16_t>(std::min(sum * scale, 0x1p16 - 1));
            stretches_.back().counts[at] = static_cast<std::uint8_t>(count);
            at = (at + 1) % kStretch;
            return true;
        });
        return first;
    }

    std::vector<std::uint32_t> firsts_ =
        std::vector<std::uint32_t>(kSuccesses * (kSuccesses + 1) / 2 * kFailures);
    /// The first is unused, so that 0 can stand for a walk not yet kept.
    std::vector<Stretch> stretches_{1};
};

}  // namespace

void Chances::make_room(int lowest, int highest) {
    if (p.empty()) first = lowest;
    if (lowest < first) {
        p.insert(p.begin(), first - lowest, 0);
        first = lowest;
    }
    if (highest > last()) p.resize(highest - first + 1);
}

void Chances::add(int shift, double weight, const Chances& part) {
    make_room(part.first + shift, part.last() + shift);
    double* const sums = &p[part.first + shift - first];
    for (std::size_t at = 0; at < part.p.size(); ++at) sums[at] += weight * part.p[at];
}

void Chances::add(int count, double chance) {
    make_room(count, count);
    p[count - first] += chance;
}

void Chances::trim() {
    const auto matters = [](double chance) { return chance >= 1e-20; };
    p.erase(std::ranges::find_if(std::views::reverse(p), matters).base(), p.end());
    const auto start = std::ranges::find_if(p, matters);
    first += static_cast<int>(start - p.begin());
    p.erase(p.begin(), start);
}

Chances binomial(int dice, double chance) {
    assert(dice >= 0 && chance > 0 && chance < 1);
    const Peak peak{std::min(dice, static_cast<int>((dice + 1) * chance)), 0, dice, 1e-18};
    Chances chances;
    chances.p.reserve(std::min(dice + 1, 64));
    peak.walk([&](double k) { return std::pair{(dice - k) * chance, (k + 1) * (1 - chance)}; },
              [&](int count, double weight) {
                  if (count <= peak.mode) chances.first = count;
                  chances.p.push_back(weight);
                  return true;
              });
    std::reverse(chances.p.begin(), chances.p.begin() + (peak.mode - chances.first + 1));
    const double total = std::accumulate(chances.p.begin(), chances.p.end(), 0.0);
    for (double& weight : chances.p) weight /= total;
    return chances;
}

int dice_after_by_walking(int dice, int successes, int needed, std::uint32_t random_word) {
    const DiceAfter law(dice, successes, needed);
    double remaining = law.total() * ((random_word + 0.5) / 0x1p32);
    int drawn = 0;
    law.walk([&](int count, double weight) {
        drawn = count;
        remaining -= weight;
        return remaining > 0;
    });
    return drawn;
}

int dice_after(int dice, int successes, int needed, std::uint32_t random_word) {
    thread_local Walks walks;
    const int drawn = walks.draw(dice, successes, needed, static_cast<std::uint16_t>(random_word >> 16));
    return drawn != Walks::kUnsure ? drawn : dice_after_by_walking(dice, successes, needed, random_word);
}

}  // namespace aleator
