// The races, as they are built in and as a scenario changes them, and what a soldier costs.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/ars/scenario.hpp"

namespace aleator::ars {

inline constexpr int kHundredths = 100;  ///< Prices are in hundredths of a gold piece.
inline constexpr int kLeaderPrice = 1000 * kHundredths;
inline constexpr int kGeneralPrice = 500 * kHundredths;
inline constexpr int kMaxPrice = 1'000'000;  ///< It is in gold pieces.

enum class Stat : std::uint8_t { ws, s, t, w, i, a, save, ward };
constexpr auto names_of(Stat /*any*/) { return spelt("ws", "s", "t", "w", "i", "a", "save", "ward"); }

/// Each stat that is given overrides a profile's.
struct Stats {
    std::array<std::optional<int>, kNames<Stat>.size()> values{};
    std::optional<std::vector<std::string>> special{};

    Profile over(Profile profile) const;
    std::vector<Stat> given() const;
    std::vector<Stat> not_given(std::vector<Stat> among) const;

    Fields fields() { return fields_of(flattened(values).by<Stat>(), "special"_key(special).unless_empty()); }
};

/// The formula gives a soldier's price from his stats and his special rules.
int price(const Profile& profile, bool unbreakable, const Named<Special>& own_specials = {});

struct Race {
    std::string name;
    Profile troops;
    Profile lord;
    Profile hero;
    bool unbreakable = false;
    int price = ars::price(troops, unbreakable);

    // These stats are written as "?". Nobody fights on one until it is given.
    std::vector<Stat> unknown{};
    std::vector<Stat> unknown_in_lord{};
    std::vector<Stat> unknown_in_hero{};

    /// The race's own price moves with a contingent's stats and rules as the formula's would.
    int price_of(const Profile& profile, bool is_unbreakable, const Named<Special>& own_specials = {}) const;

    Fields fields() {
        return fields_of("troops"_key(troops), "lord"_key(lord), "hero"_key(hero), "name"_key(name),
                         "unbreakable"_key(unbreakable), "price"_key(price));
    }
};

std::span<const Race> races();

/// Throws std::invalid_argument if no built-in race has this name.
const Race& race(std::string_view name);

/// It is equal for "High Elves", "high-elf" and "HighElfs". Only ASCII letters lose their case.
std::string stem(std::string_view name);

/// These are other names for the built-in races, by stem. A scenario's own race of the same name comes first.
const Named<std::string>& nicknames();

/// An entry of `rules.races` changes a built-in race, or adds one that is `like` another, or else like men.
struct StatedRace {
    Stats troops{};
    std::optional<std::string> like{};
    std::optional<bool> unbreakable{};
    std::optional<double> price{};  ///< It is in gold pieces.
    Stats lord{};
    Stats hero{};
    bool one_profile = false;  ///< Its characters start from its troops' stats.
    std::vector<Stat> unknown{};

    Fields fields() {
        return fields_of(flattened(troops), "like"_key(like), "unbreakable"_key(unbreakable),
                         "price"_key(price), "lord"_key(lord), "hero"_key(hero),
                         "one_profile"_key(one_profile), "unknown"_key(unknown));
    }
};

/// The races that one scenario may field. Each refusal is a std::invalid_argument that names the key.
class Races {
  public:
    explicit Races(const Named<StatedRace>& stated, const Rules& rules = {});

    /// This takes any spelling or nickname, and gives null if it knows no such race.
    const Race* find(std::string_view name) const;

    /// `key` is where the scenario names the race.
    const Race& named(std::string_view name, const Path& key) const;

    /// This is for a caller that may field any race, so it refuses one with an unknown stat.
    std::vector<Race> all() const;

  private:
    Named<Race> by_stem_;
};

/// Refuses to field the unit at `key` if these of its stats are unknown.
void require_known(const Race& race, std::span<const Stat> unknown, const Path& key);

}  // namespace aleator::ars
