// Who fights whom, where, and with what.
#pragma once

#include <vector>

#include "core/campaigns/excidio/state.hpp"

namespace aleator::excidio {

/// What a faction's towers, forts and fortresses add to its side of an engagement in this hex.
int support_at(const Setup& setup, const State& state, int faction, Hex hex);

/// One for each two enemies in contact, unless either is in a sanctuary.
std::vector<Engagement> find_engagements(const Setup& setup, const State& state);

/// Numbers the battles from 0. Engagements between the same two factions that share an army are one battle.
void group_into_battles(State& state);

/// The faction that has won one of the battle's engagements and lost none, or `kNone` if it is drawn.
int victor_of(const State& state, int battle);

dba::Landscape landscape_of(Terrain terrain);

int mines_of(const Setup& setup, const State& state, int faction);

/// This many of the mercenaries that the faction may hire, taking each kind in turn. Fewer if they would
/// cost more than `points`.
Units usual_mercenaries(const Setup& setup, int faction, int number, int points);

Objection object_to_hiring(const Setup& setup, const State& state, int engagement, Side side,
                           const Units& units);

/// Deals what each faction has not yet used, a unit at a time, among the sides that have made no choice.
void share_mercenaries(const Setup& setup, State& state);

}  // namespace aleator::excidio
