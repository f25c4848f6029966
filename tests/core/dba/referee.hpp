// Checks a battle from its log alone, under the default rules. It shares no geometry with the engine.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <set>
#include <vector>

#include "core/dba/log.hpp"

namespace aleator::dba {

class Referee {
  public:
    Referee(const Scenario& scenario, const Log& log) : scenario_(scenario), log_(log) {}

    void check(const Result& result) {
        first_ = scenario_.roll_for_first ? result.first : scenario_.first;
        for (const Event& event : log_.events) {
            if (event.bound != bound_) begin_bound(event.bound);
            std::visit([&](const auto& body) { see(body); }, event.body);
            ASSERT_FALSE(testing::Test::HasFailure())
                << "in bound " << bound_ << ", event " << &event - log_.events.data();
        }
        ASSERT_TRUE(std::holds_alternative<EndEvent>(log_.events.back().body));
        EXPECT_EQ(result.bounds, bound_);
        EXPECT_EQ(result.winner, std::get<EndEvent>(log_.events.back().body).winner);
        EXPECT_EQ(result.lost, (BySide<int>{losses(attacker), losses(defender)}));
        for (const ElementInfo& element : log_.elements) {
            EXPECT_EQ(table_.count(element.id) + removed_.count(element.id) + escaped_.count(element.id), 1U);
            EXPECT_EQ(is_lost(result.elements[element.id].fate), counts_as_lost(element));
        }
    }

  private:
    static int gap_x(const Rect& a, const Rect& b) { return std::max(a.x0 - b.x1, b.x0 - a.x1); }
    static int gap_y(const Rect& a, const Rect& b) { return std::max(a.y0 - b.y1, b.y0 - a.y1); }
    static bool overlap(const Rect& a, const Rect& b) { return gap_x(a, b) < 0 && gap_y(a, b) < 0; }
    static double apart(const Rect& a, const Rect& b) {
        return std::hypot(std::max(gap_x(a, b), 0), std::max(gap_y(a, b), 0));
    }

    /// Left, then right.
    static std::array<Point, 2> front_corners(const Placement& place) {
        const Rect& r = place.rect;
        const std::array<Point, 4> clockwise{{{r.x0, r.y1}, {r.x1, r.y1}, {r.x1, r.y0}, {r.x0, r.y0}}};
        return {clockwise[ordinal(place.facing)], clockwise[(ordinal(place.facing) + 1) % 4]};
    }

    static bool front_against(const Placement& place, const Placement& other) {
        const auto [left, right] = front_corners(place);
        const Rect edge{std::min(left.x, right.x), std::min(left.y, right.y), std::max(left.x, right.x),
                        std::max(left.y, right.y)};
        const auto is_corner = [&](Point point) {
            return (point.x == other.rect.x0 || point.x == other.rect.x1) &&
                   (point.y == other.rect.y0 || point.y == other.rect.y1);
        };
        const auto theirs = front_corners(other);
        const bool on_flank = (ordinal(place.facing) + ordinal(other.facing)) % 2 == 1;
        const bool lined_up =
            on_flank ? left == theirs[0] || left == theirs[1] || right == theirs[0] || right == theirs[1]
                     : is_corner(left) && is_corner(right);
        return lined_up && apart(edge, other.rect) == 0 &&
               std::min(gap_x(edge, other.rect), gap_y(edge, other.rect)) < 0;
    }

    const ElementInfo& info(int id) const { return log_.elements[id]; }
    const Troop& troop(int id) const { return scenario_.rules.troop(info(id).type); }
    Side moving_side() const { return bound_ % 2 == 1 ? first_ : enemy_of(first_); }

    bool counts_as_lost(const ElementInfo& element) {
        return removed_.contains(element.id) ||
               (status_[element.command] >= Status::destroyed && !escaped_.contains(element.id));
    }

    int losses(Side side) {
        return static_cast<int>(std::ranges::count_if(
            log_.elements, [&](const ElementInfo& e) { return e.side == side && counts_as_lost(e); }));
    }

    static double equivalents(const ElementInfo& element) {
        using enum TroopType;
        const auto is = [&](TroopType a, TroopType b) { return element.type == a || element.type == b; };
        const bool superior = element.grade == Grade::superior;
        if (element.general) return 4;
        if (element.type == kn || (superior && is(cv, bd))) return 2;
        return is(ps, hd) || (!superior && is(wb, ax)) ? 0.5 : 1;
    }

    Status dbmm_status_due(int command) const {
        double size = 0;
        double lost = 0;
        for (const ElementInfo& element : log_.elements) {
            if (element.command != command) continue;
            size += equivalents(element);
            if (removed_.contains(element.id)) lost += equivalents(element);
        }
        if (4 * lost <= size) return Status::steady;
        if (3 * lost <= size) return Status::demoralized;
        return 2 * lost <= size ? Status::destroyed : Status::shattered;
    }

    bool is_dbmm() const { return scenario_.rules.preset == Preset::dbmm; }

    Status status_due(int command) const {
        if (is_dbmm()) return dbmm_status_due(command);
        int size = 0;
        int lost = 0;
        for (const ElementInfo& element : log_.elements) {
            if (element.command != command) continue;
            ++size;
            lost += static_cast<int>(removed_.count(element.id));
        }
        if (!scenario_.rules.morale.enabled || 4 * lost < size) return Status::steady;
        if (3 * lost < size) return Status::disorganized;
        return 2 * lost < size ? Status::demoralized : Status::destroyed;
    }

    bool in_close_combat(int id) const {
        return std::ranges::any_of(table_, [&](const auto& other) {
            return info(other.first).side != info(id).side &&
                   (front_against(table_.at(id), other.second) || front_against(other.second, table_.at(id)));
        });
    }

    void begin_bound(int bound) {
        EXPECT_EQ(bound, bound_ + 1);
        EXPECT_LE(bound, scenario_.max_bounds);
        bound_ = bound;
        marches_.clear();
        moved_.clear();
        fought_.clear();
    }

    void expect_alone(int id) const {
        for (const auto& [other, place] : table_) {
            EXPECT_TRUE(other == id || !overlap(place.rect, table_.at(id).rect))
                << id << " overlaps " << other;
        }
    }

    void expect_within_move(const MoveEvent& move, const Step& step) const {
        const bool reforms = move.manoeuvre == Manoeuvre::column || move.manoeuvre == Manoeuvre::line;
        if (move.manoeuvre == Manoeuvre::about || move.manoeuvre == Manoeuvre::onto_flank ||
            (reforms && move.march))
            return;
        const bool across_is_x = ordinal(step.to.facing) % 2 == 0;
        const int slide = move.march ? 0 : 40;
        for (const int side : {0, 1}) {
            const int dx = std::abs(front_corners(step.to)[side].x - front_corners(step.from)[side].x);
            const int dy = std::abs(front_corners(step.to)[side].y - front_corners(step.from)[side].y);
            EXPECT_LE(std::hypot(std::max((across_is_x ? dx : dy) - slide, 0), across_is_x ? dy : dx),
                      (troop(step.id).move + (info(step.id).grade == Grade::fast ? 50 : 0)) * move.moves)
                << step.id;
        }
    }

    void expect_far_from_enemy(const Step& step) const {
        for (const auto& [other, place] : table_) {
            if (info(other).side == info(step.id).side) continue;
            EXPECT_GE(std::min(apart(step.from.rect, place.rect), apart(step.to.rect, place.rect)), 400);
        }
    }

    void see_step(const MoveEvent& move, const Step& step) {
        EXPECT_EQ(info(step.id).command, move.command);
        EXPECT_TRUE(table_.at(step.id) == step.from);
        EXPECT_FALSE(in_close_combat(step.id));
        EXPECT_GT(bound_, unhorsed_until_[step.id]);
        EXPECT_FALSE(moved_.contains(step.id));
        expect_within_move(move, step);
        if (move.march) {
            EXPECT_LE(marches_[step.id] += move.moves, 4);
            EXPECT_GE(move.cost, move.moves + std::min(marches_[step.id] - 2, move.moves));
            expect_far_from_enemy(step);
        } else {
            EXPECT_EQ(marches_[step.id], 0);
            moved_.insert(step.id);
        }
        for (const MarkerInfo& marker : log_.markers) {
            if (overlap(step.to.rect, marker.rect) && !overlap(step.from.rect, marker.rect))
                untested_.emplace(step.id, marker.id);
        }
    }

    void see(const MoveEvent& move) {
        EXPECT_EQ(move.command, command_);
        EXPECT_GE(move.cost, 1);
        EXPECT_GE(pips_ -= move.cost, 0);
        for (const Step& step : move.elements) see_step(move, step);
        for (const Step& step : move.elements) table_[step.id] = step.to;
        for (const Step& step : move.elements) expect_alone(step.id);
    }

    void see(const PipsEvent& roll) {
        EXPECT_EQ(std::ranges::find(log_.elements, roll.command, &ElementInfo::command)->side, moving_side());
        EXPECT_NE(status_[roll.command], Status::destroyed);
        EXPECT_EQ(roll.pips, roll.die - (is_dbmm() || status_[roll.command] == Status::steady ? 0 : 1));
        command_ = roll.command;
        pips_ = roll.pips;
    }

    void see(const DisplaceEvent& shift) {
        EXPECT_TRUE(table_.at(shift.element) == shift.from);
        table_[shift.element] = shift.to;
        expect_alone(shift.element);
    }

    void see(const PitEvent& pit) {
        EXPECT_EQ(pit.real,
                  std::ranges::any_of(pit.markers, [&](int id) { return log_.markers[id].real == true; }));
        EXPECT_EQ(pit.die.has_value(), pit.real && troop(pit.element).mounted);
        for (const int marker : pit.markers) untested_.erase({pit.element, marker});
        if (pit.result == PitResult::dismounted) unhorsed_until_[pit.element] = bound_ + 2;
    }

    void see_positions(const CombatEvent& combat) {
        const int first = combat.sides[0].element;
        const int second = combat.sides[1].element;
        EXPECT_NE(info(first).side, info(second).side);
        if (combat.shooting) {
            EXPECT_LE(apart(table_.at(first).rect, table_.at(second).rect), troop(first).range);
            return;
        }
        EXPECT_TRUE(front_against(table_.at(first), table_.at(second)) ||
                    front_against(table_.at(second), table_.at(first)));
        EXPECT_TRUE(fought_.insert(first).second && fought_.insert(second).second);
    }

    void see(const CombatEvent& combat) {
        see_positions(combat);
        for (const Combatant& side : combat.sides) {
            int total = side.factor + side.die;
            for (const int value : side.modifiers) total += value;
            EXPECT_EQ(side.total, total);
        }
        const auto& [first, second] = combat.sides;
        const int loser = first.total < second.total ? first.element : second.element;
        EXPECT_EQ(combat.loser, first.total == second.total ? std::nullopt : std::optional(loser));
    }

    void see(const LostEvent& loss) {
        EXPECT_EQ(table_.erase(loss.element), 1U);
        removed_.insert(loss.element);
    }

    void see(const EscapedEvent& escape) {
        EXPECT_TRUE(scenario_.armies[info(escape.element).side].escape);
        EXPECT_EQ(table_.erase(escape.element), 1U);
        escaped_.insert(escape.element);
    }

    void see(const StatusEvent& change) { status_[change.command] = change.status; }

    void see(const FrameEvent& frame) {
        std::map<int, Placement> shown;
        for (const auto& [id, rect, facing] : frame.elements) {
            shown[id] = {rect, facing};
            EXPECT_TRUE(rect.x0 >= 0 && rect.y0 >= 0 && rect.x1 <= scenario_.table.width &&
                        rect.y1 <= scenario_.table.depth);
            EXPECT_EQ((rect.x1 - rect.x0) * (rect.y1 - rect.y0), 80 * troop(id).depth);
        }
        if (bound_ == 0) table_ = shown;
        EXPECT_TRUE(shown == table_);
        EXPECT_TRUE(untested_.empty());
        for (int command = 0; command <= log_.elements.back().command; ++command)
            EXPECT_EQ(status_[command], status_due(command));
    }

    void see(const EndEvent& end) {
        if (end.reason == Ending::objective || end.reason == Ending::time) {
            EXPECT_EQ(bound_, scenario_.max_bounds);
        }
        if (scenario_.rules.victory.rule != VictoryRule::half) return;
        for (const Side side : kSides) {
            const bool broken = 2 * std::ptrdiff_t{losses(side)} >=
                                std::ranges::count(log_.elements, side, &ElementInfo::side);
            EXPECT_EQ(broken, end.reason == Ending::losses && end.winner != victory_for(side));
        }
    }

    const Scenario& scenario_;
    const Log& log_;
    Side first_ = attacker;
    int bound_ = 0;
    int command_ = -1;
    int pips_ = 0;
    std::map<int, Placement> table_;
    std::map<int, Status> status_;
    std::map<int, int> marches_;
    std::map<int, int> unhorsed_until_;
    std::set<int> moved_;
    std::set<int> fought_;
    std::set<int> removed_;
    std::set<int> escaped_;
    std::set<std::pair<int, int>>
        untested_;  ///< Elements that have moved onto markers, awaiting a pit event.
};

}  // namespace aleator::dba
