// Turns plain structs into dicts and lists, and back, from one list of each struct's fields.
//
// A struct takes part through an overload of `fields(visit, Of<T>)`, which calls `visit(name, &T::member)`
// for each member. An enum takes part through `names(T)`. Both are found in the type's own namespace.
#pragma once

#include <pybind11/stl.h>

#include <algorithm>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/common/names.hpp"

namespace aleator {

template <class T>
struct Of {};

namespace python {

namespace py = pybind11;

template <class T>
concept Struct = requires { fields([](auto... /*field*/) {}, Of<T>{}); };

/// A struct that stands as a list, as a point stands as [x, y].
template <class T>
concept Listed = Struct<T> && requires { stands_as_list(Of<T>{}); };

template <class T>
concept Optional = std::same_as<T, std::optional<typename T::value_type>>;

template <class T>
concept Sequence = std::ranges::range<T> && !std::convertible_to<T, std::string_view>;

template <class T>
py::object to_plain(const T& value) {
    if constexpr (std::is_enum_v<T>) {
        return py::cast(kNames<T>[static_cast<std::size_t>(value)]);
    } else if constexpr (Optional<T>) {
        return value ? to_plain(*value) : py::none();
    } else if constexpr (Listed<T>) {
        py::list items;
        fields([&](const char* /*name*/, auto member) { items.append(to_plain(value.*member)); }, Of<T>{});
        return items;
    } else if constexpr (Struct<T>) {
        py::dict table;
        fields([&](const char* name, auto member) { table[name] = to_plain(value.*member); }, Of<T>{});
        return table;
    } else if constexpr (Sequence<T>) {
        py::list items;
        for (const auto& item : value) items.append(to_plain(item));
        return items;
    } else {
        return py::cast(value);
    }
}

/// A member that the dict does not mention keeps its value, so a few changes can be laid over defaults.
template <class T>
void read_plain(const py::handle& source, T& value) {
    if constexpr (std::is_enum_v<T>) {
        const auto& all = kNames<T>;
        const auto found = std::ranges::find(all, source.cast<std::string>());
        if (found == all.end()) throw py::value_error("unknown name: " + source.cast<std::string>());
        value = static_cast<T>(found - all.begin());
    } else if constexpr (Optional<T>) {
        value.reset();
        if (!source.is_none()) read_plain(source, value.emplace());
    } else if constexpr (Listed<T>) {
        int at = 0;
        fields([&](const char* /*name*/, auto member) { read_plain(source[py::int_(at++)], value.*member); },
               Of<T>{});
    } else if constexpr (Struct<T>) {
        fields(
            [&](const char* name, auto member) {
                if (source.contains(name)) read_plain(source[name], value.*member);
            },
            Of<T>{});
    } else if constexpr (Sequence<T>) {
        if constexpr (requires { value.clear(); }) value = T(py::len(source));
        for (std::size_t at = 0; at < value.size(); ++at) read_plain(source[py::int_(at)], value[at]);
    } else {
        value = source.cast<T>();
    }
}

template <class T>
T from_plain(const py::handle& source, T defaults = {}) {
    read_plain(source, defaults);
    return defaults;
}

/// A dict of the values, keyed by the names in the same places.
template <class Names, class Values>
py::dict keyed(const Names& keys, const Values& values) {
    py::dict table;
    for (std::size_t at = 0; at < values.size(); ++at) table[py::cast(keys[at])] = to_plain(values[at]);
    return table;
}

}  // namespace python
}  // namespace aleator

/// Declares the fields of `Type`, given as `FIELD(member), ...`.
#define ALEATOR_FIELDS(Type, ...)                            \
    template <class Visit>                                   \
    void fields(Visit visit, ::aleator::Of<Type> /*type*/) { \
        using Self = Type;                                   \
        __VA_ARGS__;                                         \
    }
#define FIELD(member) visit(#member, &Self::member)

#define ALEATOR_NAMES(Enum, array) \
    constexpr const auto& names(Enum /*value*/) { return array; }
