// What is legal. An umpire's typed orders and the computer's choices both pass through here.
#pragma once

#include "core/campaigns/emperors/actions.hpp"
#include "core/campaigns/emperors/setup.hpp"

namespace aleator::emperors {

/// Why `answer` will not do, if it will not.
Refusal check_action(const Setup& setup, const State& state, Question question, const Action& action);

/// The limits that every list has always kept to.
Refusal check_list(const Setup& setup, Station station, const Troops& list);
/// A list that is chosen now must keep to the maxima too.
Refusal check_choice(const Setup& setup, Station station, const Troops& list);

/// What no other army's move could make legal: the map and the season.
Refusal check_route(const Map& map, Season season, int from, int via, int to);

Refusal check_move(const Map& map, const State& state, int seat, int via, int to);

/// For a withdrawal before a battle, and a retreat after one.
Refusal check_refuge(const Map& map, const State& state, int seat, int to);
Areas refuges(const Map& map, const State& state, int seat);

Refusal check_deputy(const State& state, int seat);

/// "What is wrong; what would work". `seat` is whose answer it was. Refusals to lists need no `state`.
std::string explain(const Setup& setup, const State& state, int seat, const Refusal& refusal);

/// The morale that a move costs.
constexpr int move_cost(Season season, int via, int to) {
    return to != kNowhere && (via != kNowhere || season == Season::winter) ? 1 : 0;
}

/// Which limits his list must keep to as emperor.
Station throne_station(const Setup& setup, int seat);

/// True if he is an eliminated player who holds a frontier against a raid this season.
bool can_be_reinforced(const State& state, int seat);

/// His army as it would fight now: downgraded, and without what he has sent to the frontier.
Troops troops_in_battle(const State& state, int seat);

}  // namespace aleator::emperors
