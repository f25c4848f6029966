// A struct declares its keys once, beside its members and their defaults:
//
//     struct Rules {
//         int turns = 7;
//         Fields fields() { return fields_of("turns"_key(turns, 1, 40)); }
//     };
//
// json.hpp then reads and writes it, and `check_ranges` checks it. A member may be a bool, a number, a
// string, an enum with names, a struct with fields, or an optional, vector, array, `Named` or variant of
// those. Also:
//
// - A struct with `static constexpr bool kIsList = true` stands as a list, as a point stands as [x, y].
// - A type with `U stored() const` and `void restore(const U&)` stands as a `U`. If `restore` throws
//   std::invalid_argument, the key is put in front of its message.
// - A variant of structs that each have a `static constexpr std::string_view kType` is told apart by the key
//   "type". Any other is read as its first alternative that fits.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <typeinfo>
#include <utility>
#include <variant>
#include <vector>

#include "core/common/names.hpp"
#include "core/common/path.hpp"

namespace aleator {

struct Type;
struct Field;
using Fields = std::vector<Field>;

/// A table whose keys are its author's own names, in his order.
template <class T>
using Named = std::vector<std::pair<std::string, T>>;

/// A reference to a value of any type that the schema knows.
struct Value {
    void* at = nullptr;
    const Type* type = nullptr;
};

struct Range {
    std::int64_t least = 0;
    std::int64_t most = 0;
};

/// How to take a C++ type apart. Being data, it lets one translation unit hold all the JSON code.
struct Type {
    enum class Kind : std::uint8_t {
        flag,
        whole,
        real,
        text,
        literal,
        name,
        optional,
        list,
        named,
        table,
        row,
        tagged,
        either,
        converted
    };

    Kind kind = Kind::flag;
    const std::type_info* id = nullptr;
    std::span<const std::string_view> names{};
    std::int64_t least = 0;  ///< The least that `set` takes.
    std::uint64_t most = 0;  ///< The most that `set` takes.

    /// Each kind has one number: its value, its ordinal, its size, or which alternative it holds.
    std::uint64_t (*get)(void*) = nullptr;
    void (*set)(void*, std::uint64_t) = nullptr;
    Value (*item)(void*, std::size_t) = nullptr;
    Fields (*fields)(void*) = nullptr;
    /// This shows a converted value's stored form to `use`, and restores it if that returns true.
    void (*convert)(void*, const std::function<bool(Value)>& use) = nullptr;
};

namespace detail {

template <class T>
constexpr Type type_of();

template <class T>
inline constexpr Type kType = type_of<T>();

template <class T, template <class...> class Template>
inline constexpr bool kIs = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool kIs<Template<Arguments...>, Template> = true;

template <class T>
inline constexpr bool kStandsAsList = requires { T::kIsList; };

template <class T>
T& as(void* at) {
    return *static_cast<T*>(at);
}

template <class T, auto kStored, auto kRestore>
inline constexpr Type kConverted{.kind = Type::Kind::converted,
                                 .convert = [](void* at, const std::function<bool(Value)>& use) {
                                     auto stored = std::invoke(kStored, as<T>(at));
                                     if (use({&stored, &kType<decltype(stored)>}))
                                         std::invoke(kRestore, as<T>(at), stored);
                                 }};

}  // namespace detail

/// Only reading changes a value, so a constant may be written, checked or described through this.
template <class T>
Value value_of(const T& value) {
    return {const_cast<T*>(&value), &detail::kType<T>};
}

struct Field {
    std::string_view key{};
    Value value{};
    std::optional<Range> range{};  ///< It holds for every whole number inside that has no range of its own.
    const Type* item_keys = nullptr;
    Range size{};
    std::string_view things{};
    bool is_required = false;
    bool is_percent = false;
    bool is_omitted_if_empty = false;
    /// These are plain pointers, as fields that own something take far longer to compile.
    void (*after_reading)(void* holder) = nullptr;
    void* holder = nullptr;

    /// An array that this enum indexes stands as a table, under the enum's names.
    template <NamedEnum Enum>
    Field by() && {
        item_keys = &detail::kType<Enum>;
        return *this;
    }

    /// A member of type `T` stands as what `U kStored(const T&)` gives and `kRestore(T&, const U&)` takes.
    template <class T, auto kStored, auto kRestore>
    Field via() && {
        value.type = &detail::kConverted<T, kStored, kRestore>;
        return *this;
    }

    /// Keys are read in order, so the method `kStep` can set the defaults of later ones. It runs even if this
    /// key is absent.
    template <auto kStep, class Table>
    Field then(Table& table) && {
        after_reading = [](void* at) { std::invoke(kStep, detail::as<Table>(at)); };
        holder = &table;
        return *this;
    }

    Field counted(int least, int most, std::string_view what) &&;
    Field required() &&;
    /// People may type a percent sign after it.
    Field percent() &&;
    /// The key is not written while its value is null, or an empty list or text.
    Field unless_empty() &&;
};

/// These are out of line, so that a declaration compiles to one short call.
Field field_of(std::string_view key, Value value);
Field field_of(std::string_view key, Value value, Range range);

struct Key {
    std::string_view name;

    template <class T>
    Field operator()(T& member) const {
        return field_of(name, value_of(member));
    }

    template <class T>
    Field operator()(T& member, std::int64_t least, std::int64_t most) const {
        return field_of(name, value_of(member), {least, most});
    }
};

constexpr Key operator""_key(const char* name, std::size_t size) { return {{name, size}}; }

/// A member whose own keys stand among its holder's.
inline constexpr Key flattened{};

template <class... Each>
Fields fields_of(Each&&... each) {
    return {std::forward<Each>(each)...};
}

/// Visits a table's fields in order, with those of its flattened members. A tagged variant's first is "type",
/// and the rest are of the alternative that it holds after that visit.
void for_each_field(const Field& table, const std::function<void(const Field&)>& visit);

/// A field's item, which inherits its range.
Field item_of(const Field& holder, std::size_t index);

/// Whether a field stands as a table of fixed keys.
bool has_keys(const Field& field);

/// Throws std::invalid_argument, naming the key, if a number or a list's size is out of its range. It
/// allocates, so call it when a scenario is compiled and never in a trial.
void check_ranges(const Field& field, const Path& path);

template <class T>
void check_ranges(const T& value, const Path& path = {}) {
    check_ranges(Field{.value = value_of(value)}, path);
}

namespace detail {

template <class... Each>
inline constexpr auto kTags = spelt(Each::kType...);

template <class... Each>
constexpr Type variant_type(std::variant<Each...>* /*any*/) {
    using T = std::variant<Each...>;
    Type type{.kind = Type::Kind::either, .id = &typeid(T), .most = sizeof...(Each) - 1};
    if constexpr (requires { spelt(Each::kType...); }) {
        type.kind = Type::Kind::tagged;
        type.names = kTags<Each...>;
    }
    type.get = [](void* at) -> std::uint64_t { return as<T>(at).index(); };
    type.set = [](void* at, std::uint64_t wanted) {
        std::uint64_t index = 0;
        ((index++ == wanted ? void(as<T>(at).template emplace<Each>()) : void()), ...);
    };
    type.item = [](void* at, std::size_t /*index*/) {
        return std::visit([](auto& held) { return value_of(held); }, as<T>(at));
    };
    return type;
}

inline double widened(float value) { return value; }
inline void narrow(float& value, double given) { value = static_cast<float>(given); }

template <class T>
constexpr Type number_type() {
    Type type{.kind = std::is_same_v<T, bool> ? Type::Kind::flag : Type::Kind::whole, .id = &typeid(T)};
    if constexpr (std::is_enum_v<T>) {
        type.kind = Type::Kind::name;
        type.names = kNames<T>;
    } else {
        type.least = static_cast<std::int64_t>(std::numeric_limits<T>::min());
        type.most = std::numeric_limits<T>::max();
    }
    type.get = [](void* at) { return static_cast<std::uint64_t>(as<T>(at)); };
    type.set = [](void* at, std::uint64_t number) { as<T>(at) = static_cast<T>(number); };
    return type;
}

/// An array has no `set`, since its size is fixed. The items of a `Named` are a name and a value by turns.
template <class T>
constexpr Type list_type() {
    constexpr bool kIsNamed = kIs<typename T::value_type, std::pair>;
    Type type{.kind = kIsNamed ? Type::Kind::named : Type::Kind::list};
    type.get = [](void* at) -> std::uint64_t { return as<T>(at).size(); };
    if constexpr (kIs<T, std::vector>) type.set = [](void* at, std::uint64_t size) { as<T>(at) = T(size); };
    type.item = [](void* at, std::size_t index) {
        if constexpr (kIsNamed) {
            auto& [name, value] = as<T>(at)[index / 2];
            return index % 2 == 0 ? value_of(name) : value_of(value);
        } else {
            return value_of(as<T>(at)[index]);
        }
    };
    return type;
}

template <class T>
constexpr Type type_of() {
    using enum Type::Kind;
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
        return number_type<T>();
    } else if constexpr (std::is_same_v<T, double>) {
        return {real};
    } else if constexpr (std::is_same_v<T, float>) {
        return kConverted<T, widened, narrow>;
    } else if constexpr (std::is_same_v<T, std::string> || std::is_same_v<T, std::string_view>) {
        return {std::is_same_v<T, std::string> ? text : literal};
    } else if constexpr (requires { &T::stored; }) {
        return kConverted<T, &T::stored, &T::restore>;
    } else if constexpr (requires(T& value) { value.fields(); }) {
        return {.kind = kStandsAsList<T> ? row : table, .id = &typeid(T), .fields = [](void* at) {
                    return as<T>(at).fields();
                }};
    } else if constexpr (kIs<T, std::optional>) {
        return {.kind = optional,
                .get = [](void* at) -> std::uint64_t { return as<T>(at).has_value(); },
                .set =
                    [](void* at, std::uint64_t is_held) {
                        is_held != 0 ? void(as<T>(at).emplace()) : as<T>(at).reset();
                    },
                .item = [](void* at, std::size_t /*index*/) { return value_of(as<T>(at).value()); }};
    } else if constexpr (kIs<T, std::variant>) {
        return variant_type(static_cast<T*>(nullptr));
    } else {
        return list_type<T>();
    }
}

}  // namespace detail
}  // namespace aleator
