// Marches, retreats, and moves after a battle.
#pragma once

#include <vector>

#include "core/campaigns/excidio/state.hpp"

namespace aleator::excidio {

/// The map as one faction finds it, until control next changes.
class Going {
  public:
    Going(const Setup& setup, const State& state, int faction);

    /// Costs are in half points, and 0 is impassable.
    int cost(Hex hex) const { return costs_[hex]; }
    int cost(Hex from, int move) const { return move == kStandStill ? kPause : cost(neighbour(from, move)); }
    /// Whether it is in the zone of control of another faction's structure.
    bool halts(Hex hex) const { return halts_[hex] != 0; }

  private:
    void open_stretch(const Map& map, const Stretch& stretch);

    std::vector<std::uint8_t> costs_;
    std::vector<std::uint8_t> halts_;
};

/// Moves all armies together, half a point at a time.
void march_all(const Setup& setup, State& state, const Action& orders);

/// As much of the cheapest way to `goal` as one round allows. It is empty if there is no way.
March march_towards(const Setup& setup, const State& state, int army, Hex goal);

/// Where this army may go in the present phase, of retreats or of withdrawals, in rising order. It is empty
/// if the army stays.
std::vector<Hex> destinations(const Setup& setup, const State& state, int army);

}  // namespace aleator::excidio
