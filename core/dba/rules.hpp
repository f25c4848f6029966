// Every table and number of the DBA variant, as plain data that data/ fills in and a scenario may override.
// docs/rules/dba.md says what each means and where it comes from. Distances are in paces.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/common/schema.hpp"

namespace aleator::dba {

/// The scale of the table: a 40 mm base at 100 paces to 5 cm.
inline constexpr int kBaseWidth = 80;
inline constexpr int kMarkerWidth = 80;  ///< East to west.
inline constexpr int kMarkerDepth = 40;  ///< North to south.

inline constexpr int kMaxFactor = 20;
inline constexpr int kMaxMove = 2000;
inline constexpr int kMaxDepth = 400;
inline constexpr int kMaxDistance = 12000;
inline constexpr int kMaxPoints = 1000;
inline constexpr int kMaxHalves = 200;

template <std::size_t Count>
using Names = std::array<std::string_view, Count>;

enum class Edition : std::uint8_t { v1_1, v2_2 };
constexpr auto names_of(Edition /*any*/) { return spelt("1.1", "2.2"); }

/// Crossbows are `bw` under another name.
inline constexpr std::string_view kCrossbows = "Cb";

/// A scenario's own types follow these, and only its `Rules` know their names.
enum class TroopType : std::uint8_t { kn, cv, lh, cm, el, sch, bd, sp, pk, ax, wb, bw, ps, hd, art, wwg };
constexpr auto names_of(TroopType /*any*/) {
    return spelt("Kn", "Cv", "LH", "Cm", "El", "SCh", "Bd", "Sp", "Pk", "Ax", "Wb", "Bw", "Ps", "Hd", "Art",
                 "WWg");
}

inline constexpr std::size_t kMaxOwnTypes = 16;
inline constexpr std::size_t kMaxTypes = kNames<TroopType>.size() + kMaxOwnTypes;

constexpr bool is_built_in(TroopType type) { return ordinal(type) < kNames<TroopType>.size(); }

enum class Grade : std::uint8_t { ordinary, superior, inferior, fast };
constexpr auto names_of(Grade /*any*/) { return spelt("O", "S", "I", "F"); }

struct ByGrade {
    int ordinary = 0;
    int superior = 0;
    int inferior = 0;
    int fast = 0;

    int operator[](Grade grade) const {
        return std::array{ordinary, superior, inferior, fast}[ordinal(grade)];
    }

    Fields fields() {
        return fields_of("ordinary"_key(ordinary), "superior"_key(superior), "inferior"_key(inferior),
                         "fast"_key(fast));
    }
};

/// The member counts halves, and its key gives whole ones, such as 1.5.
Field in_halves(Field field);

/// Morale equivalents, doubled to make them whole.
struct Equivalents : ByGrade {
    Fields fields();
};

/// What becomes of the loser of a fight.
enum class Outcome : std::uint8_t { none, recoil, flee, destroyed };
constexpr auto names_of(Outcome /*any*/) { return spelt("none", "recoil", "flee", "destroyed"); }

enum class Going : std::uint8_t { any, good, bad };
constexpr auto names_of(Going /*any*/) { return spelt("any", "good", "bad"); }

/// `charging` is close combat with an enemy whose front the loser moved into this bound.
enum class Occasion : std::uint8_t { any, close_combat, shooting, charging };
constexpr auto names_of(Occasion /*any*/) { return spelt("any", "close_combat", "shooting", "charging"); }

/// One "unless" of the outcome table.
struct Exception {
    Outcome result = Outcome::destroyed;
    std::vector<TroopType> by;  ///< The winner's types; empty for any.
    Going going = Going::any;   ///< Where the loser stands.
    Occasion when = Occasion::any;

    Fields fields() {
        return fields_of("result"_key(result), "by"_key(by), "going"_key(going), "when"_key(when));
    }
};

/// The first exception that applies decides; if none does, `result`.
struct OutcomeRule {
    Outcome result = Outcome::recoil;
    std::vector<Exception> unless;

    Fields fields() { return fields_of("result"_key(result), "unless"_key(unless)); }
};

struct Troop {
    bool mounted = false;
    int v_foot = 0;
    int v_mounted = 0;
    int shooting_v_foot = 0;  ///< Both when it shoots and when it is shot at.
    int shooting_v_mounted = 0;
    int move = 0;
    int bad_going_move = 0;
    int depth = 0;               ///< Even, so that the middle of a base is a whole pace.
    int range = 0;               ///< 0 for troops that do not shoot.
    int rear_support = 0;        ///< From its own type directly behind, in good going.
    int skirmisher_support = 0;  ///< Against mounted, from a skirmisher directly behind.
    bool hampered = false;       ///< Takes `bad_going` when it stands in it.
    bool skirmisher = false;     ///< Passes through friends, and lets mounted friends through.
    bool pursues = false;
    bool pushable = true;
    OutcomeRule beaten;
    OutcomeRule doubled;
    ByGrade regular_points;
    ByGrade irregular_points;
    Equivalents half_equivalents;

    Fields fields() {
        return fields_of(
            "mounted"_key(mounted), "v_foot"_key(v_foot, 0, kMaxFactor),
            "v_mounted"_key(v_mounted, 0, kMaxFactor), "shooting_v_foot"_key(shooting_v_foot, 0, kMaxFactor),
            "shooting_v_mounted"_key(shooting_v_mounted, 0, kMaxFactor), "move"_key(move, 1, kMaxMove),
            "bad_going_move"_key(bad_going_move, 1, kMaxMove), "depth"_key(depth, 10, kMaxDepth),
            "range"_key(range, 0, kMaxDistance), "rear_support"_key(rear_support, 0, kMaxFactor),
            "skirmisher_support"_key(skirmisher_support, 0, kMaxFactor), "hampered"_key(hampered),
            "skirmisher"_key(skirmisher), "pursues"_key(pursues), "pushable"_key(pushable),
            "beaten"_key(beaten), "doubled"_key(doubled), "regular_points"_key(regular_points, 0, kMaxPoints),
            "irregular_points"_key(irregular_points, 0, kMaxPoints), "equivalents"_key(half_equivalents));
    }
};

/// It counts as the type that it is `like` in deployment, in rear support and in every outcome's `by`.
struct OwnTroop {
    TroopType like = TroopType::bd;
    Troop troop;

    Fields fields() { return fields_of("like"_key(like).required(), flattened(troop)); }
};

enum class Modifier : std::uint8_t {
    general,
    uphill,
    rear_support,
    overlap,
    bad_going,
    extra_shooters,
    dismounted,
    demoralized,
    grade,  ///< Known only after the dice.
};
constexpr auto names_of(Modifier /*any*/) {
    return spelt("general", "uphill", "rear_support", "overlap", "bad_going", "extra_shooters", "dismounted",
                 "demoralized", "grade");
}

/// Rear support differs by troop type, and so is in `Troop`.
struct ModifierRules {
    int general = 1;
    int uphill = 1;
    int overlap = -1;
    int bad_going = -2;
    int extra_shooters = -1;
    int dismounted = -1;
    int demoralized = -1;

    Fields fields() {
        return fields_of("general"_key(general), "uphill"_key(uphill), "overlap"_key(overlap),
                         "bad_going"_key(bad_going), "extra_shooters"_key(extra_shooters),
                         "dismounted"_key(dismounted), "demoralized"_key(demoralized));
    }
};

/// Each is judged on the totals before any of them.
struct GradeRules {
    int superior = 1;   ///< If it scored less.
    int inferior = -1;  ///< If it scored the same or less.
    int fast = -1;      ///< If it scored less in the enemy's bound.
    int fast_move = 50;

    Fields fields() {
        return fields_of("superior"_key(superior, -kMaxFactor, kMaxFactor),
                         "inferior"_key(inferior, -kMaxFactor, kMaxFactor),
                         "fast"_key(fast, -kMaxFactor, kMaxFactor), "fast_move"_key(fast_move, 0, kMaxMove));
    }
};

/// Army points for a general, on top of his element's.
struct GeneralPoints {
    int regular = 20;
    int irregular = 10;

    Fields fields() { return fields_of("regular"_key(regular), "irregular"_key(irregular)); }
};

enum class PitResult : std::uint8_t { none, slowed, dismounted, recoiled };
constexpr auto names_of(PitResult /*any*/) { return spelt("none", "slowed", "dismounted", "recoiled"); }

/// The result for each face of a D6.
using PitTable = std::array<PitResult, 6>;

struct PitRules {
    PitResult foot = PitResult::slowed;
    PitTable unknown{PitResult::dismounted, PitResult::dismounted, PitResult::dismounted,
                     PitResult::dismounted, PitResult::recoiled,   PitResult::slowed};
    PitTable known{PitResult::dismounted, PitResult::dismounted, PitResult::recoiled,
                   PitResult::recoiled,   PitResult::slowed,     PitResult::slowed};
    int slowing = 50;
    int recoil = 100;

    Fields fields() {
        return fields_of("foot"_key(foot), "unknown"_key(unknown), "known"_key(known),
                         "slowing"_key(slowing, 0, kMaxMove), "recoil"_key(recoil, 0, kMaxMove));
    }
};

enum class Status : std::uint8_t { steady, disorganized, demoralized, destroyed, shattered };
constexpr auto names_of(Status /*any*/) {
    return spelt("steady", "disorganized", "demoralized", "destroyed", "shattered");
}
/// What DBMM calls them.
inline constexpr Names<5> kDbmmStatusNames{"steady", "disorganized", "disheartened", "broken", "shattered"};

struct Fraction {
    int numerator = 1;
    int denominator = 1;

    /// It stands as "1/3", or as "1".
    std::string stored() const;
    void restore(const std::string& text);
};

struct MoraleRules {
    bool enabled = true;  ///< If not, as in plain DBA, commands stay steady and never panic.
    bool panic = true;
    bool general_counts = true;  ///< His own loss is the first of those that a panic needs.
    bool equivalents = false;    ///< Losses are weighed in morale equivalents, and not counted in elements.
    int general_half_equivalents = 8;
    bool above = false;  ///< Losses must pass a share, and not merely reach it.
    std::optional<Fraction> disorganized = Fraction{1, 4};
    Fraction demoralized{1, 3};
    Fraction destroyed{1, 2};
    std::optional<Fraction> shattered;
    int disorganized_pips = -1;
    int demoralized_pips = -1;  ///< Instead of `disorganized_pips`, not as well.

    Fields fields() {
        return fields_of("enabled"_key(enabled), "panic"_key(panic), "general_counts"_key(general_counts),
                         "equivalents"_key(equivalents),
                         in_halves("general_equivalents"_key(general_half_equivalents)), "above"_key(above),
                         "disorganized"_key(disorganized), "demoralized"_key(demoralized),
                         "destroyed"_key(destroyed), "shattered"_key(shattered),
                         "disorganized_pips"_key(disorganized_pips, -6, 0),
                         "demoralized_pips"_key(demoralized_pips, -6, 0));
    }
};

struct MarchRules {
    int distance = 400;  ///< No march starts or goes closer than this to an enemy.
    int limit = 4;       ///< In one bound, for one element.
    int cheap = 2;       ///< Those after this many cost `extra_pips` more.
    int extra_pips = 1;

    Fields fields() {
        return fields_of("distance"_key(distance, 1, kMaxDistance), "limit"_key(limit, 0, 6),
                         "cheap"_key(cheap, 0, 6), "extra_pips"_key(extra_pips, 0, 6));
    }
};

struct CommandRules {
    int distance = 1200;
    int unseen_distance = 600;
    int extra_pips = 1;

    Fields fields() {
        return fields_of("distance"_key(distance, 0, kMaxDistance),
                         "unseen_distance"_key(unseen_distance, 0, kMaxDistance),
                         "extra_pips"_key(extra_pips, 0, 6));
    }
};

/// `half`: the first army to lose `army_fraction` loses at once. `dba`: an army loses at the end of a bound
/// if it has lost `elements` or a general, and more elements than its enemy. Under the last two an army
/// breaks at the end of a bound, so both may. `dbmm`: when it has lost more than `army_fraction`. `rout`:
/// when it has lost `rout`, or `early_rout` with a `margin` more than its enemy.
enum class VictoryRule : std::uint8_t { half, dba, dbmm, rout };
constexpr auto names_of(VictoryRule /*any*/) { return spelt("half", "dba", "dbmm", "rout"); }

constexpr bool both_may_break(VictoryRule rule) {
    return rule == VictoryRule::dbmm || rule == VictoryRule::rout;
}

struct VictoryRules {
    VictoryRule rule = VictoryRule::half;
    Fraction army_fraction{1, 2};
    int elements = 4;
    Fraction rout{3, 5};
    Fraction early_rout{2, 5};
    Fraction margin{1, 4};

    Fields fields() {
        return fields_of("rule"_key(rule), "army_fraction"_key(army_fraction),
                         "elements"_key(elements, 1, 1000), "rout"_key(rout), "early_rout"_key(early_rout),
                         "margin"_key(margin));
    }
};

/// Victory points, which the two sides share.
struct ScoreRules {
    bool enabled = false;  ///< Whether results show it.
    int total = 25;
    int defender = 13;  ///< Its share before penalties, unless just one army broke.
    int penalty = 2;    ///< For each full tenth lost.

    Fields fields() {
        return fields_of("enabled"_key(enabled), "total"_key(total, 1, kMaxPoints),
                         "defender"_key(defender, 0, total), "penalty"_key(penalty, 0, kMaxPoints));
    }
};

enum class TerrainKind : std::uint8_t {
    hill,
    wood,
    field,
    graveyard,
    village,
    marsh,
    rough,
    road,
    impassable
};
constexpr auto names_of(TerrainKind /*any*/) {
    return spelt("hill", "wood", "field", "graveyard", "village", "marsh", "rough", "road", "impassable");
}

enum class Landscape : std::uint8_t { agricultural, wooded, hilly, marshy, mountains };
constexpr auto names_of(Landscape /*any*/) {
    return spelt("agricultural", "wooded", "hilly", "marshy", "mountains");
}

/// How the dice lay out one kind of country.
struct LandscapeRules {
    int pieces = 0;                      ///< How many are rolled for.
    std::array<TerrainKind, 6> kinds{};  ///< For each face of a D6.
    int centre = 0;                      ///< Bad going in the middle third stays on a D6 of this or less.
    bool steep = false;                  ///< Its hills are rough going.

    Fields fields() {
        return fields_of("pieces"_key(pieces, 0, 30), "kinds"_key(kinds), "centre"_key(centre, 0, 6),
                         "steep"_key(steep));
    }
};

/// A set of changes to an edition. `dbmm` stands in for DBMM 2.0, and `fog2` for Field of Glory II.
/// `dba` is the ordinary game, with none of the source's marches or command morale.
enum class Preset : std::uint8_t { lanmeur, dbmm, fog2, dba, dbmm_fitted, fog2_fitted };
constexpr auto names_of(Preset /*any*/) {
    return spelt("lanmeur", "dbmm", "fog2", "dba", "dbmm-fitted", "fog2-fitted");
}

/// A fitted preset changes the troops' strengths in this one, so that equal points make a near-even fight.
constexpr Preset unfitted(Preset preset) {
    if (preset == Preset::dbmm_fitted) return Preset::dbmm;
    return preset == Preset::fog2_fitted ? Preset::fog2 : preset;
}

/// What shape a group must have to move in bad going, unless it is all skirmishers.
enum class GroupShape : std::uint8_t { column, any };
constexpr auto names_of(GroupShape /*any*/) { return spelt("column", "any"); }

/// Whether a general who stands beside his own type keeps away from the end of the line.
enum class GeneralPost : std::uint8_t { inside, anywhere };
constexpr auto names_of(GeneralPost /*any*/) { return spelt("inside", "anywhere"); }

struct Rules;
Rules default_rules(Edition edition, Preset preset = Preset::lanmeur);

/// Its JSON need give only an edition, a preset, and what it changes in them.
struct Rules {
    Preset preset = Preset::lanmeur;  ///< Where these came from. It decides only what statuses are called.
    std::array<Troop, kNames<TroopType>.size()> troops;  ///< In the order of `TroopType`.
    Named<OwnTroop> own_troops;
    ModifierRules modifiers;
    GradeRules grades;
    GeneralPoints general_points;
    PitRules pits;
    MoraleRules morale;
    MarchRules march;
    CommandRules command;
    VictoryRules victory;
    ScoreRules score;
    std::array<LandscapeRules, kNames<Landscape>.size()> landscapes;  ///< In the order of `Landscape`.
    int pit_delay = 1;  ///< How many of its side's later bounds an unhorsed element sits out.
    int slide = 40;
    int zone_of_control = 80;  ///< Its depth.
    int max_recoil = 80;
    int shooting_arc = 80;  ///< How far the strip ahead of a shooter is widened on each side.
    int max_shooters = 3;
    GroupShape groups_in_bad_going = GroupShape::column;
    GeneralPost general_post = GeneralPost::inside;
    Edition edition = Edition::v1_1;  ///< These came from it too.

    const Troop& troop(TroopType type) const {
        return is_built_in(type) ? troops[ordinal(type)] : own(type).troop;
    }
    Troop& troop(TroopType type) { return const_cast<Troop&>(std::as_const(*this).troop(type)); }
    const OwnTroop& own(TroopType type) const { return own_troops[ordinal(type) - troops.size()].second; }

    /// Gives the built-in type that this one is, or is like.
    TroopType kin(TroopType type) const { return is_built_in(type) ? type : own(type).like; }
    std::string_view name_of(TroopType type) const;
    std::optional<TroopType> type_named(std::string_view name) const;

    void reset() { *this = default_rules(edition, preset); }

    Fields fields() {
        Fields all = amendable_fields();
        all.insert(all.begin(), {"edition"_key(edition), "preset"_key(preset).then<&Rules::reset>(*this)});
        return all;
    }

    Fields amendable_fields() {
        return fields_of(
            "troops"_key(troops).by<TroopType>(), "own_troops"_key(own_troops).unless_empty(),
            "modifiers"_key(modifiers, -kMaxFactor, kMaxFactor), "grades"_key(grades),
            "general_points"_key(general_points, 0, kMaxPoints), "pits"_key(pits), "morale"_key(morale),
            "march"_key(march), "command"_key(command), "victory"_key(victory), "score"_key(score),
            "landscapes"_key(landscapes).by<Landscape>(), "pit_delay"_key(pit_delay, 0, 100),
            "slide"_key(slide, 0, kBaseWidth / 2), "zone_of_control"_key(zone_of_control, 0, kMaxMove),
            "max_recoil"_key(max_recoil, 1, kMaxDepth), "shooting_arc"_key(shooting_arc, 0, kMaxMove),
            "max_shooters"_key(max_shooters, 1, 10), "groups_in_bad_going"_key(groups_in_bad_going),
            "general_post"_key(general_post));
    }
};

/// Throws std::invalid_argument, naming the key under `rules`, if a number is out of its range.
void validate(const Rules& rules);

}  // namespace aleator::dba
