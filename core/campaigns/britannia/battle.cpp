#include "core/campaigns/britannia/battle.hpp"

#include <algorithm>

#include "core/common/path.hpp"

namespace aleator::britannia {
namespace {

/// A hard hit kills anything. A soft one kills only an ordinary army or a fort, and only in the open.
enum Hit : std::uint8_t { miss, soft, hard };
using Hits = std::array<int, 3>;

Hit hit_of(const BattleRules& rules, const Fight& fight, Side striker, int die, int face) {
    const Force& force = fight.forces[striker];
    const int score = face + (force.leader ? rules.leader_bonus : 0);
    if (score >= rules.hard_kills_on) return hard;
    if (fight.difficult && striker == attacker) return miss;
    return score >= (die < force.elite ? rules.elite_kills_on : rules.kills_on) ? soft : miss;
}

void spend(int& hits, int& victims) {
    const int killed = std::min(hits, victims);
    hits -= killed;
    victims -= killed;
}

Force after(const BattleRules& rules, Force force, Hits hits) {
    spend(hits[soft], force.armies);
    if (rules.sixes_on_cavalry) spend(hits[hard], force.elite);
    spend(hits[hard], force.armies);
    spend(hits[hard], force.elite);
    if (force.mobile() == 0) {
        force.leader = false;
        force.fort = force.fort && hits[soft] + hits[hard] == 0;
    }
    return force;
}

/// The chance of each number of hard hits, and within that of soft ones.
std::vector<double> volleys(const BattleRules& rules, const Fight& fight, Side striker) {
    const int dice = fight.forces[striker].size();
    const int row = dice + 1;
    std::vector<double> chances(static_cast<std::size_t>(row) * row);
    chances[0] = 1;
    for (int die = 0; die < dice; ++die) {
        Hits faces{};
        for (int face = 1; face <= 6; ++face) ++faces[hit_of(rules, fight, striker, die, face)];
        for (int hards = die; hards >= 0; --hards) {
            for (int softs = die - hards; softs >= 0; --softs) {
                const int at = hards * row + softs;
                const double sixth = chances[at] / 6;
                chances[at + row] += sixth * faces[hard];
                chances[at + 1] += sixth * faces[soft];
                chances[at] = sixth * faces[miss];
            }
        }
    }
    return chances;
}

}  // namespace

void BattleRules::check(std::string_view table) const {
    const Path path(table);
    (path / "hard_kills_on").require_between(hard_kills_on, 2, 6);
    (path / "kills_on").require_between(kills_on, 2, hard_kills_on);
    (path / "elite_kills_on").require_between(elite_kills_on, 2, hard_kills_on);
    (path / "leader_bonus").require_between(leader_bonus, 0, 5);
}

BySide<Faces> exchange(const BattleRules& rules, Fight& fight, Dice& dice) {
    BySide<Faces> faces;
    BySide<Hits> hits{};
    for (const Side side : kSides) {
        faces[side].count = fight.forces[side].size();
        for (int die = 0; die < faces[side].count; ++die) {
            const int face = dice.d6();
            faces[side].dice[die] = static_cast<std::uint8_t>(face);
            ++hits[side][hit_of(rules, fight, side, die, face)];
        }
    }
    for (const Side side : kSides)
        fight.forces[side] = after(rules, fight.forces[side], hits[enemy_of(side)]);
    ++fight.rounds;
    return faces;
}

std::vector<Remnant> remnants(const BattleRules& rules, const Fight& fight, Side side) {
    const std::vector<double> chances = volleys(rules, fight, enemy_of(side));
    const int row = fight.forces[enemy_of(side)].size() + 1;
    std::vector<Remnant> found{{fight.forces[side], 0}};
    for (int at = 0; at < std::ssize(chances); ++at) {
        if (chances[at] == 0) continue;
        const Force left = after(rules, fight.forces[side], {0, at % row, at / row});
        const auto same = std::ranges::find(found, left, &Remnant::force);
        (same == found.end() ? found.emplace_back(Remnant{left, 0}) : *same).chance += chances[at];
    }
    return found;
}

void withdraw(Force& force, int armies) {
    if (armies > 0) force.leader = false;
    spend(armies, force.elite);
    spend(armies, force.armies);
}

int Retreat::withdrawn(const Fight& fight, Side side) const {
    const Force& force = fight.forces[side];
    const bool is_time = force.mobile() <= at || (after > 0 && fight.rounds >= after) ||
                         (outnumbered && force.size() < fight.forces[enemy_of(side)].size());
    return is_time ? std::max(0, force.mobile() - leave) : 0;
}

}  // namespace aleator::britannia
