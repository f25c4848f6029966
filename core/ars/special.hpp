// Special rules, as data. docs/rules/ars-options.md says what each effect does.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "core/common/schema.hpp"
#include "core/common/side.hpp"

namespace aleator::ars {

inline constexpr int kMaxSpecials = 32;  ///< One owner has no more.
inline constexpr int kMaxVolleys = 10;
inline constexpr int kMaxEnemyMorale = 18;
inline constexpr int kMaxSpecialPrice = 1000;  ///< It is in gold pieces.

enum class When : std::uint8_t { first_round };
constexpr auto names_of(When /*any*/) { return spelt("first round"); }

enum class AddedStat : std::uint8_t { ws, s, t, i, a };
constexpr auto names_of(AddedStat /*any*/) { return spelt("ws", "s", "t", "i", "a"); }

enum class Strikes : std::uint8_t { first, last };
constexpr auto names_of(Strikes /*any*/) { return spelt("first", "last"); }

/// An attack takes these tests in order. The last two are its target's.
enum class Test : std::uint8_t { hit, wound, armour, ward };
constexpr auto names_of(Test /*any*/) { return spelt("hit", "wound", "armour", "ward"); }

/// A later one covers more faces.
enum class Reroll : std::uint8_t { ones, failed };
constexpr auto names_of(Reroll /*any*/) { return spelt("ones", "failed"); }

enum class SixToHit : std::uint8_t { wounds, extra_hit };
constexpr auto names_of(SixToHit /*any*/) { return spelt("wounds", "extra hit"); }

enum class SixToWound : std::uint8_t { no_armour, slays };
constexpr auto names_of(SixToWound /*any*/) { return spelt("no armour", "slays"); }

enum class DamageDie : std::uint8_t { d3, d6 };
constexpr auto names_of(DamageDie /*any*/) { return spelt("D3", "D6"); }

using Damage = std::variant<int, DamageDie>;

struct Modifiers {
    std::optional<int> hit{};
    std::optional<int> wound{};

    Fields fields() { return fields_of("hit"_key(hit, -5, 5), "wound"_key(wound, -5, 5)); }
};

struct Special {
    std::optional<When> when{};
    std::optional<Side> side{};
    std::array<std::optional<int>, kNames<AddedStat>.size()> add{};
    std::optional<Strikes> strikes{};
    Modifiers modify{};
    std::array<std::optional<Reroll>, kNames<Test>.size()> reroll{};
    std::optional<SixToHit> six_to_hit{};
    std::optional<SixToWound> six_to_wound{};
    std::optional<int> pierce{};
    std::optional<Damage> damage{};
    std::optional<int> ward{};
    std::optional<std::vector<std::string>> ignores{};
    std::optional<int> enemy_morale{};
    std::optional<double> price{};  ///< It is in gold pieces.

    // A rule with volleys is a weapon, and only a weapon has the other two.
    std::optional<int> volleys{};
    std::optional<int> hit{};
    std::optional<int> s{};

    Fields fields() {
        return fields_of(
            "when"_key(when), "side"_key(side), "add"_key(add, -9, 9).by<AddedStat>(), "strikes"_key(strikes),
            "modify"_key(modify), "reroll"_key(reroll).by<Test>(), "six_to_hit"_key(six_to_hit),
            "six_to_wound"_key(six_to_wound), "pierce"_key(pierce, 1, 5), "damage"_key(damage, 2, 10),
            "ward"_key(ward, 2, 6), "ignores"_key(ignores),
            "enemy_morale"_key(enemy_morale, -kMaxEnemyMorale, kMaxEnemyMorale), "price"_key(price),
            "volleys"_key(volleys, 1, kMaxVolleys), "hit"_key(hit, 2, 6), "s"_key(s, 1, 10));
    }
};

using NamedSpecial = Named<Special>::value_type;

const Named<Special>& built_in_specials();

/// Gives each of a scenario's rules that bears a built-in name the effects that it leaves unsaid.
void complete(Named<Special>& own);

/// Looks among a scenario's own rules, which must be complete, and then the built-in ones. Throws
/// std::invalid_argument, naming the key, if there is no such rule.
const NamedSpecial& special_named(const Named<Special>& own, const std::string& name,
                                  const Path& key = Path("special"));

/// Throws std::invalid_argument, naming the key, if a rule's effects do not go together.
void check_specials(const Named<Special>& own, const Path& key);

/// Throws std::invalid_argument, naming the key, if one owner cannot have these rules.
void check_owner(const Named<Special>& own, std::span<const std::string> names, const Path& key);

}  // namespace aleator::ars
