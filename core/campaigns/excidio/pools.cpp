#include "core/campaigns/excidio/pools.hpp"

namespace aleator::excidio {
namespace {

int dearest_in(const Setup& setup, const Units& units) {
    const int unit = dearest(setup, [&](int each) { return units[each] > 0; });
    return unit == kNone ? 0 : setup.units[unit].cost;
}

}  // namespace

int room_in(const Setup& setup, const State& state, int army) {
    int room = setup.rules.pool - setup.worth(state.armies[army].pool.units);
    for (const Transfer& transfer : state.transfers) {
        if (transfer.to == army) room -= setup.worth(transfer.units);
    }
    return room;
}

int savings(const Setup& setup, const State& state, int army) {
    return std::max(0, std::min(-state.armies[army].pool.depletion, room_in(setup, state, army)));
}

Supply::Supply(const Setup& setup, const State& state, int faction)
    : map_(setup.map), state_(state), faction_(faction), reached_(map_.size()) {
    std::vector<Hex> open;
    for (int structure = 0; structure < count(state.owners); ++structure) {
        const Structure& place = map_.structures()[structure];
        if (place.kind != Kind::capital || state.owners[structure] != faction) continue;
        reached_[place.hex] = true;
        if (is_open(place.hex)) open.push_back(place.hex);
    }
    while (!open.empty()) {
        const Hex hex = open.back();
        open.pop_back();
        for (const int hour : kHours) {
            const Hex next = neighbour(hex, hour);
            const bool is_joined =
                map_.road_leaves(hex, hour) || (has_settlement(hex) && has_settlement(next));
            if (!is_joined || reached_[next] || !is_open(next)) continue;
            reached_[next] = true;
            open.push_back(next);
        }
    }
}

int Supply::recovery_at(Hex hex) const {
    if (map_.is_sanctuary(hex)) return 0;
    int points = 0;
    for (const Cover& cover : map_.covers(hex)) {
        if (cover.effect != Effect::recovery || state_.owners[cover.structure] != faction_) continue;
        if (reached_[map_.structures()[cover.structure].hex]) points += cover.points;
    }
    return points;
}

bool Supply::is_open(Hex hex) const {
    if (state_.is_near_enemy(hex, faction_)) return false;
    if (const int here = map_.structure_at(hex); here != kNone && state_.owners[here] == faction_)
        return true;
    return std::ranges::none_of(
        map_.covers(hex), [&](const Cover& cover) { return state_.is_hostile(cover.structure, faction_); });
}

bool Supply::has_settlement(Hex hex) const {
    const int structure = map_.structure_at(hex);
    return structure != kNone && traits(map_.structures()[structure].kind).effect == Effect::recovery;
}

int recover(const Setup& setup, State& state, int army, int points) {
    Pool& pool = state.armies[army].pool;
    const int most_saved = std::max(0, std::min(setup.worth(pool.lost), room_in(setup, state, army)));
    const int used = std::clamp(pool.depletion + most_saved, 0, points);
    pool.depletion -= used;
    pool.postponed = std::min(pool.postponed, std::max(0, pool.depletion));
    return used;
}

bool may_remove(const Setup& setup, const Pool& pool, int unit) {
    const int cost = setup.units[unit].cost;
    if (pool.units[unit] == 0 || cost > pool.depletion) return false;
    // Once the dearer units have all left, the cheaper ones must do.
    return cost > pool.postponed || dearest_in(setup, pool.units) <= pool.postponed;
}

bool may_postpone(const Setup& setup, const Pool& pool) {
    const int cost = dearest_in(setup, pool.units);
    return cost == 0 || cost > pool.depletion;
}

void remove_one(const Setup& setup, Pool& pool, int unit) {
    if (pool.units[unit]-- > pool.guests[unit]) {
        ++pool.lost[unit];
    } else {
        --pool.guests[unit];
        ++pool.gone[unit];
    }
    pool.depletion -= setup.units[unit].cost;
}

void adjust(const Setup& setup, State& state, const Action& orders, int army) {
    Pool& pool = state.armies[army].pool;
    const Units& removed = order_for(orders, Verb::remove, army).units;
    for (int unit = 0; unit < count(removed); ++unit) {
        for (int taken = 0; taken < removed[unit]; ++taken) remove_one(setup, pool, unit);
    }
    pool.postponed = std::max(0, pool.depletion);
    const Units& reinstated = order_for(orders, Verb::reinstate, army).units;
    for (int unit = 0; unit < count(reinstated); ++unit) {
        pool.lost[unit] -= reinstated[unit];
        pool.units[unit] += reinstated[unit];
    }
    pool.depletion += setup.worth(reinstated);
}

void send(State& state, const Order& transfer) {
    Pool& pool = state.armies[transfer.army].pool;
    for (int unit = 0; unit < count(transfer.units); ++unit) {
        pool.units[unit] -= transfer.units[unit];
        pool.guests[unit] = std::max(0, pool.guests[unit] - transfer.units[unit]);
    }
    state.transfers.push_back({transfer.army, transfer.target, transfer.units});
}

void receive(Pool& pool, const Units& units) {
    for (int unit = 0; unit < count(units); ++unit) {
        pool.units[unit] += units[unit];
        pool.guests[unit] += units[unit];
    }
}

}  // namespace aleator::excidio
