#include "core/ars/validate.hpp"

#include <string>

#include "core/common/path.hpp"

namespace aleator::ars {
namespace {

using std::to_string;

void check(const Path& key, const Profile& profile) {
    (key / "ws").require_between(profile.ws, 1, kMaxStat);
    (key / "s").require_between(profile.s, 1, kMaxStat);
    (key / "t").require_between(profile.t, 1, kMaxStat);
    (key / "w").require_between(profile.w, 1, kMaxStat);
    (key / "i").require_between(profile.i, 1, kMaxStat);
    (key / "a").require_between(profile.a, 1, kMaxStat);
    (key / "save").require_between(profile.save, 1, kNoSave);
    (key / "ward").require_between(profile.ward, 2, kNoSave);
}

void check(const Path& key, const Army& army) {
    (key / "troops").require_between(std::ssize(army.troops), 1, kMaxContingents, " contingents");
    (key / "characters").require_between(std::ssize(army.characters), 0, kMaxCharacters, " characters");
    (key / "morale").require_between(army.morale, -100, 100);
    const Path troops = key / "troops";
    std::int64_t men = 0;
    for (std::size_t index = 0; index < army.troops.size(); ++index) {
        const Path contingent = troops / index;
        check(contingent, army.troops[index].profile);
        (contingent / "men").require_between(army.troops[index].men, 0, kMaxMen);
        men += army.troops[index].men;
    }
    (key / "troops").require_between(men, 0, kMaxMen, " men in all");
    for (std::size_t index = 0; index < army.characters.size(); ++index) {
        check(key / "characters" / index, army.characters[index].profile);
    }
}

void check(const Path& key, const Rules& rules) {
    (key / "group_size").require_between(rules.group_size, 1, kMaxMen);
    (key / "break_point").require_between(rules.break_point, 1, 100);
    (key / "break_step").require_between(rules.break_step, 0, 100);
    (key / "meeting_die").require_between(rules.meeting_die, 1, 1'000'000);
    (key / "contact").require_between(rules.contact, 0, kMaxGroups);
    (key / "max_rounds").require_between(rules.max_rounds.value_or(1), 1, 1'000'000'000);
    const Path ranks = key / "ranks";
    for (std::size_t index = 0; index < rules.ranks.size(); ++index) {
        const Path rank = ranks / kNames<Rank>[index];
        (rank / "retinue").require_between(rules.ranks[index].retinue, 0, 100'000);
        (rank / "morale").require_between(rules.ranks[index].morale, -100, 100);
    }
}

}  // namespace

void validate(const Scenario& scenario) {
    check(Path("rules"), scenario.rules);
    Path("defender.defence").require_between(scenario.defence, 0, kMaxDefence);
    for (const Side side : kSides) {
        check(Path(name_of(side)), scenario.armies[side]);
        if (scenario.duel != Duel::chance && scenario.armies[side].characters.empty()) {
            Path("duel").refuse(
                "\"" + std::string(kNames<Duel>[static_cast<int>(scenario.duel)]) +
                    "\" needs a character on each side",
                "add one to " + std::string(name_of(side)) + ".characters, or use \"chance\"");
        }
    }
}

void require_enough_men(Side side, int contingent, int men, int least) {
    if (men >= least) return;
    (Path(name_of(side)) / "troops" / static_cast<std::size_t>(contingent) / "men")
        .refuse(to_string(men) + " men are too few to make a group",
                "this contingent needs at least " + to_string(least));
}

void require_few_enough_groups(Side side, int groups) {
    if (groups <= kMaxGroups) return;
    (Path(name_of(side)) / "troops")
        .refuse(to_string(groups) + " groups are past the limit of " + to_string(kMaxGroups),
                "raise rules.group_size");
}

}  // namespace aleator::ars
