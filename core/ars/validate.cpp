#include "core/ars/validate.hpp"

#include <stdexcept>
#include <string>

namespace aleator::ars {
namespace {

using std::to_string;

/// Where a value stands in the scenario. It is spelt out only for a refusal, since campaigns compile often.
struct Key {
    std::string_view name;
    const Key* parent = nullptr;
    int position = -1;

    Key operator/(std::string_view child) const { return {child, this}; }
    Key item(std::string_view list, std::size_t index) const { return {list, this, static_cast<int>(index)}; }

    std::string spelt() const {
        std::string text;
        for (const Key* key = this; key != nullptr; key = key->parent) {
            if (key->position >= 0) text.insert(0, "." + to_string(key->position));
            text.insert(0, std::string(key->parent != nullptr ? "." : "").append(key->name));
        }
        return text;
    }

    [[noreturn]] void refuse(const std::string& why) const {
        throw std::invalid_argument(spelt() + ": " + why);
    }

    void require(std::int64_t value, int least, int most, std::string_view noun = "") const {
        if (least <= value && value <= most) return;
        refuse(to_string(value).append(noun) + " is out of range; use " + to_string(least) + " to " +
               to_string(most));
    }
};

void check(const Key& key, const Profile& profile) {
    (key / "ws").require(profile.ws, 1, kMaxStat);
    (key / "s").require(profile.s, 1, kMaxStat);
    (key / "t").require(profile.t, 1, kMaxStat);
    (key / "w").require(profile.w, 1, kMaxStat);
    (key / "i").require(profile.i, 1, kMaxStat);
    (key / "a").require(profile.a, 1, kMaxStat);
    (key / "save").require(profile.save, 1, kNoSave);
    (key / "ward").require(profile.ward, 2, kNoSave);
}

void check(const Key& key, const Army& army) {
    (key / "troops").require(std::ssize(army.troops), 1, kMaxContingents, " contingents");
    (key / "characters").require(std::ssize(army.characters), 0, kMaxCharacters, " characters");
    (key / "morale").require(army.morale, -100, 100);
    std::int64_t men = 0;
    for (std::size_t index = 0; index < army.troops.size(); ++index) {
        const Key contingent = key.item("troops", index);
        check(contingent, army.troops[index].profile);
        (contingent / "men").require(army.troops[index].men, 0, kMaxMen);
        men += army.troops[index].men;
    }
    (key / "troops").require(men, 0, kMaxMen, " men in all");
    for (std::size_t index = 0; index < army.characters.size(); ++index) {
        check(key.item("characters", index), army.characters[index].profile);
    }
}

void check(const Key& key, const Rules& rules) {
    (key / "group_size").require(rules.group_size, 1, kMaxMen);
    (key / "break_point").require(rules.break_point, 1, 100);
    (key / "break_step").require(rules.break_step, 0, 100);
    (key / "meeting_die").require(rules.meeting_die, 1, 1'000'000);
    (key / "contact").require(rules.contact, 0, kMaxGroups);
    (key / "max_rounds").require(rules.max_rounds.value_or(1), 1, 1'000'000'000);
    const Key ranks = key / "ranks";
    for (std::size_t index = 0; index < rules.ranks.size(); ++index) {
        const Key rank = ranks / kRankNames[index];
        (rank / "retinue").require(rules.ranks[index].retinue, 0, 100'000);
        (rank / "morale").require(rules.ranks[index].morale, -100, 100);
    }
}

}  // namespace

void validate(const Scenario& scenario) {
    check({"rules"}, scenario.rules);
    Key{"defender.defence"}.require(scenario.defence, 0, kMaxDefence);
    for (const Side side : kSides) {
        check({name_of(side)}, scenario.armies[side]);
        if (scenario.duel != Duel::chance && scenario.armies[side].characters.empty()) {
            Key{"duel"}.refuse("\"" + std::string(kDuelNames[static_cast<int>(scenario.duel)]) +
                               "\" needs a character on each side; add one to " + std::string(name_of(side)) +
                               ".characters, or use \"chance\"");
        }
    }
}

void require_enough_men(Side side, int contingent, int men, int least) {
    if (men >= least) return;
    (Key{name_of(side)}.item("troops", contingent) / "men")
        .refuse(to_string(men) + " men are too few to make a group; this contingent needs at least " +
                to_string(least));
}

void require_few_enough_groups(Side side, int groups) {
    if (groups <= kMaxGroups) return;
    (Key{name_of(side)} / "troops")
        .refuse(to_string(groups) + " groups are past the limit of " + to_string(kMaxGroups) +
                "; raise rules.group_size");
}

}  // namespace aleator::ars
