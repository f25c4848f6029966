// Plays any system many times.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "sim/control.hpp"
#include "sim/odds.hpp"
#include "sim/rows.hpp"
#include "sim/schedule.hpp"
#include "sim/system.hpp"
#include "sim/tally.hpp"
#include "sim/threads.hpp"

namespace aleator {

struct Run {
    std::uint64_t seed = 0;

    /// If absent, the system's default. With a `precision`, the most to play.
    std::optional<std::uint64_t> trials{};

    /// Stop once every outcome's interval is within this of its chance.
    std::optional<double> precision{};

    /// 0 for one a core.
    int threads = 0;
};

/// Gives each thread its own scratch space and tally, made when that thread first needs them.
template <GameSystem S>
class Crew {
  public:
    Crew(const S& system, int threads, Control& control)
        : system_(system), control_(control), workers_(worker_count(threads)) {}

    void tally(Trials trials) {
        deal(trials, [&](Worker& worker, Trials batch) {
            system_.play(batch, worker.scratch, worker.tally, control_.cancel);
        });
    }

    void write(Trials trials, Rows& rows) {
        deal(trials, [&](Worker& worker, Trials batch) {
            Rows::Writer writer(rows, batch.first - trials.first);
            system_.play(batch, worker.scratch, writer, control_.cancel);
        });
    }

    /// From all that has been tallied.
    Odds odds(std::uint64_t trials) const {
        Tally merged(system_.measures());
        for (const auto& worker : workers_) {
            if (worker) merged.merge(worker->tally);
        }
        return {system_.measures(), system_.outcomes(), merged.distributions(system_.measures(), trials)};
    }

  private:
    struct Worker {
        explicit Worker(const S& system) : scratch(system.scratch()), tally(system.measures()) {}

        typename S::Scratch scratch;
        Tally tally;
    };

    template <class Play>
    void deal(Trials trials, Play play) {
        for_each_batch(trials, S::kBatch, static_cast<int>(workers_.size()), [&](int index, Trials batch) {
            control_.cancel.check();
            if (!workers_[index]) workers_[index] = std::make_unique<Worker>(system_);
            play(*workers_[index], batch);
            control_.done.fetch_add(batch.count, std::memory_order_relaxed);
        });
    }

    const S& system_;
    Control& control_;
    std::vector<std::unique_ptr<Worker>> workers_;
};

/// Throws std::invalid_argument at once if the run is past a limit.
template <GameSystem S>
Odds simulate(const S& system, const Run& run, Control& control) {
    const Schedule schedule(run.trials.value_or(run.precision ? kMaxTrials : system.default_trials()),
                            run.precision);
    Crew crew(system, run.threads, control);
    control.total = schedule.likely_total(nullptr);
    for (std::uint64_t played = 0;;) {
        const std::uint64_t target = schedule.look_after(played);
        crew.tally({run.seed, played, target - played});
        played = target;
        Odds odds = crew.odds(played);
        if (schedule.is_met(odds)) return odds;
        control.total = schedule.likely_total(&odds);
    }
}

template <GameSystem S>
Odds simulate(const S& system, const Run& run) {
    Control control;
    return simulate(system, run, control);
}

/// A row for each trial, in order.
template <GameSystem S>
Rows play_rows(const S& system, Trials trials, int threads, Control& control) {
    require_within_limit(trials);
    Rows rows(system.measures(), trials.count);
    control.total = trials.count;
    Crew(system, threads, control).write(trials, rows);
    return rows;
}

}  // namespace aleator
