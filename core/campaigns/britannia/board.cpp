#include "core/campaigns/britannia/board.hpp"

#include <utility>

namespace aleator::britannia {
namespace {

void put(Set& set, int member, bool is_in) { set = is_in ? set | bit(member) : set & ~bit(member); }

}  // namespace

Board::Board(const World& game_world, State& game_state, Chronicle* game_chronicle)
    : world(game_world), state(game_state), chronicle(game_chronicle), empty_(world.areas) {
    const auto count = [&](int nation, int place, Host there) {
        totals_[nation] += there;
        put(manned_[nation], place, there.size() > 0);
    };
    for (const int area : Each{world.areas}) {
        const Holding& holding = state.areas[area];
        if (holding.nation == kNone) continue;
        held_[holding.nation] |= bit(area);
        empty_ &= ~bit(area);
        put(large_[holding.nation], area, holding.host.size() > world.usual_stack(area));
        count(holding.nation, area, holding.host);
    }
    for (int nation = 0; nation < world.nation_count(); ++nation) {
        for (const int place : Each{world.seas | world.refuges}) count(nation, place, host(nation, place));
    }
}

Places Board::subjects() const {
    Places found = 0;
    for (int nation = 0; nation < world.nation_count(); ++nation) {
        if (state.nations[nation].subject) found |= held_[nation];
    }
    return found;
}

Host Board::host(int nation, int place) const {
    if (!world.is_area(place)) return state.nations[nation].waiting[place - world.area_count];
    if (state.areas[place].nation == nation) return state.areas[place].host;
    return nation == mover() ? attackers_[place] : Host{};
}

Force Board::force(int nation, int area) const {
    const bool fort = has(held_[nation], area) && state.areas[area].fort;
    return world.force_of(nation, host(nation, area), fort, is_led(nation, area));
}

Places Board::estates(int nation) const {
    const Turns turns = world.nations[nation].estates;
    // They lapse once the nation has moved in the last of their turns, unless the game ends with it.
    const bool has_lapsed = mover() > nation && !has(turns, turn() + 1) && turn() < world.turns;
    return has(turns, turn()) && !has_lapsed ? world.refuges : 0;
}

void Board::change(int nation, int place, Host by) {
    const Host now = host(nation, place) + by;
    totals_[nation] += by;
    put(manned_[nation], place, now.size() > 0);
    if (!world.is_area(place)) {
        state.nations[nation].waiting[place - world.area_count] = now;
        return;
    }
    put(large_[nation], place, now.size() > world.usual_stack(place));
    if (has(held_[nation], place)) {
        state.areas[place].host = now;
    } else {
        attackers_[place] = now;
        put(contested_, place, now.size() > 0);
    }
}

/// Once its holder has nothing left there, an area is the attacker's, or empty.
void Board::hand_over(int area) {
    Holding& holding = state.areas[area];
    if (holding.nation == kNone || holding.host.size() > 0 || holding.fort) return;
    held_[holding.nation] &= ~bit(area);
    holding = {has(contested_, area) ? mover() : kNone, std::exchange(attackers_[area], {})};
    contested_ &= ~bit(area);
    (holding.nation == kNone ? empty_ : held_[holding.nation]) |= bit(area);
}

void Board::add(int nation, int place, Host more) {
    if (more.size() == 0) return;
    if (has(empty_, place)) {
        empty_ &= ~bit(place);
        held_[nation] |= bit(place);
        state.areas[place].nation = nation;
    }
    change(nation, place, more);
}

void Board::remove(int nation, int place, Host fewer) {
    if (fewer.size() == 0) return;
    change(nation, place, Host{} - fewer);
    People& people = state.nations[nation];
    if (people.leader_at == place && !has(manned_[nation], place)) people.leader = people.leader_at = kNone;
    if (world.is_area(place)) hand_over(place);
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
    Places sites = estates(mover());
    for (const int area : Each{held(mover())}) put(sites, area, room(mover(), area) > 0);
    return sites;
}

Places Board::sites_for_leader() const { return manned(mover()) & entry().leader_in; }

Verdict Board::place(int at, Host some) {
    Host& due = state.due.host;
    if (!due.covers(some))
        return {Fault::none_due, at, some.cavalry > due.cavalry ? due.cavalry : due.armies};
    if (!has(held(mover()) | estates(mover()), at)) return {Fault::not_held, at, 0, sites_for_armies()};
    if (room(mover(), at) < some.size()) {
        return {Fault::overstacked, at, world.stack_limit(mover(), at, large_[mover()]),
                large_[mover()] & world.island_of(at) & ~bit(at)};
    }
    due -= some;
    add(mover(), at, some);
    note(chronicle, "placed",
         {{"nation", mover()}, {"at", at}, {"armies", some.armies}, {"cavalry", some.cavalry}});
    return {};
}

Verdict Board::place_leader(int at) {
    if (state.due.leader == kNone) return {Fault::no_leader_due, at};
    if (!has(sites_for_leader(), at))
        return {has(manned(mover()), at) ? Fault::leader_barred : Fault::not_held, at, 0, sites_for_leader()};
    People& people = state.nations[mover()];
    people.leader = std::exchange(state.due.leader, kNone);
    people.leader_at = at;
    note(chronicle, "leader", {{"nation", mover()}, {"leader", people.leader}, {"at", at}});
    return {};
}

Verdict Board::garrison(int area) {
    if (state.due.garrisons == 0) return {Fault::none_due, area};
    if (!has(sites_for_garrisons(), area)) return {Fault::not_a_ruin, area, 0, sites_for_garrisons()};
    --state.due.garrisons;
    add(mover(), area, {1, 0});
    note(chronicle, "placed", {{"nation", mover()}, {"at", area}, {"armies", 1}, {"cavalry", 0}});
    return {};
}

Verdict Board::emigrate(int area, int armies) {
    const Brittany& brittany = world.rules.brittany;
    if (mover() != brittany.nation || !has(brittany.turns, turn()) || state.half > 0)
        return {Fault::no_emigration};
    if (!has(brittany.from, area)) return {Fault::not_a_port, area, 0, brittany.from};
    if (armies > state.due.emigrants) return {Fault::too_many_emigrants, area, brittany.most};
    if (armies > host(mover(), area).armies)
        return {Fault::too_few, area, host(mover(), area).armies, ports()};
    state.due.emigrants -= armies;
    state.emigrants += armies;
    remove(mover(), area, {armies, 0});
    note(chronicle, "emigrated", {{"nation", mover()}, {"at", area}, {"armies", armies}});
    award(mover(), armies * brittany.points, Deed::brittany);
    return {};
}

void Board::award(int nation, int points, Deed deed, int area) {
    People& people = state.nations[nation];
    if (people.subject) points /= 2;
    if (points == 0) return;
    people.score += points;
    note(chronicle, "scored", {{"nation", nation}, {"quarters", points}, {"deed", deed}, {"at", area}});
}

}  // namespace aleator::britannia
