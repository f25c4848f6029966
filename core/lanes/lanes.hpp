// Many integers that behave as one: the vocabulary of scalar.hpp, on the compiler's vector types.
//
// An `Isa` (portable.hpp, avx2.hpp) names the register types and supplies the few operations that those types
// lack. This header holds templates only, so that it can be compiled once for each instruction set.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "core/lanes/scalar.hpp"

namespace aleator {

/// Several registers wide, so that one pass through a loop's bookkeeping serves them all.
template <class T, class Isa>
struct Lanes {
    using Register = std::conditional_t<std::is_signed_v<T>, typename Isa::Signed, typename Isa::Unsigned>;
    using Mask = Lanes<std::int32_t, Isa>;  ///< All ones where it holds.

    static constexpr int kRegisters = Isa::kRegisters;
    static constexpr int kPerRegister = sizeof(Register) / sizeof(T);
    static constexpr int kCount = kRegisters * kPerRegister;

    Register registers[kRegisters];  // NOLINT(modernize-avoid-c-arrays): std::array drops the vector attribute

    Lanes() = default;

    /// Implicit, so that a plain number can stand for the same number in every lane.
    Lanes(T value) {
        for (Register& part : registers) part = Register{} + value;
    }

    template <class Operation, class... Operands>
    static Lanes map(Operation operation, const Operands&... operands) {
        Lanes result;
        for (int i = 0; i < kRegisters; ++i) result.registers[i] = Register(operation(operands.registers[i]...));
        return result;
    }

    static Lanes load(const T* from) {
        Lanes result;
        for (int i = 0; i < kRegisters; ++i) {
            std::memcpy(&result.registers[i], from + i * kPerRegister, sizeof(Register));
        }
        return result;
    }

    void store(T* to) const {
        for (int i = 0; i < kRegisters; ++i) std::memcpy(to + i * kPerRegister, &registers[i], sizeof(Register));
    }

    /// 0, 1, 2...
    static Lanes positions() {
        std::array<T, kCount> values{};
        for (int lane = 0; lane < kCount; ++lane) values[lane] = static_cast<T>(lane);
        return load(values.data());
    }

    Lanes& operator+=(const Lanes& other) { return *this = *this + other; }
    Lanes& operator-=(const Lanes& other) { return *this = *this - other; }

#define ALEATOR_LANEWISE(Result, op, register_op)                                      \
    Result operator op(const Lanes& other) const {                                     \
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
bool any(const IntLanes<Isa>& mask) {
    auto joined = mask.registers[0];
    for (const auto& part : mask.registers) joined |= part;
    return Isa::bits(joined) != 0;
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
    IntLanes<Isa> result(0);
    for (int i = 0; i < Isa::kRegisters; ++i) {
        for (unsigned bits = Isa::bits(mask.registers[i]); bits != 0; bits &= bits - 1) {
            const int lane = __builtin_ctz(bits);
            result.registers[i][lane] = compute(operands.registers[i][lane]...);
        }
    }
    return result;
}

/// Deals lanes into two columns by one mask. Either column needs a register's room to spare.
template <class Isa>
class Partition {
  public:
    explicit Partition(const IntLanes<Isa>& leaving) {
        for (int i = 0; i < Isa::kRegisters; ++i) {
            bits_[i] = Isa::bits(leaving.registers[i]);
            left_[i + 1] = left_[i] + __builtin_popcount(bits_[i]);
        }
    }

    int leaving() const { return left_.back(); }

    /// Writes the lanes that stay from `kept` upwards, in order, and those that leave from `gone` downwards.
    void deal(const IntLanes<Isa>& values, std::int32_t* kept, std::int32_t* gone) const {
        for (int i = 0; i < Isa::kRegisters; ++i) {
            Isa::deal(values.registers[i], bits_[i], kept + i * IntLanes<Isa>::kPerRegister - left_[i],
                      gone - left_[i]);
        }
    }

  private:
    std::array<unsigned, Isa::kRegisters> bits_;
    std::array<int, Isa::kRegisters + 1> left_{};
};

}  // namespace aleator
