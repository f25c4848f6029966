// Who fights whom, where, and with what.
#pragma once

#include <vector>

#include "core/campaigns/excidio/state.hpp"

namespace aleator::excidio {

/// What a faction's towers, forts and fortresses add to its side of an engagement in this hex.
int support_at(const Setup& setup, const State& state, int faction, Hex hex);

/// There is one for each two enemies in contact, unless either is in a sanctuary.
std::vector<Engagement> find_engagements(const Setup& setup, const State& state);

/// Numbers the battles from 0. Engagements between the same two factions that share an army are one battle.
void group_into_battles(State& state);

/// The faction that has won one of the battle's engagements and lost none, or `kNone` if it is drawn.
int victor_of(const State& state, int battle);

/// The first engagement that has no result, or `kNone`.
int first_unfought(const State& state);

/// Each passable terrain is fought on this type of map.
inline constexpr auto kLandscapes = [] {
    using enum dba::Landscape;
    return std::array{agricultural, agricultural, wooded, hilly, wooded, marshy, mountains, mountains};
}();

int mines_of(const Setup& setup, const State& state, int faction);
std::vector<int> for_hire(const Setup& setup, int faction);
int number_of(const Units& units);

/// This many of the mercenaries that the faction may hire, taking each kind in turn. There are fewer if they
/// would cost more than `points`.
Units usual_mercenaries(const Setup& setup, int faction, int number, int points);

/// What its mines allow, less what it has chosen or has used in this round.
int mercenaries_left(const Setup& setup, const State& state, int faction);

void hire(const Setup& setup, State& state, const Order& order);

/// Deals what each faction has not yet used, a unit at a time, among the sides that have made no choice.
void share_mercenaries(const Setup& setup, State& state);

}  // namespace aleator::excidio
