#include "sim/dba/system.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>

namespace aleator::dba {
namespace {

template <class Predicate>
std::vector<int> ids_where(const std::vector<ElementInfo>& elements, Predicate holds) {
    std::vector<int> ids;
    for (const ElementInfo& element : elements) {
        if (holds(element)) ids.push_back(element.id);
    }
    return ids;
}

/// Reads how many of these elements met such a fate.
template <class Predicate>
auto counter(std::vector<int> ids, Predicate holds) {
    return [ids = std::move(ids), holds](const Result& result) {
        return static_cast<int>(
            std::ranges::count_if(ids, [&](int id) { return holds(result.elements[id].fate); }));
    };
}

/// By `Status`, as far as these rules go.
std::vector<std::string> status_labels(const Rules& rules) {
    std::vector<std::string> labels =
        labels_from(unfitted(rules.preset) == Preset::dbmm ? kDbmmStatusNames : kNames<Status>);
    if (!rules.morale.shattered) labels.pop_back();
    return labels;
}

}  // namespace

System::System(const Scenario& scenario)
    : game_(scenario),
      elements_(game_.elements()),
      arenas_(std::max(elements_.size(), game_.markers().size()) <= 64 ? up_to_64::arenas_for(scenario)
                                                                       : up_to_256::arenas_for(scenario)),
      grid_(Grid::over(scenario.table)),
      max_bounds_(scenario.max_bounds) {
    measure({"winner", labels_from(kNames<Winner>)},
            [](const Result& result) { return static_cast<int>(result.winner); });
    measure({"rounds"}, [](const Result& result) { return result.bounds; });
    for (const Side side : kSides) {
        measure({.name = std::string(name_of(side)) + "_losses", .by_round = true},
                [side](const Result& result) { return result.lost[side]; });
    }
    std::vector<std::string> endings = labels_from(kNames<Ending>);
    if (!both_may_break(scenario.rules.victory.rule)) endings.pop_back();
    measure({"ending", endings}, [](const Result& result) { return static_cast<int>(result.ending); });
    if (scenario.roll_for_first) {
        measure({"first", {"attacker", "defender"}},
                [](const Result& result) { return static_cast<int>(result.first); });
    }
    for (const Side side : kSides) measure_side(side, scenario.rules);
    measure_pits();
    for (const Side side : kSides) {
        measures_.push_back({.name = std::string(name_of(side)) + "_fates", .once_a_trial = false});
        measures_.push_back({.name = std::string(name_of(side)) + "_deaths", .once_a_trial = false});
    }
}

void System::take(Course<State> course) {
    arenas_ = [game = game_, course = std::move(course)] {
        return [game, course, state = State{}](Dice& dice, const Cancel& cancel,
                                               Log* log) mutable -> const Result& {
            Contest::Scratch none;
            for (state = course.start(game, dice); !state.over;)
                course.play_turn(game, state, {dice, dice, none, cancel, log});
            return state.result;
        };
    };
}

void System::measure(Measure measure, std::function<int(const Result&)> read) {
    measures_.push_back(std::move(measure));
    readers_.push_back(std::move(read));
}

void System::measure_side(Side side, const Rules& rules) {
    const std::string name(name_of(side));
    if (rules.score.enabled)
        measure({name + "_score"}, [side](const Result& result) { return result.score[side]; });
    if (both_may_break(rules.victory.rule)) {
        measure({name + "_broke", {"false", "true"}},
                [side](const Result& result) { return result.broken[side] ? 1 : 0; });
        measure({name + "_percent_lost"}, [side](const Result& result) { return result.percent_lost(side); });
    }
    const std::vector<int> own =
        ids_where(elements_, [&](const ElementInfo& element) { return element.side == side; });
    const int first = elements_[own.front()].command;
    for (int command = first; command <= elements_[own.back()].command; ++command) {
        const std::string prefix = name + "_command_" + std::to_string(command - first);
        measure({prefix + "_status", status_labels(rules)}, [command](const Result& result) {
            return static_cast<int>(result.commands[command].status);
        });
        measure({.name = prefix + "_losses", .by_round = true},
                [command](const Result& result) { return result.commands[command].lost; });
        measure({.name = prefix + "_general_died", .labels = {"false", "true"}, .by_round = true},
                [command](const Result& result) { return result.commands[command].general_lost ? 1 : 0; });
    }

    std::set<TroopType> types;
    for (const int id : own) types.insert(elements_[id].type);
    for (const TroopType type : types) {
        const auto of_type = [&](const ElementInfo& element) {
            return element.side == side && element.type == type;
        };
        measure({.name = name + "_lost_" + std::string(rules.name_of(type)), .by_round = true},
                counter(ids_where(elements_, of_type), is_lost));
    }
    for (std::size_t index = ordinal(Fate::escaped); index < kNames<Fate>.size(); ++index) {
        const auto fate = static_cast<Fate>(index);
        measure({.name = name + (is_lost(fate) ? "_lost_" : "_") + std::string(kNames<Fate>[index]),
                 .by_round = true},
                counter(own, [fate](Fate met) { return met == fate; }));
    }
}

void System::measure_pits() {
    measure({"pits_revealed"}, [](const Result& result) { return result.pits.revealed; });
    measure({"pits_revealed_real"}, [](const Result& result) { return result.pits.revealed_real; });
    for (std::size_t index = ordinal(PitResult::slowed); index < kNames<PitResult>.size(); ++index) {
        measure({"pits_" + std::string(kNames<PitResult>[index])},
                [index](const Result& result) { return result.pits.results[index]; });
    }
}

// Few battles last beyond a couple of hundred bounds, whatever they are allowed.
double System::trial_seconds() const {
    constexpr double kSearchSeconds = 0.06;
    return 30e-9 * static_cast<double>(elements_.size()) * std::min(max_bounds_, 200) +
           kSearchSeconds * searching_effort();
}

double System::searching_effort() const {
    const Scenario& scenario = game_.arranged();
    double effort = 0;
    for (const Side side : kSides) effort += scenario.play[side] == Play::search ? scenario.effort[side] : 0;
    return effort;
}

std::uint64_t System::default_trials() const {
    constexpr double kBudgetSeconds = 4;
    std::uint64_t trials = 20'000;
    while (trials > 200 && static_cast<double>(trials) * trial_seconds() > kBudgetSeconds) trials /= 10;
    return trial_seconds() > 0.5 ? 20 : trials;
}

void System::play(Trials trials, Scratch& scratch, Recorder& recorder, const Cancel& cancel) const {
    for (std::int32_t offset = 0; std::cmp_less(offset, trials.count); ++offset) {
        TrialDice dice(trials.seed, trials.first + offset);
        const Result& result = scratch(dice, cancel, nullptr);
        for (int index = 0; index < std::ssize(readers_); ++index)
            recorder.record_alike(index, {&offset, 1}, readers_[index](result));
        record_elements(result, recorder, {&offset, 1});
        if (RoundLog* log = recorder.round_log()) write_bounds(result, offset, *log);
    }
}

void System::write_bounds(const Result& result, std::int32_t offset, RoundLog& log) const {
    Result so_far;
    so_far.commands.resize(result.commands.size());
    so_far.elements.resize(result.elements.size());
    for (int bound = 1; bound <= result.bounds; ++bound) {
        for (const ElementInfo& element : elements_) {
            const ElementResult& ended = result.elements[element.id];
            if (ended.bound != bound) continue;
            so_far.elements[element.id] = ended;
            so_far.lost[element.side] += is_lost(ended.fate) ? 1 : 0;
            so_far.commands[element.command].lost += is_lost(ended.fate) ? 1 : 0;
        }
        for (std::size_t command = 0; command < result.commands.size(); ++command)
            so_far.commands[command].general_lost |= result.commands[command].general_lost_in == bound;
        log.add(bound, {&offset, 1});
        for (std::size_t index = 0; index < readers_.size(); ++index) {
            if (measures_[index].by_round) log.codes[index].push_back(readers_[index](so_far));
        }
    }
}

void System::record_elements(const Result& result, Recorder& recorder, Recorder::Column trial) const {
    for (const ElementInfo& element : elements_) {
        const auto [fate, at, bound] = result.elements[element.id];
        if (!is_lost(fate)) continue;
        const auto fates = static_cast<int>(readers_.size()) + (element.side == attacker ? 0 : 2);
        recorder.record_alike(fates, trial,
                              static_cast<int>(ordinal(element.type) * kNames<Fate>.size() + ordinal(fate)));
        if (fate != Fate::routed) recorder.record_alike(fates + 1, trial, grid_.square(at));
    }
}

Record System::replay(std::uint64_t seed, std::uint64_t trial, const Cancel& cancel) const {
    TrialDice dice(seed, trial);
    return resolve(dice, cancel);
}

Record System::resolve(Dice& dice, const Cancel& cancel) const {
    Record record;
    record.result = scratch()(dice, cancel, &record.log);
    if (record.result.bounds * std::ssize(elements_) > kMaxRecordSize) {
        throw std::length_error(
            "this battle is too long to show: its elements times its bounds pass the limit of " +
            std::to_string(kMaxRecordSize) + "; lower max_bounds");
    }
    return record;
}

}  // namespace aleator::dba
