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
};

struct Contingent {
    Profile profile;
    int men = 0;
    bool unbreakable = false;
};

enum class Rank : std::uint8_t { leader, general, team_leader, council };
inline constexpr std::array<std::string_view, 4> kRankNames{"leader", "general", "team-leader", "council"};

struct Character {
    Profile profile;
    Rank rank = Rank::leader;
};

struct Army {
    std::vector<Contingent> troops;
    std::vector<Character> characters{};
    int morale = 8;
    bool fortified = false;
};

enum class Duel : std::uint8_t { chance, agreed, champions };
inline constexpr std::array<std::string_view, 3> kDuelNames{"chance", "agreed", "champions"};

enum class DefenceMode : std::uint8_t { dice, percent };
inline constexpr std::array<std::string_view, 2> kDefenceModeNames{"dice", "percent"};

struct RankRules {
    int retinue;
    int morale;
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
};

struct Scenario {
    BySide<Army> armies;
    int defence = 0;  ///< The defender's.
    Duel duel = Duel::chance;
    Rules rules{};
};

}  // namespace aleator::ars
