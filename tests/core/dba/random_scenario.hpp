// Seeded scenarios with every troop type, doctrine and kind of terrain, and any scenario turned round.
#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include "core/dba/dba.hpp"
#include "tests/core/dba/scenarios.hpp"

namespace aleator::dba {

class ScenarioMaker {
  public:
    explicit ScenarioMaker(std::uint64_t seed) : dice_(seed, 0) {}

    /// Draws until one is legal.
    Scenario make() {
        for (;;) {
            Scenario scenario = draw();
            try {
                const CompiledScenario checked(scenario);
                return scenario;
            } catch (const std::invalid_argument&) {
                continue;
            }
        }
    }

    /// With its distances at the ends of what `validate` allows.
    Scenario make_extreme() {
        Scenario scenario = make();
        const auto vary = [&](int& value, int low, int high) {
            value = std::array{low, value, value, high}[between(0, 3)];
        };
        Rules& rules = scenario.rules;
        for (Troop& troop : rules.troops) {
            vary(troop.move, 1, 2000);
            vary(troop.bad_going_move, 1, 2000);
            vary(troop.range, 0, kMaxTableSide);
            vary(troop.depth, 10, 10);
        }
        vary(rules.march.distance, 1, kMaxTableSide);
        vary(rules.march.limit, 0, 6);
        for (int* value :
             {&rules.zone_of_control, &rules.shooting_arc, &rules.pits.slowing, &rules.pits.recoil})
            vary(*value, 0, 2000);
        rules.pits.foot = any<PitResult>(kNames<PitResult>);
        return scenario;
    }

  private:
    int between(int low, int high) { return low + dice_.roll(high - low + 1) - 1; }

    template <class Enum, std::size_t Count>
    Enum any(const Names<Count>& /*names*/) {
        return static_cast<Enum>(between(0, Count - 1));
    }

    Point anywhere(int margin) { return {between(margin, size_ - margin), between(margin, size_ - margin)}; }

    Terrain feature() {
        const Point centre = anywhere(200);
        Terrain result{any<TerrainKind>(kNames<TerrainKind>), {}, std::nullopt};
        for (const Direction way : kDirections) {
            result.polygon.push_back(centre + toward(way, between(30, 200)));
            result.polygon.push_back(centre + toward(way, between(20, 140)) +
                                     toward(right_of(way), between(20, 140)));
        }
        if (result.kind == TerrainKind::hill) result.crest = {result.polygon[0], result.polygon[4]};
        return result;
    }

    void add_ranks(Command& corps, Point at, Direction facing) {
        Line rank{std::vector<Element>(between(2, 6)), at, facing};
        for (int ranks = between(1, 2); ranks > 0; --ranks) {
            int depth = 0;
            for (Element& element : rank.elements) {
                element.type = any<TroopType>(kNames<TroopType>);
                depth = std::max(depth, rules_.troop(element.type).depth);
            }
            corps.lines.push_back(rank);
            rank.at = rank.at - toward(facing, depth);
        }
    }

    Army army(Direction edge, const std::string& name) {
        Army result{
            name, edge, rect_of(beyond(shifted(box_of(Rect{0, 0, size_, size_}), edge, -100), edge, 100)),
            {},   {},   {}};
        const int count = between(1, 3);
        for (int i = 0; i < count; ++i) {
            Command corps = command(name + std::to_string(i), any<DoctrineName>(kNames<DoctrineName>), {});
            if (between(0, 1) == 0) corps.doctrine.name = DoctrineName::advance;
            corps.doctrine.bound = between(1, 30);
            const Point at = Point{size_ / 2, size_ / 2} + toward(edge, between(100, 450)) +
                             toward(right_of(edge), (2 * i - count + 1) * 250 + between(-40, 40));
            add_ranks(corps, at, between(0, 3) == 0 ? any<Direction>(kNames<Direction>) : opposite(edge));
            corps.lines[0].elements[1].general = true;
            if (i > 0 && between(0, 3) == 0) corps.wait = {result.commands[0].name, Status::disorganized, 9};
            if (between(0, 3) == 0) corps.ammunition = between(0, 5);
            result.commands.push_back(corps);
        }
        return result;
    }

    Scenario draw() {
        size_ = between(1600, 2000);
        Scenario scenario = open_table(size_, size_);
        scenario.rules = rules_ = default_rules(any<Edition>(kNames<Edition>));
        scenario.rules.victory.rule = between(0, 4) == 0 ? VictoryRule::dba : VictoryRule::half;
        scenario.first = kSides[between(0, 1)];
        scenario.max_bounds = 40;
        for (int count = between(0, 5); count > 0; --count) scenario.terrain.push_back(feature());
        const auto edge = any<Direction>(kNames<Direction>);
        scenario.armies = {army(edge, "A"), army(opposite(edge), "D")};
        Pits& pits = scenario.pits.emplace_back(Pits{kSides[between(0, 1)], between(0, 12), {}});
        const Point start = anywhere(600);
        for (int i = 0; i < 12; ++i)
            pits.markers.push_back(start + Point{i % 6 * kMarkerWidth, i / 6 * kMarkerDepth});
        return scenario;
    }

    TrialDice dice_;
    Rules rules_;
    int size_ = 0;
};

/// The attackers all advance at once, and the defenders all hold.
inline Scenario as_assault(Scenario scenario) {
    for (const Side side : kSides) {
        for (Command& corps : scenario.armies[side].commands) {
            corps.doctrine.name = side == attacker ? DoctrineName::advance : DoctrineName::hold;
            corps.wait.reset();
        }
    }
    scenario.max_bounds = 80;
    return scenario;
}

/// The same scenario seen from the other side of the table, with the sides and the first move swapped.
inline Scenario turned_half_round(Scenario scenario) {
    const Point far{scenario.table.width, scenario.table.depth};
    scenario.first = enemy_of(scenario.first);
    std::swap(scenario.armies[attacker], scenario.armies[defender]);
    for (Terrain& feature : scenario.terrain) {
        for (Point& point : feature.polygon) point = far - point;
        if (const auto crest = feature.crest) feature.crest = {far - crest->from, far - crest->to};
    }
    for (Pits& pits : scenario.pits) {
        pits.owner = enemy_of(pits.owner);
        for (Point& corner : pits.markers) corner = far - corner - Point{kMarkerWidth, kMarkerDepth};
    }
    for (Army& army : scenario.armies) {
        army.edge = opposite(army.edge);
        if (const auto area = army.escape)
            army.escape = {far.x - area->x1, far.y - area->y1, far.x - area->x0, far.y - area->y0};
        for (Command& corps : army.commands) {
            for (Line& rank : corps.lines) rank = {rank.elements, far - rank.at, opposite(rank.facing)};
        }
    }
    return scenario;
}

}  // namespace aleator::dba
