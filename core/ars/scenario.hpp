// An ARS battle as its author states it.
//
// The Automatic Resolve System is from "Online Campaign: The Basics" by Jean Marcel l'Impétueux. Armies fight
// in groups of 50 men, round after round, until one has lost so many that it breaks. docs/ars-rules.md has
// the rules, and says which are the source's and which are ours.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/common/schema.hpp"
#include "core/common/side.hpp"

namespace aleator::ars {

inline constexpr int kMaxMen = 10'000'000;    ///< A side's, before retinues.
inline constexpr int kMaxGroups = 1'000'000;  ///< A side's.
inline constexpr int kMaxContingents = 16;
inline constexpr int kMaxCharacters = 16;
inline constexpr int kMaxStat = 10;
inline constexpr int kMaxDefence = 100;
inline constexpr int kNoSave = 7;

/// Of one group or one character.
struct Profile {
    int ws = 3;
    int s = 3;
    int t = 3;
    int w = 1;
    int i = 3;
    int a = 1;
    int save = 5;
    int ward = kNoSave;

    Fields fields() {
        return fields_of("ws"_key(ws), "s"_key(s), "t"_key(t), "w"_key(w), "i"_key(i), "a"_key(a),
                         "save"_key(save), "ward"_key(ward));
    }
};

struct Contingent {
    Profile profile;
    int men = 0;
    bool unbreakable = false;

    Fields fields() {
        return fields_of("profile"_key(profile), "men"_key(men), "unbreakable"_key(unbreakable));
    }
};

enum class Rank : std::uint8_t { leader, general, team_leader, council };
constexpr auto names_of(Rank /*any*/) { return spelt("leader", "general", "team-leader", "council"); }

struct Character {
    Profile profile;
    Rank rank = Rank::leader;

    Fields fields() { return fields_of("profile"_key(profile), "rank"_key(rank)); }
};

struct Army {
    std::vector<Contingent> troops;
    std::vector<Character> characters{};
    int morale = 8;
    bool fortified = false;

    Fields fields() {
        return fields_of("troops"_key(troops), "characters"_key(characters), "morale"_key(morale),
                         "fortified"_key(fortified));
    }
};

enum class Duel : std::uint8_t { chance, agreed, champions };
constexpr auto names_of(Duel /*any*/) { return spelt("chance", "agreed", "champions"); }

enum class DefenceMode : std::uint8_t { dice, percent };
constexpr auto names_of(DefenceMode /*any*/) { return spelt("dice", "percent"); }

struct RankRules {
    int retinue;
    int morale;

    Fields fields() { return fields_of("retinue"_key(retinue), "morale"_key(morale)); }
};

struct Rules {
    int group_size = 50;
    int break_point = 66;  ///< Percent, at morale 8.
    int break_step = 3;    ///< Percent for each point of morale.
    int meeting_die = 10;  ///< The champions meet on its top face.
    int contact = 3;       ///< Groups that can reach one character.
    DefenceMode defence_mode = DefenceMode::dice;
    std::optional<int> max_rounds;
    std::array<RankRules, 4> ranks{{{200, 5}, {100, 2}, {400, 6}, {200, 4}}};  ///< By `Rank`.

    Fields fields() {
        return fields_of("group_size"_key(group_size), "break_point"_key(break_point),
                         "break_step"_key(break_step), "meeting_die"_key(meeting_die), "contact"_key(contact),
                         "defence_mode"_key(defence_mode), "max_rounds"_key(max_rounds), "ranks"_key(ranks));
    }
};

struct Scenario {
    BySide<Army> armies;
    int defence = 0;  ///< The defender's.
    Duel duel = Duel::chance;
    Rules rules{};

    Fields fields() {
        return fields_of("armies"_key(armies), "defence"_key(defence), "duel"_key(duel), "rules"_key(rules));
    }
};

}  // namespace aleator::ars
