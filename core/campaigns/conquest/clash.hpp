// One battle between the armies of a campaign, and what it does to them.
#pragma once

#include "core/campaigns/conquest/world.hpp"

namespace aleator::conquest {

/// Armies that fight as one.
struct Host {
    std::vector<Army*> armies;
    ars::Duel duel = ars::Duel::chance;  ///< The most that its orders offer.

    int men() const;

    /// Whose armies are largest together. The first such, on a tie.
    int commander() const;
    bool can_fight(const Rules& rules) const;
};

/// Takes off the losses, kills the dead, changes morale, and rolls for damage to the defences that took part.
Winner clash(const World& world, const BySide<Host>& hosts, int territory, Ground ground,
             Battlefield& battlefield);

constexpr int morale_change(Winner winner, Side side) {
    if (winner == Winner::draw) return 0;
    return winner == victory_for(side) ? 1 : -1;
}

}  // namespace aleator::conquest
