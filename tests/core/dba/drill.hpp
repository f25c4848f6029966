// A battle played by hand, one order and one scripted die at a time.
#pragma once

#include <gtest/gtest.h>

#include <ostream>
#include <vector>

#include "core/dba/players/script.hpp"
#include "tests/core/dba/scenarios.hpp"
#include "tests/support/scripted_dice.hpp"

namespace aleator::dba {

inline constexpr Direction kNorth = Direction::north;
inline constexpr Direction kEast = Direction::east;
inline constexpr Direction kSouth = Direction::south;
inline constexpr Direction kWest = Direction::west;

inline std::ostream& operator<<(std::ostream& out, const Rect& rect) {
    return out << '[' << rect.x0 << ", " << rect.y0 << ", " << rect.x1 << ", " << rect.y1 << ']';
}

inline Line blades_at(int x, int y) { return line("Bd", {x, y}, kSouth); }

/// One command a side. One that lists no general gets him with a large reserve at its own table edge, so that
/// neither his +1 nor morale comes into it.
inline Scenario skirmish(const std::vector<Line>& attackers, const std::vector<Line>& defenders) {
    Scenario scenario = open_table();
    for (const Side side : kSides) {
        std::vector<Line> lines = side == attacker ? attackers : defenders;
        const auto is_led = [](const Line& rank) {
            return std::ranges::any_of(rank.elements, &Element::general);
        };
        if (std::ranges::none_of(lines, is_led)) {
            lines.push_back(line("Bd Bd Bd Bd Bd Bd* Bd Bd Bd Bd Bd Bd",
                                 {1200, side == attacker ? 100 : 2300}, side == attacker ? kNorth : kSouth));
        }
        scenario.armies[side].commands = {command(std::string(name_of(side)), DoctrineName::hold, lines)};
    }
    return scenario;
}

template <class Body>
std::vector<Body> events_of(const Log& log) {
    std::vector<Body> found;
    for (const Event& event : log.events) {
        if (const auto* body = std::get_if<Body>(&event.body)) found.push_back(*body);
    }
    return found;
}

/// The attacker's elements are numbered from 0, and the defender's from `foe(0)`.
class Drill {
  public:
    explicit Drill(const Scenario& scenario) {
        compile(scenario, setup_);
        set_table(battle_, setup_);
    }
    Drill(const std::vector<Line>& attackers, const std::vector<Line>& defenders)
        : Drill(skirmish(attackers, defenders)) {}

    int foe(int position) const { return setup_.board.armies[attacker].size + position; }

    /// Starts the next bound, with this PIP die for the moving side's first command.
    void begin(int die = 6) {
        begin_bound(battle_);
        dice_.add({die});
        EXPECT_TRUE(next_command(battle_));
    }
    Fault order(const Order& order, std::initializer_list<int> dice = {}) {
        dice_.add(dice);
        const Fault fault = execute(battle_, order);
        EXPECT_TRUE(dice_.spent());
        return fault;
    }
    /// Moves one element so that the middle of its front edge is `at`.
    Fault move(int id, Point at, Direction facing, bool march = false) {
        const int depth = field().pose(id).depth();
        return order(Order::single(id, pose_with_front_at(at, facing, depth)).marching(march));
    }
    /// Ends the bound, which must use exactly these dice.
    void finish(std::initializer_list<int> dice = {}) {
        dice_.add(dice);
        finish_bound(battle_);
        EXPECT_TRUE(dice_.spent());
    }
    /// A whole bound in which nobody moves.
    void stand(std::initializer_list<int> dice = {}) {
        begin();
        finish(dice);
    }
    void kill(int id, std::initializer_list<int> dice = {}) {
        dice_.add(dice);
        lose(battle_, id, Fate::combat);
        EXPECT_TRUE(dice_.spent());
    }

    /// Ends the bound without any fighting.
    void judge() { judge_end_of_bound(battle_); }

    Battle& battle() { return battle_; }
    const Battlefield& field() const { return battle_.field; }
    const Result& result() const { return battle_.result; }
    bool over() const { return state_.over; }
    int pips() const { return field().pips; }
    Rect rect(int id) const { return rect_of(field().box(id)); }
    Point front(int id) const { return middle_of_edge(field().box(id), facing(id)); }
    Direction facing(int id) const { return field().pose(id).facing; }
    Fate fate(int id) const { return result().elements[id].fate; }

    template <class Body>
    std::vector<Body> events() const {
        return events_of<Body>(log_);
    }
    template <class Body>
    Body last() const {
        const std::vector<Body> all = events<Body>();
        return all.at(all.size() - 1);
    }

  private:
    Setup setup_;
    ScriptedDice dice_{};
    Log log_;
    State state_;
    Battle battle_{state_, dice_, &log_};
};

inline int modifier(const Combatant& side, Modifier which) { return side.modifiers[ordinal(which)]; }

}  // namespace aleator::dba
