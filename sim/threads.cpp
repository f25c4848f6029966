#include "sim/threads.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <optional>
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

}  // namespace

int worker_count(int threads) {
    if (threads < 0 || threads > kMaxThreads)
        throw std::invalid_argument("threads: use 1 to " + std::to_string(kMaxThreads));
    if (threads == 1 || !may_use_tbb()) return 1;
    return threads == 0 ? tbb::info::default_concurrency() : threads;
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
