#include "core/campaigns/britannia/scoring.hpp"

#include <algorithm>

namespace aleator::britannia {
namespace {

bool applies(const CardLine& line, Deed deed, int turn, bool own_turn) {
    return line.deed == deed && has(line.turns, turn) && (own_turn || !line.own_turn);
}

/// The most that a line pays for a piece. Cavalry are armies too.
int best_bounty(const Board& board, const CardLine& line, int nation, int victim, Quarry quarry) {
    const bool is_army = quarry == Quarry::army || quarry == Quarry::cavalry;
    const int who = quarry == Quarry::leader ? board.state.nations[victim].leader : victim;
    int best = 0;
    for (const Bounty& offer : line.bounties) {
        const bool is_rebel =
            offer.quarry == Quarry::rebel && has(board.state.nations[nation].rebels, victim);
        const bool fits = offer.quarry == quarry || (is_army && (offer.quarry == Quarry::army || is_rebel));
        if (fits && who != kNone && has(offer.whose, who)) best = std::max(best, offer.points);
    }
    return best;
}

Places dominion(const Board& board, int nation) {
    return board.held(nation) | (board.setup.nations[nation].roman ? board.subjects() : 0);
}

void count_holdings(Board& board, int nation, bool own_turn) {
    const auto counts = [&](const CardLine& line) {
        return applies(line, Deed::hold, board.turn(), own_turn) && line.own_turn == own_turn;
    };
    if (std::ranges::none_of(board.setup.nations[nation].card, counts)) return;
    for (const int area : Each{dominion(board, nation)})
        board.award(nation, board.setup.hold_points(nation, board.turn(), own_turn, area), Deed::hold, area);
}

int high_king(const Board& board) {
    const HighKing& title = board.setup.rules.high_king;
    const Nations claimants = those_of(title.nations & board.setup.everyone(), [&](int nation) {
        return size_of(board.held(nation) & title.realm) >= title.areas;
    });
    for (const int nation : Each{claimants}) {
        if (claimants == bit(nation) || (board.held(nation) & title.seat) != 0) return nation;
    }
    return kNone;
}

void crown(Board& board, int nation, int points, Deed title) {
    note(board.chronicle, "crowned", {{"nation", nation}, {"deed", title}});
    board.award(nation, points, title);
}

void elect_bretwalda(Board& board) {
    const Rules& rules = board.setup.rules;
    const auto& votes = board.state.agenda.votes;
    const int first = best_of(board.setup.everyone(), [&](int nation) { return votes[nation]; });
    if (2 * votes[first] > size_of(rules.england & board.setup.areas & ~board.empty()))
        crown(board, first, rules.bretwalda.points, Deed::bretwalda);
}

void find_king(Board& board) {
    const Title& king = board.setup.rules.king;
    const Nations all = board.setup.everyone();
    const auto areas = [&](int nation) { return board.english_areas(nation); };
    const int first = best_of(all, areas);
    const int second = best_of(all & ~bit(first), areas);
    if (areas(first) < king.areas || areas(first) < king.lead * areas(second) ||
        areas(first) == areas(second))
        return;
    crown(board, first, king.points, Deed::king);
    board.state.nations[first].growth += king.armies * board.setup.rules.army_cost;
}

}  // namespace

int bounty(const Board& board, int killer, bool own_turn, int victim, Quarry quarry) {
    int best = 0;
    for (const CardLine& line : board.setup.nations[killer].card) {
        if (applies(line, Deed::kill, board.turn(), own_turn))
            best = std::max(best, best_bounty(board, line, killer, victim, quarry));
    }
    return best;
}

int blood_money(const Board& board, int nation, int killer, int victim) {
    int best = 0;
    for (const CardLine& line : board.setup.nations[nation].card) {
        if (applies(line, Deed::death, board.turn(), nation == board.mover()) && has(line.killers, killer))
            best = std::max(best, best_bounty(board, line, nation, victim, Quarry::leader));
    }
    return best;
}

void score_kills(Board& board, int killer, int victim, int area, Host killed, bool fort, bool leader) {
    const auto worth = [&](Quarry quarry, int count) {
        return count == 0 ? 0 : count * bounty(board, killer, killer == board.mover(), victim, quarry);
    };
    const int points = worth(Quarry::army, killed.armies) + worth(Quarry::cavalry, killed.cavalry) +
                       worth(Quarry::fort, fort ? 1 : 0) + worth(Quarry::leader, leader ? 1 : 0);
    board.award(killer, points, Deed::kill, area);
    if (!leader) return;
    for (int nation = 0; nation < board.setup.nation_count(); ++nation)
        board.award(nation, blood_money(board, nation, killer, victim), Deed::death, area);
}

void claim(Board& board, int nation) {
    const std::vector<CardLine>& card = board.setup.nations[nation].card;
    for (std::size_t at = 0; at < card.size(); ++at) {
        if (!applies(card[at], Deed::occupy, board.turn(), nation == board.mover())) continue;
        Places& claimed = board.state.nations[nation].claimed[at];
        for (const int area : Each{dominion(board, nation) & ~claimed}) {
            claimed |= bit(area);
            board.award(nation, card[at].areas[area], Deed::occupy, area);
        }
    }
}

void cast_vote(Board& board, int nation, int choice) {
    const int areas = board.english_areas(nation);
    if (choice != kNone && board.english_areas(choice) > 0) board.state.agenda.votes[choice] += areas;
    note(board.chronicle, "voted", {{"nation", nation}, {"for", choice}, {"votes", areas}});
}

void score_turn_opening(Board& board) {
    const int points = board.setup.rules.high_king.points_in(board.turn());
    if (const int nation = points > 0 ? high_king(board) : kNone; nation != kNone)
        crown(board, nation, points, Deed::high_king);
    for (int nation = 0; nation < board.setup.nation_count(); ++nation) claim(board, nation);
}

void score_own_turn(Board& board) {
    const int mover = board.mover();
    count_holdings(board, mover, true);
    for (const CardLine& line : board.moving_nation().card) {
        if (!applies(line, Deed::high_king, board.turn(), true) || high_king(board) != mover) continue;
        if (const int points = best_bounty(board, line, mover, mover, Quarry::leader); points > 0)
            crown(board, mover, points, Deed::high_king);
    }
}

void score_turn_end(Board& board) {
    if (has(board.setup.rules.bretwalda.turns, board.turn())) elect_bretwalda(board);
    if (has(board.setup.rules.king.turns, board.turn())) find_king(board);
    for (int nation = 0; nation < board.setup.nation_count(); ++nation) count_holdings(board, nation, false);
}

bool is_brittany_due(const Board& board) {
    return board.may_emigrate() && board.setup.rules.brittany.turns >> board.turn() == 1 &&
           board.state.emigrants > 0;
}

void roll_for_brittany(Board& board, Dice& dice) {
    const int die = dice.d6();
    note(board.chronicle, "brittany",
         {{"nation", board.mover()}, {"die", die}, {"armies", board.state.emigrants}});
    if (die <= board.state.emigrants)
        board.award(board.mover(), board.setup.rules.brittany.bonus, Deed::brittany);
}

}  // namespace aleator::britannia
