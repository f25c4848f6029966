// What the cards and the chart promise each nation, whatever the position.
#pragma once

#include "core/campaigns/britannia/players/weights.hpp"
#include "core/campaigns/britannia/setup.hpp"

namespace aleator::britannia {

using ByPlace = std::array<float, kMaxPlaces>;

constexpr float in_points(int quarters) { return static_cast<float>(quarters) / kQuarters; }

/// What one nation may hope for in one turn.
struct Prospect {
    ByPlace now{};    ///< An area's points at the end of this turn.
    ByPlace later{};  ///< Its points after that, discounted, and its growth.
    float army = 0;
    float best = 0;     ///< The mean worth of its best few areas.
    float promise = 0;  ///< What its arrivals from this turn on may score.
};

class Prospects {
  public:
    Prospects(const Setup& setup, const Weights& judgement);

    const Prospect& of(int turn, int nation) const { return prospects_[(turn - 1) * nation_count_ + nation]; }

    /// How strongly an area draws armies in each place.
    const ByPlace& nearness(int area) const { return nearness_[area]; }

    Weights weights;

  private:
    void foresee(const Setup& setup, int nation);
    void measure(const Setup& setup);

    int nation_count_;
    std::vector<Prospect> prospects_;
    std::vector<ByPlace> nearness_;
};

}  // namespace aleator::britannia
