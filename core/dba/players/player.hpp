// The skills that the doctrines are made of. None of this is a rule: it only proposes orders.
#pragma once

#include <array>
#include <optional>

#include "core/dba/players/doctrine.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {

/// One command's player, for one bound.
struct Player {
    const Battlefield& field;
    const Brief& brief;
    const Doctrine& doctrine;
    Memory& memory;
    Umpire& umpire;
    MarkerSet known_pits;
    Side side;
    ElementSet members;
    ElementSet enemies;      ///< Those that are not lost.
    ElementSet on_the_move;  ///< Those that have moved in this bound, or may yet.
    bool committed = false;  ///< It closes without waiting for a lead.
    bool reckless = false;   ///< It heeds neither pits nor bad going, and does not stop to shoot.
    bool desperate =
        false;  ///< Nothing else is breaking the deadlock, so even bows and floundering horse close.
    bool keeps_to_good_going = false;  ///< With its mounted troops, near the enemy.
    /// The last group that was found to lack a lead, and the PIPs left then: until one is spent, it still
    /// does.
    std::pair<ElementSet, int> outmatched{};
    /// By the attacker's facing, the enemies for which an element has already set out in this bound.
    std::array<ElementSet, 4> claimed{};

    const Pose& post(int id) const { return brief.guards ? field.pose(id) : field.unit(id).start; }
    bool has_pips() const { return field.pips > 0; }
    bool order(const Order& order) const { return umpire.submit(order) == Fault::none; }
    ElementSet unmoved() const { return field.free_to_move() - field.moved; }
    ElementSet enemies_near(const Box& area, int distance) const {
        return field.near(grown(area, distance)) & enemies;
    }
    /// Those of `these` that may be within `distance` of the enemy.
    ElementSet near_enemy(const ElementSet& these, int distance) const {
        return field.positions.near_any(these, side, enemies, distance);
    }
    /// Whether it may march, and get at least `paces` ahead.
    bool may_march(const Group& group, int paces = 0) const {
        return field.rules().march.limit > 0 && (group.members & field.halted).empty() &&
               clear_of_enemy(field, extended(group.bounds, group.facing, paces), side);
    }
    bool has_enemy_within(Box area, int distance) const {
        return enemies_near(area, distance).any_of([&](int id) {
            return within(area, field.box(id), distance);
        });
    }
};

// Judging fights, in tactics.cpp.

inline bool fights_hand_to_hand(const Battlefield& field, int id) {
    return field.rules().kin(field.unit(id).type) != TroopType::art;
}

struct Prospect {
    int lead = 0;
    int worth = 0;          ///< The lead, weighted by who is destroyed when merely beaten.
    bool rash = false;      ///< Not worth doing alone, while the command is fighting elsewhere.
    bool hopeless = false;  ///< Not worth doing however long the wait.
};

/// The fight that `id` would have at `at`. One that comes `in_line` expects its neighbours to cover its
/// flanks.
Prospect assess(const Player& player, int id, const Pose& at, int enemy, bool in_line);

/// These two say the same as `assess` of a fight straight ahead, but are quick in the usual case.
int lead_in_line(const Player& player, int id, int enemy);
bool is_hopeless(const Player& player, int id, const Pose& at, int enemy);

/// The nearest of `among`, or `kNobody`.
int nearest_of(const Battlefield& field, const ElementSet& among, Box from);

/// Those of `candidates` that overlap an enemy or support a friend.
ElementSet helping_in_combat(const Player& player, const ElementSet& candidates);

/// Whether it does more good where it stands, by helping or by shooting.
bool is_usefully_placed(const Player& player, int id);
ElementSet usefully_placed(const Player& player, const ElementSet& candidates);

/// How far from the enemy these wait, until they are ready to close.
int standoff(const Player& player, const Group& group);

// Picking them, in strike.cpp and seek.cpp.

struct StrikeLimits {
    bool flanks_only = false;  ///< Only onto the flank or rear of an enemy that is already fighting.
    std::optional<int> leash;  ///< From the element's post.
};

/// Spends PIPs on the best single moves into flanks, overlaps and fights that it leads. Unless it is on a
/// leash, an element does so only beside a fight that has begun, so that lines do not go in piecemeal.
void strike(Player& player, const StrikeLimits& limits);

/// Sends one element toward the best fight open to it. True if it moved.
bool seek(Player& player, int id);

// Finding the way, in steering.cpp.

/// One move or march toward `goal`, of at most `limit`, round whatever is in the way.
bool step_toward(Player& player, int id, const Pose& goal, int limit = kMaxTableSide);

/// Whether a mounted element would leave good going for bad, where an enemy could catch it.
bool rides_into_trouble(const Player& player, int id, Box to);

/// Whether `ground` holds a known pit that an element at `from` is not on already.
bool meets_known_pit(const Player& player, Box from, Box ground);

/// Whether a known pit lies in the way of a mounted element, and it has a way round.
bool should_skirt_pit(const Player& player, int id, int distance);

Group front_rank(const Battlefield& field, const Group& group);

/// Turns a group to face `heading`, by whichever manoeuvre it can afford.
bool turn_group(Player& player, const Group& group, Direction heading);

/// Bounds for which a command tries no sidestep after one is baulked, so that it cannot dither.
inline constexpr int kSidestepPause = 6;

/// A column is helpless, so none is formed or kept with an enemy this near.
inline constexpr int kColumnCaution = 2 * kBaseWidth;

/// Starts to shift the front rank of a group by `distance`, in column.
bool begin_sidestep(Player& player, const Group& group, Direction side, int distance);

/// Whether bad going lies across so much of `lane` that a line could not keep its order there.
bool is_bogged(const Battlefield& field, const Box& lane, Direction facing);

/// Whether a group would do better not to go through `lane`.
bool is_obstructed(const Player& player, const Group& group, const Box& lane);

/// If `lane` is obstructed, starts the group toward the nearest that is not, or toward a defile.
bool avoid_obstacles(Player& player, const Group& group, const Box& lane, Direction preferred);

/// Carries on with the command's sidesteps, and gives the elements that are still busy with them.
ElementSet continue_sidesteps(Player& player);

// Forming line under the enemy's eye, and playing for the objective, in regroup.cpp.

/// Starts a column on forming a line with this facing. False if there is no time or no room.
bool begin_forming(Player& player, const Group& column, Direction facing);

/// Starts those of `idle` that are nearest to an enemy on their flank or rear on forming a front against him.
void meet_flank_march(Player& player, const ElementSet& idle);

/// Carries on with either, and gives the elements that are still busy with it.
ElementSet continue_forming(Player& player);

/// Whether the command must set out now, to reach the objective by the last bound.
bool is_time_for_objective(const Player& player);
ElementSet holding_objective(const Player& player, const ElementSet& among);
ElementSet make_for_objective(Player& player, const Group& group);

// Moving groups against the enemy, in advance.cpp.

/// Sends straight ahead, by at most `limit`, as much of the group as is not held up. Gives those that moved.
ElementSet press_on(Player& player, const Group& group, int limit);

/// Closes with the enemy and fights.
void attack(Player& player);

/// What to do with a group or a lone element. It gives those of them that moved.
using Errand = ElementSet (*)(Player& player, const Group& group);

/// Shares out the PIPs among the groups of `idle`, the most important first. The elements of a group that can
/// do nothing as one are then tried singly.
void share_pips(Player& player, const ElementSet& idle, Errand errand);

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
