// The cards and the titles.
#pragma once

#include "core/campaigns/britannia/mind.hpp"

namespace aleator::britannia {

/// What the killer's best line pays for one of the victim's pieces, in this turn.
int bounty(const Board& board, int killer, bool own_turn, int victim, Quarry quarry);

/// What this nation's card pays when the killer slays the victim's leader, whoever the killer is.
int blood_money(const Board& board, int nation, int killer, int victim);

/// Call it before the losses leave the board.
void score_kills(Board& board, int killer, int victim, int area, Host killed, bool fort, bool leader);

/// Pays the `occupy` lines for what the nation now holds.
void claim(Board& board, int nation);

void count_holdings(Board& board, int nation, bool own_turn);

/// None if nobody is.
int high_king(const Board& board);

void score_turn_opening(Board& board);
void score_own_turn(Board& board);
void score_turn_end(Board& board, const Minds& minds);

/// The die for Brittany, if it is to be rolled in this phase.
bool is_brittany_due(const Board& board);
void roll_for_brittany(Board& board, Dice& dice);

}  // namespace aleator::britannia
