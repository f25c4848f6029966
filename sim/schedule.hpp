// When a run stops.
#pragma once

#include <cstdint>
#include <optional>

#include "core/common/trials.hpp"
#include "sim/odds.hpp"

namespace aleator {

inline constexpr std::uint64_t kMaxTrials = 1'000'000'000'000;

/// The finest precision that `kMaxTrials` is sure to reach.
inline constexpr double kFinestPrecision = 1e-6;

/// Throws std::invalid_argument unless there is a trial, and all are numbered below `kMaxTrials`.
void require_within_limit(Trials trials);

/// A run with a precision looks at its results after 1,000 trials, then whenever that count has doubled. The
/// looks are few and fixed, so stopping never depends on threads or timing.
class Schedule {
  public:
    Schedule(std::uint64_t most_trials, std::optional<double> precision);

    std::uint64_t look_after(std::uint64_t played) const;

    /// Stopping when the intervals look narrow favours the runs whose intervals miss. The looks are so far
    /// apart that nearly every run stops at one of two, so each look takes half of the usual risk.
    double risk() const;

    bool is_met(const Odds& odds) const;

    /// A guess for the progress bar, from the last look if there was one.
    std::uint64_t likely_total(const Odds* so_far) const;

  private:
    std::uint64_t most_trials_;
    std::optional<double> precision_;
};

}  // namespace aleator
