#include "core/campaigns/britannia/britannia.hpp"

#include <algorithm>

#include "core/campaigns/britannia/orders.hpp"
#include "core/campaigns/britannia/players/computer.hpp"
#include "core/campaigns/britannia/players/random.hpp"
#include "core/campaigns/britannia/sequence.hpp"

namespace aleator::britannia {
namespace {

Weights weights_of(const Player& player) {
    WeightList list{};
    Path("weights").require_count(player.weights.size(), list.size(), list.size(), "weights");
    std::ranges::copy(player.weights, list.begin());
    return std::bit_cast<Weights>(list);
}

int score_of(const State& state, Nations nations) {
    int score = 0;
    for (const int nation : Each{nations}) score += state.nations[nation].score;
    return score;
}

/// A script places and moves through `Board` and `Movement`, which check it as they check typed orders.
template <class Script>
void answer(Board& board, Ask ask, Script script, Dice& dice) {
    if (ask != Ask::orders) return choose(board, script.choice(board), dice);
    start_phase(board);
    script.deploy(board);
    Movement movement = start_moving(board);
    script.move(movement);
    end_moves(board, movement, dice);
}

}  // namespace

Britannia::Britannia(Scenario scenario) : Setup(std::move(scenario)) {
    const auto usual = std::make_shared<const Prospects>(*this, Weights{});
    for (const Player& player : players)
        prospects_.push_back(
            player.weights.empty() ? usual : std::make_shared<const Prospects>(*this, weights_of(player)));
}

std::vector<std::string> Britannia::seats() const {
    std::vector<std::string> names(players.size());
    std::ranges::transform(players, names.begin(), &Player::name);
    return names;
}

double Britannia::trial_seconds() const {
    constexpr double kAnAreaATurn = 8e-6;
    return kAnAreaATurn * area_count * turns;
}

std::vector<Gauge<State>> Britannia::gauges() const {
    std::vector<Gauge<State>> gauges;
    const auto add = [&](const std::string& name, Nations some) {
        gauges.push_back(
            {name + "_quarter_points", {}, [some](const State& state) { return score_of(state, some); }});
    };
    for (int player = 0; player < std::ssize(players); ++player)
        add(players[player].name, nations_of(player));
    for (const int nation : Each{everyone()}) add(nations[nation].name, bit(nation));
    return gauges;
}

Question<Ask> Britannia::pending(const State& state) const {
    if (state.turn >= turns) return {};
    if (state.agenda.ask != Ask::nothing) return {state.agenda.ask, nations[state.agenda.nation].player};
    if (state.nation == kNone) return {Ask::opening};
    return {Ask::orders, nations[state.nation].player};
}

Lead Britannia::lead(const State& state) const {
    const Seats all = up_to(static_cast<int>(players.size()) - 1);
    const auto score = [&](int player) { return score_of(state, nations_of(player)); };
    const int highest = score(best_of(all, score));
    const Seats leaders = those_of(all, [&](int player) { return score(player) == highest; });
    return {state.turn >= turns ? leaders : 0, size_of(leaders) == 1 ? first_of(leaders) : kNoSeat};
}

std::vector<Refusal> Britannia::check(const State& state, const Action& action) const {
    const Ask ask = pending(state).ask;
    if (ask == Ask::orders) return check_orders(*this, state, action.orders);
    const bool is_offered = ask != Ask::nothing && state.agenda.offers(action.choice);
    if (is_offered || ask == Ask::opening || (ask == Ask::vote && action.choice == kNone)) return {};
    return {refuse(Fault::not_a_choice, kNone, 0, state.agenda.choices)};
}

void Britannia::apply(State& state, const Action& action, Dice& dice, Chronicle* log) const {
    Board board(*this, state, log);
    const Ask ask = pending(state).ask;
    if (ask == Ask::opening) {
        open_turn(board);
    } else if (ask == Ask::orders) {
        start_phase(board);
        std::vector<Refusal> none;
        Movement movement = carry_out(board, action.orders, none);
        end_moves(board, movement, dice, action.orders);
    } else {
        choose(board, action.choice, dice);
    }
}

void Britannia::script(State& state, const Context<Scratch, Log>& context) const {
    const auto [ask, seat] = pending(state);
    if (seat == kNoSeat || !players[seat].random) {
        play_with(*prospects_[std::max(seat, 0)], state, context);
        return;
    }
    Board board(*this, state, context.log);
    answer(board, ask, RandomPlayer(context.players_dice), context.dice);
}

void Britannia::play_with(const Prospects& prospects, State& state,
                          const Context<Scratch, Log>& context) const {
    Board board(*this, state, context.log);
    if (const Ask ask = pending(state).ask; ask == Ask::opening) {
        open_turn(board);
    } else {
        answer(board, ask, Computer(prospects, context.scratch), context.dice);
    }
}

}  // namespace aleator::britannia
