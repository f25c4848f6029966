#include "core/ars/attack.hpp"

namespace aleator::ars {
namespace {

constexpr int kUsualShotHit = 4;
constexpr std::int64_t kWays = 36;  ///< A die and its re-roll fall in this many ways.

int eased(int need, int by) { return std::clamp(need - by, 2, 6); }

}  // namespace

Attack::Attack(const Rules& rules, const Arms& striker, const Arms& whole_target)
    : combat(striker.weapon() != nullptr ? Combat::warhammer : rules.combat),
      target_wounds(whole_target.profile().w) {
    using enum AddedStat;
    if (target_wounds > 1) damage = striker.first(&Special::damage);
    if (combat == Combat::warhammer) {
        roll_as_in_warhammer(striker, whole_target.against(striker));
        find_chances();
    } else if (combat == Combat::flat) {
        needs.hit = rules.kill;
        chance = (7 - rules.kill) / 6.0;
    } else {
        lead = striker.stat(ws) + striker.stat(s) - whole_target.stat(ws) - whole_target.stat(t);
        int wins = 0;
        for (int way = 0; way < kWays; ++way) wins += wins_roll_off(way / 6 + 1, way % 6 + 1, lead) ? 1 : 0;
        chance = wins / static_cast<double>(kWays);
    }
}

void Attack::roll_as_in_warhammer(const Arms& striker, const Arms& target) {
    using enum AddedStat;
    const int hit = striker.weapon() != nullptr ? striker.weapon()->hit.value_or(kUsualShotHit)
                                                : to_hit(striker.stat(ws), target.stat(ws));
    needs = {eased(hit, striker.sum([](const Special& rule) { return rule.modify.hit; })),
             eased(to_wound(striker.stat(s), target.stat(t)),
                   striker.sum([](const Special& rule) { return rule.modify.wound; })),
             to_save(target.profile().save, striker.stat(s), striker.sum(&Special::pierce)), target.ward()};
    for (const Test test : {Test::hit, Test::wound, Test::armour, Test::ward}) {
        if (const std::optional<Reroll> reroll = (test < Test::armour ? striker : target).reroll(test))
            rerolls[ordinal(test)] = reroll == Reroll::ones ? 1 : needs.of(test) - 1;
    }
    six_to_hit = striker.first(&Special::six_to_hit);
    six_to_wound = striker.first(&Special::six_to_wound);
}

// Ways are counted in whole numbers and divided once, so equal chances are equal to the last bit.
void Attack::find_chances() {
    const auto sixes = [&](Test test) -> std::int64_t { return 6 + rerolls[ordinal(test)]; };
    const auto passes = [&](Test test) { return (7 - needs.of(test)) * sixes(test); };
    const auto share = [](std::int64_t ways, std::int64_t all) {
        return static_cast<double>(ways) / static_cast<double>(all);
    };
    const std::int64_t past_armour = kWays - passes(Test::armour);
    const std::int64_t past_ward = kWays - passes(Test::ward);

    // These count the ways of one hit: its rolls to wound and to save.
    const std::int64_t all = kWays * kWays * kWays;
    const std::int64_t deadly_sixes = six_to_wound ? sixes(Test::wound) : 0;
    const std::int64_t by_a_six = deadly_sixes * kWays * past_ward;
    const std::int64_t telling = by_a_six + (passes(Test::wound) - deadly_sixes) * past_armour * past_ward;

    const std::int64_t unrolled = six_to_hit == SixToHit::wounds ? sixes(Test::hit) : 0;
    const std::int64_t rolled = passes(Test::hit) - unrolled;
    const std::int64_t first_hit_tells = rolled * telling + unrolled * kWays * past_armour * past_ward;
    chance = share(first_hit_tells, kWays * all);
    if (six_to_wound == SixToWound::slays && target_wounds > 1)
        slays = share(rolled * by_a_six, first_hit_tells);
    if (six_to_hit == SixToHit::extra_hit) {
        hit_tells = share(telling, all);
        const double six_and_first_tells = share(sixes(Test::hit), kWays) * hit_tells;
        chance += six_and_first_tells * (1 - hit_tells);
        second_hit = six_and_first_tells / chance;
    }
}

Chances Attack::wounds_taken(int left) const {
    const Damage dealt = damage.value_or(1);
    const auto* die = std::get_if<DamageDie>(&dealt);
    const int least = die != nullptr ? 1 : std::get<int>(dealt);
    const int most = die != nullptr ? sides_of(*die) : least;
    Chances law{1, std::vector<double>(slays > 0 ? left : std::min(most, left))};
    for (int wounds = least; wounds <= most; ++wounds)
        law.p[std::min(wounds, left) - 1] += (1 - slays) / (most - least + 1);
    law.p.back() += slays;
    return law;
}

}  // namespace aleator::ars
