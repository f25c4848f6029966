// Finds the odds of many scenarios, of any systems, side by side.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "sim/control.hpp"
#include "sim/odds.hpp"
#include "sim/threads.hpp"

namespace aleator {

/// One scenario's simulation or exact solution.
struct Job {
    std::function<Odds(int threads, Control&)> run;
    bool can_use_threads;
};

/// Threads share out the jobs; or, if there are too few jobs for that, the trials of each.
inline std::vector<std::optional<Odds>> run_jobs(std::span<const Job> jobs, int threads, Control& control) {
    const int workers = worker_count(threads);
    const bool one_at_a_time =
        std::ssize(jobs) < 2 * workers && std::ranges::all_of(jobs, &Job::can_use_threads);
    std::vector<std::optional<Odds>> found(jobs.size());
    for_each_batch({0, 0, jobs.size()}, 1, one_at_a_time ? 1 : workers, [&](int /*worker*/, Trials job) {
        found[job.first] = jobs[job.first].run(one_at_a_time ? workers : 1, control);
    });
    return found;
}

}  // namespace aleator
