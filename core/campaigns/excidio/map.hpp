// The ground, the roads and the structures: all of the map that no round changes.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/campaigns/excidio/hex.hpp"
#include "core/common/schema.hpp"

namespace aleator::excidio {

inline constexpr int kNone = -1;
inline constexpr int kMaxStructures = 2000;

template <class Range>
int count(const Range& range) {
    return static_cast<int>(range.size());
}

template <class Range, class Value>
bool has(const Range& range, const Value& value) {
    return std::ranges::find(range, value) != range.end();
}

/// They stand in falling priority as a battlefield. The last two are impassable.
enum class Terrain : std::uint8_t {
    farmland,
    grassland,
    light_woods,
    hills,
    dense_woods,
    marsh,
    mountain,
    evergreen_mountain,
    peak,
    sea
};
constexpr auto names_of(Terrain /*any*/) {
    return spelt("farmland", "grassland", "light_woods", "hills", "dense_woods", "marsh", "mountain",
                 "evergreen_mountain", "peak", "sea");
}
inline constexpr std::string_view kTerrainLetters = "fgwhWmME^.";
inline constexpr int kPassableTerrains = 8;

enum class Kind : std::uint8_t {
    tower,
    fort,
    fortress,
    villa,
    village,
    town,
    capital,
    city,
    fort_ruins,
    city_ruins,
    hillfort,
    monastery,
    mine
};
constexpr auto names_of(Kind /*any*/) {
    return spelt("tower", "fort", "fortress", "villa", "village", "town", "capital", "city", "fort_ruins",
                 "city_ruins", "hillfort", "monastery", "mine");
}

enum class Effect : std::uint8_t { support, recovery, haunting, sanctuary, mercenaries };

struct Traits {
    Effect effect;
    int zone;        ///< Its zone of control reaches this far.
    int points;      ///< It gives these FP in its own hex. They halve with each hex further off.
    bool is_refuge;  ///< A beaten army may be placed here.
};

constexpr Traits traits(Kind kind) {
    using enum Effect;
    constexpr std::array<Traits, kNames<Kind>.size()> kTraits{{
        {support, 0, 20, true},      // tower
        {support, 1, 40, true},      // fort
        {support, 2, 80, true},      // fortress
        {recovery, 0, 1, false},     // villa
        {recovery, 0, 2, false},     // village
        {recovery, 1, 4, true},      // town
        {recovery, 1, 8, true},      // capital
        {recovery, 2, 16, true},     // city
        {haunting, 0, 20, false},    // fort ruins
        {haunting, 1, 40, false},    // city ruins
        {sanctuary, 0, 0, false},    // hillfort
        {sanctuary, 1, 0, false},    // monastery
        {mercenaries, 0, 0, false},  // mine
    }};
    return kTraits[ordinal(kind)];
}

struct Structure {
    std::string name;
    Kind kind = Kind::village;
    Hex hex = kNowhere;

    Fields fields() { return fields_of("name"_key(name), "kind"_key(kind), "hex"_key(hex)); }
};

struct Road {
    std::string name;
    std::vector<Hex> hexes;  ///< Each touches the last.

    Fields fields() { return fields_of("name"_key(name), "hexes"_key(hexes)); }
};

/// A map as a scenario gives it.
struct Chart {
    std::vector<std::string> terrain;  ///< These are rows of `kTerrainLetters`, from the north.
    std::vector<Structure> structures;
    std::vector<Road> roads;

    Fields fields() {
        return fields_of("terrain"_key(terrain), "structures"_key(structures), "roads"_key(roads));
    }
};

/// A structure whose zone of control holds some hex, and its FP there.
struct Cover {
    int structure;
    Effect effect;
    int points;
};

/// The road between structures: hexes that join without passing through one.
struct Stretch {
    std::vector<Hex> hexes;
    std::vector<int> ends;
};

/// Sea surrounds it, so the neighbours of any passable hex can be looked up.
class Map {
  public:
    /// Throws std::invalid_argument, naming the key under `map`.
    explicit Map(Chart chart);

    /// Every hex is below this.
    int size() const { return static_cast<int>(cells_.size()); }
    bool contains(Hex hex) const {
        return hex > kColumn && hex / kColumn <= columns_ && hex % kColumn >= 1 && hex % kColumn <= rows_;
    }

    Terrain terrain(Hex hex) const { return cells_[hex].terrain; }
    bool is_passable(Hex hex) const { return terrain(hex) < Terrain::peak; }
    bool has_road(Hex hex) const { return cells_[hex].exits != 0; }
    bool road_leaves(Hex hex, int hour) const { return (cells_[hex].exits >> hour / 2 & 1) != 0; }
    int structure_at(Hex hex) const { return cells_[hex].structure; }

    const std::vector<Structure>& structures() const { return structures_; }
    const std::vector<Stretch>& stretches() const { return stretches_; }
    std::span<const Cover> covers(Hex hex) const { return covers_[hex]; }
    /// The passable hexes of a structure's zone of control.
    std::span<const Hex> zone(int structure) const { return zones_[structure]; }
    bool is_sanctuary(Hex hex) const { return cells_[hex].is_sanctuary; }
    bool share_a_sanctuary(Hex one, Hex other) const {
        return std::ranges::any_of(covers(one), [&](const Cover& cover) {
            return cover.effect == Effect::sanctuary && has(zone(cover.structure), other);
        });
    }

    /// Whether an army could ever march there from `from`, for each hex.
    std::vector<bool> reachable(Hex from) const;
    /// "2417 (Venonis)".
    std::string describe(Hex hex) const;

  private:
    struct Cell {
        Terrain terrain = Terrain::sea;
        std::uint8_t exits = 0;
        bool is_sanctuary = false;
        int structure = kNone;
    };

    void lay_terrain(const std::vector<std::string>& rows);
    void place(int structure);
    void lay_road(const Road& road);
    void find_stretches();

    int columns_ = 0;
    int rows_ = 0;
    std::vector<Cell> cells_;
    std::vector<Structure> structures_;
    std::vector<std::vector<Cover>> covers_;
    std::vector<std::vector<Hex>> zones_;
    std::vector<Stretch> stretches_;
};

}  // namespace aleator::excidio
