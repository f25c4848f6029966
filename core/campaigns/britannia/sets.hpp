// Sets of places, nations, turns and leaders, with a bit for each member.
#pragma once

#include <bit>
#include <cstdint>

namespace aleator::britannia {

using Set = std::uint64_t;
using Places = Set;
using Nations = Set;
using Turns = Set;  ///< Turns are numbered from 1.

inline constexpr Set kAll = ~Set{0};

constexpr Set bit(int member) { return Set{1} << member; }
constexpr Set up_to(int last) { return kAll >> (63 - last); }
constexpr bool has(Set set, int member) { return (set >> member & 1U) != 0; }
constexpr int first_of(Set set) { return std::countr_zero(set); }
constexpr int size_of(Set set) { return std::popcount(set); }
constexpr void put(Set& set, int member, bool is_in) { set = is_in ? set | bit(member) : set & ~bit(member); }

/// `for (const int place : Each{places})` goes through a set from its lowest member.
struct Each {
    Set left;

    Each begin() const { return *this; }
    static Each end() { return {0}; }
    int operator*() const { return first_of(left); }
    void operator++() { left &= left - 1; }
    bool operator==(const Each&) const = default;
};

template <class Test>
Set those_of(Set some, Test test) {
    Set found = 0;
    for (const int member : Each{some}) found |= test(member) ? bit(member) : 0;
    return found;
}

/// The first of these with the highest score.
template <class Score>
int best_of(Set some, Score score) {
    int best = first_of(some);
    auto highest = score(best);
    for (const int other : Each{some & (some - 1)}) {
        if (const auto found = score(other); found > highest) {
            best = other;
            highest = found;
        }
    }
    return best;
}

}  // namespace aleator::britannia
