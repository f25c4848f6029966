// The places around an enemy from which one element can do it harm.
#pragma once

#include "core/dba/players/player.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {

/// A place from which to fight an enemy, or to help against it.
struct Opening {
    enum Kind : std::uint8_t { attack, flank, overlap };

    Pose pose;
    Kind kind;
    int enemy;
};

/// Calls `visit` with each place around `enemy` that is worth a look. One that is free to turn is approached
/// only on the sides that it shows.
template <class Visit>
void for_each_opening(const Battlefield& field, int id, int enemy, const Visit& visit) {
    const Pose& own = field.pose(id);
    const Pose& target = field.pose(enemy);
    const Direction head_on = opposite(target.facing);
    if (!field.positions.fights_to_front(enemy)) {
        for (const Direction facing : {head_on, left_of(head_on), right_of(head_on), target.facing}) {
            if (gap(own.box, target.box, facing) < 0) continue;
            visit(Opening{contact_pose(target, facing, own.depth()), Opening::attack, enemy});
        }
        return;
    }
    const Pose frontal = contact_pose(target, head_on, own.depth());
    for (const Direction side : flanks_of(head_on)) {
        visit(Opening{shifted(frontal, side, kBaseWidth), Opening::overlap, enemy});
        visit(Opening{contact_pose(target, side, own.depth()), Opening::flank, enemy});
    }
    visit(Opening{contact_pose(target, target.facing, own.depth()), Opening::flank, enemy});
}

/// Stepping into an overlap in front of another enemy is an attack on that one, and is judged as such.
inline bool is_open(const Player& player, int id, const Opening& opening) {
    const Battlefield& field = player.field;
    if (!field.is_free(opening.pose.box, {id})) return false;
    return opening.kind != Opening::overlap ||
           !field.positions.any_in(beyond(opening.pose.box, opening.pose.facing, 1), player.enemies);
}

inline bool lands_in_pit(const Player& player, int id, const Box& to) {
    const Battlefield& field = player.field;
    if (player.reckless || !field.board->mounted.has(id) || player.known_pits.empty()) return false;
    return meets_known_pit(player, field.box(id), hull(field.box(id), to));
}

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
