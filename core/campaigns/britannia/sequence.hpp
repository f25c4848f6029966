// The sequence of play. Each of these answers the pending question, and plays on to the next.
#pragma once

#include "core/campaigns/britannia/movement.hpp"

namespace aleator::britannia {

void open_turn(Board& board);

/// A phase starts before the mover places anything, and `end_moves` follows its last move.
void start_phase(Board& board);

/// Throws std::logic_error if the moves as a whole break a rule, so check people's orders first.
void end_moves(Board& board, Movement& movement, Dice& dice, std::span<const Order> orders = {});

/// Takes one of the agenda's choices.
void choose(Board& board, int choice, Dice& dice);

}  // namespace aleator::britannia
