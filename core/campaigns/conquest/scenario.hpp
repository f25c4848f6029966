// A World Conquest campaign as its GM sets it up.
//
// The campaign is from "Online Campaign: The Basics" by Jean Marcel l'Impétueux. Players raise armies, pay
// them from their lands' income, and fight ARS battles for a map. docs/rules/conquest.md has the rules, and
// says which are the source's and which are ours.
#pragma once

#include "core/ars/races.hpp"
#include "core/common/game.hpp"

namespace aleator::conquest {

inline constexpr int kNobody = -1;
inline constexpr int kMaxTerritories = 1000;
inline constexpr int kMaxTurns = 1000;
inline constexpr int kMaxPlayerMen = 500'000;  ///< It keeps 16 allies within the ARS's limit.
inline constexpr int kMaxGold = 10'000'000;
inline constexpr int kLeastMorale = 1;
inline constexpr int kMostMorale = 18;

/// Money is counted in hundredths of a gold piece.
using Money = std::int64_t;
inline constexpr Money kGoldPiece = ars::kHundredths;

constexpr int to_gold(const Money& money) { return static_cast<int>(money / kGoldPiece); }
constexpr void from_gold(Money& money, const int& gold) { money = gold * kGoldPiece; }

/// A scenario gives money in whole gold pieces.
inline Field in_gold(Key key, Money& money) {
    return key(money, 0, kMaxGold).via<Money, to_gold, from_gold>();
}

/// The short-term defences come first, and then the three tiers.
enum class Work : std::uint8_t { stakes, ditch, watchtower, walls, castle };
constexpr auto names_of(Work /*any*/) { return spelt("stakes", "ditch", "watchtower", "walls", "castle"); }
inline constexpr std::array kWorks{Work::stakes, Work::ditch, Work::watchtower, Work::walls, Work::castle};

template <class T>
struct ByWork : std::array<T, kWorks.size()> {
    using std::array<T, kWorks.size()>::operator[];
    T& operator[](Work work) { return (*this)[ordinal(work)]; }
    const T& operator[](Work work) const { return (*this)[ordinal(work)]; }
};

constexpr bool is_tier(Work work) { return work >= Work::watchtower; }

struct WorkRules {
    int defence = 0;
    Money cost = 0;

    Fields fields() {
        return fields_of("defence"_key(defence, 0, ars::kMaxDefence), in_gold("cost"_key, cost));
    }
};

/// A defence of the GM's own needs no other, counts on any ground, and takes no damage.
struct OwnDefence {
    int defence = 0;
    Money cost = 0;
    int turns = 0;  ///< If this is 0, it stands for good.

    Fields fields() {
        return fields_of("defence"_key(defence, 0, ars::kMaxDefence).required(),
                         in_gold("cost"_key, cost).required(), "turns"_key(turns, 0, kMaxTurns));
    }
};

enum class Kind : std::uint8_t {
    open,
    landmark,
    outpost,
    village,
    small_town,
    special_location,
    large_town,
    city,
    large_city,
    huge_city,
    citadel,
    capital
};
constexpr auto names_of(Kind /*any*/) {
    return spelt("open", "landmark", "outpost", "village", "small-town", "special-location", "large-town",
                 "city", "large-city", "huge-city", "citadel", "capital");
}

/// A flag that is not given is false.
struct KindRules {
    int defence = 0;
    std::optional<bool> recruits{};
    std::optional<bool> walled{};
    std::optional<bool> warns{};

    Fields fields() {
        return fields_of("defence"_key(defence, 0, ars::kMaxDefence), "recruits"_key(recruits).unless_empty(),
                         "walled"_key(walled).unless_empty(), "warns"_key(warns).unless_empty());
    }
};

struct ActionRules {
    // These three are for the first band of territories. Each further band adds 1 to all.
    int military = 2;
    int diplomatic = 3;
    int attack = 1;

    int band = 5;
    int wide_after = 30;  ///< Past this many territories, the bands are wide.
    int wide_band = 10;
    int attacks_for_military = 2;

    Fields fields() {
        return fields_of("military"_key(military, 0, 1000), "diplomatic"_key(diplomatic, 0, 1000),
                         "attack"_key(attack, 0, 1000), "band"_key(band, 1, 1000),
                         "wide_after"_key(wide_after, 1, 1000), "wide_band"_key(wide_band, 1, 1000),
                         "attacks_for_military"_key(attacks_for_military, 1, 1000));
    }
};

struct CampaignRules {
    int short_term_turns = 2;
    Money repair_damaged = 500 * kGoldPiece;
    Money repair_destroyed = 1000 * kGoldPiece;
    int upkeep = 15;  ///< An army costs this percentage of its value each turn.
    Money sea_fare = 500 * kGoldPiece;
    int sea_load = 1000;  ///< One fare carries this many men.
    Money leader_cost = ars::kLeaderPrice;
    Money general_cost = ars::kGeneralPrice;
    Money trade_value = 0;   ///< Each partner earns this a turn, until the GM values the trade.
    int pooled = 50;         ///< A team's member pools this percentage of his income.
    int victory_share = 60;  ///< A win by capitals needs this percentage of the territories.
    int morale = 8;          ///< A new army has this.
    ActionRules actions{};
    ByWork<WorkRules> works{{{{1, 100 * kGoldPiece},
                              {2, 250 * kGoldPiece},
                              {1, 1000 * kGoldPiece},
                              {3, 4000 * kGoldPiece},
                              {6, 10'000 * kGoldPiece}}}};
    std::array<KindRules, kNames<Kind>.size()> kinds{{{1},
                                                      {2},
                                                      {.defence = 2, .warns = true},
                                                      {3},
                                                      {4, true},
                                                      {4},
                                                      {5, true},
                                                      {6, true},
                                                      {7, true, true},
                                                      {8, true, true},
                                                      {9, true, true},
                                                      {10, true, true}}};
    Named<OwnDefence> defences{};

    /// The lands round a walled city have this too.
    int open_defence() const { return kinds[ordinal(Kind::open)].defence; }

    Fields fields() {
        return fields_of(
            "short_term_turns"_key(short_term_turns, 1, kMaxTurns),
            in_gold("repair_damaged"_key, repair_damaged), in_gold("repair_destroyed"_key, repair_destroyed),
            "upkeep"_key(upkeep, 0, 100).percent(), in_gold("sea_fare"_key, sea_fare),
            "sea_load"_key(sea_load, 1, 1'000'000), in_gold("leader_cost"_key, leader_cost),
            in_gold("general_cost"_key, general_cost), in_gold("trade_value"_key, trade_value),
            "pooled"_key(pooled, 0, 100).percent(), "victory_share"_key(victory_share, 0, 100).percent(),
            "morale"_key(morale, kLeastMorale, kMostMorale), "actions"_key(actions),
            "works"_key(works).by<Work>(), "kinds"_key(kinds).by<Kind>(),
            "defences"_key(defences).unless_empty());
    }
};

struct Rules : CampaignRules {
    ars::Rules battle{.defence_mode = ars::DefenceMode::percent, .max_rounds = {}};
    Named<ars::StatedRace> races{};

    /// The fewest men that make a group.
    int least_army() const { return battle.group_size - battle.group_size / 2; }

    Fields fields() {
        return fields_of(flattened(static_cast<CampaignRules&>(*this)), flattened(battle),
                         "races"_key(races).unless_empty());
    }
};

/// A territory as the map has it. The rules never read its name, or where it is drawn.
struct Site {
    std::string name{};
    Kind kind = Kind::open;
    Money income = 0;
    std::vector<int> borders{};
    std::vector<int> crossings{};
    int garrison = 0;  ///< These men are neutral, and are left out if a player starts here.
    int tiers = 0;     ///< This many stand at the start.
    std::optional<std::array<double, 2>> at{};

    // Each of these that is given overrides its kind's.
    std::optional<int> own_defence{};
    std::optional<bool> own_recruits{};
    std::vector<int> recruits_for{};  ///< These seats can recruit here in any case.
    std::optional<bool> own_warns{};

    // `checked` works out the rest.
    int defence = 0;
    bool walled = false;
    bool warns = false;
    Seats recruits = 0;

    Fields fields() {
        return fields_of("name"_key(name), "kind"_key(kind), in_gold("income"_key, income),
                         "borders"_key(borders), "crossings"_key(crossings),
                         "garrison"_key(garrison, 0, kMaxPlayerMen), "tiers"_key(tiers, 0, 3), "at"_key(at),
                         "defence"_key(own_defence, 0, ars::kMaxDefence), "recruits"_key(own_recruits),
                         "recruits_for"_key(recruits_for), "warns"_key(own_warns));
    }
};

enum class Temperament : std::uint8_t { steady, bold, wary, random };
constexpr auto names_of(Temperament /*any*/) { return spelt("steady", "bold", "wary", "random"); }

struct Seat {
    std::string name{};
    std::string race = "men";
    int capital = kNobody;
    std::vector<int> territories{};
    int men = 1000;
    Money gold = 1000 * kGoldPiece;
    std::optional<int> team{};  ///< It is the seat of the team's first member, who leads it.
    ars::Stats leader{};
    Temperament temperament = Temperament::steady;
    std::optional<int> joins{};  ///< He has no part in the start, since the GM seated him in this turn.

    Fields fields() {
        return fields_of("name"_key(name).required(), "race"_key(race), "capital"_key(capital).required(),
                         "territories"_key(territories), "men"_key(men, 0, kMaxPlayerMen),
                         in_gold("gold"_key, gold), "team"_key(team), "leader"_key(leader),
                         "temperament"_key(temperament), "joins"_key(joins, 1, kMaxTurns).unless_empty());
    }
};

struct Scenario {
    int max_turns = 100;
    std::string neutrals = "men";  ///< The garrisons are of this race.
    std::vector<Seat> players{};
    std::vector<Site> sites{};
    Rules rules{};
    bool mended = true;  ///< If not, it keeps the faults of its first engines, so that their games replay.
    std::vector<double> search{};                ///< Each seat has an effort, which is 0 if its script plays.
    std::vector<std::vector<double>> tempers{};  ///< For tuning, a seat's may replace the search's own.

    // `checked` works out these two.
    bool teams = false;
    std::vector<ars::Race> races{};  ///< The neutrals' comes first, and then each player's.

    const ars::Race& race_of(int player) const { return races[player - kNobody]; }
    int site_count() const { return static_cast<int>(sites.size()); }
    int seat_count() const { return static_cast<int>(players.size()); }
    bool has_site(int at) const { return at >= 0 && at < site_count(); }
    bool has_seat(int seat) const { return seat >= 0 && seat < seat_count(); }

    Fields fields() {
        return fields_of("max_turns"_key(max_turns), "neutrals"_key(neutrals), "players"_key(players),
                         "territories"_key(sites), "rules"_key(rules), "mended"_key(mended),
                         "search"_key(search), "tempers"_key(tempers));
    }
};

/// Throws std::invalid_argument, naming the key, if the scenario breaks a rule or a limit.
Scenario checked(Scenario scenario);

}  // namespace aleator::conquest
