#include "core/ars/kernel.hpp"

#include <algorithm>
#include <stdexcept>

#include "core/ars/cohort.hpp"
#include "core/common/lanes/portable.hpp"

namespace aleator::ars {

std::vector<PoolTables> pools_for(const Battle& battle, TableCache& cache) {
    std::vector<PoolTables> pools;
    pools.reserve(battle.pairings.size());
    for (const Pairing& pairing : battle.pairings)
        pools.push_back(cache.pool(pairing.needs.chance(), pairing.most_attacks));
    return pools;
}

Kernel::Kernel(const Battle& battle, VectorPath path)
    : battle_(&battle), loop_(play_cohort<Portable>), pools_(pools_for(battle, cache_)) {
    if (std::ranges::count(vector_paths(), path) == 0)
        throw std::invalid_argument("this processor lacks that vector path");
#ifdef ALEATOR_HAS_AVX2_PATH
    if (path == VectorPath::avx2) loop_ = play_with_avx2;
#endif
}

void Kernel::play(Trials trials, bool with_offsets, const Report& report, const Cancel& cancel) {
    if (trials.count > kCohort) throw std::invalid_argument("too many trials for one cohort");
    loop_({*battle_, pools_, columns_, trials, with_offsets, report, cancel});
}

}  // namespace aleator::ars
