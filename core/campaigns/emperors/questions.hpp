// What the rules ask of a player, what he may answer, and why an answer is refused.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/campaigns/emperors/state.hpp"

namespace aleator::emperors {

enum class Ask : std::uint8_t {
    nothing,
    rebellion,
    allegiance,
    move,
    withdrawal,
    downgrade,
    restoration,
    list,
    reinforcements,
    deputy,
    battle,
    retreat,
    raid
};
inline constexpr std::array<std::string_view, 13> kAskNames{
    "nothing", "rebellion",      "allegiance", "move",   "withdrawal", "downgrade", "restoration",
    "list",    "reinforcements", "deputy",     "battle", "retreat",    "raid"};

/// A battle or a raid is asked of its invader.
struct Question {
    Ask ask = Ask::nothing;
    int seat = kNobody;
};

/// Each question reads only its own members.
struct Answer {
    /// rebellion, allegiance: whether he rebels.
    bool rebels = false;
    /// move, withdrawal, retreat. Nowhere is to hold, or to stand and fight.
    int to = kNowhere;
    /// move: the area that a forced march passes through.
    int via = kNowhere;
    /// downgrade, restoration.
    Veterans brigade{};
    /// list.
    Troops list{};
    /// reinforcements: for each seat.
    std::array<Troops, kMaxPlayers> sent{};
    /// deputy.
    int deputy = kNobody;
    /// battle, raid.
    Verdict verdict{};
};

enum class Fault : std::uint8_t {
    none,
    not_adjacent,
    sea_in_winter,
    forced_in_winter,
    friend_there,
    back_to_start,
    not_by_land,
    occupied,
    enemy_came_from,
    not_a_brigade,
    lacks_troops,
    not_on_the_list,
    too_many_points,
    too_many_legions,
    too_many_ordinary,
    too_few_inferior,
    only_inferior,
    no_morale,
    too_many_elements,
    faces_no_raid,
    too_many_sent,
    keeps_too_few,
    off_the_map,
    not_loyal,
    engaged,
    not_a_score
};

struct Objection {
    Fault fault = Fault::none;
    /// The area, seat or `Troop` at fault.
    int subject = -1;
    /// A count, and its limit; or the area that he leaves, or the seat that is in his way.
    int found = 0;
    int limit = 0;

    explicit operator bool() const { return fault != Fault::none; }
};

}  // namespace aleator::emperors
