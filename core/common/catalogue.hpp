// A description of some types, from which Python makes its own.
#pragma once

#include <map>
#include <string>
#include <typeindex>
#include <vector>

#include "core/common/schema.hpp"

namespace aleator {

class Catalogue {
  public:
    struct Member {
        std::string key;
        std::string type;
        std::string usual;  ///< It is its default as JSON, or empty if the key is required.
        bool percent = false;
        std::vector<std::int64_t> range{};  ///< It has the least and the most, or nothing.

        Fields fields() {
            return fields_of("key"_key(key), "type"_key(type), "default"_key(usual), "percent"_key(percent),
                             "range"_key(range));
        }
    };

    /// A struct has members, an enum has names, and a tagged variant has alternatives.
    struct Entry {
        std::vector<Member> members{};
        std::vector<std::string> names{};
        std::vector<std::string> alternatives{};

        Fields fields() {
            return fields_of("members"_key(members), "names"_key(names), "alternatives"_key(alternatives));
        }
    };

    /// Types from outside the namespace of `home` are named after their own, as `DbaRules` is.
    explicit Catalogue(const std::type_info& home);

    /// A type such as `list[Army] | None`, whose structs and enums it enters. It changes `sample`.
    std::string describe(const Field& sample);

    Fields fields() { return fields_of("types"_key(entries_)); }

  private:
    std::string describe_table(const Field& sample);
    std::vector<Member> members_of(const Field& sample);
    std::string enter(const std::type_info& id, const std::function<Entry()>& make);

    std::string home_;
    std::map<std::type_index, std::string> names_;
    Named<Entry> entries_;
};

}  // namespace aleator
