#include "core/campaigns/emperors/setup.hpp"

#include <algorithm>
#include <utility>

#include "core/campaigns/emperors/legality.hpp"
#include "core/common/path.hpp"
#include "core/dba/lists.hpp"

namespace aleator::emperors {
namespace {

using enum dba::TroopType;
using enum dba::Grade;

/// One element of each `Troop`.
constexpr std::array<dba::Troops, kTroops> kOnTheTable{{{bd, ordinary},
                                                        {ax, superior},
                                                        {cv, ordinary},
                                                        {bd, inferior},
                                                        {ax, ordinary},
                                                        {cv, inferior},
                                                        {lh, ordinary, false},
                                                        {ps, ordinary},
                                                        {bw, ordinary, false},
                                                        {bw, inferior, false},
                                                        {art, ordinary}}};
constexpr dba::Troops kStaff{.type = cv, .count = kGenerals, .general = true};

constexpr std::uint8_t kUnreached = 255;

Areas checked_neighbours(const std::vector<Area>& areas, int area, std::string_view key,
                         std::vector<int> Area::* links) {
    const Path all("areas");
    const Path one = all / areas[area].name;
    const Path path = one / key;
    Areas neighbours;
    for (const int other : areas[area].*links) {
        path.require_between(other, 0, static_cast<int>(areas.size()) - 1);
        const std::string& name = areas[other].name;
        if (other == area) path.refuse("an area cannot lead to itself", "remove " + name);
        if (std::ranges::count(areas[other].*links, area) == 0) {
            path.refuse("the way to " + name + " runs one way only",
                        "add " + areas[area].name + " to areas." + name + "." + std::string(key) +
                            ", or remove it here");
        }
        neighbours.add(other);
    }
    return neighbours;
}

void validate_list(const Path& path, const Setup& setup, Station station, const Troops& list) {
    if (const Refusal refusal = (setup.maxima ? check_choice : check_list)(setup, station, list)) {
        throw std::invalid_argument(path.text() + ": " + explain(setup, {}, kNobody, refusal));
    }
}

/// Adds one element at a time, of whichever troops are furthest below their share, while any can be afforded.
dba::ArmyList scaled(const People& people, int points, const dba::Rules& rules) {
    const Path all("peoples");
    const Path path = all / people.name;
    path.require_count(people.mix.size(), 1, kTroops, "kinds of troops");
    dba::ArmyList host = people.mix;
    std::vector<std::size_t> affordable;
    for (dba::Troops& troops : host) {
        path.require_between(std::exchange(troops.count, 0), 1, kMaxTroops);
        affordable.push_back(affordable.size());
    }
    for (int size = 0; size < kMaxTroops && !affordable.empty();) {
        const std::size_t next = std::ranges::min(affordable, [&](std::size_t one, std::size_t other) {
            return (2 * host[one].count + 1) * people.mix[other].count <
                   (2 * host[other].count + 1) * people.mix[one].count;
        });
        ++host[next].count;
        if (dba::army_points(host, rules) <= points) {
            ++size;
        } else {
            --host[next].count;
            std::erase(affordable, next);
        }
    }
    host = dba::with_generals(host, rules);
    std::erase_if(host, [](const dba::Troops& troops) { return troops.count == 0; });
    if (host.empty()) path.refuse("not one element can be afforded", "raise rules.border_points");
    return host;
}

void validate_characters(const Setup& setup) {
    const Path path("characters");
    const std::vector<Character>& all = setup.characters;
    path.require_count(all.size(), kMinPlayers, kMaxPlayers, "players");
    if (const auto emperors = std::ranges::count(all, Station::emperor, &Character::station); emperors != 1) {
        path.refuse(std::to_string(emperors) + " of the players are emperor",
                    "give exactly one station = \"emperor\"");
    }
    for (const Character& character : all) {
        const Path his = path / character.name;
        (his / "area").require_between(character.area, 0, static_cast<int>(setup.areas.size()) - 1);
        const Character& first = *std::ranges::find(all, character.area, &Character::area);
        if (&first != &character)
            (his / "area").refuse(first.name + " starts there too", "give each player his own area");
        validate_list(his / "army", setup, character.station, character.list);
    }
}

}  // namespace

Map::Map(const std::vector<Area>& areas) {
    const Path path("areas");
    path.require_count(areas.size(), kMinPlayers, kMaxAreas, "areas");
    const int count = static_cast<int>(areas.size());
    for (int area = 0; area < count; ++area) {
        land_.push_back(checked_neighbours(areas, area, "land", &Area::land));
        sea_.push_back(checked_neighbours(areas, area, "sea", &Area::sea));
    }
    for (int from = 0; from < count; ++from) {
        auto& distances = distances_.emplace_back();
        distances.fill(kUnreached);
        distances[from] = 0;
        std::vector<int> reached{from};
        for (std::size_t at = 0; at < reached.size(); ++at) {
            for (const int next : by_either(reached[at])) {
                if (distances[next] != kUnreached) continue;
                distances[next] = static_cast<std::uint8_t>(distances[reached[at]] + 1);
                reached.push_back(next);
            }
        }
    }
    // The smallest piece of a divided map is the likeliest to be the mistake.
    const auto loneliest = std::ranges::max_element(
        distances_, {}, [](const auto& row) { return std::ranges::count(row, kUnreached); });
    if (const auto beyond = std::ranges::find(*loneliest, kUnreached) - loneliest->begin(); beyond < count) {
        (path / areas[loneliest - distances_.begin()].name)
            .refuse("no army can get here from " + areas[beyond].name, "add a land border or a sea route");
    }
}

Setup::Setup(Scenario scenario) : Scenario(std::move(scenario)), map(areas) {
    check_ranges(rules, Path("rules"));
    if (maxima) check_ranges(*maxima, Path("maxima"));
    dba::validate(table);
    for (int troop = 0; troop < kTroops; ++troop) prices[troop] = dba::army_points(kOnTheTable[troop], table);
    price_of_generals = dba::army_points(kStaff, table);
    Path("rome").require_between(rome, 0, map.size() - 1);
    validate_characters(*this);
    const Path lists("lists");
    validate_list(lists / "emperor", *this, Station::emperor, throne_list);
    validate_list(lists / "garrison", *this, Station::garrison, garrison_list);
    // Every other eliminated player is a king, and no two lead the same people.
    Path("peoples").require_count(peoples.size(), kMaxPlayers / 2, 100, "peoples");
    for (const People& people : peoples) hosts.push_back(scaled(people, rules.border_points, table));
}

dba::ArmyList table_list(const Troops& troops) {
    dba::ArmyList list{kStaff};
    for (int troop = 0; troop < kTroops; ++troop) {
        if (troops[troop] > 0) list.emplace_back(kOnTheTable[troop]).count = troops[troop];
    }
    return list;
}

}  // namespace aleator::emperors
