#include "core/campaigns/britannia/mind.hpp"

#include <tuple>

namespace aleator::britannia {

int Mind::refuge(const Board& board, int nation, Places open) {
    return best_of(open, [&](int place) {
        return std::tuple(has(board.held(nation), place), board.world.is_area(place),
                          -board.host(nation, place).size());
    });
}

int Mind::disband(const Board& board, Places among) {
    return best_of(among, [&](int place) {
        return std::tuple(!board.world.is_area(place), board.host(board.mover(), place).size());
    });
}

int Mind::vote(const Board& board, int nation) {
    const World& world = board.world;
    return best_of(bit(world.nation_count()) - 1, [&](int other) {
        const bool is_ours = world.nations[other].player == world.nations[nation].player;
        return is_ours ? size_of(board.held(other) & world.rules.england) : -1;
    });
}

void place_evenly(Board& board) {
    const World& world = board.world;
    place_all(board, [&](int place, Host piece) {
        const int there = board.host(board.mover(), place).size();
        return std::tuple(world.is_area(place), piece.size() == 0 ? there : -there,
                          has(world.rules.england, place), !has(world.difficult, place));
    });
}

int RandomMind::any_of(Set some) {
    for (int skipped = dice_.roll(size_of(some)); skipped > 1; --skipped) some &= some - 1;
    return first_of(some);
}

void RandomMind::deploy(Board& board) {
    place_all(board, [&](int /*place*/, Host /*piece*/) { return dice_.roll(1000); });
    if (board.ports() != 0 && toss()) board.emigrate(any_of(board.ports()), 1);
}

/// Each army stays or goes on the toss of a coin.
void RandomMind::move(Movement& movement) {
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

int RandomMind::withdrawal(const Board& /*board*/, const Crisis& crisis) {
    return dice_.roll(4) == 1 ? crisis.fight.forces[crisis.side].mobile() : 0;
}

}  // namespace aleator::britannia
