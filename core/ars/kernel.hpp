// The fast way to fight: many trials in step, one table draw for each volley.
#pragma once

#include <cstdint>
#include <functional>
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

/// The tables that a battle draws from, by pairing.
std::vector<PoolTables> pools_for(const Battle& battle, TableCache& cache);

/// One thread's means to play one battle, which must outlive it.
class Kernel {
  public:
    /// The most trials in one call: few enough to stay in cache, and enough to keep the lanes full.
    static constexpr int kCohort = 2048;

    using Report = std::function<void(const Ended&)>;

    /// What an instruction set's loop works with.
    struct Job {
        const Battle& battle;
        std::span<const PoolTables> pools;
        std::vector<std::int32_t>& columns;
        Trials trials;
        bool with_offsets;
        const Report& report;
        const Cancel& cancel;
    };

    Kernel(const Battle& battle, VectorPath path);

    /// Plays every trial to its end, and reports each once.
    void play(Trials trials, bool with_offsets, const Report& report, const Cancel& cancel);

  private:
    const Battle* battle_;
    void (*loop_)(const Job&);
    TableCache cache_;
    std::vector<PoolTables> pools_;
    std::vector<std::int32_t> columns_;
};

void play_with_avx2(const Kernel::Job& job);

}  // namespace aleator::ars
