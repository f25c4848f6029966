#include "sim/emperors/search.hpp"

#include "core/campaigns/emperors/players/computer.hpp"
#include "core/dba/lists.hpp"

namespace aleator::emperors {
namespace {

constexpr double kRolloutsAChoice = 40;
constexpr double kFavour = 0.3;
/// Of two ways that win as often, he takes the one that leads to the throne.
constexpr double kThrone = 0.1;
/// A march must gain this much, and three times as much if it costs morale, or luck would have him wander.
constexpr double kMarch = 0.025;

/// A battle on the table costs as much as twenty games without any, so he tosses a coin that is weighted by
/// AP. Its loser nearly always breaks.
BattleResult imagined_battle(const Setup& setup, const State& state, Dice& dice) {
    if (setup.rules.battles == Battles::coin) return toss(setup, dice);
    int edge = 0;
    if (state.phase == Phase::battles) {
        const BySide<int>& seats = state.clashes[state.next].seats;
        edge = setup.points_of(troops_in_battle(state, seats[attacker])) -
               setup.points_of(troops_in_battle(state, seats[defender]));
    } else {
        edge = -setup.points_of(state.players[state.raids[state.next].general].reinforcements);
    }
    const bool invader_wins = dice.roll(150) <= 75 + std::clamp(edge, -60, 60);
    const int points = kScore + 2 - 2 * dice.roll(5);
    return {{!invader_wins, invader_wins}, invader_wins ? points : kScore - points};
}

/// Each kind of roll in each turn has dice of its own, so that two choices meet the same luck where they can.
double worth_at_the_end(const Setup& setup, State& state, int seat, Action action, std::uint64_t key) {
    for (Question question = pending(state); question;) {
        TrialDice dice(
            key, (state.turn * kNames<Ask>.size() + ordinal(question.ask)) * kMaxPlayers + question.seat);
        Play(setup, state, dice, nullptr).play(action);
        question = pending(state);
        if (question.ask == Ask::battle || question.ask == Ask::raid) {
            action.result = imagined_battle(setup, state, dice);
        } else if (question) {
            action = decide(setup, state, question, dice);
        }
    }
    return (includes(winners(state), seat) ? 1 : 0) + (state.emperor == seat ? kThrone : 0);
}

}  // namespace

void Search::prepare(const FourEmperors& game, State& state) const {
    if (const double effort = game.search[state.emperor]; effort > 0)
        equip(game, state, state.emperor, effort, Cancel{});
}

bool Search::answer(const FourEmperors& game, State& state, double effort,
                    const ContextOf<FourEmperors>& context) const {
    const Question question = pending(state);
    const auto [ask, seat] = question;
    if (ask == Ask::battle || ask == Ask::raid) return false;
    if (may_change_lists(state) && equip(game, state, seat, effort, context.cancel)) {
        const Army& army = state.players[seat].army;
        note(context.log, "picks_lists",
             {{"player", seat}, {"points", game.points_with_generals(army.list)}, {"morale", army.morale}});
    }

    std::vector<Action> actions{decide(game, state, question, context.players_dice)};
    if (ask == Ask::list)
        actions[0].list = list_for(game, throne_station(game, seat), actions[0].list, effort, context.cancel);
    for (const Action& other : choices(game, state, question)) {
        const auto essence = [](const Action& each) {
            return std::tie(each.rebels, each.to, each.via, each.sent);
        };
        if (essence(other) != essence(actions[0])) actions.push_back(other);
    }
    const std::uint64_t key = imagination_key(context.players_dice);
    State world;
    const double rollouts =
        effort * kRolloutsAChoice * std::clamp(static_cast<double>(actions.size()), 6.0, 12.0);
    const int best =
        best_by_rollouts(actions.size(), rollouts, kFavour, context.cancel, [&](int choice, int sample) {
            const Action& action = actions[choice];
            const int toil = ask == Ask::move && action.to != kNowhere
                                 ? 1 + 2 * move_cost(state.season(), action.via, action.to)
                                 : 0;
            return worth_at_the_end(game, world = state, seat, action, key << 32 | sample) - kMarch * toil;
        });
    game.apply(state, actions[best], context.dice, context.log);
    return true;
}

/// It tells whether he has changed a list.
bool Search::equip(const Setup& setup, State& state, int seat, double effort, const Cancel& cancel) const {
    const Character& character = setup.characters[seat];
    Player& player = state.players[seat];
    const std::pair before{player.army.list, player.border_list};
    if (player.army.list == character.list)
        set_first_list(state, seat, list_for(setup, character.station, character.list, effort, cancel));
    if (player.border_list == setup.garrison_list)
        player.border_list = list_for(setup, Station::garrison, setup.garrison_list, effort, cancel);
    return before != std::pair{player.army.list, player.border_list};
}

/// He tries lists on the table, against the peoples or the other seats, and gives up no morale for any.
const Troops& Search::list_for(const Setup& setup, Station station, const Troops& usual, double effort,
                               const Cancel& cancel) const {
    return lists_({station, usual, effort}, [&] {
        if (setup.rules.battles == Battles::coin) return usual;
        const bool is_garrison = station == Station::garrison;
        std::vector<dba::ArmyList> enemies = is_garrison ? setup.hosts : std::vector<dba::ArmyList>{};
        for (const Character& character : setup.characters) {
            if (!is_garrison) enemies.push_back(table_list(character.list));
        }
        const int budget =
            (is_garrison ? setup.rules.border_points : setup.rules.army_points) - setup.price_of_generals;
        const std::vector<Troops> lists = leanings(usual, setup.prices, budget, [&](const Troops& list) {
            return !check_choice(setup, station, list) &&
                   (is_garrison || morale_of(list) >= morale_of(usual));
        });
        dba::Scratch scratch;
        return lists[best_by_rollouts(
            lists.size(), shopping_battles(effort), kFavour, cancel, [&](int choice, int sample) {
                TrialDice dice(0, sample);
                const dba::Result& result =
                    dba::fight_lists({enemies[sample % enemies.size()], table_list(lists[choice])},
                                     setup.table, scratch, dice, cancel);
                return static_cast<double>(result.score[defender]) / kScore;
            })];
    });
}

}  // namespace aleator::emperors
