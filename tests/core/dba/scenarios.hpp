// The example scenarios, for the tests and the benchmarks, and a shorthand for writing more.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/dba/file.hpp"
#include "core/dba/lists.hpp"

namespace aleator::dba {

/// A line as a scenario file spells it, such as "Kn Kn(S)* Cb".
inline Line line(std::string_view elements, Point at, Direction facing) {
    return {elements_in(elements), at, facing};
}

inline Command command(std::string name, DoctrineName doctrine, std::vector<Line> lines) {
    Command result;
    result.name = std::move(name);
    result.doctrine.name = doctrine;
    result.lines = std::move(lines);
    return result;
}

inline Terrain patch(TerrainKind kind, const Rect& rect, std::optional<Segment> crest = std::nullopt) {
    return {kind, corners_of(rect), crest};
}

/// A bare table, with the attacker in the south.
inline Scenario open_table(int width = 2400, int depth = 2400) {
    Scenario scenario;
    scenario.table = {width, depth};
    scenario.armies[attacker].edge = Direction::south;
    scenario.armies[defender].edge = Direction::north;
    return scenario;
}

/// Morlaix, 30 September 1342: our reconstruction, as the original's element counts and map are lost.
inline Scenario morlaix(Edition edition = Edition::v1_1) {
    using enum TerrainKind;
    using enum DoctrineName;
    constexpr Direction kNorth = Direction::north;
    Scenario scenario = open_table();
    scenario.rules = default_rules(edition);
    scenario.objective = {500, 1850, 1900, 2100};
    scenario.terrain = {patch(hill, {500, 1700, 1900, 2100}, Segment{{500, 2000}, {1900, 2000}}),
                        patch(wood, {0, 2100, 2400, 2400}),
                        patch(road, {1180, 0, 1220, 2400}),
                        patch(field, {100, 1600, 500, 2100}),
                        patch(field, {1900, 1600, 2300, 2100}),
                        patch(village, {1900, 200, 2300, 450}),
                        patch(graveyard, {1900, 450, 2300, 600})};
    scenario.pits = {{defender, 10, {}}};
    for (int x = 560; x < 1840; x += kMarkerWidth) scenario.pits[0].markers.push_back({x, 1660});

    Army& french = scenario.armies[attacker];
    french.name = "French";
    french.commands = {
        command("First battle", advance, {line("Cb Hd Hd Kn* Hd Hd Cb Cb", {1200, 1100}, kNorth)}),
        command("Second battle", advance, {line("Kn Kn Kn* Kn Kn Kn", {1200, 700}, kNorth)}),
        command("Third battle", advance,
                {line("Cb Cb Kn Kn Kn Kn Kn* Kn Kn Kn Kn Cb Cb Cb", {1200, 300}, kNorth),
                 line("Hd Hd Hd Hd Hd Hd Hd Hd", {1200, 240}, kNorth),
                 line("Hd Hd Hd Hd Hd Hd Hd Hd", {1200, 180}, kNorth)})};
    french.commands[1].wait = {"First battle", Status::demoralized, 15};
    french.commands[2].wait = {"Second battle", Status::demoralized, 29};

    Army& english = scenario.armies[defender];
    english.name = "English";
    english.escape = {0, 2100, 2400, 2400};
    // They face south, so a line's left is its east end.
    english.commands = {
        command("Northampton", hold, {line("Bd Bd* Bd Bw Bw Bw Bw Bw", {880, 1850}, Direction::south)}),
        command("Derby", hold, {line("Bw Bw Bw Bw Bw Bd Bd* Bd", {1520, 1850}, Direction::south)})};
    return scenario;
}

/// Two battles of Morlaix side by side, fought as one: twice the table, the commands and the elements.
inline Scenario morlaix_doubled() {
    const Scenario half = morlaix();
    const int shift = half.table.width;
    const auto moved = [&](Point point) { return Point{point.x + shift, point.y}; };
    Scenario whole = half;
    whole.table.width += shift;
    whole.objective = {500, 1850, 1900 + shift, 2100};
    whole.armies[defender].escape = {0, 2100, 2400 + shift, 2400};
    for (Terrain feature : half.terrain) {
        std::ranges::transform(feature.polygon, feature.polygon.begin(), moved);
        if (feature.crest) feature.crest = {moved(feature.crest->from), moved(feature.crest->to)};
        whole.terrain.push_back(feature);
    }
    Pits& pits = whole.pits.emplace_back(half.pits[0]);
    std::ranges::transform(pits.markers, pits.markers.begin(), moved);
    for (const Side side : kSides) {
        for (Command twin : half.armies[side].commands) {
            twin.name += ", east";
            if (twin.wait && twin.wait->command) *twin.wait->command += ", east";
            for (Line& rank : twin.lines) rank.at = moved(rank.at);
            whole.armies[side].commands.push_back(twin);
        }
    }
    return whole;
}

/// Twelve elements a side on a small table, under DBA's own victory rule and without command morale.
inline Scenario standard_game() {
    using enum TerrainKind;
    constexpr Direction kNorth = Direction::north;
    constexpr Direction kSouth = Direction::south;
    Scenario scenario = open_table(1600, 1200);
    scenario.max_bounds = 60;
    scenario.rules.victory.rule = VictoryRule::dba;
    scenario.rules.morale.enabled = false;
    scenario.terrain = {{wood, {{60, 480}, {240, 440}, {320, 600}, {220, 760}, {60, 720}}, std::nullopt},
                        patch(hill, {1280, 700, 1560, 960}, Segment{{1320, 830}, {1520, 830}})};
    scenario.armies[attacker].name = "Romans";
    scenario.armies[attacker].commands = {command(
        "Consul", DoctrineName::advance,
        {line("Ps Ps Bd Bd Bd Bd Bd Bd Sp Sp", {720, 240}, kNorth), line("Cv* Cv", {1200, 240}, kNorth)})};
    scenario.armies[defender].name = "Carthaginians";
    scenario.armies[defender].commands = {
        command("Hannibal", DoctrineName::advance,
                {line("LH Cv Cv* El Sp Sp Sp Wb Wb Ax Ps Ps", {800, 960}, kSouth)})};
    return scenario;
}

/// Mounted wings ride round a marsh and a lake, to take a pike and bow army on a hill in both flanks.
inline Scenario flank_attack() {
    using enum TerrainKind;
    using enum DoctrineName;
    constexpr Direction kNorth = Direction::north;
    constexpr Direction kSouth = Direction::south;
    Scenario scenario = open_table(2600, 1800);
    scenario.terrain = {
        patch(hill, {900, 1150, 1500, 1550}, Segment{{950, 1400}, {1450, 1400}}),
        {marsh, {{620, 700}, {800, 660}, {860, 820}, {700, 900}}, std::nullopt},
        {wood, {{60, 1300}, {260, 1260}, {340, 1500}, {200, 1700}, {40, 1600}}, std::nullopt},
        {impassable, {{1640, 640}, {1800, 580}, {1900, 700}, {1820, 860}, {1660, 820}}, std::nullopt},
        patch(village, {1640, 1560, 1840, 1760}),
        patch(road, {0, 980, 2600, 1020})};
    scenario.armies[attacker].name = "Raiders";
    scenario.armies[attacker].commands = {
        command("Left wing", flank, {line("LH LH Cv* Cv", {560, 300}, kNorth)}),
        command("Centre", advance,
                {line("Ax Wb Wb Bd Bd* Bd Ax Ax", {1200, 340}, kNorth), line("Wb Wb", {1040, 310}, kNorth)}),
        command("Right wing", flank, {line("Kn Kn* Cv LH", {1800, 300}, kNorth)})};
    scenario.armies[attacker].commands[1].wait = {std::nullopt, Status::steady, 5};
    scenario.armies[defender].name = "Townsmen";
    scenario.armies[defender].commands = {
        command("Phalanx", hold,
                {line("Ps Ax Bw Pk Pk* Pk Pk Bw Bw Sp Sp", {1280, 1240}, kSouth),
                 line("Pk Pk Pk Pk", {1320, 1270}, kSouth)}),
        command("Reserve", advance, {line("Cv Kn* Kn Cv", {1200, 1600}, kSouth)})};
    scenario.armies[defender].commands[1].wait = {"Phalanx", Status::disorganized, 12};
    return scenario;
}

/// The example army of "For myself and for the Empire!", brought up to 350 AP.
inline ArmyList legions() {
    using enum TroopType;
    return {{bd, Grade::ordinary, true, 16},
            {ax, Grade::superior, true, 16},
            {cv, Grade::ordinary, true, 8},
            {lh, Grade::ordinary, false, 2},
            {cv, Grade::ordinary, true, 3, true}};
}

}  // namespace aleator::dba
