#pragma once

#include "core/dba/dba.hpp"
#include "tests/core/dba/scenarios.hpp"

namespace aleator::dba {

/// Plays trials of one scenario.
class Arena {
  public:
    explicit Arena(const Scenario& scenario) : compiled_(scenario) {}

    const Result& play(int trial, Log* log = nullptr) {
        TrialDice dice(7, trial);
        return fight(compiled_, scratch_, dice, Cancel(), log);
    }

    Log log_of(int trial) {
        Log log;
        play(trial, &log);
        return log;
    }

    /// Counts by `Winner`.
    std::array<int, 3> winners(int trials, int first = 0) {
        std::array<int, 3> counts{};
        for (int trial = first; trial < first + trials; ++trial) ++counts[ordinal(play(trial).winner)];
        return counts;
    }

  private:
    CompiledScenario compiled_;
    Scratch scratch_;
};

inline std::vector<Scenario> examples() {
    return {morlaix(), morlaix(Edition::v2_2), standard_game(), flank_attack()};
}

}  // namespace aleator::dba
