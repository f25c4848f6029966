// One battle of Britannia as a `GameSystem`, and its exact odds.
#pragma once

#include "core/campaigns/britannia/battle.hpp"
#include "core/common/schema.hpp"
#include "sim/control.hpp"
#include "sim/odds.hpp"
#include "sim/system.hpp"

namespace aleator::britannia {

struct BattleScenario {
    BySide<Force> forces{};
    BySide<Retreat> retreats{};
    bool difficult = false;
    BattleRules rules{};
    int max_rounds = 1000;

    Fields fields() {
        return fields_of("forces"_key(forces), "retreats"_key(retreats), "difficult"_key(difficult),
                         "rules"_key(rules), "max_rounds"_key(max_rounds));
    }
};

enum class Ending : std::uint8_t { destroyed, retreated, both_destroyed, max_rounds };
constexpr auto names_of(Ending /*any*/) {
    return spelt("destroyed", "retreated", "both_destroyed", "max_rounds");
}

/// A battle so far.
struct Position {
    Fight fight;
    BySide<int> withdrawn{};
};

struct BattleRound {
    BySide<std::vector<int>> dice;
    BySide<Force> survivors;  ///< Before any retreat.
    BySide<int> withdrawn;    ///< After this round.

    Fields fields() {
        return fields_of("dice"_key(dice), "survivors"_key(survivors), "withdrawn"_key(withdrawn));
    }
};

struct BattleRecord {
    std::vector<BattleRound> rounds;
    std::vector<int> codes;  ///< Of each measure.
};

/// Its measures are `winner`, `rounds`, `ending`, and each side's `_losses` and `_leader_died`. A fort counts
/// among the losses.
class BattleSystem {
  public:
    struct Scratch {};
    using Record = BattleRecord;

    static constexpr int kEngine = 1;
    static constexpr std::uint64_t kBatch = 1024;
    static constexpr int kMeasures = 7;

    /// Throws std::invalid_argument, naming the key, if the scenario breaks a rule or a limit.
    explicit BattleSystem(const BattleScenario& scenario);

    const std::vector<Measure>& measures() const { return measures_; }
    std::vector<Outcome> outcomes() const { return outcomes_of(measures_, 0); }
    static std::uint64_t batch_size() { return kBatch; }
    static std::uint64_t default_trials() { return 1'000'000; }
    double trial_seconds() const;

    static Scratch scratch() { return {}; }
    void play(Trials trials, Scratch& scratch, Recorder& recorder, const Cancel& cancel) const;
    Record replay(std::uint64_t seed, std::uint64_t trial, const Cancel& cancel) const;
    Record resolve(Dice& dice, const Cancel& cancel) const;

    /// Carries the chance of every position through each round, until under 10^-15 of battles are left.
    Odds solve(const Cancel& cancel) const;

    /// Roughly, for `solve`.
    double exact_seconds() const;

  private:
    Position start() const { return {{scenario_.forces, scenario_.difficult}}; }
    bool goes_on(const Position& position) const;
    void retreat(Position& position) const;
    std::array<int, kMeasures> codes(const Position& end) const;

    BattleScenario scenario_;
    std::vector<Measure> measures_;
};

static_assert(GameSystem<BattleSystem>);

}  // namespace aleator::britannia
