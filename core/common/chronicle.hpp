// What happened in a campaign, for reports to put into words.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <vector>

#include "core/common/schema.hpp"

namespace aleator {

/// Names are string literals. Players, places and categories stand as their numbers.
struct Fact {
    template <class Value>
    Fact(std::string_view fact_name, Value fact_value)
        : name(fact_name), value(static_cast<std::int64_t>(fact_value)) {}

    std::string_view name;
    std::int64_t value;
};

struct Happening {
    std::string_view type;
    std::vector<Fact> facts;

    Fields fields() {
        Fields all{"type"_key(type)};
        for (Fact& fact : facts) all.push_back(Key{fact.name}(fact.value));
        return all;
    }
};

using Chronicle = std::vector<Happening>;

/// A trial that nobody watches has no chronicle.
inline void note(Chronicle* chronicle, std::string_view type, std::initializer_list<Fact> facts = {}) {
    if (chronicle != nullptr) chronicle->push_back({type, facts});
}

}  // namespace aleator
