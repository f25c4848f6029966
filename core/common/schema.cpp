#include "core/common/schema.hpp"

namespace aleator {

Field Field::counted(int least, int most, std::string_view what) && {
    size = {least, most};
    things = what;
    return *this;
}

Field Field::required() && {
    is_required = true;
    return *this;
}

Field Field::percent() && {
    is_percent = true;
    return *this;
}

Field Field::unless_empty() && {
    is_omitted_if_empty = true;
    return *this;
}

Field field_of(std::string_view key, Value value) { return {key, value}; }

Field field_of(std::string_view key, Value value, Range range) { return {key, value, range}; }

Field item_of(const Field& holder, std::size_t index) {
    const auto [at, type] = holder.value;
    Field item{.value = type->item(at, index), .range = holder.range};
    if (type->kind == Type::Kind::optional) item.item_keys = holder.item_keys;
    return item;
}

bool has_keys(const Field& field) {
    using enum Type::Kind;
    const Type::Kind kind = field.value.type->kind;
    return kind == table || kind == tagged || (kind == list && field.item_keys != nullptr);
}

// A schema is a tree, whose depth the C++ types fix.
// NOLINTBEGIN(misc-no-recursion)

void for_each_field(const Field& table, const std::function<void(const Field&)>& visit) {
    const auto [at, type] = table.value;
    if (type->kind == Type::Kind::tagged) {
        Type tag = *type;
        tag.kind = Type::Kind::name;
        visit({.key = "type", .value = {at, &tag}, .is_required = true});
        for_each_field(item_of(table, 0), visit);
    } else if (type->kind == Type::Kind::list) {
        for (std::size_t index = 0; index < type->get(at); ++index) {
            Field item = item_of(table, index);
            item.key = table.item_keys->names[index];
            item.is_required = table.is_required;
            visit(item);
        }
    } else {
        for (Field& field : type->fields(at)) {
            if (!field.range) field.range = table.range;
            field.key.empty() ? for_each_field(field, visit) : visit(field);
        }
    }
}

void check_ranges(const Field& field, const Path& path) {
    using enum Type::Kind;
    const auto [at, type] = field.value;
    if (!field.things.empty())
        path.require_count(type->get(at), field.size.least, field.size.most, field.things);
    if (has_keys(field) || type->kind == row) {
        for_each_field(field, [&](const Field& each) { check_ranges(each, path / each.key); });
    } else if (type->kind == whole && field.range) {
        path.require_between(static_cast<std::int64_t>(type->get(at)), field.range->least, field.range->most);
    } else if (type->kind == either || (type->kind == optional && type->get(at) != 0)) {
        check_ranges(item_of(field, 0), path);
    } else if (type->kind == list) {
        for (std::size_t index = 0; index < type->get(at); ++index)
            check_ranges(item_of(field, index), path / index);
    } else if (type->kind == named) {
        for (std::size_t index = 0; index < 2 * type->get(at); index += 2)
            check_ranges(item_of(field, index + 1), path / detail::as<std::string>(type->item(at, index).at));
    } else if (type->kind == converted) {
        type->convert(at, [&](Value stored) {
            check_ranges(Field{.value = stored, .range = field.range, .item_keys = field.item_keys}, path);
            return false;
        });
    }
}

// NOLINTEND(misc-no-recursion)

}  // namespace aleator
