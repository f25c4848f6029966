// Where every element stands, with a spatial index and a cache of who touches whom. Both are brought up to
// date around each element that moves, so an element that stands still costs nothing.
#pragma once

#include "core/dba/board.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {

/// Elements that may move as one.
struct Group {
    ElementSet members;
    Box bounds;
    Direction facing;
    int size;
    int move;  ///< Its slowest member's, in good going.

    bool is_one_file() const { return extent(bounds, right_of(facing)) == kBaseWidth; }
};

class Positions {
  public:
    /// Puts every element where it starts.
    void deploy(const Board& board);
    void place(int id, const Pose& pose);
    /// Moves elements as one body.
    void translate(const ElementSet& members, Point offset);
    void remove(int id);

    const Pose& pose(int id) const { return poses_[id]; }
    const Box& box(int id) const { return poses_[id].box; }
    const ElementSet& on_table() const { return on_table_; }
    /// Those that are not where they started.
    const ElementSet& astray() const { return astray_; }
    /// Those of `among` whose facing is at right angles to `facing`.
    ElementSet across(Direction facing, const ElementSet& among) const {
        return parallel(facing, Direction::north) ? among & sideways_ : among - sideways_;
    }
    /// The one of `among` that is lined up directly behind `pose`, or `kNobody`.
    int behind(const Pose& pose, const ElementSet& among) const {
        const Lanes front_and_flanks = ~lane_of(opposite(pose.facing));
        const Box wanted{beyond(pose.box, opposite(pose.facing), 0).reach & front_and_flanks};
        for (const int id : among) {
            if (Box{box(id).reach & front_and_flanks} == wanted && poses_[id].facing == pose.facing)
                return id;
        }
        return kNobody;
    }
    Box bounds(const ElementSet& members) const;

    /// Every element that touches `area`, and perhaps some a few paces from it.
    [[gnu::always_inline]] ElementSet near(Box area) const { return index_.near(area); }
    /// Those of `these`, on `side`, that are within `distance` of any of `enemies`; and perhaps others.
    ElementSet near_any(const ElementSet& these, Side side, const ElementSet& enemies, int distance) const {
        const ElementSet exposed = near(grown(ranged_[enemy_of(side)], distance)) & these;
        if (exposed.empty()) return exposed;
        const ElementSet close = near(grown(ranged_[side], distance)) & enemies;
        if (close.empty()) return close;
        // An enemy that has ranged widely is better judged by where it stands now.
        return close == enemies ? exposed : near(grown(bounds(close), distance)) & exposed;
    }
    bool any_in(const Box& area, const ElementSet& among) const {
        return (near(area) & among).any_of([&](int id) { return overlaps(area, box(id)); });
    }
    bool any_across(const Segment& line, const ElementSet& among) const {
        return (near(hull(line)) & among).any_of([&](int id) { return crosses(line, box(id)); });
    }

    /// Friends and enemies that touch it, if only at a corner.
    const ElementSet& touching(int id) const { return touching_[id]; }
    /// The friends with which it forms a group: front corner to front corner, or one directly behind the
    /// other.
    const ElementSet& joined(int id) const { return joined_[id]; }
    /// The part of `among` that forms one group with `seed`.
    Group group_of(int seed, const ElementSet& among) const;
    Group alone(int id) const { return {{id}, box(id), pose(id).facing, 1, board_->units[id].move}; }

    /// The enemy with which its front edge is in contact, or `kNobody`.
    int foe(int id) const { return foes_[id]; }
    bool fights_to_front(int id) const { return foes_[id] != kNobody && foes_[foes_[id]] == id; }
    /// Those in contact with an enemy, by either one's front edge.
    const ElementSet& engaged() const { return engaged_; }

  private:
    void detach(int id, const ElementSet& neighbours, ElementSet& changed);
    void attach(int id, const ElementSet& candidates, ElementSet& changed);
    void find_contacts(const ElementSet& ids);

    const Board* board_ = nullptr;
    ElementSet on_table_;
    BySide<Box> ranged_{};  ///< The hull of everywhere that each side has been.
    ElementSet astray_;
    ElementSet sideways_;  ///< Those that face east or west.
    ElementSet engaged_;
    ElementList<Pose> poses_;
    ElementList<int> foes_;
    ElementList<ElementSet> touching_;
    ElementList<ElementSet> joined_;
    BoxIndex<ElementSet> index_;
};

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
