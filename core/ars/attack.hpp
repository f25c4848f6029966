// One attack: the dice that it needs, and what they come to.
#pragma once

#include <algorithm>

#include "core/ars/arms.hpp"
#include "core/common/dice/binomial.hpp"

namespace aleator::ars {

/// The least face that succeeds on each D6, as in Warhammer Fantasy's 8th edition. A save of `kNoSave` is not
/// rolled.
struct Needs {
    int hit;
    int wound;
    int armour;
    int ward;

    constexpr int of(Test test) const { return std::array{hit, wound, armour, ward}[ordinal(test)]; }

    /// That the attack hits, wounds and is not saved, with no re-roll and nothing special on a six.
    constexpr double chance() const { return (7 - hit) * (7 - wound) * (armour - 1) * (ward - 1) / 1296.0; }
};

constexpr int to_hit(int striker_ws, int target_ws) {
    if (striker_ws > target_ws) return 3;
    return target_ws > 2 * striker_ws ? 5 : 4;
}

constexpr int to_wound(int s, int t) { return std::clamp(4 + t - s, 2, 6); }

constexpr int to_save(int save, int s, int pierce = 0) {
    return std::clamp(save + std::max(0, s - 3) + pierce, 2, kNoSave);
}

/// It takes no account of special rules.
constexpr Needs needs(const Profile& striker, const Profile& target) {
    return {to_hit(striker.ws, target.ws), to_wound(striker.s, target.t), to_save(target.save, striker.s),
            target.ward};
}

/// Under the opposed dice rule, `lead` is the striker's ws and s less the target's ws and t.
constexpr bool wins_roll_off(int own_face, int other_face, int lead) {
    if (own_face == 6 && other_face == 1) return true;
    return own_face + lead > other_face && (own_face != 1 || other_face != 6);
}

/// One striker's attack on one target, with every special rule counted.
struct Attack {
    /// `striker` and `whole_target` need not outlive it.
    Attack(const Rules& rules, const Arms& striker, const Arms& whole_target);

    Combat combat;
    Needs needs{};                                   ///< Under the flat dice rule, `hit` is the only one.
    std::array<int, kNames<Test>.size()> rerolls{};  ///< Each test's faces up to this are rolled again.
    int lead = 0;
    std::optional<SixToHit> six_to_hit;
    std::optional<SixToWound> six_to_wound;
    std::optional<Damage> damage;  ///< There is none against a target of one wound.
    int target_wounds;             ///< These are of one group, or of the character.

    // The kernel and the exact solver need only these chances.

    double chance = 0;      ///< That the attack leaves at least one wound unsaved.
    double second_hit = 0;  ///< Given that, that an extra hit is still to be rolled after it.
    double hit_tells = 0;   ///< That an extra hit leaves a wound unsaved.
    double slays = 0;       ///< That an unsaved wound takes all that its group has left, if that can be more.

    /// Whether an unsaved wound can take more than one.
    bool multiplies() const { return damage || slays > 0; }

    /// Whether it can deal more than one wound, so that its wounds are not simply binomial.
    bool is_heavy() const { return multiplies() || second_hit > 0; }

    /// The wounds that one unsaved wound takes from a group or a character with this many left.
    Chances wounds_taken(int left) const;

  private:
    void roll_as_in_warhammer(const Arms& striker, const Arms& target);
    void find_chances();
};

constexpr int sides_of(DamageDie die) { return die == DamageDie::d3 ? 3 : 6; }

}  // namespace aleator::ars
