#include "core/campaigns/conquest/battle.hpp"

#include <functional>

#include "core/ars/fight.hpp"

namespace aleator::conquest {
namespace {

int men_of(const Host& host, int player) {
    int men = 0;
    for (const Army* army : host.armies) men += army->player == player ? army->men : 0;
    return men;
}

/// Each player's men are one contingent, from the largest. Those too few for a group of their own sit it out.
std::vector<int> contingents_of(const Host& host, const Rules& rules) {
    std::vector<int> players;
    for (const Army* army : host.armies) {
        if (std::ranges::count(players, army->player) == 0) players.push_back(army->player);
    }
    std::ranges::stable_sort(players, std::greater{}, [&](int player) { return men_of(host, player); });
    while (std::ssize(players) > ars::kMaxContingents ||
           (players.size() > 1 && men_of(host, players.back()) < rules.battle.group_size))
        players.pop_back();
    return players;
}

void deploy(const Scenario& scenario, const State& state, const Host& host, Side side,
            Engagement& engagement) {
    const std::vector<int>& players = engagement.players[side] = contingents_of(host, scenario.rules);
    ars::Army& fielded = engagement.battle.armies[side];
    fielded.morale = 0;
    for (const int player : players) {
        const ars::Race& race = scenario.race_of(player);
        fielded.troops.push_back({race.troops,
                                  std::min(men_of(host, player), ars::kMaxMen / ars::kMaxContingents),
                                  race.unbreakable});
    }
    for (const bool generals : {false, true}) {
        for (const Army* army : host.armies) {
            if (std::ranges::count(players, army->player) == 0) continue;
            fielded.morale = std::max(fielded.morale, army->morale);
            for (const Character& character : army->characters) {
                if (character.is_general != generals || std::ssize(fielded.characters) == ars::kMaxCharacters)
                    continue;
                fielded.characters.push_back(
                    {character.profile, rank_of(scenario, state, army->player, character)});
                engagement.characters[side].push_back(character.id);
            }
        }
    }
}

/// A player's armies share his contingent's losses by their size.
void bleed(const Host& host, int player, std::int64_t losses) {
    int men = men_of(host, player);
    for (Army* army : host.armies) {
        if (army->player != player || army->men == 0) continue;
        const auto share = static_cast<int>(losses * army->men / men);
        men -= army->men;
        losses -= share;
        army->men -= share;
    }
}

void roll_for_damage(const World& world, int territory, Ground ground) {
    for (const Work work : kWorks) {
        Defence& defence = world.state.territories[territory].works[work];
        if (!is_tier(work) || !counts_on(ground, work) || !defence.stands()) continue;
        const int die = world.dice.d6();
        if (die <= 4) defence.damage = damage_borne(work, die <= 2 ? kDestroyed : defence.damage + 1);
        world.note("damage", {{"at", territory}, {"work", work}, {"die", die}, {"damage", defence.damage}});
    }
}

}  // namespace

int Host::men() const {
    int men = 0;
    for (const Army* army : armies) men += army->men;
    return men;
}

int Host::commander() const {
    return (*std::ranges::max_element(armies, {},
                                      [&](const Army* army) { return men_of(*this, army->player); }))
        ->player;
}

bool Host::can_fight(const Rules& rules) const {
    return !armies.empty() && men_of(*this, commander()) >= rules.least_army();
}

Host host_of(const State& state, const std::vector<int>& columns) {
    Host host;
    for (const int at : columns) {
        const Column& column = state.fight().columns[at];
        host.armies.push_back(const_cast<Army*>(&column.army));  // Only a `World` changes a host's armies.
        host.duel = std::max(host.duel, column.duel);
    }
    return host;
}

BySide<Host> hosts_of(const State& state) {
    const Fighting& fighting = state.fight();
    BySide<Host> hosts{host_of(state, fighting.sides[attacker]), host_of(state, fighting.sides[defender])};
    const auto [territory, outside] = fighting.place();
    for (const int player : fighting.garrison)
        hosts[defender].armies.push_back(
            const_cast<Army*>(state.territories[territory].army(player, outside)));
    return hosts;
}

Engagement engagement_of(const Scenario& scenario, const State& state) {
    const BySide<Host> hosts = hosts_of(state);
    const int territory = state.fight().place().territory;
    const Ground ground = state.fight().ground;
    Engagement engagement{territory, ground};
    ars::Scenario& battle = engagement.battle;
    battle.rules = scenario.rules.battle;
    for (ars::RankRules& rank : battle.rules.ranks) rank.retinue = 0;  // They joined when he was bought.
    battle.duel = ars::Duel::champions;
    for (const Side side : kSides) {
        deploy(scenario, state, hosts[side], side, engagement);
        const bool has_champion = !engagement.characters[side].empty();
        const ars::Duel standing = has_champion && engagement.players[side].front() != kNobody
                                       ? state.players[engagement.players[side].front()].duels
                                       : ars::Duel::chance;
        battle.duel =
            std::min(battle.duel, has_champion ? std::max(hosts[side].duel, standing) : ars::Duel::chance);
    }
    battle.defence = defence_of(scenario, state, territory, ground);
    battle.armies[defender].fortified = ground == Ground::keep && scenario.sites[territory].walled;
    return engagement;
}

BattleResult fight_by_tables(const Engagement& engagement, TableCache& cache, Dice& dice,
                             const Cancel& cancel) {
    const ars::Battle battle = ars::compile(engagement.battle);
    const ars::Record record = ars::settle(battle, cache, dice, cancel);
    BattleResult result{record.winner};
    for (const Side side : kSides) {
        const ars::Force& force = battle.forces[side];
        for (int body = 0; body < force.body_count(); ++body)
            result.losses[side].push_back(ars::men_lost(battle, side, body, record.troop_wounds[side]));
        for (int at = 0; at < force.character_count(); ++at) {
            if (record.character_wounds[side][at] == force.characters[at].w)
                result.killed.push_back(engagement.characters[side][at]);
        }
    }
    return result;
}

Refusal check_result(const Engagement& engagement, const BattleResult& result) {
    for (const Side side : kSides) {
        if (result.losses[side].size() != engagement.players[side].size()) return {Fault::range};
        for (int at = 0; const int lost : result.losses[side]) {
            const int had = engagement.battle.armies[side].troops[at].men;
            if (lost < 0 || lost > had) return {Fault::losses, engagement.players[side][at], lost, had};
            ++at;
        }
    }
    for (const int id : result.killed) {
        const auto has_him = [&](const std::vector<int>& ids) { return std::ranges::count(ids, id) != 0; };
        if (std::ranges::none_of(engagement.characters, has_him)) return {Fault::character, id};
    }
    return {};
}

void apply_result(const World& world, const BySide<Host>& hosts, const BattleResult& result) {
    const int territory = world.state.fight().place().territory;
    const Ground ground = world.state.fight().ground;
    world.note("battle", {{"at", territory},
                          {"ground", ground},
                          {"player", hosts[attacker].commander()},
                          {"other", hosts[defender].commander()},
                          {"winner", result.winner},
                          {"defence", defence_of(world.scenario, world.state, territory, ground)}});
    for (const Side side : kSides) {
        for (int at = 0; const int player : contingents_of(hosts[side], world.scenario.rules)) {
            const int lost = result.losses[side][at++];
            world.note(
                "losses",
                {{"player", player}, {"side", side}, {"men", lost}, {"of", men_of(hosts[side], player)}});
            bleed(hosts[side], player, lost);
        }
        for (Army* army : hosts[side].armies) {
            for (const int character : result.killed) world.kill(*army, character);
            world.shift_morale(*army, morale_change(result.winner, side));
        }
    }
    roll_for_damage(world, territory, ground);
}

}  // namespace aleator::conquest
