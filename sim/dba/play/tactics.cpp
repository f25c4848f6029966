// The moving command's orders. The player starts from what doctrines would do, and breeds edits of the best.
// Each edit races the best so far on the same samples, and is dropped as soon as it falls behind.
#include <cmath>
#include <unordered_set>

#include "core/dba/players/options.hpp"
#include "core/dba/players/script.hpp"
#include "sim/dba/play/search.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {
namespace {

using Orders = std::vector<Order>;

constexpr int kBoundsAhead = 2;
constexpr std::size_t kParents = 3;
// These are worths, shared among the elements on the table.
constexpr double kSlack = 1.2;
constexpr double kCostOfStraying = 0.024;
constexpr double kCostOfLoner = 0.04;

/// It tries orders on a sketch of the battle, and keeps those that are legal.
class Draft final : public Umpire {
  public:
    explicit Draft(Imagination& mind) : mind_(mind), battle_(mind.sketch()) {}

    const Battlefield& field() const { return battle_.field; }
    const Memory& memory() const { return battle_.state.memories[field().command]; }
    const Orders& orders() const { return orders_; }

    Fault submit(const Order& order) override {
        const Fault fault = execute(battle_, order);
        if (fault == Fault::none) orders_.push_back(order);
        return fault;
    }

    Draft& follow(Role role) {
        State& state = battle_.state;
        const int command = field().command;
        play(state.known_to(mind_.side()), brief_for(role, state, command), state.memories[command], *this,
             *battle_.dice);
        return *this;
    }

    /// Some of these make a move or a few, at random.
    void improvise(const ElementSet& movers) {
        if (mind_.pick(4) == 0 && gang_up(movers)) return;
        const int kind = mind_.pick(9);
        const ElementSet free = unmoved() & movers;
        for (int tries = 0; tries < 6 && free.any() && field().pips > 0; ++tries) {
            const int id = any_of(free);
            if (mind_.pick(9) < 4 ? wander(id)
                                  : submit_one(options_of(id, kind < 5 && tries < 4, kind % 2 == 0)))
                return;
        }
    }

  private:
    ElementSet unmoved() const { return field().free_to_move() - field().moved; }
    int any_of(const ElementSet& ids) { return ids.nth(mind_.pick(ids.size())); }

    bool submit_one(Orders options) {
        for (; !options.empty(); options.pop_back()) {
            std::swap(options[mind_.pick(std::ssize(options))], options.back());
            if (submit(options.back()) == Fault::none) return true;
        }
        return false;
    }

    Orders options_of(int id, bool attacks, bool alone) {
        if (attacks) return attacks_by(field(), id, field().board->enemies_of(id));
        if (alone) return steps_of(field(), id);
        // Its group may move whole, or leave behind all those to one side of it.
        ElementSet among = unmoved();
        if (const int part = mind_.pick(4); part < 2) {
            const Direction side = flanks_of(field().pose(id).facing)[part];
            among = among.where([&](int other) { return field().box(other)[side] >= field().box(id)[side]; });
        }
        const Group group = field().positions.group_of(id, among);
        if (mind_.pick(3) == 0) return manoeuvres_of(group);
        return {Order::ahead(group.members, group.move * (1 + mind_.pick(4)) / 4),
                Order::ahead(group.members, group.move)};
    }

    bool wander(int id) {
        const int move = field().unit(id).move;
        const Pose& pose = field().pose(id);
        const Point offset{mind_.pick(2 * move + 1) - move, mind_.pick(2 * move + 1) - move};
        const Direction facing = mind_.pick(2) == 0 ? pose.facing : turned(pose.facing, mind_.pick(4));
        return submit(Order::single(id, pose_around(middle(pose.box) + offset, facing, pose.depth()))) ==
               Fault::none;
    }

    /// Two or three elements set on one enemy, since none of those moves may be any good alone.
    bool gang_up(const ElementSet& movers) {
        const int first = any_of(movers);
        const ElementSet enemies = field().near(grown(field().box(first), field().unit(first).move)) &
                                   field().board->enemies_of(first);
        if (enemies.empty()) return false;
        const int enemy = any_of(enemies);
        const ElementSet gang = field().near(grown(field().box(enemy), field().board->longest_move)) & movers;
        int moves = 0;
        for (const int most = 2 + mind_.pick(2); moves < most && field().pips > 0; ++moves) {
            Orders options;
            for (const int id : gang& unmoved())
                std::ranges::copy(attacks_by(field(), id, {enemy}), std::back_inserter(options));
            if (!submit_one(std::move(options))) break;
        }
        return moves > 0;
    }

    Imagination& mind_;
    Battle& battle_;
    Orders orders_;
};

class Tactician {
  public:
    Tactician(Imagination& mind, int rollouts)
        : mind_(mind),
          field_(mind.known().field),
          members_(field_.free_to_move()),
          role_(mind.known().memories[field_.command].role),
          elements_(static_cast<double>(field_.board->units.size())),
          rollouts_(rollouts),
          samples_(2 * std::max(1, static_cast<int>(0.45 * std::sqrt(rollouts)))) {}

    Orders choose(Memory& memory) {
        Draft scripted(mind_);
        memory = scripted.follow(role_).memory();
        for (const int id : members_) scripted_[id] = scripted.field().pose(id);
        // Looking only a little ahead, an attacker would never find the moment to close.
        if (!stands_fast(role_)) cost_of_straying_ *= 1 + memory.hesitations * memory.hesitations / 20.0;
        consider(scripted);
        consider(Draft(mind_));
        for (const Role role : {Role::guard, Role::crowd}) consider(Draft(mind_).follow(role));

        const ElementSet movers = near_the_enemy(field_);
        for (int tries = rollouts_; tries > 0 && rollouts_ > 0; --tries) {
            const int one = mind_.pick(std::ssize(best_));
            consider(edited(best_[std::min(one, mind_.pick(std::ssize(best_)))].orders, movers));
        }
        return best_.front().orders;
    }

  private:
    struct Tried {
        Orders orders;
        std::vector<double> totals;  ///< These are the running totals of its worth, sample by sample.

        double total() const { return totals.back(); }
    };

    /// It drops an order, or puts in a new one, or both. A doctrine may then spend what is left.
    Draft edited(const Orders& orders, const ElementSet& movers) {
        Draft draft(mind_);
        const int count = static_cast<int>(orders.size());
        const int dropped = mind_.pick(2 * count + 1);
        const int added = dropped < count && mind_.pick(3) == 0 ? -1 : mind_.pick(count + 1);
        for (int at = 0; at <= count; ++at) {
            if (at == added) draft.improvise(movers);
            if (at < count && at != dropped) draft.submit(orders[at]);
        }
        if (const int rest = mind_.pick(4); rest < 2 && draft.field().pips > 0)
            draft.follow(rest == 0 ? role_ : Role::guard);
        return draft;
    }

    void consider(const Draft& draft) {
        if (!is_new(draft.field())) return;
        const double cost =
            (cost_of_straying_ * straying(draft.field()) + kCostOfLoner * loners(draft.field())) / elements_;
        Tried plan{draft.orders(), {}};
        double total = 0;
        for (int sample = 0; sample < samples_; ++sample) {
            Battle& battle = mind_.imagine(sample);
            for (const Order& order : plan.orders) execute(battle, order);
            plan.totals.push_back(total += mind_.play_on_for(kBoundsAhead) - cost);
            --rollouts_;
            if (!best_.empty() && total < best_.front().totals[sample] - kSlack / elements_) return;
        }
        best_.insert(std::ranges::upper_bound(best_, total, std::greater{}, &Tried::total), plan);
        if (best_.size() > kParents) best_.pop_back();
    }

    /// Many drafts leave every element just where an earlier one did.
    bool is_new(const Battlefield& after) {
        std::uint64_t places = 0;
        for (const int id : members_) {
            const Point at = middle(after.box(id));
            places = places * 1'000'000'007 +
                     static_cast<std::uint64_t>((at.x * 4 * kMaxTableSide) + (at.y * 4)) +
                     ordinal(after.pose(id).facing);
        }
        return seen_.insert(places).second;
    }

    /// A few bounds show too little of what a role is for, so each element pays for straying from the place
    /// to which its role would take it, unless it fights.
    double straying(const Battlefield& after) const {
        double strayed = 0;
        for (const int id : members_ - after.positions.engaged()) {
            const double apart =
                square_root(length_squared(middle(after.box(id)) - middle(scripted_[id].box)));
            strayed += std::min(apart / std::max(after.unit(id).move, 1), 1.0) +
                       (after.pose(id).facing == scripted_[id].facing ? 0 : 1);
        }
        return strayed;
    }

    /// One that stands alone, and touches nobody, will need a PIP of its own in every bound to come.
    int loners(const Battlefield& after) const {
        return members_.where([&](int id) { return after.positions.touching(id).empty(); }).size();
    }

    Imagination& mind_;
    const Battlefield& field_;
    ElementSet members_;
    Role role_;
    double elements_;
    int rollouts_;
    int samples_;
    double cost_of_straying_ = kCostOfStraying;
    ByElement<Pose> scripted_{};
    std::unordered_set<std::uint64_t> seen_;
    std::vector<Tried> best_;
};

}  // namespace

std::vector<Order> choose_orders(Imagination& mind, Memory& memory, int rollouts) {
    return Tactician(mind, rollouts).choose(memory);
}

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
