// A checked scenario, with what the rules look up often.
#pragma once

#include "core/campaigns/britannia/state.hpp"

namespace aleator::britannia {

class Setup : public Scenario {
  public:
    /// Throws std::invalid_argument if the scenario is past a limit, or its parts do not fit together.
    explicit Setup(Scenario scenario);

    int nation_count() const { return static_cast<int>(nations.size()); }
    Nations everyone() const { return up_to(nation_count() - 1); }
    Nations nations_of(int player) const {
        return those_of(everyone(), [&](int nation) { return nations[nation].player == player; });
    }

    const Entry& entry(int turn, int nation) const { return chart[turn - 1][nation]; }
    bool is_area(int place) const { return place < area_count; }
    Places island_of(int area) const { return islands[places[area].island]; }

    /// The places across a border or an ordinary strait.
    Places next_to(int place) const { return places[place].borders | places[place].straits; }
    Places next_to_any(Places some) const;

    int usual_stack(int area) const {
        return has(difficult, area) ? rules.difficult_stack : rules.clear_stack;
    }

    bool is_large(int place, Host host) const { return is_area(place) && host.size() > usual_stack(place); }

    /// The most armies that may stand in a place, given where the nation's stacks are above the usual size.
    int stack_limit(int nation, int place, Places large) const {
        if (nations[nation].roman || !is_area(place)) return kMaxPieces;
        if ((large & island_of(place) & ~bit(place)) != 0) return usual_stack(place);
        return has(difficult, place) ? rules.large_difficult_stack : kMaxPieces;
    }

    Force force_of(int nation, Host host, bool fort, bool led) const {
        if (nations[nation].roman) return {0, host.size(), fort, led};
        return {host.armies, host.cavalry, fort, led};
    }

    /// What the best of a card's `hold` lines pays for an area.
    int hold_points(int nation, int turn, bool own_turn, int area) const;

    State opening() const;

    int area_count = 0;
    Places areas = 0;
    Places difficult = 0;
    Places refuges = 0;
    Places seas = 0;
    std::array<Places, kMaxIslands> islands{};
};

}  // namespace aleator::britannia
