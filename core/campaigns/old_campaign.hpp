// What a campaign must offer for the computer to play it whole. sim/campaigns/old_system.hpp runs any such.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "core/campaigns/campaign.hpp"
#include "core/common/cancel.hpp"
#include "core/common/chronicle.hpp"
#include "core/common/dice/dice.hpp"

namespace aleator {

struct Progress {
    int turn = 0;          ///< How many are complete.
    Seats winners = 0;     ///< Empty until the rules have ended the game.
    int leader = kNoSeat;  ///< Who is ahead, if anyone is.
};

/// A checked scenario. It is shared between threads, and each has its own `Scratch`.
template <class C>
concept OldCampaign = std::default_initializable<typename C::Scratch> &&
                      requires(const C& campaign, typename C::State& state, typename C::Scratch& scratch,
                               Dice& dice, const Cancel& cancel, Chronicle* chronicle) {
                          /// Rises whenever seeded results change.
                          { C::kEngine } -> std::convertible_to<int>;
                          /// The names of those who can win.
                          { campaign.seats() } -> std::convertible_to<std::vector<std::string>>;
                          { campaign.max_turns() } -> std::same_as<int>;
                          /// Roughly what a whole game costs one core.
                          { campaign.trial_seconds() } -> std::same_as<double>;
                          { campaign.gauges() } -> std::same_as<std::vector<Gauge<typename C::State>>>;
                          { campaign.start(dice) } -> std::same_as<typename C::State>;
                          /// The computer plays one whole turn for everyone.
                          campaign.play_turn(state, scratch, dice, cancel, chronicle);
                          { campaign.progress(state) } -> std::same_as<Progress>;
                      };

template <OldCampaign C>
bool is_over(const C& campaign, const Progress& progress) {
    return progress.winners != 0 || progress.turn >= campaign.max_turns();
}

}  // namespace aleator
