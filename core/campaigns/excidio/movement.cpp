#include "core/campaigns/excidio/movement.hpp"

#include <stdexcept>

namespace aleator::excidio {
namespace {

std::string points_text(int half_points) {
    return std::to_string(half_points / 2) + (half_points % 2 != 0 ? ".5" : "");
}

std::string open_hours(const Going& going, Hex hex) {
    std::string hours;
    for (const int hour : kHours) {
        if (going.cost(neighbour(hex, hour)) != 0) hours += std::to_string(hour) + ", ";
    }
    return hours + "or 0 to stand still";
}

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
        if (move == kStandStill) {
            time += kPause;
        } else {
            hex = neighbour(hex, move);
            time += going.cost(hex);
            arrivals.push_back({time, hex});
        }
    }
    std::ranges::reverse(arrivals);
    return arrivals;
}

/// Each pass over the armies reads only what earlier passes wrote, so their order cannot matter.
class Marching {
  public:
    Marching(const Setup& setup, State& state, const std::vector<March>& marches) : state_(state) {
        for (int faction = 0; faction < count(setup.factions); ++faction)
            goings_.emplace_back(setup, state, faction);
        for (int army = 0; army < count(state.armies); ++army) {
            const Going& going = goings_[state.faction_of(army)];
            const Objection objection =
                object_to_march(setup, going, state.armies[army].hex, marches.at(army));
            if (!objection.empty()) throw std::invalid_argument(objection);
            ahead_.push_back(timetable(going, state.armies[army].hex, marches[army]));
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

bool is_engaged(const State& state, int army) {
    return std::ranges::any_of(state.engagements,
                               [&](const Engagement& engagement) { return has(engagement.armies, army); });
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

Objection object_to_march(const Setup& setup, const Going& going, Hex from, const March& march) {
    Hex hex = from;
    int spent = 0;
    for (int at = 0; at < count(march); ++at) {
        const int move = march[at];
        const auto named = [&] {
            return "move " + std::to_string(at + 1) + " (" + std::to_string(move) + ")";
        };
        if (move != kStandStill && !is_hour(move))
            return named() + " is no direction; use 12, 2, 4, 6, 8, 10, or 0 to stand still";
        const Hex next = move == kStandStill ? hex : neighbour(hex, move);
        const int cost = move == kStandStill ? kPause : going.cost(next);
        if (cost == 0) {
            const std::string ground =
                setup.map.terrain(next) == Terrain::sea ? "into the sea" : "onto an impassable peak";
            return named() + " leads " +
                   (setup.map.contains(next) ? ground + " at " + label(next) : "off the map") + "; from " +
                   setup.map.describe(hex) + " the army can go " + open_hours(going, hex);
        }
        if (spent + cost > 2 * setup.rules.movement) {
            return named() + " costs " + points_text(cost) + " MP, which makes " + points_text(spent + cost) +
                   " of the " + std::to_string(setup.rules.movement) +
                   " allowed; end the order before it, at " + setup.map.describe(hex);
        }
        spent += cost;
        hex = next;
    }
    return {};
}

void march_all(const Setup& setup, State& state, const std::vector<March>& marches) {
    Marching marching(setup, state, marches);
    for (Army& army : state.armies) {
        army.path.assign(1, army.hex);
        army.half_points = 0;
        army.halt = Halt::none;
        army.fortune = Fortune::none;
    }
    for (int time = 1; time <= 2 * setup.rules.movement; ++time) marching.play(time);
}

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

std::vector<Hex> refuges(const Setup& setup, const State& state, int army) {
    const int faction = state.faction_of(army);
    const std::vector<Structure>& structures = setup.map.structures();
    std::vector<Hex> hexes;
    for (int structure = 0; structure < count(structures); ++structure) {
        const Structure& place = structures[structure];
        if (state.owners[structure] != faction || !traits(place.kind).is_refuge) continue;
        if (!state.is_near_enemy(place.hex, faction)) hexes.push_back(place.hex);
    }
    // A starting point out of the enemy's reach; failing that, one that he does not stand in; failing that,
    // any.
    for (int reach = 1; hexes.empty(); --reach) {
        for (const int start : setup.factions[faction].starts) {
            if (!state.is_near_enemy(structures[start].hex, faction, reach))
                hexes.push_back(structures[start].hex);
        }
    }
    std::ranges::sort(hexes);
    return hexes;
}

std::vector<Hex> destinations(const Setup& setup, const State& state, int army) {
    if (state.phase == Phase::retreats && is_engaged(state, army)) return ways_back(setup, state, army);
    if (state.phase != Phase::withdrawals) return {};
    if (state.armies[army].fortune == Fortune::drew) return ways_back(setup, state, army);
    if (state.armies[army].fortune == Fortune::lost) return refuges(setup, state, army);
    return {};
}

Objection object_to_destination(const Setup& setup, const State& state, int army, Hex hex) {
    if (hex == kNowhere && state.phase == Phase::retreats) return {};
    const std::vector<Hex> open = destinations(setup, state, army);
    if (hex == kNowhere ? open.empty() : has(open, hex)) return {};
    if (open.empty() && state.phase != Phase::retreats)
        return "the army stays where it is, so it needs no such order";
    if (open.empty() && !is_engaged(state, army))
        return "the army is in no engagement, so it needs no such order";
    if (open.empty())
        return "the army has no way of two hexes towards its own structures that is clear of enemy armies, "
               "so it must fight";

    constexpr int kMostListed = 12;
    Objection objection = "the army cannot " +
                          (hex == kNowhere ? "stay" : "go to " + setup.map.describe(hex)) + "; it can go to ";
    for (int at = 0; at < std::min(count(open), kMostListed); ++at)
        objection += (at == 0 ? "" : ", ") + setup.map.describe(open[at]);
    return count(open) > kMostListed ? objection + ", and others that the report lists" : objection;
}

}  // namespace aleator::excidio
