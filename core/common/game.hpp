// The one way in which every game with decisions is stepped. Scripts, search and people are all just players.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <vector>

#include "core/common/cancel.hpp"
#include "core/common/dice/dice.hpp"
#include "core/common/schema.hpp"

namespace aleator {

/// A set of seats, one bit each.
using Seats = std::uint64_t;
inline constexpr int kMaxSeats = 64;
inline constexpr int kNoSeat = -1;

// An effort multiplies the rollouts of a player that searches.
inline constexpr double kLeastEffort = 0.01;
inline constexpr double kMostEffort = 1000;

constexpr Seats only(int seat) { return Seats{1} << seat; }
constexpr bool includes(Seats seats, int seat) { return (seats >> seat & 1U) != 0; }

/// What a game waits for, and from whom. `Ask{}` is nothing: the game is over. Inside a campaign, the result
/// of a battle is a question too.
template <class Ask>
struct Question {
    Ask ask{};
    int seat = kNoSeat;

    explicit operator bool() const { return ask != Ask{}; }
    Fields fields() { return fields_of("ask"_key(ask), "seat"_key(seat)); }
};

/// Why the rules refuse an action. `Fault{}` is no refusal, and each fault says what its numbers mean.
template <class Fault>
struct Refusal {
    Fault fault{};
    int subject = -1;  ///< The place, seat or unit at fault.
    std::int64_t found = 0;
    std::int64_t limit = 0;
    std::uint64_t others = 0;  ///< What would do instead, one bit each.
    int order = -1;            ///< Which is at fault, if the action is a list of orders.

    explicit operator bool() const { return fault != Fault{}; }
    Fields fields() {
        return fields_of("fault"_key(fault), "subject"_key(subject), "found"_key(found), "limit"_key(limit),
                         "others"_key(others), "order"_key(order));
    }
};

/// The refusals of an action that can have only one.
template <class Fault>
std::vector<Refusal<Fault>> all_of(const Refusal<Fault>& refusal) {
    return refusal ? std::vector{refusal} : std::vector<Refusal<Fault>>{};
}

struct Lead {
    Seats winners = 0;     ///< It is empty until the game is over, and stays so if nobody has won.
    int leader = kNoSeat;  ///< Who is ahead, if anyone is.
};

/// What a script plays with. In a trial, both dice are the same.
template <class Scratch, class Log>
struct Context {
    Dice& dice;
    Dice& players_dice;  ///< These are for its choices, so that it never shifts a sealed game's dice.
    Scratch& scratch;  ///< It is one thread's room to think and fight in. No result depends on its contents.
    const Cancel& cancel;
    Log* log = nullptr;  ///< It is null if nobody watches.
};

template <class G>
using ContextOf = Context<typename G::Scratch, typename G::Log>;

/// A game is a checked scenario, which never changes and which threads share. Its `State` is a value that
/// copies cheaply, and points into no other state.
template <class G>
concept Game = std::copyable<typename G::State> && std::default_initializable<typename G::Scratch> &&
               requires(const G& game, const typename G::State& state, typename G::State& changing,
                        const typename G::Action& action, int seat, Dice& dice, typename G::Log* log,
                        const ContextOf<G>& context) {
                   { game.seats() } -> std::convertible_to<std::vector<std::string>>;
                   { game.start(dice) } -> std::same_as<typename G::State>;
                   { game.pending(state) } -> std::same_as<Question<typename G::Ask>>;
                   /// Every reason why the action does not answer the pending question. It takes any numbers.
                   { game.check(state, action) } -> std::same_as<std::vector<Refusal<typename G::Fault>>>;
                   /// Plays an action that passes `check`, and plays on to the next question.
                   game.apply(changing, action, dice, log);
                   /// The computer answers the pending question, by the same rules and from its seat's view.
                   game.script(changing, context);
                   /// All that this seat may know, and no more.
                   game.view(state, seat);
                   /// A state with the same view for this seat, in which the rest is dealt afresh.
                   { game.fork(state, seat, dice) } -> std::same_as<typename G::State>;
                   { game.turns_played(state) } -> std::same_as<int>;
                   { game.lead(state) } -> std::same_as<Lead>;
               };

/// The computer plays everyone until one more turn is complete.
template <Game G>
void play_turn(const G& game, typename G::State& state, const ContextOf<G>& context) {
    context.cancel.check();
    const int played = game.turns_played(state);
    while (game.turns_played(state) == played && game.pending(state)) game.script(state, context);
}

template <Game G>
void play_out(const G& game, typename G::State& state, const ContextOf<G>& context) {
    while (game.pending(state)) play_turn(game, state, context);
}

}  // namespace aleator
