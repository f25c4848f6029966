// Whole campaigns on random maps, under any orders that the rules accept.
#include "core/campaigns/conquest/conquest.hpp"

#include <gtest/gtest.h>

#include <map>
#include <set>

#include "core/ars/battle.hpp"
#include "sim/conquest/search.hpp"
#include "tests/core/laws.hpp"

namespace aleator::conquest {
namespace {

int below(Dice& dice, std::size_t count) { return dice.roll(static_cast<int>(count)) - 1; }

std::string random_race(Dice& dice) { return ars::races()[below(dice, ars::races().size())].name; }

Scenario random_scenario(Dice& dice) {
    Scenario scenario{.max_turns = 40, .neutrals = random_race(dice)};
    scenario.rules.trade_value = 40 * kGoldPiece;
    for (const Work work : kWorks)
        scenario.rules.works[work] = {static_cast<int>(work) + 1, 200 * kGoldPiece};
    const bool has_teams = dice.roll(2) == 1;
    const int players = 2 + below(dice, 5);
    for (int at = 0; at < 2 * players + 4; ++at) {
        scenario.sites.push_back({.kind = static_cast<Kind>(below(dice, kNames<Kind>.size())),
                                  .income = below(dice, 700) * kGoldPiece,
                                  .garrison = below(dice, 3) * 24,
                                  .tiers = std::max(0, dice.roll(6) - 3),
                                  .own_recruits = dice.roll(2) == 1,
                                  .own_warns = dice.roll(3) == 1});
        for (int links = 0; links < 2 && at > 0; ++links) {
            const int other = below(dice, at);
            if (way_between(scenario, at, other) != Way::none) continue;
            const auto ways = dice.roll(6) == 1 ? &Site::crossings : &Site::borders;
            (scenario.sites[at].*ways).push_back(other);
            (scenario.sites[other].*ways).push_back(at);
        }
    }
    for (int seat = 0; seat < players; ++seat) {
        scenario.players.push_back({.name = std::to_string(seat),
                                    .race = random_race(dice),
                                    .capital = seat,
                                    .territories = {seat + players},
                                    .gold = 2000 * kGoldPiece,
                                    .team = has_teams ? std::optional(seat % 2) : std::nullopt,
                                    .temperament = static_cast<Temperament>(below(dice, 4))});
    }
    return scenario;
}

/// Any result that a GM could enter.
BattleResult random_result(const Engagement& engagement, Dice& dice) {
    EXPECT_NO_THROW(ars::compile(engagement.battle));
    BattleResult result{static_cast<Winner>(below(dice, 3))};
    for (const Side side : kSides) {
        for (const ars::Contingent& troops : engagement.battle.armies[side].troops)
            result.losses[side].push_back(troops.men * below(dice, 5) / 4);
        for (const int id : engagement.characters[side]) {
            if (dice.roll(12) == 1) result.killed.push_back(id);
        }
    }
    return result;
}

Order random_order(const Scenario& scenario, Dice& dice) {
    Order order{static_cast<Verb>(below(dice, kNames<Verb>.size())), below(dice, scenario.sites.size())};
    if (dice.roll(2) == 1) order.verb = dice.roll(2) == 1 ? Verb::attack : Verb::move;
    const std::vector<int>& near = scenario.sites[order.at].borders;
    order.to = near.empty() || dice.roll(4) == 1 ? order.at : near[below(dice, near.size())];
    order.men = order.verb != Verb::recruit && dice.roll(3) == 1 ? kEveryone : below(dice, 300);
    order.other = below(dice, scenario.players.size());
    order.gold = below(dice, 300) * kGoldPiece;
    order.work = static_cast<Work>(below(dice, kWorks.size()));
    order.stance = static_cast<Stance>(below(dice, kNames<Stance>.size()));
    order.duel = static_cast<ars::Duel>(below(dice, 3));
    order.access = dice.roll(3) != 1;
    return order;
}

Decree random_decree(const Scenario& scenario, const State& state, Dice& dice) {
    Decree decree{static_cast<Effect>(below(dice, kNames<Effect>.size())),
                  below(dice, scenario.players.size()), below(dice, scenario.sites.size()),
                  below(dice, scenario.players.size())};
    decree.amount = below(dice, 600) - (decree.effect == Effect::trade ? 0 : 300);
    if (decree.effect == Effect::work) decree.amount = below(dice, 4) - 1;
    decree.amount = std::clamp(decree.amount, -most_decreed(decree.effect), most_decreed(decree.effect));
    decree.work = static_cast<Work>(below(dice, kWorks.size()));
    decree.test = below(dice, 8);
    // A newcomer needs a seat of his own, and players who often retire would end every game early.
    const bool is_rare =
        decree.effect == Effect::join || (decree.effect == Effect::retire && dice.roll(3) > 1);
    if (state.players[decree.player].is_out || is_rare) decree.effect = Effect::nothing;
    return decree;
}

/// It answers the pending question in any way that the rules accept.
void answer_at_random(const Conquest& campaign, State& state, Dice& dice, Chronicle* chronicle) {
    const auto [ask, seat] = campaign.pending(state);
    Action action;
    if (ask == Ask::orders) {
        std::vector<Order> wishes(30);
        std::ranges::generate(wishes, [&] { return random_order(campaign, dice); });
        for (const Order& order : campaign.computer_orders(state, seat, dice)) wishes.push_back(order);
        Plan plan = campaign.blank_plan(state, seat);
        plan.add_all(wishes);
        action.orders = plan.orders();
    } else if (ask == Ask::decrees) {
        action.decrees = {random_decree(campaign, state, dice)};
    } else {
        action.result = random_result(engagement_of(campaign, state), dice);
    }
    EXPECT_EQ(to_json(campaign.check(state, action)), "[]");
    campaign.apply(state, action, dice, chronicle);
}

/// Each player's men and gold, and all the pools together.
struct Books {
    std::map<int, std::int64_t> men;
    std::map<int, Money> gold;
    Money pooled = 0;
    bool counts_men = true;  ///< No report counts the men of a player who retires.

    bool operator==(const Books& other) const {
        return (!counts_men || men == other.men) && gold == other.gold && pooled == other.pooled;
    }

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

    /// It reads the chronicle alone, as a player would check his report.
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
        if (effect == Effect::retire) counts_men = false;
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
        while (campaign.pending(state) && !testing::Test::HasFailure()) {
            Books books = Books::of(state);
            Chronicle chronicle;
            play(campaign, state, dice, chronicle);
            for (const Happening& happening : chronicle) {
                books.enter(happening);
                types.insert(happening.type);
            }
            EXPECT_TRUE(books == Books::of(state));
            expect_legal(campaign, state);
        }
    }
    return types;
}

TEST(Conquest, ComputerPlayersAccountForEveryManAndEveryGoldPiece) {
    TableCache cache;
    const auto types =
        audit_campaigns(40, [&](const Conquest& campaign, State& state, Dice& dice, Chronicle& chronicle) {
            play_turn(campaign, state, {dice, dice, cache, Cancel{}, &chronicle});
        });
    for (const std::string_view type : {"took", "besieged", "crushed", "granted", "out", "won"})
        EXPECT_TRUE(types.contains(type)) << type;
}

TEST(Conquest, AnyOrdersAndDecreesAccountForEveryManAndEveryGoldPiece) {
    const auto types =
        audit_campaigns(100, [](const Conquest& campaign, State& state, Dice& dice, Chronicle& chronicle) {
            for (const int turn = state.turn; state.turn == turn;)
                answer_at_random(campaign, state, dice, &chronicle);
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
        for (int turn = 0; turn < 4; ++turn) play_turn(campaign, state, {dice, dice, cache, Cancel{}});

        State other = state;
        other.players[1].gold += 5000 * kGoldPiece;
        for (int at = 0; at < scenario.site_count(); ++at) {
            Territory& territory = other.territories[at];
            if (territory.owner != 0 && territory.lands != 0) scenario.sites[at].income *= 3;
            if (territory.owner != 0) territory.works[Work::ditch].built = true;
            for (Army& army : territory.armies) army.men += army.player == 0 ? 0 : 9000;
        }
        const auto orders_in = [](const Conquest& game, const State& seen) {
            TrialDice choices(8, 0);
            std::vector<std::array<int, 4>> orders;
            for (const Order& order : game.computer_orders(seen, 0, choices))
                orders.push_back({static_cast<int>(order.verb), order.at, order.to, order.men});
            return orders;
        };
        EXPECT_EQ(orders_in(campaign, state), orders_in(Conquest(scenario), other));
    }
}

/// It changes what the first seat may not know: the orders, gold, armies and defences of every other team.
State with_other_secrets(State state) {
    const auto is_foreign = [&](int player) { return !state.are_teammates(0, player); };
    const auto disguise = [&](Army& army) {
        if (!is_foreign(army.player)) return;
        army.morale = kMostMorale;
        army.characters.push_back({state.characters_made++, true, 0, {}});
    };
    for (int seat = 0; seat < std::ssize(state.players); ++seat) {
        if (!is_foreign(seat)) continue;
        state.players[seat].gold += 5000 * kGoldPiece;
        state.players[seat].sightings.push_back({0, 77, state.turn});
        state.teams[state.players[seat].team].pool += kGoldPiece;
        state.fees.push_back({seat, seat, kGoldPiece, true});
        if (seat < std::ssize(state.orders)) state.orders[seat] = {{Verb::peace}};
    }
    for (Territory& territory : state.territories) {
        std::ranges::for_each(territory.armies, disguise);
        if (!is_foreign(territory.owner)) continue;
        territory.works[Work::ditch].built = true;
        territory.stance = Stance::strike;
        if (is_foreign(territory.lands)) territory.income_change += kGoldPiece;
        // Who commands a battle is public, so no army grows where one is fought.
        for (Army& army : territory.armies) army.men += is_foreign(army.player) && !state.fighting ? 9000 : 0;
    }
    if (state.fighting) {
        std::ranges::for_each(state.fighting->columns, disguise, &Column::army);
        state.fighting->columns.push_back({{kNobody, false, 900}, 0, 1});
    }
    return state;
}

TEST(Conquest, NeitherAViewNorAForkChangesWithAnotherSeatsSecrets) {
    for (int trial = 0; trial < 12; ++trial) {
        TrialDice dice(9, trial);
        const Conquest campaign(random_scenario(dice));
        State state = campaign.start(dice);
        for (; state.turn < 8 && campaign.pending(state); answer_at_random(campaign, state, dice, nullptr)) {
            const State other = with_other_secrets(state);
            TrialDice one(10, trial);
            TrialDice same = one;
            ASSERT_EQ(to_json(campaign.view(state, 0)), to_json(campaign.view(other, 0)));
            ASSERT_EQ(to_json(campaign.fork(state, 0, one)), to_json(campaign.fork(other, 0, same)));
        }
    }
}

TEST(Conquest, AForkWaitsForTheSameAnswerAndPlaysOnToALegalState) {
    TableCache cache;
    for (int trial = 0; trial < 20 && !HasFailure(); ++trial) {
        TrialDice dice(11, trial);
        const Conquest campaign(random_scenario(dice));
        State state = campaign.start(dice);
        for (; state.turn < 12 && campaign.pending(state); answer_at_random(campaign, state, dice, nullptr)) {
            State fork = campaign.fork(state, below(dice, state.players.size()), dice);
            ASSERT_EQ(to_json(campaign.pending(fork)), to_json(campaign.pending(state)));
            play_turn(campaign, fork, {dice, dice, cache, Cancel{}});
            expect_legal(campaign, fork);
        }
    }
}

TEST(Conquest, KeepsTheLawsOfEveryGame) {
    for (int trial = 0; trial < 6; ++trial) {
        TrialDice dice(12, trial);
        laws::expect_laws(Conquest(random_scenario(dice)), trial, 11);
    }
}

TEST(Conquest, ItsSearchKeepsThemToo) {
    for (int trial = 0; trial < 3; ++trial) {
        TrialDice dice(13, trial);
        Scenario scenario = random_scenario(dice);
        scenario.max_turns = 8;
        scenario.search.assign(scenario.players.size(), 0.4);
        laws::expect_laws(Contest<Conquest, Search>(scenario), trial, 11);
    }
}

TEST(Conquest, AScenarioNeedsOnlyItsPlayersAndItsMap) {
    const auto scenario = from_json<Scenario>(R"({
        "players": [{"name": "Ann", "capital": 0, "race": "dwarves"}, {"name": "Bob", "capital": 1}],
        "territories": [{"kind": "capital", "borders": [1]}, {"borders": [0]}],
        "rules": {"works": {"ditch": {"cost": 7}}}})");
    const Conquest campaign(scenario);
    EXPECT_EQ(campaign.race_of(0).name, "dwarfs");
    EXPECT_TRUE(campaign.sites[0].walled);
    EXPECT_EQ(to_json(campaign.rules.works[Work::ditch]), R"({"defence":2,"cost":7})");
    EXPECT_THROW(Conquest(from_json(R"({"rules": {"upkeep": 101}})", scenario)), std::invalid_argument);
}

}  // namespace
}  // namespace aleator::conquest
