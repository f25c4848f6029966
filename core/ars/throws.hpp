// The dice of one volley as a report shows them, with the stats and the rules behind each.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/ars/battle.hpp"

namespace aleator::ars {

/// The first four are the `Test`s. The striker rolls `opposed` against the target's `opposing`.
enum class Purpose : std::uint8_t { hit, wound, armour, ward, opposed, opposing, kill, damage };
constexpr auto names_of(Purpose /*any*/) {
    return spelt("hit", "wound", "armour", "ward", "opposed", "opposing", "kill", "damage");
}

using Faces = std::vector<std::uint8_t>;

struct Throw {
    Purpose purpose;
    int need;  ///< It is 0 where no one face decides.
    std::string why;
    std::optional<Reroll> reroll{};  ///< If it is given, these are second dice for the throw before.
    std::string sixes{};             ///< It tells what a six does, and by which rule.
    Faces faces{};
    bool has_faces = true;  ///< A replay has none, since it draws each volley whole.

    Fields fields() {
        Fields all = fields_of("roll"_key(purpose), "need"_key(need), "dice"_key(faces), "why"_key(why),
                               "reroll"_key(reroll).unless_empty(), "sixes"_key(sixes).unless_empty());
        if (!has_faces) all.erase(all.begin() + 2);
        return all;
    }
};

/// These are all that an attack may roll, in order and without faces. A save that cannot be made is left out.
std::vector<Throw> throws_of(const Battle& battle, Moment moment, const Striker& striker, Unit target);

/// It names the rules behind when he strikes and how often.
std::string rules_behind(const Battle& battle, Moment moment, const Striker& striker);

/// It has each rule's effects that the battle's dice rule leaves unused in close combat.
Named<std::vector<std::string>> switched_off(const Battle& battle);

}  // namespace aleator::ars
