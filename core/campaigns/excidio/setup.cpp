#include "core/campaigns/excidio/setup.hpp"

#include <utility>

namespace aleator::excidio {
namespace {

void require_among(const Path& path, const std::vector<int>& indices, int size) {
    for (const int index : indices) path.require_between(index, 0, size - 1);
}

void validate(const Unit& unit, const Rules& rules) {
    const Path units("units");
    const Path path = units / unit.name;
    (path / "fp").require_between(unit.cost, (rules.pool + kMaxUnitCount - 1) / kMaxUnitCount, rules.field);
    if (unit.elements < 1 || unit.elements > 1000)
        (path / "elements").refuse("this is out of range", "use 0.01 to 10");
}

void validate_factions(const Setup& setup) {
    const Path peoples("peoples");
    const std::vector<Structure>& structures = setup.map.structures();
    std::vector<int> taken;
    std::vector<bool> reachable;
    int armies = 0;
    for (const Faction& faction : setup.factions) {
        const Path path = peoples / faction.name;
        require_among(path / "starts", faction.starts, count(structures));
        require_among(path / "list", faction.list, count(setup.units));
        (path / "mix").require_count(faction.mix.size(), count(setup.units), count(setup.units), "numbers");
        (path / "starts").require_count(faction.starts.size(), faction.armies, 100, "starting points");
        for (const int start : faction.starts) {
            const Structure& structure = structures[start];
            if (has(taken, start))
                (path / "starts").refuse(structure.name + " is a starting point twice", "keep one");
            if (taken.empty()) reachable = setup.map.reachable(structure.hex);
            if (!reachable[structure.hex]) {
                (path / "starts")
                    .refuse(
                        "no army can march between " + structure.name + " and " + structures[taken[0]].name,
                        "join them by land");
            }
            taken.push_back(start);
        }
        const int usual = setup.worth(setup.fill(setup.no_units(), faction.mix, setup.rules.pool, false));
        if (usual < setup.rules.least_pool) {
            (path / "army")
                .refuse("this makes a pool of only " + std::to_string(usual) +
                            " FP, which would end the campaign at once",
                        "give some units a number above 0, or lower rules.least_pool");
        }
        armies += faction.armies;
    }
    Path("players").require_count(armies, count(setup.factions), kMaxArmies, "armies");
}

}  // namespace

Setup::Setup(Scenario scenario)
    : Scenario(std::move(scenario)), map(std::move(chart)), half_costs(map.size()) {
    check_ranges<Scenario>(*this);
    dba::validate(table);
    require_among(Path("mercenaries"), mercenaries, count(units));
    for (const Unit& unit : units) validate(unit, rules);
    validate_factions(*this);
    for (Hex hex = 0; hex < map.size(); ++hex) {
        if (!map.is_passable(hex)) continue;
        half_costs[hex] = static_cast<std::uint8_t>(
            map.has_road(hex) ? kOpenRoad : 2 * rules.costs.by_terrain[ordinal(map.terrain(hex))]);
    }
}

int Setup::worth(const Units& some) const {
    int points = 0;
    for (int unit = 0; unit < count(some); ++unit) points += some[unit] * units[unit].cost;
    return points;
}

bool Setup::lists(int faction, int unit) const { return has(factions[faction].list, unit); }

int Setup::least_first_pool(int faction) const {
    int cheapest = rules.pool;
    for (const int unit : factions[faction].list) cheapest = std::min(cheapest, units[unit].cost);
    return std::max(rules.least_pool, mended ? rules.pool - cheapest + 1 : 0);
}

Units Setup::first_pool(int faction, const Units& mix) const {
    Units any = no_units();
    for (const int unit : factions[faction].list) any[unit] = 1;
    return fill(fill(no_units(), mix, rules.pool, false), any, rules.pool, false);
}

Units Setup::fill(Units taken, const Units& mix, int points, bool is_stock) const {
    Units added = no_units();
    for (int left = points - worth(taken);;) {
        int best = kNone;
        for (int unit = 0; unit < count(units); ++unit) {
            if (mix[unit] == 0 || units[unit].cost > left || (is_stock && added[unit] == mix[unit])) continue;
            // This is Sainte-Lague's method, which favours neither the common units nor the rare.
            if (best == kNone || mix[unit] * (2 * added[best] + 1) > mix[best] * (2 * added[unit] + 1))
                best = unit;
        }
        if (best == kNone) return taken;
        ++added[best];
        ++taken[best];
        left -= units[best].cost;
    }
}

}  // namespace aleator::excidio
