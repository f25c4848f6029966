#include "sim/ars/system.hpp"

#include <mutex>
#include <string>
#include <utility>

#include "core/ars/referee.hpp"
#include "core/ars/validate.hpp"
#include "sim/ars/cost.hpp"

namespace aleator::ars {
namespace {

Battle checked_battle(const Scenario& scenario) {
    validate(scenario);
    return compile(scenario);
}

}  // namespace

System::System(const Scenario& scenario, VectorPath path)
    : battle_(std::make_shared<const Battle>(checked_battle(scenario))),
      measures_{{"winner", labels_from(kNames<Winner>)}, {"rounds"}},
      path_(path) {
    for (const Side side : kSides) {
        measures_.push_back(
            {.name = std::string(name_of(side)) + "_losses",
             .decode = [battle = battle_, side](int wounds) { return men_lost(*battle, side, wounds); },
             .by_round = true});
    }
    measures_.push_back({"ending", labels_from(kNames<Ending>)});
    for (const Side side : kSides) {
        for (int index = 0; index < battle_->forces[side].character_count(); ++index) {
            measures_.push_back(
                {.name = std::string(name_of(side)) + "_character_" + std::to_string(index) + "_died",
                 .labels = {"false", "true"},
                 .by_round = true});
        }
    }
}

double System::trial_seconds() const { return ars::trial_seconds(*battle_); }

std::uint64_t System::default_trials() const {
    constexpr double kBudgetSeconds = 3;
    const double seconds = trial_seconds();
    std::uint64_t trials = 1'000'000;
    while (trials > 100 && static_cast<double>(trials) * seconds > kBudgetSeconds) trials /= 10;
    return trials;
}

// Building tables would be most of the cost of a search's many short runs, so they are kept between runs.
Kernel System::scratch() const {
    constexpr std::size_t kMostKeptBytes = 32 << 20;
    static std::mutex mutex;
    static std::shared_ptr<TableCache> kept;
    const std::scoped_lock lock(mutex);
    if (!kept || kept->bytes() > kMostKeptBytes) kept = std::make_shared<TableCache>();
    return {*battle_, path_, kept};
}

void System::play(Trials trials, Kernel& kernel, Recorder& recorder, const Cancel& cancel) const {
    const auto record = [this, &recorder](const Ended& ended) {
        recorder.record(winner, ended.offset, ended.winner);
        recorder.record_alike(rounds, ended.offset, battle_->from.rounds + ended.round);
        recorder.record(ending, ended.offset, ended.ending);
        for (const Side side : kSides) {
            recorder.record(losses_measure(side), ended.offset, ended.troop_wounds[side]);
            for (int index = 0; index < battle_->forces[side].character_count(); ++index) {
                recorder.record(death_measure(side, index), ended.offset, ended.died[side][index]);
            }
        }
    };
    if (ended_) {
        report_end(*ended_, trials, record);
    } else if (RoundLog* log = recorder.round_log()) {
        kernel.play(trials, true, record, cancel, [&](const Standing& standing) { write(standing, *log); });
    } else {
        kernel.play(trials, recorder.wants_offsets(), record, cancel);
    }
}

void System::write(const Standing& standing, RoundLog& log) const {
    log.add(battle_->from.rounds + standing.round, standing.offset);
    for (const Side side : kSides) {
        const Force& force = battle_->forces[side];
        std::vector<std::int32_t>& losses = log.codes[losses_measure(side)];
        losses.insert(losses.end(), standing.troop_wounds[side].begin(), standing.troop_wounds[side].end());
        for (int index = 0; index < force.character_count(); ++index) {
            for (const std::int32_t wounds : standing.character_wounds[side][index])
                log.codes[death_measure(side, index)].push_back(wounds == force.characters[index].w ? 1 : 0);
        }
    }
}

void System::resume(const Position& position) {
    Battle resumed = *battle_;
    resumed.from = position;
    battle_ = std::make_shared<const Battle>(std::move(resumed));
    const Referee<int> referee(*battle_);
    State<int> state{};
    referee.open_battle(state);
    if (referee.decided(state) || battle_->is_last_round(0)) ended_ = state;
}

void System::report_end(const State<int>& state, Trials trials, const Kernel::Report& report) const {
    static constexpr std::array<std::int32_t, 2> kDied{0, 1};
    const Referee<int> referee(*battle_);
    const Result<int> result = referee.result_of(state);
    std::int32_t offset = 0;
    Ended ended{0, {&offset, 1}, {&result.winner, 1}, {&result.ending, 1}, {}, {}};
    for (const Side side : kSides) {
        ended.troop_wounds[side] = {&state[side].troop_wounds, 1};
        for (int index = 0; index < referee.characters(side); ++index)
            ended.died[side][index] = {&kDied[referee.lives(state, side, index) ? 0 : 1], 1};
    }
    for (; std::cmp_less(offset, trials.count); ++offset) report(ended);
}

}  // namespace aleator::ars
