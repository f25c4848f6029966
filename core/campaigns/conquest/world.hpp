// What the steps of a turn share: the state, and the ways in which armies and land change hands.
#pragma once

#include "core/campaigns/conquest/turn.hpp"

namespace aleator::conquest {

/// For whatever the rules leave to the GM and a die.
inline constexpr int kTestDie = 10;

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

    /// An order that was good when it was given, and that events have overtaken.
    void lapse(int player, const Order& order) const {
        note("lapsed", {{"player", player}, {"tag", order.tag}});
    }

    /// Takes an order's cost. If he no longer has it, the order lapses.
    std::optional<Money> pay(int player, const Order& order) const;

    Army* find(int player, Place place) const;

    /// A player's army here, which is made if he has none. Any empty army goes at the next `settle`.
    Army& muster(int player, Place place) const;

    /// It joins any army of its player's, and both take the higher morale.
    void station(Army army, Place place) const;

    /// As much of an order's men and characters as are still there.
    Army detach(int player, const Order& order) const;

    void shift_morale(Army& army, int change) const;

    /// A new leader or general, with his retinue.
    void raise(int player, Place place, bool is_general, Money paid) const;
    void kill(Army& army, int character) const;

    /// The army is no more, nor are its characters.
    void destroy(Army army, int territory, std::string_view type) const;

    /// With the lands round it, unless another holds those.
    void hand_over(int territory, int player) const;

    /// Those between friends, and those whose besieger or castle is gone.
    void lift_sieges() const;

    /// Lifts sieges, and sends home the armies that have no right to be where they are.
    void settle() const;
};

/// Calls `act(player, order)` for each order with this verb.
template <class Act>
void for_each_order(const Orders& orders, Verb verb, Act act) {
    for (int player = 0; player < std::ssize(orders); ++player) {
        for (const Order& order : orders[player]) {
            if (order.verb == verb) act(player, order);
        }
    }
}

template <class T>
void shuffle(std::vector<T>& items, Dice& dice) {
    for (int left = static_cast<int>(items.size()); left > 1; --left)
        std::swap(items[left - 1], items[dice.roll(left) - 1]);
}

/// The dice choose, so that no seat gains by the order in which a map lists things.
inline int any_of(const std::vector<int>& choices, Dice& dice) {
    return choices[choices.size() == 1 ? 0 : dice.roll(static_cast<int>(choices.size())) - 1];
}

void hold_elections(const World& world, const Orders& orders);
void do_diplomacy(const World& world, const Orders& orders, std::span<const Decree> decrees);
void end_deals(const World& world, int player, int other);
/// Ends their deals, and withdraws any offer of alliance.
void make_war(const World& world, int player, int other);
void settle_rebellions(const World& world);
void apply_decrees(const World& world, std::span<const Decree> decrees);
void fight_attacks(const World& world, const Orders& orders, Battlefield& battlefield);
void keep_accounts(const World& world);

}  // namespace aleator::conquest
