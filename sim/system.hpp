// What a game must offer to be run many times. The runner and the bindings are written once, against this.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/common/cancel.hpp"
#include "core/common/dice/dice.hpp"
#include "core/common/trials.hpp"

namespace aleator {

/// Something that trials report as small whole numbers, called codes. A tally counts each code.
struct Measure {
    std::string name;

    /// If the codes are categories, their names.
    std::vector<std::string> labels{};

    /// If the codes stand for sparse values, the value of each. It must never fall as the code rises.
    std::function<int(int)> decode{};

    /// False if a trial reports it any number of times, as for the places where elements die.
    bool once_a_trial = true;

    /// True if it has a value after every round, which its system writes in any `RoundLog`.
    bool by_round = false;
};

/// A way for a trial to turn out: one code of one measure. Outcomes may overlap, as shared wins do.
struct Outcome {
    std::string name;
    int measure;
    int code;
};

/// How trials stood after each of their rounds. Each trial's rounds are added in order.
struct RoundLog {
    std::vector<std::int32_t> offsets;
    std::vector<std::int32_t> rounds;
    /// Each measure that is `by_round` has one for each offset.
    std::vector<std::vector<std::int32_t>> codes;

    void add(int round, std::span<const std::int32_t> trials) {
        offsets.insert(offsets.end(), trials.begin(), trials.end());
        rounds.resize(offsets.size(), round);
    }
};

/// Takes the codes of many trials at a time. Each trial is named by its offset in the range being played.
class Recorder {
  public:
    using Column = std::span<const std::int32_t>;

    virtual ~Recorder() = default;

    /// If false, only the number of offsets is read.
    virtual bool wants_offsets() const = 0;

    /// It is null unless every round is wanted.
    virtual RoundLog* round_log() { return nullptr; }

    virtual void record(int measure, Column offsets, Column codes) = 0;
    virtual void record_alike(int measure, Column offsets, std::int32_t code) = 0;
};

/// A compiled scenario. It is shared between threads, and each has its own `Scratch`.
template <class S>
concept GameSystem = requires(const S& system, typename S::Scratch& scratch, Trials trials,
                              Recorder& recorder, Dice& dice, const Cancel& cancel) {
    /// The most trials that one call to `play` takes.
    { system.batch_size() } -> std::same_as<std::uint64_t>;
    /// A count that takes seconds at most. It depends on the scenario alone.
    { system.default_trials() } -> std::same_as<std::uint64_t>;
    /// Roughly what a trial costs one core.
    { system.trial_seconds() } -> std::same_as<double>;
    { system.measures() } -> std::convertible_to<std::vector<Measure>>;
    { system.outcomes() } -> std::convertible_to<std::vector<Outcome>>;
    { system.scratch() } -> std::same_as<typename S::Scratch>;
    system.play(trials, scratch, recorder, cancel);
    /// One trial, exactly as `play` plays it.
    { system.replay(trials.seed, trials.first, cancel) } -> std::same_as<typename S::Record>;
    /// One game with a GM's dice.
    { system.resolve(dice, cancel) } -> std::same_as<typename S::Record>;
};

/// The outcomes of a measure whose every category is one.
inline std::vector<Outcome> outcomes_of(const std::vector<Measure>& measures, int measure) {
    std::vector<Outcome> outcomes;
    for (const std::string& label : measures[measure].labels) {
        outcomes.push_back({label, measure, static_cast<int>(outcomes.size())});
    }
    return outcomes;
}

template <class Names>
std::vector<std::string> labels_from(const Names& names) {
    return {names.begin(), names.end()};
}

}  // namespace aleator
