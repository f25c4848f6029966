// An ARS battle in plain numbers.
//
// The Automatic Resolve System is from "Online Campaign: The Basics" by Jean Marcel l'Impétueux. Armies fight
// in groups of 50 men, round after round, until one has lost so many that it breaks. docs/rules/ars.md has
// the rules, and says which are the source's and which are ours.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/ars/special.hpp"
#include "core/common/schema.hpp"
#include "core/common/side.hpp"

namespace aleator::ars {

inline constexpr int kMaxMen = 10'000'000;    ///< A side has no more, before retinues.
inline constexpr int kMaxGroups = 1'000'000;  ///< A side has no more.
inline constexpr int kMaxContingents = 16;
inline constexpr int kMaxCharacters = 16;
inline constexpr int kMaxStat = 10;
inline constexpr int kMaxDefence = 100;
inline constexpr int kMaxMorale = 100;  ///< No stated morale or bonus is further from 0.
inline constexpr int kBestMorale = 18;  ///< An army's total is held to this.
inline constexpr int kNoSave = 7;
inline constexpr int kBestSave = 1;
inline constexpr int kBestWard = 2;

/// These are the stats of one group or one character. The defaults are those of men.
struct Profile {
    int ws = 3;
    int s = 3;
    int t = 3;
    int w = 1;
    int i = 3;
    int a = 1;
    int save = 5;
    int ward = kNoSave;
    std::vector<std::string> special{};  ///< These name its special rules.

    Fields fields() {
        return fields_of("ws"_key(ws, 1, kMaxStat), "s"_key(s, 1, kMaxStat), "t"_key(t, 1, kMaxStat),
                         "w"_key(w, 1, kMaxStat), "i"_key(i, 1, kMaxStat), "a"_key(a, 1, kMaxStat),
                         "save"_key(save, kBestSave, kNoSave), "ward"_key(ward, kBestWard, kNoSave),
                         "special"_key(special).unless_empty());
    }
};

struct Contingent {
    Profile profile;
    int men = 0;
    bool unbreakable = false;
    std::optional<double> gold{};  ///< If gold bought the men, a refusal of too few blames it.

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

/// The source says only that the armies' dice roll off. These are three readings of that.
enum class Combat : std::uint8_t { warhammer, opposed, flat };
constexpr auto names_of(Combat /*any*/) { return spelt("warhammer", "opposed", "flat"); }

enum class Flee : std::uint8_t { round, at_once };
constexpr auto names_of(Flee /*any*/) { return spelt("round", "at once"); }

struct RankRules {
    int retinue;
    int morale;

    Fields fields() {
        return fields_of("retinue"_key(retinue, 0, 100'000), "morale"_key(morale, -kMaxMorale, kMaxMorale));
    }
};

struct Rules {
    int group_size = 50;
    int break_point = 66;  ///< An army of morale 8 breaks on losing this percentage.
    int break_step = 3;    ///< Each point of morale adds this percentage.
    int meeting_die = 10;  ///< The champions meet on its top face.
    int contact = 3;       ///< This many groups can reach one character.
    DefenceMode defence_mode = DefenceMode::dice;
    std::optional<int> max_rounds;
    std::array<RankRules, 4> ranks{{{200, 5}, {100, 2}, {400, 6}, {200, 4}}};
    Combat combat = Combat::warhammer;
    int kill = 4;  ///< Under the flat dice rule, an attack needs this.
    Flee flee = Flee::round;
    Named<Special> specials{};  ///< Each stands in place of any built-in rule of its name.

    void complete_specials() { complete(specials); }

    Fields fields() {
        return fields_of(
            "group_size"_key(group_size, 1, kMaxMen), "break_point"_key(break_point, 1, 100).percent(),
            "break_step"_key(break_step, 0, 100).percent(), "meeting_die"_key(meeting_die, 1, 1'000'000),
            "contact"_key(contact, 0, kMaxGroups), "defence_mode"_key(defence_mode),
            "max_rounds"_key(max_rounds, 1, 1'000'000'000), "ranks"_key(ranks).by<Rank>(),
            "combat"_key(combat), "kill"_key(kill, 2, 6), "flee"_key(flee),
            "specials"_key(specials).unless_empty().then<&Rules::complete_specials>(*this));
    }
};

struct Scenario {
    BySide<Army> armies;
    int defence = 0;  ///< Only the defender has one.
    Duel duel = Duel::chance;
    Rules rules{};

    Fields fields() {
        return fields_of("armies"_key(armies), "defence"_key(defence), "duel"_key(duel), "rules"_key(rules));
    }
};

}  // namespace aleator::ars
