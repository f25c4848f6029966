#include "core/campaigns/excidio/map.hpp"

#include <utility>

namespace aleator::excidio {
namespace {

void require_land(const Map& map, Hex hex, const Path& path) {
    if (!map.contains(hex))
        path.refuse(label(hex) + " is off the map", "give a column and a row that the terrain has");
    if (map.is_passable(hex)) return;
    path.refuse(label(hex) + " is " + (map.terrain(hex) == Terrain::sea ? "sea" : "a peak"),
                "use another hex, or change the terrain there");
}

}  // namespace

Map::Map(Chart chart) : structures_(std::move(chart.structures)) {
    lay_terrain(chart.terrain);
    Path("map.structures").require_count(structures_.size(), 2, kMaxStructures, "structures");
    covers_.resize(cells_.size());
    for (int structure = 0; structure < count(structures_); ++structure) place(structure);
    for (const Road& road : chart.roads) lay_road(road);
    find_stretches();
}

void Map::lay_terrain(const std::vector<std::string>& rows) {
    const Path path("map.terrain");
    path.require_count(rows.size(), 1, kMaxMapSide, "rows");
    path.require_count(rows[0].size(), 1, kMaxMapSide, "columns");
    rows_ = count(rows);
    columns_ = count(rows[0]);
    cells_.resize((columns_ + 2) * kColumn + 1);
    for (int row = 1; row <= rows_; ++row) {
        const std::string& letters = rows[row - 1];
        if (const std::size_t at = letters.find_first_not_of(kTerrainLetters); at != std::string::npos) {
            path.refuse("the letter in row " + std::to_string(row) + ", column " + std::to_string(at + 1) +
                            " is no terrain",
                        "use one of " + std::string(kTerrainLetters));
        }
        if (count(letters) != columns_) {
            path.refuse("row " + std::to_string(row) + " has " + std::to_string(letters.size()) +
                            " letters, and row 1 has " + std::to_string(columns_),
                        "make them equal, with . for sea");
        }
        for (int column = 1; column <= columns_; ++column) {
            cells_[column * kColumn + row].terrain =
                static_cast<Terrain>(kTerrainLetters.find(letters[column - 1]));
        }
    }
}

void Map::place(int structure) {
    const auto& [name, kind, hex] = structures_[structure];
    const Path structures("map.structures");
    require_land(*this, hex, structures / name);
    if (const int other = std::exchange(cells_[hex].structure, structure); other != kNone) {
        (structures / name)
            .refuse(label(hex) + " already holds " + structures_[other].name, "move one of them");
    }
    const Traits its = traits(kind);
    std::vector<Hex>& zone = zones_.emplace_back();
    for (int across = -its.zone; across <= its.zone; ++across) {
        for (int down = -its.zone; down <= its.zone; ++down) {
            const Hex near = hex + across * kColumn + down;
            if (!contains(near) || !is_passable(near) || distance(hex, near) > its.zone) continue;
            zone.push_back(near);
            covers_[near].push_back({structure, its.effect, its.points >> distance(hex, near)});
            if (its.effect == Effect::sanctuary) cells_[near].is_sanctuary = true;
        }
    }
}

void Map::lay_road(const Road& road) {
    const Path roads("map.roads");
    const Path path = roads / road.name;
    if (road.hexes.size() < 2) path.refuse("this road goes nowhere", "give two places or more");
    for (const Hex hex : road.hexes) require_land(*this, hex, path);
    for (std::size_t at = 1; at < road.hexes.size(); ++at) {
        const Hex from = road.hexes[at - 1];
        const Hex to = road.hexes[at];
        if (distance(from, to) != 1) path.refuse(label(from) + " does not touch " + label(to), "join them");
        for (const int hour : kHours) {
            const auto exit = static_cast<std::uint8_t>(1 << hour / 2);
            if (neighbour(from, hour) == to) cells_[from].exits |= exit;
            if (neighbour(to, hour) == from) cells_[to].exits |= exit;
        }
    }
}

void Map::find_stretches() {
    std::vector<bool> seen(cells_.size());
    for (Hex first = 0; first < size(); ++first) {
        if (seen[first] || !has_road(first) || structure_at(first) != kNone) continue;
        Stretch stretch{{first}, {}};
        seen[first] = true;
        for (std::size_t at = 0; at < stretch.hexes.size(); ++at) {
            for (const int hour : kHours) {
                const Hex next = neighbour(stretch.hexes[at], hour);
                if (!road_leaves(stretch.hexes[at], hour) || seen[next]) continue;
                if (const int end = structure_at(next); end == kNone) {
                    seen[next] = true;
                    stretch.hexes.push_back(next);
                } else if (!has(stretch.ends, end)) {
                    stretch.ends.push_back(end);
                }
            }
        }
        stretches_.push_back(std::move(stretch));
    }
}

std::vector<bool> Map::reachable(Hex from) const {
    std::vector<bool> seen(cells_.size());
    for (std::vector<Hex> open{from}; !open.empty();) {
        const Hex hex = open.back();
        open.pop_back();
        if (seen[hex] || !is_passable(hex)) continue;
        seen[hex] = true;
        for (const int hour : kHours) open.push_back(neighbour(hex, hour));
    }
    return seen;
}

std::string Map::describe(Hex hex) const {
    if (!contains(hex) || structure_at(hex) == kNone) return label(hex);
    return label(hex) + " (" + structures_[structure_at(hex)].name + ")";
}

}  // namespace aleator::excidio
