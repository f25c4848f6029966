#include "core/campaigns/excidio/players/planner.hpp"

#include <bit>
#include <limits>
#include <optional>

#include "core/campaigns/excidio/battles.hpp"
#include "core/campaigns/excidio/round.hpp"

namespace aleator::excidio {
namespace {

// Worth is measured in half points of marching that it would justify.
constexpr int kMostWorth = 120;
constexpr int kRuinous = -1000;
constexpr int kHaltDelay = 8;
constexpr int kNearlyEqual = 12;
constexpr int kHorizon = 600;
constexpr int kUnreached = kHorizon;

/// Each `Kind` of structure is worth this much.
constexpr std::array<int, kNames<Kind>.size()> kPrizes{10, 14, 20, 8, 9, 13, 22, 20, 7, 7, 7, 7, 16};

int opposite(int hour) { return (hour + 5) % 12 + 1; }

}  // namespace

int stamina(const Setup& setup, const Army& army) {
    return setup.worth(army.pool.units) - army.pool.depletion - setup.rules.least_pool;
}

Planner::Planner(const Setup& setup, const State& state, int faction, bool leads, bool spoiling, int zeal)
    : setup_(setup),
      state_(state),
      faction_(faction),
      leads_(leads),
      spoiling_(spoiling),
      zeal_(zeal),
      going_(setup, state, faction),
      quarries_(state.armies.size()),
      zones_(setup.map.size()),
      remoteness_(setup.map.size(), kHorizon),
      spent_(setup.map.size(), kUnreached),
      last_move_(setup.map.size()),
      queue_(kHorizon) {
    for (int structure = 0; structure < count(state.owners); ++structure) {
        prizes_.push_back(state.owners[structure] == faction ? 0 : prize_of(structure));
    }
    for (int at = 0; at < count(state.armies); ++at) {
        const Army& enemy = state.armies[at];
        if (enemy.faction == faction) continue;
        quarries_[at] = quarry_of(enemy);
        zones_[enemy.hex] |= 1U << at;
        for (const int hour : kHours) zones_[neighbour(enemy.hex, hour)] |= 1U << at;
    }
    survey();
}

int Planner::prize_of(int structure) const {
    const int worth = kPrizes[ordinal(setup_.map.structures()[structure].kind)];
    const int owner = state_.owners[structure];
    if (has(setup_.factions[faction_].starts, structure))
        return worth + 35 * starts_lost(setup_, state_, faction_);
    if (owner == kNone) return worth;
    if (!has(setup_.factions[owner].starts, structure)) return worth + 4;
    // A starting point brings the end nearer, which only the leader wants.
    const int lost = starts_lost(setup_, state_, owner);
    if (leads_) return worth + 20 + 30 * lost;
    return lost + 1 >= setup_.rules.starts_lost ? kRuinous : worth + 8;
}

/// An even fight gains a point for each side, so it pays against third parties and gives a laggard his
/// chance.
int Planner::quarry_of(const Army& enemy) const {
    if (setup_.map.is_sanctuary(enemy.hex)) return 0;
    const bool is_duel = setup_.factions.size() == 2;
    const int lead = state_.scores[faction_] - state_.scores[enemy.faction];
    int worth = is_duel && lead > 0 && !spoiling_ ? zeal_ / 4 : zeal_;
    if (stamina(setup_, enemy) < kWorn) worth += leads_ ? kFight : -kFight / 2;
    const auto is_threatened = [&](int start) {
        return state_.owners[start] == faction_ &&
               distance(enemy.hex, setup_.map.structures()[start].hex) <= 5;
    };
    if (!leads_ && std::ranges::any_of(setup_.factions[faction_].starts, is_threatened))
        worth += 15 + 20 * starts_lost(setup_, state_, faction_);
    return worth;
}

void Planner::survey() {
    const auto offer = [&](Hex hex, int remoteness) {
        if (remoteness >= remoteness_[hex] || going_.cost(hex) == 0) return;
        remoteness_[hex] = remoteness;
        queue_[remoteness].push_back(hex);
    };
    for (int structure = 0; structure < count(prizes_); ++structure) {
        if (prizes_[structure] > 0)
            offer(setup_.map.structures()[structure].hex, std::max(0, kMostWorth - prizes_[structure]));
    }
    for (int army = 0; army < count(quarries_); ++army) {
        if (quarries_[army] > 0)
            offer(state_.armies[army].hex, std::max(0, kMostWorth - 2 * quarries_[army]));
    }
    for (int remoteness = 0; remoteness < kHorizon; ++remoteness) {
        for (const Hex hex : queue_[remoteness]) {
            if (remoteness_[hex] != remoteness) continue;
            const int onward = remoteness + going_.cost(hex) + (going_.halts(hex) ? kHaltDelay : 0);
            for (const int hour : kHours) offer(neighbour(hex, hour), onward);
        }
        queue_[remoteness].clear();
    }
}

void Planner::explore(Hex from) {
    for (const Hex hex : reached_) spent_[hex] = kUnreached;
    reached_.clear();
    const int allowance = 2 * setup_.rules.movement;
    spent_[from] = 0;
    queue_[0].push_back(from);
    for (int spent = 0; spent <= allowance; ++spent) {
        for (const Hex hex : queue_[spent]) {
            if (spent_[hex] != spent) continue;
            reached_.push_back(hex);
            if (hex != from && (going_.halts(hex) || zones_[hex] != 0)) continue;
            for (const int hour : kHours) {
                const Hex next = neighbour(hex, hour);
                const int total = spent + going_.cost(next);
                if (total == spent || total > allowance || total >= spent_[next]) continue;
                if (zones_[next] != 0 && state_.is_near_enemy(next, faction_, 0)) continue;
                spent_[next] = total;
                last_move_[next] = static_cast<std::uint8_t>(hour);
                queue_[total].push_back(next);
            }
        }
        queue_[spent].clear();
    }
}

int Planner::spoils_at(Hex hex) const {
    const auto prize = [&](Hex near) {
        const int structure = setup_.map.structure_at(near);
        if (structure == kNone) return 0;
        return zones_[near] == 0 ? prizes_[structure] : prizes_[structure] / 2;
    };
    int worth = prize(hex);
    for (const int hour : kHours) worth += prize(neighbour(hex, hour));
    return worth;
}

int Planner::fights_at(const Army& army, Hex hex, bool is_worn) const {
    if (setup_.map.is_sanctuary(hex)) return army.sheltered > 0 ? -2 * kFight : -kNearlyEqual;
    int worth = 0;
    for (std::uint32_t met = zones_[hex]; met != 0; met &= met - 1) {
        const int at = std::countr_zero(met);
        const Army& enemy = state_.armies[at];
        if (setup_.map.is_sanctuary(enemy.hex)) continue;
        // The field is likely to be his hex, since he is there first.
        const int edge = support_at(setup_, state_, faction_, enemy.hex) -
                         support_at(setup_, state_, enemy.faction, enemy.hex);
        worth += is_worn ? -2 * kFight : quarries_[at] + edge / 2;
    }
    return worth;
}

void Planner::claim(Hex hex) {
    const auto take = [&](Hex near) {
        const int structure = setup_.map.structure_at(near);
        if (structure == kNone || prizes_[structure] <= 0) return;
        prizes_[structure] = 0;
        // Another army must not take the same faction's last starting point to spare in the same round.
        const int owner = state_.owners[structure];
        if (leads_ || owner == kNone || !has(setup_.factions[owner].starts, structure)) return;
        for (const int start : setup_.factions[owner].starts) {
            if (start != structure && state_.owners[start] == owner) prizes_[start] = kRuinous;
        }
    };
    take(hex);
    for (const int hour : kHours) take(neighbour(hex, hour));
}

March Planner::plan(int army, int tie_break) {
    const Army& mover = state_.armies[army];
    const bool is_worn = !spoiling_ && stamina(setup_, mover) < kWorn;
    std::optional<Supply> supply;
    if (!spoiling_ && stamina(setup_, mover) < 3 * kWorn) supply.emplace(setup_, state_, faction_);
    explore(mover.hex);

    Hex best = mover.hex;
    int best_worth = std::numeric_limits<int>::min();
    for (const Hex hex : reached_) {
        constexpr std::uint32_t kScatter = 2'654'435'761U;
        int worth =
            static_cast<int>(((static_cast<std::uint32_t>(hex * tie_break) * kScatter) >> 16) % kNearlyEqual);
        worth += spoils_at(hex) + fights_at(mover, hex, is_worn) - remoteness_[hex];
        worth += support_at(setup_, state_, faction_, hex) / 10;
        if (supply) worth += supply->recovery_at(hex) * (hex == mover.hex ? 4 : 2);
        if (worth <= best_worth) continue;
        best = hex;
        best_worth = worth;
    }
    claim(best);

    March march;
    for (Hex hex = best; hex != mover.hex; hex = neighbour(hex, opposite(last_move_[hex])))
        march.push_back(last_move_[hex]);
    std::ranges::reverse(march);
    return march;
}

}  // namespace aleator::excidio
