// The names under which enumerators are stored and shown. An enum declares them beside itself:
//
//     enum class Role : std::uint8_t { commander, king };
//     constexpr auto names_of(Role /*any*/) { return spelt("commander", "king"); }
#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <type_traits>

namespace aleator {

template <class... Text>
constexpr auto spelt(Text... names) {
    return std::array<std::string_view, sizeof...(Text)>{names...};
}

template <class Enum>
concept NamedEnum = std::is_enum_v<Enum> && requires(Enum value) { names_of(value); };

template <NamedEnum Enum>
inline constexpr auto kNames = names_of(Enum{});

/// An enumerator's place among its names, or in any table that it indexes.
template <class Enum>
constexpr std::size_t ordinal(Enum value) {
    return static_cast<std::size_t>(value);
}

template <NamedEnum Enum>
constexpr std::string_view name_of(Enum value) {
    return kNames<Enum>[ordinal(value)];
}

}  // namespace aleator
