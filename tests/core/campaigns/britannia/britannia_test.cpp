// The battle's dice, and whole games on random boards. The real board's rules are tested from Python.
#include "core/campaigns/britannia/britannia.hpp"

#include <gtest/gtest.h>

#include "core/campaigns/britannia/board.hpp"
#include "sim/britannia/battle.hpp"
#include "sim/britannia/search.hpp"
#include "tests/core/laws.hpp"
#include "tests/support/scripted_dice.hpp"

namespace aleator::britannia {
namespace {

Force defender_after(Fight fight, std::initializer_list<int> faces, BattleRules rules = {}) {
    ScriptedDice dice(faces);
    exchange(rules, fight, dice);
    EXPECT_TRUE(dice.spent());
    return fight.forces[defender];
}

TEST(BritanniaBattle, AFortFallsOnlyAfterItsRomans) {
    const Fight fight{{Force{2}, Force{0, 1, true}}};
    EXPECT_EQ(defender_after(fight, {5, 5, 1, 1}), (Force{0, 1, true}));
    EXPECT_EQ(defender_after(fight, {6, 4, 1, 1}), (Force{0, 0, true}));
    EXPECT_EQ(defender_after(fight, {5, 6, 1, 1}), Force{});
}

TEST(BritanniaBattle, ASixGoesOnCavalryUnlessTheRulingIsOff) {
    const Fight fight{{Force{1}, Force{1, 1}}};
    EXPECT_EQ(defender_after(fight, {6, 1, 1}), (Force{1, 0}));
    EXPECT_EQ(defender_after(fight, {5, 1, 1}), (Force{0, 1}));
    EXPECT_EQ(defender_after(fight, {6, 1, 1}, {.sixes_on_cavalry = false}), (Force{0, 1}));
}

TEST(BritanniaBattle, TheSolverAndTheComputersOutlookGiveTheKnownOdds) {
    const BySide<Force> forces{Force{2}, Force{1}};
    Control control;
    const Odds odds = BattleSystem({.sides = {{{.armies = 2}, {.armies = 1}}}}).solve(control);
    EXPECT_NEAR(odds.outcomes.at("attacker").p, 83.0 / 95, 1e-12);
    EXPECT_NEAR(odds.outcomes.at("draw").p, 4.0 / 95, 1e-12);
    EXPECT_NEAR(Outlooks().of({}, {forces}).holds[defender], 8.0 / 95, 1e-6);
}

constexpr int kAreas = 14;
constexpr int kRefuge = kAreas;
constexpr int kNations = 6;
constexpr int kTurns = 7;

/// Every kind of rule, thrown together at random.
class Maker {
  public:
    explicit Maker(int seed) : dice_(1, seed) {}

    Scenario scenario() {
        Scenario made{
            .turns = kTurns, .players = {{"A"}, {"B", one_in(2)}, {"C", one_in(2)}}, .places = places()};
        made.rules.england = some();
        made.rules.leaders_stay = bit(kTurns);
        made.rules.bretwalda = {bit(2), 8};
        made.rules.king = {bit(4) | bit(5), 16, 2, 2, 1};
        made.rules.high_king = {kAll, 4, 0, 4, 0b111000, some(), 2, 1};
        made.rules.man = {bit(3), kAll, bit(kRefuge + 1)};
        made.rules.brittany = {2, 0b1110, some(), 2, 4, 16};
        for (int number = 0; number < kNations; ++number) made.nations.push_back(nation(number));
        for (int turn = 1; turn <= kTurns; ++turn) {
            std::vector<Entry>& entries = made.chart.emplace_back();
            for (int number = 0; number < kNations; ++number) entries.push_back(entry(number));
        }
        made.chart[4][0] = {.leaves = true};
        made.chart[4][1].replaces_forts = 3;
        return made;
    }

  private:
    int below(int count) { return dice_.roll(count) - 1; }
    bool one_in(int count) { return below(count) == 0; }
    Places some() { return below(1 << kAreas); }

    std::vector<Place> places() {
        std::vector<Place> made(kAreas + 3);
        const auto join = [&](Places Place::* kind, int one, int other) {
            const Place& place = made[one];
            if (one == other || has(place.borders | place.straits | place.wide_straits, other)) return;
            made[one].*kind |= bit(other);
            made[other].*kind |= bit(one);
        };
        made[kRefuge].ground = Ground::refuge;
        made[kRefuge + 1].ground = made[kRefuge + 2].ground = Ground::sea;
        join(&Place::waters, kRefuge + 1, kRefuge + 2);
        for (int area = 0; area < kAreas; ++area) {
            made[area].ground = one_in(3) ? Ground::difficult : Ground::clear;
            made[area].island = below(2);
            join(&Place::borders, area, area + 1);
            join(&Place::borders, area, below(kAreas + 1));
            join(one_in(2) ? &Place::straits : &Place::wide_straits, area, below(kAreas));
            if (one_in(2)) join(&Place::waters, area, kRefuge + 1 + below(2));
        }
        return made;
    }

    Nation nation(int number) {
        Nation made{.name = std::to_string(number),
                    .player = number % 3,
                    .armies = 4 + below(9),
                    .cavalry = number == 0 ? 0 : below(3),
                    .roman = number == 0,
                    .submits_at = number == 0 ? 0 : below(3),
                    .start = Places{0b11} << (2 * number),
                    .landings = some() | some(),
                    .never_raids = some() & some(),
                    .estates = number == 4 ? 0b11100U : 0};
        for (const Deed deed : {Deed::hold, Deed::occupy}) {
            made.card.push_back({deed, some(), one_in(4)});
            for (int area = 0; area < kAreas; ++area) made.card.back().areas.push_back(2 * below(5));
        }
        made.card.push_back(
            {.deed = Deed::kill, .turns = some(), .bounties = {{static_cast<Quarry>(below(5)), kAll, 4}}});
        return made;
    }

    Entry entry(int number) {
        return {.arrivals = {{one_in(3) ? kNone : kRefuge + 1 + below(2), below(4), below(2)}},
                .levy = {some(), 2},
                .leader = one_in(3) ? number : kNone,
                .boats = one_in(2),
                .raid = static_cast<Raid>(below(3)),
                .raids_from = some(),
                .invasion = one_in(3),
                .invasion_in = some() | some(),
                .withdraws = one_in(8) ? 2 : 0};
    }

    TrialDice dice_;
};

void expect_legal_stacks(const Setup& setup, const State& state, int nation, Places island) {
    int large = 0;
    for (const int area : Each{island}) {
        const Holding& holding = state.areas[area];
        if (holding.nation != nation) continue;
        const bool is_difficult = setup.places[area].ground == Ground::difficult;
        large += holding.host.size() > (is_difficult ? 2 : 3) ? 1 : 0;
        EXPECT_TRUE(holding.host.size() > 0 && !holding.fort);
        EXPECT_TRUE(!is_difficult || holding.host.size() <= 4);
    }
    EXPECT_LE(large, 1);
}

void expect_legal(const Setup& setup, State state) {
    const Board board(setup, state);
    for (int nation = 0; nation < kNations; ++nation) {
        const Nation& limits = setup.nations[nation];
        EXPECT_TRUE((Host{limits.armies, limits.cavalry}.covers(board.total(nation))));
        EXPECT_TRUE(nation == 4 || board.host(nation, kRefuge).size() == 0);
        const int leader_at = state.nations[nation].leader_at;
        EXPECT_TRUE(leader_at == kNone || board.host(nation, leader_at).size() > 0);
        if (limits.roman) continue;
        for (const Places island : setup.islands) expect_legal_stacks(setup, state, nation, island);
    }
}

TEST(BritanniaGames, NoLimitIsBrokenOnAnyBoard) {
    Outlooks outlooks;
    int battles = 0;
    for (int seed = 0; seed < 200; ++seed) {
        SCOPED_TRACE(seed);
        const Britannia campaign(Maker(seed).scenario());
        TrialDice dice(2, seed);
        State state = campaign.start(dice);
        Chronicle chronicle;
        while (state.turn < kTurns) {
            play_turn(campaign, state, {dice, dice, outlooks, Cancel{}, &chronicle});
            expect_legal(campaign, state);
        }
        EXPECT_NE(campaign.lead(state).winners, 0U);
        battles += static_cast<int>(std::ranges::count(chronicle, "battle", &Happening::type));
    }
    EXPECT_GT(battles, 2000);
}

TEST(BritanniaGames, KeepTheLawsOfEveryGame) {
    for (int seed = 0; seed < 6; ++seed) laws::expect_laws(Britannia(Maker(seed).scenario()), seed, 1);
}

TEST(BritanniaGames, TheirSearchKeepsThemToo) {
    for (int seed = 0; seed < 2; ++seed) {
        Scenario scenario = Maker(seed).scenario();
        scenario.search.assign(scenario.players.size(), 0.2);
        laws::expect_laws(Contest<Britannia, Search>(scenario), seed, 29);
    }
}

std::string census_of(const Setup& setup, State state) {
    const Board board(setup, state);
    std::vector<Set> counts{board.empty(), board.contested()};
    for (int nation = 0; nation < kNations; ++nation) {
        counts.insert(counts.end(), {board.held(nation), board.manned(nation), board.large_stacks(nation)});
        for (const int place : Each{board.manned(nation)}) counts.push_back(board.host(nation, place).size());
    }
    return to_json(counts);
}

TEST(BritanniaGames, StopAtEveryKindOfChoiceAndCanBeStoredThere) {
    Outlooks outlooks;
    Set asked = 0;
    for (int seed = 0; seed < 20; ++seed) {
        const Britannia campaign(Maker(seed).scenario());
        TrialDice dice(3, seed);
        for (State state = campaign.start(dice); campaign.pending(state);) {
            asked |= bit(static_cast<int>(campaign.pending(state).ask));
            ASSERT_EQ(census_of(campaign, from_json<State>(to_json(state))), census_of(campaign, state));
            campaign.script(state, {dice, dice, outlooks, Cancel{}});
        }
    }
    EXPECT_EQ(size_of(asked), std::ssize(kNames<Ask>) - 1);
}

TEST(BritanniaScenarios, ALinkOffTheBoardIsRefused) {
    Scenario scenario = Maker(0).scenario();
    scenario.places[0].borders |= bit(kMaxPlaces - 1);
    EXPECT_THROW(Britannia{scenario}, std::invalid_argument);
}

}  // namespace
}  // namespace aleator::britannia
