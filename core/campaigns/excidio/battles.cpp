#include "core/campaigns/excidio/battles.hpp"

#include <numeric>
#include <tuple>

namespace aleator::excidio {
namespace {

Engagement engagement_between(const Setup& setup, const State& state, int one, int other) {
    const auto claim = [&](int index) {
        const Army& army = state.armies[index];
        return std::tuple(army.half_points, setup.map.terrain(army.hex),
                          -support_at(setup, state, army.faction, army.hex), army.hex, army.path.front());
    };
    Engagement engagement;
    engagement.armies = claim(one) < claim(other) ? BySide<int>{other, one} : BySide<int>{one, other};
    engagement.hex = state.armies[engagement.armies[defender]].hex;
    for (const Cover& cover : setup.map.covers(engagement.hex)) {
        if (cover.effect == Effect::haunting) engagement.haunting += cover.points;
    }
    for (const Side side : kSides) {
        engagement.support[side] =
            support_at(setup, state, state.faction_of(engagement.armies[side]), engagement.hex);
        engagement.mercenaries[side] = setup.no_units();
        engagement.points[side] =
            std::max(0, setup.rules.field + engagement.support[side] - engagement.haunting);
    }
    return engagement;
}

bool are_one_battle(const State& state, const Engagement& one, const Engagement& other) {
    for (const Side mine : kSides) {
        for (const Side theirs : kSides) {
            if (one.armies[mine] != other.armies[theirs]) continue;
            return state.faction_of(one.armies[enemy_of(mine)]) ==
                   state.faction_of(other.armies[enemy_of(theirs)]);
        }
    }
    return false;
}

bool is_committed(const Engagement& engagement, Side side) {
    return engagement.has_hired[side] || engagement.result;
}

}  // namespace

int support_at(const Setup& setup, const State& state, int faction, Hex hex) {
    int points = 0;
    for (const Cover& cover : setup.map.covers(hex)) {
        if (cover.effect == Effect::support && state.owners[cover.structure] == faction)
            points += cover.points;
    }
    return points;
}

std::vector<Engagement> find_engagements(const Setup& setup, const State& state) {
    std::vector<Engagement> engagements;
    for (int one = 0; one < count(state.armies); ++one) {
        for (int other = one + 1; other < count(state.armies); ++other) {
            const Hex here = state.armies[one].hex;
            const Hex there = state.armies[other].hex;
            if (state.faction_of(one) == state.faction_of(other) || distance(here, there) > 1) continue;
            if (setup.map.is_sanctuary(here) || setup.map.is_sanctuary(there)) continue;
            engagements.push_back(engagement_between(setup, state, one, other));
        }
    }
    return engagements;
}

void group_into_battles(State& state) {
    for (Engagement& engagement : state.engagements) engagement.battle = kNone;
    int battles = 0;
    for (Engagement& first : state.engagements) {
        if (first.battle != kNone) continue;
        first.battle = battles++;
        for (std::vector<const Engagement*> open{&first}; !open.empty();) {
            const Engagement& joined = *open.back();
            open.pop_back();
            for (Engagement& other : state.engagements) {
                if (other.battle != kNone || !are_one_battle(state, joined, other)) continue;
                other.battle = first.battle;
                open.push_back(&other);
            }
        }
    }
}

int victor_of(const State& state, int battle) {
    int victor = kNone;
    for (const Engagement& engagement : state.engagements) {
        if (engagement.battle != battle || !engagement.result || engagement.result->winner == Winner::draw)
            continue;
        const int faction = state.faction_of(engagement.armies[ordinal(engagement.result->winner)]);
        if (victor != kNone && victor != faction) return kNone;
        victor = faction;
    }
    return victor;
}

int first_unfought(const State& state) {
    const auto found =
        std::ranges::find_if(state.engagements, [](const Engagement& each) { return !each.result; });
    return found == state.engagements.end() ? kNone : static_cast<int>(found - state.engagements.begin());
}

int mines_of(const Setup& setup, const State& state, int faction) {
    int mines = 0;
    for (int structure = 0; structure < count(state.owners); ++structure) {
        if (state.owners[structure] == faction && setup.map.structures()[structure].kind == Kind::mine)
            ++mines;
    }
    return mines;
}

int number_of(const Units& units) { return std::reduce(units.begin(), units.end()); }

int mercenaries_left(const Setup& setup, const State& state, int faction) {
    int left = mines_of(setup, state, faction);
    for (const Engagement& engagement : state.engagements) {
        for (const Side side : kSides) {
            if (state.faction_of(engagement.armies[side]) != faction || !is_committed(engagement, side))
                continue;
            left -= number_of(engagement.mercenaries[side]);
        }
    }
    return left;
}

std::vector<int> for_hire(const Setup& setup, int faction) {
    std::vector<int> units = setup.mercenaries;
    std::erase_if(units, [&](int unit) { return setup.lists(faction, unit); });
    return units;
}

Units usual_mercenaries(const Setup& setup, int faction, int number, int points) {
    Units units = setup.no_units();
    const std::vector<int> kinds = for_hire(setup, faction);
    for (int at = 0; at < number && !kinds.empty(); ++at) {
        const int unit = kinds[at % count(kinds)];
        points -= setup.units[unit].cost;
        if (points >= 0) ++units[unit];
    }
    return units;
}

void hire(const Setup& setup, State& state, const Order& order) {
    Engagement& engagement = state.engagements[order.target];
    engagement.mercenaries[engagement.side_of(order.army)] = order.units;
    engagement.has_hired[engagement.side_of(order.army)] = true;
    share_mercenaries(setup, state);
}

void share_mercenaries(const Setup& setup, State& state) {
    for (int faction = 0; faction < count(setup.factions); ++faction) {
        std::vector<std::pair<Engagement*, Side>> open;
        for (Engagement& engagement : state.engagements) {
            for (const Side side : kSides) {
                if (state.faction_of(engagement.armies[side]) == faction && !is_committed(engagement, side))
                    open.emplace_back(&engagement, side);
            }
        }
        if (open.empty()) continue;
        const int left = mercenaries_left(setup, state, faction);
        for (int at = 0; const auto& [engagement, side] : open) {
            const int share = left / count(open) + (at++ < left % count(open) ? 1 : 0);
            engagement->mercenaries[side] = usual_mercenaries(
                setup, faction, std::min(share, setup.rules.most_mercenaries), engagement->points[side]);
        }
    }
}

}  // namespace aleator::excidio
