#include "sim/odds.hpp"

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "core/common/json/json.hpp"

namespace aleator {
namespace {

double total_weight(const Distribution& distribution) {
    return std::accumulate(distribution.weights.begin(), distribution.weights.end(), 0.0);
}

template <class Function>
double expectation(const Distribution& distribution, Function function) {
    double sum = 0;
    for (std::size_t at = 0; at < distribution.values.size(); ++at) {
        sum += distribution.weights[at] * function(distribution.values[at]);
    }
    return distribution.values.empty() ? 0 : sum / total_weight(distribution);
}

}  // namespace

Chance clopper_pearson(std::uint64_t successes, std::uint64_t trials, double risk) {
    if (trials == 0 || successes > trials)
        throw std::invalid_argument("a chance needs successes <= trials, and a trial");
    const auto wins = static_cast<double>(successes);
    const auto losses = static_cast<double>(trials - successes);
    return {wins / static_cast<double>(trials),
            successes == 0 ? 0 : boost::math::ibeta_inv(wins, losses + 1, risk / 2),
            successes == trials ? 1 : boost::math::ibeta_inv(wins + 1, losses, 1 - risk / 2)};
}

Distribution Distribution::of(const Measure& measure, int first_code, std::span<const double> weights,
                              std::uint64_t trials) {
    Distribution result{{}, {}, trials};
    for (int at = 0; at < std::ssize(weights); ++at) {
        if (weights[at] == 0) continue;
        const int value = measure.decode ? measure.decode(first_code + at) : first_code + at;
        if (result.values.empty() || result.values.back() != value) {
            result.values.push_back(value);
            result.weights.push_back(0);
        }
        result.weights.back() += weights[at];
    }
    return result;
}

std::vector<double> Distribution::chances() const {
    std::vector<double> result = weights;
    for (double& weight : result)
        weight = trials > 0 ? weight / static_cast<double>(trials) : std::min(weight, 1.0);
    return result;
}

Chance Distribution::chance(int value) const {
    const auto found = std::ranges::lower_bound(values, value);
    const double weight = found != values.end() && *found == value ? weights[found - values.begin()] : 0;
    if (trials > 0) return clopper_pearson(static_cast<std::uint64_t>(weight), trials, risk);
    const double p = std::min(weight, 1.0);  // Rounding can carry a certainty just past 1.
    return {p, p, p};
}

double Distribution::tail() const { return trials > 0 ? 0 : std::max(0.0, 1 - total_weight(*this)); }

double Distribution::mean() const {
    return expectation(*this, [](double value) { return value; });
}

double Distribution::standard_deviation() const {
    return std::sqrt(
        expectation(*this, [centre = mean()](double value) { return (value - centre) * (value - centre); }));
}

int Distribution::quantile(double share) const {
    double wanted = share * total_weight(*this);
    for (std::size_t at = 0; at < values.size(); ++at) {
        wanted -= weights[at];
        if (wanted <= 0) return values[at];
    }
    return values.empty() ? 0 : values.back();
}

Odds::Odds(const std::vector<Measure>& measured, const std::vector<Outcome>& possible,
           std::vector<Distribution> found)
    : trials(found.front().trials) {
    for (const Outcome& outcome : possible)
        outcomes[outcome.name] = found[outcome.measure].chance(outcome.code);
    for (std::size_t at = 0; at < found.size(); ++at) measures[measured[at].name] = std::move(found[at]);
}

std::string to_json(const Odds& odds) {
    struct Written {
        std::uint64_t trials;
        Named<Chance> outcomes;
        Named<Distribution> measures;

        Fields fields() {
            return fields_of("trials"_key(trials), "outcomes"_key(outcomes), "measures"_key(measures));
        }
    };
    return to_json(Written{odds.trials,
                           {odds.outcomes.begin(), odds.outcomes.end()},
                           {odds.measures.begin(), odds.measures.end()}});
}

}  // namespace aleator
