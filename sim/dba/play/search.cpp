#include "sim/dba/play/search.hpp"

#include "core/dba/players/script.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {
namespace {

constexpr int kKeys = 1 << 30;
constexpr int kBoundsBetweenReviews = 16;

// A rollout costs more with more elements, and a large battle has more decisions too, so it gets fewer.

int rollouts_for_roles(const Battlefield& field, double effort) {
    const auto elements = static_cast<double>(field.board->units.size());
    return static_cast<int>(effort * std::max((field.bound <= 2 ? 4000 : 2500) / elements, 40.0));
}

int rollouts_for_orders(const Battlefield& field, int movers, double effort) {
    const auto elements = static_cast<double>(field.board->units.size());
    const int choices = std::min(movers, 8) + std::min(movers, field.pips);
    return static_cast<int>(effort * choices *
                            std::clamp(2.1e6 / (elements * elements * elements), 17.0, 160.0));
}

void review_roles(State& state, double effort, std::uint64_t key, const Cancel& cancel) {
    Imagination mind(state, key, cancel);
    int command = state.field.board->armies[mind.side()].first_command;
    const std::vector<Role> roles = choose_roles(mind, rollouts_for_roles(state.field, effort));
    // One who has chosen to wait before seeing the enemy move soon looks to see whether he is coming.
    const bool is_blind = state.field.bound == 1 && std::ranges::any_of(roles, stands_fast);
    for (const Role role : roles) {
        state.memories[command].could_escape = may_escape(state);
        state.memories[command].review = state.field.bound + (is_blind ? 4 : kBoundsBetweenReviews);
        give_role(state, command++, role);
    }
}

void note_hesitation(const State& state, Memory& memory) {
    const Battlefield& field = state.field;
    const int losses = state.result.lost[attacker] + state.result.lost[defender];
    const bool has_killed = std::exchange(memory.losses_seen, losses) != losses;
    const bool fights = (field.board->commands[field.command].members & field.positions.engaged()).any();
    memory.hesitations = fights || has_killed ? 0 : memory.hesitations + 1;
}

}  // namespace

bool may_escape(const State& state) {
    const Side side = state.moving_side();
    const BySide<Host>& armies = state.field.board->armies;
    return armies[side].escape && (state.field.routed & armies[enemy_of(side)].members).any();
}

ElementSet near_the_enemy(const Battlefield& field) {
    const Board& board = *field.board;
    const ElementSet enemies =
        field.standing(board.armies[enemy_of(board.commands[field.command].side)].members);
    return field.free_to_move().where([&](int id) {
        const int move = field.unit(id).move;
        const Box area = grown(field.box(id), move + std::max(board.longest_range, board.longest_move));
        return (field.near(area) & enemies).any_of([&](int enemy) {
            const int reach =
                std::max({field.unit(enemy).move, field.troop(enemy).range, field.troop(id).range});
            return within(field.box(id), field.box(enemy), move + reach);
        });
    });
}

void move_by_search(Battle& battle, double effort, Dice& players_dice, const Cancel& cancel) {
    State& state = battle.state;
    const Battlefield& field = state.field;
    const std::uint64_t key = players_dice.roll(kKeys);
    Memory& memory = state.memories[field.command];
    const bool is_waiting = state.setup->briefs[field.command].is_waiting(field);
    if (!is_waiting && (field.bound >= memory.review || may_escape(state) != memory.could_escape))
        review_roles(state, effort, key + kKeys, cancel);
    const int movers = is_waiting || field.pips == 0 ? 0 : near_the_enemy(field).size();
    if (movers == 0) {
        move_by_doctrine(battle, brief_for(is_waiting ? Role::hold : memory.role, state, field.command),
                         players_dice);
        return;
    }
    Imagination mind(state, key, cancel);
    // A pit may spoil a later order, which is then passed over.
    for (const Order& order : choose_orders(mind, memory, rollouts_for_orders(field, movers, effort)))
        execute(battle, order);
    note_hesitation(state, memory);
}

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
