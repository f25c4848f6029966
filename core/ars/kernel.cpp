#include "core/ars/kernel.hpp"

#include <algorithm>
#include <stdexcept>

#include "core/ars/cohort.hpp"
#include "core/common/lanes/portable.hpp"

namespace aleator::ars {

std::vector<Pools> pools_for(const Battle& battle, TableCache& cache) {
    std::vector<Pools> pools;
    pools.reserve(battle.pairings.size());
    for (const auto& [attack, most_attacks] : battle.pairings) {
        Pools& made = pools.emplace_back();
        made.telling = cache.pool(attack.chance, most_attacks);
        made.target_wounds = attack.target_wounds;
        if (attack.second_hit > 0) {
            made.second_hits = cache.pool(attack.second_hit, most_attacks);
            made.telling_hits = cache.pool(attack.hit_tells, most_attacks);
        }
        if (!attack.multiplies()) continue;
        std::vector<Chances> by_wounds_left{attack.wounds_taken(attack.target_wounds)};
        for (int left = 1; left < attack.target_wounds; ++left)
            by_wounds_left.push_back(attack.wounds_taken(left));
        made.damage = cache.walk(by_wounds_left, most_attacks);
    }
    return pools;
}

Kernel::Kernel(const Battle& battle, VectorPath path, const std::shared_ptr<TableCache>& cache)
    : battle_(&battle), loop_(play_cohort<Portable>), cache_(cache), pools_(pools_for(battle, *cache)) {
    if (std::ranges::count(vector_paths(), path) == 0)
        throw std::invalid_argument("this processor lacks that vector path");
#ifdef ALEATOR_HAS_AVX2_PATH
    if (path == VectorPath::avx2) loop_ = play_with_avx2;
    if (path == VectorPath::avx512) loop_ = play_with_avx512;
#endif
}

void Kernel::play(Trials trials, bool with_offsets, const Report& report, const Cancel& cancel,
                  const Watch& watch) {
    if (trials.count > kCohort) throw std::invalid_argument("too many trials for one cohort");
    loop_({*battle_, pools_, columns_, trials, with_offsets, report, watch, cancel});
}

}  // namespace aleator::ars
