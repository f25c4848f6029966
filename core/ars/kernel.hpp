// The fast way to fight: many trials in step, one table draw for each volley.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "core/ars/battle.hpp"
#include "core/common/cancel.hpp"
#include "core/common/dice/tables.hpp"
#include "core/common/lanes/vector_path.hpp"
#include "core/common/trials.hpp"

namespace aleator::ars {

/// The trials that ended in one round, in no fixed order: a column for each thing known about them.
struct Ended {
    using Column = std::span<const std::int32_t>;

    int round;
    Column offset;  ///< From the first trial of the range. Meaningless unless asked for.
    Column winner;  ///< `Winner`s.
    Column ending;  ///< `Ending`s.
    BySide<Column> troop_wounds;
    BySide<std::array<Column, kMaxCharacters>> died;  ///< 0 or 1.
};

/// Some trials at the end of a round, whether or not they go on. The shooting ends round 0.
struct Standing {
    int round;
    Ended::Column offset;
    BySide<Ended::Column> troop_wounds;
    BySide<std::array<Ended::Column, kMaxCharacters>> character_wounds;
};

/// The tables that one pairing draws from. Each of the last three is empty unless its attack needs it.
struct Pools {
    PoolTables telling;      ///< It turns attacks into those that leave a wound unsaved.
    PoolTables second_hits;  ///< It turns those into the extra hits that follow.
    PoolTables telling_hits;
    PoolTables damage;  ///< It turns unsaved wounds into wounds taken.
    int target_wounds = 1;
};

/// The tables that a battle draws from, by pairing.
std::vector<Pools> pools_for(const Battle& battle, TableCache& cache);

/// One thread's means to play one battle, which must outlive it.
class Kernel {
  public:
    /// The most trials in one call: few enough to stay in cache, and enough to keep the lanes full.
    static constexpr int kCohort = 2048;

    using Report = std::function<void(const Ended&)>;
    using Watch = std::function<void(const Standing&)>;

    /// What an instruction set's loop works with.
    struct Job {
        const Battle& battle;
        std::span<const Pools> pools;
        std::vector<std::int32_t>& columns;
        Trials trials;
        bool with_offsets;
        const Report& report;
        const Watch& watch;
        const Cancel& cancel;
    };

    Kernel(const Battle& battle, VectorPath path) : Kernel(battle, path, std::make_shared<TableCache>()) {}

    /// Kernels may share a cache, if only one is made at a time.
    Kernel(const Battle& battle, VectorPath path, const std::shared_ptr<TableCache>& cache);

    /// Plays every trial to its end, and reports each once. Any `watch` sees every round of each.
    void play(Trials trials, bool with_offsets, const Report& report, const Cancel& cancel,
              const Watch& watch = {});

  private:
    const Battle* battle_;
    void (*loop_)(const Job&);
    std::shared_ptr<const TableCache> cache_;  ///< It holds the tables of `pools_`.
    std::vector<Pools> pools_;
    std::vector<std::int32_t> columns_;
};

void play_with_avx2(const Kernel::Job& job);
void play_with_avx512(const Kernel::Job& job);

}  // namespace aleator::ars
