// The battle that the game waits for: who fights it, and what its result does to them.
#pragma once

#include "core/campaigns/conquest/world.hpp"
#include "core/common/dice/tables.hpp"

namespace aleator::conquest {

/// Armies that fight as one.
struct Host {
    std::vector<Army*> armies;
    ars::Duel duel = ars::Duel::chance;  ///< This is the most that its orders offer.

    int men() const;

    /// The player whose armies are largest together, or the first such.
    int commander() const;
    bool can_fight(const Rules& rules) const;
};

Host host_of(const State& state, const std::vector<int>& columns);
BySide<Host> hosts_of(const State& state);

/// The pending battle as the ARS fights it.
struct Engagement {
    int territory = kNobody;
    Ground ground = Ground::territory;
    ars::Scenario battle{};
    BySide<std::vector<int>> players{};     ///< Each contingent is one player's.
    BySide<std::vector<int>> characters{};  ///< These are their ids.

    Fields fields() {
        return fields_of("territory"_key(territory), "ground"_key(ground), "battle"_key(battle),
                         "players"_key(players), "characters"_key(characters));
    }
};

Engagement engagement_of(const Scenario& scenario, const State& state);
BattleResult fight_by_tables(const Engagement& engagement, TableCache& cache, Dice& dice,
                             const Cancel& cancel);
Refusal check_result(const Engagement& engagement, const BattleResult& result);

/// Takes off the losses, kills the dead, changes morale, and rolls for damage to the defences that took part.
void apply_result(const World& world, const BySide<Host>& hosts, const BattleResult& result);

constexpr int morale_change(Winner winner, Side side) {
    if (winner == Winner::draw) return 0;
    return winner == victory_for(side) ? 1 : -1;
}

}  // namespace aleator::conquest
