// Battles between army lists, as campaigns need them: the dice lay the terrain, and each army deploys itself.
// docs/rules/army-lists.md says how.
//
//     const Rules rules = default_rules(Edition::v1_1, Preset::dbmm);   // once
//     const Result& result = fight_lists({invaders, defenders}, rules, scratch, dice, cancel);
#pragma once

#include "core/dba/dba.hpp"

namespace aleator::dba {

/// 180 by 120 cm.
inline constexpr Table kListTable{3600, 2400};
/// The ordinary game's is 60 cm square.
inline constexpr Table kDbaTable{1200, 1200};
inline constexpr int kListBounds = 48;

int army_points(const Troops& troops, const Rules& rules);
/// Counts the generals that `with_generals` would appoint.
int army_points(const ArmyList& list, const Rules& rules);

/// What its loss counts for: half morale equivalents, or 2 if the rules use none.
int weight_of(const Element& element, const Rules& rules);

/// The list itself if it has a general. Otherwise its dearest elements are promoted: one for each dozen or
/// part of one, up to three.
ArmyList with_generals(ArmyList list, const Rules& rules);

/// The scenario that `fight_lists`, of dba.hpp, plays. The invader is the attacker.
Scenario scenario_of(const BySide<ArmyList>& lists, const Rules& rules,
                     Landscape landscape = Landscape::agricultural);

}  // namespace aleator::dba
