// What every `Game` must do, whatever its rules.
#pragma once

#include <gtest/gtest.h>

#include <array>

#include "core/common/game.hpp"
#include "core/common/json/json.hpp"

namespace aleator::laws {

/// Fills a value with small and extreme numbers, as a careless player or program might.
// NOLINTNEXTLINE(misc-no-recursion): A schema is a tree, whose depth the C++ types fix.
inline void scramble(const Field& field, Dice& dice) {
    using enum Type::Kind;
    const auto [at, type] = field.value;
    const auto below = [&](std::uint64_t count) -> std::uint64_t {
        return dice.roll(static_cast<int>(count)) - 1;
    };
    if (type->kind == whole) {
        const std::array<std::uint64_t, 6> numbers{
            0, 1, below(8), below(100), static_cast<std::uint64_t>(type->least), type->most};
        type->set(at, numbers[below(numbers.size())]);
    } else if (type->kind == name || type->kind == flag) {
        type->set(at, below(type->kind == name ? type->names.size() : 2));
    } else if (type->kind == table || type->kind == row) {
        for (const Field& each : type->fields(at)) {
            if (below(2) == 0) scramble(each, dice);
        }
    } else if (type->kind == tagged || type->kind == either) {
        type->set(at, below(type->most + 1));
        scramble(item_of(field, 0), dice);
    } else if (type->kind == list || type->kind == optional) {
        if (type->set != nullptr) type->set(at, below(3));
        for (std::size_t index = 0; index < type->get(at); ++index) scramble(item_of(field, index), dice);
    }
}

template <Game G>
std::string every_view(const G& game, const typename G::State& state) {
    std::string seen = to_json(game.pending(state));
    for (int seat = 0; seat < std::ssize(game.seats()); ++seat) seen += to_json(game.view(state, seat));
    return seen;
}

template <Game G>
void script(const G& game, typename G::State& state, typename G::Scratch& scratch, TrialDice dice,
            typename G::Log* log = nullptr) {
    game.script(state, {dice, dice, scratch, Cancel{}, log});
}

template <Game G>
void expect_forks_to_look_alike(const G& game, const typename G::State& state, Dice& dice) {
    for (int seat = 0; seat < std::ssize(game.seats()); ++seat)
        EXPECT_EQ(to_json(game.view(game.fork(state, seat, dice), seat)), to_json(game.view(state, seat)));
}

/// The sanitizers judge most of this.
template <Game G>
void try_careless_actions(const G& game, const typename G::State& state, typename G::Scratch& scratch,
                          TrialDice dice) {
    for (int attempt = 0; attempt < 20; ++attempt) {
        typename G::Action action{};
        scramble({.value = value_of(action)}, dice);
        if (!game.check(state, action).empty()) continue;
        ASSERT_TRUE(game.pending(state)) << "A finished game took " << to_json(action);
        typename G::State next = state;
        game.apply(next, action, dice, nullptr);
        if (game.pending(next)) script(game, next, scratch, dice);
    }
}

/// Neither a copy, a new scratch, a log nor being stored changes what happens next.
template <Game G>
void expect_copies_to_play_alike(const G& game, const typename G::State& state, typename G::Scratch& scratch,
                                 const TrialDice& dice) {
    const std::string before = every_view(game, state);
    typename G::State copy = state;
    script(game, copy, scratch, dice);
    EXPECT_EQ(every_view(game, state), before);

    typename G::State watched = state;
    if constexpr (requires { game.gauges(); }) watched = from_json<typename G::State>(to_json(state));
    typename G::Log log;
    typename G::Scratch unused;
    script(game, watched, unused, dice, &log);
    EXPECT_EQ(every_view(game, watched), every_view(game, copy));
}

/// Plays one game, and tries the laws at every `stride`th question.
template <Game G>
void expect_laws(const G& game, std::uint64_t seed, std::uint64_t stride = 7) {
    typename G::Scratch scratch;
    TrialDice dice(seed, 0);
    typename G::State state = game.start(dice);
    for (std::uint64_t step = 1; game.pending(state) && !testing::Test::HasFailure(); ++step) {
        SCOPED_TRACE("question " + std::to_string(step) + ": " + to_json(game.pending(state)));
        EXPECT_LT(game.pending(state).seat, std::ssize(game.seats()));
        EXPECT_EQ(game.lead(state).winners, 0U);
        if (step % stride == 0) {
            expect_forks_to_look_alike(game, state, dice);
            expect_copies_to_play_alike(game, state, scratch, {seed, step});
            try_careless_actions(game, state, scratch, {seed, step});
        }
        const int played = game.turns_played(state);
        script(game, state, scratch, {seed, step});
        EXPECT_GE(game.turns_played(state), played);
    }
    try_careless_actions(game, state, scratch, dice);
}

}  // namespace aleator::laws
