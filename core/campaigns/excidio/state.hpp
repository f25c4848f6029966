// All that changes in a campaign. Everything in it is public: orders are never part of it.
#pragma once

#include <optional>
#include <vector>

#include "core/campaigns/excidio/setup.hpp"
#include "core/common/schema.hpp"
#include "core/common/side.hpp"

namespace aleator::excidio {

/// What the round waits for.
enum class Phase : std::uint8_t { marches, retreats, results, withdrawals, pools, over };
constexpr auto names_of(Phase /*any*/) {
    return spelt("marches", "retreats", "results", "withdrawals", "pools", "over");
}

/// Why a march ended early.
enum class Halt : std::uint8_t { none, army, structure };
constexpr auto names_of(Halt /*any*/) { return spelt("none", "army", "structure"); }

/// How an army's round went, from best to worst.
enum class Fortune : std::uint8_t { none, won, retreated, drew, lost };
constexpr auto names_of(Fortune /*any*/) { return spelt("none", "won", "retreated", "drew", "lost"); }

struct Pool {
    Units units;
    Units guests;  ///< Those of `units` that came by transfer.
    Units lost;    ///< Its own units that were removed, and can be reinstated.
    Units gone;    ///< Guests that were removed.
    /// FP that it has yet to remove. Below 0, FP that it has recovered and not yet spent.
    int depletion = 0;
    int postponed = 0;  ///< The depletion when it last put off a removal.

    bool operator==(const Pool&) const = default;

    Fields fields() {
        return fields_of("units"_key(units), "guests"_key(guests), "lost"_key(lost), "gone"_key(gone),
                         "depletion"_key(depletion), "postponed"_key(postponed));
    }
};

struct Army {
    int faction = 0;
    Hex hex = kNowhere;
    Pool pool;
    int sheltered = 0;  ///< Rounds in a row that it has ended in a sanctuary.

    // Its latest round.
    std::vector<Hex> path;  ///< Where it began, and each hex that it marched into.
    int half_points = 0;    ///< Spent up to its last step.
    Halt halt = Halt::none;
    Fortune fortune = Fortune::none;

    bool operator==(const Army&) const = default;

    Fields fields() {
        return fields_of("faction"_key(faction), "hex"_key(hex), "pool"_key(pool), "sheltered"_key(sheltered),
                         "path"_key(path), "half_points"_key(half_points), "halt"_key(halt),
                         "fortune"_key(fortune));
    }
};

struct Verdict {
    Winner winner = Winner::draw;
    BySide<int> casualties{};  ///< Percentages.

    Fields fields() { return fields_of("winner"_key(winner), "casualties"_key(casualties)); }
};

struct Engagement {
    BySide<int> armies{};  ///< It is fought in the defender's hex.
    Hex hex = kNowhere;
    BySide<int> support{};
    int haunting = 0;
    BySide<int> points{};  ///< What each side may field, mercenaries included.
    BySide<Units> mercenaries;
    BySide<bool> has_hired{};  ///< Otherwise its mercenaries are a share of what its faction has left.
    int battle = 0;
    std::optional<Verdict> verdict;

    Fields fields() {
        return fields_of("armies"_key(armies), "hex"_key(hex), "support"_key(support),
                         "haunting"_key(haunting), "points"_key(points), "mercenaries"_key(mercenaries),
                         "has_hired"_key(has_hired), "battle"_key(battle), "verdict"_key(verdict));
    }
};

struct Transfer {
    int from = 0;
    int to = 0;
    Units units;

    Fields fields() { return fields_of("from"_key(from), "to"_key(to), "units"_key(units)); }
};

struct State {
    int round = 1;
    Phase phase = Phase::marches;
    std::vector<Army> armies;
    std::vector<int> owners;  ///< Each structure's faction, or `kNone`.
    std::vector<int> scores;
    /// The latest round's. Until the retreats are made, they are only threatened.
    std::vector<Engagement> engagements;
    std::vector<Transfer> transfers;  ///< On their way.

    bool is_mustering() const { return round == 1 && phase == Phase::marches; }
    int faction_of(int army) const { return armies[army].faction; }
    int structures_of(int faction) const { return static_cast<int>(std::ranges::count(owners, faction)); }
    bool is_hostile(int structure, int faction) const {
        return owners[structure] != kNone && owners[structure] != faction;
    }

    /// Whether another faction's army is within `reach`. Its zone of control reaches 1.
    bool is_near_enemy(Hex hex, int faction, int reach = 1) const {
        return std::ranges::any_of(armies, [&](const Army& army) {
            return army.faction != faction && distance(army.hex, hex) <= reach;
        });
    }

    Fields fields() {
        return fields_of("round"_key(round), "phase"_key(phase), "armies"_key(armies), "owners"_key(owners),
                         "scores"_key(scores), "engagements"_key(engagements), "transfers"_key(transfers));
    }
};

/// Why a choice is against the rules, and what would work. It is empty if the choice is allowed.
using Objection = std::string;

}  // namespace aleator::excidio
