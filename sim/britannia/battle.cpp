#include "sim/britannia/battle.hpp"

#include <algorithm>
#include <map>

#include "core/common/path.hpp"

namespace aleator::britannia {
namespace {

/// It gives a code for each measure.
std::array<int, BattleSystem::kMeasures> codes_of(const BattleResult& result) {
    return {static_cast<int>(result.winner),      result.rounds,
            static_cast<int>(result.ending),      result.losses[attacker],
            result.leader_died[attacker] ? 1 : 0, result.losses[defender],
            result.leader_died[defender] ? 1 : 0};
}

}  // namespace

BattleSystem::BattleSystem(const BattleScenario& scenario)
    : scenario_(scenario),
      start_{{}, scenario.terrain == BattleTerrain::difficult},
      measures_{{"winner", labels_from(kNames<Winner>)},
                {"rounds"},
                {"ending", labels_from(kNames<BattleEnding>)}} {
    scenario.rules.check("rules");
    check_ranges(scenario);
    for (const Side side : kSides) {
        const BattleArmy& army = scenario.sides[side];
        const Force& force = start_.forces[side] = army.force();
        const Path path(name_of(side));
        if ((army.romans > 0 || army.fort) && army.armies + army.cavalry > 0) {
            (path / (army.armies > 0 ? "armies" : "cavalry"))
                .refuse("Romans and their forts have no others with them", "count them all as romans");
        }
        if (side == attacker && army.fort) (path / "fort").refuse("a fort cannot attack", "leave it out");
        if (force.size() == 0)
            path.refuse("it has nobody to fight with", "give it armies, cavalry or romans");
        if (force.leader && force.mobile() == 0) (path / "leader").refuse("he has no army", "give him one");
        measures_.push_back({.name = std::string(name_of(side)) + "_losses", .by_round = true});
        measures_.push_back({.name = std::string(name_of(side)) + "_leader_died",
                             .labels = {"false", "true"},
                             .by_round = true});
    }
    from_ = {start_};
}

void BattleSystem::resume(const Position& position) {
    from_ = position;
    from_.fight.difficult = start_.difficult;
    if (from_.fight.rounds > 0) retreat(from_);
}

double BattleSystem::trial_seconds() const {
    return 1e-7 + 3e-8 * (start_.forces[attacker].size() + start_.forces[defender].size());
}

bool BattleSystem::goes_on(const Position& position) const {
    return position.fight.is_on() && position.fight.rounds < scenario_.max_rounds;
}

void BattleSystem::retreat(Position& position) const {
    offer_retreats(position.fight, [&](Side side) {
        const int armies = scenario_.sides[side].retreat.withdrawn(position.fight, side);
        withdraw(position.fight.forces[side], armies);
        position.withdrawn[side] += armies;
    });
}

BattleResult BattleSystem::result(const Position& end) const {
    using enum BattleEnding;
    const Fight& fight = end.fight;
    BattleResult found{fight.is_on() ? Winner::draw : fight.winner(),
                       fight.is_on() ? max_rounds : both_destroyed, fight.rounds};
    if (found.winner != Winner::draw)
        found.ending = end.withdrawn[enemy_of(static_cast<Side>(found.winner))] > 0 ? retreated : destroyed;
    for (const Side side : kSides) {
        const Force& first = start_.forces[side];
        found.losses[side] = first.size() - fight.forces[side].size() - end.withdrawn[side];
        found.leader_died[side] = first.leader && !fight.forces[side].leader && end.withdrawn[side] == 0;
    }
    return found;
}

void BattleSystem::play(Trials trials, Scratch& /*scratch*/, Recorder& recorder, const Cancel& cancel) const {
    cancel.check();
    RoundLog* const log = recorder.round_log();
    std::array<std::int32_t, kBatch> offsets{};
    std::array<std::array<std::int32_t, kBatch>, kMeasures> columns{};
    for (std::size_t offset = 0; offset < trials.count; ++offset) {
        TrialDice dice(trials.seed, trials.first + offset);
        offsets[offset] = static_cast<std::int32_t>(offset);
        Position position = from_;
        while (goes_on(position)) {
            exchange(scenario_.rules, position.fight, dice);
            retreat(position);
            if (log == nullptr) continue;
            log->add(position.fight.rounds, {&offsets[offset], 1});
            for (int measure = 0; const int code : codes_of(result(position)))
                log->codes[measure++].push_back(code);
        }
        const std::array found = codes_of(result(position));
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
    Position position{start_};
    while (goes_on(position)) {
        cancel.check();
        const BySide<Faces> faces = exchange(scenario_.rules, position.fight, dice);
        const Position before = position;
        retreat(position);
        BattleRound& round = record.events.emplace_back(BattleRound{position.fight.rounds});
        for (const Side side : kSides) {
            round.sides[side] = {{faces[side].dice.begin(), faces[side].dice.begin() + faces[side].count},
                                 before.fight.forces[side],
                                 position.withdrawn[side] - before.withdrawn[side]};
        }
    }
    record.result = result(position);
    return record;
}

ExactCost BattleSystem::exact_cost() const {
    double positions = 1;
    for (const Force& force : start_.forces) positions *= (force.armies + 1) * (force.elite + 1);
    return {2e-7 * positions * positions + 1e-5 * positions, 0};
}

Odds BattleSystem::solve(Control& control) const {
    constexpr double kNegligible = 1e-20;
    constexpr double kTail = 1e-15;
    using Layer = std::map<std::pair<BySide<Force>, BySide<int>>, double>;

    std::array<std::vector<double>, kMeasures> chances;
    Layer layer{{{from_.fight.forces, from_.withdrawn}, 1}};
    double left = 1;
    for (int round = from_.fight.rounds + 1; left > kTail; ++round) {
        Layer struck;
        for (const auto& [key, chance] : layer) {
            control.cancel.check();
            const Fight fight{key.first, start_.difficult};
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
            Position position{{key.first, start_.difficult, round}, key.second};
            retreat(position);
            if (goes_on(position)) {
                layer[{position.fight.forces, position.withdrawn}] += chance;
                left += chance;
                continue;
            }
            const std::array found = codes_of(result(position));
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
