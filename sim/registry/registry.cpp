#include "sim/registry/registry.hpp"

#include "core/common/json/json.hpp"

namespace aleator {

namespace {

struct Description {
    struct Callable {
        std::string_view name;
        Function::Owner owner{};
        Function::Signature signature;

        Fields fields() {
            return fields_of("name"_key(name), "owner"_key(owner), "takes"_key(signature.takes),
                             "gives"_key(signature.gives));
        }
    };

    Catalogue catalogue;
    Named<std::string> aliases{};
    Named<std::string> constants{};
    std::vector<Callable> functions{};

    Fields fields() {
        return fields_of(flattened(catalogue), "aliases"_key(aliases), "constants"_key(constants),
                         "functions"_key(functions));
    }
};

}  // namespace

const SystemType& system_type(std::string_view name) {
    std::string names;
    for (const SystemType& type : system_types()) {
        if (type.name == name) return type;
        names.append(names.empty() ? "" : ", ").append(type.name);
    }
    Path("system").refuse(to_json(name) + " is not known", "use one of: " + names);
}

std::shared_ptr<const AnySystem> compile_json(std::string_view json, VectorPath path) {
    const SystemType& type = system_type(text_at(json, "system"));
    return type.compile(type, json, path);
}

std::string describe(const SystemType& type) {
    Description all{Catalogue(*type.scenario)};
    for (const auto& [name, enter] : type.types) all.aliases.emplace_back(name, enter(all.catalogue));
    for (const Function& constant : type.constants)
        all.constants.emplace_back(constant.name, constant.describe(all.catalogue).gives);
    for (const Function& function : type.functions)
        all.functions.push_back({function.name, function.owner, function.describe(all.catalogue)});
    return to_json(all);
}

}  // namespace aleator
