#include "sim/ars/troop_blows.hpp"

#include <algorithm>
#include <numeric>

namespace aleator::ars {
namespace {

/// The last contingent, if all are destroyed.
int first_standing(const Force& force, int wounds) {
    int body = 0;
    while (body + 1 < force.body_count() && wounds >= force.bodies[body].end_wound) ++body;
    return body;
}

}  // namespace

const Chances& SpillLaws::against(const Striker& striker, Unit target, int attacks) {
    const int pairing = battle_.pairing(striker, target);
    const auto [entry, is_new] = binomials_.try_emplace({pairing, attacks});
    if (is_new) entry->second = binomial(attacks, battle_.pairings[pairing].attack.chance);
    return entry->second;
}

// NOLINTNEXTLINE(misc-no-recursion): one level for each contingent
const Chances& SpillLaws::against_troops(const Striker& striker, int attacks, int wounds_before) {
    const Force& enemy = battle_.forces[enemy_of(striker.side)];
    const int body = first_standing(enemy, wounds_before);
    const Body& troops = enemy.bodies[body];
    const int room = std::max(0, troops.last_wound - wounds_before);
    if (striker.is_heavy) {
        // Far from a contingent's end, the law repeats with each group.
        const int alike = troops.first_wound + (wounds_before - troops.first_wound) % troops.profile.w;
        const Chances& early = one_by_one(striker, {false, body}, attacks, alike);
        return early.last() < room ? early : one_by_one(striker, {false, body}, attacks, wounds_before);
    }
    const Chances& unbounded = against(striker, {false, body}, attacks);
    if (unbounded.last() < room) return unbounded;

    const auto [entry, is_new] = spilt_.try_emplace({striker.first_pairing, attacks, wounds_before});
    if (is_new) entry->second = with_spill(striker, attacks, body, room);
    return entry->second;
}

// NOLINTNEXTLINE(misc-no-recursion)
Chances SpillLaws::with_spill(const Striker& striker, int attacks, int body, int room) {
    const Force& enemy = battle_.forces[enemy_of(striker.side)];
    const Unit target{false, body};
    const Chances& unbounded = against(striker, target, attacks);
    const auto survives = unbounded.p.begin() + std::max(0, room - unbounded.first);
    Chances law{unbounded.first, {unbounded.p.begin(), survives}};
    if (enemy.bodies[body].last_wound == enemy.bodies.back().last_wound) {
        law.add(room, std::accumulate(survives, unbounded.p.end(), 0.0));
        return law;
    }
    const double chance = battle_.pairings[battle_.pairing(striker, target)].attack.chance;
    for (int used = room; used <= attacks; ++used) {
        cancel_.check();
        const Chances& before_the_last = against(striker, target, used - 1);
        if (before_the_last.first >= room) break;
        const double falls_now = before_the_last.of(room - 1) * chance;
        if (falls_now > 0)
            law.add(room, falls_now, against_troops(striker, attacks - used, enemy.bodies[body].end_wound));
    }
    return law;
}

Chances SpillLaws::against_character(const Striker& striker, int character, int attacks, int wounds_before) {
    const Unit target{true, character};
    if (striker.is_heavy) return one_by_one(striker, target, attacks, wounds_before);
    const Chances& unbounded = against(striker, target, attacks);
    const int room = battle_.profile(enemy_of(striker.side), target).w - wounds_before;
    Chances law;
    for (int count = unbounded.first; count <= unbounded.last(); ++count)
        law.add(std::min(count, room), unbounded.of(count));
    return law;
}

const Chances& SpillLaws::one_by_one(const Striker& striker, Unit target, int attacks, int wounds_before) {
    const int pairing = battle_.pairing(striker, target);
    std::deque<Chances>& by_attacks = one_by_one_[{pairing, wounds_before}];
    if (by_attacks.empty()) by_attacks.push_back({0, {1}});
    while (std::ssize(by_attacks) <= attacks) {
        cancel_.check();
        const Chances& so_far = by_attacks.back();
        Chances next;
        for (int dealt = so_far.first; dealt <= so_far.last(); ++dealt)
            next.add(dealt, so_far.of(dealt), one_attack(striker, target, wounds_before + dealt));
        next.trim();
        by_attacks.push_back(std::move(next));
    }
    return by_attacks[attacks];
}

const Chances& SpillLaws::one_attack(const Striker& striker, Unit target, int wounds_before) {
    std::vector<Chances>& by_wounds =
        one_attack_[target.is_character ? battle_.pairing(striker, target) : striker.first_pairing];
    if (std::ssize(by_wounds) <= wounds_before) by_wounds.resize(wounds_before + 1);
    Chances& law = by_wounds[wounds_before];
    if (!law.p.empty()) return law;

    const auto [attack, taken] = next_wound(striker, target, wounds_before);
    law.add(0, 1 - attack->chance);
    for (int first = taken.first; first <= taken.last(); ++first) {
        const auto [extra, more] = next_wound(striker, target, wounds_before + first);
        const double chance = attack->chance * taken.of(first);
        const double again = attack->second_hit * extra->hit_tells;
        law.add(first, chance * (1 - again));
        if (again > 0) law.add(first, chance * again, more);
    }
    return law;
}

std::pair<const Attack*, Chances> SpillLaws::next_wound(const Striker& striker, Unit target,
                                                        int wounds) const {
    const Force& enemy = battle_.forces[enemy_of(striker.side)];
    if (!target.is_character) target.index = first_standing(enemy, wounds);
    const Attack& attack = battle_.pairings[battle_.pairing(striker, target)].attack;
    const int room =
        (target.is_character ? attack.target_wounds : enemy.bodies[target.index].last_wound) - wounds;
    return {&attack, room > 0 ? attack.wounds_taken((room - 1) % attack.target_wounds + 1) : Chances{0, {1}}};
}

TroopBlows::TroopBlows(const Battle& battle, Side enemy, std::vector<TroopVolley> volleys, SpillLaws& laws)
    : enemy_(battle.forces[enemy]),
      side_(enemy),
      referee_(battle),
      volleys_(std::move(volleys)),
      laws_(laws),
      by_wounds_(enemy_.destroyed_at() + 1) {}

const std::vector<TroopResults>& TroopBlows::work_out(int wounds_before) {
    // Far from a contingent's end, results repeat with each group.
    const Body& troops = enemy_.bodies[first_standing(enemy_, wounds_before)];
    const std::vector<TroopResults>& early =
        exactly_from(troops.first_wound + (wounds_before - troops.first_wound) % troops.profile.w);
    const bool is_far = std::ranges::all_of(early, [&](const TroopResults& results) {
        return wounds_before + results.fewest + results.p.size() <= troops.last_wound;
    });
    return is_far ? early : exactly_from(wounds_before);
}

const std::vector<TroopResults>& TroopBlows::exactly_from(int wounds_before) {
    const auto [entry, is_new] = results_.try_emplace(wounds_before);
    if (is_new) {
        entry->second.push_back({{}, 0, Eigen::VectorXd::Ones(1)});
        for (const TroopVolley& volley : volleys_)
            entry->second = follow(entry->second, volley, wounds_before);
    }
    return entry->second;
}

std::vector<TroopResults> TroopBlows::follow(const std::vector<TroopResults>& so_far,
                                             const TroopVolley& volley, int wounds_before) {
    std::map<std::array<int, kMaxCharacters>, Chances> by_slain;
    for (const TroopResults& results : so_far) {
        for (int at = 0; at < results.p.size(); ++at) {
            const int dealt = results.fewest + at;
            const int wounds = wounds_before + dealt;
            const Chances& more = laws_.against_troops(*volley.striker, volley.attacks, wounds);
            if (!volley.counts_slain) {
                by_slain[results.slain].add(dealt, results.p[at], more);
                continue;
            }
            for (int count = more.first; count <= more.last(); ++count) {
                auto slain = results.slain;
                slain[volley.striker->unit.index] =
                    std::min(referee_.battle().rules.contact, referee_.groups_removed(side_, wounds + count) -
                                                                  referee_.groups_removed(side_, wounds));
                by_slain[slain].add(dealt + count, results.p[at] * more.of(count));
            }
        }
    }
    std::vector<TroopResults> next;
    next.reserve(by_slain.size());
    for (const auto& [slain, law] : by_slain) {
        next.push_back(
            {slain, law.first, Eigen::Map<const Eigen::VectorXd>(law.p.data(), std::ssize(law.p))});
    }
    return next;
}

}  // namespace aleator::ars
