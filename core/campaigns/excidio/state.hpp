// All that changes in a campaign. A GM's folder stores it.
#pragma once

#include <optional>
#include <vector>

#include "core/campaigns/excidio/actions.hpp"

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
    Units guests;  ///< These of its `units` came by transfer.
    Units lost;    ///< These of its own were removed, and can be reinstated.
    Units gone;    ///< These guests were removed.
    /// It has yet to remove these FP. Below 0, it has recovered them and not yet spent them.
    int depletion = 0;
    int postponed = 0;  ///< This was the depletion when it last put off a removal.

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
    int sheltered = 0;  ///< It has ended this many rounds in a row in one sanctuary.

    // The rest tell of its latest round.
    std::vector<Hex> path;  ///< It began in the first hex, and marched into the others.
    int half_points = 0;    ///< It spent these up to its last step.
    Halt halt = Halt::none;
    Fortune fortune = Fortune::none;

    bool operator==(const Army&) const = default;

    Fields fields() {
        return fields_of("faction"_key(faction), "hex"_key(hex), "pool"_key(pool), "sheltered"_key(sheltered),
                         "path"_key(path), "half_points"_key(half_points), "halt"_key(halt),
                         "fortune"_key(fortune));
    }
};

struct Engagement {
    BySide<int> armies{};  ///< It is fought in the defender's hex.
    Hex hex = kNowhere;
    BySide<int> support{};
    int haunting = 0;
    BySide<int> points{};  ///< Each side may field these FP, mercenaries included.
    BySide<Units> mercenaries;
    BySide<bool> has_hired{};  ///< Otherwise its mercenaries are a share of what its faction has left.
    int battle = 0;
    std::optional<EngagementResult> result;

    Side side_of(int army) const { return armies[attacker] == army ? attacker : defender; }

    Fields fields() {
        return fields_of("armies"_key(armies), "hex"_key(hex), "support"_key(support),
                         "haunting"_key(haunting), "points"_key(points), "mercenaries"_key(mercenaries),
                         "has_hired"_key(has_hired), "battle"_key(battle), "verdict"_key(result));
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
    std::vector<int> owners;  ///< Each structure has a faction, or `kNone`.
    std::vector<int> scores;
    /// These are the latest round's. Until the retreats are made, they are only threatened.
    std::vector<Engagement> engagements;
    std::vector<Transfer> transfers;  ///< These are on their way.
    /// Each answer so far in this phase. Simultaneous orders are held here until every faction has given its
    /// own.
    std::vector<Action> answers;

    int faction_of(int army) const { return armies[army].faction; }
    int structures_of(int faction) const { return static_cast<int>(std::ranges::count(owners, faction)); }
    bool is_hostile(int structure, int faction) const {
        return owners[structure] != kNone && owners[structure] != faction;
    }

    std::vector<int> armies_of(int faction) const {
        std::vector<int> own;
        for (int army = 0; army < count(armies); ++army) {
            if (faction_of(army) == faction) own.push_back(army);
        }
        return own;
    }

    bool is_engaged(int army) const {
        return std::ranges::any_of(engagements,
                                   [&](const Engagement& each) { return has(each.armies, army); });
    }

    /// Whether another faction's army is within `reach`. Its zone of control reaches 1.
    bool is_near_enemy(Hex hex, int faction, int reach = 1) const {
        return std::ranges::any_of(armies, [&](const Army& army) {
            return army.faction != faction && distance(army.hex, hex) <= reach;
        });
    }

    Fields fields() {
        return fields_of("round"_key(round), "phase"_key(phase), "armies"_key(armies), "owners"_key(owners),
                         "scores"_key(scores), "engagements"_key(engagements), "transfers"_key(transfers),
                         "answers"_key(answers).unless_empty());
    }
};

}  // namespace aleator::excidio
