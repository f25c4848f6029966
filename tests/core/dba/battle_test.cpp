// Whole battles: what holds in all of them.
#include <cstdlib>
#include <new>

#include "core/dba/dba.hpp"
#include "tests/core/dba/arena.hpp"
#include "tests/core/dba/drill.hpp"
#include "tests/core/dba/random_scenario.hpp"
#include "tests/core/dba/referee.hpp"

namespace {
thread_local std::size_t allocations = 0;
}  // namespace

// AddressSanitizer owns the allocator, and offers a hook instead.
#ifdef __SANITIZE_ADDRESS__
extern "C" int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void*, std::size_t),
                                                         void (*)(const volatile void*));
[[maybe_unused]] const int kHooked = __sanitizer_install_malloc_and_free_hooks(
    [](const volatile void*, std::size_t) { ++allocations; }, [](const volatile void*) {});
#else
[[gnu::noinline]] void* operator new(std::size_t size) {
    ++allocations;
    if (void* memory = std::malloc(std::max<std::size_t>(size, 1))) return memory;
    throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
#endif

namespace aleator::dba::battle_test {
namespace {

using enum DoctrineName;

std::uint64_t fold(std::uint64_t hash, const Result& result) {
    const auto mix = [&](auto value) { hash = (hash ^ static_cast<std::uint64_t>(value)) * 0x100000001B3; };
    mix(result.winner);
    mix(result.bounds);
    for (const auto& [fate, at, bound] : result.elements) {
        mix(fate);
        mix(at.x);
        mix(at.y);
    }
    return hash;
}

TEST(DbaBattle, RandomScenariosSatisfyTheReferee) {
    std::set<TroopType> fought;
    std::set<Manoeuvre> manoeuvres;
    std::set<Ending> endings;
    for (int seed = 0; seed < 150; ++seed) {
        const Scenario scenario = ScenarioMaker(seed).make();
        Arena arena(scenario);
        Log log;
        const Result& result = arena.play(0, &log);
        ASSERT_NO_FATAL_FAILURE(Referee(scenario, log).check(result)) << "seed " << seed;
        for (const auto& combat : events_of<CombatEvent>(log))
            fought.insert(log.elements[combat.sides[0].element].type);
        for (const auto& move : events_of<MoveEvent>(log)) manoeuvres.insert(move.manoeuvre);
        endings.insert(result.ending);
    }
    EXPECT_EQ(fought.size(), kNames<TroopType>.size());
    EXPECT_EQ(manoeuvres.size(), kNames<Manoeuvre>.size());
    EXPECT_EQ(endings, (std::set{Ending::losses, Ending::general, Ending::escape, Ending::time}));
}

TEST(DbaBattle, TheExamplesSatisfyTheRefereeAndLoggingChangesNothing) {
    for (const Scenario& scenario : examples()) {
        Arena arena(scenario);
        for (int trial = 0; trial < 8; ++trial) {
            const std::uint64_t unlogged = fold(0, arena.play(trial));
            Log log;
            const Result& result = arena.play(trial, &log);
            EXPECT_EQ(fold(0, result), unlogged);
            Referee(scenario, log).check(result);
        }
    }
}

TEST(DbaBattle, NothingOverlapsEvenUnderExtremeRules) {
    for (int seed = 0; seed < 60; ++seed) {
        const Log log = Arena(ScenarioMaker(seed).make_extreme()).log_of(0);
        const std::vector<Standing> last = events_of<FrameEvent>(log).back().elements;
        for (const Standing& element : last) {
            const auto covers = [&](const Standing& other) {
                return overlaps(box_of(element.rect), box_of(other.rect));
            };
            EXPECT_EQ(std::ranges::count_if(last, covers), 1) << "seed " << seed;
        }
    }
}

// With the same dice the turned battle should be the same battle. A rounded half pace can part them, so the
// tolerance is that one battle in 200 may differ; the odds can then differ by no more than that.
TEST(DbaBattle, TurningTheTableHalfRoundSwapsEveryResult) {
    std::vector<Scenario> scenarios = examples();
    for (int seed = 0; seed < 60; ++seed) scenarios.push_back(ScenarioMaker(seed).make());
    std::size_t battles = 0;
    std::size_t differing = 0;
    for (Scenario& scenario : scenarios) {
        scenario.objective.reset();
        Arena original(scenario);
        Arena turned(turned_half_round(scenario));
        for (int trial = 0; trial < 4; ++trial) {
            const Result& a = original.play(trial);
            const Result& b = turned.play(trial);
            const std::array swapped{Winner::defender, Winner::attacker, Winner::draw};
            ++battles;
            if (a.winner != swapped[ordinal(b.winner)] || a.bounds != b.bounds ||
                a.lost != BySide<int>{b.lost[defender], b.lost[attacker]})
                ++differing;
        }
    }
    EXPECT_LE(200 * differing, battles);
}

/// Every move of one side up to the first that enters a marker, whose end a pit may have changed.
std::vector<Placement> moves_before_a_pit(const Log& log, Side side) {
    std::vector<Placement> places;
    for (const Event* event = log.events.data(); !std::holds_alternative<EndEvent>(event->body); ++event) {
        const auto* move = std::get_if<MoveEvent>(&event->body);
        if (move == nullptr) continue;
        const bool reveals = std::holds_alternative<PitEvent>(event[1].body);
        for (const Step& step : move->elements) {
            if (log.elements[step.id].side == side) places.push_back(reveals ? step.from : step.to);
        }
        if (reveals) break;
    }
    return places;
}

TEST(DbaBattle, WhichHiddenMarkersAreRealChangesNoEnemyDecision) {
    for (const DoctrineName doctrine : {advance, charge, flank, random}) {
        Scenario scenario = morlaix();
        // The knights lead, since they are the ones that would steer round a pit.
        scenario.armies[attacker].commands.erase(scenario.armies[attacker].commands.begin());
        scenario.armies[attacker].commands[0].wait.reset();
        scenario.armies[attacker].commands[0].doctrine.name = doctrine;
        const auto moves = [&](const std::vector<int>& real, int trial) {
            scenario.pits[0].real = real;
            return moves_before_a_pit(Arena(scenario).log_of(trial), attacker);
        };
        for (int trial = 0; trial < 4; ++trial) {
            const std::vector<Placement> with_none = moves({}, trial);
            EXPECT_GT(with_none.size(), 12U);
            EXPECT_TRUE(moves({5, 7, 10}, trial) == with_none);
            EXPECT_TRUE(moves({0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}, trial) == with_none);
        }
    }
}

TEST(DbaBattle, EveryMarkerIsAsLikelyToBeReal) {
    Scenario scenario = morlaix();
    scenario.max_bounds = 1;
    Arena arena(scenario);
    constexpr int kTrials = 800;
    std::array<int, 16> counts{};
    for (int trial = 0; trial < kTrials; ++trial) {
        const Log log = arena.log_of(trial);
        EXPECT_EQ(std::ranges::count(log.markers, std::optional(true), &MarkerInfo::real), 10);
        for (const MarkerInfo& marker : log.markers) counts[marker.id] += marker.real == true ? 1 : 0;
    }
    for (const int count : counts) EXPECT_NEAR(count, kTrials * 10.0 / 16, 55);  // Four standard deviations.
}

TEST(DbaBattle, ATrialAllocatesNothing) {
    std::vector<Scenario> scenarios = examples();
    for (int seed = 0; seed < 20; ++seed) scenarios.push_back(ScenarioMaker(seed).make());
    for (const Scenario& scenario : scenarios) {
        const std::size_t at_first = allocations;
        Arena arena(scenario);
        const std::size_t once_ready = allocations;
        arena.winners(3);
        EXPECT_EQ(allocations, once_ready);
        EXPECT_GT(once_ready, at_first);  // The counter works.
    }
}

TEST(DbaBattle, OneScratchServesAnyScenarioAndACancelStopsIt) {
    Scratch scratch;
    Cancel cancel;
    for (const Scenario& scenario : {morlaix_doubled(), standard_game(), morlaix()}) {
        TrialDice dice(7, 0);
        EXPECT_EQ(fold(0, fight(CompiledScenario(scenario), scratch, dice, cancel)),
                  fold(0, Arena(scenario).play(0)));
    }
    cancel.request();
    TrialDice dice(7, 0);
    EXPECT_THROW(fight(CompiledScenario(morlaix()), scratch, dice, cancel), Cancelled);
}

// Not a check of the rules: it shows that a change which should alter no battle has altered none.
TEST(DbaBattle, Signature) {
    std::uint64_t hash = 0;
    for (Scenario scenario : examples()) {
        scenario.rules.groups_in_bad_going = GroupShape::any;  // This is engine 2, which must never change.
        Arena arena(scenario);
        for (int trial = 0; trial < 25; ++trial) hash = fold(hash, arena.play(trial));
    }
    EXPECT_EQ(hash, 17783316581415313851U);
}

}  // namespace
}  // namespace aleator::dba::battle_test
