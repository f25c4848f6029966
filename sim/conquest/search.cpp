#include "sim/conquest/search.hpp"

#include "core/campaigns/conquest/players/sight.hpp"

namespace aleator::conquest {
namespace {

constexpr double kRollouts = 21;
constexpr double kFavour = 0.01;
constexpr int kTurnsAhead = 2;
constexpr int kPlans = 7;
/// Gold in hand or in men is worth this share of the same income.
constexpr double kWealth = 0.15;
/// No enemy can win while he holds his capital, so it is worth this share of the world.
constexpr double kCapital = 0.03;

Temper temper_for(const Scenario& scenario, int seat) {
    if (seat >= std::ssize(scenario.tempers) || scenario.tempers[seat].empty()) return Search::tuned();
    TemperList list{};
    Path("tempers").require_count(scenario.tempers[seat].size(), list.size(), list.size(), "numbers");
    std::ranges::copy(scenario.tempers[seat], list.begin());
    return std::bit_cast<Temper>(list);
}

/// A trade costs nothing, so he offers one to everybody if it pays.
Action orders_of(const Conquest& game, const State& state, int seat, const Temper& temper, Dice& dice) {
    const std::vector<Realm> all = realms(game, state);
    const Sight sight(game, state, seat, all);
    Plan plan = computer_plan(sight, &temper, dice);
    for (int other = 0; other < game.seat_count() && game.rules.trade_value > 0; ++other) {
        if (!sight.has_declared_trade(other)) plan.add({.verb = Verb::trade, .other = other});
    }
    return {std::move(plan).orders()};
}

/// It is his team's share of all incomes, men and gold.
double share_of(const Conquest& game, const State& state, int seat) {
    if (state.winners != 0) return includes(state.winners, seat) ? 1 : 0;
    std::array<double, 2> might{};
    for (int player = 0; const Realm& realm : realms(game, state)) {
        const Money wealth = state.players[player].gold + realm.men * game.race_of(player).price;
        might[state.are_teammates(player++, seat) ? 0 : 1] +=
            static_cast<double>(realm.income) + kWealth * static_cast<double>(wealth);
    }
    const bool has_capital = state.territories[state.players[seat].capital].owner == seat;
    return might[0] / (1 + might[0] + might[1]) + (has_capital ? kCapital : 0);
}

}  // namespace

Temper Search::tuned() {
    return std::bit_cast<Temper>(TemperList{1.9, 2.2, 8,   3.2, 14, 5, 0,  0.21, 0.002, 0.33, 150, 55,
                                            40,  4.1, 1.2, 8,   2,  9, 17, 3,    23,    2,    24,  0.37});
}

bool Search::answer(const Conquest& game, State& state, double effort, const ContextOf<Conquest>& context) {
    const int seat = game.pending(state).seat;
    const Temper own = temper_for(game, seat);
    const std::uint64_t key = imagination_key(context.players_dice);
    TrialDice dice(key, 0);
    std::vector<Action> plans{orders_of(game, state, seat, own, dice)};
    for (int tries = 1; tries < kPlans && effort * kRollouts >= kPlans; ++tries) {
        auto list = std::bit_cast<TemperList>(own);
        for (double& weight : list) weight *= std::array{0.5, 1.0, 2.0}[dice.roll(3) - 1];
        Action plan = orders_of(game, state, seat, std::bit_cast<Temper>(list), dice);
        const auto is_alike = [](const Order& one, const Order& other) {
            return std::tuple(one.verb, one.at, one.to, one.men / 200) ==
                   std::tuple(other.verb, other.at, other.to, other.men / 200);
        };
        if (std::ranges::none_of(plans, [&](const Action& each) {
                return std::ranges::equal(each.orders, plan.orders, is_alike);
            }))
            plans.push_back(std::move(plan));
    }
    std::pair<int, State> dealt{-1, {}};
    const int best = best_by_rollouts(
        plans.size(), effort * kRollouts, kFavour, context.cancel, [&](int choice, int sample) {
            if (dealt.first != sample) dealt = {sample, game.fork(state, seat, dice)};
            State world = dealt.second;
            TrialDice luck(key, 1 + sample);
            game.apply(world, plans[choice], luck, nullptr);
            for (Question question;
                 (question = game.pending(world)) && world.turn < state.turn + kTurnsAhead;) {
                if (question.seat == seat) {
                    game.apply(world, orders_of(game, world, seat, own, luck), luck, nullptr);
                } else {
                    game.script(world, {luck, luck, context.scratch, context.cancel});
                }
            }
            return share_of(game, world, seat);
        });
    game.apply(state, plans[best], context.dice, context.log);
    return true;
}

}  // namespace aleator::conquest
