// The check that every player's orders must pass.
#pragma once

#include <span>

#include "core/campaigns/conquest/realm.hpp"

namespace aleator::conquest {

/// One player's orders for a turn. It takes only those that he can afford together, from what he has when the
/// turn starts, and tells him nothing that he may not know.
class Plan {
  public:
    Plan(const Scenario& scenario, const State& state, int player, const Realm& realm);

    /// Takes the order, unless it is refused. `kEveryone` is replaced by the men and characters meant.
    Refusal add(Order order);

    /// Takes a message's orders, wherever each stands in it. It takes any numbers, and gives the refusals.
    std::vector<Refusal> add_all(std::span<const Order> orders);

    const std::vector<Order>& orders() const& { return orders_; }
    std::vector<Order> orders() && { return std::move(orders_); }
    Money gold() const { return gold_; }
    int attacks_left() const;
    int military_left() const;

    /// What he has in this place that has no order yet.
    int idle_men(Place place) const;
    bool is_idle(int character) const;

  private:
    Refusal check(Order& order) const;
    Refusal check_holding(const Order& order) const;
    Refusal check_work(const Order& order) const;
    Refusal check_levy(const Order& order) const;
    Refusal check_detachment(Order& order) const;
    Refusal check_march(const Order& order) const;
    Refusal check_diplomacy(const Order& order) const;
    Refusal check_council(const Order& order) const;
    Refusal check_allowance(Verb verb) const;

    const Order* find(Verb verb, int Order::* field = nullptr, int value = 0) const;
    bool stays_friend(int other) const;
    bool will_stand(int territory, Work work) const;

    const Scenario& scenario_;
    const State& state_;
    int player_;
    int men_;
    Money gold_;
    Money pool_;
    Allowance allowed_;
    Allowance used_;
    std::vector<Order> orders_;
};

/// What an order takes from its player's purse.
Money cost_of(const Scenario& scenario, const State& state, int player, const Order& order);

}  // namespace aleator::conquest
