// A unit's stats and special rules at one moment of a battle: which hold, and how they add up.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/ars/scenario.hpp"

namespace aleator::ars {

inline constexpr int kStrikesFirst = kMaxStat + 1;
inline constexpr int kStrikesLast = 0;

enum class Moment : std::uint8_t { shooting, first_round, later };

/// It points into the rules and the profile that it was made from.
class Arms {
  public:
    /// These are what a unit strikes and is struck with. They leave out its weapon.
    Arms(const Rules& rules, const Profile& profile, Side side, Moment moment);

    /// These are what a unit shoots with: its weapon alone, if it has one.
    static std::optional<Arms> for_shots(const Rules& rules, const Profile& profile, Side side);

    const Profile& profile() const { return *profile_; }
    const std::vector<const NamedSpecial*>& rules() const { return rules_; }
    const Special* weapon() const { return weapon_; }

    int stat(AddedStat stat) const;
    int ward() const;
    std::optional<Reroll> reroll(Test test) const;

    /// It runs from `kStrikesLast` to `kStrikesFirst`.
    int initiative() const;

    /// These are the same, without the rules that a striker ignores.
    Arms against(const Arms& striker) const;

    // Each of these takes a function from a rule to one of its optional effects.

    template <class Effect>
    int sum(Effect effect) const {
        int total = 0;
        for (const NamedSpecial* rule : rules_) total += std::invoke(effect, rule->second).value_or(0);
        return total;
    }

    /// It gives the effect of the first rule that has it.
    template <class Effect>
    auto first(Effect effect) const {
        std::remove_cvref_t<std::invoke_result_t<Effect, const Special&>> found;
        for (const NamedSpecial* rule : rules_) {
            if (!found) found = std::invoke(effect, rule->second);
        }
        return found;
    }

  private:
    Arms() = default;

    const Profile* profile_ = nullptr;
    std::vector<const NamedSpecial*> rules_;
    const Special* weapon_ = nullptr;
};

}  // namespace aleator::ars
