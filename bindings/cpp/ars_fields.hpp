// The keys of ARS scenarios and armies, for plain.hpp.
#pragma once

#include "bindings/cpp/system.hpp"
#include "core/ars/scenario.hpp"

namespace aleator::ars {

ALEATOR_FIELDS(Profile, FIELD(ws), FIELD(s), FIELD(t), FIELD(w), FIELD(i), FIELD(a), FIELD(save), FIELD(ward))
ALEATOR_FIELDS(Contingent, FIELD(profile), FIELD(men), FIELD(unbreakable))
ALEATOR_FIELDS(Character, FIELD(profile), FIELD(rank))
ALEATOR_FIELDS(Army, FIELD(troops), FIELD(characters), FIELD(morale), FIELD(fortified))
ALEATOR_FIELDS(RankRules, FIELD(retinue), FIELD(morale))
ALEATOR_FIELDS(Rules, FIELD(group_size), FIELD(break_point), FIELD(break_step), FIELD(meeting_die),
               FIELD(contact), FIELD(defence_mode), FIELD(max_rounds), FIELD(ranks))
ALEATOR_FIELDS(Scenario, FIELD(armies), FIELD(defence), FIELD(duel), FIELD(rules))

}  // namespace aleator::ars
