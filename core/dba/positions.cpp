#include "core/dba/positions.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {
namespace {

/// For two that touch.
bool form_a_group(const Pose& a, const Pose& b) {
    const Direction side = right_of(a.facing);
    return a.facing == b.facing && (a.front() == b.front() || a.box[side] == b.box[side]);
}

}  // namespace

void Positions::deploy(const Board& board) {
    board_ = &board;
    on_table_ = board.armies[attacker].members | board.armies[defender].members;
    engaged_ = astray_ = sideways_ = {};
    poses_.clear();
    for (const Unit& unit : board.units) {
        if (!parallel(unit.start.facing, Direction::north)) sideways_.add(poses_.size());
        poses_.push_back(unit.start);
    }
    foes_.assign(board.units.size(), kNobody);
    touching_.assign(board.units.size(), {});
    joined_.assign(board.units.size(), {});
    index_.build(board.table, on_table_, [&](int id) { return box(id); });
    for (const Side side : kSides) ranged_[side] = bounds(board.armies[side].members);
    ElementSet earlier;
    ElementSet met;
    for (const int id : on_table_) {
        attach(id, near(box(id)) & earlier, met);
        earlier.add(id);
    }
    find_contacts(met);
}

/// Like `attach`, it notes in `changed` those whose contacts may have changed.
void Positions::detach(int id, const ElementSet& neighbours, ElementSet& changed) {
    for (const int other : neighbours) {
        touching_[other].drop(id);
        joined_[other].drop(id);
    }
    if (engaged_.has(id)) {
        changed |= neighbours & engaged_ & board_->enemies_of(id);
        changed.add(id);
    }
    joined_[id] -= neighbours;
    touching_[id] -= neighbours;
}

void Positions::attach(int id, const ElementSet& candidates, ElementSet& changed) {
    const Box own = box(id);
    for (const int other : candidates) {
        if (!touches(own, box(other)) || other == id) continue;
        touching_[id].add(other);
        touching_[other].add(id);
        if (board_->units[id].side != board_->units[other].side) {
            if (!in_contact(pose(id), pose(other)) && !in_contact(pose(other), pose(id))) continue;
            changed.add(id);
            changed.add(other);
        } else if (form_a_group(pose(id), pose(other))) {
            joined_[id].add(other);
            joined_[other].add(id);
        }
    }
}

void Positions::find_contacts(const ElementSet& ids) {
    for (const int id : ids) {
        int foe = kNobody;
        bool attacked = false;
        for (const int enemy : touching_[id] & board_->enemies_of(id)) {
            if (foe == kNobody && in_contact(pose(id), pose(enemy))) foe = enemy;
            attacked = attacked || in_contact(pose(enemy), pose(id));
        }
        foes_[id] = foe;
        engaged_.set(id, attacked || foe != kNobody);
    }
}

void Positions::place(int id, const Pose& pose) {
    ElementSet changed;
    if (touching_[id].any()) detach(id, touching_[id], changed);
    index_.move(id, box(id), pose.box);
    if (!parallel(pose.facing, poses_[id].facing)) sideways_.toggle(id);
    poses_[id] = pose;
    astray_.set(id, pose != board_->units[id].start);
    Box& ranged = ranged_[board_->units[id].side];
    ranged = hull(ranged, pose.box);
    attach(id, near(pose.box), changed);
    if (changed.any()) find_contacts(changed);
}

void Positions::translate(const ElementSet& members, Point offset) {
    const Lanes travel = box_of(offset).reach;
    index_.shift(members, [&](int id) { return box(id); }, travel);
    Box after{all_ways(-kFar)};
    ElementSet home;
    for (const int id : members) {
        poses_[id].box.reach += travel;
        after = hull(after, box(id));
        if (pose(id) == board_->units[id].start) home.add(id);
    }
    astray_ = (astray_ | members) - home;
    ElementSet changed;
    // The members keep their places among themselves, so only outsiders need be looked at.
    for (const int other : near({after.reach - travel}) - members) {
        const ElementSet parting = touching_[other] & members;
        if (parting.any()) detach(other, parting, changed);
    }
    Box& ranged = ranged_[board_->units[members.first()].side];
    ranged = hull(ranged, after);
    for (const int other : near(after) - members) {
        if (touches(after, box(other))) attach(other, near(box(other)) & members, changed);
    }
    if (changed.any()) find_contacts(changed);
}

void Positions::remove(int id) {
    ElementSet changed;
    detach(id, touching_[id], changed);
    find_contacts(changed);
    on_table_.drop(id);
    index_.remove(id, box(id));
}

Box Positions::bounds(const ElementSet& members) const {
    Box all{all_ways(-kFar)};
    for (const int id : members) all = hull(all, box(id));
    return all;
}

Group Positions::group_of(int seed, const ElementSet& among) const {
    Group group = alone(seed);
    if ((joined_[seed] & among).empty()) return group;
    group.size = 0;
    group.members |= among.reached_from(seed, [&](int id) -> const ElementSet& {
        group.bounds = hull(group.bounds, box(id));
        group.move = std::min(group.move, board_->units[id].move);
        ++group.size;
        return joined_[id];
    });
    return group;
}

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
