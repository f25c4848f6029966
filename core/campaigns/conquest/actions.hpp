// What the game asks, what players and the GM can answer, and why an answer may be refused.
#pragma once

#include "core/campaigns/conquest/scenario.hpp"

namespace aleator::conquest {

/// In each turn, every living player gives his orders, the GM gives his decrees, and each battle is fought.
enum class Ask : std::uint8_t { nothing, orders, decrees, battle };
constexpr auto names_of(Ask /*any*/) { return spelt("nothing", "orders", "decrees", "battle"); }

/// What a garrison does when it is attacked.
enum class Stance : std::uint8_t { stand, strike, withdraw, shelter };
constexpr auto names_of(Stance /*any*/) { return spelt("stand", "strike", "withdraw", "shelter"); }

/// Orders are checked in this order, so that a leader or a broken alliance counts wherever it was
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
    scheme,    ///< This is a free-form action, whose effect the GM enters.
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

/// As an order's `men`, this means all that other orders leave in that place, with their characters.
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
    int own = kNobody;  ///< One of the GM's own defences may stand in place of `work`.
    Stance stance = Stance::stand;
    ars::Duel duel = ars::Duel::chance;
    bool access = true;
    int tag = 0;  ///< Its events repeat this number, which is the caller's own.

    Fields fields() {
        return fields_of("verb"_key(verb), "at"_key(at), "to"_key(to), "men"_key(men),
                         "characters"_key(characters), "other"_key(other), "gold"_key(gold), "work"_key(work),
                         "own"_key(own), "stance"_key(stance), "duel"_key(duel), "access"_key(access),
                         "tag"_key(tag));
    }
};

/// The GM rolls this die for whatever the rules leave to him.
inline constexpr int kTestDie = 10;

/// What the GM can decree. Each names the fields of `Decree` that it reads.
enum class Effect : std::uint8_t {
    nothing,  ///< This is for a test whose outcome is only told.
    gold,     ///< player, amount
    men,      ///< player, at, amount
    morale,   ///< player, at, amount
    defence,  ///< at, amount, turns (0 for good)
    income,   ///< at, amount
    owner,    ///< player, at
    work,     ///< at, work, amount: its damage, or `kRemoved`
    general,  ///< player, at
    kill,     ///< other: the character
    profile,  ///< other: the character; profile
    trade,    ///< player, other, amount: what `player` earns from it
    follow,   ///< player, amount: the D10 on which each territory follows him into exile
    join,     ///< player, whose seat says how he starts
    retire,   ///< player
};
constexpr auto names_of(Effect /*any*/) {
    return spelt("nothing", "gold", "men", "morale", "defence", "income", "owner", "work", "general", "kill",
                 "profile", "trade", "follow", "join", "retire");
}

/// The most by which a decree with this effect may change a number, up or down.
constexpr std::int64_t most_decreed(Effect effect) {
    switch (effect) {
        case Effect::men:
            return kMaxPlayerMen;
        case Effect::morale:
            return kMostMorale - kLeastMorale;
        case Effect::defence:
            return ars::kMaxDefence;
        default:
            return kMaxGold * kGoldPiece;
    }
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
    int test = 0;  ///< Unless it is 0, a D10 must be this or more. Neighbours with one tag share the roll.
    bool on_failure = false;  ///< If so, it holds only if that test fails.
    int tag = 0;

    Fields fields() {
        return fields_of("effect"_key(effect), "player"_key(player), "at"_key(at), "other"_key(other),
                         "amount"_key(amount), "turns"_key(turns), "work"_key(work), "profile"_key(profile),
                         "test"_key(test), "on_failure"_key(on_failure), "tag"_key(tag));
    }
};

struct BattleResult {
    Winner winner = Winner::draw;
    BySide<std::vector<int>> losses{};  ///< Each contingent has one number of men.
    std::vector<int> killed{};          ///< These are characters' ids.

    Fields fields() { return fields_of("winner"_key(winner), "losses"_key(losses), "killed"_key(killed)); }
};

/// Only the part that the pending question asks for is read.
struct Action {
    std::vector<Order> orders{};
    std::vector<Decree> decrees{};
    BattleResult result{};

    Fields fields() { return fields_of("orders"_key(orders), "decrees"_key(decrees), "result"_key(result)); }
};

/// Where an order needs more than there is, a refusal's `found` is what it needs, and its `limit` what there
/// is.
enum class Fault : std::uint8_t {
    none,
    over,
    range,   ///< A number stands for no place, player or character, or is past its limit.
    losses,  ///< The player who is its `subject` had fewer men in the battle.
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
    character,  ///< Its `subject` is his id.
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
    return spelt("none", "over", "range", "losses", "out", "standstill", "no_military_action",
                 "no_diplomatic_action", "no_attack_action", "gold", "twice", "not_his", "no_army", "men",
                 "character", "too_few", "too_many", "not_adjacent", "not_open", "besieged", "friendly",
                 "unclaimed", "no_recruiting", "has_leader", "general_hired", "tier_missing", "built",
                 "not_built", "undamaged", "no_warning", "no_keep", "capital_lost", "himself", "other_out",
                 "allied", "not_allied", "not_courted", "teams_only", "head_only", "is_head", "not_teammate",
                 "not_theirs", "pool", "his_capital", "no_election");
}

using Question = aleator::Question<Ask>;
using Refusal = aleator::Refusal<Fault>;

}  // namespace aleator::conquest
