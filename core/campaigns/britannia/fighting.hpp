// The battles that follow a nation's moves, and the raiders' way home. A function here that returns a bool
// tells whether it has put a question.
#pragma once

#include "core/campaigns/britannia/board.hpp"

namespace aleator::britannia {

/// Battles are fought in the order in which the moves first entered each area. The agenda's bands are left
/// with their survivors.
bool fight_battles(Board& board, Dice& dice);

/// Answers `Ask::withdrawal` or `Ask::refuge`.
bool retreat(Board& board, int choice);

bool recall_raiders(Board& board);
void send_home(Board& board, const Band& band, int armies);

}  // namespace aleator::britannia
