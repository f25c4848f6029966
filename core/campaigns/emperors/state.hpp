// A campaign at any moment. It is plain numbers, and all of it is open to every player.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/campaigns/emperors/army.hpp"
#include "core/campaigns/emperors/map.hpp"
#include "core/common/schema.hpp"
#include "core/common/side.hpp"

namespace aleator::emperors {

inline constexpr int kMinPlayers = 5;
inline constexpr int kMaxPlayers = 9;
inline constexpr int kNobody = -1;
/// The victory points that the two sides of a battle share.
inline constexpr int kScore = 25;

enum class Season : std::uint8_t { autumn, winter, spring, summer };
constexpr auto names_of(Season /*any*/) { return spelt("autumn", "winter", "spring", "summer"); }

/// Turn 1 is the autumn of 68 AD.
constexpr Season season_of(int turn) { return static_cast<Season>((turn - 1) % 4); }

enum class Phase : std::uint8_t {
    rebellion,
    allegiance,
    moves,
    reinforcements,
    deputy,
    battles,
    raids,
    over
};
constexpr auto names_of(Phase /*any*/) {
    return spelt("rebellion", "allegiance", "moves", "reinforcements", "deputy", "battles", "raids", "over");
}

/// A commander has an army on the map. The eliminated are kings and garrison generals by turns.
enum class Role : std::uint8_t { commander, king, garrison };
constexpr auto names_of(Role /*any*/) { return spelt("commander", "king", "garrison"); }

/// A player's battles on one side of the frontier.
struct Service {
    int games = 0;
    int points = 0;

    Fields fields() { return fields_of("games"_key(games), "points"_key(points)); }
};

struct Player {
    Role role = Role::commander;
    Army army;
    /// The morale that he began the campaign with, which he can never pass.
    int morale_cap = 0;
    int area = kNowhere;
    /// The last area that he left this season.
    int came_from = kNowhere;
    bool has_moved = false;
    bool is_rebel = false;
    /// True once his character has given way to a successor, as Galba does to Otho.
    bool is_replaced = false;
    /// What he fields when he faces a raid.
    Troops border_list{};
    /// What the emperor has sent him for this season's raid.
    Troops reinforcements{};
    Service as_king;
    Service as_general;

    Fields fields() {
        return fields_of("role"_key(role), "army"_key(army), "morale_cap"_key(morale_cap), "area"_key(area),
                         "came_from"_key(came_from), "has_moved"_key(has_moved), "is_rebel"_key(is_rebel),
                         "is_replaced"_key(is_replaced), "border_list"_key(border_list),
                         "reinforcements"_key(reinforcements), "as_king"_key(as_king),
                         "as_general"_key(as_general));
    }
};

/// Two armies in one area. The attacker is the invader.
struct Clash {
    int area = kNowhere;
    BySide<int> seats{};

    Fields fields() { return fields_of("area"_key(area), "seats"_key(seats)); }
};

struct Raid {
    int king = kNobody;
    int people = 0;
    /// Nobody, until the emperor names a deputy.
    int general = kNobody;

    Fields fields() { return fields_of("king"_key(king), "people"_key(people), "general"_key(general)); }
};

/// How a battle or a raid ended, on any table.
struct BattleResult {
    BySide<bool> broken{};
    /// The defender has the rest of `kScore`.
    int invader_points = 0;

    bool is_major() const { return broken[attacker] != broken[defender]; }
    int points(Side side) const { return side == attacker ? invader_points : kScore - invader_points; }

    Side winner() const {
        if (is_major()) return broken[attacker] ? defender : attacker;
        return points(attacker) > points(defender) ? attacker : defender;
    }

    Fields fields() { return fields_of("broken"_key(broken), "invader_points"_key(invader_points)); }
};

/// Counts for designers. No rule reads them.
struct Counts {
    int rebellions = 0;
    /// Rebellions that put their usurper on the throne.
    int usurpations = 0;
    /// The emperor's own battles, and those of them that he lost.
    int throne_battles = 0;
    int rebel_victories = 0;

    Fields fields() {
        return fields_of("rebellions"_key(rebellions), "usurpations"_key(usurpations),
                         "throne_battles"_key(throne_battles), "rebel_victories"_key(rebel_victories));
    }
};

struct State {
    int turn = 1;
    Phase phase = Phase::rebellion;
    /// How far the phase has gone through `order`, `clashes` or `raids`.
    int next = 0;
    std::vector<Player> players;
    /// The commanders but the emperor, in this turn's order; then the emperor.
    std::vector<int> order;

    /// Nobody from his death until the end of that phase.
    int emperor = kNobody;
    int usurper = kNobody;
    /// Who beat the dead emperor, if anyone did.
    int slayer = kNobody;
    /// The turn in which the emperor took the throne; 0 for the first emperor.
    int crowned = 0;
    bool owes_list = false;
    /// The loser of the last battle, until he has chosen where to go.
    int retreating = kNobody;

    std::vector<Clash> clashes;
    std::vector<Raid> raids;
    /// Raids in which the other side's army broke.
    int barbarian_score = 0;
    int roman_score = 0;
    Counts counts;

    int seats() const { return static_cast<int>(players.size()); }
    Season season() const { return season_of(turn); }
    bool is_commander(int seat) const { return players[seat].role == Role::commander; }
    bool are_enemies(int one, int other) const { return players[one].is_rebel != players[other].is_rebel; }

    int count(Role role) const { return static_cast<int>(std::ranges::count(players, role, &Player::role)); }

    /// An army in `area` that is not `seat`'s, and one of his own party if there are two.
    int other_in(int area, int seat) const {
        int found = kNobody;
        for (int other = 0; other < seats(); ++other) {
            if (other == seat || players[other].area != area) continue;
            if (found == kNobody || !are_enemies(seat, other)) found = other;
        }
        return found;
    }

    /// The army that shares his area.
    int opponent_of(int seat) const {
        return is_commander(seat) ? other_in(players[seat].area, seat) : kNobody;
    }

    Fields fields() {
        return fields_of("turn"_key(turn), "phase"_key(phase), "next"_key(next), "players"_key(players),
                         "order"_key(order), "emperor"_key(emperor), "usurper"_key(usurper),
                         "slayer"_key(slayer), "crowned"_key(crowned), "owes_list"_key(owes_list),
                         "retreating"_key(retreating), "clashes"_key(clashes), "raids"_key(raids),
                         "barbarian_score"_key(barbarian_score), "roman_score"_key(roman_score),
                         "annals"_key(counts));
    }
};

}  // namespace aleator::emperors
