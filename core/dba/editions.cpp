// An edition or a preset is a file in data/, which the build puts in dba_data.hpp. Each has the keys of a
// scenario's `rules`, and gives what it changes in the first edition.
#include <algorithm>

#include "core/common/json/json.hpp"
#include "core/dba/rules.hpp"
#include "dba_data.hpp"

namespace aleator::dba {
namespace {

struct Amended {
    Rules rules;

    Fields fields() { return rules.amendable_fields(); }
};

Rules amended(Rules rules, std::string_view name) {
    const auto is_named = [&](const DataFile& file) { return file.name == name; };
    return from_json(std::ranges::find_if(kDataFiles, is_named)->text, Amended{std::move(rules)}).rules;
}

}  // namespace

Rules default_rules(Edition edition, Preset preset) {
    static const Rules first = amended({}, name_of(Edition::v1_1));
    Rules rules = amended(edition == Edition::v1_1 ? first : amended(first, name_of(edition)),
                          name_of(unfitted(preset)));
    if (unfitted(preset) != preset) rules = amended(std::move(rules), name_of(preset));
    rules.edition = edition;
    rules.preset = preset;
    return rules;
}

}  // namespace aleator::dba
