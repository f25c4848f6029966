#include "core/dba/rules.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "core/common/path.hpp"

namespace aleator::dba {
namespace {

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

std::string_view Rules::name_of(TroopType type) const {
    return is_built_in(type) ? aleator::name_of(type)
                             : std::string_view(own_troops[ordinal(type) - troops.size()].first);
}

std::optional<TroopType> Rules::type_named(std::string_view name) const {
    for (std::size_t index = 0; index < troops.size() + std::min(own_troops.size(), kMaxOwnTypes); ++index) {
        if (name_of(static_cast<TroopType>(index)) == name) return static_cast<TroopType>(index);
    }
    return std::nullopt;
}

void validate(const Rules& rules) {
    const Path path("rules");
    for (const auto& [name, own] : rules.own_troops) check_ranges(own.troop, path / "troops" / name);
    check_ranges(rules, path);
    for (std::size_t type = 0; type < rules.troops.size(); ++type) {
        validate(rules.troops[type], path / "troops" / kNames<TroopType>[type]);
    }
    (path / "troops").require_count(rules.own_troops.size(), 0, kMaxOwnTypes, "new troop types");
    for (const auto& [name, own] : rules.own_troops) validate(own.troop, path / "troops" / name);
    validate(rules.morale, path / "morale");
    validate(rules.victory, path / "victory");
    for (std::size_t kind = 0; kind < rules.landscapes.size(); ++kind) {
        validate(rules.landscapes[kind], path / "landscapes" / kNames<Landscape>[kind]);
    }
}

}  // namespace aleator::dba
