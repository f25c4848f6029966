// How a campaign stands, between turns or within one.
#pragma once

#include <algorithm>
#include <optional>
#include <stdexcept>

#include "core/campaigns/conquest/actions.hpp"

namespace aleator::conquest {

/// A territory; or, while a siege splits it, the lands outside its walls.
struct Place {
    int territory = kNobody;
    bool outside = false;
};

struct Character {
    int id = 0;  ///< It is never used again.
    bool is_general = false;
    int home = kNobody;  ///< A general was hired here.
    ars::Profile profile;

    Fields fields() {
        return fields_of("id"_key(id), "is_general"_key(is_general), "home"_key(home),
                         "profile"_key(profile));
    }
};

/// All that one player has in one place.
struct Army {
    int player = kNobody;
    bool outside = false;
    int men = 0;
    int morale = 0;
    std::vector<Character> characters{};

    bool is_empty() const { return men == 0 && characters.empty(); }

    Fields fields() {
        return fields_of("player"_key(player), "outside"_key(outside), "men"_key(men), "morale"_key(morale),
                         "characters"_key(characters));
    }
};

inline constexpr int kDestroyed = 3;
inline constexpr int kRemoved = -1;

struct Defence {
    bool built = false;
    int damage = 0;  ///< A tier's rating is 0 to 2, or `kDestroyed`.
    int until = 0;   ///< This is a short-term defence's last turn.

    bool stands() const { return built && damage < kDestroyed; }

    Fields fields() { return fields_of("built"_key(built), "damage"_key(damage), "until"_key(until)); }
};

/// A change to a territory's defence that the GM has granted, or one of his own defences.
struct Bonus {
    int defence = 0;
    std::optional<int> until;
    std::string name{};

    Fields fields() {
        return fields_of("defence"_key(defence), "until"_key(until), "name"_key(name).unless_empty());
    }
};

struct Territory {
    int owner = kNobody;
    int lands = kNobody;  ///< He holds the ground outside its walls or castle, and is mostly its owner.
    int taken_on = 0;     ///< Either of those last changed in this turn.
    Money income_change = 0;
    ByWork<Defence> works{};
    std::vector<Bonus> bonuses{};
    Stance stance = Stance::stand;
    int fallback = kNobody;  ///< Its garrison has been told to retreat here.
    std::vector<Army> armies{};

    bool is_besieged() const { return lands != owner && lands != kNobody; }
    int holder(bool outside) const { return outside ? lands : owner; }

    const Army* army(int player, bool outside) const {
        const auto found = std::ranges::find_if(
            armies, [&](const Army& each) { return each.player == player && each.outside == outside; });
        return found == armies.end() ? nullptr : &*found;
    }

    Fields fields() {
        return fields_of("owner"_key(owner), "lands"_key(lands), "taken_on"_key(taken_on),
                         "income_change"_key(income_change), "works"_key(works), "bonuses"_key(bonuses),
                         "stance"_key(stance), "fallback"_key(fallback), "armies"_key(armies));
    }
};

/// What a player's men last saw of an enemy.
struct Sighting {
    int territory = kNobody;
    int men = 0;
    int turn = 0;

    Fields fields() { return fields_of("territory"_key(territory), "men"_key(men), "turn"_key(turn)); }
};

struct Player {
    Money gold = 0;
    int capital = kNobody;
    int team = 0;
    bool is_out = false;
    bool has_leader = true;  ///< His leader is his faction's, or his council member.
    ars::Duel duels = ars::Duel::chance;
    std::vector<Sighting> sightings{};

    Fields fields() {
        return fields_of("gold"_key(gold), "capital"_key(capital), "team"_key(team), "is_out"_key(is_out),
                         "has_leader"_key(has_leader), "duels"_key(duels), "sightings"_key(sightings));
    }
};

/// Without team play, each player is a team of one. The sets are of teams.
struct Team {
    int head = kNobody;  ///< It is nobody if this team has no members.
    Money pool = 0;
    Seats allies = 0;
    Seats guests = 0;  ///< These allies have military access.
    Seats courted = 0;
    Seats courted_with_access = 0;
    int rebel_against = kNobody;

    Fields fields() {
        return fields_of("head"_key(head), "pool"_key(pool), "allies"_key(allies), "guests"_key(guests),
                         "courted"_key(courted), "courted_with_access"_key(courted_with_access),
                         "rebel_against"_key(rebel_against));
    }
};

/// Gold that changes hands every turn, or that a trade brings in.
struct Deal {
    int from = kNobody;
    int to = kNobody;
    Money gold = 0;
    bool is_agreed = false;  ///< A trade stands when both have declared it, as a deal each way.

    Fields fields() {
        return fields_of("from"_key(from), "to"_key(to), "gold"_key(gold), "is_agreed"_key(is_agreed));
    }
};

/// Where a battle is fought.
enum class Ground : std::uint8_t { territory, lands, keep, siege_lines, border };
constexpr auto names_of(Ground /*any*/) {
    return spelt("territory", "lands", "keep", "siege lines", "border");
}

/// An army that has set out to attack.
struct Column {
    Army army;
    int from = kNobody;
    int to = kNobody;
    bool for_keep = false;
    ars::Duel duel = ars::Duel::chance;
    bool is_engaged = false;
    bool is_beaten = false;
    int morale_change = 0;  ///< This is for the men that it left behind.

    Fields fields() {
        return fields_of("army"_key(army), "from"_key(from), "to"_key(to), "for_keep"_key(for_keep),
                         "duel"_key(duel), "is_engaged"_key(is_engaged), "is_beaten"_key(is_beaten),
                         "morale_change"_key(morale_change));
    }
};

struct Fugitives {
    Army army;
    int from = kNobody;
    int fallback = kNobody;

    Fields fields() { return fields_of("army"_key(army), "from"_key(from), "fallback"_key(fallback)); }
};

/// A turn's attacks, stopped at a battle.
struct Fighting {
    std::vector<Column> columns{};
    std::vector<Fugitives> fugitives{};
    int tried = 0;  ///< It counts through the columns twice: for fights on a border, and then for ground.

    // The rest is that battle. Its defenders are columns, these players' armies in its place, or both.
    Ground ground = Ground::territory;
    BySide<std::vector<int>> sides{};
    std::vector<int> garrison{};

    Place place() const { return {columns[sides[attacker].front()].to, ground == Ground::siege_lines}; }

    Fields fields() {
        return fields_of("columns"_key(columns), "fugitives"_key(fugitives), "tried"_key(tried),
                         "ground"_key(ground), "sides"_key(sides), "garrison"_key(garrison));
    }
};

enum class Victory : std::uint8_t { none, capitals, everything, peace, survival };
constexpr auto names_of(Victory /*any*/) {
    return spelt("none", "capitals", "everything", "peace", "survival");
}

struct State {
    int turn = 0;  ///< This many are complete.
    int characters_made = 0;
    std::vector<Territory> territories;
    std::vector<Player> players;
    std::vector<Team> teams;
    std::vector<Deal> trades;
    std::vector<Deal> fees;
    Victory victory = Victory::none;
    Seats winners = 0;
    int empire = kNobody;  ///< The Resistance plays on against this team.

    // These two are empty between turns.
    std::vector<std::vector<Order>> orders;  ///< Each seat that has answered has those that its `Plan` took.
    std::optional<Fighting> fighting;

    const Fighting& fight() const {
        if (!fighting) throw std::invalid_argument("no battle is pending");
        return *fighting;
    }

    int holder(Place place) const { return territories[place.territory].holder(place.outside); }
    const Team& team_of(int player) const { return teams[players[player].team]; }

    bool are_teammates(int one, int other) const {
        return one != kNobody && other != kNobody && players[one].team == players[other].team;
    }

    /// A player's friends are himself, his team and its allies.
    bool are_friends(int one, int other) const {
        return are_teammates(one, other) ||
               (one != kNobody && other != kNobody && includes(team_of(one).allies, players[other].team));
    }

    bool admits(int host, int guest) const {
        return are_teammates(host, guest) ||
               (host != kNobody && guest != kNobody && includes(team_of(host).guests, players[guest].team));
    }

    /// Where an army that marches into this territory arrives: it never passes through a siege.
    Place gate(int territory) const { return {territory, territories[territory].is_besieged()}; }

    Fields fields() {
        return fields_of("turn"_key(turn), "characters_made"_key(characters_made),
                         "territories"_key(territories), "players"_key(players), "teams"_key(teams),
                         "trades"_key(trades), "fees"_key(fees), "victory"_key(victory),
                         "winners"_key(winners), "empire"_key(empire), "orders"_key(orders).unless_empty(),
                         "fighting"_key(fighting).unless_empty());
    }
};

}  // namespace aleator::conquest
