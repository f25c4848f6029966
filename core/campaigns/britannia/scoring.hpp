// The cards and the titles.
#pragma once

#include "core/campaigns/britannia/board.hpp"

namespace aleator::britannia {

/// What the killer's best line pays for one of the victim's pieces, in this turn.
int bounty(const Board& board, int killer, bool own_turn, int victim, Quarry quarry);

/// What this nation's card pays when the killer slays the victim's leader, whoever the killer is.
int blood_money(const Board& board, int nation, int killer, int victim);

/// This must come before the losses leave the board.
void score_kills(Board& board, int killer, int victim, int area, Host killed, bool fort, bool leader);

/// Pays the `occupy` lines for what the nation now holds.
void claim(Board& board, int nation);

/// A vote for `kNone`, or for a nation with no English area, counts for nobody.
void cast_vote(Board& board, int nation, int choice);

void score_turn_opening(Board& board);
void score_own_turn(Board& board);
void score_turn_end(Board& board);

/// Whether the die for Brittany is to be rolled in this phase.
bool is_brittany_due(const Board& board);
void roll_for_brittany(Board& board, Dice& dice);

}  // namespace aleator::britannia
