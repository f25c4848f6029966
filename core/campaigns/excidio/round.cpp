#include "core/campaigns/excidio/round.hpp"

#include <utility>

#include "core/campaigns/excidio/battles.hpp"
#include "core/campaigns/excidio/movement.hpp"
#include "core/campaigns/excidio/pools.hpp"

namespace aleator::excidio {
namespace {

Fortune fortune_of(int faction, int victor) {
    if (victor == kNone) return Fortune::drew;
    return victor == faction ? Fortune::won : Fortune::lost;
}

/// Resolves each phase, once it has all of its orders, and begins the next.
class Round {
  public:
    Round(const Setup& setup, State& state, Chronicle* chronicle)
        : setup_(setup), state_(state), chronicle_(chronicle) {}

    void march(const Action& orders) {
        march_all(setup_, state_, orders);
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

    void retreat(const Action& orders) {
        relocate(orders, Verb::retreat, "retreat");
        const auto retreats = [&](int army) {
            return order_for(orders, Verb::retreat, army).hex != kNowhere;
        };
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

    void enter(int engagement, const EngagementResult& result) {
        state_.engagements[engagement].result = result;
        note(chronicle_, "result",
             {{"engagement", engagement},
              {"winner", result.winner},
              {"attacker_casualties", result.casualties[attacker]},
              {"defender_casualties", result.casualties[defender]}});
    }

    void end_battles() {
        state_.answers.clear();
        int battles = 0;
        for (const Engagement& engagement : state_.engagements) {
            score(engagement, engagement.result.value_or(EngagementResult{}));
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

    void withdraw(const Action& orders) {
        relocate(orders, Verb::fall_back, "withdrawal");
        const std::vector<int> old_owners = state_.owners;
        change_control();
        for (const Transfer& transfer : std::exchange(state_.transfers, {})) {
            receive(state_.armies[transfer.to].pool, transfer.units);
            note_units("arrived", transfer.to, transfer.units, transfer.from);
        }
        rest(old_owners);
        for (int at = 0; at < count(state_.armies); ++at) {
            Army& army = state_.armies[at];
            if (setup_.mended && !setup_.map.share_a_sanctuary(army.path.front(), army.hex))
                army.sheltered = 0;
            army.sheltered = setup_.map.is_sanctuary(army.hex) ? army.sheltered + 1 : 0;
            if (army.sheltered > 1) state_.scores[army.faction] += setup_.rules.points.sanctuary;
            if (army.sheltered > 0) note(chronicle_, "sheltered", {{"army", at}, {"rounds", army.sheltered}});
        }
        state_.phase = Phase::pools;
    }

    void end_round(const Action& orders) {
        for (int army = 0; army < count(state_.armies); ++army) {
            adjust(setup_, state_, orders, army);
            note_units("removed", army, order_for(orders, Verb::remove, army).units);
            note_units("reinstated", army, order_for(orders, Verb::reinstate, army).units);
        }
        for (const Order& order : orders) {
            if (order.verb != Verb::transfer) continue;
            send(state_, order);
            note_units("sent", order.army, order.units, order.target);
        }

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
            note(chronicle_, "spent",
                 {{"army", army}, {"worth", setup_.worth(state_.armies[army].pool.units)}});
        }
        state_.phase = is_over ? Phase::over : Phase::marches;
        ++state_.round;
    }

  private:
    void relocate(const Action& orders, Verb verb, std::string_view event) {
        for (int at = 0; at < count(state_.armies); ++at) {
            Army& army = state_.armies[at];
            const Hex hex = order_for(orders, verb, at).hex;
            if (hex != kNowhere) army.hex = hex;
            if (hex == kNowhere && army.fortune != Fortune::drew) continue;
            note(chronicle_, event,
                 {{"army", at}, {"from", army.path.back()}, {"to", army.hex}, {"fortune", army.fortune}});
        }
    }

    void score(const Engagement& engagement, const EngagementResult& result) {
        const VictoryPoints& points = setup_.rules.points;
        for (const Side side : kSides) {
            Army& army = state_.armies[engagement.armies[side]];
            const int if_decided = result.winner == victory_for(side) ? points.won : points.lost;
            state_.scores[army.faction] +=
                points.fought + (result.winner == Winner::draw ? points.drawn : if_decided);
            army.pool.depletion += result.casualties[side];
        }
    }

    void change_control() {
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

    void rest(const std::vector<int>& old_owners) {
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

    void note_units(std::string_view event, int army, const Units& units, int other = kNone) const {
        for (int unit = 0; unit < count(units); ++unit) {
            if (units[unit] > 0)
                note(chronicle_, event,
                     {{"army", army}, {"other", other}, {"unit", unit}, {"count", units[unit]}});
        }
    }

    const Setup& setup_;
    State& state_;
    Chronicle* chronicle_;
};

}  // namespace

State opening(const Setup& setup) {
    State state;
    state.owners.assign(setup.map.structures().size(), kNone);
    state.scores.assign(setup.factions.size(), 0);
    const Units none = setup.no_units();
    for (int index = 0; const Faction& faction : setup.factions) {
        for (const int start : faction.starts) state.owners[start] = index;
        const Pool pool{setup.mended ? setup.first_pool(index, faction.mix)
                                     : setup.fill(none, faction.mix, setup.rules.pool, false),
                        none, none, none};
        for (int at = 0; at < faction.armies; ++at) {
            const Hex hex = setup.map.structures()[faction.starts[at]].hex;
            state.armies.push_back({.faction = index, .hex = hex, .pool = pool, .path = {hex}});
        }
        ++index;
    }
    return state;
}

Question pending(const Setup& setup, const State& state) {
    if (state.phase == Phase::over || state.round > setup.max_turns) return {};
    const int seat = count(state.answers) % count(setup.factions);
    const bool is_first_ask = count(state.answers) < count(setup.factions);
    switch (state.phase) {
        case Phase::marches:
            return {state.round == 1 && is_first_ask ? Ask::deployment : Ask::marches, seat};
        case Phase::retreats:
            return {Ask::retreats, seat};
        case Phase::results:
            return is_first_ask ? Question{Ask::hires, seat} : Question{Ask::results};
        case Phase::withdrawals:
            return {Ask::withdrawals, seat};
        default:
            return {Ask::pools, seat};
    }
}

void play(const Setup& setup, State& state, Action orders, Chronicle* chronicle) {
    const auto [ask, seat] = pending(setup, state);
    Round round(setup, state, chronicle);
    if (ask == Ask::results) {
        for (const Order& order : orders) round.enter(order.target, order.result);
        if (orders.empty()) round.end_battles();
    } else if (ask == Ask::deployment) {
        deploy(setup, state, seat, orders);
        state.answers.emplace_back();
    } else if (ask == Ask::hires) {
        for (const Order& order : orders) hire(setup, state, order);
        state.answers.emplace_back();
    } else {
        state.answers.push_back(std::move(orders));
        if (seat + 1 < count(setup.factions)) return;
        Action all;
        for (Action& held : state.answers) std::ranges::move(held, std::back_inserter(all));
        state.answers.clear();
        if (ask == Ask::marches) round.march(all);
        if (ask == Ask::retreats) round.retreat(all);
        if (ask == Ask::withdrawals) round.withdraw(all);
        if (ask == Ask::pools) round.end_round(all);
    }
}

std::vector<int> starts_of(const Setup& setup, const State& state, const Action& orders) {
    std::vector<int> starts(state.armies.size());
    for (int army = 0; army < count(starts); ++army)
        starts[army] = order_for(orders, Verb::start, army).target;
    for (int faction = 0; faction < count(setup.factions); ++faction) {
        const std::vector<int>& usual = setup.factions[faction].starts;
        const std::vector<int> armies = state.armies_of(faction);
        const auto is_free = [&](int start) {
            return std::ranges::none_of(armies, [&](int army) { return starts[army] == start; });
        };
        for (int at = 0; at < count(armies); ++at) {
            if (starts[armies[at]] == kNone && is_free(usual[at])) starts[armies[at]] = usual[at];
        }
        for (const int army : armies) {
            if (starts[army] == kNone) starts[army] = *std::ranges::find_if(usual, is_free);
        }
    }
    return starts;
}

void deploy(const Setup& setup, State& state, int faction, const Action& orders) {
    for (const Order& order : orders) {
        if (order.verb == Verb::pool) state.armies[order.army].pool.units = order.units;
    }
    if (std::ranges::count(orders, Verb::start, &Order::verb) == 0) return;
    const std::vector<int> starts = starts_of(setup, state, orders);
    for (const int at : state.armies_of(faction)) {
        Army& army = state.armies[at];
        army.hex = setup.map.structures()[starts[at]].hex;
        army.path.assign(1, army.hex);
    }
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

}  // namespace aleator::excidio
