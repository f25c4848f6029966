// Checks on counts. Seeds are fixed, so a test that passes once always passes.
#pragma once

#include <cmath>
#include <span>

namespace aleator {

/// Pearson's statistic as a normal deviate, by Wilson and Hilferty's cube root. Cells that expect under 10
/// are pooled. A fair sample is within 4.5 of 0 all but once in 100,000.
inline double misfit(std::span<const double> counts, std::span<const double> expected) {
    double statistic = 0;
    double freedom = -1;
    double pooled_count = 0;
    double pooled_expected = 0;
    for (std::size_t at = 0; at < counts.size(); ++at) {
        pooled_count += counts[at];
        pooled_expected += expected[at];
        if (pooled_expected < 10 && at + 1 < counts.size()) continue;
        statistic += std::pow(pooled_count - pooled_expected, 2) / std::max(pooled_expected, 10.0);
        freedom += 1;
        pooled_count = pooled_expected = 0;
    }
    const double variance = 2 / (9 * std::max(freedom, 1.0));
    return (std::cbrt(statistic / std::max(freedom, 1.0)) - (1 - variance)) / std::sqrt(variance);
}

inline constexpr double kMostMisfit = 4.5;

}  // namespace aleator
