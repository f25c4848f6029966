#include "core/campaigns/excidio/pools.hpp"

namespace aleator::excidio {
namespace {

std::string fp(int points) { return std::to_string(points) + " FP"; }

int dearest_in(const Setup& setup, const Units& units) {
    int dearest = 0;
    for (int unit = 0; unit < count(units); ++unit) {
        if (units[unit] > 0) dearest = std::max(dearest, setup.units[unit].cost);
    }
    return dearest;
}

/// "Warband (63 FP), Mob (15 FP)".
template <class Test>
std::string priced(const Setup& setup, Test is_wanted) {
    std::string text;
    for (int unit = 0; unit < count(setup.units); ++unit) {
        if (is_wanted(unit))
            text +=
                (text.empty() ? "" : ", ") + setup.units[unit].name + " (" + fp(setup.units[unit].cost) + ")";
    }
    return text.empty() ? "nothing" : text;
}

Objection object_to_taking(const Setup& setup, const Units& stock, const Units& units,
                           const std::string& holder) {
    for (int unit = 0; unit < count(units); ++unit) {
        if (units[unit] <= stock[unit]) continue;
        return holder + " " + std::to_string(stock[unit]) + " " + setup.units[unit].name + ", not " +
               std::to_string(units[unit]) + "; choose among " +
               priced(setup, [&](int other) { return stock[other] > 0; });
    }
    return {};
}

}  // namespace

Objection object_to_pool(const Setup& setup, int faction, const Units& units) {
    for (int unit = 0; unit < count(units); ++unit) {
        if (units[unit] == 0 || setup.lists(faction, unit)) continue;
        return setup.units[unit].name + " is not in the list of the " + setup.factions[faction].name +
               "; choose among " + priced(setup, [&](int other) { return setup.lists(faction, other); });
    }
    const int worth = setup.worth(units);
    const std::string cost = "these units cost " + fp(worth);
    if (worth > setup.rules.pool)
        return cost + ", and a pool holds " + fp(setup.rules.pool) + "; drop " + fp(worth - setup.rules.pool);
    if (worth < setup.rules.least_pool)
        return cost + ", which would end the campaign at once; pick up to " + fp(setup.rules.pool);
    return {};
}

int room_in(const Setup& setup, const State& state, int army) {
    int room = setup.rules.pool - setup.worth(state.armies[army].pool.units);
    for (const Transfer& transfer : state.transfers) {
        if (transfer.to == army) room -= setup.worth(transfer.units);
    }
    return room;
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
    const int dearest = dearest_in(setup, pool.units);
    return dearest == 0 || dearest > pool.depletion;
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

Objection object_to_removal(const Setup& setup, const Pool& pool, const Units& units) {
    if (Objection objection = object_to_taking(setup, pool.units, units, "the pool has"); !objection.empty())
        return objection;
    const auto removable = [&](const Pool& from) {
        return priced(setup, [&](int unit) { return may_remove(setup, from, unit); });
    };
    if (setup.worth(units) > std::max(0, pool.depletion)) {
        return "these units cost " + fp(setup.worth(units)) + ", and the depletion is only " +
               fp(std::max(0, pool.depletion)) + "; the army can remove " + removable(pool);
    }
    Pool after = pool;
    for (Units left = units; setup.worth(left) > 0;) {
        const int dearest = dearest_in(setup, left);
        int unit = 0;
        while (left[unit] == 0 || setup.units[unit].cost != dearest) ++unit;
        if (!may_remove(setup, after, unit)) {
            return setup.units[unit].name + " could have been removed when the army postponed " +
                   fp(pool.postponed) + ", so it cannot be now; the army can remove " + removable(pool);
        }
        remove_one(setup, after, unit);
        --left[unit];
    }
    if (may_postpone(setup, after)) return {};
    return "a depletion of " + fp(after.depletion) +
           " cannot be postponed, since no unit in the pool costs more; remove " +
           (after == pool ? "" : "more ") + "from " + removable(after);
}

void remove(const Setup& setup, Pool& pool, const Units& units) {
    for (int unit = 0; unit < count(units); ++unit) {
        for (int taken = 0; taken < units[unit]; ++taken) remove_one(setup, pool, unit);
    }
    pool.postponed = std::max(0, pool.depletion);
}

Objection object_to_reinstating(const Setup& setup, const State& state, int army, const Units& units) {
    const Pool& pool = state.armies[army].pool;
    const int worth = setup.worth(units);
    if (worth == 0) return {};
    if (Objection objection =
            object_to_taking(setup, pool.lost, units, "of its own first pool, the army has lost");
        !objection.empty())
        return objection;
    const int saved = std::max(0, std::min(-pool.depletion, room_in(setup, state, army)));
    if (worth <= saved) return {};
    return "these units cost " + fp(worth) + ", and the army has " + fp(saved) +
           " to spend; it can reinstate " +
           priced(setup, [&](int unit) { return pool.lost[unit] > 0 && setup.units[unit].cost <= saved; });
}

void reinstate(const Setup& setup, Pool& pool, const Units& units) {
    for (int unit = 0; unit < count(units); ++unit) {
        pool.lost[unit] -= units[unit];
        pool.units[unit] += units[unit];
    }
    pool.depletion += setup.worth(units);
}

Objection object_to_transfers(const Setup& setup, const State& state,
                              const std::vector<Transfer>& transfers) {
    if (transfers.empty()) return {};
    const auto named = [](int army) { return "army " + std::to_string(army + 1); };
    State after = state;
    for (const Transfer& transfer : transfers) {
        const Army& sender = after.armies.at(transfer.from);
        if (transfer.from == transfer.to || sender.faction != after.armies.at(transfer.to).faction) {
            return "units can go only to another army of the " + setup.factions[sender.faction].name +
                   "; name one";
        }
        if (Objection objection =
                object_to_taking(setup, sender.pool.units, transfer.units, named(transfer.from) + " has");
            !objection.empty())
            return objection;
        send(after, {transfer});
    }
    for (const Transfer& transfer : transfers) {
        if (const int room = room_in(setup, after, transfer.to); room < 0) {
            return "the pool of " + named(transfer.to) + " would pass " + fp(setup.rules.pool) +
                   "; send it " + fp(-room) + " less";
        }
    }
    return {};
}

void send(State& state, const std::vector<Transfer>& transfers) {
    for (const Transfer& transfer : transfers) {
        Pool& pool = state.armies[transfer.from].pool;
        for (int unit = 0; unit < count(transfer.units); ++unit) {
            pool.units[unit] -= transfer.units[unit];
            pool.guests[unit] = std::max(0, pool.guests[unit] - transfer.units[unit]);
        }
        state.transfers.push_back(transfer);
    }
}

void receive(Pool& pool, const Units& units) {
    for (int unit = 0; unit < count(units); ++unit) {
        pool.units[unit] += units[unit];
        pool.guests[unit] += units[unit];
    }
}

}  // namespace aleator::excidio
