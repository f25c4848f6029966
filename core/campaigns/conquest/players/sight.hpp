// What a computer player reads of a state. It is part of his view, with no copy made.
#pragma once

#include "core/campaigns/conquest/plan.hpp"
#include "core/campaigns/conquest/players/temper.hpp"

namespace aleator::conquest {

class Sight {
  public:
    Sight(const Scenario& scenario, const State& state, int player, const std::vector<Realm>& realms)
        : scenario_(scenario), state_(state), player_(player), realms_(realms) {}

    int player() const { return player_; }
    const Player& own() const { return state_.players[player_]; }
    const Realm& realm() const { return realms_[player_]; }
    Plan blank_plan() const { return {scenario_, state_, player_, realm()}; }
    Money upkeep(int men) const { return upkeep_of(scenario_, player_, men); }
    bool recruits_in(int at) const { return can_recruit(scenario_, state_, player_, at); }
    const Army* army_in(int at) const {
        return state_.territories[at].army(player_, place_in(state_, player_, at).outside);
    }

    int men_in(int at) const { return army_in(at) != nullptr ? army_in(at)->men : 0; }

    /// He has none to spend unless he leads his team.
    Money pool() const { return state_.team_of(player_).head == player_ ? state_.team_of(player_).pool : 0; }

    /// The works of his own territories, or none.
    Defence work(int at, Work work) const {
        return owner(at) == player_ ? state_.territories[at].works[work] : Defence{};
    }

    bool has_declared_trade(int other) const {
        return std::ranges::any_of(
            state_.trades, [&](const Deal& deal) { return deal.to == player_ && deal.from == other; });
    }

    // The rest is on the public map, or in the rules.

    int turn() const { return state_.turn + 1; }
    const Rules& rules() const { return scenario_.rules; }
    const ars::Race& race_of(int player) const { return scenario_.race_of(player); }
    int site_count() const { return scenario_.site_count(); }
    int seat_count() const { return scenario_.seat_count(); }
    const std::vector<int>& borders(int at) const { return scenario_.sites[at].borders; }
    int usual_defence(int at) const { return scenario_.sites[at].defence; }

    /// Calls `visit(other, by_sea)`.
    template <class Visit>
    void for_each_neighbour(int at, Visit visit) const {
        for (const int other : borders(at)) visit(other, false);
        for (const int other : scenario_.sites[at].crossings) visit(other, true);
    }

    int owner(int at) const { return state_.territories[at].owner; }
    int lands(int at) const { return state_.territories[at].lands; }
    int taken_on(int at) const { return state_.territories[at].taken_on; }
    bool is_besieged(int at) const { return state_.territories[at].is_besieged(); }
    bool is_open(int at) const { return state_.admits(state_.holder(state_.gate(at)), player_); }
    Objective objective(int at) const { return objective_of(scenario_, state_, player_, at); }
    int holder(const Objective& objective) const { return holder_of(state_, objective); }

    bool is_friend(int other) const { return state_.are_friends(player_, other); }
    bool is_teammate(int other) const { return state_.are_teammates(player_, other); }
    bool leads_team(int other) const { return state_.team_of(other).head == other; }
    int territories_of(int other) const { return realms_[other].territories; }
    int capital_of(int other) const { return state_.players[other].capital; }

  private:
    const Scenario& scenario_;
    const State& state_;
    int player_;
    const std::vector<Realm>& realms_;
};

/// With no temper, it plays at random.
Plan computer_plan(const Sight& sight, const Temper* temper, Dice& dice);
const Temper* temper_of(Temperament temperament);
void play_with_sense(const Sight& sight, const Temper& temper, Dice& dice, Plan& plan);

}  // namespace aleator::conquest
