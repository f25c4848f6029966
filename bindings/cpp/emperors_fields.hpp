// The keys of the Four Emperors' scenarios, states and decisions, for plain.hpp.
#pragma once

#include "bindings/cpp/dba_fields.hpp"
#include "core/campaigns/emperors/questions.hpp"
#include "core/campaigns/emperors/setup.hpp"

namespace aleator::emperors {

ALEATOR_NAMES(Ask, kAskNames)
ALEATOR_NAMES(Battles, kBattlesNames)
ALEATOR_NAMES(Phase, kPhaseNames)
ALEATOR_NAMES(Role, kRoleNames)
ALEATOR_NAMES(Station, kStationNames)
ALEATOR_NAMES(Temperament, kTemperamentNames)
ALEATOR_NAMES(Troop, kTroopNames)

// The scenario.
ALEATOR_FIELDS(Rules, FIELD(turns), FIELD(army_points), FIELD(border_points), FIELD(reinforcement_points),
               FIELD(withdraw_on), FIELD(emperor_restriction), FIELD(battles), FIELD(coin_breaks))
ALEATOR_FIELDS(Area, FIELD(name), FIELD(land), FIELD(sea))
ALEATOR_FIELDS(Character, FIELD(name), FIELD(area), FIELD(station), FIELD(list), FIELD(temperament),
               FIELD(successor))
ALEATOR_FIELDS(People, FIELD(name), FIELD(mix))
ALEATOR_FIELDS(Scenario, FIELD(rules), FIELD(areas), FIELD(rome), FIELD(characters), FIELD(throne_list),
               FIELD(garrison_list), FIELD(peoples), FIELD(table))

// The state. Campaign folders store it under these names.
ALEATOR_FIELDS(Army, FIELD(list), FIELD(lowered), FIELD(morale), FIELD(full_morale))
ALEATOR_FIELDS(Service, FIELD(games), FIELD(points))
ALEATOR_FIELDS(Player, FIELD(role), FIELD(army), FIELD(morale_cap), FIELD(area), FIELD(came_from),
               FIELD(has_moved), FIELD(is_rebel), FIELD(is_replaced), FIELD(border_list),
               FIELD(reinforcements), FIELD(as_king), FIELD(as_general))
ALEATOR_FIELDS(Clash, FIELD(area), FIELD(seats))
ALEATOR_FIELDS(Raid, FIELD(king), FIELD(people), FIELD(general))
ALEATOR_FIELDS(Annals, FIELD(rebellions), FIELD(usurpations), FIELD(throne_battles), FIELD(rebel_victories))
ALEATOR_FIELDS(State, FIELD(turn), FIELD(phase), FIELD(next), FIELD(players), FIELD(order), FIELD(emperor),
               FIELD(usurper), FIELD(slayer), FIELD(crowned), FIELD(owes_list), FIELD(retreating),
               FIELD(clashes), FIELD(raids), FIELD(barbarian_score), FIELD(roman_score), FIELD(annals))

// Decisions.
ALEATOR_FIELDS(Question, FIELD(ask), FIELD(seat))
ALEATOR_FIELDS(Verdict, FIELD(broken), FIELD(invader_points))
ALEATOR_FIELDS(Answer, FIELD(rebels), FIELD(to), FIELD(via), FIELD(brigade), FIELD(list), FIELD(sent),
               FIELD(deputy), FIELD(verdict))

}  // namespace aleator::emperors
