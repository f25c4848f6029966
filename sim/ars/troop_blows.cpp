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

/// Makes room for the counts from `first` to `last`.
void widen(Chances& law, int first, int last) {
    if (law.p.empty()) law.first = first;
    if (first < law.first) {
        law.p.insert(law.p.begin(), law.first - first, 0);
        law.first = first;
    }
    if (last > law.last()) law.p.resize(last - law.first + 1);
}

void add(Chances& law, int count, double chance) {
    widen(law, count, count);
    law.p[count - law.first] += chance;
}

void add(Chances& law, int shift, double weight, const Chances& part) {
    widen(law, part.first + shift, part.last() + shift);
    const auto size = std::ssize(part.p);
    Eigen::Map<Eigen::VectorXd>(&law.p[part.first + shift - law.first], size) +=
        weight * Eigen::Map<const Eigen::VectorXd>(part.p.data(), size);
}

}  // namespace

const Chances& SpillLaws::against(const Striker& striker, Unit target, int attacks) {
    const int pairing = battle_.pairing(striker, target);
    const auto [entry, is_new] = binomials_.try_emplace({pairing, attacks});
    if (is_new) entry->second = binomial(attacks, battle_.pairings[pairing].needs.chance());
    return entry->second;
}

// NOLINTNEXTLINE(misc-no-recursion): one level for each contingent
const Chances& SpillLaws::against_troops(const Striker& striker, int attacks, int wounds_before) {
    const Force& enemy = battle_.forces[enemy_of(striker.side)];
    const int body = first_standing(enemy, wounds_before);
    const int room = enemy.bodies[body].end_wound - wounds_before;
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
    if (body + 1 == enemy.body_count()) {
        add(law, room, std::accumulate(survives, unbounded.p.end(), 0.0));
        return law;
    }
    const double chance = battle_.pairings[battle_.pairing(striker, target)].needs.chance();
    for (int used = room; used <= attacks; ++used) {
        cancel_.check();
        const Chances& before_the_last = against(striker, target, used - 1);
        if (before_the_last.first >= room) break;
        const double falls_now = before_the_last.of(room - 1) * chance;
        if (falls_now > 0)
            add(law, room, falls_now, against_troops(striker, attacks - used, enemy.bodies[body].end_wound));
    }
    return law;
}

TroopBlows::TroopBlows(const Battle& battle, Side enemy, std::vector<TroopVolley> volleys, SpillLaws& laws)
    : enemy_(battle.forces[enemy]),
      side_(enemy),
      referee_(battle),
      volleys_(std::move(volleys)),
      laws_(laws),
      by_wounds_(enemy_.destroyed_at() + 1) {}

bool TroopBlows::is_far_from_the_end(int body, int wounds_before) {
    for (const TroopVolley& volley : volleys_)
        wounds_before += laws_.against(*volley.striker, {false, body}, volley.attacks).last();
    return wounds_before < enemy_.bodies[body].end_wound;
}

const std::vector<TroopResults>& TroopBlows::work_out(int wounds_before) {
    // Far from a contingent's end, results repeat with each group.
    const int body = first_standing(enemy_, wounds_before);
    if (is_far_from_the_end(body, wounds_before)) {
        const Body& troops = enemy_.bodies[body];
        wounds_before = troops.first_wound + (wounds_before - troops.first_wound) % troops.profile.w;
    }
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
                add(by_slain[results.slain], dealt, results.p[at], more);
                continue;
            }
            for (int count = more.first; count <= more.last(); ++count) {
                auto slain = results.slain;
                slain[volley.striker->unit.index] =
                    std::min(referee_.battle().rules.contact, referee_.groups_removed(side_, wounds + count) -
                                                                  referee_.groups_removed(side_, wounds));
                add(by_slain[slain], dealt + count, results.p[at] * more.of(count));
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
