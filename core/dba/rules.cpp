#include "core/dba/rules.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "core/common/path.hpp"

namespace aleator::dba {
namespace {

using enum TroopType;

void set_profiles(Rules& rules) {
    struct Row {
        TroopType type;
        int v_foot, v_mounted, move, bad_going_move, depth;
    };
    for (const Row& row : {
             Row{kn, 3, 4, 150, 100, 60},
             Row{cv, 3, 3, 200, 100, 60},
             Row{lh, 2, 2, 250, 100, 60},
             Row{cm, 2, 4, 200, 100, 60},
             Row{el, 4, 5, 150, 100, 80},
             Row{sch, 4, 4, 200, 100, 80},
             Row{bd, 5, 3, 100, 100, 30},
             Row{sp, 4, 4, 100, 100, 30},
             Row{pk, 3, 4, 100, 100, 30},
             Row{ax, 3, 2, 150, 150, 40},
             Row{wb, 3, 2, 100, 100, 30},
             Row{bw, 2, 4, 150, 150, 40},
             Row{ps, 2, 2, 150, 150, 40},
             Row{hd, 2, 2, 100, 100, 60},
             Row{art, 2, 2, 100, 50, 80},
             Row{wwg, 3, 4, 100, 50, 160},
         }) {
        Troop& troop = rules.troop(row.type);
        troop.v_foot = troop.shooting_v_foot = row.v_foot;
        troop.v_mounted = troop.shooting_v_mounted = row.v_mounted;
        troop.move = row.move;
        troop.bad_going_move = row.bad_going_move;
        troop.depth = row.depth;
    }
}

void set_traits(Rules& rules) {
    for (const TroopType type : {kn, cv, lh, cm, el, sch}) {
        rules.troop(type).mounted = rules.troop(type).hampered = true;
    }
    for (const TroopType type : {bd, sp, pk, hd, art, wwg}) rules.troop(type).hampered = true;
    for (const TroopType type : {kn, wb, sch}) rules.troop(type).pursues = true;
    for (const TroopType type : {el, wwg}) rules.troop(type).pushable = false;
    for (const TroopType type : {bd, sp, ax}) rules.troop(type).skirmisher_support = 1;
    rules.troop(ps).skirmisher = true;
    rules.troop(pk).rear_support = 3;
    rules.troop(sp).rear_support = rules.troop(wb).rear_support = 1;
    rules.troop(bw).range = 200;
    rules.troop(art).range = 500;
    rules.troop(art).shooting_v_foot = rules.troop(art).shooting_v_mounted = 4;
}

Exception destroyed_by(std::vector<TroopType> by, Going going = Going::any, Occasion when = Occasion::any) {
    return {Outcome::destroyed, std::move(by), going, when};
}

Exception flees_from(std::vector<TroopType> by, Going going = Going::any, Occasion when = Occasion::any) {
    return {Outcome::flee, std::move(by), going, when};
}

void set_outcomes(Rules& rules) {
    const auto beaten = [&](TroopType type) -> OutcomeRule& { return rules.troop(type).beaten; };
    const auto doubled = [&](TroopType type) -> OutcomeRule& { return rules.troop(type).doubled; };
    const std::vector<TroopType> anyone;
    const std::vector mounted{kn, cv, lh, cm, el, sch};
    const Exception shot_by_artillery = destroyed_by({art}, Going::any, Occasion::shooting);

    beaten(kn).unless = {destroyed_by({el, sch, lh}), destroyed_by({bw}, Going::any, Occasion::charging),
                         destroyed_by(anyone, Going::bad)};
    beaten(cv).unless = beaten(cm).unless = {flees_from({sch}), flees_from(anyone, Going::bad)};
    beaten(lh).unless = {flees_from({sch}), flees_from({art}, Going::any, Occasion::shooting),
                         flees_from(anyone, Going::bad)};
    beaten(el).unless = {destroyed_by({ps, ax, lh}), shot_by_artillery};
    beaten(sch).result = Outcome::destroyed;
    beaten(bd).unless = {destroyed_by({wb})};
    beaten(sp).unless =
        beaten(pk).unless = {destroyed_by({wb}), destroyed_by({kn, el, lh, sch}, Going::good)};
    beaten(ax).unless = beaten(hd).unless = {destroyed_by({kn}, Going::good)};
    beaten(wb).unless = {destroyed_by({kn, el, sch}, Going::good)};
    beaten(bw).unless = {destroyed_by(mounted)};
    beaten(ps).unless = {destroyed_by({kn, cv, cm}, Going::good)};
    beaten(art).unless = {destroyed_by(anyone, Going::any, Occasion::close_combat)};
    beaten(wwg) = {Outcome::none, {destroyed_by({el}), shot_by_artillery}};

    for (Troop& troop : rules.troops) troop.doubled.result = Outcome::destroyed;
    doubled(cv).unless = {flees_from({sp, pk, hd}, Going::good)};
    doubled(lh) = {
        Outcome::flee,
        {destroyed_by(mounted), destroyed_by({bw, ps}), shot_by_artillery, destroyed_by(anyone, Going::bad)}};
    doubled(ps) = {Outcome::flee, {destroyed_by({ax, bw, ps}), destroyed_by({kn, cv, cm, lh}, Going::good)}};
}

void amend_to_2_2(Rules& rules) {
    rules.troop(bd).beaten.unless.push_back(destroyed_by({kn, sch}, Going::good));
    Troop& hordes = rules.troop(hd);
    hordes.v_foot = hordes.shooting_v_foot = 3;
    hordes.pursues = true;
    hordes.beaten.unless = {destroyed_by({wb}),
                            destroyed_by({kn, el, sch}, Going::good),
                            {Outcome::none, {}, Going::any, Occasion::close_combat}};
}

void set_points(Rules& rules) {
    struct Row {
        TroopType type;
        ByGrade regular, irregular;  // (O), (S), (I) and (F).
    };
    const auto alike = [](TroopType type, ByGrade points) { return Row{type, points, points}; };
    const auto flat = [&](TroopType type, int points) {
        return alike(type, {points, points, points, points});
    };
    for (const Row& row :
         {Row{bd, {7, 9, 5, 7}, {5, 5, 5, 5}}, Row{ax, {4, 5, 3, 4}, {3, 4, 2, 3}},
          Row{cv, {8, 10, 6, 8}, {7, 9, 5, 7}}, alike(lh, {5, 7, 3, 4}), alike(bw, {4, 5, 3, 4}),
          alike(wb, {3, 5, 3, 3}), flat(ps, 2), flat(art, 8), flat(kn, 10), flat(sp, 4), flat(cm, 5),
          flat(hd, 1), flat(pk, 4), flat(el, 16), flat(sch, 7), flat(wwg, 10)}) {
        rules.troop(row.type).regular_points = row.regular;
        rules.troop(row.type).irregular_points = row.irregular;
    }
}

void set_equivalents(Rules& rules) {
    for (Troop& troop : rules.troops) troop.half_equivalents = {{2, 2, 2, 2}};
    rules.troop(kn).half_equivalents = {{4, 4, 4, 4}};
    for (const TroopType type : {cv, bd}) rules.troop(type).half_equivalents.superior = 4;
    for (const TroopType type : {ps, hd, wb, ax}) rules.troop(type).half_equivalents = {{1, 1, 1, 1}};
    for (const TroopType type : {wb, ax}) rules.troop(type).half_equivalents.superior = 2;
}

void set_landscapes(Rules& rules) {
    using enum TerrainKind;
    rules.landscapes = {{{5, {hill, hill, field, field, wood, village}, 1, false},
                         {8, {wood, wood, wood, wood, hill, marsh}, 3, false},
                         {8, {hill, hill, hill, hill, wood, rough}, 2, false},
                         {8, {marsh, marsh, marsh, marsh, wood, rough}, 3, false},
                         {9, {hill, hill, hill, hill, wood, rough}, 3, true}}};
}

void amend_to_dbmm(Rules& rules) {
    rules.morale = {.panic = false,
                    .equivalents = true,
                    .above = true,
                    .disorganized = std::nullopt,
                    .demoralized = {1, 4},
                    .destroyed = {1, 3},
                    .shattered = Fraction{1, 2},
                    .disorganized_pips = 0,
                    .demoralized_pips = 0};
    rules.victory.rule = VictoryRule::dbmm;
    rules.score.enabled = true;
}

double halved(int halves) { return halves / 2.0; }

void set_halves(int& halves, double whole) {
    if (whole < 0.5 || 2 * whole > kMaxHalves || std::floor(2 * whole) != 2 * whole)
        throw std::invalid_argument("this cannot be used; give 0.5 to " + std::to_string(kMaxHalves / 2) +
                                    ", in steps of 0.5");
    halves = static_cast<int>(2 * whole);
}

void validate(const Troop& troop, const Path& path) {
    check_ranges(flattened(static_cast<const ByGrade&>(troop.half_equivalents), 1, kMaxHalves),
                 path / "half_equivalents");
    if (troop.depth % 2 != 0)
        (path / "depth").refuse(std::to_string(troop.depth) + " is odd", "make it even");
}

void validate(const Fraction& fraction, const Path& path) {
    (path / "denominator").require_between(fraction.denominator, 1, 1000);
    (path / "numerator").require_between(fraction.numerator, 1, fraction.denominator);
}

void require_order(const Fraction& earlier, const Fraction& later, const Path& path) {
    if (earlier.numerator * later.denominator <= later.numerator * earlier.denominator) return;
    const auto text = [](const Fraction& fraction) {
        return std::to_string(fraction.numerator).append("/").append(std::to_string(fraction.denominator));
    };
    path.refuse(text(later).append(" comes before the status that it follows"),
                std::string("use at least ").append(text(earlier)));
}

void validate(const MoraleRules& morale, const Path& path) {
    if (morale.disorganized) validate(*morale.disorganized, path / "disorganized");
    validate(morale.demoralized, path / "demoralized");
    validate(morale.destroyed, path / "destroyed");
    if (morale.disorganized) require_order(*morale.disorganized, morale.demoralized, path / "demoralized");
    require_order(morale.demoralized, morale.destroyed, path / "destroyed");
    (path / "general_half_equivalents").require_between(morale.general_half_equivalents, 1, kMaxHalves);
    if (!morale.shattered) return;
    validate(*morale.shattered, path / "shattered");
    require_order(morale.destroyed, *morale.shattered, path / "shattered");
}

void validate(const VictoryRules& victory, const Path& path) {
    validate(victory.army_fraction, path / "army_fraction");
    validate(victory.rout, path / "rout");
    validate(victory.early_rout, path / "early_rout");
    validate(victory.margin, path / "margin");
}

void validate(const LandscapeRules& landscape, const Path& path) {
    for (const TerrainKind kind : landscape.kinds) {
        if (kind == TerrainKind::impassable)
            (path / "kinds")
                .refuse("impassable ground could wall an army in", "use rough, or fix the terrain");
    }
}

}  // namespace

Field in_halves(Field field) { return std::move(field).via<int, halved, set_halves>(); }

Fields Equivalents::fields() {
    Fields all = ByGrade::fields();
    std::ranges::transform(all, all.begin(), in_halves);
    return all;
}

std::string Fraction::stored() const {
    std::string text = std::to_string(numerator);
    return denominator == 1 ? text : text.append("/").append(std::to_string(denominator));
}

void Fraction::restore(const std::string& text) {
    const char* const end = text.data() + text.size();
    std::from_chars_result read = std::from_chars(text.data(), end, numerator);
    denominator = 1;
    if (read.ec == std::errc{} && *read.ptr == '/') read = std::from_chars(read.ptr + 1, end, denominator);
    if (read.ec != std::errc{} || read.ptr != end)
        throw std::invalid_argument("this is not a share; write one like 1/3");
}

Rules default_rules(Edition edition, Preset preset) {
    Rules rules;
    rules.edition = edition;
    rules.preset = preset;
    set_profiles(rules);
    set_traits(rules);
    set_outcomes(rules);
    set_points(rules);
    set_equivalents(rules);
    set_landscapes(rules);
    if (edition == Edition::v2_2) amend_to_2_2(rules);
    if (preset == Preset::dbmm) amend_to_dbmm(rules);
    if (preset == Preset::fog2) rules.victory.rule = VictoryRule::rout;
    return rules;
}

void validate(const Rules& rules) {
    const Path path("rules");
    check_ranges(rules, path);
    for (std::size_t type = 0; type < rules.troops.size(); ++type) {
        validate(rules.troops[type], path / "troops" / kNames<TroopType>[type]);
    }
    validate(rules.morale, path / "morale");
    validate(rules.victory, path / "victory");
    for (std::size_t kind = 0; kind < rules.landscapes.size(); ++kind) {
        validate(rules.landscapes[kind], path / "landscapes" / kNames<Landscape>[kind]);
    }
}

}  // namespace aleator::dba
