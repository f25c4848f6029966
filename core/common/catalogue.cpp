#include "core/common/catalogue.hpp"

#include <algorithm>
#include <boost/core/demangle.hpp>
#include <cctype>

#include "core/common/json/json.hpp"

namespace aleator {
namespace {

/// The namespace just inside ours, if any, and the bare name of a type such as `aleator::dba::Rules`.
std::pair<std::string, std::string> split_name(const std::type_info& id) {
    std::string name = boost::core::demangle(id.name());
    if (const auto open = name.find('<'); open != std::string::npos)
        name.erase(open, name.rfind('>') + 1 - open);
    const auto first = name.find("::");
    const auto last = name.rfind("::");
    const bool is_nested = first != last && std::islower(name[first + 2]) != 0;
    return {is_nested ? name.substr(first + 2, name.find("::", first + 2) - first - 2) : "",
            name.substr(last + 2)};
}

}  // namespace

Catalogue::Catalogue(const std::type_info& home) : home_(split_name(home).first) {}

// A schema is a tree, whose depth the C++ types fix.
// NOLINTBEGIN(misc-no-recursion)

std::string Catalogue::enter(const std::type_info& id, const std::function<Entry()>& make) {
    if (const auto found = names_.find(id); found != names_.end()) return found->second;
    Entry entry = make();
    auto [space, name] = split_name(id);
    if (!space.empty() && space != home_ && space != "detail")
        name = static_cast<char>(std::toupper(space[0])) + space.substr(1) + name;
    while (std::ranges::count(entries_, name, &Named<Entry>::value_type::first) > 0) name += '_';
    entries_.emplace_back(name, std::move(entry));
    return names_[id] = name;
}

std::vector<Catalogue::Member> Catalogue::members_of(const Field& sample) {
    std::vector<Member> members;
    for_each_field(sample, [&](const Field& field) {
        const std::string usual = write_json(field.value);
        const bool is_tag = field.value.type->kind == Type::Kind::name && field.value.type->item != nullptr;
        members.push_back({std::string(field.key), is_tag ? "Literal[" + usual + "]" : describe(field),
                           field.is_required ? "" : usual, field.is_percent});
        if (field.range) members.back().range = {field.range->least, field.range->most};
    });
    return members;
}

/// A table that holds a tagged variant is one of several tables: one for each alternative.
std::string Catalogue::describe_table(const Field& sample) {
    const Type& type = *sample.value.type;
    Field variant = sample;
    if (type.kind == Type::Kind::table) {
        const Fields fields = type.fields(sample.value.at);
        const auto found = std::ranges::find_if(fields, [](const Field& field) {
            return field.key.empty() && field.value.type->kind == Type::Kind::tagged;
        });
        if (found == fields.end())
            return enter(*type.id, [&] { return Entry{.members = members_of(sample)}; });
        variant = *found;
    }
    Entry any;
    std::string joined;
    for (std::uint64_t index = 0; index <= variant.value.type->most; ++index) {
        variant.value.type->set(variant.value.at, index);
        const std::type_info& id = *item_of(variant, 0).value.type->id;
        any.alternatives.push_back(enter(id, [&] { return Entry{.members = members_of(sample)}; }));
        joined.append(index == 0 ? "" : " | ").append(any.alternatives.back());
    }
    return type.kind == Type::Kind::table ? enter(*type.id, [&] { return any; }) : joined;
}

std::string Catalogue::describe(const Field& sample) {
    using enum Type::Kind;
    const auto [at, type] = sample.value;
    std::string found;
    switch (type->kind) {
        case flag:
            return "bool";
        case whole:
            return "int";
        case real:
            return "float";
        case text:
        case literal:
            return "str";
        case name:
            return enter(*type->id,
                         [names = type->names] { return Entry{.names = {names.begin(), names.end()}}; });
        case table:
        case tagged:
            return describe_table(sample);
        case row:
            return "list[" + describe(type->fields(at).front()) + "]";
        case converted:
            type->convert(at, [&](Value stored) {
                found = describe({.value = stored, .item_keys = sample.item_keys});
                return false;
            });
            return found;
        case either:
            for (std::uint64_t index = 0; index <= type->most; ++index) {
                type->set(at, index);
                found.append(index == 0 ? "" : " | ").append(describe(item_of(sample, 0)));
            }
            return found;
        default:
            if (type->set != nullptr) type->set(at, 1);
            found = describe(item_of(sample, type->kind == named ? 1 : 0));
    }
    if (type->kind == optional) return found + " | None";
    if (type->kind == list && sample.item_keys == nullptr) return "list[" + found + "]";
    const std::string keys = type->kind == named ? "str" : describe({.value = {nullptr, sample.item_keys}});
    return "dict[" + keys + ", " + found + "]";
}

// NOLINTEND(misc-no-recursion)

}  // namespace aleator
