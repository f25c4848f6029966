#include "core/campaigns/britannia/board.hpp"

#include <utility>

namespace aleator::britannia {

void Board::take_census() {
    census_ = {.is_taken = true, .empty = setup.areas};
    const auto count = [&](int nation, int place, Host there) {
        census_.totals[nation] += there;
        put(census_.manned[nation], place, there.size() > 0);
        put(census_.large[nation], place, setup.is_large(place, there));
    };
    for (const int area : Each{setup.areas}) {
        const Holding& holding = state.areas[area];
        if (holding.nation == kNone) continue;
        census_.held[holding.nation] |= bit(area);
        census_.empty &= ~bit(area);
        count(holding.nation, area, holding.host);
    }
    for (const int nation : Each{setup.everyone()}) {
        for (const int place : Each{setup.seas | setup.refuges}) count(nation, place, host(nation, place));
    }
    for (const Band& band : state.agenda.bands) {
        const int to = band.route.to();
        if (has(setup.areas & ~census_.empty & ~held(mover()), to)) add(mover(), to, band.host);
    }
}

bool Board::may_emigrate() const {
    return mover() == setup.rules.brittany.nation && has(setup.rules.brittany.turns, turn()) &&
           state.half == 0;
}

bool Board::has_harbour() const {
    return has(setup.rules.man.turns, turn()) && (setup.rules.man.area & held(mover())) != 0;
}

bool Board::may_raid(const Route& route) const {
    if (has(moving_nation().never_raids | setup.refuges, route.to())) return false;
    if (has(setup.seas, route.from())) return entry().raid != Raid::no;
    return has(entry().raids_from, route.from()) && has(setup.seas, route.places[1]);
}

Fight Board::fight() const {
    const Clash& battle = state.agenda.battle;
    return {{force(battle.nations[attacker], battle.area), force(battle.nations[defender], battle.area)},
            has(setup.difficult, battle.area),
            battle.rounds};
}

Places Board::subjects() const {
    Places found = 0;
    for (int nation = 0; nation < setup.nation_count(); ++nation) {
        if (state.nations[nation].subject) found |= census_.held[nation];
    }
    return found;
}

Host Board::host(int nation, int place) const {
    if (!setup.is_area(place)) return state.nations[nation].waiting[place - setup.area_count];
    if (state.areas[place].nation == nation) return state.areas[place].host;
    return nation == mover() ? census_.attackers[place] : Host{};
}

Force Board::force(int nation, int area) const {
    const bool fort = has(census_.held[nation], area) && state.areas[area].fort;
    return setup.force_of(nation, host(nation, area), fort, is_led(nation, area));
}

Places Board::estates(int nation) const {
    const Turns turns = setup.nations[nation].estates;
    // They lapse once the nation has moved in the last of their turns, unless the game ends with it.
    const bool has_lapsed = mover() > nation && !has(turns, turn() + 1) && turn() < setup.turns;
    return has(turns, turn()) && !has_lapsed ? setup.refuges : 0;
}

void Board::change(int nation, int place, Host by) {
    const Host now = host(nation, place) + by;
    census_.totals[nation] += by;
    put(census_.manned[nation], place, now.size() > 0);
    put(census_.large[nation], place, setup.is_large(place, now));
    if (!setup.is_area(place)) {
        state.nations[nation].waiting[place - setup.area_count] = now;
    } else if (has(census_.held[nation], place)) {
        state.areas[place].host = now;
    } else {
        census_.attackers[place] = now;
        put(census_.contested, place, now.size() > 0);
    }
}

/// Once its holder has nothing left there, an area is the attacker's, or empty.
void Board::hand_over(int area) {
    Holding& holding = state.areas[area];
    if (holding.nation == kNone || holding.host.size() > 0 || holding.fort) return;
    census_.held[holding.nation] &= ~bit(area);
    holding = {has(census_.contested, area) ? mover() : kNone, std::exchange(census_.attackers[area], {})};
    census_.contested &= ~bit(area);
    (holding.nation == kNone ? census_.empty : census_.held[holding.nation]) |= bit(area);
}

void Board::add(int nation, int place, Host more) {
    if (more.size() == 0) return;
    if (has(census_.empty, place)) {
        census_.empty &= ~bit(place);
        census_.held[nation] |= bit(place);
        state.areas[place].nation = nation;
    }
    change(nation, place, more);
}

void Board::remove(int nation, int place, Host fewer) {
    if (fewer.size() == 0) return;
    change(nation, place, Host{} - fewer);
    People& people = state.nations[nation];
    if (people.leader_at == place && !has(census_.manned[nation], place)) people.lose_leader();
    if (setup.is_area(place)) hand_over(place);
}

void Board::shift(int nation, int from, int to, Host some, bool with_leader) {
    if (is_led(nation, from) && (with_leader || some.covers(host(nation, from))))
        state.nations[nation].leader_at = to;
    add(nation, to, some);
    remove(nation, from, some);
}

void Board::raze(int area) {
    state.areas[area].fort = false;
    hand_over(area);
}

Places Board::sites_for_armies() const {
    return estates(mover()) | those_of(held(mover()), [&](int area) { return room(mover(), area) > 0; });
}

Places Board::sites_for_leader() const { return manned(mover()) & entry().leader_in; }

Refusal Board::place(int at, Host some) {
    Host& due = state.due.host;
    if (!due.covers(some))
        return refuse(Fault::none_due, at, some.cavalry > due.cavalry ? due.cavalry : due.armies);
    if (!has(held(mover()) | estates(mover()), at)) return refuse(Fault::not_held, at, 0, sites_for_armies());
    if (room(mover(), at) < some.size()) {
        return refuse(Fault::overstacked, at, setup.stack_limit(mover(), at, census_.large[mover()]),
                      census_.large[mover()] & setup.island_of(at) & ~bit(at));
    }
    due -= some;
    add(mover(), at, some);
    tell("placed", at, some);
    return {};
}

Refusal Board::place_leader(int at) {
    if (state.due.leader == kNone) return refuse(Fault::no_leader_due, at);
    if (!has(sites_for_leader(), at))
        return refuse(has(manned(mover()), at) ? Fault::leader_barred : Fault::not_held, at, 0,
                      sites_for_leader());
    people().leader = std::exchange(state.due.leader, kNone);
    people().leader_at = at;
    note(chronicle, "leader", {{"nation", mover()}, {"leader", people().leader}, {"at", at}});
    return {};
}

Refusal Board::garrison(int area) {
    if (state.due.garrisons == 0) return refuse(Fault::none_due, area);
    if (!has(sites_for_garrisons(), area)) return refuse(Fault::not_a_ruin, area, 0, sites_for_garrisons());
    --state.due.garrisons;
    add(mover(), area, {1, 0});
    tell("placed", area, {1, 0});
    return {};
}

Refusal Board::emigrate(int area, int armies) {
    const Brittany& brittany = setup.rules.brittany;
    if (!may_emigrate()) return refuse(Fault::no_emigration);
    if (!has(brittany.from, area)) return refuse(Fault::not_a_port, area, 0, brittany.from);
    if (armies > state.due.emigrants) return refuse(Fault::too_many_emigrants, area, brittany.most);
    if (armies > host(mover(), area).armies)
        return refuse(Fault::too_few, area, host(mover(), area).armies, ports());
    state.due.emigrants -= armies;
    state.emigrants += armies;
    remove(mover(), area, {armies, 0});
    note(chronicle, "emigrated", {{"nation", mover()}, {"at", area}, {"armies", armies}});
    award(mover(), armies * brittany.points, Deed::brittany);
    return {};
}

void Board::award(int nation, int points, Deed deed, int area) {
    People& people = state.nations[nation];
    if (is_halved(nation, deed)) points /= 2;
    if (points == 0) return;
    people.score += points;
    note(chronicle, "scored", {{"nation", nation}, {"quarters", points}, {"deed", deed}, {"at", area}});
}

}  // namespace aleator::britannia
