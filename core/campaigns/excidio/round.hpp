// The order of a round, as a state machine. It rolls no dice and makes no choices.
#pragma once

#include <vector>

#include "core/campaigns/excidio/state.hpp"
#include "core/common/chronicle.hpp"

namespace aleator::excidio {

/// Each faction's armies stand in its first starting points, with its usual pool.
State opening(const Setup& setup);

Question pending(const Setup& setup, const State& state);

/// Plays orders that pass `check_action`, and plays on to the next question.
void play(const Setup& setup, State& state, Action orders, Chronicle* chronicle);

/// Each army's structure. One that has not chosen takes its usual one, unless a friend has chosen that.
std::vector<int> starts_of(const Setup& setup, const State& state, const Action& orders);

/// A faction that gives no `start` order stays as it is placed.
void deploy(const Setup& setup, State& state, int faction, const Action& orders);

int starts_lost(const Setup& setup, const State& state, int faction);
bool is_spent(const Setup& setup, const Army& army);

/// The factions with the most victory points and, of those, the most structures.
Seats leaders(const State& state);

}  // namespace aleator::excidio
