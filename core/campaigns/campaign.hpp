// What a campaign offers beyond the game protocol. sim/campaign.hpp runs any such.
#pragma once

#include <functional>

#include "core/common/chronicle.hpp"
#include "core/common/game.hpp"

namespace aleator {

/// A small whole number to read from each finished game. With `labels`, it is a position in them.
template <class State>
struct Gauge {
    std::string name;
    std::vector<std::string> labels;
    std::function<int(const State&)> read;
};

/// Its state has fields, since a GM's folder stores it. Its constructor refuses a bad scenario.
template <class C>
concept Campaign = Game<C> && std::same_as<typename C::Log, Chronicle> &&
                   std::constructible_from<C, typename C::Scenario> && requires(const C& campaign) {
                       /// Rises whenever seeded results change.
                       { C::kEngine } -> std::convertible_to<int>;
                       /// Roughly what a whole game costs one core.
                       { campaign.trial_seconds() } -> std::same_as<double>;
                       { campaign.gauges() } -> std::same_as<std::vector<Gauge<typename C::State>>>;
                   };

}  // namespace aleator
