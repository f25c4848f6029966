// The exact law of what one side's volleys in a step do to the enemy's troops.
#pragma once

#include <Eigen/Core>
#include <array>
#include <deque>
#include <map>
#include <vector>

#include "core/ars/referee.hpp"
#include "core/common/cancel.hpp"
#include "core/common/dice/binomial.hpp"

namespace aleator::ars {

struct TroopVolley {
    const Striker* striker;
    int attacks;
    bool counts_slain;  ///< Whether the groups that he slays can still matter this round.

    auto operator<=>(const TroopVolley&) const = default;
};

/// The results in which each character slays given numbers of groups.
struct TroopResults {
    std::array<int, kMaxCharacters> slain;  ///< Up to `Rules::contact`, past which they change nothing.
    int fewest;                             ///< Wounds dealt.
    Eigen::VectorXd p;                      ///< For `fewest` wounds, one more, and so on.
};

/// The wounds that one striker's attacks deal as they spill from contingent to contingent.
class SpillLaws {
  public:
    SpillLaws(const Battle& battle, const Cancel& cancel) : battle_(battle), cancel_(cancel) {}

    const Chances& against_troops(const Striker& striker, int attacks, int wounds_before);
    Chances against_character(const Striker& striker, int character, int attacks, int wounds_before);

  private:
    /// With room for every wound.
    const Chances& against(const Striker& striker, Unit target, int attacks);

    Chances with_spill(const Striker& striker, int attacks, int body, int room);

    // A heavy striker's attacks are followed one at a time. Any contingent stands here for all the troops.
    const Chances& one_by_one(const Striker& striker, Unit target, int attacks, int wounds_before);
    const Chances& one_attack(const Striker& striker, Unit target, int wounds_before);

    /// The attack on whoever is next to be struck, and what its unsaved wound would take from him.
    std::pair<const Attack*, Chances> next_wound(const Striker& striker, Unit target, int wounds) const;

    const Battle& battle_;
    const Cancel& cancel_;
    std::map<std::array<int, 2>, Chances> binomials_;
    std::map<std::array<int, 3>, Chances> spilt_;
    std::map<std::array<int, 2>, std::deque<Chances>> one_by_one_;
    std::map<int, std::vector<Chances>> one_attack_;
};

/// Works out the results from each number of wounds that the enemy may have, as they are asked for.
class TroopBlows {
  public:
    TroopBlows(const Battle& battle, Side enemy, std::vector<TroopVolley> volleys, SpillLaws& laws);

    const std::vector<TroopResults>& from(int wounds_before) {
        const std::vector<TroopResults>*& known = by_wounds_[wounds_before];
        if (known == nullptr) known = &work_out(wounds_before);
        return *known;
    }

  private:
    const std::vector<TroopResults>& work_out(int wounds_before);
    const std::vector<TroopResults>& exactly_from(int wounds_before);
    std::vector<TroopResults> follow(const std::vector<TroopResults>& so_far, const TroopVolley& volley,
                                     int wounds_before);

    const Force& enemy_;
    Side side_;  ///< The enemy's.
    Referee<int> referee_;
    std::vector<TroopVolley> volleys_;
    SpillLaws& laws_;
    std::map<int, std::vector<TroopResults>> results_;
    std::vector<const std::vector<TroopResults>*> by_wounds_;
};

}  // namespace aleator::ars
