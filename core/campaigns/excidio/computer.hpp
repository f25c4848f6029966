// The choices that the rules leave to players. They read only the state, which holds nobody's orders.
#pragma once

#include <vector>

#include "core/campaigns/excidio/game.hpp"
#include "core/common/names.hpp"

namespace aleator::excidio {

// The defaults, for a player who does not say.

/// The nearest of `destinations`, and of those the farthest from any enemy. `kNowhere` if it must stay.
Hex usual_destination(const Setup& setup, const State& state, int army);

enum class Thrift : std::uint8_t { dearest, cheapest, postpone };
constexpr auto names_of(Thrift /*any*/) { return spelt("dearest", "cheapest", "postpone"); }

/// Removes such units for as long as any can be. To postpone is to remove the dearest, and only when forced.
Units usual_removal(const Setup& setup, Pool pool, Thrift thrift);

/// The dearest that it can afford, for as long as it can afford any.
Units usual_reinstating(const Setup& setup, const State& state, int army);

/// Plays one faction, by its temperament.
class Computer {
  public:
    Computer(const Setup& setup, const State& state, int faction, Dice& dice);

    /// Each of these three fills in the entries of its own armies.
    void pick_starts(std::vector<int>& starts);
    void plan_marches(std::vector<March>& marches);
    void pick_destinations(std::vector<Hex>& hexes);

    Units pick_pool();
    Units pick_removal(int army);
    std::vector<Transfer> pick_transfers();

  private:
    bool is_random() const { return temperament_ == Temperament::random; }
    bool is_spoiling() const { return temperament_ == Temperament::spoiler && leads_; }
    int pick(int choices) { return choices == 1 ? 0 : dice_.roll(choices) - 1; }

    March wander(const Going& going, Hex hex);
    bool would_retreat(int army) const;
    Hex best_destination(int army, const std::vector<Hex>& open) const;
    void give(int from, int to, int points, State& after) const;

    const Setup& setup_;
    const State& state_;
    int faction_;
    Dice& dice_;
    Temperament temperament_;
    bool leads_;
    std::vector<int> armies_;
};

}  // namespace aleator::excidio
