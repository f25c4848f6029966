#include "sim/excidio/search.hpp"

#include <ranges>

#include "core/campaigns/excidio/battles.hpp"
#include "core/campaigns/excidio/players/computer.hpp"

namespace aleator::excidio {
namespace {

constexpr double kRolloutsAChoice = 24;
constexpr double kFavour = 0.01;
/// A lead of this many victory points more than doubles his odds against a rival.
constexpr double kLead = 10;
constexpr int kZeal = 90;

/// He ends the campaign by his losses if he can while he leads.
Style style_with(int zeal) { return {Temperament::spoiler, zeal}; }

/// The table costs too much, so he tosses a coin that is weighted by the FP of each side. An odd sample has
/// the opposite luck to the one before it, so that a pair has none.
EngagementResult imagined_result(const Setup& setup, const Engagement& engagement, std::uint64_t key,
                                 int sample) {
    const auto [first, second] = std::minmax(engagement.armies[attacker], engagement.armies[defender]);
    TrialDice dice(key + 1 + sample / 2, (1 + first) * kMaxArmies + second);
    EngagementResult result = toss(dice);
    const Side side = engagement.side_of(first);
    const int edge = setup.rules.stand_in == StandIn::coin
                         ? 0
                         : engagement.points[side] - engagement.points[enemy_of(side)];
    const int die = dice.roll(1000);
    const Winner winner =
        victory_for((sample % 2 == 0 ? die : 1001 - die) <= 500 + edge ? side : enemy_of(side));
    if (result.winner == Winner::draw || result.winner == winner) return result;
    return {winner, {result.casualties[defender], result.casualties[attacker]}};
}

/// It is roughly his chance of winning.
double prospects_of(const State& state, int faction) {
    if (state.phase == Phase::over) return includes(leaders(state), faction) ? 1 : 0;
    double rivals = 0;
    for (const int score : state.scores) {
        // This grows much as an exponential would, and is the same on every machine.
        const double gap = (score - state.scores[faction]) / kLead;
        rivals += gap + std::sqrt(1 + gap * gap);
    }
    return 1 / rivals;
}

/// A faction's player tries orders against guesses at what the others are about to do.
class Imagination {
  public:
    Imagination(const DeExcidio& game, const State& state, int faction, Dice& dice, const Cancel& cancel)
        : game_(game),
          state_(state),
          faction_(faction),
          key_(imagination_key(dice) << 32),
          dice_(key_, 0),
          cancel_(cancel) {}

    Action answer_in(Style style) {
        return Computer(game_, state_, state_.armies_of(faction_), dice_, style)
            .decide(game_.pending(state_).ask);
    }

    /// The first of `choices` is the usual one.
    Action best_of(std::vector<Action> choices, double effort) {
        const auto is_alike = [](const Order& one, const Order& other) {
            return std::tie(one.army, one.hex, one.moves, one.units) ==
                   std::tie(other.army, other.hex, other.moves, other.units);
        };
        std::vector<Action> all;
        for (Action& choice : choices) {
            if (std::ranges::none_of(
                    all, [&](const Action& each) { return std::ranges::equal(each, choice, is_alike); }))
                all.push_back(std::move(choice));
        }
        const double rollouts = effort * kRolloutsAChoice * static_cast<double>(all.size());
        return all[best_by_rollouts(all.size(), rollouts, kFavour, cancel_,
                                    [&](int choice, int sample) { return worth_of(all[choice], sample); })];
    }

    /// Each army in turn may halt, take another plan's march, or make for where an enemy is or may go.
    Action marches(double effort) {
        Action best = answer_in(style_with(kZeal));
        const std::array others{answer_in(style_with(0)), answer_in(style_with(kZeal / 2)),
                                answer_in(style_with(3 * kZeal))};
        State moved = guess(0);
        answer_with(best, moved);
        for (std::size_t at = 0; at < best.size(); ++at) {
            std::vector<Action> choices{best};
            const auto offer = [&](March march) { choices.emplace_back(best)[at].moves = std::move(march); };
            offer({});
            for (const Action& other : others) offer(other[at].moves);
            const int army = best[at].army;
            for (int enemy = 0; enemy < count(moved.armies); ++enemy) {
                for (const Hex hex : {state_.armies[enemy].hex, moved.armies[enemy].hex}) {
                    if (moved.faction_of(enemy) != faction_ &&
                        distance(hex, state_.armies[army].hex) <= game_.rules.movement)
                        offer(march_towards(game_, state_, army, hex));
                }
            }
            best = best_of(std::move(choices), effort);
        }
        return best;
    }

  private:
    /// It has other pools and the others' answers, all dealt afresh.
    const State& guess(int number) {
        while (count(guesses_) <= number) {
            State& dealt = guesses_.emplace_back(game_.fork(state_, faction_, dice_));
            const Ask ask = game_.pending(dealt).ask;
            dealt.answers.resize(dealt.answers.size() - game_.pending(dealt).seat + game_.factions.size());
            for (int other = game_.pending(state_).seat; other < count(game_.factions); ++other) {
                if (other != faction_)
                    answer_of(other, dealt) =
                        Computer(game_, dealt, dealt.armies_of(other), dice_, Style{}).decide(ask);
            }
        }
        return guesses_[number];
    }

    Action& answer_of(int faction, State& dealt) const {
        return *(dealt.answers.end() - count(game_.factions) + faction);
    }

    void answer_with(const Action& orders, State& dealt) const {
        answer_of(faction_, dealt) = orders;
        Action last = std::move(dealt.answers.back());
        dealt.answers.pop_back();
        play(game_, dealt, std::move(last), nullptr);
    }

    /// He plays to the end of the round.
    double worth_of(const Action& first, int sample) {
        State world = guess(sample / 2);
        answer_with(first, world);
        TrialDice dice(key_, 1 + sample);
        for (Question question; (question = game_.pending(world)) && world.round == state_.round;) {
            Action orders;
            if (question.ask != Ask::results) {
                orders = Computer(game_, world, world.armies_of(question.seat), dice,
                                  question.seat == faction_ ? style_with(kZeal) : Style{})
                             .decide(question.ask);
            } else if (const int at = first_unfought(world); at != kNone) {
                orders.push_back({.verb = Verb::result,
                                  .target = at,
                                  .result = imagined_result(game_, world.engagements[at], key_, sample)});
            }
            play(game_, world, std::move(orders), nullptr);
        }
        return prospects_of(world, faction_);
    }

    const DeExcidio& game_;
    const State& state_;
    int faction_;
    std::uint64_t key_;
    TrialDice dice_;
    const Cancel& cancel_;
    std::vector<State> guesses_;
};

}  // namespace

bool Search::answer(const DeExcidio& game, State& state, double effort,
                    const ContextOf<DeExcidio>& context) const {
    const auto [ask, seat] = game.pending(state);
    Action chosen;
    if (ask != Ask::deployment) {
        chosen = orders(game, state, seat, effort, context.players_dice, context.cancel);
    } else if (game.rules.stand_in == StandIn::table) {
        for (const int army : state.armies_of(seat))
            chosen.push_back(
                {.verb = Verb::pool, .army = army, .units = pool_for(game, seat, effort, context.cancel)});
    }
    play(game, state, std::move(chosen), context.log);
    return true;
}

Action Search::orders(const DeExcidio& game, const State& state, int faction, double effort, Dice& dice,
                      const Cancel& cancel) {
    Imagination mind(game, state, faction, dice, cancel);
    const Ask ask = game.pending(state).ask;
    if (ask == Ask::marches) return mind.marches(effort);
    std::vector<Action> choices{mind.answer_in(style_with(kZeal))};
    if (ask == Ask::retreats) {
        choices.emplace_back();
        for (const int army : state.armies_of(faction)) {
            if (const Hex hex = usual_destination(game, state, army); hex != kNowhere)
                choices.push_back({{.verb = Verb::retreat, .army = army, .hex = hex}});
        }
    } else if (ask == Ask::pools && leaders(state) == only(faction)) {
        // Small units may fit into the depletion when large ones do not, and so end the campaign.
        Action& cheapest = choices.emplace_back();
        for (const int army : state.armies_of(faction))
            cheapest.push_back({.verb = Verb::remove,
                                .army = army,
                                .units = usual_removal(game, state.armies[army].pool, Removal::cheapest)});
    }
    return mind.best_of(std::move(choices), effort);
}

/// He tries pools on the table, against the other factions' usual ones.
const Units& Search::pool_for(const Setup& setup, int faction, double effort, const Cancel& cancel) const {
    return pools_({faction, effort}, [&] {
        const auto usual = [&](int whose) { return setup.first_pool(whose, setup.factions[whose].mix); };
        const auto on_the_field = [&](const Units& pool) {
            return setup.fill(setup.no_units(), pool, setup.rules.field, true);
        };
        Units prices;
        for (const Unit& unit : setup.units) prices.push_back(unit.cost);
        std::vector<Units> pools = leanings(usual(faction), prices, setup.rules.pool, [&](const Units& pool) {
            return std::ranges::all_of(std::views::iota(0, count(pool)), [&](int unit) {
                return pool[unit] == 0 || setup.lists(faction, unit);
            });
        });
        for (Units& pool : pools) pool = setup.first_pool(faction, pool);
        dba::Scratch scratch;
        return pools[best_by_rollouts(
            pools.size(), shopping_battles(effort), 0.3, cancel, [&](int choice, int sample) {
                TrialDice dice(0, sample);
                const int enemy =
                    (faction + 1 + sample % (count(setup.factions) - 1)) % count(setup.factions);
                const Winner winner = fight(setup, {on_the_field(usual(enemy)), on_the_field(pools[choice])},
                                            Terrain::farmland, scratch, dice, cancel)
                                          .winner;
                return winner == Winner::defender ? 1.0 : 0.0;
            })];
    });
}

}  // namespace aleator::excidio
