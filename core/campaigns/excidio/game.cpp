#include "core/campaigns/excidio/game.hpp"

#include <stdexcept>
#include <utility>

#include "core/campaigns/excidio/battles.hpp"
#include "core/campaigns/excidio/pools.hpp"

namespace aleator::excidio {
namespace {

void uphold(const Objection& objection) {
    if (!objection.empty()) throw std::invalid_argument(objection);
}

void require_mustering(const State& state) {
    if (!state.is_mustering())
        uphold("pools and starting points are chosen before the first march, so it is too late");
}

Fortune fortune_of(int faction, int victor) {
    if (victor == kNone) return Fortune::drew;
    return victor == faction ? Fortune::won : Fortune::lost;
}

}  // namespace

State opening(const Setup& setup) {
    State state;
    state.owners.assign(setup.map.structures().size(), kNone);
    state.scores.assign(setup.factions.size(), 0);
    const Units none = setup.no_units();
    for (int index = 0; const Faction& faction : setup.factions) {
        for (const int start : faction.starts) state.owners[start] = index;
        const Pool pool{setup.fill(none, faction.mix, setup.rules.pool, false), none, none, none};
        for (int at = 0; at < faction.armies; ++at) {
            const Hex hex = setup.map.structures()[faction.starts[at]].hex;
            state.armies.push_back({.faction = index, .hex = hex, .pool = pool, .path = {hex}});
        }
        ++index;
    }
    return state;
}

int starts_lost(const Setup& setup, const State& state, int faction) {
    return static_cast<int>(std::ranges::count_if(setup.factions[faction].starts,
                                                  [&](int start) { return state.owners[start] != faction; }));
}

bool is_spent(const Setup& setup, const Army& army) {
    return setup.worth(army.pool.units) < setup.rules.least_pool;
}

Seats leaders(const State& state) {
    Seats seats = 0;
    std::pair<int, int> best;
    for (int faction = 0; faction < count(state.scores); ++faction) {
        const std::pair standing{state.scores[faction], state.structures_of(faction)};
        if (seats == 0 || standing > best) {
            seats = 0;
            best = standing;
        }
        if (standing == best) seats |= only(faction);
    }
    return seats;
}

Objection object_to_starts(const Setup& setup, const State& state, const std::vector<int>& starts) {
    const std::vector<Structure>& structures = setup.map.structures();
    for (int army = 0; army < count(state.armies); ++army) {
        const Faction& faction = setup.factions[state.faction_of(army)];
        const bool is_own = has(faction.starts, starts.at(army));
        if (is_own && std::ranges::count(starts, starts[army]) == 1) continue;
        Objection objection =
            structures.at(starts[army]).name +
            (is_own ? " can take only one army" : " is no starting point of the " + faction.name) +
            "; give each army its own, among";
        for (const int start : faction.starts)
            objection += (start == faction.starts.front() ? " " : ", ") + structures[start].name;
        return objection;
    }
    return {};
}

void Game::place(const std::vector<int>& starts) {
    require_mustering(state_);
    uphold(object_to_starts(setup_, state_, starts));
    for (int at = 0; Army& army : state_.armies) {
        army.hex = setup_.map.structures()[starts[at++]].hex;
        army.path.assign(1, army.hex);
    }
}

void Game::muster(int army, const Units& units) {
    require_mustering(state_);
    uphold(object_to_pool(setup_, state_.armies.at(army).faction, units));
    state_.armies[army].pool.units = units;
}

void Game::march(const std::vector<March>& marches) {
    require(Phase::marches);
    march_all(setup_, state_, marches);
    for (int at = 0; const Army& army : state_.armies) {
        note(chronicle_, "march",
             {{"army", at++},
              {"from", army.path.front()},
              {"to", army.hex},
              {"steps", army.path.size() - 1},
              {"half_points", army.half_points},
              {"halt", army.halt}});
    }
    state_.engagements = find_engagements(setup_, state_);
    state_.phase = Phase::retreats;
}

void Game::retreat(const std::vector<Hex>& hexes) {
    require(Phase::retreats);
    relocate(hexes, "retreat");
    const auto retreats = [&](int army) { return hexes[army] != kNowhere; };
    for (const Engagement& engagement : state_.engagements) {
        for (const Side side : kSides) {
            const int army = engagement.armies[side];
            if (!retreats(army)) continue;
            state_.armies[army].fortune = Fortune::retreated;
            state_.scores[state_.faction_of(army)] += setup_.rules.points.retreated;
            state_.scores[state_.faction_of(engagement.armies[enemy_of(side)])] +=
                setup_.rules.points.enemy_retreated;
            note(chronicle_, "declined", {{"army", army}, {"enemy", engagement.armies[enemy_of(side)]}});
        }
    }
    std::erase_if(state_.engagements, [&](const Engagement& engagement) {
        return std::ranges::any_of(engagement.armies, retreats);
    });
    group_into_battles(state_);
    share_mercenaries(setup_, state_);
    state_.phase = Phase::results;
}

void Game::hire(int engagement, Side side, const Units& units) {
    require(Phase::results);
    uphold(object_to_hiring(setup_, state_, engagement, side, units));
    state_.engagements[engagement].mercenaries[side] = units;
    state_.engagements[engagement].has_hired[side] = true;
    share_mercenaries(setup_, state_);
}

void Game::enter(int engagement, const Verdict& verdict) {
    require(Phase::results);
    for (const int percent : verdict.casualties) {
        if (percent < 0 || percent > 100)
            uphold(std::to_string(percent) + "% cannot be an army's casualties; give 0% to 100%");
    }
    state_.engagements.at(engagement).verdict = verdict;
    note(chronicle_, "result",
         {{"engagement", engagement},
          {"winner", verdict.winner},
          {"attacker_casualties", verdict.casualties[attacker]},
          {"defender_casualties", verdict.casualties[defender]}});
}

void Game::end_battles() {
    require(Phase::results);
    if (!std::ranges::all_of(state_.engagements,
                             [](const Engagement& each) { return each.verdict.has_value(); })) {
        uphold("an engagement has no result yet; enter it");
    }
    int battles = 0;
    for (const Engagement& engagement : state_.engagements) {
        score(engagement, engagement.verdict.value_or(Verdict{}));
        const int victor = victor_of(state_, engagement.battle);
        if (engagement.battle == battles)
            note(chronicle_, "battle", {{"battle", battles++}, {"victor", victor}});
        for (const int index : engagement.armies) {
            // An army that meets two factions is in two battles, and takes the worse outcome.
            Army& army = state_.armies[index];
            army.fortune = std::max(army.fortune, fortune_of(army.faction, victor));
        }
    }
    state_.phase = Phase::withdrawals;
}

void Game::withdraw(const std::vector<Hex>& hexes) {
    require(Phase::withdrawals);
    relocate(hexes, "withdrawal");
    const std::vector<int> old_owners = state_.owners;
    change_control();
    for (const Transfer& transfer : std::exchange(state_.transfers, {})) {
        receive(state_.armies[transfer.to].pool, transfer.units);
        note_units("arrived", transfer.to, transfer.units, transfer.from);
    }
    rest(old_owners);
    for (int at = 0; at < count(state_.armies); ++at) {
        Army& army = state_.armies[at];
        army.sheltered = setup_.map.is_sanctuary(army.hex) ? army.sheltered + 1 : 0;
        if (army.sheltered > 1) state_.scores[army.faction] += setup_.rules.points.sanctuary;
        if (army.sheltered > 0) note(chronicle_, "sheltered", {{"army", at}, {"rounds", army.sheltered}});
    }
    state_.phase = Phase::pools;
}

void Game::adjust(int army, const Units& removed, const Units& reinstated) {
    require(Phase::pools);
    Pool& pool = state_.armies.at(army).pool;
    uphold(object_to_removal(setup_, pool, removed));
    uphold(object_to_reinstating(setup_, state_, army, reinstated));
    remove(setup_, pool, removed);
    reinstate(setup_, pool, reinstated);
    note_units("removed", army, removed);
    note_units("reinstated", army, reinstated);
}

void Game::end_round(const std::vector<Transfer>& transfers) {
    require(Phase::pools);
    uphold(object_to_transfers(setup_, state_, transfers));
    send(state_, transfers);
    for (const Transfer& transfer : transfers) note_units("sent", transfer.from, transfer.units, transfer.to);

    bool is_over = false;
    for (int faction = 0; faction < count(setup_.factions); ++faction) {
        const int lost = starts_lost(setup_, state_, faction);
        if (lost < setup_.rules.starts_lost) continue;
        is_over = true;
        note(chronicle_, "overrun", {{"faction", faction}, {"lost", lost}});
    }
    for (int army = 0; army < count(state_.armies); ++army) {
        if (!is_spent(setup_, state_.armies[army])) continue;
        is_over = true;
        note(chronicle_, "spent", {{"army", army}, {"worth", setup_.worth(state_.armies[army].pool.units)}});
    }
    state_.phase = is_over ? Phase::over : Phase::marches;
    ++state_.round;
}

void Game::require(Phase phase) const {
    if (state_.phase != phase)
        uphold("the round is not at its " + std::string(kNames<Phase>[static_cast<int>(phase)]));
}

/// All are checked against the same positions, and then all move.
void Game::relocate(const std::vector<Hex>& hexes, std::string_view event) {
    for (int army = 0; army < count(state_.armies); ++army)
        uphold(object_to_destination(setup_, state_, army, hexes.at(army)));
    for (int at = 0; at < count(state_.armies); ++at) {
        Army& army = state_.armies[at];
        if (hexes[at] != kNowhere) army.hex = hexes[at];
        if (hexes[at] == kNowhere && army.fortune != Fortune::drew) continue;
        note(chronicle_, event,
             {{"army", at}, {"from", army.path.back()}, {"to", army.hex}, {"fortune", army.fortune}});
    }
}

void Game::score(const Engagement& engagement, const Verdict& verdict) {
    const VictoryPoints& points = setup_.rules.points;
    for (const Side side : kSides) {
        Army& army = state_.armies[engagement.armies[side]];
        const int if_decided = verdict.winner == victory_for(side) ? points.won : points.lost;
        state_.scores[army.faction] +=
            points.fought + (verdict.winner == Winner::draw ? points.drawn : if_decided);
        army.pool.depletion += verdict.casualties[side];
    }
}

void Game::change_control() {
    for (int at = 0; const Army& army : state_.armies) {
        const auto claim = [&](Hex hex) {
            const int structure = setup_.map.structure_at(hex);
            if (structure == kNone || state_.owners[structure] == army.faction ||
                state_.is_near_enemy(hex, army.faction))
                return;
            note(chronicle_, "control",
                 {{"army", at}, {"structure", structure}, {"loser", state_.owners[structure]}});
            state_.owners[structure] = army.faction;
        };
        claim(army.hex);
        for (const int hour : kHours) claim(neighbour(army.hex, hour));
        ++at;
    }
}

void Game::rest(const std::vector<int>& old_owners) {
    // A structure serves only if it was held for the whole round.
    std::optional<State> held;
    for (int at = 0; at < count(state_.armies); ++at) {
        const Army& army = state_.armies[at];
        const bool has_need = army.pool.depletion > 0 || setup_.worth(army.pool.lost) > 0;
        if (!has_need || army.path.size() > 1 || army.hex != army.path.front()) continue;
        if (!held) held = state_;
        for (std::size_t structure = 0; structure < old_owners.size(); ++structure) {
            const bool is_new =
                state_.owners[structure] == army.faction && old_owners[structure] != army.faction;
            held->owners[structure] = is_new ? kNone : state_.owners[structure];
        }
        const int points =
            recover(setup_, state_, at, Supply(setup_, *held, army.faction).recovery_at(army.hex));
        if (points > 0) note(chronicle_, "recovered", {{"army", at}, {"points", points}});
    }
}

void Game::note_units(std::string_view event, int army, const Units& units, int other) const {
    for (int unit = 0; unit < count(units); ++unit) {
        if (units[unit] > 0)
            note(chronicle_, event,
                 {{"army", army}, {"other", other}, {"unit", unit}, {"count", units[unit]}});
    }
}

}  // namespace aleator::excidio
