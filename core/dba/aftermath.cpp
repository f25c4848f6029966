// Recoil, flight and pursuit.
#include "core/dba/battle.hpp"
#include "core/dba/engagement.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {
namespace {

/// How far `box` can go before the table edge or impassable ground stops it.
int open_ground(const Battlefield& field, const Box& box, Direction heading, int limit) {
    return furthest(std::clamp(field.board->table[heading] - box[heading], 0, limit),
                    [&](int distance) { return !field.ground().impassable(box, toward(heading, distance)); });
}

/// An element going back, and the friends that it would push.
class Shove {
  public:
    Shove(const Battlefield& field, int id, Direction heading, int distance)
        : id_(id), heading_(heading), distance_(distance), room_(distance), involved_{id} {
        slack_[id] = 0;
        for (ElementSet pending{id}; pending.any();) {
            const int next = pending.first();
            pending.drop(next);
            pending |= look_behind(field, next);
        }
    }

    static Shove recoil_of(const Battlefield& field, int id) {
        const Pose& pose = field.pose(id);
        return {field, id, opposite(pose.facing), std::min(pose.depth(), field.rules().max_recoil)};
    }

    bool is_whole() const { return room_ == distance_; }

    void apply(Battle& battle) const {
        const Battlefield& field = battle.field;
        for (const int id : sorted_by(involved_, [&](int i) { return -field.box(i)[heading_]; })) {
            if (slack_[id] >= room_) continue;
            displace(battle, id, shifted(field.pose(id), toward(heading_, room_ - slack_[id])),
                     id == id_ ? Displacement::recoil : Displacement::push);
        }
    }

  private:
    bool can_push(const Battlefield& field, int other) const {
        return field.unit(other).side == field.unit(id_).side && field.troop(other).pushable &&
               field.pose(other).facing == field.pose(id_).facing && !field.positions.engaged().has(other);
    }

    /// Gives the friends that `id` pushes sooner than was known.
    ElementSet look_behind(const Battlefield& field, int id) {
        ElementSet pushed;
        if (slack_[id] >= room_) return pushed;
        const Box& box = field.box(id);
        room_ = slack_[id] + open_ground(field, box, heading_, room_ - slack_[id]);
        const Box lane = beyond(box, heading_, room_ - slack_[id]);
        for (const int other : field.near(lane)) {
            if (!overlaps(lane, field.box(other))) continue;
            const int reached = slack_[id] + gap(box, field.box(other), heading_);
            if (!can_push(field, other)) {
                room_ = std::min(room_, reached);
            } else if (!involved_.has(other) || reached < slack_[other]) {
                slack_[other] = reached;
                involved_.add(other);
                pushed.add(other);
            }
        }
        return pushed;
    }

    int id_;
    Direction heading_;
    int distance_;
    int room_;
    ElementSet involved_;
    ByElement<int> slack_;  ///< How far the first goes before each of `involved_` starts to move.
};

/// The first distance, from `distance` on, at which `box` is clear of friends.
int past_friends(const Battlefield& field, int id, const Box& box, Direction heading, int distance) {
    for (int before = -1; distance != before;) {
        before = distance;
        const Box end = shifted(box, heading, before);
        for (const int other : field.near(end) & field.board->friends_of(id)) {
            if (other == id || !overlaps(end, field.box(other))) continue;
            distance = std::max(distance, field.box(other)[heading] + box[opposite(heading)]);
        }
    }
    return distance;
}

}  // namespace

void displace(Battle& battle, int id, const Pose& to, Displacement why) {
    battle.record(
        [&] { return DisplaceEvent{id, placement_of(battle.field.pose(id)), placement_of(to), why}; });
    battle.field.positions.place(id, to);
}

bool can_recoil(const Battlefield& field, int id) {
    return !is_pinned(field, id) && Shove::recoil_of(field, id).is_whole();
}

void recoil(Battle& battle, int id) {
    const Shove shove = Shove::recoil_of(battle.field, id);
    if (!shove.is_whole() || is_pinned(battle.field, id)) {
        lose(battle, id, Fate::recoil);
    } else {
        shove.apply(battle);
    }
}

void fall_back(Battle& battle, int id, Direction heading, int distance) {
    Shove(battle.field, id, heading, distance).apply(battle);
}

void flee(Battle& battle, int id, Direction heading) {
    const Battlefield& field = battle.field;
    const Pose start = pose_around(middle(field.box(id)), heading, field.pose(id).depth());
    const int distance =
        past_friends(field, id, start.box, heading, pace_toward(field, id, start.box, heading));
    const Pose end = shifted(start, toward(heading, distance));
    const Box way = hull(beyond(start.box, heading, distance), end.box);
    if (!contains(field.board->table, end.box) || field.ground().impassable(way) ||
        field.positions.any_in(way, field.board->enemies_of(id))) {
        lose(battle, id, Fate::fled);
    } else {
        displace(battle, id, end, Displacement::flight);
    }
}

void pursue(Battle& battle, int id) {
    const Battlefield& field = battle.field;
    const Pose& pose = field.pose(id);
    int distance = open_ground(field, pose.box, pose.facing, pose.depth());
    const Box lane = beyond(pose.box, pose.facing, distance);
    for (const int other : field.near(lane)) {
        if (!overlaps(lane, field.box(other))) continue;
        distance = std::min(distance, gap(pose.box, field.box(other), pose.facing));
    }
    if (distance > 0)
        displace(battle, id, shifted(pose, toward(pose.facing, distance)), Displacement::pursuit);
}

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
