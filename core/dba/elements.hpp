// Sets and lists of a battle's elements.
//
// Whatever uses them is compiled twice, each time in a namespace of its own: with room for the largest
// battle, and with room for 64 elements and 64 markers, where a set is one word. The two play alike.
#pragma once

#include <algorithm>

#include "core/dba/id_set.hpp"

#ifdef ALEATOR_DBA_UP_TO_64
#define ALEATOR_DBA_ROOM up_to_64
#else
#define ALEATOR_DBA_ROOM up_to_256
#endif

namespace aleator::dba::inline ALEATOR_DBA_ROOM {

#ifdef ALEATOR_DBA_UP_TO_64
inline constexpr int kMaxElements = 64;
#else
inline constexpr int kMaxElements = 2 * kMaxElementsPerSide;
#endif
inline constexpr int kMaxCommands = 2 * kMaxCommandsPerSide;

using ElementSet = IdSet<kMaxElements>;
using MarkerSet = IdSet<std::min(kMaxMarkers, kMaxElements)>;

template <class T>
using ByElement = std::array<T, kMaxElements>;
template <class T>
using SideList = ShortList<T, std::min(kMaxElementsPerSide, kMaxElements)>;
template <class T>
using ElementList = ShortList<T, kMaxElements>;

/// The members in rising order of `key`, and of id where keys are equal.
template <class Key>
SideList<int> sorted_by(const ElementSet& members, const Key& key) {
    SideList<int> list;
    SideList<decltype(key(0))> keys;
    for (const int id : members) {
        list.push_back(id);
        keys.push_back(key(id));
        for (int i = list.size() - 1; i > 0 && keys[i] < keys[i - 1]; --i) {
            std::swap(keys[i], keys[i - 1]);
            std::swap(list[i], list[i - 1]);
        }
    }
    return list;
}

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
