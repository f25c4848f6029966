// Terrain by the dice. Every die is a D6, and neither side's half of the table is favoured.
#pragma once

#include <vector>

#include "core/common/dice/dice.hpp"
#include "core/dba/geometry.hpp"

namespace aleator::dba {

/// The table as seen from one edge.
class Frame {
  public:
    Frame(Table table, Direction edge) : table_(box_of(Rect{0, 0, table.width, table.depth})), edge_(edge) {}

    Direction forward() const { return opposite(edge_); }
    int width() const { return extent(table_, right_of(edge_)); }
    int depth() const { return extent(table_, edge_); }

    /// So far from the left of the edge, and so far into the table.
    Point at(int across, int in) const {
        return corner(table_, edge_, left_of(forward())) + toward(right_of(forward()), across) +
               toward(forward(), in);
    }
    Box box(const Rect& rect) const { return hull(Segment{at(rect.x0, rect.y0), at(rect.x1, rect.y1)}); }

    /// How far into the table an army's front stands.
    int front() const { return depth() / 2 - std::min(kHalfGap, depth() / 6); }

  private:
    static constexpr int kHalfGap = 250;

    Box table_;
    Direction edge_;
};

namespace landscape {

inline constexpr int kColumns = 6;
inline constexpr int kRows = 3;

struct Span {
    int from;
    int to;
};

/// A half to the whole of `room`, anywhere in it.
inline Span roll_span(Span room, Dice& dice) {
    const int length = (room.to - room.from) * (4 + dice.d6()) / 10;
    const int from = room.from + (room.to - room.from - length) * (dice.d6() - 1) / 5;
    return {from, from + length};
}

inline Terrain piece(const Frame& frame, TerrainKind kind, Span across, Span in) {
    Terrain terrain{kind, corners_of(rect_of(frame.box({across.from, in.from, across.to, in.to}))), {}};
    if (kind != TerrainKind::hill) return terrain;
    const int shoulder = (across.to - across.from) / 5;
    const int ridge = (in.from + in.to) / 2;
    terrain.crest = {frame.at(across.from + shoulder, ridge), frame.at(across.to - shoulder, ridge)};
    return terrain;
}

}  // namespace landscape

/// Each piece takes one of 18 plots, and is dropped if that is taken. A row of plots lies between the armies,
/// and a row behind the front of each, where only a hill reaches up to the army.
inline std::vector<Terrain> roll_terrain(const LandscapeRules& rules, const Frame& frame, Dice& dice) {
    using namespace landscape;
    std::vector<Terrain> terrain;
    std::array<std::array<bool, kRows>, kColumns> taken{};
    for (int count = 0; count < rules.pieces; ++count) {
        const TerrainKind kind = rules.kinds[dice.d6() - 1];
        const int column = dice.d6() - 1;
        const int place = dice.d6();
        const int row = (place + 2) / 4;  // The middle one on a 2 to 5.
        const bool steep = kind == TerrainKind::hill && rules.steep;
        const bool bad = is_bad_going(kind) || steep;
        if (bad && column / 2 == 1 && dice.d6() > rules.centre) continue;
        if (std::exchange(taken[column][row], true)) continue;

        const int front = frame.front();
        const Span rear = bad ? Span{0, 2 * front / 3} : Span{front / 2, front + kBaseWidth / 2};
        const Span between{front + kBaseWidth / 2, frame.depth() - front - kBaseWidth / 2};
        const Span across =
            roll_span({frame.width() * column / kColumns, frame.width() * (column + 1) / kColumns}, dice);
        Span in = roll_span(row == 1 ? between : rear, dice);
        if (row == 2) in = {frame.depth() - in.to, frame.depth() - in.from};
        terrain.push_back(piece(frame, kind, across, in));
        if (steep) terrain.push_back(piece(frame, TerrainKind::rough, across, in));
    }
    return terrain;
}

}  // namespace aleator::dba
