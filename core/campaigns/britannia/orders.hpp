// A nation's placements and moves, from a list of orders.
#pragma once

#include <tuple>

#include "core/campaigns/britannia/movement.hpp"

namespace aleator::britannia {

/// Places all that is due, a piece at a time, wherever `appeal(place, piece)` is highest. A leader is an
/// empty piece.
template <class Appeal>
void place_all(Board& board, Appeal appeal) {
    const Due& due = board.state.due;
    const auto best = [&](Places sites, Host piece) {
        return best_of(sites, [&](int at) { return appeal(at, piece); });
    };
    while (board.sites_for_garrisons() != 0) board.garrison(best(board.sites_for_garrisons(), {1, 0}));
    while (due.host.size() > 0 && board.sites_for_armies() != 0)
        board.place(best(board.sites_for_armies(), due.host.best()), due.host.best());
    if (due.leader != kNone && board.sites_for_leader() != 0)
        board.place_leader(best(board.sites_for_leader(), {}));
}

/// Whatever the mover has not placed is spread evenly, and what finds no room is lost.
Movement start_moving(Board& board);

/// Places and moves as ordered, and adds to `refusals` for each order that breaks a rule.
Movement carry_out(Board& board, std::span<const Order> orders, std::vector<Refusal>& refusals);

/// The orders are tried on a copy of the state. No die is rolled.
std::vector<Refusal> check_orders(const Setup& setup, State state, std::span<const Order> orders);

}  // namespace aleator::britannia
