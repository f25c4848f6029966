// Many integers that behave as one: the vocabulary of scalar.hpp, on the compiler's vector types.
//
// An `Isa` (portable.hpp, avx2.hpp, avx512.hpp) names the register types and supplies the few operations that
// those types lack. This header holds templates only, so that it can be compiled once for each instruction
// set.
#pragma once

#include <array>
#include <cstdint>
#include <type_traits>

#include "core/common/lanes/scalar.hpp"

namespace aleator {

/// Unrolled from the start, so that the compiler keeps each register out of memory.
template <class Isa, int Index = 0, class Visit>
void for_each_register(Visit visit) {
    visit(Index);
    if constexpr (Index + 1 < Isa::kRegisters) for_each_register<Isa, Index + 1>(visit);
}

/// Several registers wide, so that one pass through a loop's bookkeeping serves them all.
template <class T, class Isa>
struct Lanes {
    using Register = std::conditional_t<std::is_signed_v<T>, typename Isa::Signed, typename Isa::Unsigned>;
    using Mask = Lanes<std::int32_t, Isa>;  ///< All ones where it holds.

    static constexpr int kRegisters = Isa::kRegisters;
    static constexpr int kPerRegister = sizeof(Register) / sizeof(T);
    static constexpr int kCount = kRegisters * kPerRegister;

    // NOLINTNEXTLINE(modernize-avoid-c-arrays): std::array would drop the vector attribute
    Register registers[kRegisters];

    Lanes() = default;
    ~Lanes() = default;

    /// Implicit, so that a plain number can stand for the same number in every lane.
    Lanes(T value) {
        for_each_register<Isa>([&](int i) { registers[i] = Register{} + value; });
    }

    // GCC would copy in 16-byte pieces, and each wide load that followed would stall on them.
    Lanes(const Lanes& other) { *this = other; }
    Lanes& operator=(const Lanes& other) {  // NOLINT(bugprone-unhandled-self-assignment)
        for_each_register<Isa>([&](int i) { registers[i] = other.registers[i]; });
        return *this;
    }

    template <class Operation, class... Operands>
    static Lanes map(Operation operation, const Operands&... operands) {
        Lanes result;
        for_each_register<Isa>(
            [&](int i) { result.registers[i] = Register(operation(operands.registers[i]...)); });
        return result;
    }

    static Lanes load(const std::int32_t* from) {
        Lanes result;
        for_each_register<Isa>(
            [&](int i) { result.registers[i] = Register(Isa::load(from + i * kPerRegister)); });
        return result;
    }

    void store(std::int32_t* to) const {
        for_each_register<Isa>(
            [&](int i) { Isa::store(typename Isa::Signed(registers[i]), to + i * kPerRegister); });
    }

    /// 0, 1, 2...
    static Lanes positions() {
        std::array<T, kCount> values{};
        for (int lane = 0; lane < kCount; ++lane) values[lane] = static_cast<T>(lane);
        return load(values.data());
    }

    Lanes& operator+=(const Lanes& other) { return *this = *this + other; }
    Lanes& operator-=(const Lanes& other) { return *this = *this - other; }

#define ALEATOR_LANEWISE(Result, op, register_op)                                         \
    Result operator op(const Lanes& other) const {                                        \
        return Result::map([](auto a, auto b) { return a register_op b; }, *this, other); \
    }
    ALEATOR_LANEWISE(Lanes, +, +)
    ALEATOR_LANEWISE(Lanes, -, -)
    ALEATOR_LANEWISE(Lanes, *, *)
    ALEATOR_LANEWISE(Lanes, &, &)
    ALEATOR_LANEWISE(Lanes, |, |)
    ALEATOR_LANEWISE(Lanes, ^, ^)
    ALEATOR_LANEWISE(Mask, &&, &)
    ALEATOR_LANEWISE(Mask, ||, |)
    ALEATOR_LANEWISE(Mask, ==, ==)
    ALEATOR_LANEWISE(Mask, !=, !=)
    ALEATOR_LANEWISE(Mask, <, <)
    ALEATOR_LANEWISE(Mask, >, >)
    ALEATOR_LANEWISE(Mask, >=, >=)
#undef ALEATOR_LANEWISE

    Lanes operator!() const {
        return map([](auto a) { return ~a; }, *this);
    }
    Lanes operator<<(int bits) const {
        return map([bits](auto a) { return a << bits; }, *this);
    }
    Lanes operator>>(int bits) const {
        return map([bits](auto a) { return a >> bits; }, *this);
    }
};

template <class Isa>
using IntLanes = Lanes<std::int32_t, Isa>;

template <class Isa>
using WordLanes = Lanes<std::uint32_t, Isa>;

template <class Isa>
bool any(const IntLanes<Isa>& values) {
    auto joined = values.registers[0];
    for_each_register<Isa>([&](int i) { joined |= values.registers[i]; });
    return Isa::any(joined);
}

template <class T, class Isa>
Lanes<T, Isa> select(const IntLanes<Isa>& mask, const Lanes<T, Isa>& yes, const Lanes<T, Isa>& no) {
    return Lanes<T, Isa>::map([](auto m, auto a, auto b) { return m < 0 ? a : b; }, mask, yes, no);
}

template <class Isa>
IntLanes<Isa> where(const IntLanes<Isa>& mask, const std::type_identity_t<IntLanes<Isa>>& value) {
    return mask & value;
}

template <class Isa>
IntLanes<Isa> count_if(const IntLanes<Isa>& mask, const IntLanes<Isa>& count) {
    return count - mask;
}

template <class Isa>
IntLanes<Isa> pick_of_eight(const std::array<std::int32_t, 8>& values, const IntLanes<Isa>& indices) {
    return IntLanes<Isa>::map([&values](auto a) { return Isa::pick_of_eight(values.data(), a); }, indices);
}

template <class Isa>
IntLanes<Isa> min(const IntLanes<Isa>& left, const std::type_identity_t<IntLanes<Isa>>& right) {
    return IntLanes<Isa>::map([](auto a, auto b) { return a < b ? a : b; }, left, right);
}

template <class Isa>
IntLanes<Isa> max(const IntLanes<Isa>& left, const std::type_identity_t<IntLanes<Isa>>& right) {
    return IntLanes<Isa>::map([](auto a, auto b) { return a > b ? a : b; }, left, right);
}

template <class Isa>
IntLanes<Isa> as_signed(const WordLanes<Isa>& words) {
    return IntLanes<Isa>::map([](auto a) { return a; }, words);
}

template <class Isa>
WordLanes<Isa> as_unsigned(const IntLanes<Isa>& values) {
    return WordLanes<Isa>::map([](auto a) { return a; }, values);
}

template <class Isa>
WordLanes<Isa> multiply_high(const WordLanes<Isa>& words, std::uint32_t factor) {
    return WordLanes<Isa>::map([factor](auto a) { return Isa::multiply_high(a, factor); }, words);
}

template <class Isa>
WordLanes<Isa> gather(const std::uint32_t* table, const WordLanes<Isa>& indices) {
    return WordLanes<Isa>::map([table](auto a) { return Isa::gather(table, a); }, indices);
}

template <class Isa, class Compute, class... Operands>
IntLanes<Isa> lane_by_lane(const IntLanes<Isa>& mask, Compute compute, const Operands&... operands) {
    using Spread = std::array<std::int32_t, IntLanes<Isa>::kCount>;
    const auto spread = [](const auto& lanes) {
        Spread values;
        lanes.store(values.data());
        return values;
    };
    std::uint64_t bits = 0;
    for_each_register<Isa>([&](int i) {
        bits |= std::uint64_t{Isa::bits(mask.registers[i])} << (i * IntLanes<Isa>::kPerRegister);
    });
    Spread results{};
    [&](const auto&... values) {
        for (; bits != 0; bits &= bits - 1) {
            const int lane = __builtin_ctzll(bits);
            results[lane] = compute(values[lane]...);
        }
    }(spread(operands)...);
    return IntLanes<Isa>::load(results.data());
}

/// Deals lanes into two columns by one mask. Either column needs a register's room to spare.
template <class Isa>
class Partition {
  public:
    explicit Partition(const IntLanes<Isa>& leaving) {
        for_each_register<Isa>([&](int i) {
            bits_[i] = Isa::bits(leaving.registers[i]);
            left_[i + 1] = left_[i] + __builtin_popcount(bits_[i]);
        });
    }

    int leaving() const { return left_.back(); }

    /// Writes the lanes that stay from `kept` upwards, in order, and those that leave from `gone` downwards.
    template <class T>
    void deal(const Lanes<T, Isa>& values, std::int32_t* kept, std::int32_t* gone) const {
        for_each_register<Isa>([&](int i) {
            Isa::deal(typename Isa::Signed(values.registers[i]), bits_[i],
                      kept + (i * IntLanes<Isa>::kPerRegister - left_[i]), gone - left_[i]);
        });
    }

  private:
    std::array<unsigned, Isa::kRegisters> bits_;
    std::array<int, Isa::kRegisters + 1> left_{};
};

}  // namespace aleator
