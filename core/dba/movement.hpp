// Which moves are legal, and what they cost. It reads only the `Battlefield`, so a refusal gives no secret
// away.
#pragma once

#include <cstdint>

#include "core/dba/battlefield.hpp"
#include "core/dba/log.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {

struct Order {
    Manoeuvre manoeuvre = Manoeuvre::single;
    ElementSet elements;
    bool march = false;
    Pose to{};
    int distance = 0;
    Direction side = Direction::north;
    bool turning = false;

    static Order single(int id, const Pose& to) { return {.elements = {id}, .to = to}; }
    /// An overlapping element turns onto the flank of the enemy that lies to its `side`.
    static Order onto_flank(int id, Direction side) {
        return {.manoeuvre = Manoeuvre::onto_flank, .elements = {id}, .side = side};
    }
    /// As far as it can, up to `distance`. It slides into line with an enemy that it meets.
    static Order ahead(const ElementSet& group, int distance) {
        return {.manoeuvre = Manoeuvre::ahead, .elements = group, .distance = distance};
    }
    static Order about(const ElementSet& group) { return {.manoeuvre = Manoeuvre::about, .elements = group}; }
    /// To face `side`, on its front corner there.
    static Order wheel(const ElementSet& group, Direction side) {
        return {.manoeuvre = Manoeuvre::wheel, .elements = group, .side = side};
    }
    /// A single rank falls in behind its end element on `side`, which stands fast or turns to face that way.
    static Order column(const ElementSet& group, Direction side, bool turning) {
        return {.manoeuvre = Manoeuvre::column, .elements = group, .side = side, .turning = turning};
    }
    /// A single file forms up on the `side` of its head; or, turning, faces that way along its own ground.
    static Order line(const ElementSet& group, Direction side, bool turning) {
        return {.manoeuvre = Manoeuvre::line, .elements = group, .side = side, .turning = turning};
    }

    Order marching(bool as_march = true) const {
        Order order = *this;
        order.march = as_march;
        return order;
    }
};

enum class Fault : std::uint8_t {
    none,
    cannot_move,  ///< The `subject` is another command's, in close combat, unhorsed or out of moves.
    not_a_group,
    wrong_shape,  ///< The manoeuvre is not one that these elements can make.
    too_far,
    blocked,
    zone_of_control,
    enemy_too_near,
    too_few_pips,  ///< A refusal has `found` as the cost, and `limit` as the PIPs that are left.
    battle_over,
    bad_going,  ///< Only a column, or skirmishers, may move there as a group.
};
constexpr auto names_of(Fault /*any*/) {
    return spelt("none", "cannot_move", "not_a_group", "wrong_shape", "too_far", "blocked", "zone_of_control",
                 "enemy_too_near", "too_few_pips", "battle_over", "bad_going");
}

/// A legal order, worked out as if no pit were real.
struct Plan {
    int cost = 0;
    Group group{};
    int moves = 1;
    int pace = 0;      ///< The length of the move that it is allowed.
    int distance = 0;  ///< For `ahead`, with `slide`; other manoeuvres fill in `to`.
    Point slide;
    ByElement<Pose> to;
};

Fault plan_move(const Battlefield& field, const Order& order, Plan& plan);

inline bool is_legal(const Battlefield& field, const Order& order) {
    Plan plan;
    return plan_move(field, order, plan) == Fault::none;
}

/// The square of the distance that the further front corner travels, after a free slide of up to `slide`.
inline Wide corner_travel(const Pose& from, const Pose& to, int slide) {
    const Box travel{centre_of_edge(to.box, to.facing).reach - centre_of_edge(from.box, from.facing).reach};
    const int ahead = travel[to.facing];
    const int whole = travel[right_of(to.facing)];
    const int aside = whole - std::clamp(whole, -slide, slide);
    // A turn swings the right corner about the middle of the front edge, and the left one the opposite way.
    // These are aside and ahead, by how many quarters to the right the old facing is.
    constexpr int kHalf = kBaseWidth / 2;
    static constexpr std::array<Point, 4> kSwings{{{0, 0}, {kHalf, kHalf}, {kBaseWidth, 0}, {kHalf, -kHalf}}};
    const Point swing = kSwings[(ordinal(from.facing) - ordinal(to.facing)) % 4];
    return squared(ahead) + squared(aside) + length_squared(swing) + 2 * std::abs(dot({aside, ahead}, swing));
}

/// How far it may move in a straight line, given the going.
int pace_toward(const Battlefield& field, int id, const Box& from, Direction heading);

/// Whether bad going breaks up this group.
inline bool needs_good_going(const Battlefield& field, const Group& group) {
    return field.rules().groups_in_bad_going == GroupShape::column && !group.is_one_file() &&
           (group.members - field.board->skirmishers).any();
}

/// Those of the group that would start, pass or end in bad going by moving `distance` ahead.
ElementSet meeting_bad_going(const Battlefield& field, const Group& group, int distance);

/// How far ahead, up to `limit`, `movers` may go before something other than the going stops one of them.
/// `company`, which includes them, goes too.
int room_ahead(const Battlefield& field, const Group& movers, const ElementSet& company, int limit,
               bool march);

/// Whether a march may cover this ground.
bool clear_of_enemy(const Battlefield& field, const Box& area, Side side);

/// The friends through which it may pass.
ElementSet passable_by(const Battlefield& field, int id);

/// Whether `box` may cross this table edge and escape.
bool may_leave(const Board& board, Side side, const Box& box, Direction edge);

inline Box zone_of_control(const Battlefield& field, int id) {
    return beyond(field.box(id), field.pose(id).facing, field.rules().zone_of_control);
}

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
