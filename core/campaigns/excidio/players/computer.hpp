// The choices that the rules leave to players. They read nothing that their faction's view leaves out.
#pragma once

#include <optional>
#include <vector>

#include "core/campaigns/excidio/players/planner.hpp"

namespace aleator::excidio {

// These are the defaults, for a player who does not say.

/// The nearest of `destinations`, and of those the farthest from any enemy. It is `kNowhere` if the army must
/// stay.
Hex usual_destination(const Setup& setup, const State& state, int army);

enum class Removal : std::uint8_t { dearest, cheapest, postpone };
constexpr auto names_of(Removal /*any*/) { return spelt("dearest", "cheapest", "postpone"); }

/// Removes such units for as long as any can be. To postpone is to remove the dearest, and only when forced.
Units usual_removal(const Setup& setup, Pool pool, Removal way);

/// The dearest that it can afford, for as long as it can afford any.
Units usual_reinstating(const Setup& setup, const State& state, int army);

struct Style {
    Temperament temperament = Temperament::steady;
    int zeal = kFight;
};

/// Plays some armies of one faction, by its temperament unless it is given a style.
class Computer {
  public:
    Computer(const Setup& setup, const State& state, std::vector<int> armies, Dice& dice,
             std::optional<Style> style = {});

    Action pick_starts();
    Action pick_pools();
    /// It keeps its deployment as it is, and takes the usual share of mercenaries.
    Action decide(Ask ask);

  private:
    bool is_random() const { return style_.temperament == Temperament::random; }
    bool is_spoiling() const { return style_.temperament == Temperament::spoiler && leads_; }
    int pick(int choices) { return choices == 1 ? 0 : dice_.roll(choices) - 1; }

    Action plan_marches();
    March wander(const Going& going, Hex hex);
    Action pick_destinations(Verb verb);
    bool would_retreat(int army) const;
    Hex best_destination(int army, const std::vector<Hex>& open) const;
    Action adjust_pools();
    void add_transfers(Action& orders) const;
    void give(int from, int to, int points, State& after, Action& orders) const;

    const Setup& setup_;
    const State& state_;
    std::vector<int> armies_;
    int faction_;
    Dice& dice_;
    Style style_;
    bool leads_;
};

}  // namespace aleator::excidio
