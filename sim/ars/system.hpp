// The ARS as a `GameSystem`.
#pragma once

#include <memory>

#include "core/ars/fight.hpp"
#include "core/ars/kernel.hpp"
#include "core/ars/state.hpp"
#include "sim/system.hpp"

namespace aleator::ars {

/// Its measures are `winner`, `rounds`, `attacker_losses`, `defender_losses`, `ending`, and then
/// `attacker_character_0_died` and so on.
class System {
  public:
    using Scratch = Kernel;
    using Record = ars::Record;
    using Position = ars::Position;

    static constexpr int kEngine = 1;
    static std::uint64_t batch_size() { return Kernel::kCohort; }

    enum MeasureIndex : std::uint8_t {
        winner,
        rounds,
        attacker_losses,
        defender_losses,
        ending,
        first_death
    };

    /// Throws std::invalid_argument, naming the key, if the scenario breaks a rule or a limit.
    explicit System(const Scenario& scenario, VectorPath path = fastest_vector_path());

    const Battle& battle() const { return *battle_; }
    const std::vector<Measure>& measures() const { return measures_; }
    std::vector<Outcome> outcomes() const { return outcomes_of(measures_, winner); }
    std::uint64_t default_trials() const;
    double trial_seconds() const;

    static int losses_measure(Side side) { return side == attacker ? attacker_losses : defender_losses; }
    int death_measure(Side side, int character) const {
        return first_death + (side == defender ? battle_->forces[attacker].character_count() : 0) + character;
    }

    /// Its trials and its solver then begin here.
    void resume(const Position& position);

    Kernel scratch() const;
    void play(Trials trials, Kernel& kernel, Recorder& recorder, const Cancel& cancel) const;

    Record replay(std::uint64_t seed, std::uint64_t trial, const Cancel& cancel) const {
        return ars::replay(*battle_, seed, trial, cancel);
    }
    Record resolve(Dice& dice, const Cancel& cancel) const { return fight(*battle_, dice, cancel); }

  private:
    void write(const Standing& standing, RoundLog& log) const;
    void report_end(const State<int>& state, Trials trials, const Kernel::Report& report) const;

    std::shared_ptr<const Battle> battle_;  ///< Shared with the measures that decode losses.
    std::vector<Measure> measures_;
    VectorPath path_;
    std::optional<State<int>> ended_;  ///< It is here if the battle was resumed at its end.
};

static_assert(GameSystem<System>);

}  // namespace aleator::ars
