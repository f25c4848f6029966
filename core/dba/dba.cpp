#include "core/dba/dba.hpp"

#include "core/dba/arrange.hpp"
#include "core/dba/lists.hpp"
#include "core/dba/players/script.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {

struct Scratch::Room {
    State state;
    Setup rolled;  ///< This serves a battle that rolls its own terrain.
};

namespace {

/// This is `Dba::start` and then `Dba::script` to the end, in a state that is used again and again.
const Result& fight_out(Scratch::Room& room, const Setup& setup, Dice& dice, const Cancel& cancel, Log* log) {
    Battle battle(room.state, dice, log);
    for (open_battle(battle, setup); !room.state.over; play_on(battle)) {
        cancel.check();
        move_by_doctrine(battle, setup.briefs[room.state.field.command], dice);
    }
    return room.state.result;
}

const Result& roll_and_fight(Scenario scenario, Scratch::Room& room, Dice& dice, const Cancel& cancel,
                             Log* log) {
    roll_setup(std::move(scenario), room.rolled, dice);
    return fight_out(room, room.rolled, dice, cancel, log);
}

}  // namespace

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

Scratch::Scratch() : room_(std::make_unique<Room>()) {
    room_->state.result.commands.reserve(kMaxCommands);
    room_->state.result.elements.reserve(kMaxElements);
}

Scratch::Scratch(Scratch&& other) noexcept = default;
Scratch& Scratch::operator=(Scratch&& other) noexcept = default;
Scratch::~Scratch() = default;

const Result& fight(const CompiledScenario& scenario, Scratch& scratch, Dice& dice, const Cancel& cancel,
                    Log* log) {
    if (const Scenario* unrolled = scenario.unrolled())
        return roll_and_fight(*unrolled, scratch.room(), dice, cancel, log);
    return fight_out(scratch.room(), scenario.setup(), dice, cancel, log);
}

const Result& fight_lists(const BySide<ArmyList>& lists, const Rules& rules, Scratch& scratch, Dice& dice,
                          const Cancel& cancel, Log* log, Landscape landscape) {
    for (const Side side : kSides) {
        if (lists[side].empty()) (Path(name_of(side)) / "list").refuse("it is empty", "list some troops");
    }
    return roll_and_fight(scenario_of(lists, rules, landscape), scratch.room(), dice, cancel, log);
}

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
