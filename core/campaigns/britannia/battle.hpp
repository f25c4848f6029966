// One battle of Lewis Pulsipher's Britannia. The game, the lone battle, its solver and the computer player
// all take their rules from here.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <vector>

#include "core/common/dice/dice.hpp"
#include "core/common/schema.hpp"
#include "core/common/side.hpp"

namespace aleator::britannia {

inline constexpr int kMaxArmies = 40;  ///< Of one nation.
inline constexpr int kMaxCavalry = 10;

struct BattleRules {
    int kills_on = 5;
    int elite_kills_on = 4;
    int hard_kills_on = 6;  ///< At an elite army, or at a defender in difficult terrain.
    int leader_bonus = 1;
    bool sixes_on_cavalry = true;  ///< If not, a mixed force loses its ordinary armies first.

    /// Throws std::invalid_argument, naming the key under `table`.
    void check(std::string_view table) const;

    Fields fields() {
        return fields_of("kills_on"_key(kills_on), "elite_kills_on"_key(elite_kills_on),
                         "hard_kills_on"_key(hard_kills_on), "leader_bonus"_key(leader_bonus),
                         "sixes_on_cavalry"_key(sixes_on_cavalry));
    }
};

struct Force {
    int armies = 0;
    int elite = 0;  ///< Romans or cavalry.
    bool fort = false;
    bool leader = false;

    int mobile() const { return armies + elite; }
    int size() const { return mobile() + (fort ? 1 : 0); }
    auto operator<=>(const Force&) const = default;

    Fields fields() {
        return fields_of("armies"_key(armies), "elite"_key(elite), "fort"_key(fort), "leader"_key(leader));
    }
};

struct Fight {
    BySide<Force> forces{};
    bool difficult = false;
    int rounds = 0;

    bool is_on() const { return forces[attacker].size() > 0 && forces[defender].size() > 0; }
    Winner winner() const {
        if (forces[attacker].size() > 0) return Winner::attacker;
        return forces[defender].size() > 0 ? Winner::defender : Winner::draw;
    }
};

/// One side's dice in a round: the elite's first, and the fort's last.
struct Faces {
    std::array<std::uint8_t, kMaxArmies + kMaxCavalry + 1> dice{};
    int count = 0;
};

/// Both sides roll, the attacker first, and then both remove their losses.
BySide<Faces> exchange(const BattleRules& rules, Fight& fight, Dice& dice);

struct Remnant {
    Force force;
    double chance;
};

/// All that one round can leave of this side, with its chance. The first has lost nothing.
std::vector<Remnant> remnants(const BattleRules& rules, const Fight& fight, Side side);

/// After a round the defender may withdraw, and then the attacker, while both are still there.
template <class Withdraw>
void offer_retreats(const Fight& fight, Withdraw withdraw) {
    for (const Side side : {defender, attacker}) {
        if (fight.is_on() && fight.forces[side].mobile() > 0) withdraw(side);
    }
}

/// Takes out this many armies, the elite first. The leader goes with them, and a fort stays.
void withdraw(Force& force, int armies);

/// When a side breaks off. Any one of the conditions is enough.
struct Retreat {
    int at = 0;     ///< When it is down to this many armies.
    int after = 0;  ///< After this many rounds. 0 is never.
    bool outnumbered = false;
    int leave = 0;  ///< How many stay as a rearguard.

    int withdrawn(const Fight& fight, Side side) const;

    Fields fields() {
        return fields_of("at"_key(at), "after"_key(after), "outnumbered"_key(outnumbered),
                         "leave"_key(leave));
    }
};

}  // namespace aleator::britannia
