#include "core/campaigns/britannia/britannia.hpp"

#include <algorithm>

#include "core/campaigns/britannia/game.hpp"
#include "core/campaigns/britannia/players/computer.hpp"
#include "core/common/path.hpp"

namespace aleator::britannia {
namespace {

Weights weights_of(const Player& player) {
    WeightList list{};
    const auto count = static_cast<int>(list.size());
    Path("weights").require_count(player.weights.size(), count, count, "weights");
    std::ranges::copy(player.weights, list.begin());
    return std::bit_cast<Weights>(list);
}

/// The computer in every seat.
class Table {
  public:
    Table(const World& world, std::span<const std::shared_ptr<const Prospects>> prospects, Outlooks& outlooks,
          Dice& whims)
        : random_(whims) {
        computers_.reserve(prospects.size());
        for (const auto& each : prospects) computers_.emplace_back(*each, outlooks);
        for (int nation = 0; nation < world.nation_count(); ++nation) {
            const int player = world.nations[nation].player;
            minds[nation] = world.players[player].random ? static_cast<Mind*>(&random_) : &computers_[player];
        }
    }

    Minds minds{};

  private:
    RandomMind random_;
    std::vector<Computer> computers_;
};

int score_of(const State& state, Nations nations) {
    int score = 0;
    for (const int nation : Each{nations}) score += state.nations[nation].score;
    return score;
}

Nations nations_of(const World& world, int player) {
    Nations nations = 0;
    for (int nation = 0; nation < world.nation_count(); ++nation)
        nations |= world.nations[nation].player == player ? bit(nation) : 0;
    return nations;
}

}  // namespace

Britannia::Britannia(Scenario scenario) : world_(std::move(scenario)) {
    const auto usual = std::make_shared<const Prospects>(world_, Weights{});
    for (const Player& player : world_.players)
        prospects_.push_back(
            player.weights.empty() ? usual : std::make_shared<const Prospects>(world_, weights_of(player)));
}

std::vector<float> Britannia::usual_weights() {
    const auto list = std::bit_cast<WeightList>(Weights{});
    return {list.begin(), list.end()};
}

std::vector<std::string> Britannia::seats() const {
    std::vector<std::string> names;
    names.reserve(world_.players.size());
    for (const Player& player : world_.players) names.push_back(player.name);
    return names;
}

double Britannia::trial_seconds() const {
    constexpr double kAnAreaATurn = 8e-6;
    return kAnAreaATurn * world_.area_count * world_.turns;
}

std::vector<Gauge<State>> Britannia::gauges() const {
    std::vector<Gauge<State>> gauges;
    const auto add = [&](const std::string& name, Nations nations) {
        gauges.push_back({name + "_quarter_points", {}, [nations](const State& state) {
                              return score_of(state, nations);
                          }});
    };
    for (int player = 0; player < std::ssize(world_.players); ++player)
        add(world_.players[player].name, nations_of(world_, player));
    for (int nation = 0; nation < world_.nation_count(); ++nation)
        add(world_.nations[nation].name, bit(nation));
    return gauges;
}

Progress Britannia::progress(const State& state) const {
    int highest = -1;
    Seats leaders = 0;
    for (int player = 0; player < std::ssize(world_.players); ++player) {
        const int score = score_of(state, nations_of(world_, player));
        if (score > highest) leaders = 0;
        if (score >= highest) leaders |= only(player);
        highest = std::max(highest, score);
    }
    return {state.turn, state.turn >= world_.turns ? leaders : 0,
            size_of(leaders) == 1 ? first_of(leaders) : kNoSeat};
}

void Britannia::play_turn(State& state, Scratch& scratch, Dice& dice, const Cancel& cancel,
                          Chronicle* chronicle) const {
    Board board(world_, state, chronicle);
    const Table table(world_, prospects_, scratch, dice);
    Game game(board, table.minds, dice);
    if (state.nation == kNone) game.open_turn();
    while (state.nation != kNone) {
        cancel.check();
        game.play_phase();
    }
}

void Britannia::play_step(State& state, const Step& step, Dice& dice, Dice& whims,
                          Chronicle* chronicle) const {
    Outlooks outlooks;
    const Table table(world_, prospects_, outlooks, whims);
    const auto is_computers = [&](int nation) {
        return includes(step.computers, world_.nations[nation].player);
    };
    Mind silent;
    std::vector<Instructed> people;
    people.reserve(world_.nations.size());
    Minds minds{};
    for (int nation = 0; nation < world_.nation_count(); ++nation)
        minds[nation] = &people.emplace_back(step.answers.at(nation),
                                             is_computers(nation) ? *table.minds[nation] : silent);

    Board board(world_, state, chronicle);
    Game game(board, minds, dice);
    if (step.orders && state.nation != kNone) {
        Instructed& mover = people[state.nation];
        mover.give(*step.orders);
        game.play_phase();
        mover.give({});
    }
    while (state.nation != kNone && is_computers(state.nation)) game.play_phase();
    while (state.nation == kNone && state.turn < world_.turns) game.open_turn();
}

}  // namespace aleator::britannia
