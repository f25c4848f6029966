#include "core/campaigns/britannia/sequence.hpp"

#include <algorithm>
#include <stdexcept>

#include "core/campaigns/britannia/arrivals.hpp"
#include "core/campaigns/britannia/fighting.hpp"
#include "core/campaigns/britannia/scoring.hpp"

// A function here that returns a bool tells whether it has put a question. It is called again once that is
// answered, and goes on from the agenda's `next`.

namespace aleator::britannia {
namespace {

void build_forts(Board& board) {
    for (const int area : Each{board.held(board.mover()) & ~board.state.fortified}) {
        board.state.areas[area].fort = true;
        board.state.fortified |= bit(area);
        note(board.chronicle, "fortified", {{"nation", board.mover()}, {"at", area}});
    }
}

bool offer_submission(Board& board) {
    Agenda& agenda = board.state.agenda;
    while (agenda.next < board.setup.nation_count()) {
        const int nation = agenda.next++;
        const int areas = size_of(board.held(nation));
        if (!board.state.nations[nation].was_subject && areas > 0 &&
            areas <= board.setup.nations[nation].submits_at)
            return agenda.put(Ask::submission, nation, up_to(1));
    }
    return false;
}

void submit(Board& board, int nation) {
    board.state.nations[nation].subject = board.state.nations[nation].was_subject = true;
    note(board.chronicle, "submitted", {{"nation", nation}});
}

/// Overpopulation is counted on each island, and never takes an area's last army.
bool thin_out(Board& board) {
    const int mover = board.mover();
    if (!board.minds_crowding()) return false;
    for (const Places island : board.setup.islands) {
        const Places held = board.held(mover) & island;
        int excess = -board.setup.rules.armies_an_area * size_of(held);
        for (const int area : Each{held}) excess += board.state.areas[area].host.size();
        if (excess <= 0) continue;
        const Places stacks = those_of(held, [&](int area) { return board.host(mover, area).size() > 1; });
        return board.state.agenda.put(Ask::disbanding, mover, stacks);
    }
    return false;
}

/// The leader leaves first, and then each of his armies.
bool depart(Board& board) {
    const int mover = board.mover();
    Agenda& agenda = board.state.agenda;
    if (agenda.next++ >= board.entry().withdraws) return false;
    if (board.people().leader != kNone)
        note(board.chronicle, "departed", {{"nation", mover}, {"leader", board.people().leader}});
    board.people().lose_leader();
    return board.manned(mover) != 0 && agenda.put(Ask::disbanding, mover, board.manned(mover));
}

void disband(Board& board, int place) {
    const Host piece = board.host(board.mover(), place).least();
    board.remove(board.mover(), place, piece);
    board.tell(board.state.agenda.stage == Stage::departure ? "withdrawn" : "starved", place, piece);
}

/// The mover is not asked if its orders have already said where to disband.
bool disband_as_ordered(Board& board) {
    Agenda& agenda = board.state.agenda;
    if (agenda.ask != Ask::disbanding) return false;
    const auto found = std::ranges::find_if(agenda.forfeits, [&](int at) { return has(agenda.choices, at); });
    if (found == agenda.forfeits.end()) return false;
    disband(board, *found);
    agenda.forfeits.erase(found);
    return true;
}

/// After the last nation has moved, the English vote for a Bretwalda, and the turn is scored.
void end_turn(Board& board) {
    Agenda& agenda = board.state.agenda;
    const Nations everyone = board.setup.everyone();
    const Nations voters = has(board.setup.rules.bretwalda.turns, board.turn()) ? everyone : 0;
    for (const int nation : Each{voters & kAll << agenda.next}) {
        if (board.english_areas(nation) == 0) continue;
        agenda.next = nation + 1;
        agenda.put(Ask::vote, nation, everyone);
        return;
    }
    score_turn_end(board);
    agenda = {};
    ++board.state.turn;
}

/// A nation with nothing to place or move is passed over.
void next_nation(Board& board) {
    State& state = board.state;
    state.half = 0;
    while (++state.nation < board.setup.nation_count()) {
        reinforce(board);
        claim(board, board.mover());
        const bool can_place =
            board.sites_for_garrisons() != 0 || (state.due.host.size() > 0 && board.sites_for_armies() != 0);
        if (board.manned(board.mover()) != 0 || can_place || is_brittany_due(board)) return;
        state.due = {};
        score_own_turn(board);
    }
    state.nation = kNone;
    end_turn(board);
}

bool play_stage(Board& board, Dice& dice) {
    switch (board.state.agenda.stage) {
        case Stage::battles:
            return fight_battles(board, dice);
        case Stage::conquest:
            if (board.moving_nation().roman) build_forts(board);
            if (board.moving_nation().roman && offer_submission(board)) return true;
            claim(board, board.mover());
            return false;
        case Stage::raiders:
            return recall_raiders(board);
        case Stage::departure:
            return depart(board);
        default:
            return thin_out(board);
    }
}

void finish_phase(Board& board, Dice& dice) {
    Agenda& agenda = board.state.agenda;
    while (agenda.stage != Stage::done) {
        if (play_stage(board, dice)) {
            if (disband_as_ordered(board)) continue;
            return;
        }
        agenda.stage = static_cast<Stage>(ordinal(agenda.stage) + 1);
        agenda.next = 0;
        if (agenda.stage == Stage::departure && board.moves_again() && board.manned(board.mover()) != 0) {
            agenda = {};
            board.state.half = 1;
            return;
        }
    }
    agenda = {};
    score_own_turn(board);
    next_nation(board);
}

}  // namespace

void open_turn(Board& board) {
    note(board.chronicle, "opened", {{"number", board.turn()}});
    score_turn_opening(board);
    next_nation(board);
}

void start_phase(Board& board) {
    note(board.chronicle, "phase", {{"nation", board.mover()}, {"half", board.state.half}});
}

void end_moves(Board& board, Movement& movement, Dice& dice, std::span<const Order> orders) {
    if (const std::vector<Refusal> refusals = movement.review(); !refusals.empty())
        throw std::logic_error("the moves break a rule: " + std::string(name_of(refusals[0].fault)));
    Agenda& agenda = board.state.agenda;
    agenda.bands = movement.take_bands();
    for (const Order& order : orders) {
        if (order.verb == Verb::disband)
            agenda.forfeits.insert(agenda.forfeits.end(), std::min(order.host.armies, kMaxPieces),
                                   order.from);
    }
    if (is_brittany_due(board)) roll_for_brittany(board, dice);
    finish_phase(board, dice);
}

void choose(Board& board, int choice, Dice& dice) {
    const Agenda& agenda = board.state.agenda;
    switch (agenda.ask) {
        case Ask::vote:
            cast_vote(board, agenda.nation, choice);
            end_turn(board);
            return;
        case Ask::submission:
            if (choice == 1) submit(board, agenda.nation);
            break;
        case Ask::homecoming:
            send_home(board, agenda.raiders(), choice);
            break;
        case Ask::disbanding:
            disband(board, choice);
            break;
        default:
            if (retreat(board, choice)) return;
    }
    finish_phase(board, dice);
}

}  // namespace aleator::britannia
