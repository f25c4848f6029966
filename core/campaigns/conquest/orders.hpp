// What players and the GM can ask for, and the check that every player's orders must pass.
#pragma once

#include <span>

#include "core/campaigns/conquest/realm.hpp"
#include "core/common/schema.hpp"

namespace aleator::conquest {

/// In the order in which they are checked, so that a leader or a broken alliance counts wherever it was
/// typed. Each names the fields of `Order` that it reads.
enum class Verb : std::uint8_t {
    heir,      ///< at
    disband,   ///< at, men
    annul,     ///< other
    betray,    ///< other
    embargo,   ///< other
    rebel,     ///<
    exile,     ///< other, at
    ally,      ///< other, access
    accept,    ///< other, access
    trade,     ///< other
    give,      ///< other, gold
    fee,       ///< other, gold
    grant,     ///< other, gold
    assign,    ///< other, at
    elect,     ///< other
    peace,     ///<
    capital,   ///< at
    scheme,    ///< A free-form action, whose effect the GM enters.
    duels,     ///< duel
    stance,    ///< at, stance
    fallback,  ///< at, to (nobody, to leave it open)
    raze,      ///< at, work
    repair,    ///< at, work
    build,     ///< at, work
    general,   ///< at
    recruit,   ///< at, men
    move,      ///< at, to, men, characters
    attack,    ///< at, to, men, characters, duel
};
constexpr auto names_of(Verb /*any*/) {
    return spelt("heir", "disband", "annul", "betray", "embargo", "rebel", "exile", "ally", "accept", "trade",
                 "give", "fee", "grant", "assign", "elect", "peace", "capital", "scheme", "duels", "stance",
                 "fallback", "raze", "repair", "build", "general", "recruit", "move", "attack");
}

/// As an order's `men`: all that other orders leave in that place, with their characters.
inline constexpr int kEveryone = -1;

struct Order {
    Verb verb = Verb::scheme;
    int at = kNobody;
    int to = kNobody;
    int men = 0;
    std::vector<int> characters{};
    int other = kNobody;
    Money gold = 0;
    Work work = Work::stakes;
    Stance stance = Stance::stand;
    ars::Duel duel = ars::Duel::chance;
    bool access = true;
    int tag = 0;  ///< The caller's own number for it, which its events repeat.

    Fields fields() {
        return fields_of("verb"_key(verb), "at"_key(at), "to"_key(to), "men"_key(men),
                         "characters"_key(characters), "other"_key(other), "gold"_key(gold), "work"_key(work),
                         "stance"_key(stance), "duel"_key(duel), "access"_key(access), "tag"_key(tag));
    }
};

enum class Fault : std::uint8_t {
    none,
    out,
    standstill,
    no_military_action,
    no_diplomatic_action,
    no_attack_action,
    gold,
    twice,
    not_his,
    no_army,
    men,
    character,
    too_few,
    too_many,
    not_adjacent,
    not_open,
    besieged,
    friendly,
    unclaimed,
    no_recruiting,
    has_leader,
    general_hired,
    tier_missing,
    built,
    not_built,
    undamaged,
    no_warning,
    no_keep,
    capital_lost,
    himself,
    other_out,
    allied,
    not_allied,
    not_courted,
    teams_only,
    head_only,
    is_head,
    not_teammate,
    not_theirs,
    pool,
    his_capital,
    no_election,
};
constexpr auto names_of(Fault /*any*/) {
    return spelt("none", "out", "standstill", "no_military_action", "no_diplomatic_action",
                 "no_attack_action", "gold", "twice", "not_his", "no_army", "men", "character", "too_few",
                 "too_many", "not_adjacent", "not_open", "besieged", "friendly", "unclaimed", "no_recruiting",
                 "has_leader", "general_hired", "tier_missing", "built", "not_built", "undamaged",
                 "no_warning", "no_keep", "capital_lost", "himself", "other_out", "allied", "not_allied",
                 "not_courted", "teams_only", "head_only", "is_head", "not_teammate", "not_theirs", "pool",
                 "his_capital", "no_election");
}

/// Why an order is refused, with what it needs and what there is, where those are numbers.
struct Verdict {
    Fault fault = Fault::none;
    std::int64_t needed = 0;
    std::int64_t left = 0;

    bool is_refusal() const { return fault != Fault::none; }

    Fields fields() { return fields_of("fault"_key(fault), "needed"_key(needed), "left"_key(left)); }
};

/// One player's orders for a turn. It takes only those that he can afford together, from what he has when the
/// turn starts, and tells him nothing that he may not know.
class Plan {
  public:
    Plan(const Scenario& scenario, const State& state, int player, const Realm& realm);

    /// Takes the order, unless it is refused. `kEveryone` is replaced by the men and characters meant.
    Verdict add(Order order);

    /// Takes a message's orders, wherever each stands in it. Gives a verdict for each.
    std::vector<Verdict> add_all(std::span<const Order> orders);

    const std::vector<Order>& orders() const { return orders_; }
    Money gold() const { return gold_; }
    int attacks_left() const;
    int military_left() const;

    /// What he has in this place that has no order yet.
    int idle_men(Place place) const;
    bool is_idle(int character) const;

  private:
    Verdict check(Order& order) const;
    Verdict check_holding(const Order& order) const;
    Verdict check_work(const Order& order) const;
    Verdict check_levy(const Order& order) const;
    Verdict check_detachment(Order& order) const;
    Verdict check_march(const Order& order) const;
    Verdict check_diplomacy(const Order& order) const;
    Verdict check_council(const Order& order) const;
    Verdict check_action(Verb verb) const;

    const Order* find(Verb verb, int Order::* field = nullptr, int value = 0) const;
    bool stays_friend(int other) const;
    bool will_stand(int territory, Work work) const;

    const Scenario& scenario_;
    const State& state_;
    int player_;
    int men_;
    Money gold_;
    Money pool_;
    Actions allowed_;
    Actions used_;
    std::vector<Order> orders_;
};

/// What an order takes from its player's purse.
Money cost_of(const Scenario& scenario, const State& state, int player, const Order& order);

/// What the GM can decree. Each names the fields of `Decree` that it reads.
enum class Effect : std::uint8_t {
    nothing,  ///< For a test whose outcome is only told.
    gold,     ///< player, amount
    men,      ///< player, at, amount
    morale,   ///< player, at, amount
    defence,  ///< at, amount, turns (0 for good)
    income,   ///< at, amount
    owner,    ///< player, at
    work,     ///< at, work, amount: its damage, or -1 to remove it
    general,  ///< player, at
    kill,     ///< other: the character
    profile,  ///< other: the character; profile
    trade,    ///< player, other, amount: what `player` earns from it
    follow,   ///< player, amount: the D10 on which each territory follows him into exile
};
constexpr auto names_of(Effect /*any*/) {
    return spelt("nothing", "gold", "men", "morale", "defence", "income", "owner", "work", "general", "kill",
                 "profile", "trade", "follow");
}

struct Decree {
    Effect effect = Effect::nothing;
    int player = kNobody;
    int at = kNobody;
    int other = kNobody;
    std::int64_t amount = 0;
    int turns = 0;
    Work work = Work::stakes;
    ars::Profile profile{};
    int test = 0;  ///< If not 0, a D10 must be this or more. Neighbours with one tag share the roll.
    bool on_failure = false;  ///< If so, it holds only if that test fails.
    int tag = 0;

    Fields fields() {
        return fields_of("effect"_key(effect), "player"_key(player), "at"_key(at), "other"_key(other),
                         "amount"_key(amount), "turns"_key(turns), "work"_key(work), "profile"_key(profile),
                         "test"_key(test), "on_failure"_key(on_failure), "tag"_key(tag));
    }
};

}  // namespace aleator::conquest
