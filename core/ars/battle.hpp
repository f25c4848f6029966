// A scenario compiled to plain numbers. Compiling is cheap, and builds no tables.
#pragma once

#include <cstdint>
#include <vector>

#include "core/ars/attack.hpp"
#include "core/ars/scenario.hpp"

namespace aleator::ars {

/// A body is a contingent formed into groups. Wounds fall on contingents in order, so one count says how all
/// of a side's troops stand: this one takes the wounds from `first_wound` up to `end_wound`.
struct Body {
    Profile profile;
    int men;  ///< They include any retinues.
    int groups;
    int first_wound;
    int end_wound;
};

struct Force {
    std::vector<Body> bodies;
    std::vector<Profile> characters;
    std::vector<int> succession;  ///< The characters become champion in this order.
    int men = 0;
    int morale = 0;
    int break_point = 0;  ///< It is a percentage of `men`.
    bool unbreakable = false;
    int beaten_at = 0;  ///< The army is beaten once its troops have this many wounds.

    bool is_plain() const { return bodies.size() == 1 && characters.empty(); }
    int body_count() const { return static_cast<int>(bodies.size()); }
    int character_count() const { return static_cast<int>(characters.size()); }
    int destroyed_at() const { return bodies.back().end_wound; }
};

/// A unit is one of a side's contingents or characters.
struct Unit {
    bool is_character;
    int index;
};

/// A pairing sets one striker against one target.
struct Pairing {
    Needs needs;
    int most_attacks;
};

struct Striker {
    Side side;
    Unit unit;
    Profile profile;
    int first_pairing;  ///< His pairings are consecutive: against each enemy contingent, then each character.
};

/// A step holds all who strike at one initiative, in the order of their dice.
struct Step {
    int initiative;
    std::vector<Striker> strikers;
    bool two_sided = false;
};

/// A battle between two rounds.
struct Position {
    int rounds = 0;
    BySide<int> troop_wounds{};
    BySide<std::array<int, kMaxCharacters>> character_wounds{};
    std::optional<BySide<int>> duellists{};  ///< These were the last to meet, if any have.

    Fields fields() {
        return fields_of("rounds"_key(rounds), "troop_wounds"_key(troop_wounds),
                         "character_wounds"_key(character_wounds), "duellists"_key(duellists));
    }
};

struct Battle {
    BySide<Force> forces;
    std::vector<Step> steps;
    std::vector<Pairing> pairings;
    Rules rules;
    Duel duel;
    int defence;
    Position from{};  ///< Rounds are counted on from here.

    bool is_last_round(int round) const { return from.rounds + round == rules.max_rounds; }

    int pairing(const Striker& striker, Unit target) const {
        const int before = target.is_character ? forces[enemy_of(striker.side)].body_count() : 0;
        return striker.first_pairing + before + target.index;
    }
};

/// The scenario must pass `validate`. Throws std::invalid_argument, naming the key, if a side makes too few
/// or too many groups.
Battle compile(const Scenario& scenario);

int men_lost(const Battle& battle, Side side, int body, int troop_wounds);
int men_lost(const Battle& battle, Side side, int troop_wounds);

}  // namespace aleator::ars
