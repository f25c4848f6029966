// The DBA variant as a `GameSystem`.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/dba/file.hpp"
#include "sim/course.hpp"
#include "sim/dba/arena.hpp"
#include "sim/dba/play/contest.hpp"
#include "sim/dba/setting.hpp"
#include "sim/system.hpp"

namespace aleator::dba {

struct Record {
    Result result;
    Log log;

    Fields fields() { return fields_of("result"_key(result), flattened(log)); }
};

/// docs/reference/api.md lists its measures, as the columns of `trials`. Each side has two more, which count
/// elements: `attacker_fates` by troop type and fate, and `attacker_deaths` by the square of the `Grid` where
/// they fell.
class System {
  public:
    using Scratch = Arena;
    using Record = dba::Record;
    using State = dba::State;

    static constexpr int kEngine = 4;
    std::uint64_t batch_size() const { return searching_effort() > 0 ? 1 : 32; }

    /// Elements times bounds. Past this, a record's frames would fill memory.
    static constexpr int kMaxRecordSize = 250'000;

    /// Throws std::invalid_argument, naming the key, if the scenario breaks a rule or a limit.
    explicit System(const Scenario& scenario);
    explicit System(const ScenarioFile& file) : System(scenario_of(file)) {}

    const Contest& game() const { return game_; }
    const std::vector<Measure>& measures() const { return measures_; }
    std::vector<aleator::Outcome> outcomes() const { return outcomes_of(measures_, 0); }
    std::uint64_t default_trials() const;
    double trial_seconds() const;

    void take(Course<State> course);

    Scratch scratch() const { return arenas_(); }
    void play(Trials trials, Scratch& scratch, Recorder& recorder, const Cancel& cancel) const;

    /// Both throw std::length_error if the battle passes `kMaxRecordSize`.
    Record replay(std::uint64_t seed, std::uint64_t trial, const Cancel& cancel) const;
    Record resolve(Dice& dice, const Cancel& cancel) const;

  private:
    void measure(Measure measure, std::function<int(const Result&)> read);
    void measure_side(Side side, const Rules& rules);
    void measure_pits();
    double searching_effort() const;
    void write_bounds(const Result& result, std::int32_t offset, RoundLog& log) const;
    void record_elements(const Result& result, Recorder& recorder, Recorder::Column trial) const;

    Contest game_;
    std::vector<ElementInfo> elements_;
    std::function<Arena()> arenas_;
    Grid grid_;
    int max_bounds_;
    std::vector<Measure> measures_;
    std::vector<std::function<int(const Result&)>> readers_;  ///< For the measures that are once a trial.
};

static_assert(GameSystem<System>);

}  // namespace aleator::dba
