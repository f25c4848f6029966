// JSON in and out, for any type that schema.hpp knows.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/common/schema.hpp"

namespace aleator {

/// Lays the JSON over a value, so that a key which it leaves out keeps its default. Throws
/// std::invalid_argument, naming the key, if a key is unknown or a value is of the wrong kind. Keys at the
/// top that are `ignored` are not unknown.
void read_json(std::string_view text, Value value, std::span<const std::string_view> ignored = {});

/// The text under one key at the top, or nothing.
std::string text_at(std::string_view text, std::string_view key);

std::string write_json(Value value);

template <class T>
T from_json(std::string_view text, T value = {}) {
    read_json(text, value_of(value));
    return value;
}

template <class T>
std::string to_json(const T& value) {
    return write_json(value_of(value));
}

}  // namespace aleator
