// De Bellis Antiquitatis, by Phil Barker, Sue Laflin Barker and Richard Bodley Scott, with the amendments of
// Ulrich Schulte-Ebbert's "The battle of Lanmeur": several commands, marches, concealed pits and command
// morale. docs/rules/dba.md gives the rules as built. game.hpp steps a battle, and this fights a whole one:
//
//     const CompiledScenario compiled(scenario);    // once; any number of threads may share it
//     Scratch scratch;                              // one for each thread
//     const Result& result = fight(compiled, scratch, dice, cancel);
#pragma once

#include <memory>
#include <vector>

#include "core/common/cancel.hpp"
#include "core/common/dice/dice.hpp"
#include "core/dba/elements.hpp"
#include "core/dba/log.hpp"
#include "core/dba/result.hpp"
#include "core/dba/scenario.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {

struct Setup;

/// A checked scenario. It is immutable, and copies share it.
class CompiledScenario {
  public:
    /// Throws std::invalid_argument with "PATH: what is wrong; the mend", where PATH is dotted, such as
    /// `attacker.commands.1.lines.0`.
    explicit CompiledScenario(const Scenario& scenario);

    std::vector<ElementInfo> elements() const;
    /// The scenario, with any list made into commands.
    const Scenario& arranged() const { return *arranged_; }
    /// This does not say which are real.
    std::vector<MarkerInfo> markers() const;
    /// Where each element starts; on a bare table, if the terrain is left to the dice.
    std::vector<Standing> deployment() const;

    const Setup& setup() const { return *setup_; }
    /// The scenario itself if each battle rolls its own terrain, and otherwise null.
    const Scenario* unrolled() const { return unrolled_.get(); }

  private:
    std::shared_ptr<const Setup> setup_;
    std::shared_ptr<const Scenario> unrolled_;
    std::shared_ptr<const Scenario> arranged_;
};

/// Room for one battle at a time, of any scenario.
class Scratch {
  public:
    Scratch();
    Scratch(Scratch&& other) noexcept;
    Scratch& operator=(Scratch&& other) noexcept;
    ~Scratch();

    struct Room;
    Room& room() { return *room_; }

  private:
    std::unique_ptr<Room> room_;
};

/// Fights one battle, checking `cancel` in every bound. The result lives in `scratch` until its next battle.
/// With no `log` and no `landscape` this allocates nothing; with a log, it replaces the log's contents and
/// the battle is the same.
const Result& fight(const CompiledScenario& scenario, Scratch& scratch, Dice& dice, const Cancel& cancel,
                    Log* log = nullptr);

/// Gives the same battle as `fight` on `scenario_of` these lists, without compiling it twice. `rules` must
/// have passed `validate`. Throws std::invalid_argument if a list is empty or past the limits.
const Result& fight_lists(const BySide<ArmyList>& lists, const Rules& rules, Scratch& scratch, Dice& dice,
                          const Cancel& cancel, Log* log = nullptr,
                          Landscape landscape = Landscape::agricultural);

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
