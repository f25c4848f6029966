// A World Conquest campaign as its GM sets it up.
//
// The campaign is from "Online Campaign: The Basics" by Jean Marcel l'Impétueux. Players raise armies, pay
// them from their lands' income, and fight ARS battles for a map. docs/conquest.md has the rules, and says
// which are the source's and which are ours. The figures are data, and have no defaults here.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/ars/scenario.hpp"
#include "core/campaigns/old_campaign.hpp"
#include "core/common/schema.hpp"

namespace aleator::conquest {

inline constexpr int kNobody = -1;
inline constexpr int kMaxTerritories = 1000;
inline constexpr int kMaxPlayerMen = 500'000;  ///< So that 16 allies stay within the ARS's limit.

/// Hundredths of a gold piece.
using Money = std::int64_t;

/// The short-term defences, and then the three tiers.
enum class Work : std::uint8_t { stakes, ditch, watchtower, walls, castle };
constexpr auto names_of(Work /*any*/) { return spelt("stakes", "ditch", "watchtower", "walls", "castle"); }
inline constexpr std::array kWorks{Work::stakes, Work::ditch, Work::watchtower, Work::walls, Work::castle};

template <class T>
struct ByWork : std::array<T, kWorks.size()> {
    using std::array<T, kWorks.size()>::operator[];
    T& operator[](Work work) { return (*this)[static_cast<std::size_t>(work)]; }
    const T& operator[](Work work) const { return (*this)[static_cast<std::size_t>(work)]; }
};

constexpr bool is_tier(Work work) { return work >= Work::watchtower; }

struct WorkRules {
    int defence = 0;
    Money cost = 0;

    Fields fields() { return fields_of("defence"_key(defence), "cost"_key(cost)); }
};

struct ActionRules {
    int military =
        0;  ///< These three are for the first band of territories. Each further band adds 1 to all.
    int diplomatic = 0;
    int attack = 0;
    int band = 1;
    int wide_after = 0;  ///< Past this many territories, the bands are wide.
    int wide_band = 1;
    int attacks_for_military = 1;

    Fields fields() {
        return fields_of("military"_key(military), "diplomatic"_key(diplomatic), "attack"_key(attack),
                         "band"_key(band), "wide_after"_key(wide_after), "wide_band"_key(wide_band),
                         "attacks_for_military"_key(attacks_for_military));
    }
};

struct Rules {
    ActionRules actions;
    ByWork<WorkRules> works{};
    int short_term_turns = 0;
    Money repair_damaged = 0;
    Money repair_destroyed = 0;
    int open_defence = 0;  ///< Of the lands round a walled city.
    int upkeep = 0;        ///< Percent of an army's value.
    Money sea_fare = 0;
    int sea_load = 1;  ///< The men that one fare carries.
    Money leader_cost = 0;
    Money general_cost = 0;
    Money trade_value = 0;  ///< A turn, to each partner, until the GM values the trade.
    int pooled = 0;         ///< Percent of a team member's income.
    int victory_share = 0;  ///< Percent of the territories.
    int morale = 0;         ///< A new army's.
    ars::Rules battle;

    /// The fewest men that make a group.
    int least_army() const { return battle.group_size - battle.group_size / 2; }

    Fields fields() {
        return fields_of("actions"_key(actions), "works"_key(works), "short_term_turns"_key(short_term_turns),
                         "repair_damaged"_key(repair_damaged), "repair_destroyed"_key(repair_destroyed),
                         "open_defence"_key(open_defence), "upkeep"_key(upkeep), "sea_fare"_key(sea_fare),
                         "sea_load"_key(sea_load), "leader_cost"_key(leader_cost),
                         "general_cost"_key(general_cost), "trade_value"_key(trade_value),
                         "pooled"_key(pooled), "victory_share"_key(victory_share), "morale"_key(morale),
                         "battle"_key(battle));
    }
};

struct Site {
    int defence = 0;
    bool walled = false;
    bool warns = false;
    Seats recruits = 0;  ///< Who can recruit here, if he holds it.
    Money income = 0;
    int garrison = 0;  ///< Neutral men, if no player starts here.
    int tiers = 0;     ///< Built at the start.
    std::vector<int> borders;
    std::vector<int> crossings;

    Fields fields() {
        return fields_of("defence"_key(defence), "walled"_key(walled), "warns"_key(warns),
                         "recruits"_key(recruits), "income"_key(income), "garrison"_key(garrison),
                         "tiers"_key(tiers), "borders"_key(borders), "crossings"_key(crossings));
    }
};

struct Race {
    ars::Profile troops;
    ars::Profile lord;
    ars::Profile hero;
    bool unbreakable = false;
    Money price = 0;

    Fields fields() {
        return fields_of("troops"_key(troops), "lord"_key(lord), "hero"_key(hero),
                         "unbreakable"_key(unbreakable), "price"_key(price));
    }
};

enum class Temperament : std::uint8_t { steady, bold, wary, random };
constexpr auto names_of(Temperament /*any*/) { return spelt("steady", "bold", "wary", "random"); }

struct Seat {
    std::string name;
    Race race;
    ars::Profile leader;
    Temperament temperament = Temperament::steady;
    int team = 0;                  ///< The seat of its first member, who leads it.
    std::vector<int> territories;  ///< His capital first.
    int men = 0;
    Money gold = 0;

    Fields fields() {
        return fields_of("name"_key(name), "race"_key(race), "leader"_key(leader),
                         "temperament"_key(temperament), "team"_key(team), "territories"_key(territories),
                         "men"_key(men), "gold"_key(gold));
    }
};

struct Scenario {
    std::vector<Site> sites;
    std::vector<Seat> seats;
    Race neutrals;
    bool teams = false;
    int max_turns = 0;
    Rules rules;

    const Race& race_of(int player) const { return player == kNobody ? neutrals : seats[player].race; }
    int site_count() const { return static_cast<int>(sites.size()); }
    int seat_count() const { return static_cast<int>(seats.size()); }

    Fields fields() {
        return fields_of("sites"_key(sites), "seats"_key(seats), "neutrals"_key(neutrals), "teams"_key(teams),
                         "max_turns"_key(max_turns), "rules"_key(rules));
    }
};

}  // namespace aleator::conquest
