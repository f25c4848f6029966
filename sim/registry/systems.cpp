// The one list of systems. Each `declare` is in sim/NAME/declare.cpp.
#include "sim/registry/registry.hpp"

// clang-format off
#ifdef __EMSCRIPTEN__
#define ALEATOR_SYSTEMS(EACH) EACH(ars, declare) EACH(dba, declare)
#else
#define ALEATOR_SYSTEMS(EACH) \
    EACH(ars, declare) \
    EACH(dba, declare) \
    EACH(conquest, declare) \
    EACH(emperors, declare) \
    EACH(excidio, declare) \
    EACH(britannia, declare) \
    EACH(britannia, declare_battle)
// clang-format on
#endif

namespace aleator {

#define ALEATOR_PROTOTYPE(space, function) \
    namespace space {                      \
    SystemType function();                 \
    }
ALEATOR_SYSTEMS(ALEATOR_PROTOTYPE)

const std::vector<SystemType>& system_types() {
#define ALEATOR_CALL(space, function) space::function(),
    static const std::vector<SystemType> types{ALEATOR_SYSTEMS(ALEATOR_CALL)};
    return types;
}

}  // namespace aleator
