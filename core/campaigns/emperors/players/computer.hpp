// The computer's decisions. It reads the state, which is open to every player, and rolls its own dice.
#pragma once

#include "core/campaigns/emperors/emperors.hpp"

namespace aleator::emperors {

/// A legal answer to any question but a battle or a raid, in the temperament of the player who is asked.
Action decide(const Setup& setup, const State& state, Question question, Dice& dice);

/// The answer of a player who has left this question open: he passes, stays loyal, holds, stands, sends no
/// troops, names no deputy, and retreats to the safest area.
Action usual_action(const Setup& setup, const State& state, Question question);

/// Every sensible answer to a question that `decide` thinks about. No move ends in a mutiny.
std::vector<Action> choices(const Setup& setup, const State& state, Question question);

/// The best troops that `points` will buy from an army, leaving it a legion's worth. They are taken from it.
Troops detach(const Setup& setup, Troops& army, int points);

/// A player's estimate, in percent, that the first army beats the second.
int chance_against(const Troops& own, const Troops& other);

}  // namespace aleator::emperors
