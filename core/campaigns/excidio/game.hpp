// The rules as a state machine. It rolls no dice and makes no choices: typed orders and computer players both
// come through here. A choice that the rules forbid throws std::invalid_argument, and changes nothing.
#pragma once

#include <vector>

#include "core/campaigns/excidio/movement.hpp"
#include "core/campaigns/old_campaign.hpp"

namespace aleator::excidio {

/// Each faction's armies stand in its first starting points, with its usual pool.
State opening(const Setup& setup);

int starts_lost(const Setup& setup, const State& state, int faction);
bool is_spent(const Setup& setup, const Army& army);

/// The factions with the most victory points and, of those, the most structures.
Seats leaders(const State& state);

/// `starts` has a structure for each army.
Objection object_to_starts(const Setup& setup, const State& state, const std::vector<int>& starts);

class Game {
  public:
    Game(const Setup& setup, State& state, Chronicle* chronicle)
        : setup_(setup), state_(state), chronicle_(chronicle) {}

    // Before the first march.
    void place(const std::vector<int>& starts);
    void muster(int army, const Units& units);

    // Each phase, in order. A list has an entry for each army, and `kNowhere` is to stay.
    void march(const std::vector<March>& marches);

    void retreat(const std::vector<Hex>& hexes);

    void hire(int engagement, Side side, const Units& units);
    void enter(int engagement, const Verdict& verdict);
    /// Once every engagement has its verdict.
    void end_battles();

    void withdraw(const std::vector<Hex>& hexes);

    /// Every army must be adjusted once, if only to postpone, before the round ends.
    void adjust(int army, const Units& removed, const Units& reinstated);
    void end_round(const std::vector<Transfer>& transfers);

  private:
    void require(Phase phase) const;
    void relocate(const std::vector<Hex>& hexes, std::string_view event);
    void score(const Engagement& engagement, const Verdict& verdict);
    void change_control();
    void rest(const std::vector<int>& old_owners);
    void note_units(std::string_view event, int army, const Units& units, int other = kNone) const;

    const Setup& setup_;
    State& state_;
    Chronicle* chronicle_;
};

}  // namespace aleator::excidio
