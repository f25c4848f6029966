#include "core/dba/lists.hpp"

#include <algorithm>

namespace aleator::dba {

int army_points(const Troops& troops, const Rules& rules) {
    const Troop& troop = rules.troop(troops.type);
    const int rank = troops.regular ? rules.general_points.regular : rules.general_points.irregular;
    const int each = (troops.regular ? troop.regular_points : troop.irregular_points)[troops.grade];
    return troops.count * (each + (troops.general ? rank : 0));
}

int army_points(const ArmyList& list, const Rules& rules) {
    int points = 0;
    for (const Troops& troops : with_generals(list, rules)) points += army_points(troops, rules);
    return points;
}

int weight_of(const Element& element, const Rules& rules) {
    if (!rules.morale.equivalents) return 2;
    return element.general ? rules.morale.general_half_equivalents
                           : rules.troop(element.type).half_equivalents[element.grade];
}

ArmyList with_generals(ArmyList list, const Rules& rules) {
    constexpr int kElementsForAGeneral = 12;
    constexpr int kMostPromoted = 3;
    int size = 0;
    for (const Troops& troops : list) {
        if (troops.general && troops.count > 0) return list;
        size += troops.count;
    }
    const auto claim = [&](const Troops& troops) {
        if (troops.general || troops.count <= 0) return -1;
        return rules.kin(troops.type) == TroopType::art ? 0 : army_points(troops, rules) / troops.count;
    };
    for (int led = 0; led < std::min(size, kMostPromoted * kElementsForAGeneral);
         led += kElementsForAGeneral) {
        Troops& best = *std::ranges::max_element(list, {}, claim);
        --best.count;
        list.push_back({best.type, best.grade, best.regular, 1, true});
    }
    return list;
}

Scenario scenario_of(const BySide<ArmyList>& lists, const Rules& rules, Landscape landscape) {
    Scenario scenario{.first = attacker,
                      .roll_for_first = true,
                      .max_bounds = kListBounds,
                      .table = kListTable,
                      .objective = {},
                      .terrain = {},
                      .landscape = landscape,
                      .pits = {},
                      .armies = {},
                      .rules = rules};
    scenario.armies[defender].edge = Direction::north;
    for (const Side side : kSides) scenario.armies[side].list = lists[side];
    return scenario;
}

}  // namespace aleator::dba
