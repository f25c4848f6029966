// The keys of ARS scenarios and armies, for plain.hpp.
#pragma once

#include "bindings/cpp/system.hpp"
#include "core/ars/battle.hpp"
#include "core/ars/ending.hpp"
#include "core/ars/races.hpp"

namespace aleator::ars {

ALEATOR_FIELDS(Profile, FIELD(ws), FIELD(s), FIELD(t), FIELD(w), FIELD(i), FIELD(a), FIELD(save), FIELD(ward))
ALEATOR_FIELDS(Race, FIELD(name), FIELD(troops), FIELD(lord), FIELD(hero), FIELD(unbreakable))
ALEATOR_FIELDS(Contingent, FIELD(profile), FIELD(men), FIELD(unbreakable))
ALEATOR_FIELDS(Character, FIELD(profile), FIELD(rank))
ALEATOR_FIELDS(Army, FIELD(troops), FIELD(characters), FIELD(morale), FIELD(fortified))
ALEATOR_FIELDS(RankRules, FIELD(retinue), FIELD(morale))
ALEATOR_FIELDS(Rules, FIELD(group_size), FIELD(break_point), FIELD(break_step), FIELD(meeting_die),
               FIELD(contact), FIELD(defence_mode), FIELD(max_rounds), FIELD(ranks))
ALEATOR_FIELDS(Scenario, FIELD(armies), FIELD(defence), FIELD(duel), FIELD(rules))
ALEATOR_FIELDS(Body, FIELD(men), FIELD(groups))
ALEATOR_FIELDS(Force, FIELD(men), FIELD(morale), FIELD(unbreakable), FIELD(break_point),
               visit("troops", &Force::bodies))

}  // namespace aleator::ars
