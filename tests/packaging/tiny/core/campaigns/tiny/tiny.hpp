// The smallest useful campaign. Each turn, two players send men in secret to a hill. Each adds a die, and the
// higher total scores a point. Men who are sent never come back.
#pragma once

#include <array>
#include <utility>

#include "core/campaigns/campaign.hpp"

namespace aleator::tiny {

struct Rules {
    int turns = 3;
    int men = 10;

    Fields fields() { return fields_of("turns"_key(turns, 1, 20), "men"_key(men, 1, 100)); }
};

struct Scenario {
    Rules rules;

    Fields fields() { return fields_of("rules"_key(rules)); }
};

struct State {
    int turn = 0;
    std::array<int, 2> men{};
    std::array<int, 2> points{};
    bool has_red_sent = false;
    int red_sent = 0;  ///< Blue must not see this.

    Fields fields() {
        return fields_of("turn"_key(turn), "men"_key(men), "points"_key(points),
                         "has_red_sent"_key(has_red_sent), "red_sent"_key(red_sent));
    }
};

struct Action {
    int men = 0;

    Fields fields() { return fields_of("men"_key(men)); }
};

enum class Ask : std::uint8_t { nothing, men };
constexpr auto names_of(Ask /*any*/) { return spelt("nothing", "men"); }

enum class Fault : std::uint8_t { none, game_over, lacks_men };
constexpr auto names_of(Fault /*any*/) { return spelt("none", "game_over", "lacks_men"); }

struct Hill : Scenario {
    using State = tiny::State;
    using Action = tiny::Action;
    using Ask = tiny::Ask;
    using Fault = tiny::Fault;
    using Log = Chronicle;
    struct Scratch {};

    static constexpr int kEngine = 1;

    explicit Hill(Scenario scenario) : Scenario(scenario) { check_ranges(scenario); }

    static std::vector<std::string> seats() { return {"Red", "Blue"}; }
    static double trial_seconds() { return 1e-7; }
    static std::vector<Gauge<State>> gauges() { return {}; }
    static int turns_played(const State& state) { return state.turn; }

    State start(Dice& /*dice*/) const { return {.men = {rules.men, rules.men}}; }

    Question<Ask> pending(const State& state) const {
        if (state.turn >= rules.turns) return {};
        return {Ask::men, state.has_red_sent ? 1 : 0};
    }

    std::vector<Refusal<Fault>> check(const State& state, const Action& action) const {
        if (!pending(state)) return {{Fault::game_over}};
        const int men = state.men.at(pending(state).seat);
        if (action.men < 0 || action.men > men)
            return {{.fault = Fault::lacks_men, .found = action.men, .limit = men}};
        return {};
    }

    static std::string explain(const State& /*state*/, const Refusal<Fault>& refusal) {
        return refusal.fault == Fault::game_over ? "the game is over"
                                                 : "send at most " + std::to_string(refusal.limit);
    }

    static void apply(State& state, const Action& action, Dice& dice, Chronicle* log) {
        state.has_red_sent = !state.has_red_sent;
        if (state.has_red_sent) {
            state.red_sent = action.men;
            return;
        }
        const std::array sent{std::exchange(state.red_sent, 0), action.men};
        const int red = sent[0] + dice.d6();
        const int blue = sent[1] + dice.d6();
        note(log, "fight", {{"red", red}, {"blue", blue}});
        if (red != blue) ++state.points.at(red > blue ? 0 : 1);
        state.men = {state.men[0] - sent[0], state.men[1] - sent[1]};
        ++state.turn;
    }

    void script(State& state, const Context<Scratch, Log>& context) const {
        const int men = state.men.at(pending(state).seat);
        apply(state, {context.players_dice.roll(men + 1) - 1}, context.dice, context.log);
    }

    static State view(State state, int seat) {
        if (seat != 0) state.red_sent = 0;
        return state;
    }

    static State fork(State state, int seat, Dice& dice) {
        if (seat != 0 && state.has_red_sent) state.red_sent = dice.roll(state.men[0] + 1) - 1;
        return state;
    }

    Lead lead(const State& state) const {
        const auto [red, blue] = state.points;
        const Seats ahead = (red >= blue ? only(0) : 0) | (blue >= red ? only(1) : 0);
        return {pending(state) ? 0 : ahead, red == blue ? kNoSeat : static_cast<int>(blue > red)};
    }
};

}  // namespace aleator::tiny
