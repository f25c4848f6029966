#include "core/ars/validate.hpp"

#include <charconv>
#include <string>

#include "core/common/path.hpp"

namespace aleator::ars {
namespace {

using std::to_string;

void check(const Path& key, const Army& army, const Rules& rules) {
    (key / "troops").require_between(std::ssize(army.troops), 1, kMaxContingents, " contingents");
    (key / "characters").require_between(std::ssize(army.characters), 0, kMaxCharacters, " characters");
    (key / "morale").require_between(army.morale, -kMaxMorale, kMaxMorale);
    const Path troops = key / "troops";
    std::int64_t men = 0;
    for (std::size_t index = 0; index < army.troops.size(); ++index) {
        const Path contingent = troops / index;
        check_profile(rules, army.troops[index].profile, contingent);
        (contingent / "men").require_between(army.troops[index].men, 0, kMaxMen);
        men += army.troops[index].men;
    }
    (key / "troops").require_between(men, 0, kMaxMen, " men in all");
    for (std::size_t index = 0; index < army.characters.size(); ++index) {
        check_profile(rules, army.characters[index].profile, key / "characters" / index);
    }
}

}  // namespace

void check_rules(const Rules& rules) {
    check_ranges(rules, Path("rules"));
    check_specials(rules.specials, Path("rules.specials"));
}

void check_profile(const Rules& rules, const Profile& profile, const Path& key) {
    check_ranges(profile, key);
    check_owner(rules.specials, profile.special, key / "special");
}

void validate(const Scenario& scenario) {
    check_rules(scenario.rules);
    Path("defender.defence").require_between(scenario.defence, 0, kMaxDefence);
    for (const Side side : kSides) {
        check(Path(name_of(side)), scenario.armies[side], scenario.rules);
        if (scenario.duel != Duel::chance && scenario.armies[side].characters.empty()) {
            Path("duel").refuse(
                "\"" + std::string(name_of(scenario.duel)) + "\" needs a character on each side",
                "add one to " + std::string(name_of(side)) + ".characters, or use \"chance\"");
        }
    }
}

void require_enough_men(Side side, int contingent, std::optional<double> gold, int men, int least) {
    if (men >= least) return;
    std::string fault = to_string(men) + " men are too few to make a group";
    if (gold) {
        std::array<char, 32> digits{};
        std::to_chars(digits.data(), &digits.back(), *gold, std::chars_format::general, 6);
        fault = std::string(digits.data()) + " is not enough: " + fault;
    }
    (Path(name_of(side)) / "troops" / static_cast<std::size_t>(contingent) / (gold ? "gold" : "men"))
        .refuse(fault, "this contingent needs at least " + to_string(least));
}

void require_few_enough_groups(Side side, int groups) {
    if (groups <= kMaxGroups) return;
    (Path(name_of(side)) / "troops")
        .refuse(to_string(groups) + " groups are past the limit of " + to_string(kMaxGroups),
                "raise rules.group_size");
}

}  // namespace aleator::ars
