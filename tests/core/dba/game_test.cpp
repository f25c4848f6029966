// A battle stepped through the game protocol.
#include "core/dba/game.hpp"

#include "tests/core/dba/arena.hpp"
#include "tests/core/dba/drill.hpp"
#include "tests/core/dba/random_scenario.hpp"
#include "tests/core/laws.hpp"

namespace aleator::dba::game_test {
namespace {

Scenario between_lists() {
    return scenario_of({legions(), legions()}, default_rules(Edition::v1_1, Preset::dbmm));
}

void script(State& state, Dice& dice, Log* log = nullptr) {
    Dba::Scratch scratch;
    Dba::script(state, {dice, dice, scratch, Cancel{}, log});
}

std::string played_out(State state, TrialDice dice) {
    while (Dba::pending(state)) script(state, dice);
    return to_json(state.result);
}

Fault fault_of(const State& state, const Dba::Action& action) {
    const auto refusals = Dba::check(state, action);
    return refusals.empty() ? Fault::none : refusals.front().fault;
}

/// It passes a doctrine's orders through `check` and `apply`, as any other player's must go.
class ProtocolUmpire final : public Umpire {
  public:
    ProtocolUmpire(State& state, Dice& dice) : state_(&state), dice_(&dice) {}

    Fault submit(const Order& order) override {
        const Move move = move_of(order);
        const Fault fault = fault_of(*state_, move);
        if (fault == Fault::none) Dba::apply(*state_, move, *dice_, nullptr);
        return fault;
    }

  private:
    State* state_;
    Dice* dice_;
};

void play_moving_command(State& state, const Brief& brief, Umpire& umpire, Dice& dice) {
    play(state.known_to(state.moving_side()), brief, state.memories[state.field.command], umpire, dice);
}

TEST(DbaGame, KeepsTheLaws) {
    laws::expect_laws(Dba(morlaix()), 1, 11);
    laws::expect_laws(Dba(between_lists()), 2, 23);
    for (int seed = 0; seed < 6; ++seed) laws::expect_laws(Dba(ScenarioMaker(seed).make_extreme()), seed);
}

TEST(DbaGame, ScriptsAndTheirOrdersOneAtATimeGiveTheBattleThatFightGives) {
    std::vector<Scenario> scenarios = examples();
    scenarios.push_back(between_lists());
    for (int seed = 0; seed < 30; ++seed) scenarios.push_back(ScenarioMaker(seed).make());
    for (const Scenario& scenario : scenarios) {
        const Dba game(scenario);
        const std::string whole = to_json(Arena(scenario).play(0));
        TrialDice dice(7, 0);
        State state = game.start(dice);
        EXPECT_EQ(played_out(state, dice), whole);
        while (Dba::pending(state)) {
            ProtocolUmpire umpire(state, dice);
            play_moving_command(state, state.setup->briefs[state.field.command], umpire, dice);
            if (Dba::pending(state)) Dba::apply(state, EndMoves{}, dice, nullptr);
        }
        EXPECT_EQ(to_json(state.result), whole);
        EXPECT_EQ(Dba::turns_played(state), state.result.bounds);
        EXPECT_EQ(Dba::lead(state).winners,
                  state.result.winner == Winner::draw ? 0 : only(static_cast<int>(state.result.winner)));
        EXPECT_EQ(fault_of(state, EndMoves{}), Fault::battle_over);
    }
}

TEST(DbaGame, AStateCanBeAssignedOverOneOfAnyOtherBattle) {
    const Dba large(morlaix_doubled());
    const Dba small(between_lists());
    TrialDice dice(3, 0);
    State used = large.start(dice);
    for (const Dba* game : {&small, &large}) {
        const State fresh = game->start(dice);
        used = fresh;
        TrialDice same = dice;
        while (Dba::pending(used)) script(used, same);
        EXPECT_EQ(to_json(used.result), played_out(fresh, dice));
    }
}

TEST(DbaGame, SaysWhyAMoveIsRefused) {
    const Dba game(morlaix());
    ScriptedDice dice{1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};  // Ten pits are dealt, and then comes one PIP.
    State state = game.start(dice);
    EXPECT_EQ(Dba::pending(state).seat, attacker);
    EXPECT_EQ(Dba::check(state, Move{.elements = {0, 8}}).at(0).subject, 8);
    EXPECT_EQ(fault_of(state, Move{.elements = {-1}}), Fault::cannot_move);
    EXPECT_EQ(fault_of(state, Move{}), Fault::cannot_move);
    EXPECT_EQ(fault_of(state, Move{.elements = {0}, .at = {920, 1200 + 65536}}), Fault::too_far);
    EXPECT_EQ(fault_of(state, Move{.manoeuvre = Manoeuvre::ahead, .elements = {0, 2}}), Fault::not_a_group);

    const Move step{.elements = {0}, .at = {920, 1200}};
    ASSERT_EQ(fault_of(state, step), Fault::none);
    Dba::apply(state, step, dice, nullptr);
    EXPECT_EQ(Dba::view(state, defender).elements[0].place, (Placement{{880, 1160, 960, 1200}, kNorth}));
    const Refusal<Fault> dear = Dba::check(state, Move{.elements = {1}, .at = {1000, 1200}}).at(0);
    EXPECT_EQ(std::tuple(dear.fault, dear.found, dear.limit), std::tuple(Fault::too_few_pips, 1, 0));
    EXPECT_EQ(Dba::explain(state, dear), "it costs more PIPs than are left");
}

TEST(DbaGame, NeitherAViewNorAForkTellsWhichHiddenMarkersAreReal) {
    const Dba game(morlaix());
    TrialDice dice(5, 0);
    State state = game.start(dice);
    int compared_after_a_pit = 0;
    for (int step = 0; Dba::pending(state); ++step, script(state, dice)) {
        const MarkerSet hidden = MarkerSet::below(16) - state.field.revealed;
        const MarkerSet real = hidden & state.real_pits[defender];
        if (step % 5 != 0 || real.empty() || real == hidden) continue;
        compared_after_a_pit += state.field.revealed_real.any() ? 1 : 0;
        State other = state;
        other.real_pits[defender].drop(real.first());
        other.real_pits[defender].add((hidden - real).first());
        EXPECT_EQ(to_json(Dba::view(other, attacker)), to_json(Dba::view(state, attacker)));
        EXPECT_NE(to_json(Dba::view(other, defender)), to_json(Dba::view(state, defender)));

        std::array<TrialDice, 2> same{TrialDice(6, step), TrialDice(6, step)};
        const std::array forks{Dba::fork(state, attacker, same[0]), Dba::fork(other, attacker, same[1])};
        EXPECT_EQ(laws::every_view(game, forks[0]), laws::every_view(game, forks[1]));
        EXPECT_EQ(played_out(forks[0], same[0]), played_out(forks[1], same[1]));
        EXPECT_EQ(forks[0].real_pits[defender].size(), 10);
        EXPECT_TRUE((forks[0].real_pits[defender] - hidden) == state.field.revealed_real);
    }
    EXPECT_GT(compared_after_a_pit, 0);
}

TEST(DbaGame, AForkDealsEvenFixedPitsEvenly) {
    Scenario scenario = morlaix();
    scenario.pits[0].real = std::vector{0, 1, 2, 3};
    const Dba game(scenario);
    TrialDice dice(1, 0);
    const State state = game.start(dice);
    std::array<int, 16> counts{};
    for (int fork = 0; fork < 800; ++fork) {
        const State forked = Dba::fork(state, attacker, dice);
        for (const int marker : forked.real_pits[defender]) ++counts[marker];
    }
    for (const int count : counts) EXPECT_NEAR(count, 200, 49);  // That is four standard deviations.
}

TEST(DbaGame, ARandomDoctrineRollsOnlyThePlayersDice) {
    Scenario scenario = standard_game();
    scenario.armies[attacker].commands[0].doctrine.name = DoctrineName::random;
    const Dba game(scenario);
    TrialDice players_dice(1, 0);
    State state = game.start(players_dice);
    ScriptedDice dice{4};
    Dba::Scratch scratch;
    Dba::script(state, {dice, players_dice, scratch, Cancel{}});
    EXPECT_TRUE(dice.spent());
    EXPECT_TRUE(state.field.positions.astray().any());
    EXPECT_EQ(std::pair(Dba::pending(state).seat, state.field.pips), std::pair(1, 4));
}

TEST(DbaGame, EveryDoctrineGivesUpIfAllItsOrdersAreRefused) {
    struct Refuser final : Umpire {
        int orders = 0;
        Fault submit(const Order& /*order*/) override {
            if (++orders > 10'000) throw std::logic_error("it goes on for ever");
            return Fault::blocked;
        }
    };
    const Dba game(standard_game());
    TrialDice dice(1, 0);
    for (State state = game.start(dice); Dba::pending(state); script(state, dice)) {
        for (std::size_t name = 0; name < kNames<DoctrineName>.size(); ++name) {
            State copy = state;
            Refuser umpire;
            ASSERT_NO_THROW(play_moving_command(
                copy, {{.name = static_cast<DoctrineName>(name), .enemy_destroyed = 0}}, umpire, dice));
        }
    }
}

}  // namespace
}  // namespace aleator::dba::game_test
