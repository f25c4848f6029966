// Whole campaigns on random maps, under any orders that the rules accept.
#include "core/campaigns/conquest/conquest.hpp"

#include <gtest/gtest.h>

#include <map>
#include <set>

#include "core/ars/battle.hpp"
#include "core/ars/races.hpp"

namespace aleator::conquest {
namespace {

constexpr Money kGold = 100;

int below(Dice& dice, std::size_t count) { return dice.roll(static_cast<int>(count)) - 1; }

Race random_race(Dice& dice) {
    const ars::Race& race = ars::races()[below(dice, ars::races().size())];
    return {race.troops, race.lord, race.hero, race.unbreakable, ars::price(race.troops, race.unbreakable)};
}

Rules usual_rules() {
    Rules rules{{2, 3, 1, 5, 30, 10, 2},
                {},
                2,
                500 * kGold,
                1000 * kGold,
                1,
                15,
                500 * kGold,
                1000,
                1000 * kGold,
                500 * kGold,
                40 * kGold,
                50,
                60,
                8,
                {}};
    for (const Work work : kWorks) rules.works[work] = {static_cast<int>(work) + 1, 200 * kGold};
    return rules;
}

Scenario random_scenario(Dice& dice) {
    Scenario scenario{{}, {}, random_race(dice), dice.roll(2) == 1, 40, usual_rules()};
    const int players = 2 + below(dice, 5);
    for (int at = 0; at < 2 * players + 4; ++at) {
        scenario.sites.push_back({dice.roll(10),
                                  dice.roll(4) == 1,
                                  dice.roll(3) == 1,
                                  dice.roll(2) == 1 ? ~Seats{0} : 0,
                                  below(dice, 700) * kGold,
                                  below(dice, 3) * 24,
                                  std::max(0, dice.roll(6) - 3),
                                  {},
                                  {}});
        for (int links = 0; links < 2 && at > 0; ++links) {
            const int other = below(dice, at);
            if (way_between(scenario, at, other) != Way::none) continue;
            const auto ways = dice.roll(6) == 1 ? &Site::crossings : &Site::borders;
            (scenario.sites[at].*ways).push_back(other);
            (scenario.sites[other].*ways).push_back(at);
        }
    }
    for (int seat = 0; seat < players; ++seat) {
        const Race race = random_race(dice);
        scenario.seats.push_back({std::to_string(seat),
                                  race,
                                  race.lord,
                                  static_cast<Temperament>(below(dice, 4)),
                                  scenario.teams ? seat % 2 : seat,
                                  {seat, seat + players},
                                  1000,
                                  2000 * kGold});
    }
    return scenario;
}

/// Any result that a GM could enter.
class Whims final : public Battlefield {
  public:
    explicit Whims(Dice& dice) : dice_(dice) {}

    Aftermath fight(const Engagement& engagement) override {
        EXPECT_NO_THROW(ars::compile(engagement.battle));
        Aftermath aftermath{static_cast<Winner>(below(dice_, 3)), {}, {}};
        for (const Side side : kSides) {
            for (const ars::Contingent& troops : engagement.battle.armies[side].troops)
                aftermath.losses[side].push_back(troops.men * below(dice_, 5) / 4);
            for (const int id : engagement.characters[side]) {
                if (dice_.roll(12) == 1) aftermath.killed.push_back(id);
            }
        }
        return aftermath;
    }

  private:
    Dice& dice_;
};

Order random_order(const Scenario& scenario, Dice& dice) {
    Order order{static_cast<Verb>(below(dice, kNames<Verb>.size())), below(dice, scenario.sites.size())};
    if (dice.roll(2) == 1) order.verb = dice.roll(2) == 1 ? Verb::attack : Verb::move;
    const std::vector<int>& near = scenario.sites[order.at].borders;
    order.to = near.empty() || dice.roll(4) == 1 ? order.at : near[below(dice, near.size())];
    order.men = order.verb != Verb::recruit && dice.roll(3) == 1 ? kEveryone : below(dice, 300);
    order.other = below(dice, scenario.seats.size());
    order.gold = below(dice, 300) * kGold;
    order.work = static_cast<Work>(below(dice, kWorks.size()));
    order.stance = static_cast<Stance>(below(dice, kNames<Stance>.size()));
    order.duel = static_cast<ars::Duel>(below(dice, 3));
    order.access = dice.roll(3) != 1;
    return order;
}

Decree random_decree(const Scenario& scenario, const State& state, Dice& dice) {
    Decree decree{static_cast<Effect>(below(dice, kNames<Effect>.size())), below(dice, scenario.seats.size()),
                  below(dice, scenario.sites.size()), below(dice, scenario.seats.size())};
    decree.amount = below(dice, 600) - (decree.effect == Effect::trade ? 0 : 300);
    if (decree.effect == Effect::work) decree.amount = below(dice, 4) - 1;
    decree.work = static_cast<Work>(below(dice, kWorks.size()));
    decree.test = below(dice, 8);
    if (state.players[decree.player].is_out) decree.effect = Effect::nothing;
    return decree;
}

/// Each player's men and gold, and all the pools together.
struct Books {
    std::map<int, std::int64_t> men;
    std::map<int, Money> gold;
    Money pooled = 0;

    bool operator==(const Books&) const = default;

    static Books of(const State& state) {
        Books books;
        books.men[kNobody] = books.gold[kNobody] = 0;
        for (int player = 0; player < std::ssize(state.players); ++player) {
            books.men[player] = 0;
            books.gold[player] = state.players[player].gold;
        }
        for (const Territory& territory : state.territories) {
            for (const Army& army : territory.armies) books.men[army.player] += army.men;
        }
        for (const Team& team : state.teams) books.pooled += team.pool;
        return books;
    }

    /// From the chronicle alone, as a player would check his report.
    void enter(const Happening& happening) {
        std::map<std::string_view, std::int64_t> facts;
        for (const Fact& fact : happening.facts) facts[fact.name] = fact.value;
        const auto is = [&](std::initializer_list<std::string_view> types) {
            return std::ranges::count(types, happening.type) != 0;
        };
        const auto player = static_cast<int>(facts["player"]);
        const auto effect = is({"decreed"}) ? static_cast<Effect>(facts["effect"]) : Effect::nothing;
        if (is({"recruited", "raised"})) men[player] += facts["men"];
        if (is({"losses", "deserted", "crushed", "dispersed", "disbanded"})) men[player] -= facts["men"];
        if (effect == Effect::men) men[player] += facts["amount"];
        if (effect == Effect::gold) gold[player] += facts["amount"];
        (is({"granted"}) ? pooled : gold[player]) -= facts["gold"];
        if (is({"gave", "granted"})) gold[static_cast<int>(facts["other"])] += facts["gold"];
        if (is({"income"})) gold[player] += facts["land"] + facts["trade"] - facts["pooled"];
        pooled += facts["pooled"];
    }
};

void expect_legal_armies(const State& state, const Territory& territory, std::vector<int>& leaders) {
    std::set<std::pair<int, bool>> seen;
    for (const Army& army : territory.armies) {
        EXPECT_TRUE(seen.emplace(army.player, army.outside).second);
        EXPECT_TRUE(army.men >= 0 && !army.is_empty() && army.morale >= 1 && army.morale <= 18);
        EXPECT_TRUE(!army.outside || territory.is_besieged());
        EXPECT_TRUE(territory.holder(army.outside) == army.player ||
                    state.admits(territory.holder(army.outside), army.player));
        if (army.player != kNobody)
            leaders[army.player] +=
                static_cast<int>(std::ranges::count(army.characters, false, &Character::is_general));
    }
}

void expect_legal(const Scenario& scenario, const State& state) {
    std::vector<int> leaders(state.players.size());
    for (int at = 0; at < scenario.site_count(); ++at) {
        const Territory& territory = state.territories[at];
        expect_legal_armies(state, territory, leaders);
        EXPECT_TRUE(territory.lands == territory.owner || has_keep(scenario, state, at));
        EXPECT_FALSE(territory.is_besieged() && state.are_friends(territory.lands, territory.owner));
        EXPECT_LT(territory.works[Work::castle].damage, kDestroyed);
    }
    const std::vector<Realm> all = realms(scenario, state);
    for (int seat = 0; seat < scenario.seat_count(); ++seat) {
        const Player& player = state.players[seat];
        EXPECT_EQ(leaders[seat], player.has_leader ? 1 : 0);
        EXPECT_EQ(player.is_out, all[seat].territories == 0);
        EXPECT_TRUE(player.gold >= 0 && state.team_of(seat).pool >= 0);
        EXPECT_TRUE(state.are_teammates(seat, state.team_of(seat).head));
        for (int rival = 0; rival < scenario.seat_count(); ++rival)
            EXPECT_EQ(state.are_friends(seat, rival), state.are_friends(rival, seat));
    }
}

/// Gives the types of all that happened.
template <class PlayTurn>
std::set<std::string_view> audit_campaigns(int count, PlayTurn play) {
    std::set<std::string_view> types;
    for (int trial = 0; trial < count && !testing::Test::HasFailure(); ++trial) {
        SCOPED_TRACE(trial);
        TrialDice dice(6, trial);
        const Conquest campaign(random_scenario(dice));
        State state = campaign.start(dice);
        while (!is_over(campaign, Conquest::progress(state)) && !testing::Test::HasFailure()) {
            Books books = Books::of(state);
            Chronicle chronicle;
            play(campaign, state, dice, chronicle);
            for (const Happening& happening : chronicle) {
                books.enter(happening);
                types.insert(happening.type);
            }
            EXPECT_TRUE(books == Books::of(state));
            expect_legal(campaign.scenario(), state);
        }
    }
    return types;
}

TEST(Conquest, ComputerPlayersAccountForEveryManAndEveryGoldPiece) {
    TableCache cache;
    const auto types =
        audit_campaigns(40, [&](const Conquest& campaign, State& state, Dice& dice, Chronicle& chronicle) {
            campaign.play_turn(state, cache, dice, Cancel{}, &chronicle);
        });
    for (const std::string_view type : {"took", "besieged", "crushed", "granted", "out", "won"})
        EXPECT_TRUE(types.contains(type)) << type;
}

TEST(Conquest, AnyOrdersAndDecreesAccountForEveryManAndEveryGoldPiece) {
    const auto types =
        audit_campaigns(100, [](const Conquest& campaign, State& state, Dice& dice, Chronicle& chronicle) {
            const Scenario& scenario = campaign.scenario();
            const std::vector<Realm> all = realms(scenario, state);
            Orders orders;
            for (int player = 0; player < scenario.seat_count(); ++player) {
                std::vector<Order> wishes(30);
                std::ranges::generate(wishes, [&] { return random_order(scenario, dice); });
                for (const Order& order : campaign.computer_orders(state, player, dice))
                    wishes.push_back(order);
                Plan plan(scenario, state, player, all[player]);
                plan.add_all(wishes);
                orders.push_back(plan.orders());
            }
            Whims whims(dice);
            play_turn(scenario, state, orders, std::array{random_decree(scenario, state, dice)}, whims, dice,
                      &chronicle);
        });
    for (const std::string_view type : {"allied", "betrayed", "deserted", "elected", "exiled", "forestalled",
                                        "lapsed", "lifted", "overthrew", "sent_home", "traded"})
        EXPECT_TRUE(types.contains(type)) << type;
}

TEST(Conquest, AComputerPlayerActsAlikeWhateverItsEnemiesKeepSecret) {
    for (int trial = 0; trial < 20; ++trial) {
        TrialDice dice(7, trial);
        Scenario scenario = random_scenario(dice);
        const Conquest campaign(scenario);
        State state = campaign.start(dice);
        TableCache cache;
        for (int turn = 0; turn < 4; ++turn) campaign.play_turn(state, cache, dice, Cancel{}, nullptr);

        State other = state;
        other.players[1].gold += 5000 * kGold;
        for (int at = 0; at < scenario.site_count(); ++at) {
            Territory& territory = other.territories[at];
            if (territory.owner != 0 && territory.lands != 0) scenario.sites[at].income *= 3;
            if (territory.owner != 0) territory.works[Work::ditch].built = true;
            for (Army& army : territory.armies) army.men += army.player == 0 ? 0 : 9000;
        }
        const auto orders_in = [](const Conquest& game, const State& seen) {
            TrialDice whims(8, 0);
            std::vector<std::array<int, 4>> orders;
            for (const Order& order : game.computer_orders(seen, 0, whims))
                orders.push_back({static_cast<int>(order.verb), order.at, order.to, order.men});
            return orders;
        };
        EXPECT_EQ(orders_in(campaign, state), orders_in(Conquest(scenario), other));
    }
}

}  // namespace
}  // namespace aleator::conquest
