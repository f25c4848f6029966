#include "core/common/json/json.hpp"

#include <algorithm>
#include <boost/json/src.hpp>

namespace aleator {
namespace {

namespace json = boost::json;
using detail::as;
using Kind = Type::Kind;

json::value parsed(std::string_view text) {
    json::parse_options options;
    options.numbers = json::number_precision::precise;
    boost::system::error_code error;
    json::value found = json::parse(text, error, {}, options);
    if (error) Path().refuse("this cannot be read", error.message());
    return found;
}

template <class Names>
std::string one_of(const Names& names) {
    std::string text = "use one of:";
    for (const std::string_view name : names) text.append(" ").append(name).append(",");
    text.pop_back();
    return text;
}

[[noreturn]] void refuse(const json::value& given, const Path& path, const std::string& mend) {
    const std::string text = json::serialize(given);
    path.refuse((text.size() > 60 ? std::string("this") : text) + " cannot be used", mend);
}

// A schema is a tree, whose depth the C++ types fix.
// NOLINTBEGIN(misc-no-recursion)

/// What a kind of value must be given as, if `given` is not that.
std::string_view lack(const json::value& given, const Field& field) {
    if (has_keys(field)) return given.is_object() ? "" : "a table";
    switch (field.value.type->kind) {
        case Kind::flag:
            return given.is_bool() ? "" : "true or false";
        case Kind::whole:
            return given.is_int64() || given.is_uint64() ? "" : "a whole number";
        case Kind::real:
            return given.is_number() ? "" : "a number";
        case Kind::text:
        case Kind::name:
            return given.is_string() ? "" : "text";
        case Kind::list:
        case Kind::row:
            return given.is_array() ? "" : "a list";
        case Kind::named:
            return given.is_object() ? "" : "a table";
        default:
            return "";
    }
}

void read(const json::value& given, const Field& field, const Path& path);

void read_table(const json::object& given, const Field& table, const Path& path,
                std::span<const std::string_view> ignored = {}) {
    std::vector<std::string_view> known;
    std::string_view missing;
    for_each_field(table, [&](const Field& field) {
        known.push_back(field.key);
        if (const json::value* value = given.if_contains(field.key)) {
            read(*value, field, path / field.key);
        } else if (field.is_required && missing.empty()) {
            missing = field.key;
        }
        if (field.after_reading != nullptr) field.after_reading(field.holder);
    });
    for (const json::key_value_pair& entry : given) {
        const std::string_view key = entry.key();
        if (std::ranges::count(known, key) + std::ranges::count(ignored, key) == 0)
            (path / key).refuse("unknown key", one_of(known));
    }
    if (!missing.empty()) (path / missing).refuse("this key is missing", "add it");
}

void read_list(const json::array& given, const Field& list, const Path& path) {
    const auto [at, type] = list.value;
    const Fields parts = type->kind == Kind::row ? type->fields(at) : Fields{};
    if (type->set != nullptr) type->set(at, given.size());
    const std::size_t size = type->kind == Kind::row ? parts.size() : type->get(at);
    if (given.size() != size) refuse(given, path, "give a list of " + std::to_string(size));
    for (std::size_t index = 0; index < size; ++index)
        read(given[index], parts.empty() ? item_of(list, index) : parts[index], path / index);
}

void read_whole(const json::value& given, Value value, const Path& path) {
    const auto number =
        given.is_uint64() ? given.get_uint64() : static_cast<std::uint64_t>(given.get_int64());
    const bool is_negative = given.is_int64() && given.get_int64() < 0;
    if (is_negative ? given.get_int64() < value.type->least : number > value.type->most)
        path.refuse(json::serialize(given) + " is out of range", "use a number nearer to 0");
    value.type->set(value.at, number);
}

void read_converted(const json::value& given, const Field& field, const Path& path) {
    bool is_read = false;
    try {
        field.value.type->convert(field.value.at, [&](Value stored) {
            read(given, {.value = stored, .item_keys = field.item_keys}, path);
            return is_read = true;
        });
    } catch (const std::invalid_argument& error) {
        if (!is_read) throw;
        throw std::invalid_argument(path.text() + ": " + error.what());
    }
}

void read(const json::value& given, const Field& field, const Path& path) {
    const auto [at, type] = field.value;
    if (const std::string_view wanted = lack(given, field); !wanted.empty())
        refuse(given, path, std::string("give ").append(wanted));
    switch (has_keys(field) ? Kind::table : type->kind) {
        case Kind::flag:
            as<bool>(at) = given.get_bool();
            break;
        case Kind::whole:
            read_whole(given, field.value, path);
            break;
        case Kind::real:
            as<double>(at) = given.to_number<double>();
            break;
        case Kind::text:
            as<std::string>(at) = std::string_view(given.get_string());
            break;
        case Kind::name: {
            const auto found = std::ranges::find(type->names, std::string_view(given.get_string()));
            if (found == type->names.end()) refuse(given, path, one_of(type->names));
            type->set(at, found - type->names.begin());
            break;
        }
        case Kind::optional:
            if (given.is_null() || type->get(at) == 0) type->set(at, given.is_null() ? 0 : 1);
            if (!given.is_null()) read(given, item_of(field, 0), path);
            break;
        case Kind::list:
        case Kind::row:
            read_list(given.get_array(), field, path);
            break;
        case Kind::named:
            type->set(at, given.get_object().size());
            for (std::size_t index = 0; const json::key_value_pair& entry : given.get_object()) {
                as<std::string>(type->item(at, index++).at) = std::string_view(entry.key());
                read(entry.value(), item_of(field, index++), path / entry.key());
            }
            break;
        case Kind::either:
            for (std::uint64_t index = 0; index <= type->most; ++index) {
                type->set(at, index);
                if (lack(given, item_of(field, 0)).empty()) break;
            }
            read(given, item_of(field, 0), path);
            break;
        case Kind::converted:
            read_converted(given, field, path);
            break;
        case Kind::literal:
            path.refuse("this key is only ever written", "leave it out");
        default:
            read_table(given.get_object(), field, path);
    }
}

void write(const Field& field, std::string& out);

void write_text(std::string_view text, std::string& out) { out += json::serialize(json::string_view(text)); }

/// Every item is followed by a comma, and the last one gives way to the bracket.
void close(char bracket, std::string& out) {
    if (out.back() == ',') out.pop_back();
    out += bracket;
}

void write_table(const Field& table, std::string& out) {
    out += '{';
    for_each_field(table, [&](const Field& field) {
        const std::size_t before = out.size();
        out.append("\"").append(field.key).append("\":");
        const std::size_t start = out.size();
        write(field, out);
        const std::string_view value = std::string_view(out).substr(start);
        const bool is_empty = value == "null" || value == "[]" || value == "{}" || value == "\"\"";
        out += ',';
        if (field.is_omitted_if_empty && is_empty) out.resize(before);
    });
    close('}', out);
}

void write_items(const Field& list, std::string& out) {
    const auto [at, type] = list.value;
    const bool is_named = type->kind == Kind::named;
    const Fields parts = type->kind == Kind::row ? type->fields(at) : Fields{};
    const std::size_t size = type->kind == Kind::row ? parts.size() : type->get(at) * (is_named ? 2 : 1);
    out += is_named ? '{' : '[';
    for (std::size_t index = 0; index < size; ++index) {
        write(parts.empty() ? item_of(list, index) : parts[index], out);
        out += is_named && index % 2 == 0 ? ':' : ',';
    }
    close(is_named ? '}' : ']', out);
}

void write(const Field& field, std::string& out) {
    const auto [at, type] = field.value;
    switch (has_keys(field) ? Kind::table : type->kind) {
        case Kind::flag:
            out += as<bool>(at) ? "true" : "false";
            break;
        case Kind::whole:
            out += type->least < 0 ? std::to_string(static_cast<std::int64_t>(type->get(at)))
                                   : std::to_string(type->get(at));
            break;
        case Kind::real:
            out += json::serialize(json::value(as<double>(at)));
            break;
        case Kind::text:
            write_text(as<std::string>(at), out);
            break;
        case Kind::literal:
            write_text(as<std::string_view>(at), out);
            break;
        case Kind::name:
            write_text(type->names[type->get(at)], out);
            break;
        case Kind::optional:
        case Kind::either:
            if (type->kind == Kind::optional && type->get(at) == 0) {
                out += "null";
            } else {
                write(item_of(field, 0), out);
            }
            break;
        case Kind::converted:
            type->convert(at, [&](Value stored) {
                write({.value = stored, .item_keys = field.item_keys}, out);
                return false;
            });
            break;
        case Kind::table:
            write_table(field, out);
            break;
        default:
            write_items(field, out);
    }
}

// NOLINTEND(misc-no-recursion)

}  // namespace

void read_json(std::string_view text, Value value, std::span<const std::string_view> ignored) {
    const json::value given = parsed(text);
    const Field whole{.value = value};
    if (has_keys(whole) && given.is_object()) {
        read_table(given.get_object(), whole, {}, ignored);
    } else {
        read(given, whole, {});
    }
}

std::string text_at(std::string_view text, std::string_view key) {
    const json::value given = parsed(text);
    const json::value* found = given.is_object() ? given.get_object().if_contains(key) : nullptr;
    return found != nullptr && found->is_string() ? std::string(found->get_string()) : std::string();
}

std::string write_json(Value value) {
    std::string out;
    write({.value = value}, out);
    return out;
}

}  // namespace aleator
