// Every table and number of the DBA variant, as plain data that a scenario may override.
// docs/dba-rules.md says what each means and where it comes from. Distances are in paces.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace aleator::dba {

/// The scale of the table: a 40 mm base at 100 paces to 5 cm.
inline constexpr int kBaseWidth = 80;
inline constexpr int kMarkerWidth = 80;  ///< East to west.
inline constexpr int kMarkerDepth = 40;  ///< North to south.

template <std::size_t Count>
using Names = std::array<std::string_view, Count>;

/// An enumerator's place in its array of names, or in any table that it indexes.
template <class Enum>
constexpr std::size_t ordinal(Enum value) {
    return static_cast<std::size_t>(value);
}

enum class Edition : std::uint8_t { v1_1, v2_2 };
inline constexpr Names<2> kEditionNames{"1.1", "2.2"};

/// Crossbows (`Cb`) are `bw` under another name.
enum class TroopType : std::uint8_t { kn, cv, lh, cm, el, sch, bd, sp, pk, ax, wb, bw, ps, hd, art, wwg };
inline constexpr Names<16> kTroopTypeNames{"Kn", "Cv", "LH", "Cm", "El", "SCh", "Bd",  "Sp",
                                           "Pk", "Ax", "Wb", "Bw", "Ps", "Hd",  "Art", "WWg"};

/// What becomes of the loser of a fight.
enum class Outcome : std::uint8_t { none, recoil, flee, destroyed };
inline constexpr Names<4> kOutcomeNames{"none", "recoil", "flee", "destroyed"};

enum class Going : std::uint8_t { any, good, bad };
inline constexpr Names<3> kGoingNames{"any", "good", "bad"};

/// `charging` is close combat with an enemy whose front the loser moved into this bound.
enum class Occasion : std::uint8_t { any, close_combat, shooting, charging };
inline constexpr Names<4> kOccasionNames{"any", "close_combat", "shooting", "charging"};

/// One "unless" of the outcome table.
struct Exception {
    Outcome result = Outcome::destroyed;
    std::vector<TroopType> by;  ///< The winner's types; empty for any.
    Going going = Going::any;   ///< Where the loser stands.
    Occasion when = Occasion::any;
};

/// The first exception that applies decides; if none does, `result`.
struct OutcomeRule {
    Outcome result = Outcome::recoil;
    std::vector<Exception> unless;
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
};
inline constexpr Names<8> kModifierNames{"general",   "uphill",         "rear_support", "overlap",
                                         "bad_going", "extra_shooters", "dismounted",   "demoralized"};

/// Rear support differs by troop type, and so is in `Troop`.
struct ModifierRules {
    int general = 1;
    int uphill = 1;
    int overlap = -1;
    int bad_going = -2;
    int extra_shooters = -1;
    int dismounted = -1;
    int demoralized = -1;
};

enum class PitResult : std::uint8_t { none, slowed, dismounted, recoiled };
inline constexpr Names<4> kPitResultNames{"none", "slowed", "dismounted", "recoiled"};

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
};

enum class Status : std::uint8_t { steady, disorganized, demoralized, destroyed };
inline constexpr Names<4> kStatusNames{"steady", "disorganized", "demoralized", "destroyed"};

/// Reached when `lost * denominator >= elements * numerator`.
struct Fraction {
    int numerator = 1;
    int denominator = 1;
};

struct MoraleRules {
    bool enabled = true;  ///< If not, as in plain DBA, commands stay steady and never panic.
    bool panic = true;
    Fraction disorganized{1, 4};
    Fraction demoralized{1, 3};
    Fraction destroyed{1, 2};
    int disorganized_pips = -1;
    int demoralized_pips = -1;  ///< Instead of `disorganized_pips`, not as well.
};

struct MarchRules {
    int distance = 400;  ///< No march starts or goes closer than this to an enemy.
    int limit = 4;       ///< In one bound, for one element.
    int cheap = 2;       ///< Those after this many cost `extra_pips` more.
    int extra_pips = 1;
};

struct CommandRules {
    int distance = 1200;
    int unseen_distance = 600;
    int extra_pips = 1;
};

/// `half`: the first army to lose `army_fraction` loses at once. `dba`: an army loses at the end of a bound
/// if it has lost `elements` or a general, and more elements than its enemy.
enum class VictoryRule : std::uint8_t { half, dba };
inline constexpr Names<2> kVictoryRuleNames{"half", "dba"};

struct VictoryRules {
    VictoryRule rule = VictoryRule::half;
    Fraction army_fraction{1, 2};
    int elements = 4;
};

struct Rules {
    std::array<Troop, kTroopTypeNames.size()> troops;  ///< In the order of `TroopType`.
    ModifierRules modifiers;
    PitRules pits;
    MoraleRules morale;
    MarchRules march;
    CommandRules command;
    VictoryRules victory;
    int pit_delay = 1;  ///< How many of its side's later bounds an unhorsed element sits out.
    int slide = 40;
    int zone_of_control = 80;  ///< Its depth.
    int max_recoil = 80;
    int shooting_arc = 80;  ///< How far the strip ahead of a shooter is widened on each side.
    int max_shooters = 3;

    const Troop& troop(TroopType type) const { return troops[ordinal(type)]; }
    Troop& troop(TroopType type) { return troops[ordinal(type)]; }
};

Rules default_rules(Edition edition);

/// Throws std::invalid_argument, naming the key under `rules`, if a number is out of its range.
void validate(const Rules& rules);

}  // namespace aleator::dba
