#include "core/campaigns/britannia/orders.hpp"

#include <algorithm>
#include <ranges>

#include "core/campaigns/britannia/game.hpp"

namespace aleator::britannia {
namespace {

Verdict place_armies(Board& board, const Order& order) {
    if (order.host.size() == 0) return {};
    if (board.state.due.garrisons == 0 || board.state.due.host.size() > 0)
        return board.place(order.to, order.host);
    if (order.host.armies != 1 || order.host.cavalry > 0)
        return {Fault::not_a_ruin, order.to, 0, board.sites_for_garrisons()};
    return board.garrison(order.to);
}

/// Where the mover's orders leave enough armies for others to pass.
Places overrun_by(const std::vector<Order>& orders, const Movement& movement) {
    std::array<int, kMaxPlaces> sent{};
    Places open = 0;
    for (const Order& order : orders) {
        if ((order.verb != Verb::move && order.verb != Verb::raid) || !has(movement.enemies(), order.to))
            continue;
        sent[order.to] += (order.all ? movement.unmoved(order.from) : order.host).size();
        if (sent[order.to] >= movement.toll(order.to)) open |= bit(order.to);
    }
    return open;
}

Verdict march(Movement& movement, const Order& order, Places open, bool takes_leader) {
    const Host host = order.all ? movement.unmoved(order.from) : order.host;
    Band band{Route{{order.from}}, host, order.leader || takes_leader, order.verb == Verb::raid};
    const Gait gait = movement.gait(host, band.led);
    for (const Places passable : {Places{0}, open, kAll}) {
        if (const auto route = movement.route(order.from, order.to, gait, passable, order.via, band.raids)) {
            band.route = *route;
            return movement.move(band);
        }
    }
    if (host.size() == 0) return {Fault::too_few, order.from};
    Verdict verdict = movement.obstacle(order.from, order.to, gait, order.via, band.raids);
    verdict.others = movement.reach(order.from, gait, open);
    return verdict;
}

}  // namespace

void Instructed::give(std::vector<Order> orders) {
    orders_ = std::move(orders);
    verdicts_.assign(orders_.size(), {});
}

template <class Act>
void Instructed::carry_out(Verb verb, Act act) {
    for (std::size_t at = 0; at < orders_.size(); ++at) {
        const Order& order = orders_[at];
        if ((order.verb == Verb::raid ? Verb::move : order.verb) == verb && verdicts_[at].is_fine())
            verdicts_[at] = act(order);
    }
}

void Instructed::deploy(Board& board) {
    carry_out(Verb::place, [&](const Order& order) { return place_armies(board, order); });
    carry_out(Verb::place,
              [&](const Order& order) { return order.leader ? board.place_leader(order.to) : Verdict{}; });
    deputy_.deploy(board);
    place_evenly(board);
    carry_out(Verb::emigrate,
              [&](const Order& order) { return board.emigrate(order.from, order.host.armies); });
}

void Instructed::move(Movement& movement) {
    const Board& board = movement.board();
    const Places open = overrun_by(orders_, movement);
    const bool is_leader_named = std::ranges::any_of(
        orders_, [](const Order& order) { return order.leader && order.verb != Verb::place; });
    int leader_at = is_leader_named ? kNone : board.state.nations[board.mover()].leader_at;
    carry_out(Verb::move, [&](const Order& order) {
        // Unless he is sent elsewhere, a leader goes with the last armies to leave him.
        const bool follows =
            order.from == leader_at && (order.all || order.host.covers(movement.unmoved(order.from)));
        if (follows) leader_at = kNone;
        return march(movement, order, open, follows);
    });
    deputy_.move(movement);
}

int Instructed::withdrawal(const Board& board, const Crisis& crisis) {
    preferred_refuges_.clear();
    for (const RetreatAnswer& answer : answers_.retreats | std::views::reverse) {
        if ((answer.area != kNone && answer.area != crisis.area) ||
            answer.side.value_or(crisis.side) != crisis.side)
            continue;
        preferred_refuges_ = answer.to;
        return answer.retreat.withdrawn(crisis.fight, crisis.side);
    }
    return deputy_.withdrawal(board, crisis);
}

int Instructed::refuge(const Board& board, int nation, Places open) {
    const auto found = std::ranges::find_if(preferred_refuges_, [&](int place) { return has(open, place); });
    return found == preferred_refuges_.end() ? deputy_.refuge(board, nation, open) : *found;
}

int Instructed::homecoming(const Board& board, const Band& band) { return deputy_.homecoming(board, band); }

int Instructed::disband(const Board& board, Places among) {
    for (Order& order : orders_) {
        if (order.verb != Verb::disband || order.host.armies == 0 || !has(among, order.from)) continue;
        --order.host.armies;
        return order.from;
    }
    return deputy_.disband(board, among);
}

bool Instructed::submits(const Board& board, int nation) {
    return answers_.submits_at ? size_of(board.held(nation)) <= *answers_.submits_at
                               : deputy_.submits(board, nation);
}

int Instructed::vote(const Board& board, int nation) {
    return answers_.vote ? *answers_.vote : deputy_.vote(board, nation);
}

std::vector<Verdict> check_orders(const World& world, State state, std::vector<Order> orders) {
    Board board(world, state, nullptr);
    Mind silent;
    Instructed mind({}, silent);
    mind.give(std::move(orders));
    deploy(board, mind);
    Movement movement(board);
    mind.move(movement);
    std::vector<Verdict> verdicts = mind.verdicts();
    // With a move missing, the rest could seem wrong when they are not.
    if (std::ranges::all_of(verdicts, &Verdict::is_fine))
        std::ranges::copy(movement.review(), std::back_inserter(verdicts));
    return verdicts;
}

}  // namespace aleator::britannia
