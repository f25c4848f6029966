// How a computer player chooses its marches.
#pragma once

#include <vector>

#include "core/campaigns/excidio/movement.hpp"
#include "core/campaigns/excidio/pools.hpp"

namespace aleator::excidio {

/// The FP that an army can lose before it ends the campaign.
int stamina(const Setup& setup, const Army& army);

/// An army with less stamina than this may not survive one more defeat.
inline constexpr int kWorn = 60;

/// The script gives an even fight this worth, in half points of marching.
inline constexpr int kFight = 50;

/// Plans one faction's armies in turn. Each goes to the best hex that it can reach, by what it would take or
/// fight there and by how near that is to further prizes.
class Planner {
  public:
    /// A faction that is `spoiling` wants its own armies spent. `zeal` is the worth of an even fight.
    Planner(const Setup& setup, const State& state, int faction, bool leads, bool spoiling, int zeal);

    /// `tie_break` decides between hexes of nearly equal worth, so that the enemy cannot be sure.
    March plan(int army, int tie_break);

  private:
    int prize_of(int structure) const;
    int quarry_of(const Army& enemy) const;
    void survey();
    void explore(Hex from);
    int spoils_at(Hex hex) const;
    int fights_at(const Army& army, Hex hex, bool is_worn) const;
    void claim(Hex hex);

    const Setup& setup_;
    const State& state_;
    int faction_;
    bool leads_;
    bool spoiling_;
    int zeal_;
    Going going_;
    std::vector<int> prizes_;           ///< A structure has one, unless an earlier army means to take it.
    std::vector<int> quarries_;         ///< Each enemy army is worth this much.
    std::vector<std::uint32_t> zones_;  ///< A hex has a bit for each enemy army whose zone holds it.
    std::vector<int> remoteness_;       ///< It is the half points to a prize, less its worth.

    // These hold the latest exploration.
    std::vector<Hex> reached_;
    std::vector<int> spent_;
    std::vector<std::uint8_t> last_move_;
    std::vector<std::vector<Hex>> queue_;  ///< It is indexed by cost.
};

}  // namespace aleator::excidio
