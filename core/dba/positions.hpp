// Where every element stands, with a spatial index and a cache of who touches whom. Both are brought up to
// date around each element that moves, so an element that stands still costs nothing.
#pragma once

#include <array>

#include "core/dba/board.hpp"

namespace aleator::dba {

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
    Box bounds(const ElementSet& members) const;

    /// Every element that touches `area`, and perhaps some a few paces from it. It takes constant time.
    ElementSet near(const Box& area) const {
        ElementSet found = reaching_[0][cell(0, -area.reach[2])];
        for (std::size_t way = 1; way < 4; ++way) found &= reaching_[way][cell(way, -area.reach[way ^ 2])];
        return found;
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
    ElementSet group_of(int seed, const ElementSet& among) const;

    /// The enemy with which its front edge is in contact, or `kNobody`.
    int foe(int id) const { return foes_[id]; }
    bool fights_to_front(int id) const { return foes_[id] != kNobody && foes_[foes_[id]] == id; }
    /// Those in contact with an enemy, by either one's front edge.
    const ElementSet& engaged() const { return engaged_; }

  private:
    static constexpr int kCellSize = 32;
    static constexpr int kMaxCells = kMaxTableSide / kCellSize + 1;

    std::size_t cell(std::size_t way, int reach) const {
        return static_cast<std::size_t>(std::clamp(reach + origin_[way], 0, span_[way])) / kCellSize;
    }
    void build_index();
    void reindex(int id, const Box& to);
    ElementSet detach(int id, const ElementSet& keeping);
    ElementSet attach(int id, const ElementSet& candidates);
    void find_contacts(const ElementSet& ids);

    const Board* board_ = nullptr;
    ElementSet on_table_;
    ElementSet engaged_;
    ByElement<Pose> poses_{};
    ByElement<int> foes_{};
    ByElement<ElementSet> touching_;
    ByElement<ElementSet> joined_;
    std::array<int, 4> origin_{};
    std::array<int, 4> span_{};
    /// For each direction and each band of the table, the elements that reach at least that far that way.
    std::array<std::array<ElementSet, kMaxCells>, 4> reaching_;
};

}  // namespace aleator::dba
