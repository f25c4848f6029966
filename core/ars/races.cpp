#include "core/ars/races.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <stdexcept>

#include "core/ars/validate.hpp"

namespace aleator::ars {
namespace {

constexpr int kLeastPrice = 20;

/// These are in the order of `Stat`.
constexpr std::array kStats{&Profile::ws, &Profile::s, &Profile::t,    &Profile::w,
                            &Profile::i,  &Profile::a, &Profile::save, &Profile::ward};

int steps(const Profile& p) { return p.ws + p.s + p.t + p.w + p.i + p.a; }

void replace_all(std::string& word, std::string_view from, std::string_view to) {
    for (auto at = word.find(from); at != std::string::npos; at = word.find(from, at + to.size()))
        word.replace(at, from.size(), to);
}

/// People double either of its consonants, and leave off its last letter.
void respell_bretonnian(std::string& word) {
    for (auto at = word.find("bret"); at != std::string::npos; at = word.find("bret", at + 1)) {
        const auto vowel = std::min(word.find_first_not_of('t', at + 3), word.size());
        if (word.compare(vowel, 2, "on") != 0) continue;
        const auto end = std::min(word.find_first_not_of('n', vowel + 1), word.size());
        if (word.compare(end, 2, "ia") == 0)
            word.replace(at, end - at + (word.compare(end, 3, "ian") == 0 ? 3 : 2), "bretonnian");
    }
}

/// It gives null if the table has no such key.
template <class Table>
auto* entry(Table& table, std::string_view key) {
    const auto found = std::ranges::find_if(table, [&](const auto& each) { return each.first == key; });
    return found == table.end() ? nullptr : &found->second;
}

const Named<Race>& built_in_by_stem() {
    static const Named<Race> by_stem = [] {
        Named<Race> all;
        for (const Race& each : races()) all.emplace_back(stem(each.name), each);
        return all;
    }();
    return by_stem;
}

const Race* find_among(const Named<Race>& by_stem, std::string_view name) {
    const std::string word = stem(name);
    if (const Race* found = entry(by_stem, word)) return found;
    const std::string* meant = entry(nicknames(), word);
    return meant == nullptr ? nullptr : entry(by_stem, stem(*meant));
}

const Race& named_among(const Named<Race>& by_stem, std::string_view name, const Path& key) {
    if (const Race* found = find_among(by_stem, name)) return *found;
    std::string known;
    for (const auto& each : by_stem) known.append(known.empty() ? "" : ", ").append(each.second.name);
    key.refuse("\"" + std::string(name) + "\" is not a known race", "use one of: " + known);
}

Race changed(const Race& start, const std::string& name, const StatedRace& stated, const Rules& rules,
             const Path& key) {
    const Profile troops = stated.troops.over(start.troops);
    Race made{name,
              troops,
              stated.lord.over(stated.one_profile ? troops : start.lord),
              stated.hero.over(stated.one_profile ? troops : start.hero),
              stated.unbreakable.value_or(start.unbreakable),
              0};
    check_profile(rules, made.troops, key);
    check_profile(rules, made.lord, key / "lord");
    check_profile(rules, made.hero, key / "hero");
    made.price = price(troops, made.unbreakable, rules.specials);
    if (stated.price) {
        if (*stated.price * kHundredths < 1 || *stated.price > kMaxPrice)
            (key / "price").refuse("this is out of range", "use 0.01 to " + std::to_string(kMaxPrice));
        made.price = static_cast<int>(std::lround(*stated.price * kHundredths));
    }
    made.unknown = stated.troops.not_given(stated.unknown);
    if (stated.one_profile) {
        made.unknown_in_lord = stated.lord.not_given(made.unknown);
        made.unknown_in_hero = stated.hero.not_given(made.unknown);
    }
    return made;
}

std::string key_of(const Race& race, Stat stat) {
    return "rules.races." + race.name + "." + std::string(name_of(stat));
}

}  // namespace

Profile Stats::over(Profile profile) const {
    for (std::size_t at = 0; at < values.size(); ++at)
        profile.*kStats[at] = values[at].value_or(profile.*kStats[at]);
    if (!special) return profile;
    profile.special.clear();
    for (const std::string& name : *special) {
        if (std::ranges::count(profile.special, name) == 0) profile.special.push_back(name);
    }
    return profile;
}

std::vector<Stat> Stats::given() const {
    std::vector<Stat> stats;
    for (std::size_t at = 0; at < values.size(); ++at) {
        if (values[at]) stats.push_back(static_cast<Stat>(at));
    }
    return stats;
}

std::vector<Stat> Stats::not_given(std::vector<Stat> among) const {
    std::erase_if(among, [&](Stat stat) { return values[ordinal(stat)].has_value(); });
    return among;
}

int price(const Profile& profile, bool unbreakable, const Named<Special>& own_specials) {
    int sum = kHundredths + 20 * (steps(profile) - steps(Profile{})) + (unbreakable ? 60 : 0);
    for (const std::string& name : profile.special) {
        const double gold = special_named(own_specials, name).second.price.value_or(0);
        sum += static_cast<int>(std::lround(gold * kHundredths));
    }
    return std::max(kLeastPrice, sum);
}

int Race::price_of(const Profile& profile, bool is_unbreakable, const Named<Special>& own_specials) const {
    const int moved = price + ars::price(profile, is_unbreakable, own_specials) -
                      ars::price(troops, unbreakable, own_specials);
    return std::max(moved, std::min(price, kLeastPrice));
}

std::span<const Race> races() {
    // Each has troops, a lord and a hero, as ws s t w i a save ward. The first six are Warhammer Fantasy's,
    // as the BSData community records them; the saves are our own choice.
    static const std::vector<Race> built_in{
        {"men", {3, 3, 3, 1, 3, 1, 5, 7}, {5, 4, 4, 3, 5, 3, 3, 4}, {5, 4, 4, 2, 5, 3, 3, 7}},
        {"bretonnians", {2, 3, 3, 1, 3, 1, 5, 7}, {6, 4, 4, 3, 6, 4, 3, 4}, {5, 4, 4, 2, 5, 3, 4, 7}},
        {"dwarfs", {4, 3, 4, 1, 2, 1, 5, 7}, {7, 4, 5, 3, 4, 4, 3, 4}, {6, 4, 5, 2, 3, 3, 3, 7}},
        {"high-elves", {4, 3, 3, 1, 5, 1, 5, 7}, {7, 4, 3, 3, 8, 4, 3, 4}, {6, 4, 3, 2, 7, 3, 4, 7}},
        {"dark-elves", {4, 3, 3, 1, 5, 1, 5, 7}, {7, 4, 3, 3, 8, 4, 3, 4}, {6, 4, 3, 2, 7, 3, 4, 7}},
        {"wood-elves", {4, 3, 3, 1, 5, 1, 7, 7}, {7, 4, 3, 3, 8, 4, 5, 4}, {6, 4, 3, 2, 7, 3, 5, 7}},
        {"orcs", {3, 3, 4, 1, 2, 1, 5, 7}, {6, 5, 5, 3, 4, 4, 4, 4}, {5, 4, 5, 2, 3, 3, 5, 7}},
        {"goblins", {2, 3, 3, 1, 2, 1, 5, 7}, {5, 4, 4, 3, 4, 4, 4, 4}, {4, 4, 4, 2, 3, 3, 5, 7}},
        {"skaven", {3, 3, 3, 1, 4, 1, 5, 7}, {6, 4, 4, 3, 7, 4, 4, 4}, {5, 4, 4, 2, 6, 3, 4, 7}},
        {"lizardmen", {3, 4, 4, 1, 1, 2, 4, 7}, {6, 5, 5, 3, 3, 5, 2, 4}, {5, 5, 5, 2, 3, 4, 3, 7}},
        {"chaos-warriors", {5, 4, 4, 1, 5, 2, 4, 7}, {8, 5, 5, 3, 7, 5, 3, 4}, {7, 5, 4, 2, 6, 4, 3, 7}},
        {"beastmen", {4, 3, 4, 1, 3, 1, 7, 7}, {6, 5, 5, 3, 5, 4, 4, 4}, {5, 4, 5, 2, 4, 3, 4, 7}},
        {"ogres", {3, 4, 4, 3, 2, 3, 6, 7}, {6, 5, 5, 5, 4, 5, 4, 4}, {5, 5, 5, 4, 3, 4, 5, 7}},
        {"daemons", {5, 4, 3, 1, 4, 1, 6, 5}, {9, 6, 5, 4, 8, 5, 7, 5}, {7, 5, 4, 2, 6, 3, 6, 5}, true},
        {"tomb-kings", {2, 3, 3, 1, 2, 1, 6, 7}, {6, 5, 5, 4, 3, 4, 5, 4}, {5, 4, 5, 3, 3, 3, 5, 7}, true},
        {"vampire-counts",
         {2, 3, 3, 1, 2, 1, 5, 7},
         {7, 5, 5, 3, 7, 5, 4, 4},
         {6, 5, 4, 2, 6, 4, 4, 7},
         true},
    };
    return built_in;
}

const Race& race(std::string_view name) {
    for (const Race& candidate : races()) {
        if (candidate.name == name) return candidate;
    }
    throw std::invalid_argument("there is no built-in race named " + std::string(name));
}

std::string stem(std::string_view name) {
    std::string word;
    for (const unsigned char letter : name) {
        if (letter >= 0x80) {
            word += static_cast<char>(letter);
        } else if (std::isalnum(letter) != 0) {
            word +=
                static_cast<char>(letter | 0x20);  // This lowers a letter and leaves a digit, in any locale.
        }
    }
    replace_all(word, "ised", "ized");
    replace_all(word, "elves", "elf");
    replace_all(word, "dwarves", "dwarf");
    replace_all(word, "demon", "daemon");
    replace_all(word, "ork", "orc");
    respell_bretonnian(word);
    if (word.ends_with('s')) word.pop_back();
    if (word.ends_with("men")) word[word.size() - 2] = 'a';
    return word;
}

const Named<std::string>& nicknames() {
    static const Named<std::string> all{{"empire", "men"},
                                        {"theempire", "men"},
                                        {"human", "men"},
                                        {"chao", "chaos-warriors"},
                                        {"warriorsofchao", "chaos-warriors"},
                                        {"beastsofchao", "beastmen"},
                                        {"daemonsofchao", "daemons"},
                                        {"chaosdaemon", "daemons"},
                                        {"ogrekingdom", "ogres"},
                                        {"vampire", "vampire-counts"}};
    return all;
}

Races::Races(const Named<StatedRace>& stated, const Rules& rules) : by_stem_(built_in_by_stem()) {
    const Path table("rules.races");
    for (const auto& [given, changes] : stated) {
        const std::string* meant = changes.like ? nullptr : entry(nicknames(), stem(given));
        const std::string& name = meant == nullptr ? given : *meant;
        const Path key = table / name;
        Race* kept = entry(by_stem_, stem(name));
        const Race& own = kept == nullptr ? race("men") : *kept;
        Race made = changed(changes.like ? named_among(built_in_by_stem(), *changes.like, key / "like") : own,
                            name, changes, rules, key);
        (kept == nullptr ? by_stem_.emplace_back(stem(name), own).second : *kept) = std::move(made);
    }
}

const Race* Races::find(std::string_view name) const { return find_among(by_stem_, name); }

const Race& Races::named(std::string_view name, const Path& key) const {
    return named_among(by_stem_, name, key);
}

std::vector<Race> Races::all() const {
    std::vector<Race> found;
    for (const auto& [word, each] : by_stem_) {
        if (!each.unknown.empty())
            Path(key_of(each, each.unknown.front()))
                .refuse("this is \"?\"", "give it a value, or delete the race");
        found.push_back(each);
    }
    return found;
}

void require_known(const Race& race, std::span<const Stat> unknown, const Path& key) {
    if (unknown.empty()) return;
    std::string stats;
    for (const Stat stat : unknown) stats.append(stats.empty() ? "" : ", ").append(name_of(stat));
    (key / "race")
        .refuse("\"" + race.name + R"(" has "?" for )" + stats,
                "give " + key_of(race, unknown.front()) + ", or " + (key / name_of(unknown.front())).text());
}

}  // namespace aleator::ars
