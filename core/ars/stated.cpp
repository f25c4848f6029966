#include "core/ars/stated.hpp"

#include <algorithm>
#include <cmath>

#include "core/ars/validate.hpp"

namespace aleator::ars {
namespace {

std::string with_commas(std::int64_t number) {
    std::string digits = std::to_string(number);
    for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, 1, ',');
    return digits;
}

std::string spaced(std::string name) {
    std::ranges::replace(name, '-', ' ');
    return name;
}

std::string capitalised(std::string_view name) {
    return static_cast<char>(name.front() - 'a' + 'A') + spaced(std::string(name.substr(1)));
}

/// Adds a unit, and numbers it if an earlier one has its name.
template <class Unit>
const Unit& add(std::vector<Unit>& units, Unit unit) {
    const std::string name = unit.name;
    for (int copy = 2; std::ranges::count(units, unit.name, &Unit::name) > 0; ++copy)
        unit.name = name + " " + std::to_string(copy);
    return units.emplace_back(std::move(unit));
}

int men_bought(double gold, int price, const Path& key) {
    if (gold < 0 || gold > kMaxGold) key.refuse("this is out of range", "use 0 to " + with_commas(kMaxGold));
    const std::int64_t men = std::llround(gold * kHundredths) / price;
    if (men > kMaxMen) {
        key.refuse(with_commas(std::llrint(gold)) + " buys " + with_commas(men) + " men",
                   "the limit is " + with_commas(kMaxMen));
    }
    return static_cast<int>(men);
}

FieldedTroops fielded(const Races& races, const Rules& rules, const StatedTroops& stated, const Path& key) {
    if (stated.men.has_value() == stated.gold.has_value())
        (key / "men").refuse("a contingent has one size", "give either men, or gold to buy them with");
    const Race& race = races.named(stated.race, key / "race");
    require_known(race, stated.stats.not_given(race.unknown), key);
    const Profile profile = stated.stats.over(race.troops);
    check_profile(rules, profile, key);
    const bool unbreakable = stated.unbreakable.value_or(race.unbreakable);
    const int price = race.price_of(profile, unbreakable, rules.specials);
    return {.name = stated.name.empty() ? spaced(race.name) : stated.name,
            .race = race.name,
            .men = stated.gold ? men_bought(*stated.gold, price, key / "gold") : stated.men.value_or(0),
            .price = static_cast<double>(price) / kHundredths,
            .profile = profile,
            .own_stats = stated.stats.given(),
            .unbreakable = unbreakable};
}

FieldedCharacter fielded(const Race& race, const StatedCharacter& stated, const Path& key) {
    const bool is_hero = stated.rank == Rank::general;
    require_known(race, stated.stats.not_given(is_hero ? race.unknown_in_hero : race.unknown_in_lord), key);
    return {stated.name.empty() ? capitalised(name_of(stated.rank)) : stated.name, stated.rank, race.name,
            stated.stats.over(is_hero ? race.hero : race.lord), stated.stats.given()};
}

void line_up_side(Lineup& lineup, Side side, const Races& races, const StatedArmy& stated) {
    const Path path(name_of(side));
    const Path troops = path / "troops";
    const Path characters = path / "characters";
    troops.require_between(std::ssize(stated.troops), 1, kMaxContingents, " contingents");
    characters.require_between(std::ssize(stated.characters), 0, kMaxCharacters, " characters");

    Army& army = lineup.scenario.armies[side] = {{}, {}, stated.morale, stated.fortified};
    FieldedArmy& named = lineup.sides[side];
    named.name = stated.name.empty() ? capitalised(name_of(side)) : stated.name;
    named.fortified = stated.fortified;
    for (const StatedTroops& each : stated.troops) {
        const FieldedTroops& unit =
            add(named.troops, fielded(races, lineup.scenario.rules, each, troops / army.troops.size()));
        army.troops.push_back({unit.profile, unit.men, unit.unbreakable, each.gold});
    }
    const std::string& main_race = std::ranges::max_element(named.troops, {}, &FieldedTroops::men)->race;
    for (const StatedCharacter& each : stated.characters) {
        const Path key = characters / army.characters.size();
        const Race& race = races.named(each.race.value_or(main_race), key / "race");
        army.characters.push_back({add(named.characters, fielded(race, each, key)).profile, each.rank});
    }
}

}  // namespace

FieldedArmy FieldedArmy::formed_as(const Force& force) const {
    FieldedArmy army = *this;
    for (std::size_t at = 0; at < troops.size(); ++at) {
        army.troops[at].men = force.bodies[at].men;
        army.troops[at].groups = force.bodies[at].groups;
    }
    army.morale = force.morale;
    army.men = force.men;
    army.unbreakable = force.unbreakable;
    army.break_point = force.break_point;
    return army;
}

Races StatedRules::known_races() const {
    check_rules(numbers);
    return Races(races, numbers);
}

Lineup line_up(const StatedScenario& stated) {
    const Races races = stated.rules.known_races();
    Lineup lineup{{{}, stated.defender.defence, stated.duel, stated.rules.numbers}, {}};
    line_up_side(lineup, attacker, races, stated.attacker);
    line_up_side(lineup, defender, races, stated.defender.army);
    lineup.sides[defender].defence = stated.defender.defence;
    return lineup;
}

}  // namespace aleator::ars
