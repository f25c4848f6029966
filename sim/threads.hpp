// The one place that uses TBB.
#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>

#include "core/common/trials.hpp"

namespace aleator {

inline constexpr int kMaxThreads = 256;

/// One for each core, within `kMaxThreads` and a container's `quota`: its microseconds, and then their
/// period.
int usual_workers(int cores, std::istream& quota);

/// How many workers a request for `threads` gets; 0 asks for the usual number. TBB does not survive `fork()`,
/// so in a child of a process that has used it, the answer is 1.
int worker_count(int threads);

/// Splits trials into batches of at most `batch`, and plays each on one of `workers`, numbered from 0. No
/// worker plays two at once. If any throws, the rest are dropped and that exception comes out here.
void for_each_batch(Trials trials, std::uint64_t batch, int workers,
                    const std::function<void(int worker, Trials)>& play);

}  // namespace aleator
