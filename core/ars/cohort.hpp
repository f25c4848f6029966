// The kernel's loop. It holds templates only, and is compiled once for each instruction set.
//
// A cohort of trials is stored as a column for each number that lasts from round to round. Each pass plays
// one round of every trial, closes up the survivors so that the lanes stay full, and reports those that
// ended.
#pragma once

#include "core/ars/kernel.hpp"
#include "core/ars/round.hpp"
#include "core/ars/table_roller.hpp"
#include "core/common/lanes/lanes.hpp"

// Inlining the whole round keeps its lanes in registers. Under the sanitizers, that takes minutes to compile.
#ifdef ALEATOR_SANITIZE
#define ALEATOR_FLATTEN
#else
#define ALEATOR_FLATTEN [[gnu::flatten, gnu::noinline]]
#endif

namespace aleator::ars {

template <class Isa, Shape kShape>
class Cohort {
  public:
    explicit Cohort(const Kernel::Job& job) : job_(job), battle_(job.battle) {
        Block block;
        for_each_column(block, [&](auto& /*value*/) { ++column_count_; });
        job.columns.resize((2 * column_count_ + kResultColumns) * kStride);
    }

    void play() {
        auto living = static_cast<int>(job_.trials.count);
        for (int at = 0; at < living; at += kLanes) enrol(at);
        for (int round = battle_.first_round(); living > 0; ++round) {
            const int ended = play_round(round, living);
            living -= ended;
            if (job_.watch && round >= 0) show(round, column(0), living);
            if (job_.watch) show(std::max(round, 0), ended_column(0) - ended, ended);
            if (ended > 0) report(std::max(round, 0), ended);
        }
    }

  private:
    using Int = IntLanes<Isa>;
    using Word = WordLanes<Isa>;

    static constexpr int kLanes = Int::kCount;
    static constexpr int kResultColumns = 2;
    /// With a margin at each end for whole-register writes, which also keeps columns out of each other's
    /// cache sets.
    static constexpr std::ptrdiff_t kStride = Kernel::kCohort + 2 * kLanes;

    /// As many trials as there are lanes.
    struct Block {
        State<Int> state;
        Stream<Word> stream;
        Int offset;
    };

    template <class Visit>
    void for_each_column(Block& block, Visit visit) const {
        visit(block.stream.key[0]);
        visit(block.stream.key[1]);
        visit(block.state[attacker].troop_wounds);
        visit(block.state[defender].troop_wounds);
        for (const Side side : kSides) {
            const int characters = referee_.characters(side);
            for (int index = 0; index < characters; ++index) visit(block.state[side].character_wounds[index]);
            if (referee_.has_champions()) visit(block.state[side].duellist);
        }
        if (job_.with_offsets) visit(block.offset);
    }

    /// Living trials fill their columns from the start, and ended ones fill theirs from the end.
    std::int32_t* column(int index) const { return job_.columns.data() + index * kStride + kLanes; }
    std::int32_t* ended_column(int index) const { return column(column_count_ + index) + Kernel::kCohort; }

    void load(Block& block, const std::int32_t* from) const {
        for_each_column(block, [&]<class Value>(Value& value) {
            value = Value::load(std::exchange(from, from + kStride));
        });
    }

    ALEATOR_FLATTEN void enrol(int at) {
        Block block;
        referee_.open_battle(block.state);
        block.offset = Int::positions() + at;

        const auto first_low = static_cast<std::uint32_t>(job_.trials.first);
        const Word low = as_unsigned(block.offset) + first_low;
        const Word high =
            as_unsigned(where(low < first_low, 1)) + static_cast<std::uint32_t>(job_.trials.first >> 32);
        block.stream = trial_stream(keys_, low, high);

        std::int32_t* to = column(0) + at;
        for_each_column(block, [&](auto& value) { value.store(std::exchange(to, to + kStride)); });
    }

    /// Returns how many trials ended.
    ALEATOR_FLATTEN int play_round(int round, int living) {
        Block block;
        referee_.open_battle(block.state);  // For the numbers that this battle never changes.
        const TableRoller<Int> roller{job_.pools, block.stream, round};
        const Phase& phase = battle_.phase(round);
        NoLog log;
        int ended = 0;
        for (int at = 0; at < living; at += kLanes) {
            job_.cancel.check();
            load(block, column(0) + at);
            Round(referee_, block.state, roller, log).play(phase);

            // Lanes past the last trial hold stale states. They stay, behind the survivors, and are not
            // counted.
            Int over = battle_.is_last_round(round) ? Int(-1) : referee_.decided(block.state);
            if (living - at < kLanes) over = over && Int::positions() < living - at;
            const Partition<Isa> partition(over);
            std::int32_t* kept = column(0) + at - ended;
            std::int32_t* gone = ended_column(0) - ended;
            for_each_column(block, [&](auto& value) {
                partition.deal(value, std::exchange(kept, kept + kStride),
                               std::exchange(gone, gone + kStride));
            });
            ended += partition.leaving();
        }
        return ended;
    }

    /// `wanted` is one of the block's numbers.
    int index_of(Block& block, Int& wanted) const {
        int index = 0;
        int found = 0;
        for_each_column(block, [&](auto& value) {
            if (static_cast<const void*>(&value) == &wanted) found = index;
            ++index;
        });
        return found;
    }

    /// The trials' first column starts at `from`.
    void show(int round, const std::int32_t* from, int count) const {
        Block block;
        const auto column_of = [&](Int& wanted) {
            return Ended::Column(from + index_of(block, wanted) * kStride, count);
        };
        Standing standing{round, column_of(block.offset), {}, {}};
        for (const Side side : kSides) {
            standing.troop_wounds[side] = column_of(block.state[side].troop_wounds);
            for (int index = 0; index < referee_.characters(side); ++index)
                standing.character_wounds[side][index] = column_of(block.state[side].character_wounds[index]);
        }
        job_.watch(standing);
    }

    ALEATOR_FLATTEN void report(int round, int count) {
        Block block;
        std::int32_t* const winners = ended_column(column_count_) - count;
        std::int32_t* const endings = winners + kStride;
        const auto column_of = [&](Int& wanted) { return ended_column(index_of(block, wanted)) - count; };

        for (int at = 0; at < count; at += kLanes) {
            load(block, ended_column(0) - count + at);
            const Result<Int> result = referee_.result_of(block.state);
            result.winner.store(winners + at);
            result.ending.store(endings + at);
        }

        const auto size = static_cast<std::size_t>(count);
        Ended ended{round, {column_of(block.offset), size}, {winners, size}, {endings, size}, {}, {}};
        for (const Side side : kSides) {
            SideState<Int>& own = block.state[side];
            ended.troop_wounds[side] = {column_of(own.troop_wounds), size};
            for (int index = 0; index < referee_.characters(side); ++index) {
                std::int32_t* const wounds = column_of(own.character_wounds[index]);
                for (int at = 0; at < count; at += kLanes) {
                    own.character_wounds[index] = Int::load(wounds + at);
                    where(!referee_.lives(block.state, side, index), 1).store(wounds + at);
                }
                ended.died[side][index] = {wounds, size};
            }
        }
        job_.report(ended);
    }

    const Kernel::Job& job_;
    const Battle& battle_;
    Referee<Int, kShape> referee_{battle_};
    SeedKeys keys_ = seed_keys(job_.trials.seed);
    int column_count_ = 0;
};

template <class Isa>
void play_cohort(const Kernel::Job& job) {
    if (job.battle.is_plain()) {
        Cohort<Isa, Shape::plain>(job).play();
    } else {
        Cohort<Isa, Shape::any>(job).play();
    }
}

}  // namespace aleator::ars
