// Plays any system many times.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "sim/control.hpp"
#include "sim/odds.hpp"
#include "sim/round_rows.hpp"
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

    /// A tally for each thread that took part.
    std::vector<Tally::Counts> tally(Trials trials) {
        deal(trials, [&](Worker& worker, Trials batch) {
            system_.play(batch, worker.scratch, worker.tally, control_.cancel);
        });
        std::vector<Tally::Counts> parts;
        for (const auto& worker : workers_) {
            if (worker) parts.push_back(std::exchange(worker->tally, Tally(system_.measures())).counts());
        }
        return parts;
    }

    void write(Trials trials, Rows& rows) {
        deal(trials, [&](Worker& worker, Trials batch) {
            Rows::Writer writer(rows, batch.first - trials.first);
            system_.play(batch, worker.scratch, writer, control_.cancel);
        });
    }

    void write(Trials trials, RoundRows& rows) {
        deal(trials, [&](Worker& worker, Trials batch) {
            RoundRows::Writer writer(rows, batch.first - trials.first, batch.count);
            system_.play(batch, worker.scratch, writer, control_.cancel);
            writer.finish();
        });
    }

  private:
    struct Worker {
        explicit Worker(const S& system) : scratch(system.scratch()), tally(system.measures()) {}

        typename S::Scratch scratch;
        Tally tally;
    };

    template <class Play>
    void deal(Trials trials, Play play) {
        for_each_batch(trials, system_.batch_size(), static_cast<int>(workers_.size()),
                       [&](int index, Trials batch) {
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

/// Follows a run's schedule. `play(Trials)` gives tallies that together cover those trials, from anywhere.
/// Throws std::invalid_argument at once if the run is past a limit.
template <GameSystem S, class Play>
Odds follow_schedule(const S& system, const Run& run, Control& control, Play play) {
    const Schedule schedule(run.trials.value_or(run.precision ? kMaxTrials : system.default_trials()),
                            run.precision);
    Tally tally(system.measures());
    control.total = schedule.likely_total(nullptr);
    for (std::uint64_t played = 0;;) {
        const std::uint64_t target = schedule.look_after(played);
        for (const Tally::Counts& part : play(Trials{run.seed, played, target - played})) tally.merge(part);
        played = target;
        std::vector<Distribution> found = tally.distributions(system.measures(), played);
        for (Distribution& each : found) each.risk = schedule.risk();
        Odds odds(system.measures(), system.outcomes(), std::move(found));
        if (schedule.is_met(odds)) return odds;
        control.total = schedule.likely_total(&odds);
    }
}

template <GameSystem S>
Odds simulate(const S& system, const Run& run, Control& control) {
    Crew crew(system, run.threads, control);
    return follow_schedule(system, run, control, [&](Trials trials) { return crew.tally(trials); });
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
