// What people have typed, as a `Mind`.
#pragma once

#include "core/campaigns/britannia/mind.hpp"
#include "core/common/schema.hpp"

namespace aleator::britannia {

enum class Verb : std::uint8_t { place, emigrate, move, raid, disband };
constexpr auto names_of(Verb /*any*/) { return spelt("place", "emigrate", "move", "raid", "disband"); }

/// For the phase that the game waits for.
struct Order {
    Verb verb = Verb::move;
    int from = kNone;
    int to = kNone;
    Places via = 0;
    Host host{};
    bool all = false;  ///< Every army that has not moved, and any leader with them.
    bool leader = false;

    Fields fields() {
        return fields_of("verb"_key(verb), "from"_key(from), "to"_key(to), "via"_key(via), "host"_key(host),
                         "all"_key(all), "leader"_key(leader));
    }
};

struct RetreatAnswer {
    int area = kNone;  ///< None for anywhere.
    std::optional<Side> side{};
    Retreat retreat{};
    std::vector<int> to{};  ///< The first that is open.

    Fields fields() {
        return fields_of("area"_key(area), "side"_key(side), "retreat"_key(retreat), "to"_key(to));
    }
};

/// One nation's answers to what it is asked out of its turn.
struct Answers {
    std::vector<RetreatAnswer> retreats{};  ///< The last that fits is used.
    std::optional<int> submits_at{};
    std::optional<int> vote{};

    Fields fields() {
        return fields_of("retreats"_key(retreats), "submits_at"_key(submits_at), "vote"_key(vote));
    }
};

/// Whatever has no order or answer is left to the deputy.
class Instructed final : public Mind {
  public:
    Instructed(Answers answers, Mind& deputy) : answers_(std::move(answers)), deputy_(deputy) {}

    /// For the next phase alone.
    void give(std::vector<Order> orders);

    /// One for each order, once the phase has had its moves.
    const std::vector<Verdict>& verdicts() const { return verdicts_; }

    void deploy(Board& board) override;
    void move(Movement& movement) override;
    int withdrawal(const Board& board, const Crisis& crisis) override;
    int refuge(const Board& board, int nation, Places open) override;
    int homecoming(const Board& board, const Band& band) override;
    int disband(const Board& board, Places among) override;
    bool submits(const Board& board, int nation) override;
    int vote(const Board& board, int nation) override;

  private:
    template <class Act>
    void carry_out(Verb verb, Act act);

    Answers answers_;
    Mind& deputy_;
    std::vector<Order> orders_;
    std::vector<Verdict> verdicts_;
    std::vector<int> preferred_refuges_;
};

/// A verdict for each order, and then any on the moves as a whole. No die is rolled.
std::vector<Verdict> check_orders(const World& world, State state, std::vector<Order> orders);

}  // namespace aleator::britannia
