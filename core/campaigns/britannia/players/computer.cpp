#include "core/campaigns/britannia/players/computer.hpp"

#include <algorithm>

#include "core/campaigns/britannia/orders.hpp"
#include "core/campaigns/britannia/players/answers.hpp"
#include "core/campaigns/britannia/players/planner.hpp"

namespace aleator::britannia {
namespace {

/// The worth of the mover's stack in a place that it holds, or could walk into.
float worth_with(const Board& board, const Appraisal& appraisal, int place, int more) {
    const Force force = board.force(board.mover(), place);
    const auto armies = static_cast<float>(force.mobile() + more);
    return appraisal.standing(place, armies, armies + (force.fort ? 1.0F : 0.0F));
}

float gain_from(const Board& board, const Appraisal& appraisal, int place, int more) {
    return worth_with(board, appraisal, place, more) - worth_with(board, appraisal, place, 0);
}

/// The best that the areas next to this one offer to the mover at once.
float temptation(const Board& board, const Appraisal& appraisal, int place, Host host, bool led) {
    float best = 0;
    for (const int next : Each{board.setup.next_to(place) & board.setup.areas & ~board.held(board.mover())})
        best = std::max(best, appraisal.of(next, host, led).value);
    return best;
}

}  // namespace

void Computer::deploy(Board& board) const {
    const Due& due = board.state.due;
    if (due.host.size() == 0 && due.leader == kNone && due.garrisons == 0 && board.ports() == 0) return;
    const int mover = board.mover();
    const Appraisal appraisal(board, prospects_, outlooks_);
    place_all(board, [&](int place, Host piece) {
        const Host there = board.host(mover, place);
        if (piece.size() == 0)
            return temptation(board, appraisal, place, there, true) + static_cast<float>(there.size());
        if (there.size() == 0) return gain_from(board, appraisal, place, 1);
        const Host spare = there - there.least();
        const float opening = temptation(board, appraisal, place, spare + piece, false) -
                              temptation(board, appraisal, place, spare, false);
        return std::max(gain_from(board, appraisal, place, 1), opening);
    });

    const Brittany& brittany = board.setup.rules.brittany;
    while (board.ports() != 0) {
        const int port =
            best_of(board.ports(), [&](int area) { return gain_from(board, appraisal, area, -1); });
        const float reward =
            in_points(brittany.points) * (board.is_halved(mover, Deed::brittany) ? 0.5F : 1) +
            (board.state.emigrants < 6 ? in_points(brittany.bonus) / 6 : 0);
        if (reward + gain_from(board, appraisal, port, -1) <= weights_.homesickness * appraisal.army(mover))
            break;
        if (board.emigrate(port, 1)) break;
    }
}

void Computer::move(Movement& movement) const {
    plan_moves(movement, Appraisal(movement.board(), prospects_, outlooks_), weights_);
}

int Computer::choice(const Board& board) const {
    const Agenda& agenda = board.state.agenda;
    switch (agenda.ask) {
        case Ask::withdrawal:
            return withdrawal(board);
        case Ask::refuge:
            return refuge(board, agenda.nation, agenda.choices);
        case Ask::submission:
            return submits(board, agenda.nation) ? 1 : 0;
        case Ask::homecoming:
            return homecoming(board, agenda.raiders());
        case Ask::disbanding:
            return disbanding(board, agenda.choices);
        default:
            return usual_choice(board);
    }
}

int Computer::withdrawal(const Board& board) const {
    const Clash& battle = board.state.agenda.battle;
    const Side side = board.side_asked();
    const int nation = battle.nations[side];
    const int enemy = battle.nations[enemy_of(side)];
    const Stakes stakes(board, prospects_, outlooks_, nation);
    const auto worth = [&](int whose, int area) {
        ByPlace points;
        points[area] = stakes.area(whose, area);
        stakes.add_unclaimed(whose, board.turn(), bit(area), points);
        return points[area];
    };
    const float prize = (side == defender ? weights_.defiance : weights_.resolve) *
                        (worth(nation, battle.area) + stakes.rivalry(enemy) * worth(enemy, battle.area));
    const auto prospect = [&](const Fight& fight) {
        const Stakes::Result fought = stakes.battle(fight, side, enemy);
        return fought.holds * prize + fought.balance;
    };
    const Fight fought_on = board.fight();
    Fight abandoned = fought_on;
    const int armies = abandoned.forces[side].mobile();
    withdraw(abandoned.forces[side], armies);
    float elsewhere = 0;
    for (const int area : Each{battle.refuges & board.empty()})
        elsewhere = std::max(elsewhere, weights_.exposure * worth(nation, area));
    return prospect(abandoned) + elsewhere > prospect(fought_on) ? armies : 0;
}

int Computer::refuge(const Board& board, int nation, Places open) const {
    const Prospect& prospect = prospects_.of(board.turn(), nation);
    return best_of(open, [&](int place) {
        const auto there = static_cast<float>(board.host(nation, place).size());
        return (prospect.now[place] + prospect.later[place]) / (1 + 3 * there);
    });
}

int Computer::homecoming(const Board& board, const Band& band) const {
    const Appraisal appraisal(board, prospects_, outlooks_);
    return best_of(board.state.agenda.choices, [&](int count) {
        const int left = board.host(board.mover(), band.route.to()).size() - count;
        const bool is_only_area = board.held(board.mover()) == bit(band.route.to());
        const int starving = is_only_area ? std::max(0, left - board.setup.rules.armies_an_area) : 0;
        return worth_with(board, appraisal, band.route.to(), -count) +
               worth_with(board, appraisal, band.route.from(), count) -
               static_cast<float>(starving) * appraisal.army(board.mover());
    });
}

int Computer::disbanding(const Board& board, Places among) const {
    if (size_of(among) == 1) return first_of(among);
    const Appraisal appraisal(board, prospects_, outlooks_);
    return best_of(among, [&](int place) { return gain_from(board, appraisal, place, -1); });
}

bool Computer::submits(const Board& board, int nation) const {
    const Setup& setup = board.setup;
    const int next = board.turn() + (board.moves_again() ? 0 : 1);
    if (next > setup.turns || setup.entry(next, board.mover()).leaves) return false;
    const Places beside = setup.next_to_any(board.held(nation));
    int romans = 0;
    for (const int area : Each{(beside | setup.next_to_any(beside)) & board.held(board.mover())})
        romans += board.host(board.mover(), area).size();
    return static_cast<float>(romans) > weights_.pride * static_cast<float>(board.total(nation).size());
}

}  // namespace aleator::britannia
