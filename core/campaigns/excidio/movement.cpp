#include "core/campaigns/excidio/movement.hpp"

#include <set>

namespace aleator::excidio {
namespace {

/// A hex that an army will enter, once it has spent this many half points in all.
struct Arrival {
    int time;
    Hex hex;
};

/// The last comes first.
std::vector<Arrival> timetable(const Going& going, Hex hex, const March& march) {
    std::vector<Arrival> arrivals;
    int time = 0;
    for (const int move : march) {
        time += going.cost(hex, move);
        if (move == kStandStill) continue;
        hex = neighbour(hex, move);
        arrivals.push_back({time, hex});
    }
    std::ranges::reverse(arrivals);
    return arrivals;
}

/// Each pass over the armies reads only what earlier passes wrote, so their order cannot matter.
class Marching {
  public:
    Marching(const Setup& setup, State& state, const Action& orders) : state_(state) {
        for (int faction = 0; faction < count(setup.factions); ++faction)
            goings_.emplace_back(setup, state, faction);
        for (int army = 0; army < count(state.armies); ++army) {
            const Army& mover = state.armies[army];
            ahead_.push_back(
                timetable(goings_[mover.faction], mover.hex, order_for(orders, Verb::march, army).moves));
        }
    }

    void play(int time) {
        stepping_.clear();
        for (int army = 0; army < count(ahead_); ++army) {
            if (ahead_[army].empty() || ahead_[army].back().time != time) continue;
            if (state_.is_near_enemy(ahead_[army].back().hex, state_.faction_of(army), 0)) {
                halt(army, Halt::army);
            } else {
                stepping_.push_back(army);
            }
        }
        for (const int army : stepping_) step(army);
        for (const int army : stepping_) halt_on_contact(army);
        for (const int army : stepping_) {
            if (goings_[state_.faction_of(army)].halts(state_.armies[army].hex)) halt(army, Halt::structure);
        }
    }

  private:
    void step(int army) {
        Army& mover = state_.armies[army];
        mover.hex = ahead_[army].back().hex;
        mover.half_points = ahead_[army].back().time;
        mover.path.push_back(mover.hex);
        ahead_[army].pop_back();
    }

    void halt_on_contact(int army) {
        const Army& mover = state_.armies[army];
        for (int other = 0; other < count(ahead_); ++other) {
            const Army& met = state_.armies[other];
            if (met.faction == mover.faction || distance(met.hex, mover.hex) > 1) continue;
            halt(army, Halt::army);
            halt(other, Halt::army);
        }
    }

    void halt(int army, Halt why) {
        if (!ahead_[army].empty()) state_.armies[army].halt = why;
        ahead_[army].clear();
    }

    State& state_;
    std::vector<Going> goings_;
    std::vector<std::vector<Arrival>> ahead_;
    std::vector<int> stepping_;
};

bool leads_home(const Setup& setup, const State& state, int faction, Hex from, Hex to) {
    const std::vector<Structure>& structures = setup.map.structures();
    for (int structure = 0; structure < count(structures); ++structure) {
        const Hex home = structures[structure].hex;
        const bool is_home =
            state.owners[structure] == faction || has(setup.factions[faction].starts, structure);
        if (is_home && distance(to, home) == distance(from, home) - 2) return true;
    }
    return false;
}

/// Where a retreat, or the move after a drawn battle, can end.
std::vector<Hex> ways_back(const Setup& setup, const State& state, int army) {
    const int faction = state.faction_of(army);
    const Hex from = state.armies[army].hex;
    std::vector<Hex> ends;
    for (const int first : kHours) {
        const Hex via = neighbour(from, first);
        // An enemy in the army's own hex would otherwise bar every first step.
        const auto bars = [&](const Army& other) {
            return other.faction != faction && other.hex != from && distance(other.hex, via) <= 1;
        };
        if (!setup.map.is_passable(via) || std::ranges::any_of(state.armies, bars)) continue;
        for (const int second : kHours) {
            const Hex to = neighbour(via, second);
            if (distance(from, to) != 2 || !setup.map.is_passable(to) || has(ends, to)) continue;
            if (!state.is_near_enemy(to, faction) && leads_home(setup, state, faction, from, to))
                ends.push_back(to);
        }
    }
    std::ranges::sort(ends);
    return ends;
}

/// Where a beaten army can be placed. There is always somewhere.
std::vector<Hex> refuges(const Setup& setup, const State& state, int army) {
    const int faction = state.faction_of(army);
    const std::vector<Structure>& structures = setup.map.structures();
    std::vector<Hex> hexes;
    for (int structure = 0; structure < count(structures); ++structure) {
        const Structure& place = structures[structure];
        if (state.owners[structure] != faction || !traits(place.kind).is_refuge) continue;
        if (!state.is_near_enemy(place.hex, faction)) hexes.push_back(place.hex);
    }
    // It takes a starting point out of the enemy's reach; failing that, one that he does not stand in;
    // failing that, any.
    for (int reach = 1; hexes.empty(); --reach) {
        for (const int start : setup.factions[faction].starts) {
            if (!state.is_near_enemy(structures[start].hex, faction, reach))
                hexes.push_back(structures[start].hex);
        }
    }
    std::ranges::sort(hexes);
    return hexes;
}

}  // namespace

Going::Going(const Setup& setup, const State& state, int faction)
    : costs_(setup.half_costs), halts_(setup.map.size()) {
    const Map& map = setup.map;
    for (int structure = 0; structure < count(state.owners); ++structure) {
        const Hex hex = map.structures()[structure].hex;
        if (state.owners[structure] == faction && map.has_road(hex)) costs_[hex] = kHeldRoad;
        if (!state.is_hostile(structure, faction)) continue;
        for (const Hex near : map.zone(structure)) halts_[near] = 1;
    }
    for (const Stretch& stretch : map.stretches()) {
        const auto is_held = [&](int end) { return state.owners[end] == faction; };
        if (std::ranges::count_if(stretch.ends, is_held) >= 2) open_stretch(map, stretch);
    }
}

/// Makes it all cheap, and then takes back each branch that ends anywhere but at a held structure.
void Going::open_stretch(const Map& map, const Stretch& stretch) {
    for (const Hex hex : stretch.hexes) costs_[hex] = kHeldRoad;
    for (Hex hex : stretch.hexes) {
        while (costs_[hex] == kHeldRoad && map.structure_at(hex) == kNone) {
            int ways = 0;
            Hex onward = hex;
            for (const int hour : kHours) {
                if (!map.road_leaves(hex, hour) || costs_[neighbour(hex, hour)] != kHeldRoad) continue;
                ++ways;
                onward = neighbour(hex, hour);
            }
            if (ways >= 2) break;
            costs_[hex] = kOpenRoad;
            hex = onward;
        }
    }
}

void march_all(const Setup& setup, State& state, const Action& orders) {
    Marching marching(setup, state, orders);
    for (Army& army : state.armies) {
        army.path.assign(1, army.hex);
        army.half_points = 0;
        army.halt = Halt::none;
        army.fortune = Fortune::none;
    }
    for (int time = 1; time <= 2 * setup.rules.movement; ++time) marching.play(time);
}

March march_towards(const Setup& setup, const State& state, int army, Hex goal) {
    if (!setup.map.contains(goal) || !setup.map.is_passable(goal)) return {};
    const Going going(setup, state, state.armies.at(army).faction);
    // The search runs back from the goal, so that each hex learns what is left to pay from it.
    std::vector<int> left(setup.map.size(), kNone);
    const Hex start = state.armies[army].hex;
    for (std::set<std::pair<int, Hex>> open{{0, goal}}; !open.empty() && left[start] == kNone;) {
        const auto [cost, hex] = open.extract(open.begin()).value();
        if (left[hex] != kNone) continue;
        left[hex] = cost;
        for (const int hour : kHours) {
            if (going.cost(hex, hour) != 0) open.emplace(cost + going.cost(hex), neighbour(hex, hour));
        }
    }
    March march;
    for (Hex hex = start; left[hex] > 0; hex = neighbour(hex, march.back())) {
        const int hour = *std::ranges::find_if(kHours, [&](int each) {
            return going.cost(hex, each) != 0 && left[neighbour(hex, each)] != kNone &&
                   left[neighbour(hex, each)] + going.cost(hex, each) == left[hex];
        });
        if (left[start] - left[neighbour(hex, hour)] > 2 * setup.rules.movement) break;
        march.push_back(hour);
    }
    return march;
}

std::vector<Hex> destinations(const Setup& setup, const State& state, int army) {
    if (state.phase == Phase::retreats && state.is_engaged(army)) return ways_back(setup, state, army);
    if (state.phase != Phase::withdrawals) return {};
    if (state.armies[army].fortune == Fortune::drew) return ways_back(setup, state, army);
    if (state.armies[army].fortune == Fortune::lost) return refuges(setup, state, army);
    return {};
}

}  // namespace aleator::excidio
