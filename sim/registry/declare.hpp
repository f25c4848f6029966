// How a system offers itself to the registry, and so to Python:
//
//     SystemType declare() {
//         return Declaration<System, Scenario>("my-game").constant("MAX_MEN", kMaxMen).function("price",
//         price).done();
//     }
//
// If the system has a `game()`, the whole game protocol is offered too.
#pragma once

#include <tuple>

#include "core/common/chronicle.hpp"
#include "core/common/game.hpp"
#include "sim/registry/erased.hpp"

namespace aleator {
namespace detail {

struct NoGame {
    struct State {};
};

template <class S>
struct GameOf {
    using Type = NoGame;
};

template <class S>
    requires requires(const S& system) { system.game(); }
struct GameOf<S> {
    using Type = std::decay_t<decltype(std::declval<const S&>().game())>;
};

/// A parameter's type says where its value comes from.
template <class S, class T>
class Argument {
  public:
    using G = typename GameOf<S>::Type;

    static constexpr bool kIsDice = std::is_same_v<T, Dice>;
    static constexpr bool kIsState = std::is_same_v<T, typename G::State> || std::is_same_v<T, std::any>;
    static constexpr bool kIsCompiled = std::is_same_v<T, S> || std::is_base_of_v<T, G>;
    static constexpr bool kIsJson = !kIsDice && !kIsState && !kIsCompiled;

    void offer(Fields& row) {
        if constexpr (kIsJson) row.push_back(""_key(value_));
    }

    void describe(Catalogue& catalogue, std::vector<std::string>& takes) {
        if constexpr (kIsDice) takes.emplace_back("Roll");
        if constexpr (kIsJson) takes.push_back(catalogue.describe(""_key(value_)));
    }

    auto& get([[maybe_unused]] Call& call) {
        if constexpr (kIsJson) {
            return value_;
        } else if constexpr (kIsDice) {
            if (call.dice.empty()) throw std::invalid_argument("dice are missing");
            return *std::exchange(call.dice, call.dice.subspan(1)).front();
        } else if constexpr (std::is_same_v<T, std::any>) {
            return *call.state;
        } else if constexpr (kIsState) {
            return std::any_cast<T&>(*call.state);
        } else if constexpr (std::is_same_v<T, S>) {
            return static_cast<const Erased<S>*>(call.system)->system();
        } else {
            return static_cast<const Erased<S>*>(call.system)->system().game();
        }
    }

  private:
    std::conditional_t<kIsJson, T, std::monostate> value_{};
};

struct Row {
    Fields items;

    static constexpr bool kIsList = true;
    Fields fields() const { return items; }
};

template <class T>
std::string describe_type(Catalogue& catalogue) {
    if constexpr (std::is_void_v<T>) {
        return "None";
    } else {
        T sample{};
        return catalogue.describe(""_key(sample));
    }
}

template <class S, class Result, class... Parameters>
Function function_of(std::string_view name, Result (*function)(Parameters...)) {
    using enum Function::Owner;
    using Arguments = std::tuple<Argument<S, std::decay_t<Parameters>>...>;
    constexpr bool kHasState = (Argument<S, std::decay_t<Parameters>>::kIsState || ...);
    constexpr bool kHasSystem = (Argument<S, std::decay_t<Parameters>>::kIsCompiled || ...);
    constexpr Function::Owner kOwner = kHasSystem ? compiled : module;

    const auto call = [function](Call given) {
        const auto with = [&](auto&... each) -> std::string {
            Row row;
            (each.offer(row.items), ...);
            read_json(given.arguments, value_of(row));
            const std::tuple<decltype(each.get(given))...> values{
                each.get(given)...};  // Braces fix the order.
            if constexpr (std::is_void_v<Result>) {
                std::apply(function, values);
                return "null";
            } else {
                return to_json(std::apply(function, values));
            }
        };
        Arguments arguments;
        return std::apply(with, arguments);
    };
    const auto describe = [](Catalogue& catalogue) {
        Function::Signature signature{{}, describe_type<std::decay_t<Result>>(catalogue)};
        Arguments arguments;
        std::apply([&](auto&... each) { (each.describe(catalogue, signature.takes), ...); }, arguments);
        return signature;
    };
    return {name, kHasState ? match : kOwner, call, describe};
}

/// A refusal, and its words if the game has an `explain`, which may take the action too.
template <class Fault>
struct Explained {
    Refusal<Fault> refusal;
    std::string words;

    Fields fields() { return fields_of(flattened(refusal), "words"_key(words)); }
};

template <Game G>
std::vector<Explained<typename G::Fault>> check(const G& game, const typename G::State& state,
                                                const typename G::Action& action) {
    std::vector<Explained<typename G::Fault>> all;
    for (const auto& refusal : game.check(state, action)) {
        all.push_back({refusal, {}});
        if constexpr (requires { game.explain(state, refusal); })
            all.back().words = game.explain(state, refusal);
        if constexpr (requires { game.explain(state, action, refusal); })
            all.back().words = game.explain(state, action, refusal);
    }
    return all;
}

/// If the rules refuse the action, or the dice throw, the state is left as it was.
template <Game G>
typename G::Log apply(const G& game, typename G::State& state, const typename G::Action& action, Dice& dice) {
    if (const auto refusals = check(game, state, action); !refusals.empty())
        throw std::invalid_argument("the rules refuse this action: " + to_json(refusals.front()));
    typename G::Log log;
    typename G::State next = state;
    game.apply(next, action, dice, &log);
    state = std::move(next);
    return log;
}

template <Game G, class Answer>
typename G::Log answered(const G& game, typename G::State& state, Dice& dice, Dice& players_dice,
                         Answer answer) {
    if (!game.pending(state)) throw std::invalid_argument("the game is over");
    typename G::Log log;
    typename G::Scratch scratch;
    typename G::State next = state;
    answer(next, ContextOf<G>{dice, players_dice, scratch, Cancel{}, &log});
    state = std::move(next);
    return log;
}

template <Game G>
typename G::Log script(const G& game, typename G::State& state, Dice& dice, Dice& players_dice) {
    return answered(game, state, dice, players_dice,
                    [&](auto& next, const auto& context) { game.script(next, context); });
}

template <Game G>
typename G::Log answer(const G& game, typename G::State& state, double effort, Dice& dice,
                       Dice& players_dice) {
    return answered(game, state, dice, players_dice,
                    [&](auto& next, const auto& context) { game.answer(next, effort, context); });
}

template <Game G>
int checked_seat(const G& game, int seat) {
    Path("seat").require_between(seat, 0, std::ssize(game.seats()) - 1);
    return seat;
}

struct Progress {
    int turn = 0;
    bool finished = false;
    std::vector<int> winners{};

    Fields fields() { return fields_of("turn"_key(turn), "finished"_key(finished), "winners"_key(winners)); }
};

template <Game G>
Progress progress(const G& game, const typename G::State& state) {
    Progress found{game.turns_played(state), !game.pending(state)};
    const Seats winners = game.lead(state).winners;
    for (int seat = 0; seat < kMaxSeats; ++seat) {
        if (includes(winners, seat)) found.winners.push_back(seat);
    }
    return found;
}

/// A state that is given as JSON, and is not the match's own.
template <class State>
struct Given {
    State state;

    State stored() const { return state; }
    void restore(const State& given) { state = given; }
};

}  // namespace detail

/// `S` is made from a `Scenario`, and from a `VectorPath` too if it takes one.
template <GameSystem S, class Scenario>
class Declaration {
  public:
    explicit Declaration(std::string_view name)
        : type_{.name = name, .engine = S::kEngine, .compile = compile, .scenario = &typeid(Scenario)} {
        type<Scenario>("Canonical");
        type<decltype(reported(std::declval<S>(), {}))>("Recorded");
        if constexpr (Game<G>) offer_protocol();
    }

    /// Takes a function, or a lambda with no captures. A parameter that is the system, its game or a base of
    /// that, the game's state, or `Dice&` is filled in; the rest, and the result, are JSON.
    template <class Callable>
    Declaration& function(std::string_view name, Callable callable) {
        type_.functions.push_back(detail::function_of<S>(name, +callable));
        return *this;
    }

    template <class T>
    Declaration& constant(std::string_view name, const T& value) {
        type_.constants.push_back({name, Function::Owner::module,
                                   [value](Call /*none*/) { return to_json(value); },
                                   [](Catalogue& catalogue) {
                                       return Function::Signature{{}, detail::describe_type<T>(catalogue)};
                                   }});
        return *this;
    }

    /// Offers a type that no function, constant or scenario uses.
    template <class T>
    Declaration& type(std::string_view name) {
        type_.types.emplace_back(name, detail::describe_type<T>);
        return *this;
    }

    SystemType done() { return std::move(type_); }

  private:
    using G = typename detail::GameOf<S>::Type;
    using State = typename G::State;

    static std::shared_ptr<const AnySystem> compile(const SystemType& type, std::string_view json,
                                                    [[maybe_unused]] VectorPath path) {
        Scenario scenario;
        read_json(json, value_of(scenario), spelt("system", "format"));
        if constexpr (std::constructible_from<S, Scenario, VectorPath>) {
            return std::make_shared<Erased<S>>(type, std::move(scenario), path);
        } else {
            return std::make_shared<Erased<S>>(type, std::move(scenario));
        }
    }

    void offer_protocol() {
        using detail::checked_seat;
        function("start", [](const G& game, std::any& state, Dice& dice) { state = game.start(dice); });
        function("pending", [](const G& game, const State& state) { return game.pending(state); });
        function("check", detail::check<G>).function("apply", detail::apply<G>);
        function("script", detail::script<G>).function("progress", detail::progress<G>);
        if constexpr (requires { &G::answer; }) function("answer", detail::answer<G>);
        function("view", [](const G& game, const State& state, int seat) {
            return game.view(state, checked_seat(game, seat));
        });
        function("deal_afresh", [](const G& game, State& state, int seat, Dice& dice) {
            state = game.fork(state, checked_seat(game, seat), dice);
        });
        if constexpr (std::is_same_v<typename G::Log, Chronicle>) {
            type_.is_campaign = true;
            function("state", [](const State& state) { return state; });
            function("restore",
                     [](std::any& state, const detail::Given<State>& given) { state = given.state; });
        }
    }

    SystemType type_;
};

}  // namespace aleator
