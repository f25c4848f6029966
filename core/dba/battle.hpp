// The umpire's side of the screen: the whole state of a battle, and the steps of a bound.
#pragma once

#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "core/common/dice/dice.hpp"
#include "core/dba/log.hpp"
#include "core/dba/players/doctrine.hpp"

namespace aleator::dba {

/// One `Pits` of the scenario.
struct PitDeal {
    Side owner = defender;
    int first = 0;  ///< Its markers are numbered from here.
    int count = 0;
    int dealt = 0;  ///< How many are made real by the dice.
    MarkerSet fixed;
};

/// A compiled scenario.
struct Setup {
    Board board;
    std::optional<Side> first;  ///< None if a die decides.
    std::vector<PitDeal> pits;
    std::vector<Brief> briefs;
};

/// Checks and compiles a scenario whose lists have been deployed; see `CompiledScenario`.
void compile(const Scenario& scenario, Setup& setup);
/// Checks all that must be sound before lists can be deployed.
void check_setting(const Scenario& scenario);

struct Battle {
    const Setup* setup = nullptr;
    Setup rolled;  ///< Room for a setup that serves only this battle.
    Dice* dice = nullptr;
    Log* log = nullptr;
    Battlefield field;
    BySide<MarkerSet> real_pits;  ///< By owner.
    ByElement<int> unhorsed_until{};
    ByElement<int> shots{};
    ElementSet escaped;
    std::array<int, kMaxCommands>
        fallen{};  ///< The weight of each command's losses, without those in flight.
    std::array<Memory, kMaxCommands> memories;
    Plan plan;
    bool over = false;
    Result result;

    Side moving_side() const { return field.bound % 2 == 1 ? result.first : enemy_of(result.first); }

    /// Logs the event that `make` gives, which is not called in an unlogged battle.
    template <class Make>
    void record(const Make& make) const {
        if (log != nullptr) append(make);
    }
    template <class Make>
    [[gnu::cold, gnu::noinline]] void append(const Make& make) const {
        log->events.push_back({field.bound, make()});
    }

    /// The first verdict stands.
    void end(Winner winner, Ending ending) {
        if (std::exchange(over, true)) return;
        field.pips = 0;
        result.winner = winner;
        result.ending = ending;
    }
};

inline Placement placement_of(const Pose& pose) { return {rect_of(pose.box), pose.facing}; }

template <int Capacity>
std::vector<int> list_of(const IdSet<Capacity>& ids) {
    std::vector<int> list;
    for (const int id : ids) list.push_back(id);
    return list;
}

// The sequence of play, in battle.cpp.
void start(Battle& battle, const Setup& setup, Dice& dice, Log* log);
void begin_bound(Battle& battle);
void roll_pips(Battle& battle, int command);
/// Each command of the moving side rolls its PIPs and follows its doctrine, or runs away.
void move_commands(Battle& battle);
/// Everything that follows movement: turning to face, shooting, close combat and the victory conditions.
void finish_bound(Battle& battle);

// Moves and the pits that they meet, in moves.cpp.
void deal_pits(Battle& battle);
Fault execute(Battle& battle, const Order& order);

// Shooting and close combat, in fighting.cpp.
void turn_to_face(Battle& battle);
void shoot(Battle& battle);
void fight_close_combats(Battle& battle);

// Moves that nobody orders, in aftermath.cpp.
void displace(Battle& battle, int id, const Pose& to, Displacement why);
/// Each of these two may lose the element.
void recoil(Battle& battle, int id);
void flee(Battle& battle, int id, Direction heading);
/// Goes back as far as it can, up to `distance`, pushing friends.
void fall_back(Battle& battle, int id, Direction heading, int distance);
void pursue(Battle& battle, int id);

// Losses, morale and victory, in morale.cpp.
void lose(Battle& battle, int id, Fate fate);
void escape(Battle& battle, int id);
void judge_end_of_bound(Battle& battle);
BySide<int> score_of(const ScoreRules& rules, const Result& result);

}  // namespace aleator::dba
