// What the steps of a turn share: the state, and the ways in which armies and land change hands.
#pragma once

#include "core/campaigns/conquest/plan.hpp"
#include "core/common/chronicle.hpp"

namespace aleator::conquest {

struct World {
    const Scenario& scenario;
    State& state;
    Dice& dice;
    Chronicle* chronicle;

    /// The number of the turn being played.
    int turn() const { return state.turn + 1; }

    void note(std::string_view type, std::initializer_list<Fact> facts) const {
        aleator::note(chronicle, type, facts);
    }

    /// The order was good when it was given, but events have overtaken it.
    void lapse(int player, const Order& order) const {
        note("lapsed", {{"player", player}, {"tag", order.tag}});
    }

    /// Takes an order's cost. If he no longer has it, the order lapses.
    std::optional<Money> pay(int player, const Order& order) const;

    Army* find(int player, Place place) const;

    /// A player's army here, which is made if he has none. Any empty army goes at the next `settle`.
    Army& army_at(int player, Place place) const;

    /// It joins any army of its player's, and both take the higher morale.
    void station(Army army, Place place) const;

    /// As much of an order's men and characters as are still there.
    Army detach(int player, const Order& order) const;

    void shift_morale(Army& army, int change) const;

    /// A new leader or general joins, with his retinue.
    void raise(int player, Place place, bool is_general, Money paid) const;
    void kill(Army& army, int character) const;

    /// The army is no more, nor are its characters.
    void destroy(Army army, int territory, std::string_view type) const;

    /// The lands round it go too, unless another holds those.
    void hand_over(int territory, int player) const;

    /// A player takes his seat's lands from the neutrals, with its gold, men and leader.
    void enthrone(int player) const;

    /// A siege ends if it is between friends, or if its besieger or castle is gone.
    void lift_sieges() const;

    /// Lifts sieges, and sends home the armies that have no right to be where they are.
    void settle() const;

    /// Calls `act(player, order)` for each of the turn's orders that has this verb.
    template <class Act>
    void each(Verb verb, Act act) const {
        for (int player = 0; player < std::ssize(state.orders); ++player) {
            for (const Order& order : state.orders[player]) {
                if (order.verb == verb) act(player, order);
            }
        }
    }
};

template <class T>
void shuffle(std::vector<T>& items, Dice& dice) {
    for (int left = static_cast<int>(items.size()); left > 1; --left)
        std::swap(items[left - 1], items[dice.roll(left) - 1]);
}

/// The dice choose, so that no seat gains by the order in which a map lists things.
inline int any_of(const std::vector<int>& choices, Dice& dice) {
    return choices[choices.size() == 1 ? 0 : dice.roll(static_cast<int>(choices.size())) - 1];
}

/// Plays the turn, once every order is in, as far as its first battle.
void begin_turn(const World& world, std::span<const Decree> decrees);

/// Plays on from the pending battle to the next, or to the turn's end.
void resume_turn(const World& world, const BattleResult& result);

void hold_elections(const World& world);
void do_diplomacy(const World& world, std::span<const Decree> decrees);
void end_deals(const World& world, int player, int other);
/// Ends their deals, and withdraws any offer of alliance.
void make_war(const World& world, int player, int other);
void settle_rebellions(const World& world);
std::vector<Refusal> check_decrees(const Scenario& scenario, const State& state,
                                   std::span<const Decree> decrees);
void apply_decrees(const World& world, std::span<const Decree> decrees);

// Each of these two stops at the next battle, and tells whether there is one.
bool begin_attacks(const World& world);
bool resume_attacks(const World& world, const BattleResult& result);

void keep_accounts(const World& world);

}  // namespace aleator::conquest
