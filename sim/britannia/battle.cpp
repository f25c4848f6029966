#include "sim/britannia/battle.hpp"

#include <algorithm>
#include <map>

#include "core/common/path.hpp"

namespace aleator::britannia {

BattleSystem::BattleSystem(const BattleScenario& scenario)
    : scenario_(scenario),
      measures_{
          {"winner", labels_from(kNames<Winner>)}, {"rounds"}, {"ending", labels_from(kNames<Ending>)}} {
    scenario.rules.check("rules");
    Path("max_rounds").require_between(scenario.max_rounds, 1, 1000);
    for (const Side side : kSides) {
        const Force& force = scenario.forces[side];
        const Path path(name_of(side));
        (path / "armies").require_between(force.armies, 0, kMaxArmies);
        path.require_between(force.elite, 0, std::min(kMaxArmies, kMaxArmies + kMaxCavalry - force.armies));
        if (force.size() == 0)
            path.refuse("it has nobody to fight with", "give it armies, cavalry or romans");
        if (force.leader && force.mobile() == 0) (path / "leader").refuse("he has no army", "give him one");
        measures_.push_back({std::string(name_of(side)) + "_losses"});
        measures_.push_back({std::string(name_of(side)) + "_leader_died", {"false", "true"}});
    }
}

double BattleSystem::trial_seconds() const {
    return 1e-7 + 3e-8 * (scenario_.forces[attacker].size() + scenario_.forces[defender].size());
}

bool BattleSystem::goes_on(const Position& position) const {
    return position.fight.is_on() && position.fight.rounds < scenario_.max_rounds;
}

void BattleSystem::retreat(Position& position) const {
    offer_retreats(position.fight, [&](Side side) {
        const int armies = scenario_.retreats[side].withdrawn(position.fight, side);
        withdraw(position.fight.forces[side], armies);
        position.withdrawn[side] += armies;
    });
}

std::array<int, BattleSystem::kMeasures> BattleSystem::codes(const Position& end) const {
    const Fight& fight = end.fight;
    const Winner winner = fight.is_on() ? Winner::draw : fight.winner();
    Ending ending = fight.is_on() ? Ending::max_rounds : Ending::both_destroyed;
    if (winner != Winner::draw)
        ending =
            end.withdrawn[enemy_of(static_cast<Side>(winner))] > 0 ? Ending::retreated : Ending::destroyed;
    std::array<int, kMeasures> found{static_cast<int>(winner), fight.rounds, static_cast<int>(ending)};
    for (const Side side : kSides) {
        const Force& first = scenario_.forces[side];
        found[3 + 2 * side] = first.size() - fight.forces[side].size() - end.withdrawn[side];
        found[4 + 2 * side] = first.leader && !fight.forces[side].leader && end.withdrawn[side] == 0 ? 1 : 0;
    }
    return found;
}

void BattleSystem::play(Trials trials, Scratch& /*scratch*/, Recorder& recorder, const Cancel& cancel) const {
    cancel.check();
    std::array<std::int32_t, kBatch> offsets{};
    std::array<std::array<std::int32_t, kBatch>, kMeasures> columns{};
    for (std::size_t offset = 0; offset < trials.count; ++offset) {
        TrialDice dice(trials.seed, trials.first + offset);
        Position position = start();
        while (goes_on(position)) {
            exchange(scenario_.rules, position.fight, dice);
            retreat(position);
        }
        offsets[offset] = static_cast<std::int32_t>(offset);
        const std::array found = codes(position);
        for (int measure = 0; measure < kMeasures; ++measure) columns[measure][offset] = found[measure];
    }
    for (int measure = 0; measure < kMeasures; ++measure)
        recorder.record(measure, {offsets.data(), trials.count}, {columns[measure].data(), trials.count});
}

BattleRecord BattleSystem::replay(std::uint64_t seed, std::uint64_t trial, const Cancel& cancel) const {
    TrialDice dice(seed, trial);
    return resolve(dice, cancel);
}

BattleRecord BattleSystem::resolve(Dice& dice, const Cancel& cancel) const {
    Record record;
    Position position = start();
    while (goes_on(position)) {
        cancel.check();
        const BySide<Faces> faces = exchange(scenario_.rules, position.fight, dice);
        BattleRound round{{}, position.fight.forces, position.withdrawn};
        retreat(position);
        for (const Side side : kSides) {
            round.dice[side].assign(faces[side].dice.begin(), faces[side].dice.begin() + faces[side].count);
            round.withdrawn[side] = position.withdrawn[side] - round.withdrawn[side];
        }
        record.rounds.push_back(std::move(round));
    }
    const std::array found = codes(position);
    record.codes.assign(found.begin(), found.end());
    return record;
}

double BattleSystem::exact_seconds() const {
    double positions = 1;
    for (const Force& force : scenario_.forces) positions *= (force.armies + 1) * (force.elite + 1);
    return 2e-7 * positions * positions + 1e-5 * positions;
}

Odds BattleSystem::solve(const Cancel& cancel) const {
    constexpr double kNegligible = 1e-20;
    constexpr double kTail = 1e-15;
    using Layer = std::map<std::pair<BySide<Force>, BySide<int>>, double>;

    std::array<std::vector<double>, kMeasures> chances;
    Layer layer{{{scenario_.forces, {}}, 1}};
    double left = 1;
    for (int round = 1; left > kTail; ++round) {
        Layer struck;
        for (const auto& [key, chance] : layer) {
            cancel.check();
            const Fight fight{key.first, scenario_.difficult};
            const std::vector<Remnant> defenders = remnants(scenario_.rules, fight, defender);
            for (const Remnant& one : remnants(scenario_.rules, fight, attacker)) {
                for (const Remnant& other : defenders) {
                    const double both = chance * one.chance * other.chance;
                    if (both > kNegligible) struck[{{one.force, other.force}, key.second}] += both;
                }
            }
        }
        layer.clear();
        left = 0;
        for (const auto& [key, chance] : struck) {
            Position position{{key.first, scenario_.difficult, round}, key.second};
            retreat(position);
            if (goes_on(position)) {
                layer[{position.fight.forces, position.withdrawn}] += chance;
                left += chance;
                continue;
            }
            const std::array found = codes(position);
            for (int measure = 0; measure < kMeasures; ++measure) {
                chances[measure].resize(std::max<std::size_t>(chances[measure].size(), found[measure] + 1));
                chances[measure][found[measure]] += chance;
            }
        }
    }
    std::vector<Distribution> found;
    found.reserve(kMeasures);
    for (int measure = 0; measure < kMeasures; ++measure)
        found.push_back(Distribution::of(measures_[measure], 0, chances[measure], 0));
    return {measures_, outcomes(), std::move(found)};
}

}  // namespace aleator::britannia
