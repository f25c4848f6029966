#include "core/dba/battle.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {
namespace {

void record_frame(const Battle& battle) {
    battle.record([&] {
        FrameEvent frame;
        for (const int id : battle.field.positions.on_table()) {
            frame.elements.push_back({id, rect_of(battle.field.box(id)), battle.field.pose(id).facing});
        }
        return frame;
    });
}

void open_log(const Battle& battle) {
    const Board& board = battle.state.setup->board;
    *battle.log = {.elements = describe_elements(board),
                   .markers = describe_markers(board),
                   .events = {},
                   .terrain = battle.state.setup->rolled_terrain};
    const MarkerSet real = battle.state.real_pits[attacker] | battle.state.real_pits[defender];
    for (MarkerInfo& marker : battle.log->markers) marker.real = real.has(marker.id);
    record_frame(battle);
}

/// The nearest to their own edge go first, so that they do not overtake one another.
void rout(Battle& battle, const ElementSet& fugitives, Direction edge) {
    for (const int id : sorted_by(fugitives, [&](int i) { return -battle.field.box(i)[edge]; })) {
        // Each that is lost on the way may shatter the rest.
        if (battle.field.positions.on_table().has(id)) flee(battle, id, edge);
    }
}

void close(Battle& battle) {
    const Battlefield& field = battle.field;
    Result& result = battle.result;
    result.bounds = field.bound;
    for (const int id : field.standing(field.positions.on_table()))
        result.elements[id].at = middle(field.box(id));
    result.score = score_of(field.rules().score, result);
    result.pits.revealed = field.revealed.size();
    result.pits.revealed_real = field.revealed_real.size();
    battle.record([&] { return EndEvent{result.winner, result.ending}; });
}

}  // namespace

std::vector<ElementInfo> describe_elements(const Board& board) {
    std::vector<ElementInfo> elements;
    elements.reserve(board.units.size());
    for (int id = 0; const Unit& unit : board.units) {
        elements.push_back({id++, unit.type, unit.side, unit.command, unit.general, unit.grade});
    }
    return elements;
}

std::vector<MarkerInfo> describe_markers(const Board& board) {
    std::vector<MarkerInfo> markers;
    markers.reserve(board.markers.size());
    for (int id = 0; const Box& box : board.markers) markers.push_back({id++, rect_of(box)});
    return markers;
}

void set_table(Battle& battle, const Setup& setup) {
    const Board& board = setup.board;
    State& state = battle.state;
    state.setup = &setup;
    state.over = false;
    state.escaped = {};
    state.shots.assign(board.units.size(), 0);
    state.unhorsed_until.assign(board.units.size(), 0);
    state.fallen.fill(0);
    state.memories.assign(board.commands.size(), {});

    Result& result = battle.result;
    result.lost = result.lost_weight = {};
    result.weight = {board.armies[attacker].weight, board.armies[defender].weight};
    result.broken = {};
    result.first = setup.first ? *setup.first : kSides[(battle.dice->d6() - 1) / 3];
    result.pits = {};
    result.commands.assign(board.commands.size(), {});
    result.elements.assign(board.units.size(), {});

    Battlefield& field = battle.field;
    field.board = &board;
    field.positions.deploy(board);
    field.bound = 0;
    field.status.fill(Status::steady);
    field.routed = field.unhorsed = field.spent = {};
    field.revealed = field.revealed_real = {};
    for (const Corps& corps : board.commands) {
        if (corps.ammunition == 0) field.spent |= corps.members;
    }
    state.real_pits = {};
    for (const PitDeal& deal : setup.pits)
        state.real_pits[deal.owner] |=
            deal.fixed.any() ? deal.fixed : deal_among(deal.markers, deal.real, *battle.dice);
    if (battle.log != nullptr) open_log(battle);
}

void begin_bound(Battle& battle) {
    Battlefield& field = battle.field;
    ++field.bound;
    field.command = kNobody;
    field.pips = 0;
    field.moved = field.halted = field.charged = {};
    field.marches.assign(field.board->units.size(), 0);
    field.unhorsed =
        field.unhorsed.where([&](int id) { return battle.state.unhorsed_until[id] >= field.bound; });
}

void roll_pips(Battle& battle, int command) {
    Battlefield& field = battle.field;
    const MoraleRules& morale = field.rules().morale;
    const int die = battle.rehearsal != nullptr ? battle.rehearsal->pip_die() : battle.dice->d6();
    const std::array penalties{0, morale.disorganized_pips, morale.demoralized_pips, -die, -die};
    field.command = command;
    field.pips = std::max(die + penalties[ordinal(field.status[command])], 0);
    battle.record([&] { return PipsEvent{command, die, field.pips}; });
}

bool next_command(Battle& battle) {
    Battlefield& field = battle.field;
    const Host& army = field.board->armies[battle.state.moving_side()];
    for (int command = std::max(field.command + 1, army.first_command);
         command <= army.last_command && !battle.state.over; ++command) {
        const ElementSet present = field.board->commands[command].members & field.positions.on_table();
        if (present.empty()) continue;
        if (field.status[command] != Status::destroyed) {
            roll_pips(battle, command);
            return true;
        }
        rout(battle, present, army.edge);
    }
    return false;
}

void finish_bound(Battle& battle) {
    for (const auto step : {turn_to_face, shoot, fight_close_combats, judge_end_of_bound}) {
        if (!battle.state.over) step(battle);
    }
    record_frame(battle);
    if (battle.state.over) close(battle);
}

void play_on(Battle& battle) {
    while (!next_command(battle)) {
        finish_bound(battle);
        if (battle.state.over) return;
        begin_bound(battle);
    }
}

void open_battle(Battle& battle, const Setup& setup) {
    set_table(battle, setup);
    begin_bound(battle);
    play_on(battle);
}

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
