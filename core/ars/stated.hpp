// An ARS battle as a scenario file states it, with races and gold, and the plain numbers that those come to.
#pragma once

#include "core/ars/battle.hpp"
#include "core/ars/races.hpp"

namespace aleator::ars {

inline constexpr std::int64_t kMaxGold = 1'000'000'000'000;

struct StatedTroops {
    Stats stats{};
    std::string name{};
    std::string race = "men";
    std::optional<int> men{};
    std::optional<double> gold{};  ///< It buys as many whole men as it can, in place of `men`.
    std::optional<bool> unbreakable{};

    Fields fields() {
        return fields_of(flattened(stats), "name"_key(name), "race"_key(race), "men"_key(men),
                         "gold"_key(gold), "unbreakable"_key(unbreakable));
    }
};

struct StatedCharacter {
    Stats stats{};
    Rank rank = Rank::leader;
    std::string name{};
    std::optional<std::string> race{};  ///< If it is not given, he is of his army's main body's.

    Fields fields() {
        return fields_of(flattened(stats), "rank"_key(rank).required(), "name"_key(name), "race"_key(race));
    }
};

struct StatedArmy {
    std::string name{};
    std::vector<StatedTroops> troops{};
    std::vector<StatedCharacter> characters{};
    int morale = Army{}.morale;
    bool fortified = false;

    Fields fields() {
        return fields_of("name"_key(name), "troops"_key(troops).required(), "characters"_key(characters),
                         "morale"_key(morale), "fortified"_key(fortified));
    }
};

struct StatedDefender {
    StatedArmy army{};
    int defence = 0;

    Fields fields() { return fields_of(flattened(army), "defence"_key(defence)); }
};

struct StatedRules {
    Rules numbers{};
    Named<StatedRace> races{};

    /// Throws std::invalid_argument, naming the key, if a rule or a race is refused.
    Races known_races() const;

    Fields fields() { return fields_of(flattened(numbers), "races"_key(races)); }
};

struct StatedScenario {
    Duel duel = Duel::chance;
    StatedArmy attacker{};
    StatedDefender defender{};
    StatedRules rules{};

    Fields fields() {
        return fields_of("duel"_key(duel), "attacker"_key(attacker).required(),
                         "defender"_key(defender).required(), "rules"_key(rules));
    }
};

// Results describe the armies with these three. No two of an army's troops, or of its characters, share a
// name.

struct FieldedTroops {
    std::string name;
    std::string race;
    int men = 0;
    double price = 0;  ///< It is in gold pieces.
    Profile profile{};
    std::vector<Stat> own_stats{};
    bool unbreakable = false;
    int groups = 0;

    Fields fields() {
        return fields_of("name"_key(name), "race"_key(race), "men"_key(men), "price"_key(price),
                         "profile"_key(profile), "own_stats"_key(own_stats), "unbreakable"_key(unbreakable),
                         "groups"_key(groups));
    }
};

struct FieldedCharacter {
    std::string name;
    Rank rank = Rank::leader;
    std::string race;
    Profile profile{};
    std::vector<Stat> own_stats{};

    Fields fields() {
        return fields_of("name"_key(name), "rank"_key(rank), "race"_key(race), "profile"_key(profile),
                         "own_stats"_key(own_stats));
    }
};

struct FieldedArmy {
    std::string name;
    std::vector<FieldedTroops> troops{};
    std::vector<FieldedCharacter> characters{};
    int morale = 0;
    bool fortified = false;
    int men = 0;
    bool unbreakable = false;
    int break_point = 0;
    std::optional<int> defence{};

    /// This gives the army as it takes the field: retinues have joined, and morale has its bonuses.
    FieldedArmy formed_as(const Force& force) const;

    Fields fields() {
        return fields_of("name"_key(name), "troops"_key(troops), "characters"_key(characters),
                         "morale"_key(morale), "fortified"_key(fortified), "men"_key(men),
                         "unbreakable"_key(unbreakable), "break_point"_key(break_point),
                         "defence"_key(defence).unless_empty());
    }
};

/// Races have become profiles here, and gold has bought men.
struct Lineup {
    Scenario scenario;
    BySide<FieldedArmy> sides;
};

/// Throws std::invalid_argument, naming the key, if a race or a purchase is refused.
Lineup line_up(const StatedScenario& stated);

}  // namespace aleator::ars
