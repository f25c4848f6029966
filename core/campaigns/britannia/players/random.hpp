// A player who makes any legal choice with the same chance. The computer's strength is measured against it.
#pragma once

#include "core/campaigns/britannia/orders.hpp"
#include "core/campaigns/britannia/players/answers.hpp"

namespace aleator::britannia {

class RandomPlayer {
  public:
    explicit RandomPlayer(Dice& dice) : dice_(dice) {}

    void deploy(Board& board) {
        place_all(board, [&](int /*place*/, Host /*piece*/) { return dice_.roll(1000); });
        if (board.ports() != 0 && toss()) board.emigrate(any_of(board.ports()), 1);
    }

    /// Each army stays or goes on the toss of a coin.
    void move(Movement& movement) {
        const Board& board = movement.board();
        const int mover = board.mover();
        for (const int from : Each{board.manned(mover)}) {
            for (int left = movement.unmoved(from).size(); left > 0; --left) {
                const Host piece = movement.unmoved(from).best();
                const bool led = board.is_led(mover, from) && board.host(mover, from).size() == 1;
                const Gait gait = movement.gait(piece, led);
                const Places open = movement.reach(from, gait, 0);
                if (open == 0 || toss()) continue;
                const int to = any_of(open);
                const std::optional<Route> route = movement.route(from, to, gait, 0);
                if (route && board.room(mover, to) > 0) movement.move({*route, piece, led});
            }
        }
    }

    int choice(const Board& board) {
        const Agenda& agenda = board.state.agenda;
        if (agenda.ask == Ask::vote) return usual_choice(board);
        if (agenda.ask == Ask::refuge || agenda.ask == Ask::disbanding) return any_of(agenda.choices);
        const int all = size_of(agenda.choices) - 1;
        return dice_.roll(agenda.ask == Ask::withdrawal ? 4 : 2) == 1 ? all : 0;
    }

  private:
    bool toss() { return dice_.roll(2) == 1; }

    int any_of(Set some) {
        for (int skipped = dice_.roll(size_of(some)); skipped > 1; --skipped) some &= some - 1;
        return first_of(some);
    }

    Dice& dice_;
};

}  // namespace aleator::britannia
