#include "core/dba/positions.hpp"

namespace aleator::dba {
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
    engaged_ = {};
    for (const int id : on_table_) {
        poses_[id] = board.units[id].start;
        foes_[id] = kNobody;
        touching_[id] = joined_[id] = {};
    }
    build_index();
    ElementSet earlier;
    ElementSet met;
    for (const int id : on_table_) {
        met |= attach(id, near(box(id)) & earlier);
        earlier.add(id);
    }
    find_contacts(met);
}

void Positions::build_index() {
    for (const Direction direction : kDirections) {
        const std::size_t way = ordinal(direction);
        origin_[way] = board_->table[opposite(direction)];
        span_[way] = extent(board_->table, direction);
        auto& bands = reaching_[way];
        const std::size_t last = cell(way, board_->table[direction]);
        std::fill_n(bands.begin(), last + 1, ElementSet{});
        for (const int id : on_table_) bands[cell(way, box(id)[direction])].add(id);
        for (std::size_t band = last; band > 0; --band) bands[band - 1] |= bands[band];
    }
}

void Positions::reindex(int id, const Box& to) {
    for (std::size_t way = 0; way < 4; ++way) {
        const std::size_t before = cell(way, box(id).reach[way]);
        const std::size_t after = cell(way, to.reach[way]);
        const std::size_t last = std::max(before, after);
        for (std::size_t band = std::min(before, after); band < last; ++band)
            reaching_[way][band + 1].toggle(id);
    }
    poses_[id].box = to;
}

/// Forgets its neighbours outside `keeping`. Like `attach`, it gives those whose contacts may have changed.
ElementSet Positions::detach(int id, const ElementSet& keeping) {
    const ElementSet parted = touching_[id] - keeping;
    for (const int other : parted) {
        touching_[other].drop(id);
        joined_[other].drop(id);
    }
    touching_[id] &= keeping;
    joined_[id] &= keeping;
    ElementSet changed = parted & board_->enemies_of(id);
    if (changed.any()) changed.add(id);
    return changed;
}

ElementSet Positions::attach(int id, const ElementSet& candidates) {
    ElementSet changed;
    for (const int other : candidates) {
        if (other == id || !touches(box(id), box(other))) continue;
        touching_[id].add(other);
        touching_[other].add(id);
        if (board_->units[id].side != board_->units[other].side) {
            changed.add(id);
            changed.add(other);
        } else if (form_a_group(pose(id), pose(other))) {
            joined_[id].add(other);
            joined_[other].add(id);
        }
    }
    return changed;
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
    const ElementSet left = detach(id, {});
    reindex(id, pose.box);
    poses_[id].facing = pose.facing;
    find_contacts(left | attach(id, near(pose.box)));
}

void Positions::translate(const ElementSet& members, Point offset) {
    ElementSet changed;
    for (const int id : members) {
        changed |= detach(id, members);
        reindex(id, shifted(box(id), offset));
        changed |= attach(id, near(box(id)) - members);
    }
    find_contacts(changed);
}

void Positions::remove(int id) {
    find_contacts(detach(id, {}));
    on_table_.drop(id);
    for (std::size_t way = 0; way < 4; ++way) {
        const std::size_t last = cell(way, box(id).reach[way]);
        for (std::size_t band = 0; band <= last; ++band) reaching_[way][band].drop(id);
    }
}

Box Positions::bounds(const ElementSet& members) const {
    Box all = box(members.first());
    for (const int id : members) all = hull(all, box(id));
    return all;
}

ElementSet Positions::group_of(int seed, const ElementSet& among) const {
    ElementSet group{seed};
    ElementSet fresh = joined_[seed] & among;
    while (fresh.any()) {
        group |= fresh;
        ElementSet next;
        for (const int id : fresh) next |= joined_[id];
        fresh = (next & among) - group;
    }
    return group;
}

}  // namespace aleator::dba
