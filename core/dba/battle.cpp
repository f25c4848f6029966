#include "core/dba/battle.hpp"

#include "core/common/path.hpp"
#include "core/dba/arrange.hpp"
#include "core/dba/lists.hpp"

namespace aleator::dba {
namespace {

class BattleUmpire final : public Umpire {
  public:
    explicit BattleUmpire(Battle& battle) : battle_(&battle) {}

    Fault submit(const Order& order) override { return execute(*battle_, order); }
    int roll(int sides) override { return battle_->dice->roll(sides); }

  private:
    Battle* battle_;
};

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
    const Board& board = battle.setup->board;
    *battle.log = {.elements = describe_elements(board),
                   .markers = describe_markers(board),
                   .events = {},
                   .terrain = {}};
    const MarkerSet real = battle.real_pits[attacker] | battle.real_pits[defender];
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
    for (int command = 0; CommandResult& outcome : result.commands) outcome.status = field.status[command++];
    result.score = score_of(field.rules().score, result);
    result.pits.revealed = field.revealed.size();
    result.pits.revealed_real = field.revealed_real.size();
    battle.record([&] { return EndEvent{result.winner, result.ending}; });
}

const Result& play_out(Battle& battle, const Setup& setup, Dice& dice, const Cancel& cancel, Log* log) {
    start(battle, setup, dice, log);
    while (!battle.over) {
        cancel.check();
        begin_bound(battle);
        move_commands(battle);
        finish_bound(battle);
    }
    return battle.result;
}

const Result& roll_and_play(Scenario scenario, Battle& battle, Dice& dice, const Cancel& cancel, Log* log) {
    arrange(scenario, &dice);
    compile(scenario, battle.rolled);
    play_out(battle, battle.rolled, dice, cancel, log);
    if (log != nullptr) log->terrain = std::move(scenario.terrain);
    return battle.result;
}

}  // namespace

void start(Battle& battle, const Setup& setup, Dice& dice, Log* log) {
    const Board& board = setup.board;
    battle.setup = &setup;
    battle.dice = &dice;
    battle.log = log;
    battle.over = false;
    battle.escaped = {};
    battle.shots.fill(0);
    battle.fallen.fill(0);
    std::fill_n(battle.memories.begin(), board.commands.size(), Memory{});

    Result& result = battle.result;
    result.lost = result.lost_weight = {};
    result.weight = {board.armies[attacker].weight, board.armies[defender].weight};
    result.broken = {};
    result.first = setup.first ? *setup.first : kSides[(dice.d6() - 1) / 3];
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
    deal_pits(battle);
    if (log != nullptr) open_log(battle);
}

void begin_bound(Battle& battle) {
    Battlefield& field = battle.field;
    ++field.bound;
    field.pips = 0;
    field.moved = field.halted = field.charged = {};
    std::fill_n(field.marches.begin(), field.board->units.size(), 0);
    field.unhorsed = field.unhorsed.where([&](int id) { return battle.unhorsed_until[id] >= field.bound; });
}

void roll_pips(Battle& battle, int command) {
    Battlefield& field = battle.field;
    const MoraleRules& morale = field.rules().morale;
    const int die = battle.dice->d6();
    const std::array penalties{0, morale.disorganized_pips, morale.demoralized_pips, -die, -die};
    field.command = command;
    field.pips = std::max(die + penalties[ordinal(field.status[command])], 0);
    battle.record([&] { return PipsEvent{command, die, field.pips}; });
}

void move_commands(Battle& battle) {
    const Board& board = battle.setup->board;
    const Side side = battle.moving_side();
    BattleUmpire umpire(battle);
    for (int command = 0; command < std::ssize(board.commands) && !battle.over; ++command) {
        const ElementSet present = board.commands[command].members & battle.field.positions.on_table();
        if (board.commands[command].side != side || present.empty()) continue;
        if (battle.field.status[command] == Status::destroyed) {
            rout(battle, present, board.armies[side].edge);
            continue;
        }
        roll_pips(battle, command);
        play({battle.field, battle.real_pits[side]}, battle.setup->briefs[command], battle.memories[command],
             umpire);
    }
}

void finish_bound(Battle& battle) {
    for (const auto step : {turn_to_face, shoot, fight_close_combats, judge_end_of_bound}) {
        if (!battle.over) step(battle);
    }
    record_frame(battle);
    if (battle.over) close(battle);
}

CompiledScenario::CompiledScenario(const Scenario& scenario) {
    check_setting(scenario);
    Scenario arranged = scenario;
    arrange(arranged, nullptr);
    auto setup = std::make_shared<Setup>();
    compile(arranged, *setup);
    setup_ = std::move(setup);
    arranged_ = std::make_shared<const Scenario>(std::move(arranged));
    if (scenario.landscape) unrolled_ = std::make_shared<const Scenario>(scenario);
}

std::vector<ElementInfo> CompiledScenario::elements() const { return describe_elements(setup_->board); }

std::vector<Standing> CompiledScenario::deployment() const {
    std::vector<Standing> places;
    places.reserve(setup_->board.units.size());
    for (int id = 0; const Unit& unit : setup_->board.units) {
        places.push_back({id++, rect_of(unit.start.box), unit.start.facing});
    }
    return places;
}

std::vector<MarkerInfo> CompiledScenario::markers() const { return describe_markers(setup_->board); }

Scratch::Scratch() : battle_(std::make_unique<Battle>()) {
    battle_->result.commands.reserve(kMaxCommands);
    battle_->result.elements.reserve(kMaxElements);
}

Scratch::Scratch(Scratch&& other) noexcept = default;
Scratch& Scratch::operator=(Scratch&& other) noexcept = default;
Scratch::~Scratch() = default;

const Result& fight(const CompiledScenario& scenario, Scratch& scratch, Dice& dice, const Cancel& cancel,
                    Log* log) {
    if (const Scenario* unrolled = scenario.unrolled())
        return roll_and_play(*unrolled, scratch.battle(), dice, cancel, log);
    return play_out(scratch.battle(), scenario.setup(), dice, cancel, log);
}

const Result& fight_lists(const BySide<ArmyList>& lists, const Rules& rules, Scratch& scratch, Dice& dice,
                          const Cancel& cancel, Log* log, Landscape landscape) {
    for (const Side side : kSides) {
        if (lists[side].empty()) (Path(name_of(side)) / "list").refuse("it is empty", "list some troops");
    }
    return roll_and_play(scenario_of(lists, rules, landscape), scratch.battle(), dice, cancel, log);
}

}  // namespace aleator::dba
