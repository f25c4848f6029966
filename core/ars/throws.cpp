#include "core/ars/throws.hpp"

#include <algorithm>

namespace aleator::ars {
namespace {

using std::to_string;

/// Such as "lance, halberd". `has` takes a rule, and gives something that converts to a bool.
template <class Has>
std::string names_with(const Arms& arms, Has has) {
    std::string names;
    for (const NamedSpecial* rule : arms.rules()) {
        if (std::invoke(has, rule->second)) names.append(names.empty() ? "" : ", ").append(rule->first);
    }
    return names;
}

template <class Effect>
std::string name_of_first(const Arms& arms, Effect effect) {
    const auto rule = std::ranges::find_if(
        arms.rules(), [&](const NamedSpecial* each) { return (each->second.*effect).has_value(); });
    return (*rule)->first;
}

std::string after(std::string_view lead, const std::string& names) {
    return names.empty() ? names : std::string(lead) + names;
}

/// Such as "S 5 with lance".
std::string stat_of(const Arms& arms, AddedStat stat) {
    const auto sets_it = [&](const Special& rule) { return rule.add[ordinal(stat)] || rule.volleys; };
    return std::string(std::array{"WS ", "S ", "T "}[ordinal(stat)]) + to_string(arms.stat(stat)) +
           after(" with ", names_with(arms, sets_it));
}

std::string reason_for(Test test, const Arms& striker, const Arms& target) {
    using enum AddedStat;
    switch (test) {
        case Test::hit:
            if (striker.weapon() != nullptr) return striker.rules().front()->first;
            return stat_of(striker, ws) + " against " + stat_of(target, ws) +
                   after("; ", names_with(striker, [](const Special& rule) { return rule.modify.hit; }));
        case Test::wound:
            return stat_of(striker, s) + " against " + stat_of(target, t) +
                   after("; ", names_with(striker, [](const Special& rule) { return rule.modify.wound; }));
        case Test::armour:
            return "save " + to_string(target.profile().save) + "+ against " + stat_of(striker, s) +
                   after("; pierced by ", names_with(striker, &Special::pierce));
        default:
            return "ward " + to_string(target.ward()) + "+" +
                   after(" with ",
                         names_with(target, [&](const Special& rule) { return rule.ward == target.ward(); }));
    }
}

std::vector<Throw> tests_of(const Attack& attack, const Arms& striker, const Arms& target) {
    std::vector<Throw> throws;
    for (const Test test : {Test::hit, Test::wound, Test::armour, Test::ward}) {
        if (attack.needs.of(test) == kNoSave) continue;
        const auto purpose = static_cast<Purpose>(test);
        throws.push_back({purpose, attack.needs.of(test), reason_for(test, striker, target)});
        const Arms& roller = test < Test::armour ? striker : target;
        if (const std::optional<Reroll> reroll = roller.reroll(test)) {
            const auto grants_it = [&](const Special& rule) { return rule.reroll[ordinal(test)] == reroll; };
            throws.push_back({purpose, attack.needs.of(test), names_with(roller, grants_it), reroll});
        }
        const auto tell_sixes = [&](auto effect) {
            if (const auto does = striker.first(effect))
                throws.back().sixes =
                    std::string(name_of(*does)) + " (" + name_of_first(striker, effect) + ")";
        };
        if (test == Test::hit) tell_sixes(&Special::six_to_hit);
        if (test == Test::wound) tell_sixes(&Special::six_to_wound);
    }
    return throws;
}

Arms arms_of(const Battle& battle, Moment moment, const Striker& striker) {
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): he would be no striker without them
    return *striking_arms(battle, striker.side, striker.unit, moment);
}

std::vector<std::string> warhammer_effects(const Special& rule) {
    const std::initializer_list<std::pair<const char*, bool>> effects{
        {"modify", rule.modify.hit || rule.modify.wound},
        {"reroll", rule.reroll != Special{}.reroll},
        {"six_to_hit", rule.six_to_hit.has_value()},
        {"six_to_wound", rule.six_to_wound.has_value()},
        {"pierce", rule.pierce.has_value()},
        {"ward", rule.ward.has_value()},
        {"ignores", rule.ignores.has_value()}};
    std::vector<std::string> names;
    for (const auto& [name, is_given] : effects) {
        if (is_given) names.emplace_back(name);
    }
    return names;
}

}  // namespace

std::vector<Throw> throws_of(const Battle& battle, Moment moment, const Striker& striker, Unit target) {
    using enum AddedStat;
    const Attack& attack = battle.pairings[battle.pairing(striker, target)].attack;
    const Side enemy = enemy_of(striker.side);
    const Arms own = arms_of(battle, moment, striker);
    const Arms other(battle.rules, battle.profile(enemy, target), enemy, moment);
    std::vector<Throw> throws;
    if (attack.combat == Combat::warhammer) {
        throws = tests_of(attack, own, other.against(own));
    } else if (attack.combat == Combat::flat) {
        throws = {{Purpose::kill, attack.needs.hit, "the flat dice rule"}};
    } else {
        throws = {{Purpose::opposed, 0, stat_of(own, ws) + " + " + stat_of(own, s)},
                  {Purpose::opposing, 0, stat_of(other, ws) + " + " + stat_of(other, t)}};
    }
    if (attack.damage) {
        const auto* die = std::get_if<DamageDie>(&*attack.damage);
        const std::string size =
            die != nullptr ? std::string(name_of(*die)) : to_string(std::get<int>(*attack.damage));
        throws.push_back({Purpose::damage, 0, size + " with " + name_of_first(own, &Special::damage)});
    }
    return throws;
}

std::string rules_behind(const Battle& battle, Moment moment, const Striker& striker) {
    return names_with(arms_of(battle, moment, striker), [](const Special& rule) {
        return rule.volleys || rule.strikes || rule.add[ordinal(AddedStat::i)] ||
               rule.add[ordinal(AddedStat::a)];
    });
}

Named<std::vector<std::string>> switched_off(const Battle& battle) {
    Named<std::vector<std::string>> found;
    if (battle.rules.combat == Combat::warhammer) return found;
    const auto look_at = [&](const Profile& profile, Side side) {
        const Arms arms(battle.rules, profile, side, Moment::first_round);
        for (const NamedSpecial* rule : arms.rules()) {
            const std::pair entry{rule->first, warhammer_effects(rule->second)};
            if (!entry.second.empty() && std::ranges::count(found, entry) == 0) found.push_back(entry);
        }
    };
    for (const Side side : kSides) {
        for (const Body& body : battle.forces[side].bodies) look_at(body.profile, side);
        for (const Profile& character : battle.forces[side].characters) look_at(character, side);
    }
    return found;
}

}  // namespace aleator::ars
