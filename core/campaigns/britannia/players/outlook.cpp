#include "core/campaigns/britannia/players/outlook.hpp"

namespace aleator::britannia {
namespace {

std::uint32_t key_of(const Fight& fight) {
    std::uint32_t key = fight.difficult ? 1 : 0;
    for (const Force& force : fight.forces)
        key =
            key << 14U | force.armies << 8 | force.elite << 2 | (force.fort ? 2 : 0) | (force.leader ? 1 : 0);
    return key;
}

}  // namespace

Outlook Outlooks::of(const BattleRules& rules, Fight fight) {  // NOLINT(misc-no-recursion)
    Outlook outlook;
    if (!fight.is_on()) {
        for (const Side side : kSides) {
            outlook.holds[side] = fight.forces[side].size() > 0 ? 1 : 0;
            outlook.left[side] = static_cast<float>(fight.forces[side].mobile());
        }
        return outlook;
    }
    if (const auto found = known_.find(key_of(fight)); found != known_.end()) return found->second;

    const std::vector<Remnant> attackers = remnants(rules, fight, attacker);
    const std::vector<Remnant> defenders = remnants(rules, fight, defender);
    // A round in which nobody falls is divided out.
    const double bloody = 1 - attackers[0].chance * defenders[0].chance;
    for (const Remnant& one : attackers) {
        for (const Remnant& other : defenders) {
            if (BySide<Force>{one.force, other.force} == fight.forces) continue;
            const Outlook next = of(rules, {{one.force, other.force}, fight.difficult});
            const auto chance = static_cast<float>(one.chance * other.chance / bloody);
            for (const Side side : kSides) {
                outlook.holds[side] += chance * next.holds[side];
                outlook.left[side] += chance * next.left[side];
            }
        }
    }
    return known_[key_of(fight)] = outlook;
}

}  // namespace aleator::britannia
