// Marches, retreats, and moves after a battle.
#pragma once

#include <vector>

#include "core/campaigns/excidio/state.hpp"

namespace aleator::excidio {

/// Hours of the clock, and `kStandStill`.
using March = std::vector<int>;

/// The map as one faction finds it, until control next changes.
class Going {
  public:
    Going(const Setup& setup, const State& state, int faction);

    /// In half points. 0 is impassable.
    int cost(Hex hex) const { return costs_[hex]; }
    /// Whether it is in the zone of control of another faction's structure.
    bool halts(Hex hex) const { return halts_[hex] != 0; }

  private:
    void open_stretch(const Map& map, const Stretch& stretch);

    std::vector<std::uint8_t> costs_;
    std::vector<std::uint8_t> halts_;
};

/// The whole march must be possible, whether or not something will halt it.
Objection object_to_march(const Setup& setup, const Going& going, Hex from, const March& march);

/// Moves all armies together, half a point at a time. Throws std::invalid_argument if a march is impossible.
void march_all(const Setup& setup, State& state, const std::vector<March>& marches);

/// Where a retreat, or the move after a drawn battle, can end. In rising order.
std::vector<Hex> ways_back(const Setup& setup, const State& state, int army);

/// Where a beaten army can be placed. There is always somewhere.
std::vector<Hex> refuges(const Setup& setup, const State& state, int army);

/// Where this army may go in the present phase, of retreats or of withdrawals. Empty if it stays.
std::vector<Hex> destinations(const Setup& setup, const State& state, int army);

/// `kNowhere` is to stay.
Objection object_to_destination(const Setup& setup, const State& state, int army, Hex hex);

}  // namespace aleator::excidio
