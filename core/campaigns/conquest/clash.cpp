#include "core/campaigns/conquest/clash.hpp"

#include <functional>

namespace aleator::conquest {
namespace {

int men_of(const Host& host, int player) {
    int men = 0;
    for (const Army* army : host.armies) men += army->player == player ? army->men : 0;
    return men;
}

/// Each player's men are one contingent, from the largest. Those too few for a group of their own sit it out.
void deploy(const World& world, const Host& host, Side side, Engagement& engagement) {
    std::vector<int>& players = engagement.players[side];
    for (const Army* army : host.armies) {
        if (std::ranges::count(players, army->player) == 0) players.push_back(army->player);
    }
    std::ranges::stable_sort(players, std::greater{}, [&](int player) { return men_of(host, player); });
    while (std::ssize(players) > ars::kMaxContingents ||
           (players.size() > 1 && men_of(host, players.back()) < world.scenario.rules.battle.group_size))
        players.pop_back();

    ars::Army& fielded = engagement.battle.armies[side];
    fielded.morale = 0;
    for (const int player : players) {
        const Race& race = world.scenario.race_of(player);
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
                    {character.profile, rank_of(world.scenario, world.state, army->player, character)});
                engagement.characters[side].push_back(character.id);
            }
        }
    }
}

Engagement engage(const World& world, const BySide<Host>& hosts, int territory, Ground ground) {
    Engagement engagement{territory, ground, {}, {}, {}};
    ars::Scenario& battle = engagement.battle;
    battle.rules = world.scenario.rules.battle;
    for (ars::RankRules& rank : battle.rules.ranks) rank.retinue = 0;  // They joined when he was bought.
    battle.duel = ars::Duel::champions;
    for (const Side side : kSides) {
        deploy(world, hosts[side], side, engagement);
        const bool has_champion = !engagement.characters[side].empty();
        const ars::Duel standing = has_champion && engagement.players[side].front() != kNobody
                                       ? world.state.players[engagement.players[side].front()].duels
                                       : ars::Duel::chance;
        battle.duel =
            std::min(battle.duel, has_champion ? std::max(hosts[side].duel, standing) : ars::Duel::chance);
    }
    battle.defence = defence_of(world.scenario, world.state, territory, ground);
    battle.armies[defender].fortified = ground == Ground::keep && world.scenario.sites[territory].walled;
    return engagement;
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
        if (die <= 4) defence.damage = die <= 2 ? kDestroyed : defence.damage + 1;
        if (work == Work::castle) defence.damage = std::min(defence.damage, kDestroyed - 1);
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

Winner clash(const World& world, const BySide<Host>& hosts, int territory, Ground ground,
             Battlefield& battlefield) {
    const Engagement engagement = engage(world, hosts, territory, ground);
    const Aftermath aftermath = battlefield.fight(engagement);
    world.note("battle", {{"at", territory},
                          {"ground", ground},
                          {"player", engagement.players[attacker].front()},
                          {"other", engagement.players[defender].front()},
                          {"winner", aftermath.winner},
                          {"defence", engagement.battle.defence}});
    for (const Side side : kSides) {
        for (std::size_t at = 0; at < engagement.players[side].size(); ++at) {
            const int player = engagement.players[side][at];
            world.note("losses", {{"player", player},
                                  {"side", side},
                                  {"men", aftermath.losses[side][at]},
                                  {"of", men_of(hosts[side], player)}});
            bleed(hosts[side], player, aftermath.losses[side][at]);
        }
        for (Army* army : hosts[side].armies) {
            for (const int character : aftermath.killed) world.kill(*army, character);
            world.shift_morale(*army, morale_change(aftermath.winner, side));
        }
    }
    roll_for_damage(world, territory, ground);
    return aftermath.winner;
}

}  // namespace aleator::conquest
