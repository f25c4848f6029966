#include "core/campaigns/britannia/arrivals.hpp"

#include <algorithm>
#include <utility>

namespace aleator::britannia {
namespace {

void leave(Board& board) {
    const int mover = board.mover();
    note(board.chronicle, "left", {{"nation", mover}});
    for (const int place : Each{board.manned(mover)}) board.remove(mover, place, board.host(mover, place));
    board.state.ruins |= board.held(mover);
    for (const int area : Each{board.held(mover)}) board.raze(area);
    if (!board.moving_nation().roman) return;
    for (People& people : board.state.nations) people.subject = false;
}

Host spare_counters(const Board& board) {
    const Due& due = board.state.due;
    const Host spare = Host{board.moving_nation().armies - due.garrisons, board.moving_nation().cavalry} -
                       board.total(board.mover()) - due.host;
    return {std::max(0, spare.armies), std::max(0, spare.cavalry)};
}

void grow(Board& board) {
    const int mover = board.mover();
    const Rules& rules = board.setup.rules;
    const int rough = size_of(board.held(mover) & board.setup.difficult);
    const bool is_alive = board.manned(mover) != 0 || first_of(board.moving_nation().estates) == board.turn();
    const int points = (size_of(board.held(mover)) - rough) * rules.clear_growth +
                       (rough + (is_alive && board.estates(mover) != 0 ? 1 : 0)) * rules.difficult_growth;
    People& people = board.people();
    people.growth += people.subject ? points / 2 : points;
    const int armies = std::min(people.growth / rules.army_cost, spare_counters(board).armies);
    people.growth -= armies * rules.army_cost;
    // With no counter left, it keeps half a point less than an army costs.
    if (people.growth >= rules.army_cost) people.growth = std::max(0, rules.army_cost - kQuarters / 2);
    board.state.due.host.armies += armies;
    if (armies > 0) note(board.chronicle, "grew", {{"nation", mover}, {"armies", armies}});
}

int levied(const Board& board) {
    const Levy& levy = board.entry().levy;
    if (board.people().leader == kNone) return 0;
    return size_of(board.held(board.mover()) & levy.areas) / levy.per +
           ((board.state.slain & levy.if_slain) != 0 ? levy.bonus : 0);
}

void arrive(Board& board) {
    const int mover = board.mover();
    const Entry& entry = board.entry();
    Due& due = board.state.due;
    due.garrisons = std::min(
        {entry.replaces_forts, spare_counters(board).armies, size_of(board.state.ruins & board.empty())});
    int extra = levied(board) + std::max(0, entry.minimum - board.total(mover).size());
    for (const Arrival& arrival : entry.arrivals) {
        const Host spare = spare_counters(board);
        const Host host{std::min(arrival.armies + std::exchange(extra, 0), spare.armies),
                        std::min(arrival.cavalry, spare.cavalry)};
        if (host.size() == 0) continue;
        if (arrival.at == kNone) {
            due.host += host;
        } else {
            board.add(mover, arrival.at, host);
        }
        board.tell("arrived", arrival.at, host);
    }
}

void call_leader(Board& board) {
    const Entry& entry = board.entry();
    if (entry.leader == kNone || (entry.leader_needs & ~board.held(board.mover())) != 0) return;
    board.state.due.leader = entry.leader;
    // If he has nobody to sail with, he is placed like any other.
    if (!entry.arrivals.empty() && entry.arrivals[0].at != kNone) board.place_leader(entry.arrivals[0].at);
}

}  // namespace

void reinforce(Board& board) {
    const Rules& rules = board.setup.rules;
    if (!has(rules.leaders_stay, board.turn())) board.people().lose_leader();
    if (board.entry().leaves) leave(board);
    if (!board.moving_nation().roman) grow(board);
    arrive(board);
    call_leader(board);
    if (board.may_emigrate()) board.state.due.emigrants = rules.brittany.most;
}

}  // namespace aleator::britannia
