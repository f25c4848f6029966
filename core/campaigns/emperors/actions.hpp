// What the rules ask of a player, what he may answer, and why an answer is refused.
#pragma once

#include <array>
#include <cstdint>

#include "core/campaigns/emperors/state.hpp"
#include "core/common/game.hpp"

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
constexpr auto names_of(Ask /*any*/) {
    return spelt("nothing", "rebellion", "allegiance", "move", "withdrawal", "downgrade", "restoration",
                 "list", "reinforcements", "deputy", "battle", "retreat", "raid");
}

/// A battle or a raid is asked of its invader.
using Question = aleator::Question<Ask>;

/// Each question reads only its own members.
struct Action {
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
    /// list: it was accepted earlier, so limits that have come in since do not bind it.
    bool is_kept = false;
    /// reinforcements: for each seat.
    std::array<Troops, kMaxPlayers> sent{};
    /// deputy.
    int deputy = kNobody;
    /// battle, raid.
    BattleResult result{};

    Fields fields() {
        return fields_of("rebels"_key(rebels), "to"_key(to), "via"_key(via), "brigade"_key(brigade),
                         "list"_key(list), "is_kept"_key(is_kept), "sent"_key(sent), "deputy"_key(deputy),
                         "result"_key(result));
    }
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
    not_a_score,
    game_over,
    past_maximum
};
constexpr auto names_of(Fault /*any*/) {
    return spelt("none", "not_adjacent", "sea_in_winter", "forced_in_winter", "friend_there", "back_to_start",
                 "not_by_land", "occupied", "enemy_came_from", "not_a_brigade", "lacks_troops",
                 "not_on_the_list", "too_many_points", "too_many_legions", "too_many_ordinary",
                 "too_few_inferior", "only_inferior", "no_morale", "too_many_elements", "faces_no_raid",
                 "too_many_sent", "keeps_too_few", "off_the_map", "not_loyal", "engaged", "not_a_score",
                 "game_over", "past_maximum");
}

/// `subject` is an area, a seat or a `Troop`. `found` is a count, the area that he leaves, or the seat in his
/// way.
using Refusal = aleator::Refusal<Fault>;

}  // namespace aleator::emperors
