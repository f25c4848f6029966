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
    int last_wound = end_wound;  ///< It is lower if the army flees before this one is destroyed.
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
    Attack attack;
    int most_attacks;
};

struct Striker {
    Side side;
    Unit unit;
    int initiative;
    int attacks;  ///< They are for each group, if it is a contingent.
    bool shoots;
    int first_pairing;  ///< His pairings are consecutive: against each enemy contingent, then each character.
    bool is_heavy = false;  ///< Whether the attack of any of them is.
};

/// A step holds all who strike at one initiative, in the order of their dice.
struct Step {
    int initiative;
    std::vector<Striker> strikers;
    bool two_sided = false;
};

/// A phase is a round, or one volley of the shooting before the first.
struct Phase {
    Moment moment;
    std::vector<Step> steps{};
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
    /// These are the volleys, then round 1 if it has rules of its own, then every other round.
    std::vector<Phase> phases;
    std::vector<Pairing> pairings;
    Rules rules;
    Duel duel;
    int defence;
    int volleys = 0;
    Position from{};  ///< Rounds are counted on from here.

    /// The volleys are numbered as the rounds up to 0.
    int first_round() const { return from.rounds > 0 ? 1 : 1 - volleys; }

    const Phase& phase(int round) const {
        return phases[std::min<std::size_t>(from.rounds + round + volleys - 1, phases.size() - 1)];
    }

    const Profile& profile(Side side, Unit unit) const {
        return unit.is_character ? forces[side].characters[unit.index]
                                 : forces[side].bodies[unit.index].profile;
    }

    bool is_plain() const {
        return forces[attacker].is_plain() && forces[defender].is_plain() &&
               std::ranges::none_of(pairings, &Attack::is_heavy, &Pairing::attack);
    }

    bool is_last_round(int round) const { return from.rounds + round == rules.max_rounds; }

    int pairing(const Striker& striker, Unit target) const {
        const int before = target.is_character ? forces[enemy_of(striker.side)].body_count() : 0;
        return striker.first_pairing + before + target.index;
    }
};

/// A unit strikes with these, if it strikes at all at this moment.
std::optional<Arms> striking_arms(const Battle& battle, Side side, Unit unit, Moment moment);

/// The scenario must pass `validate`. Throws std::invalid_argument, naming the key, if a side makes too few
/// or too many groups.
Battle compile(const Scenario& scenario);

int men_lost(const Battle& battle, Side side, int body, int troop_wounds);
int men_lost(const Battle& battle, Side side, int troop_wounds);

}  // namespace aleator::ars
