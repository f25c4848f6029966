// Seeded properties of whole rounds and whole campaigns.
#include <gtest/gtest.h>

#include <numeric>

#include "sim/excidio/search.hpp"
#include "tests/core/campaigns/excidio/scenarios.hpp"
#include "tests/core/laws.hpp"

namespace aleator::excidio {
namespace {

/// Fifteen armies of three factions crowded together, with random marches over randomly held ground.
struct Crowd {
    explicit Crowd(Dice& dice) : field(scenario(dice), {}) {}

    static Scenario scenario(Dice& dice) {
        Scenario made = wilderness(dice, 5, 3);
        for (Faction& faction : made.factions) faction.temperament = Temperament::random;
        return made;
    }

    void deal(Dice& dice) {
        for (int& owner : field.state.owners) owner = std::max(kNone, dice.roll(6) - 4);
        for (Army& army : field.state.armies) {
            do {
                army.hex = (8 + dice.roll(12)) * kColumn + 8 + dice.roll(12);
            } while (!field.game.map.is_passable(army.hex));
        }
        marches.clear();
        for (int faction = 0; faction < 3; ++faction) {
            for (const Order& order :
                 Computer(field.game, field.state, field.state.armies_of(faction), dice).decide(Ask::marches))
                marches.push_back(order);
        }
    }

    Position field;
    Action marches;
};

TEST(ExcidioProperty, TheOrderOfArmiesNeverChangesTheMovement) {
    for (int map = 0; map < 5; ++map) {
        TrialDice dice(1, map);
        Crowd crowd(dice);
        for (int round = 0; round < 60; ++round) {
            crowd.deal(dice);
            State listed = crowd.field.state;
            State shuffled = listed;
            Action marches = crowd.marches;
            std::vector<int> places(marches.size());
            std::iota(places.begin(), places.end(), 0);
            for (int at = count(places) - 1; at > 0; --at) {
                const int other = dice.roll(at + 1) - 1;
                std::swap(places[at], places[other]);
                std::swap(marches[at].moves, marches[other].moves);
                std::swap(shuffled.armies[at], shuffled.armies[other]);
            }
            march_all(crowd.field.game, listed, crowd.marches);
            march_all(crowd.field.game, shuffled, marches);
            for (int at = 0; at < count(places); ++at)
                ASSERT_EQ(shuffled.armies[at], listed.armies[places[at]]);
        }
    }
}

/// When the army entered each hex of its path, worked out afresh from its order.
std::vector<int> times_of(const Going& going, const Army& army, const March& march) {
    std::vector<int> times{0};
    int time = 0;
    for (const int move : march) {
        if (times.size() == army.path.size()) break;
        time += move == kStandStill ? 2 : going.cost(army.path[times.size()]);
        if (move != kStandStill) times.push_back(time);
    }
    return times;
}

bool is_in_hostile_zone(const Position& field, int faction, Hex hex) {
    for (int at = 0; const Structure& structure : field.game.map.structures()) {
        if (field.state.is_hostile(at++, faction) &&
            distance(structure.hex, hex) <= traits(structure.kind).zone)
            return true;
    }
    return false;
}

/// Whether an enemy was next to this step's hex at any time from the army's arrival until its next step.
bool was_in_contact(const State& state, const std::vector<std::vector<int>>& times, int army, int step) {
    for (int enemy = 0; enemy < count(state.armies); ++enemy) {
        if (state.faction_of(enemy) == state.faction_of(army)) continue;
        for (int time = times[army][step]; time < times[army][step + 1]; ++time) {
            const auto steps = std::ranges::upper_bound(times[enemy], time) - times[enemy].begin() - 1;
            // Two who began side by side may part.
            if (step + steps > 0 &&
                distance(state.armies[enemy].path[steps], state.armies[army].path[step]) <= 1)
                return true;
        }
    }
    return false;
}

TEST(ExcidioProperty, NoArmyPassesThroughAnEnemyZoneOfControl) {
    int steps = 0;
    std::array<int, kNames<Halt>.size()> halts{};
    for (int map = 0; map < 5; ++map) {
        TrialDice dice(2, map);
        Crowd crowd(dice);
        State& state = crowd.field.state;
        for (int round = 0; round < 60; ++round) {
            crowd.deal(dice);
            march_all(crowd.field.game, state, crowd.marches);
            std::vector<std::vector<int>> times;
            times.reserve(state.armies.size());
            for (int at = 0; const Army& army : state.armies) {
                times.push_back(
                    times_of(Going(crowd.field.game, state, army.faction), army, crowd.marches[at++].moves));
            }
            for (int at = 0; const Army& army : state.armies) {
                for (int step = 0; step + 1 < count(army.path); ++step, ++steps) {
                    ASSERT_FALSE(step > 0 && is_in_hostile_zone(crowd.field, army.faction, army.path[step]));
                    ASSERT_FALSE(was_in_contact(state, times, at, step));
                }
                ++halts[static_cast<int>(army.halt)];
                ++at;
            }
        }
    }
    EXPECT_GT(steps, 3000);
    EXPECT_GT(std::ranges::min(halts), 200);
}

/// Every unit that a faction mustered, wherever it is now.
Units census(const Setup& setup, const State& state, int faction) {
    Units all = setup.no_units();
    const auto add = [&](int army, const Units& units) {
        for (int unit = 0; unit < count(all); ++unit) {
            EXPECT_GE(units[unit], 0);
            if (state.faction_of(army) == faction) all[unit] += units[unit];
        }
    };
    for (int army = 0; army < count(state.armies); ++army) {
        const Pool& pool = state.armies[army].pool;
        for (const Units& units : {pool.units, pool.lost, pool.gone}) add(army, units);
    }
    for (const Transfer& transfer : state.transfers) add(transfer.to, transfer.units);
    return all;
}

std::int64_t fact(const Happening& event, std::string_view name) {
    return std::ranges::find(event.facts, name, &Fact::name)->value;
}

/// Each army's casualties, less what it recovered, must be its depletion and the units that it is without.
void check_pools(const Setup& setup, const State& state, const Chronicle& events,
                 std::vector<std::int64_t>& owed) {
    for (const Engagement& engagement : state.engagements) {
        for (const Side side : kSides)
            owed[engagement.armies[side]] += engagement.result.value_or(EngagementResult{}).casualties[side];
    }
    for (const Happening& event : events) {
        if (event.type == "recovered") owed[fact(event, "army")] -= fact(event, "points");
    }
    for (int army = 0; army < count(state.armies); ++army) {
        const Pool& pool = state.armies[army].pool;
        EXPECT_GE(room_in(setup, state, army), 0);
        EXPECT_EQ(owed[army], pool.depletion + setup.worth(pool.lost) + setup.worth(pool.gone));
    }
}

/// A round in which nobody marches, since computer players seldom rest for long enough to reinstate a unit.
void rest(Position& field, Dice& dice) {
    field.meet();
    field.give();
    for (int at = 0; at < count(field.state.engagements); ++at)
        field.answer({{.verb = Verb::result, .target = at, .result = toss(dice)}});
    field.answer({});
    field.withdraw();
    Action orders;
    for (int army = 0; army < count(field.state.armies); ++army) {
        orders.push_back(
            order_of(Verb::remove, army, usual_removal(field.game, field.pool(army), Removal::cheapest)));
        orders.push_back(order_of(Verb::reinstate, army, usual_reinstating(field.game, field.state, army)));
    }
    field.give(orders);
}

/// The computer plays a round, and each of its orders is checked.
void play_round(Position& field, dba::Scratch& scratch, Dice& dice) {
    for (const int round = field.state.round; field.state.round == round;) {
        const auto [ask, seat] = field.game.pending(field.state);
        if (ask == Ask::results) {
            field.game.script(field.state, {dice, dice, scratch, Cancel{}, &field.events});
        } else {
            field.answer(Computer(field.game, field.state, field.state.armies_of(seat), dice).decide(ask));
        }
    }
}

TEST(ExcidioProperty, NoPoolPassesItsLimitOrLosesAUnit) {
    Chronicle all;
    dba::Scratch scratch;
    for (int trial = 0; trial < 30; ++trial) {
        TrialDice dice(3, trial);
        Scenario scenario = wilderness(dice, 2 + trial % 2, 3);
        scenario.rules.starts_lost = 6;
        for (Faction& faction : scenario.factions)
            faction.temperament = static_cast<Temperament>(dice.roll(5) / 2);
        if (trial == 0) scenario.rules.stand_in = StandIn::table;
        scenario.max_turns = trial == 0 ? 8 : 40;
        Position field(scenario, {});
        const State first = field.game.start(dice);
        const State& state = field.state = first;
        std::vector<std::int64_t> owed(first.armies.size());
        while (field.game.pending(state)) {
            if (trial % 3 == 1 && state.round % 16 > 4) {
                rest(field, dice);
            } else {
                play_round(field, scratch, dice);
            }
            const Chronicle events = std::exchange(field.events, {});
            check_pools(field.game, state, events, owed);
            for (int faction = 0; faction < 3; ++faction)
                ASSERT_EQ(census(field.game, state, faction), census(field.game, first, faction));
            all.insert(all.end(), events.begin(), events.end());
        }
    }
    for (const std::string_view type :
         {"removed", "recovered", "reinstated", "sent", "arrived", "retreat", "spent"}) {
        EXPECT_GT(std::ranges::count(all, type, &Happening::type), 0) << type;
    }
}

TEST(ExcidioProperty, KeepsTheLawsOfEveryGame) {
    TrialDice dice(4, 0);
    Scenario scenario = wilderness(dice, 2, 3);
    scenario.max_turns = 12;
    laws::expect_laws(DeExcidio(scenario), 1, 5);
    scenario.search = {0.1, 0, 0.1};
    laws::expect_laws(Contest<DeExcidio, Search>(scenario), 2, 11);
}

}  // namespace
}  // namespace aleator::excidio
