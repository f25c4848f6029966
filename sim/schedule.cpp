#include "sim/schedule.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace aleator {
namespace {

constexpr std::uint64_t kFirstLook = 1000;

double widest_margin(const Odds& odds) {
    double widest = 0;
    for (const auto& [name, chance] : odds.outcomes)
        widest = std::max({widest, chance.p - chance.low, chance.high - chance.p});
    return widest;
}

}  // namespace

void require_within_limit(Trials trials) {
    if (trials.count == 0 || trials.count > kMaxTrials || trials.first > kMaxTrials - trials.count) {
        throw std::invalid_argument("trials: use 1 to 10^12");
    }
}

Schedule::Schedule(std::uint64_t most_trials, std::optional<double> precision)
    : most_trials_(most_trials), precision_(precision) {
    require_within_limit({0, 0, most_trials});
    if (precision && (std::isnan(*precision) || *precision < kFinestPrecision || *precision >= 1)) {
        throw std::invalid_argument("precision: use 0.000001 or more, and less than 1");
    }
}

std::uint64_t Schedule::look_after(std::uint64_t played) const {
    return precision_ ? std::min(most_trials_, std::max(kFirstLook, 2 * played)) : most_trials_;
}

double Schedule::risk() const { return look_after(0) < most_trials_ ? kUsualRisk / 2 : kUsualRisk; }

bool Schedule::is_met(const Odds& odds) const {
    return odds.trials == most_trials_ || (precision_ && widest_margin(odds) <= *precision_);
}

std::uint64_t Schedule::likely_total(const Odds* so_far) const {
    if (so_far == nullptr || !precision_) return look_after(0);
    const double needed =
        static_cast<double>(so_far->trials) * std::pow(widest_margin(*so_far) / *precision_, 2);
    std::uint64_t total = look_after(so_far->trials);
    while (static_cast<double>(total) < needed && total < most_trials_) total = look_after(total);
    return total;
}

}  // namespace aleator
