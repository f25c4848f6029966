// The arithmetic of one fight. The battle, the doctrines and the exact odds all use it.
#pragma once

#include <array>
#include <optional>

#include "core/common/schema.hpp"
#include "core/dba/rules.hpp"

namespace aleator::dba {

/// One side of a fight, as it stands. `rate` decides which of these facts count.
struct Fighter {
    TroopType type = TroopType::bd;
    Grade grade = Grade::ordinary;
    bool general = false;
    bool uphill = false;
    bool bad_going = false;  ///< It stands in bad going.
    bool dismounted = false;
    bool demoralized = false;
    bool charging = false;            ///< It moved into the other's front this bound.
    int overlaps = 0;                 ///< How many of its left, right and rear the enemy overlaps or touches.
    int extra_shooters = 0;           ///< Those that shoot at it, after the first.
    std::optional<TroopType> behind;  ///< The friend lined up directly behind it.

    Fields fields() {
        return fields_of("type"_key(type), "grade"_key(grade), "general"_key(general), "uphill"_key(uphill),
                         "bad_going"_key(bad_going), "dismounted"_key(dismounted),
                         "demoralized"_key(demoralized), "charging"_key(charging),
                         "overlaps"_key(overlaps, 0, 3), "extra_shooters"_key(extra_shooters, 0, 9),
                         "behind"_key(behind));
    }
};

/// In `shooting` the first shoots and ignores a loss; in an `exchange` each shoots at the other.
enum class FightKind : std::uint8_t { close_combat, shooting, exchange };
constexpr auto names_of(FightKind /*any*/) { return spelt("close_combat", "shooting", "exchange"); }

struct Fight {
    FightKind kind = FightKind::close_combat;
    std::array<Fighter, 2> fighters;
    int mover = 0;  ///< The one whose bound it is.

    Fields fields() { return fields_of("kind"_key(kind), "fighters"_key(fighters), "mover"_key(mover)); }
};

/// What one side adds to its die.
struct Rating {
    int factor = 0;
    std::array<int, kNames<Modifier>.size()> modifiers{};  ///< By `Modifier`; 0 where one does not apply.

    int sum() const;

    Fields fields() { return fields_of("factor"_key(factor), "modifiers"_key(modifiers).by<Modifier>()); }
};

/// The rating of `fight.fighters[which]`.
Rating rate(const Rules& rules, const Fight& fight, int which);

/// What the friend behind it adds in close combat with `enemy`.
int rear_support(const Rules& rules, const Fighter& fighter, TroopType enemy);

struct FightResult {
    std::array<int, 2> graded{};  ///< What each one's grade added to its total.
    std::optional<int> loser;     ///< 0 or 1: the one with the lower total, even if it ignores the loss.
    bool doubled = false;
    Outcome outcome = Outcome::none;
};

/// Applies the grades to these totals, and reads the outcome table.
FightResult judge(const Rules& rules, const Fight& fight, std::array<int, 2> totals);

/// What it is worth to the first fighter that one of them is destroyed when merely beaten, where a point of
/// factor lead is worth 2. This is a player's rule of thumb, and no part of the rules.
int quick_kill_worth(const Rules& rules, const Fight& fight);

/// Counts of the 36 throws.
struct FightOdds {
    std::array<Rating, 2> ratings;
    int ties = 0;
    std::array<int, 2> beaten{};  ///< For each fighter; `doubled` is not included.
    std::array<int, 2> doubled{};
    /// By fighter and `Outcome`. `none` counts the losses that it stands through or ignores, and not ties.
    std::array<std::array<int, kNames<Outcome>.size()>, 2> suffers{};

    Fields fields() {
        return fields_of("ratings"_key(ratings), "ties"_key(ties), "beaten"_key(beaten),
                         "doubled"_key(doubled), "suffers"_key(suffers));
    }
};

FightOdds exact_odds(const Rules& rules, const Fight& fight);

}  // namespace aleator::dba
