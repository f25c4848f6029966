// One battle of Britannia as a `GameSystem`, and its exact odds.
#pragma once

#include "core/campaigns/britannia/battle.hpp"
#include "core/common/schema.hpp"
#include "sim/control.hpp"
#include "sim/exact_cost.hpp"
#include "sim/odds.hpp"
#include "sim/system.hpp"

namespace aleator::britannia {

inline constexpr int kMaxBattleRounds = 1000;

enum class BattleTerrain : std::uint8_t { clear, difficult };
constexpr auto names_of(BattleTerrain /*any*/) { return spelt("clear", "difficult"); }

struct BattleArmy {
    std::string name{};
    int armies = 0;
    int cavalry = 0;
    int romans = 0;
    bool fort = false;
    std::string leader{};  ///< It is his name, or empty if there is none.
    Retreat retreat{};

    Force force() const { return {armies, cavalry + romans, fort, !leader.empty()}; }

    Fields fields() {
        return fields_of("name"_key(name), "armies"_key(armies, 0, kMaxArmies),
                         "cavalry"_key(cavalry, 0, kMaxCavalry), "romans"_key(romans, 0, kMaxArmies),
                         "fort"_key(fort), "leader"_key(leader), "retreat"_key(retreat, 0, kMaxBattleRounds));
    }
};

struct BattleScenario {
    BattleTerrain terrain = BattleTerrain::clear;
    int max_rounds = kMaxBattleRounds;
    BySide<BattleArmy> sides{};
    BattleRules rules{};

    Fields fields() {
        return fields_of("terrain"_key(terrain), "max_rounds"_key(max_rounds, 1, kMaxBattleRounds),
                         flattened(sides).by<Side>().required(), "rules"_key(rules));
    }
};

enum class BattleEnding : std::uint8_t { destroyed, retreated, both_destroyed, max_rounds };
constexpr auto names_of(BattleEnding /*any*/) {
    return spelt("destroyed", "retreated", "both_destroyed", "max_rounds");
}

struct SideInRound {
    std::vector<int> dice{};
    Force survivors{};  ///< They are counted before any retreat.
    int withdrawn = 0;  ///< These left after this round.

    Fields fields() {
        return fields_of("dice"_key(dice), "survivors"_key(survivors), "withdrawn"_key(withdrawn));
    }
};

struct BattleRound {
    int round = 0;
    std::string_view type = "round";
    BySide<SideInRound> sides{};

    Fields fields() { return fields_of("round"_key(round), "type"_key(type), flattened(sides).by<Side>()); }
};

struct BattleResult {
    Winner winner = Winner::draw;
    BattleEnding ending = BattleEnding::max_rounds;
    int rounds = 0;
    BySide<int> losses{};
    BySide<bool> leader_died{};

    Fields fields() {
        return fields_of("winner"_key(winner), "ending"_key(ending), "rounds"_key(rounds),
                         "losses"_key(losses).by<Side>(), "leader_died"_key(leader_died).by<Side>());
    }
};

struct BattleRecord {
    BattleResult result{};
    std::vector<BattleRound> events{};

    Fields fields() { return fields_of(flattened(result), "events"_key(events)); }
};

/// Its measures are `winner`, `rounds`, `ending`, and each side's `_losses` and `_leader_died`. A fort counts
/// among the losses.
class BattleSystem {
  public:
    struct Scratch {};
    using Record = BattleRecord;

    /// A position is a battle so far.
    struct Position {
        Fight fight;
        BySide<int> withdrawn{};

        Fields fields() {
            return fields_of("forces"_key(fight.forces), "rounds"_key(fight.rounds),
                             "withdrawn"_key(withdrawn));
        }
    };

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

    /// Its trials and its solver then begin here, once the last round's retreats have been made.
    void resume(const Position& position);

    static Scratch scratch() { return {}; }
    void play(Trials trials, Scratch& scratch, Recorder& recorder, const Cancel& cancel) const;
    Record replay(std::uint64_t seed, std::uint64_t trial, const Cancel& cancel) const;
    Record resolve(Dice& dice, const Cancel& cancel) const;

    /// Carries the chance of every position through each round, until under 10^-15 of battles are left.
    Odds solve(Control& control) const;
    ExactCost exact_cost() const;

  private:
    bool goes_on(const Position& position) const;
    void retreat(Position& position) const;
    BattleResult result(const Position& end) const;

    BattleScenario scenario_;
    Fight start_;
    Position from_;
    std::vector<Measure> measures_;
};

static_assert(GameSystem<BattleSystem>);

}  // namespace aleator::britannia
