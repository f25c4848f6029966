// Small sets of numbers as bit masks, and short lists, neither of which uses the heap.
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>

#include "core/dba/scenario.hpp"

namespace aleator::dba {

/// A set of numbers below `Capacity`, which iterates in rising order.
template <int Capacity>
class IdSet {
    static constexpr unsigned kWords = Capacity / 64;
    using Words = std::array<std::uint64_t, kWords>;

  public:
    class Iterator {
      public:
        explicit Iterator(const Words& words) : words_(&words), bits_(words[0]) { settle(); }

        int operator*() const { return static_cast<int>(word_ * 64) + std::countr_zero(bits_); }
        void operator++() {
            bits_ &= bits_ - 1;
            settle();
        }
        bool operator==(std::default_sentinel_t /*end*/) const { return bits_ == 0; }

      private:
        void settle() {
            while (bits_ == 0 && word_ + 1 < kWords) bits_ = (*words_)[++word_];
        }

        const Words* words_;
        std::uint64_t bits_;
        unsigned word_ = 0;
    };

    IdSet() = default;
    IdSet(std::initializer_list<int> ids) {
        for (const int id : ids) add(id);
    }

    bool has(int id) const { return (words_[word(id)] & bit(id)) != 0; }
    void add(int id) { words_[word(id)] |= bit(id); }
    void drop(int id) { words_[word(id)] &= ~bit(id); }
    void toggle(int id) { words_[word(id)] ^= bit(id); }
    void set(int id, bool present) { present ? add(id) : drop(id); }

    bool any() const {
        std::uint64_t all = 0;
        for (const std::uint64_t bits : words_) all |= bits;
        return all != 0;
    }
    bool empty() const { return !any(); }
    int size() const {
        int count = 0;
        for (const std::uint64_t bits : words_) count += bits == 0 ? 0 : std::popcount(bits);
        return count;
    }
    int first() const {
        assert(any());
        return *begin();
    }

    int nth(int position) const {
        auto member = begin();
        for (; position > 0; --position) ++member;
        return *member;
    }

    Iterator begin() const { return Iterator(words_); }
    std::default_sentinel_t end() const { return {}; }

    template <class Predicate>
    IdSet where(const Predicate& holds) const {
        IdSet chosen;
        for (const int id : *this) {
            if (holds(id)) chosen.add(id);
        }
        return chosen;
    }

    template <class Predicate>
    bool any_of(const Predicate& holds) const {
        auto member = begin();
        while (member != end() && !holds(*member)) ++member;
        return member != end();
    }

    IdSet& operator&=(const IdSet& other) {
        for (unsigned i = 0; i < kWords; ++i) words_[i] &= other.words_[i];
        return *this;
    }
    IdSet& operator|=(const IdSet& other) {
        for (unsigned i = 0; i < kWords; ++i) words_[i] |= other.words_[i];
        return *this;
    }
    IdSet& operator-=(const IdSet& other) {
        for (unsigned i = 0; i < kWords; ++i) words_[i] &= ~other.words_[i];
        return *this;
    }
    friend IdSet operator&(IdSet a, const IdSet& b) { return a &= b; }
    friend IdSet operator|(IdSet a, const IdSet& b) { return a |= b; }
    friend IdSet operator-(IdSet a, const IdSet& b) { return a -= b; }
    bool operator==(const IdSet&) const = default;

  private:
    static unsigned word(int id) { return static_cast<unsigned>(id) / 64; }
    static std::uint64_t bit(int id) { return std::uint64_t{1} << (static_cast<unsigned>(id) % 64); }

    Words words_{};
};

inline constexpr int kMaxElements = 2 * kMaxElementsPerSide;
inline constexpr int kMaxCommands = 2 * kMaxCommandsPerSide;
inline constexpr int kNobody = -1;

using ElementSet = IdSet<kMaxElements>;
using MarkerSet = IdSet<kMaxMarkers>;

template <class T>
using ByElement = std::array<T, kMaxElements>;

/// A list with room for one item for each element of a side.
template <class T>
class SideList {
  public:
    void push_back(const T& item) {
        assert(size_ < items_.size());
        items_[size_++] = item;
    }
    void erase(T* item) { *item = items_[--size_]; }  ///< The last item takes its place.
    void clear() { size_ = 0; }

    int size() const { return static_cast<int>(size_); }
    bool empty() const { return size_ == 0; }
    T& operator[](int position) { return items_[position]; }
    const T& operator[](int position) const { return items_[position]; }
    T* begin() { return items_.data(); }
    T* end() { return items_.data() + size_; }
    const T* begin() const { return items_.data(); }
    const T* end() const { return items_.data() + size_; }

  private:
    std::array<T, kMaxElementsPerSide> items_;
    std::size_t size_ = 0;
};

/// The members in rising order of `key`, and of id where keys are equal.
template <class Key>
SideList<int> sorted_by(const ElementSet& members, const Key& key) {
    SideList<int> list;
    for (const int id : members) {
        list.push_back(id);
        for (int i = list.size() - 1; i > 0 && key(id) < key(list[i - 1]); --i)
            std::swap(list[i], list[i - 1]);
    }
    return list;
}

}  // namespace aleator::dba
