#include "core/ars/special.hpp"

#include <algorithm>
#include <cmath>

namespace aleator::ars {
namespace {

constexpr std::nullopt_t kNone = std::nullopt;

const NamedSpecial* find_in(const Named<Special>& specials, std::string_view name) {
    const auto found = std::ranges::find(specials, name, &NamedSpecial::first);
    return found == specials.end() ? nullptr : &*found;
}

template <class T>
void fill(std::optional<T>& own, const std::optional<T>& usual) {
    if (!own) own = usual;
}

template <class T, std::size_t kSize>
void fill(std::array<T, kSize>& own, const std::array<T, kSize>& usual) {
    for (std::size_t at = 0; at < kSize; ++at) fill(own[at], usual[at]);
}

void check_weapon(const Special& rule, const Path& key) {
    const auto refuse_if = [&](bool is_given, std::string_view effect) {
        if (is_given)
            (key / effect).refuse("a weapon, which has volleys, cannot have this", "move it to another rule");
    };
    refuse_if(rule.when.has_value(), "when");
    refuse_if(rule.strikes.has_value(), "strikes");
    refuse_if(rule.add != Special{}.add, "add");
}

}  // namespace

const Named<Special>& built_in_specials() {
    // The stats under `add` are ws, s, t, i and a.
    static const Named<Special> all{
        {"hatred", {.when = When::first_round, .reroll = {Reroll::failed}}},
        {"frenzy", {.add = {kNone, kNone, kNone, kNone, 1}}},
        {"extra-weapon", {.add = {kNone, kNone, kNone, kNone, 1}}},
        {"poison", {.six_to_hit = SixToHit::wounds}},
        {"killing-blow", {.six_to_wound = SixToWound::slays}},
        {"armour-piercing", {.pierce = 1}},
        {"regeneration", {.ward = 4}},
        {"flaming", {.ignores = std::vector<std::string>{"regeneration"}}},
        {"strikes-first", {.strikes = Strikes::first}},
        {"strikes-last", {.strikes = Strikes::last}},
        {"halberd", {.add = {kNone, 1}}},
        {"great-weapon", {.add = {kNone, 2}, .strikes = Strikes::last}},
        {"lance", {.when = When::first_round, .side = attacker, .add = {kNone, 2}}},
        {"fear", {.enemy_morale = -1}},
        {"bows", {.volleys = 2}},
        {"crossbows", {.volleys = 1, .s = 4}},
        {"handguns", {.pierce = 1, .volleys = 1, .s = 4}},
        {"war-machine", {.damage = DamageDie::d3, .volleys = 2, .s = 7}},
    };
    return all;
}

void complete(Named<Special>& own) {
    for (auto& [name, rule] : own) {
        const NamedSpecial* usual = find_in(built_in_specials(), name);
        if (usual == nullptr) continue;
        [](Special& into, const Special& from, auto... effects) {
            (fill(into.*effects, from.*effects), ...);
        }(rule, usual->second, &Special::when, &Special::side, &Special::add, &Special::strikes,
          &Special::reroll, &Special::six_to_hit, &Special::six_to_wound, &Special::pierce, &Special::damage,
          &Special::ward, &Special::ignores, &Special::enemy_morale, &Special::price, &Special::volleys,
          &Special::hit, &Special::s);
        fill(rule.modify.hit, usual->second.modify.hit);
        fill(rule.modify.wound, usual->second.modify.wound);
    }
}

const NamedSpecial& special_named(const Named<Special>& own, const std::string& name, const Path& key) {
    for (const Named<Special>* among : {&own, &built_in_specials()}) {
        if (const NamedSpecial* found = find_in(*among, name)) return *found;
    }
    std::string names;
    for (const auto& each : built_in_specials()) names.append(", ").append(each.first);
    for (const auto& each : own) {
        if (find_in(built_in_specials(), each.first) == nullptr) names.append(", ").append(each.first);
    }
    key.refuse("\"" + name + "\" is not a known special rule", "use one of:" + names.substr(1));
}

void check_specials(const Named<Special>& own, const Path& key) {
    for (const auto& [name, rule] : own) {
        const Path here = key / name;
        if (rule.volleys) check_weapon(rule, here);
        if (rule.hit && !rule.volleys)
            (here / "hit").refuse("only a weapon has this", "give volleys, or use modify.hit");
        if (rule.s && !rule.volleys)
            (here / "s").refuse("only a weapon has this", "give volleys, or use add.s");
        if (rule.enemy_morale && rule.when)
            (here / "enemy_morale").refuse("morale is fixed for the whole battle", "use a rule without when");
        if (std::abs(rule.price.value_or(0)) > kMaxSpecialPrice)
            (here / "price").refuse("this is out of range", "use -1,000 to 1,000");
        for (const std::string& ignored : rule.ignores.value_or(std::vector<std::string>{}))
            special_named(own, ignored, here / "ignores");
    }
}

void check_owner(const Named<Special>& own, std::span<const std::string> names, const Path& key) {
    key.require_count(names.size(), 0, kMaxSpecials, "special rules");
    const std::string* weapon = nullptr;
    for (const std::string& name : names) {
        if (!special_named(own, name, key).second.volleys) continue;
        if (weapon != nullptr && *weapon != name)
            key.refuse(*weapon + " and " + name + " are both weapons", "keep one");
        weapon = &name;
    }
}

}  // namespace aleator::ars
