#include "core/dba/game.hpp"

#include "core/dba/players/options.hpp"
#include "core/dba/players/script.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {
namespace {

/// A place that no move could reach might not fit a `Box`, so it is refused before it becomes one.
bool is_out_of_reach(const Battlefield& field, int id, Point at) {
    const Point from = middle(field.box(id));
    const Wide reach =
        std::max(field.unit(id).move, field.unit(id).bad_going_move) + field.pose(id).depth() + kBaseWidth;
    return std::abs(Wide{at.x} - from.x) > reach || std::abs(Wide{at.y} - from.y) > reach;
}

/// Fills in `order`, unless the move's numbers make none.
Refusal<Fault> read_order(const Battlefield& field, const Move& move, Order& order) {
    order = Order{.manoeuvre = move.manoeuvre,
                  .elements = {},
                  .march = move.march,
                  .distance = move.distance,
                  .side = move.direction,
                  .turning = move.turning};
    const ElementSet able = field.free_to_move() - (move.march ? field.halted : field.moved);
    for (const int id : move.elements) {
        if (id < 0 || id >= kMaxElements || !able.has(id)) return {Fault::cannot_move, id};
        order.elements.add(id);
    }
    if (move.manoeuvre != Manoeuvre::single || move.elements.empty()) return {};
    const int id = order.elements.first();
    if (is_out_of_reach(field, id, move.at)) return {Fault::too_far};
    order.to = pose_with_front_at(move.at, move.direction, field.pose(id).depth());
    return {};
}

ElementView view_element(const State& state, int id) {
    const Battlefield& field = state.field;
    ElementView seen{.fate = state.result.elements[id].fate,
                     .shots = state.shots[id],
                     .moved = field.moved.has(id),
                     .halted = field.halted.has(id),
                     .charged = field.charged.has(id),
                     .marches = field.marches[id]};
    if (field.positions.on_table().has(id)) seen.place = placement_of(field.pose(id));
    if (field.unhorsed.has(id)) seen.unhorsed_until = state.unhorsed_until[id];
    return seen;
}

}  // namespace

State Dba::start(Dice& dice, Log* log) const {
    State state;
    if (const Scenario* scenario = unrolled()) {
        auto rolled = std::make_shared<Setup>();
        roll_setup(*scenario, *rolled, dice);
        state.rolled = std::move(rolled);
    }
    Battle battle(state, dice, log);
    open_battle(battle, state.rolled ? *state.rolled : setup());
    return state;
}

Question<Ask> Dba::pending(const State& state) {
    return state.over ? Question<Ask>{} : Question<Ask>{Ask::move, state.moving_side()};
}

std::vector<Refusal<Fault>> Dba::check(const State& state, const Action& action) {
    if (state.over) return {{Fault::battle_over}};
    const Move* const move = std::get_if<Move>(&action);
    if (move == nullptr) return {};
    Order order;
    if (const Refusal<Fault> refusal = read_order(state.field, *move, order)) return {refusal};
    Plan plan;
    const Fault fault = plan_move(state.field, order, plan);
    if (fault == Fault::too_few_pips)
        return {{.fault = fault, .found = plan.cost, .limit = state.field.pips}};
    return all_of(Refusal<Fault>{fault});
}

std::string Dba::explain(const State& /*state*/, const Refusal<Fault>& refusal) {
    constexpr Names<kNames<Fault>.size()> kWords{"",
                                                 "each element must be of the moving command, on its feet, "
                                                 "out of close combat, and have such a move left",
                                                 "these elements are not one group",
                                                 "these elements cannot make that manoeuvre",
                                                 "that is further than they can move",
                                                 "something is in the way",
                                                 "an enemy's zone of control forbids it",
                                                 "a march cannot start or go so near the enemy",
                                                 "it costs more PIPs than are left",
                                                 "the battle is over",
                                                 "only a column, or a group of Ps, may move in bad going"};
    return std::string(kWords[ordinal(refusal.fault)]);
}

void Dba::apply(State& state, const Action& action, Dice& dice, Log* log) {
    Battle battle(state, dice, log);
    if (const Move* const move = std::get_if<Move>(&action)) {
        Order order;
        if (!read_order(state.field, *move, order)) execute(battle, order);
        if (!state.over) return;
    }
    play_on(battle);
}

void Dba::script(State& state, const Context<Scratch, Log>& context) {
    Battle battle(state, context.dice, context.log);
    move_by_doctrine(battle, state.setup->briefs[state.field.command], context.players_dice);
    play_on(battle);
}

View Dba::view(const State& state, int seat) {
    const Battlefield& field = state.field;
    View seen{.bound = field.bound,
              .first = state.result.first,
              .command = state.over ? std::nullopt : std::optional(field.command),
              .pips = field.pips,
              .commands = state.result.commands,
              .markers = describe_markers(*field.board),
              .terrain = state.setup->rolled_terrain};
    for (int id = 0; id < std::ssize(field.board->units); ++id)
        seen.elements.push_back(view_element(state, id));
    const MarkerSet real = state.known_to(kSides[seat]).known_pits();
    for (const PitDeal& deal : state.setup->pits) {
        for (const int id : deal.markers) {
            if (deal.owner == seat || field.revealed.has(id)) seen.markers[id].real = real.has(id);
        }
    }
    return seen;
}

void deal_hidden_pits(State& state, Side owner, Dice& dice) {
    state.real_pits[owner] = {};
    for (const PitDeal& deal : state.setup->pits) {
        if (deal.owner != owner) continue;
        const MarkerSet found = deal.markers & state.field.revealed_real;
        state.real_pits[owner] |=
            found | deal_among(deal.markers - state.field.revealed, deal.real - found.size(), dice);
    }
}

State Dba::fork(const State& state, int seat, Dice& dice) {
    const Side enemy = enemy_of(kSides[seat]);
    State forked = state;
    deal_hidden_pits(forked, enemy, dice);
    const Host& army = state.field.board->armies[enemy];
    for (int command = army.first_command; command <= army.last_command; ++command)
        forked.memories[command] = {};
    return forked;
}

State Dba::resume(const State& state, int seat, bool between_turns, Dice& dice) {
    State resumed = state;
    if (seat != kNoSeat) deal_hidden_pits(resumed, enemy_of(kSides[seat]), dice);
    Battle battle(resumed, dice, nullptr);
    if (between_turns && !state.over) roll_pips(battle, state.field.command);
    return resumed;
}

std::vector<Move> Dba::moves(const State& state) {
    const Battlefield& field = state.field;
    std::vector<Move> moves;
    for (const int id : state.over ? ElementSet{} : field.free_to_move()) {
        for (const Order& order : options_for(field, id)) {
            if (is_legal(field, order)) moves.push_back(move_of(order));
        }
    }
    return moves;
}

Move move_of(const Order& order) {
    const bool is_single = order.manoeuvre == Manoeuvre::single;
    return {order.manoeuvre,
            list_of(order.elements),
            order.march,
            middle_of_edge(order.to.box, order.to.facing),
            is_single ? order.to.facing : order.side,
            order.distance,
            order.turning};
}

Lead Dba::lead(const State& state) {
    const Result& result = state.result;
    if (state.over) {
        const int seat = static_cast<int>(result.winner);
        return result.winner == Winner::draw ? Lead{} : Lead{only(seat), seat};
    }
    const Wide excess = excess_loss(result, attacker);
    return excess == 0 ? Lead{} : Lead{0, excess < 0 ? attacker : defender};
}

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
