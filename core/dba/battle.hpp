// The rules of a bound, step by step. No decision is taken here.
#pragma once

#include "core/dba/engagement.hpp"
#include "core/dba/log.hpp"
#include "core/dba/state.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {

/// A player who plays a battle out in his head may choose its dice, and watch its fights.
class Rehearsal {
  public:
    virtual ~Rehearsal() = default;

    virtual int pip_die() = 0;
    virtual int fight_die(int id) = 0;
    /// The totals lack the dice, and the outcome is yet to be applied.
    virtual void watch(const Duel& duel, std::array<int, 2> totals, const FightResult& result) = 0;
};

/// This is a state while it is being played on, and lasts only for one call into the rules.
struct Battle {
    Battle(State& played, Dice& rolled, Log* kept) : state(played), dice(&rolled), log(kept) {}

    State& state;
    Battlefield& field = state.field;
    Result& result = state.result;
    Dice* dice;
    Log* log;
    Rehearsal* rehearsal = nullptr;
    Plan plan;  ///< This is the move that is being made.

    /// Logs the event that `make` gives, which is not called in an unlogged battle.
    template <class Make>
    void record(const Make& make) const {
        if (log != nullptr) append(make);
    }
    template <class Make>
    [[gnu::cold, gnu::noinline]] void append(const Make& make) const {
        log->events.push_back({field.bound, make()});
    }

    /// The first ending stands.
    void end(Winner winner, Ending ending) {
        if (std::exchange(state.over, true)) return;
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

std::vector<ElementInfo> describe_elements(const Board& board);
std::vector<MarkerInfo> describe_markers(const Board& board);

// The sequence of play is in battle.cpp.

/// Sets the table, and plays on until the first command has rolled its PIPs.
void open_battle(Battle& battle, const Setup& setup);
/// Ends the moving command's moves, and plays on until another has rolled its PIPs or the battle is over.
void play_on(Battle& battle);

void set_table(Battle& battle, const Setup& setup);
void begin_bound(Battle& battle);
void roll_pips(Battle& battle, int command);
/// Rolls the PIPs of the moving side's next command, if it has one. Destroyed commands run away meanwhile.
bool next_command(Battle& battle);
/// Plays all that follows movement: turning to face, shooting, close combat and the victory conditions.
void finish_bound(Battle& battle);

// Moves and the pits that they meet, in moves.cpp.
MarkerSet deal_among(const MarkerSet& markers, int real, Dice& dice);
Fault execute(Battle& battle, const Order& order);

// Shooting and close combat, in fighting.cpp.
void turn_to_face(Battle& battle);
void shoot(Battle& battle);
void fight_close_combats(Battle& battle);

// Moves that nobody orders, in aftermath.cpp.
void displace(Battle& battle, int id, const Pose& to, Displacement why);
bool can_recoil(const Battlefield& field, int id);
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
/// It is above 0 if this side has lost a greater share than its enemy: their difference, times both weights.
Wide excess_loss(const Result& result, Side side);
BySide<int> score_of(const ScoreRules& rules, const Result& result);

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
