#include "sim/threads.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <fstream>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>

#ifndef _WIN32
#include <unistd.h>
#endif

namespace aleator {
namespace {

/// The first process to ask may use TBB. Its forked children inherit the answer, and may not.
bool may_use_tbb() {
#ifdef _WIN32
    return true;
#else
    static std::atomic<pid_t> owner{0};
    pid_t expected = 0;
    return owner.compare_exchange_strong(expected, getpid()) || expected == getpid();
#endif
}

/// Linux has the quota in one file, or on an older system in two.
int usual_workers_here() {
    std::stringstream quota;
    for (const char* name : {"cpu.max", "cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"}) {
        if (const std::ifstream file(std::string("/sys/fs/cgroup/") + name); file) quota << file.rdbuf();
    }
    return usual_workers(tbb::info::default_concurrency(), quota);
}

}  // namespace

int usual_workers(int cores, std::istream& quota) {
    std::int64_t allowed = 0;
    std::int64_t period = 0;
    const bool is_limited = quota >> allowed >> period && allowed > 0 && period > 0;
    const std::int64_t most = is_limited ? (allowed + period - 1) / period : kMaxThreads;
    return static_cast<int>(std::min<std::int64_t>({cores, most, kMaxThreads}));
}

int worker_count(int threads) {
    if (threads < 0 || threads > kMaxThreads)
        throw std::invalid_argument("threads: use 1 to " + std::to_string(kMaxThreads));
    if (threads == 1 || !may_use_tbb()) return 1;
    static const int usual = usual_workers_here();
    return threads == 0 ? usual : threads;
}

void for_each_batch(Trials trials, std::uint64_t batch, int workers,
                    const std::function<void(int, Trials)>& play) {
    // A short run of slow trials must still keep every worker busy.
    if (workers > 1) batch = std::clamp<std::uint64_t>(trials.count / (std::uint64_t{4} * workers), 1, batch);
    const std::uint64_t batches = (trials.count + batch - 1) / batch;
    const auto play_batch = [&](int worker, std::uint64_t index) {
        const std::uint64_t offset = index * batch;
        play(worker, {trials.seed, trials.first + offset, std::min(batch, trials.count - offset)});
    };

    if (workers == 1) {
        for (std::uint64_t index = 0; index < batches; ++index) play_batch(0, index);
        return;
    }
    std::optional<tbb::global_control> more_threads_than_cores;
    if (workers > tbb::info::default_concurrency()) {
        more_threads_than_cores.emplace(tbb::global_control::max_allowed_parallelism, workers);
    }
    tbb::task_arena(workers).execute([&] {
        tbb::parallel_for(std::uint64_t{0}, batches, [&](std::uint64_t index) {
            play_batch(tbb::this_task_arena::current_thread_index(), index);
        });
    });
}

}  // namespace aleator
