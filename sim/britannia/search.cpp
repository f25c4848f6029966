#include "sim/britannia/search.hpp"

#include "core/campaigns/britannia/orders.hpp"
#include "core/campaigns/britannia/players/computer.hpp"
#include "core/campaigns/britannia/sequence.hpp"

namespace aleator::britannia {
namespace {

constexpr int kStyles = 64;
constexpr int kPlans = 10;
constexpr double kRolloutsAPlan = 3.2;
constexpr double kFavour = 1;
constexpr float kSpread = 1.5F;
/// An army in hand adds this share of its worth to a nation's prospects.
constexpr float kArmy = 0.5F;
/// The best of the other players counts this much more than their mean.
constexpr float kBest = 0.3F;

/// The first is his own judgement. Each of the others has every weight somewhat raised or lowered.
std::vector<Prospects> styles_for(const Setup& setup) {
    const Weights own{.bodyguard = 1};
    std::vector<Prospects> styles{{setup, own}};
    TrialDice dice(0, 0);
    while (std::ssize(styles) < kStyles) {
        auto list = std::bit_cast<WeightList>(own);
        for (float& weight : list) weight *= std::array{1 / kSpread, 1.0F, kSpread}[dice.roll(3) - 1];
        auto weights = std::bit_cast<Weights>(list);
        weights.patience = std::min(weights.patience, 0.95F);
        weights.nearness = std::min(weights.nearness, 0.8F);
        styles.emplace_back(setup, weights);
    }
    return styles;
}

/// Where a style would put the mover's pieces, and its leader.
std::vector<int> layout_of(const Setup& setup, State state, const Prospects& style, Outlooks& outlooks) {
    Board board(setup, state);
    const Computer computer(style, outlooks);
    computer.deploy(board);
    Movement movement = start_moving(board);
    computer.move(movement);
    std::vector<int> layout{board.people().leader_at};
    for (const int place : Each{board.manned(board.mover())})
        layout.insert(layout.end(), {place, board.host(board.mover(), place).size()});
    return layout;
}

/// It is the seat's expected lead over the others, of whom the best counts most.
double lead_of(const Setup& setup, State& state, int seat, const Prospects& prospects) {
    const Board board(setup, state);
    std::vector<float> scores(setup.players.size());
    for (int nation = 0; nation < setup.nation_count(); ++nation) {
        float score = in_points(state.nations[nation].score);
        if (state.turn < setup.turns)
            score =
                expected_score(board, prospects, nation) + kArmy * prospects.of(board.turn(), nation).army *
                                                               static_cast<float>(board.total(nation).size());
        scores[setup.nations[nation].player] += score;
    }
    const float own = scores[seat];
    scores.erase(scores.begin() + seat);
    const float mean =
        std::accumulate(scores.begin(), scores.end(), 0.0F) / static_cast<float>(scores.size());
    return own - mean - kBest * (std::ranges::max(scores) - mean);
}

}  // namespace

bool Search::answer(const Britannia& game, State& state, double effort,
                    const ContextOf<Britannia>& context) const {
    const std::vector<Prospects>& styles = styles_(0, [&] { return styles_for(game); });
    const auto [ask, seat] = game.pending(state);
    std::vector<const Prospects*> plans{styles.data()};
    if (ask != Ask::orders) {
        game.play_with(styles[0], state, context);
        return true;
    }
    const std::uint64_t key = imagination_key(context.players_dice);
    std::vector<std::vector<int>> layouts{layout_of(game, state, styles[0], context.scratch)};
    for (int tries = 1; tries < std::min<double>(kStyles, kPlans * std::sqrt(effort)); ++tries) {
        const Prospects& style = styles[1 + (key + tries) % (kStyles - 1)];
        std::vector<int> layout = layout_of(game, state, style, context.scratch);
        if (std::ranges::count(layouts, layout) != 0) continue;
        layouts.push_back(std::move(layout));
        plans.push_back(&style);
    }
    // He looks as far as this nation's next move, or to the end if that is near.
    const std::pair horizon{state.turn + 1 + (state.turn + 2 >= game.turns ? 2 : 0), state.nation};
    State world;
    const double rollouts = std::sqrt(effort) * kRolloutsAPlan * static_cast<double>(plans.size());
    const int best =
        best_by_rollouts(plans.size(), rollouts, kFavour, context.cancel, [&](int choice, int sample) {
            world = state;
            const Prospects* style = plans[choice];
            while (game.pending(world) && std::pair(world.turn, world.nation) < horizon) {
                // Each nation's move has dice of its own, so that two plans meet the same luck where they
                // can.
                const auto phase = [&] {
                    return (world.turn * (kMaxNations + 1) + world.nation + 1) * 2 + world.half;
                };
                const int now = phase();
                TrialDice dice(key << 32 | sample, now);
                while (phase() == now && game.pending(world))
                    game.play_with(*std::exchange(style, styles.data()), world,
                                   {dice, dice, context.scratch, context.cancel});
            }
            return lead_of(game, world, seat, styles[0]);
        });
    game.play_with(*plans[best], state, context);
    return true;
}

}  // namespace aleator::britannia
