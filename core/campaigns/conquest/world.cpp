#include "core/campaigns/conquest/world.hpp"

#include <iterator>
#include <utility>

namespace aleator::conquest {
namespace {

/// The nearest of a player's territories by any way, and a besieged one only as a last resort, or nobody.
int nearest_home(const World& world, int player, int from) {
    std::vector<bool> seen(world.state.territories.size());
    seen[from] = true;
    std::vector<int> besieged;
    for (std::vector<int> ring{from}; !ring.empty();) {
        std::vector<int> homes;
        std::vector<int> next;
        for (const int at : ring) {
            if (world.state.territories[at].owner == player)
                (world.state.territories[at].is_besieged() ? besieged : homes).push_back(at);
            for (const auto* ways :
                 {&world.scenario.sites[at].borders, &world.scenario.sites[at].crossings}) {
                for (const int other : *ways) {
                    if (!seen[other]) next.push_back(other);
                    seen[other] = true;
                }
            }
        }
        if (!homes.empty()) return any_of(homes, world.dice);
        ring = std::move(next);
    }
    return besieged.empty() ? kNobody : any_of(besieged, world.dice);
}

void lift_any_siege(const World& world, int at) {
    Territory& territory = world.state.territories[at];
    if (!territory.is_besieged()) return;
    if (!world.state.are_friends(territory.lands, territory.owner) &&
        !world.state.players[territory.lands].is_out && has_keep(world.scenario, world.state, at))
        return;
    territory.lands = territory.owner;
    world.note("lifted", {{"at", at}});
}

}  // namespace

std::optional<Money> World::pay(int player, const Order& order) const {
    const Money cost = cost_of(scenario, state, player, order);
    if (cost > state.players[player].gold) {
        lapse(player, order);
        return std::nullopt;
    }
    state.players[player].gold -= cost;
    return cost;
}

Army* World::find(int player, Place place) const {
    return const_cast<Army*>(state.territories[place.territory].army(player, place.outside));
}

Army& World::army_at(int player, Place place) const {
    Army* army = find(player, place);
    if (army == nullptr)
        army = &state.territories[place.territory].armies.emplace_back(Army{player, place.outside});
    if (army->is_empty()) army->morale = scenario.rules.morale;
    return *army;
}

void World::station(Army army, Place place) const {
    Army& joined = army_at(army.player, place);
    joined.morale = joined.is_empty() ? army.morale : std::max(joined.morale, army.morale);
    joined.men += army.men;
    std::ranges::move(army.characters, std::back_inserter(joined.characters));
}

Army World::detach(int player, const Order& order) const {
    Army* source = find(player, place_in(state, player, order.at));
    if (source == nullptr) return {player};
    Army part{player, source->outside, std::min(order.men, source->men), source->morale};
    source->men -= part.men;
    const auto goes = [&](const Character& character) {
        return std::ranges::count(order.characters, character.id) != 0;
    };
    std::ranges::copy_if(source->characters, std::back_inserter(part.characters), goes);
    std::erase_if(source->characters, goes);
    return part;
}

void World::shift_morale(Army& army, int change) const {
    if (!scenario.race_of(army.player).unbreakable)
        army.morale = std::clamp(army.morale + change, kLeastMorale, kMostMorale);
}

void World::raise(int player, Place place, bool is_general, Money paid) const {
    const ars::Race& race = scenario.race_of(player);
    const Character character{state.characters_made++, is_general, is_general ? place.territory : kNobody,
                              is_general ? race.hero : race.lord};
    const int retinue =
        scenario.rules.battle.ranks[static_cast<int>(rank_of(scenario, state, player, character))].retinue;
    Army& army = army_at(player, place);
    army.men += retinue;
    army.characters.push_back(character);
    if (!is_general) state.players[player].has_leader = true;
    note("raised", {{"player", player},
                    {"at", place.territory},
                    {"character", character.id},
                    {"general", is_general},
                    {"men", retinue},
                    {"gold", paid}});
}

void World::kill(Army& army, int character) const {
    const auto found = std::ranges::find(army.characters, character, &Character::id);
    if (found == army.characters.end()) return;
    if (!found->is_general) state.players[army.player].has_leader = false;
    note("killed", {{"player", army.player}, {"character", character}, {"general", found->is_general}});
    army.characters.erase(found);
}

void World::destroy(Army army, int territory, std::string_view type) const {
    if (army.is_empty()) return;
    note(type, {{"player", army.player}, {"at", territory}, {"men", army.men}});
    while (!army.characters.empty()) kill(army, army.characters.front().id);
}

void World::hand_over(int territory, int player) const {
    Territory& held = state.territories[territory];
    if (!held.is_besieged()) held.lands = player;
    held.owner = player;
    held.taken_on = turn();
    held.stance = Stance::stand;
    held.fallback = kNobody;
}

void World::enthrone(int player) const {
    const Seat& seat = scenario.players[player];
    const int team = seat.team.value_or(player);
    state.players[player] = {.gold = seat.gold, .capital = seat.capital, .team = team};
    if (state.teams[team].head == kNobody) state.teams[team].head = player;
    const auto give = [&](int at, int lands) {
        state.territories[at].owner = player;
        state.territories[at].lands = lands;
        std::erase_if(state.territories[at].armies, [](const Army& army) { return army.player == kNobody; });
    };
    for (const int at : seat.territories) give(at, player);
    give(seat.capital, scenario.sites[seat.capital].walled ? kNobody : player);
    raise(player, {seat.capital}, false, 0);
    Army& army = army_at(player, {seat.capital});
    army.men += seat.men;
    army.characters.front().profile = seat.leader.over(army.characters.front().profile);
}

void World::lift_sieges() const {
    for (int at = 0; at < scenario.site_count(); ++at) lift_any_siege(*this, at);
}

void World::settle() const {
    lift_sieges();
    std::vector<std::pair<Army, int>> strays;
    for (int at = 0; at < scenario.site_count(); ++at) {
        Territory& territory = state.territories[at];
        const auto is_misplaced = [&](const Army& army) { return army.outside && !territory.is_besieged(); };
        const auto is_welcome = [&](const Army& army) {
            const int host = territory.holder(army.outside);
            return host == army.player || state.admits(host, army.player);
        };
        if (std::ranges::all_of(territory.armies, [&](const Army& army) {
                return !army.is_empty() && !is_misplaced(army) && is_welcome(army);
            }))
            continue;
        for (Army& army : std::exchange(territory.armies, {})) {
            if (army.is_empty()) continue;
            if (is_misplaced(army)) army.outside = false;
            const Place place{at, army.outside};
            if (is_welcome(army)) {
                station(std::move(army), place);
            } else {
                strays.emplace_back(std::move(army), at);
            }
        }
    }
    for (auto& [army, at] : strays) {
        const int home = army.player == kNobody ? kNobody : nearest_home(*this, army.player, at);
        if (home == kNobody) {
            destroy(std::move(army), at, "dispersed");
        } else {
            note("sent_home", {{"player", army.player}, {"at", at}, {"to", home}, {"men", army.men}});
            station(std::move(army), {home, false});
        }
    }
}

}  // namespace aleator::conquest
