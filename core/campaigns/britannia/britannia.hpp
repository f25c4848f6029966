// Britannia as a `Campaign`, with or without Charlie Schmidt's Ireland. This header is all that a caller
// needs.
#pragma once

#include <memory>

#include "core/campaigns/britannia/orders.hpp"
#include "core/campaigns/britannia/players/outlook.hpp"
#include "core/campaigns/old_campaign.hpp"
#include "core/common/schema.hpp"

namespace aleator::britannia {

class Prospects;

/// What people have sent for one step.
struct Step {
    std::optional<std::vector<Order>>
        orders{};                    ///< For the nation that is to move, if its player has spoken.
    std::vector<Answers> answers{};  ///< By nation.
    Seats computers = 0;

    Fields fields() {
        return fields_of("orders"_key(orders), "answers"_key(answers), "computers"_key(computers));
    }
};

class Britannia {
  public:
    using State = britannia::State;
    using Scratch = Outlooks;

    static constexpr int kEngine = 1;

    /// Throws std::invalid_argument, naming the key, if the scenario breaks a rule or a limit.
    explicit Britannia(Scenario scenario);

    const World& world() const { return world_; }
    std::vector<std::string> seats() const;
    int max_turns() const { return world_.turns; }
    double trial_seconds() const;

    /// Each player's score and then each nation's, in quarters of a point.
    std::vector<Gauge<State>> gauges() const;

    State start(Dice& /*dice*/) const { return world_.opening(); }
    void play_turn(State& state, Scratch& scratch, Dice& dice, const Cancel& cancel,
                   Chronicle* chronicle) const;
    Progress progress(const State& state) const;

    /// Plays checked orders, and then the computer's nations, until a person must move or the turn is over.
    /// Unless the game is over too, it leaves the state waiting for some nation.
    void play_step(State& state, const Step& step, Dice& dice, Dice& whims, Chronicle* chronicle) const;

    /// The weights of the computer player, in the order of `Player::weights`.
    static std::vector<float> usual_weights();

  private:
    World world_;
    std::vector<std::shared_ptr<const Prospects>> prospects_;  ///< By player.
};

static_assert(OldCampaign<Britannia>);

}  // namespace aleator::britannia
