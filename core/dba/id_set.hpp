// Small sets of numbers as bit masks, and short lists, neither of which uses the heap.
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <utility>

#include "core/dba/scenario.hpp"

namespace aleator::dba {

inline constexpr int kNobody = -1;

/// A set of numbers below `Capacity`, which iterates in rising order.
template <int Capacity>
class IdSet {
    static constexpr unsigned kWords = Capacity / 64;
    static_assert(kWords == 1 || kWords == 2 || kWords == 4);
    using Words = std::array<std::uint64_t, kWords>;

  public:
    class Iterator {
      public:
        explicit Iterator(const Words& words) : words_(&words), bits_(words[0]) {}

        int operator*() const {
            const int id = static_cast<int>(base_) + std::countr_zero(bits_);
            if (id < 0 || id >= Capacity) __builtin_unreachable();
            return id;
        }
        void operator++() { bits_ &= bits_ - 1; }
        /// Moves on to the next word that has members, if this one has no more.
        [[gnu::always_inline]] bool operator==(std::default_sentinel_t /*end*/) {
            if (bits_ != 0) [[likely]]
                return false;
            if constexpr (kWords > 1) {
                if (base_ == 0 && next_word()) return false;
            }
            if constexpr (kWords > 2) {
                // Few battles have more than 128 elements in all.
                if (((*words_)[2] | (*words_)[3]) == 0) [[likely]]
                    return true;
                while (base_ != 64 * (kWords - 1)) {
                    if (next_word()) return false;
                }
            }
            return true;
        }

      private:
        bool next_word() {
            base_ += 64;
            bits_ = (*words_)[base_ / 64];
            return bits_ != 0;
        }

        const Words* words_;
        std::uint64_t bits_;
        unsigned base_ = 0;
    };

    IdSet() = default;
    IdSet(std::initializer_list<int> ids) {
        for (const int id : ids) add(id);
    }

    static IdSet below(std::size_t count) {
        IdSet ids;
        for (int id = 0; std::cmp_less(id, count); ++id) ids.add(id);
        return ids;
    }

    bool has(int id) const { return (words_[word(id)] & bit(id)) != 0; }
    void add(int id) { words_[word(id)] |= bit(id); }
    void drop(int id) { words_[word(id)] &= ~bit(id); }
    void toggle(int id) { words_[word(id)] ^= bit(id); }
    void set(int id, bool present) {
        words_[word(id)] = (words_[word(id)] & ~bit(id)) | (present ? bit(id) : 0);
    }

    bool any() const {
        std::uint64_t all = 0;
        for (const std::uint64_t bits : words_) all |= bits;
        return all != 0;
    }
    bool empty() const { return !any(); }
    /// Baseline x86-64 has no instruction that counts bits, and `std::popcount` would call a library.
    int size() const {
        int count = 0;
        for (std::uint64_t bits : words_) {
            bits -= bits >> 1 & 0x5555'5555'5555'5555;
            bits = (bits & 0x3333'3333'3333'3333) + (bits >> 2 & 0x3333'3333'3333'3333);
            count += static_cast<int>(
                ((bits + (bits >> 4)) & 0x0F0F'0F0F'0F0F'0F0F) * 0x0101'0101'0101'0101 >> 56);
        }
        return count;
    }
    /// The set must not be empty.
    int first() const {
        assert(any());
        unsigned at = 0;
        while (at + 1 < kWords && words_[at] == 0) ++at;
        return static_cast<int>(64 * at) + std::countr_zero(words_[at]);
    }
    int nth(int position) const {
        for (const int id : *this) {
            if (position-- == 0) return id;
        }
        return kNobody;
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
        for (auto member = begin(); member != end(); ++member) {
            if (holds(*member)) return true;
        }
        return false;
    }

    /// The members that can be reached from `seed`, each of which is shown once to `links`, which gives its
    /// neighbours. Neighbours mostly share a word, and are followed there without touching the rest.
    template <class Links>
    IdSet reached_from(int seed, const Links& links) const {
        IdSet unseen = *this;
        IdSet linked;
        for (int next = seed;; next = linked.first()) {
            const unsigned here = word(next);
            std::uint64_t left = unseen.words_[here];
            for (std::uint64_t pending = bit(next); pending != 0;) {
                left &= ~pending;
                const IdSet& neighbours = links(static_cast<int>(64 * here) + std::countr_zero(pending));
                linked |= neighbours;
                pending = (pending & (pending - 1)) | (neighbours.words_[here] & left);
            }
            unseen.words_[here] = left;
            linked &= unseen;
            if (linked.empty()) return *this - unseen;
        }
    }

    IdSet& operator&=(const IdSet& other) {
        return combine(other, [](auto a, auto b) { return a & b; });
    }
    IdSet& operator|=(const IdSet& other) {
        return combine(other, [](auto a, auto b) { return a | b; });
    }
    IdSet& operator^=(const IdSet& other) {
        return combine(other, [](auto a, auto b) { return a ^ b; });
    }
    IdSet& operator-=(const IdSet& other) {
        return combine(other, [](auto a, auto b) { return a & ~b; });
    }
    friend IdSet operator&(IdSet a, const IdSet& b) { return a &= b; }
    friend IdSet operator|(IdSet a, const IdSet& b) { return a |= b; }
    friend IdSet operator-(IdSet a, const IdSet& b) { return a -= b; }
    bool operator==(const IdSet& other) const { return ((*this - other) | (other - *this)).empty(); }

  private:
    /// Two words at a time, which compilers do not reliably find for themselves.
    template <class Operation>
    IdSet& combine(const IdSet& other, const Operation& operation) {
        using Pair = std::uint64_t __attribute__((vector_size(16)));
        for (unsigned i = 0; i + 1 < kWords; i += 2) {
            Pair own;
            Pair others;
            std::memcpy(&own, &words_[i], sizeof own);
            std::memcpy(&others, &other.words_[i], sizeof others);
            own = operation(own, others);
            std::memcpy(&words_[i], &own, sizeof own);
        }
        if constexpr (kWords % 2 == 1) words_.back() = operation(words_.back(), other.words_.back());
        return *this;
    }

    static unsigned word(int id) { return static_cast<unsigned>(id) / 64; }
    static std::uint64_t bit(int id) { return std::uint64_t{1} << (static_cast<unsigned>(id) % 64); }

    alignas(kWords > 1 ? 16 : 8) Words words_{};
};

/// A list with a fixed amount of room. Only the items in use are ever built or copied.
template <class T, std::size_t Capacity>
class ShortList {
  public:
    ShortList() {}  // NOLINT(modernize-use-equals-default): leaves the items unbuilt.
    ShortList(const ShortList& other) { *this = other; }
    ShortList& operator=(const ShortList& other) {
        static_assert(std::is_trivially_copyable_v<T>);
        size_ = other.size_;
        if (this != &other) std::memcpy(begin(), other.begin(), size_ * sizeof(T));
        return *this;
    }

    void assign(std::size_t count, const T& item) {
        assert(count <= Capacity);
        size_ = count;
        std::uninitialized_fill_n(begin(), count, item);
    }
    void push_back(const T& item) {
        assert(size_ < items_.size());
        std::construct_at(&items_[size_++], item);
    }
    void clear() { size_ = 0; }
    void erase(T* item) { *item = items_[--size_]; }  ///< The last item takes its place.

    int size() const { return static_cast<int>(size_); }
    bool empty() const { return size_ == 0; }
    T& operator[](std::size_t position) { return items_[position]; }
    const T& operator[](std::size_t position) const { return items_[position]; }
    T* begin() { return items_.data(); }
    T* end() { return items_.data() + size_; }
    const T* begin() const { return items_.data(); }
    const T* end() const { return items_.data() + size_; }

  private:
    union {
        std::array<T, Capacity> items_;
    };
    std::size_t size_ = 0;
};

}  // namespace aleator::dba
