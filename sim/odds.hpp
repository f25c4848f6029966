// What a run or an exact solver finds.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/common/schema.hpp"
#include "sim/system.hpp"

namespace aleator {

/// A chance and its 95% interval. An exact one has `low == p == high`.
struct Chance {
    double p;
    double low;
    double high;

    Fields fields() { return fields_of("p"_key(p), "low"_key(low), "high"_key(high)); }
};

inline constexpr double kUsualRisk = 0.05;

/// The Clopper-Pearson interval, which misses the truth with at most this `risk`, at any chance.
Chance clopper_pearson(std::uint64_t successes, std::uint64_t trials, double risk = kUsualRisk);

struct Distribution {
    std::vector<int> values;      ///< Rising.
    std::vector<double> weights;  ///< Counts, or exact chances. None is 0.
    std::uint64_t trials = 0;     ///< 0 if exact.
    double risk = kUsualRisk;     ///< Its intervals are drawn to this. See `Schedule::risk`.

    /// From the weights of consecutive codes.
    static Distribution of(const Measure& measure, int first_code, std::span<const double> weights,
                           std::uint64_t trials);

    std::vector<double> chances() const;
    Chance chance(int value) const;

    /// The chance that an exact solver left unaccounted for.
    double tail() const;

    double mean() const;
    double standard_deviation() const;

    /// The least value that at least this share of results do not pass.
    int quantile(double share) const;

    Fields fields() { return fields_of("values"_key(values), "weights"_key(weights)); }
};

struct Odds {
    std::uint64_t trials = 0;  ///< 0 if exact.
    std::map<std::string, Chance> outcomes;
    std::map<std::string, Distribution> measures;

    Odds(const std::vector<Measure>& measured, const std::vector<Outcome>& possible,
         std::vector<Distribution> found);
};

/// Its `trials`, its `outcomes` with their intervals, and the `values` and `weights` of its `measures`.
std::string to_json(const Odds& odds);

}  // namespace aleator
