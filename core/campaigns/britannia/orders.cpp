#include "core/campaigns/britannia/orders.hpp"

#include <algorithm>

namespace aleator::britannia {
namespace {

/// Armies go to the smallest stacks, England and clear areas first, and a leader to the largest.
void place_evenly(Board& board) {
    const Setup& setup = board.setup;
    place_all(board, [&](int place, Host piece) {
        const int there = board.host(board.mover(), place).size();
        return std::tuple(setup.is_area(place), piece.size() == 0 ? there : -there,
                          has(setup.rules.england, place), !has(setup.difficult, place));
    });
}

Refusal place_armies(Board& board, const Order& order) {
    if (order.host.size() == 0) return {};
    if (board.state.due.garrisons == 0 || board.state.due.host.size() > 0)
        return board.place(order.to, order.host);
    if (order.host.armies != 1 || order.host.cavalry > 0)
        return refuse(Fault::not_a_ruin, order.to, 0, board.sites_for_garrisons());
    return board.garrison(order.to);
}

/// Where the mover's orders leave enough armies for others to pass.
Places overrun_by(std::span<const Order> orders, const Movement& movement) {
    std::array<std::int64_t, kMaxPlaces> sent{};
    for (const Order& order : orders) {
        if (order.marches()) sent[order.to] += (order.all ? movement.unmoved(order.from) : order.host).size();
    }
    return those_of(movement.enemies(), [&](int area) { return sent[area] >= movement.toll(area); });
}

Refusal march(Movement& movement, const Order& order, Places open, bool takes_leader) {
    const Host host = order.all ? movement.unmoved(order.from) : order.host;
    Band band{Route{{order.from}}, host, order.leader || takes_leader, order.verb == Verb::raid};
    const Gait gait = movement.gait(host, band.led);
    for (const Places passable : {Places{0}, open, kAll}) {
        if (const auto route = movement.route(order.from, order.to, gait, passable, order.via, band.raids)) {
            band.route = *route;
            return movement.move(band);
        }
    }
    if (host.size() == 0) return refuse(Fault::too_few, order.from);
    Refusal refusal = movement.obstacle(order.from, order.to, gait, order.via, band.raids);
    refusal.others = movement.reach(order.from, gait, open);
    return refusal;
}

/// Adds the refusals that `judge` gives. An order that has been refused once is passed over.
template <class Judge>
void judge_each(std::span<const Order> orders, std::vector<Refusal>& refusals, Judge judge) {
    for (int at = 0; at < std::ssize(orders); ++at) {
        if (std::ranges::count(refusals, at, &Refusal::order) > 0) continue;
        if (const Refusal refusal = judge(orders[at])) refusals.emplace_back(refusal).order = at;
    }
}

Refusal check_numbers(const Setup& setup, const Order& order) {
    constexpr int kMostNamed = 1'000'000;
    const auto is_place = [&](int place) { return place >= 0 && place < std::ssize(setup.places); };
    const bool is_in_range =
        (order.verb == Verb::place || is_place(order.from)) &&
        (order.verb == Verb::emigrate || order.verb == Verb::disband || is_place(order.to)) &&
        order.host.covers({}) && Host{kMostNamed, kMostNamed}.covers(order.host);
    return refuse(is_in_range ? Fault::none : Fault::out_of_range);
}

}  // namespace

Movement start_moving(Board& board) {
    place_evenly(board);
    board.state.due = {};
    return Movement(board);
}

Movement carry_out(Board& board, std::span<const Order> orders, std::vector<Refusal>& refusals) {
    const auto each = [&](Verb verb, auto act) {
        judge_each(orders, refusals, [&](const Order& order) {
            return (order.marches() ? Verb::move : order.verb) == verb ? act(order) : Refusal{};
        });
    };
    each(Verb::place, [&](const Order& order) { return place_armies(board, order); });
    each(Verb::place,
         [&](const Order& order) { return order.leader ? board.place_leader(order.to) : Refusal{}; });
    place_evenly(board);
    each(Verb::emigrate, [&](const Order& order) { return board.emigrate(order.from, order.host.armies); });

    Movement movement = start_moving(board);
    const Places open = overrun_by(orders, movement);
    const bool is_leader_named = std::ranges::any_of(
        orders, [](const Order& order) { return order.leader && order.verb != Verb::place; });
    int leader_at = is_leader_named ? kNone : board.state.nations[board.mover()].leader_at;
    each(Verb::move, [&](const Order& order) {
        // Unless he is sent elsewhere, a leader goes with the last armies to leave him.
        const bool follows =
            order.from == leader_at && (order.all || order.host.covers(movement.unmoved(order.from)));
        if (follows) leader_at = kNone;
        return march(movement, order, open, follows);
    });
    return movement;
}

std::vector<Refusal> check_orders(const Setup& setup, State state, std::span<const Order> orders) {
    std::vector<Refusal> refusals;
    judge_each(orders, refusals, [&](const Order& order) { return check_numbers(setup, order); });
    if (!refusals.empty()) return refusals;

    Board board(setup, state);
    const Places occupied = board.manned(board.mover()) | board.held(board.mover());
    const Movement movement = carry_out(board, orders, refusals);
    // With a move missing, the rest could seem wrong when they are not.
    if (refusals.empty()) refusals = movement.review();
    judge_each(orders, refusals, [&](const Order& order) {
        const bool is_idle = order.verb == Verb::disband && !has(occupied, order.from) &&
                             std::ranges::count(orders, order.from, &Order::to) == 0;
        return refuse(is_idle ? Fault::none_to_disband : Fault::none, order.from);
    });
    return refusals;
}

}  // namespace aleator::britannia
