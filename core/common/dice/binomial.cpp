#include "core/common/dice/binomial.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>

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

}  // namespace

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

// The successes are spread evenly over the dice, so k dice come after with weight
// C(k, extra) * C(dice - k - 1, needed - 1): a negative hypergeometric law.
int dice_after(int dice, int successes, int needed, std::uint32_t random_word) {
    assert(0 < needed && needed <= successes && successes <= dice);
    const int extra = successes - needed;
    const auto mode = static_cast<int>(std::int64_t{extra} * dice / std::max(1, successes - 1));
    const Peak peak{std::clamp(mode, extra, dice - needed), extra, dice - needed, 1e-12};
    const auto rise = [&](double k) {
        return std::pair{(k + 1) * (dice - k - needed), (k + 1 - extra) * (dice - k - 1)};
    };

    double total = 0;
    peak.walk(rise, [&](int /*count*/, double weight) {
        total += weight;
        return true;
    });
    double remaining = total * ((random_word + 0.5) / 0x1p32);
    int drawn = peak.mode;
    peak.walk(rise, [&](int count, double weight) {
        drawn = count;
        remaining -= weight;
        return remaining > 0;
    });
    return drawn;
}

}  // namespace aleator
