#include "core/ars/arms.hpp"

#include <algorithm>

namespace aleator::ars {
namespace {

constexpr int kUsualShotStrength = 3;

/// These are in the order of `AddedStat`.
constexpr std::array kAddedStats{&Profile::ws, &Profile::s, &Profile::t, &Profile::i, &Profile::a};

}  // namespace

Arms::Arms(const Rules& rules, const Profile& profile, Side side, Moment moment) : profile_(&profile) {
    for (const std::string& name : profile.special) {
        const NamedSpecial* named = &special_named(rules.specials, name);
        const Special& rule = named->second;
        const bool holds = rule.side.value_or(side) == side && (!rule.when || moment == Moment::first_round);
        if (holds && !rule.volleys && std::ranges::count(rules_, named) == 0) rules_.push_back(named);
    }
}

std::optional<Arms> Arms::for_shots(const Rules& rules, const Profile& profile, Side side) {
    for (const std::string& name : profile.special) {
        const NamedSpecial* named = &special_named(rules.specials, name);
        if (!named->second.volleys || named->second.side.value_or(side) != side) continue;
        Arms arms;
        arms.profile_ = &profile;
        arms.rules_ = {named};
        arms.weapon_ = &named->second;
        return arms;
    }
    return std::nullopt;
}

int Arms::stat(AddedStat stat) const {
    if (weapon_ != nullptr && stat == AddedStat::s) return weapon_->s.value_or(kUsualShotStrength);
    if (weapon_ != nullptr && stat == AddedStat::a) return 1;
    const int added = sum([stat](const Special& rule) { return rule.add[ordinal(stat)]; });
    return std::clamp(profile_->*kAddedStats[ordinal(stat)] + added, 1, kMaxStat);
}

int Arms::ward() const {
    int best = profile_->ward;
    for (const NamedSpecial* rule : rules_) best = std::min(best, rule->second.ward.value_or(kNoSave));
    return best;
}

std::optional<Reroll> Arms::reroll(Test test) const {
    std::optional<Reroll> best;
    for (const NamedSpecial* rule : rules_) best = std::max(best, rule->second.reroll[ordinal(test)]);
    return best;
}

int Arms::initiative() const {
    const auto strikes = [&](Strikes when) {
        return std::ranges::any_of(rules_,
                                   [&](const NamedSpecial* rule) { return rule->second.strikes == when; });
    };
    if (strikes(Strikes::first) == strikes(Strikes::last)) return stat(AddedStat::i);
    return strikes(Strikes::first) ? kStrikesFirst : kStrikesLast;
}

Arms Arms::against(const Arms& striker) const {
    Arms left = *this;
    for (const NamedSpecial* rule : striker.rules_) {
        if (!rule->second.ignores) continue;
        std::erase_if(left.rules_, [&](const NamedSpecial* own) {
            return std::ranges::count(*rule->second.ignores, own->first) > 0;
        });
    }
    return left;
}

}  // namespace aleator::ars
