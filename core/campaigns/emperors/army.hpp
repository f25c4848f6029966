// Roman army lists, and the morale that they give.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <string_view>

#include "core/common/schema.hpp"

namespace aleator::emperors {

/// The first three give morale, and the next three are what they become as it falls.
enum Troop : std::uint8_t { bd_o, ax_s, cv_o, bd_i, ax_o, cv_i, lh_o, ps_o, bw_o, bw_i, art_o };
constexpr auto names_of(Troop /*any*/) {
    return spelt("Bd(O)", "Ax(S)", "Cv(O)", "Bd(I)", "Ax(O)", "Cv(I)", "LH(O)", "Ps(O)", "Bw(O)", "Bw(I)",
                 "Art(O)");
}
inline constexpr int kTroops = kNames<Troop>.size();
inline constexpr std::array kVeterans{bd_o, ax_s, cv_o};

/// Elements in a legion, and in the brigade that gives one point of morale.
inline constexpr int kLegion = 8;
inline constexpr int kGenerals = 3;

/// How many elements there are of each `Troop`. Generals are extra.
using Troops = std::array<int, kTroops>;

/// A count for each of `kVeterans`.
using Veterans = std::array<int, kVeterans.size()>;
using Preference = std::array<Troop, kVeterans.size()>;

/// Legionaries are the last to be downgraded, and the first to be restored.
inline constexpr Preference kDowngradeFirst{cv_o, ax_s, bd_o};
inline constexpr Preference kRestoreFirst{bd_o, ax_s, cv_o};

constexpr Troop downgraded(Troop veteran) { return static_cast<Troop>(veteran + kVeterans.size()); }

template <std::size_t kSize>
constexpr int total(const std::array<int, kSize>& counts) {
    return std::accumulate(counts.begin(), counts.end(), 0);
}

constexpr int morale_of(const Troops& list) { return (list[bd_o] + list[ax_s] + list[cv_o]) / kLegion; }

/// One point of morale's worth of the `available` elements.
constexpr Veterans pick_brigade(const Veterans& available, const Preference& first) {
    Veterans picked{};
    for (const Troop troop : first) picked[troop] = std::min(available[troop], kLegion - total(picked));
    return picked;
}

struct Army {
    Troops list{};
    /// Eight elements for each point of morale below `full_morale`.
    Veterans lowered{};
    int morale = 0;
    int full_morale = 0;

    Veterans unlowered() const {
        Veterans left{};
        for (const Troop troop : kVeterans) left[troop] = list[troop] - lowered[troop];
        return left;
    }

    /// Positive while the player has yet to choose whom to downgrade, and negative whom to restore.
    int brigades_owed() const { return full_morale - morale - total(lowered) / kLegion; }

    Troops fielded() const {
        Troops troops = list;
        for (const Troop troop : kVeterans) {
            troops[troop] -= lowered[troop];
            troops[downgraded(troop)] += lowered[troop];
        }
        return troops;
    }

    Fields fields() {
        return fields_of("list"_key(list), "lowered"_key(lowered), "morale"_key(morale),
                         "full_morale"_key(full_morale));
    }
};

}  // namespace aleator::emperors
