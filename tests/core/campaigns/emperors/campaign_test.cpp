// Whole campaigns, played by the computer.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "core/campaigns/emperors/players/computer.hpp"
#include "sim/emperors/search.hpp"
#include "tests/core/campaigns/emperors/scenarios.hpp"
#include "tests/core/laws.hpp"

namespace aleator::emperors {
namespace {

State played(const FourEmperors& campaign, int trial, Chronicle* chronicle = nullptr) {
    TrialDice dice(7, trial);
    static dba::Scratch scratch;
    State state = campaign.start(dice);
    play_out(campaign, state, {dice, dice, scratch, Cancel{}, chronicle});
    return state;
}

void check_army(const Setup& setup, const State& state, int seat) {
    const Player& player = state.players[seat];
    ASSERT_GE(player.army.morale, 1);
    ASSERT_LE(player.army.morale, morale_of(setup.characters[seat].list));
    ASSERT_EQ(total(player.army.lowered), 8 * (player.army.full_morale - player.army.morale));
    ASSERT_GE(std::ranges::min(player.army.fielded()), 0);
    ASSERT_FALSE(check_list(
        setup, seat == state.emperor ? throne_station(setup, seat) : setup.characters[seat].station,
        player.army.list));
    ASSERT_EQ(std::ranges::count(state.players, player.area, &Player::area), 1);
}

void check_between_turns(const Setup& setup, const State& state) {
    ASSERT_TRUE(state.is_commander(state.emperor));
    ASSERT_FALSE(state.players[state.emperor].is_rebel);
    if (state.usurper == kNobody) {
        ASSERT_TRUE(std::ranges::none_of(state.players, &Player::is_rebel));
    } else {
        ASSERT_TRUE(state.players[state.usurper].is_rebel);
    }
    const int eliminated = state.seats() - state.count(Role::commander);
    ASSERT_EQ(state.count(Role::king), (eliminated + 1) / 2);
    for (int seat = 0; seat < state.seats(); ++seat) {
        if (state.is_commander(seat)) check_army(setup, state, seat);
        ASSERT_EQ(state.is_commander(seat), state.players[seat].area != kNowhere);
    }
}

void check_ending(const State& state) {
    ASSERT_TRUE(state.turn == 7 || state.count(Role::commander) == 1);
    const Seats won = winners(state);
    const bool barbarians_won = state.barbarian_score > state.roman_score;
    ASSERT_NE(won, 0);
    ASSERT_EQ(includes(won, state.emperor), !barbarians_won);
    for (int seat = 0; seat < state.seats(); ++seat) {
        ASSERT_TRUE(!includes(won, seat) || (state.players[seat].role == Role::king) == barbarians_won);
    }
}

/// Any legal move at all, even one that ends in a mutiny.
Action reckless_move(const Setup& setup, const State& state, Question question, Dice& dice) {
    const auto near = [&](int area) {
        int pick = kNowhere;
        for (int seen = 0; const int next : setup.map.by_either(area))
            pick = dice.roll(++seen) == 1 ? next : pick;
        return pick;
    };
    const int via = near(state.players[question.seat].area);
    const Action answer = dice.roll(2) == 1 ? Action{.to = via} : Action{.to = near(via), .via = via};
    return check_action(setup, state, question, answer) ? Action{} : answer;
}

void play_and_check(const Setup& setup, int trial) {
    TrialDice dice(1, trial);
    State state = opening(setup);
    while (state.phase != Phase::over) {
        const Question question = pending(state);
        Action answer;
        if (question.ask == Ask::battle || question.ask == Ask::raid) {
            answer.result = toss(setup, dice);
        } else {
            const bool is_reckless = question.ask == Ask::move && trial % 3 == 0;
            answer = (is_reckless ? reckless_move : decide)(setup, state, question, dice);
        }
        ASSERT_FALSE(check_action(setup, state, question, answer)) << name_of(question.ask);
        const int turn = state.turn;
        Play(setup, state, dice, nullptr).play(answer);
        if (state.turn != turn || state.phase == Phase::over) check_between_turns(setup, state);
    }
    check_ending(state);
}

TEST(EmperorsCampaign, EveryStateIsLegalAndEveryGameHasAWinnerAtEveryPlayerCount) {
    for (int players = kMinPlayers; players <= kMaxPlayers; ++players) {
        for (const Temperament temperament : {Temperament::bold, Temperament::wary, Temperament::random}) {
            Scenario scenario = four_emperors(players, Battles::coin, temperament);
            scenario.rules.coin_breaks = 50;
            const emperors::Setup setup(scenario);
            for (int trial = 0; trial < 90; ++trial) {
                ASSERT_NO_FATAL_FAILURE(play_and_check(setup, trial))
                    << players << " players, trial " << trial;
            }
        }
    }
}

TEST(EmperorsCampaign, KeepsTheLawsOfEveryGame) {
    for (int players = kMinPlayers; players <= kMaxPlayers; ++players)
        laws::expect_laws(FourEmperors(four_emperors(players, Battles::coin)), players, 3);
    Scenario searched = four_emperors(kMinPlayers, Battles::table);
    searched.search.assign(kMinPlayers, 0.05);
    laws::expect_laws(Contest<FourEmperors, Search>(searched), 1, 5);
}

TEST(EmperorsCampaign, OnTheTableItEndsByTheRulesWhetherOrNotAnyoneWatches) {
    for (int players = kMinPlayers; players <= kMaxPlayers; ++players) {
        const FourEmperors campaign(four_emperors(players));
        Chronicle chronicle;
        const State watched = played(campaign, players, &chronicle);
        check_between_turns(campaign, watched);
        check_ending(watched);
        EXPECT_GT(std::ranges::count(chronicle, "battle", &Happening::type), 0);
        EXPECT_EQ(winners(played(campaign, players)), winners(watched));
    }
}

/// How often one player, taking each of these seats in turn among wary ones, ends as emperor.
int thrones(Temperament temperament, const std::vector<int>& seats) {
    int won = 0;
    for (const int seat : seats) {
        Scenario scenario = four_emperors(kMinPlayers, Battles::coin);
        scenario.characters[seat].temperament = temperament;
        const FourEmperors campaign(scenario);
        for (int trial = 0; trial < 200; ++trial) won += played(campaign, trial).emperor == seat ? 1 : 0;
    }
    return won;
}

TEST(EmperorsCampaign, AWaryPlayerBeatsARandomOneAsGovernorAndAsEmperor) {
    for (const std::vector<int>& seats : {std::vector{0, 1, 2, 3}, std::vector{4}}) {
        const int wary = thrones(Temperament::wary, seats);
        const int random = thrones(Temperament::random, seats);
        EXPECT_GT(wary - random, 3 * std::sqrt(wary + random));  // Standard errors.
    }
}

}  // namespace
}  // namespace aleator::emperors
