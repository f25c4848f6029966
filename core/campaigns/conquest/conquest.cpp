#include "core/campaigns/conquest/conquest.hpp"

#include <utility>

#include "core/ars/fight.hpp"
#include "core/ars/validate.hpp"
#include "core/campaigns/conquest/sight.hpp"
#include "core/common/path.hpp"

namespace aleator::conquest {
namespace {

class Tables final : public Battlefield {
  public:
    Tables(TableCache& cache, Dice& dice, const Cancel& cancel)
        : cache_(cache), dice_(dice), cancel_(cancel) {}

    Aftermath fight(const Engagement& engagement) override {
        const ars::Battle battle = ars::compile(engagement.battle);
        const ars::Record record = ars::settle(battle, cache_, dice_, cancel_);
        Aftermath aftermath{record.winner, {}, {}};
        for (const Side side : kSides) {
            const ars::Force& force = battle.forces[side];
            for (int body = 0; body < force.body_count(); ++body)
                aftermath.losses[side].push_back(
                    ars::men_lost(battle, side, body, record.troop_wounds[side]));
            for (int at = 0; at < force.character_count(); ++at) {
                if (record.character_wounds[side][at] == force.characters[at].w)
                    aftermath.killed.push_back(engagement.characters[side][at]);
            }
        }
        return aftermath;
    }

  private:
    TableCache& cache_;
    Dice& dice_;
    const Cancel& cancel_;
};

/// Only what the engine cannot run without. The names that a map's other faults need are not known here.
void validate(const Scenario& scenario) {
    const int sites = scenario.site_count();
    Path("territories").require_count(scenario.sites.size(), 2, kMaxTerritories, "territories");
    Path("players").require_count(scenario.seats.size(), 2, kMaxSeats, "players");
    // A record of the whole game holds every territory after every turn.
    Path("max_turns").require_between(scenario.max_turns, 1, std::min(1000, 200'000 / sites));
    for (const Site& site : scenario.sites) {
        for (const int other : site.borders) Path("territories.borders").require_between(other, 0, sites - 1);
        for (const int other : site.crossings)
            Path("territories.crossings").require_between(other, 0, sites - 1);
        Path("territories.tiers").require_between(site.tiers, 0, 3);
    }
    for (const Seat& seat : scenario.seats) {
        Path("players.territories").require_count(seat.territories.size(), 1, sites, "territories");
        for (const int at : seat.territories) Path("players.territories").require_between(at, 0, sites - 1);
        Path("players.team").require_between(seat.team, 0, scenario.seat_count() - 1);
        if (seat.race.price <= 0) Path("players.race").refuse("its soldiers cost nothing", "give it a price");
    }
    Path("rules.group_size").require_between(scenario.rules.battle.group_size, 10, 10'000);
    ars::validate({{ars::Army{{{}}}, ars::Army{{{}}}}, 0, ars::Duel::chance, scenario.rules.battle});
}

}  // namespace

Conquest::Conquest(Scenario scenario) : scenario_(std::move(scenario)) { validate(scenario_); }

std::vector<std::string> Conquest::seats() const {
    std::vector<std::string> names(scenario_.seats.size());
    std::ranges::transform(scenario_.seats, names.begin(), &Seat::name);
    return names;
}

double Conquest::trial_seconds() const {
    return 0.25e-6 * scenario_.site_count() * scenario_.seat_count() *
           std::min(scenario_.max_turns, 20 + scenario_.site_count() / 2);
}

std::vector<Gauge<State>> Conquest::gauges() const {
    std::vector<Gauge<State>> all{{"ending",
                                   {kNames<Victory>.begin(), kNames<Victory>.end()},
                                   [](const State& state) { return static_cast<int>(state.victory); }}};
    for (int player = 0; player < scenario_.seat_count(); ++player) {
        all.push_back({scenario_.seats[player].name + "_territories", {}, [player](const State& state) {
                           return static_cast<int>(
                               std::ranges::count(state.territories, player, &Territory::owner));
                       }});
    }
    return all;
}

void Conquest::play_turn(State& state, Scratch& scratch, Dice& dice, const Cancel& cancel,
                         Chronicle* chronicle) const {
    const std::vector<Realm> all = realms(scenario_, state);
    Orders orders;
    for (int player = 0; player < scenario_.seat_count(); ++player)
        orders.push_back(
            computer_plan({scenario_, state, player, all}, scenario_.seats[player].temperament, dice)
                .orders());
    Tables tables(scratch, dice, cancel);
    conquest::play_turn(scenario_, state, orders, {}, tables, dice, chronicle);
}

/// The leader is the first seat of the team with the most territories.
Progress Conquest::progress(const State& state) {
    std::array<int, kMaxSeats> held{};
    for (const Territory& territory : state.territories) {
        if (territory.owner != kNobody) ++held[state.players[territory.owner].team];
    }
    const auto most = static_cast<int>(std::ranges::max_element(held) - held.begin());
    return {state.turn, state.winners, std::ranges::count(held, held[most]) == 1 ? most : kNoSeat};
}

std::vector<Order> Conquest::computer_orders(const State& state, int player, Dice& dice) const {
    return computer_plan({scenario_, state, player, realms(scenario_, state)},
                         scenario_.seats[player].temperament, dice)
        .orders();
}

}  // namespace aleator::conquest
