// Arithmetic on eight numbers at a time, in the widest registers that the processor has:
//
//     with_widest_registers([&]<class Cpu>(Cpu) {
//         const Floats<Cpu> x = Floats<Cpu>::from(xs);
//         positive = where_less(0.0F, x * x - 1.0F);
//     });
//
// Each lane gets exactly the IEEE operation that a plain loop would give it, so no result depends on the processor.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <utility>

#if defined(__GNUC__) && defined(__x86_64__)
#include <immintrin.h>
#endif

namespace levelc::geometry {

inline constexpr std::size_t lane_count = 8;

/// A bit for each lane, or for each of several groups of lanes.
using LaneSet = unsigned;

/// Calls `visit(lane)` in ascending order.
template <class Visit>
void each_lane(LaneSet lanes, const Visit& visit) {
    for (; lanes != 0; lanes &= lanes - 1)
        visit(static_cast<std::size_t>(std::countr_zero(lanes)));
}

// A kind of processor names the register that holds numbers of a type, and has the operations that cross lanes. GCC
// makes slow code of those unless their own function is compiled for the processor.

/// For compilers that have no vector types.
struct OneAtATime {
    template <class T>
    using Register = T;

    template <class T>
    static void fill(T& lanes, T value) {
        lanes = value;
    }
    static LaneSet bits_of(bool comparison) { return comparison ? 1 : 0; }
};

#ifdef __GNUC__
template <std::size_t Bytes>
struct VectorRegisters {
    template <class T>
    using Register [[gnu::vector_size(Bytes)]] = T;
};

/// SSE2 or NEON, which every 64-bit processor has.
struct AnyCpu : VectorRegisters<16> {
    template <class Part, class T>
    static void fill(Part& lanes, T value) {
        lanes = value - Part{};
    }

    template <std::size_t... Order, class Part>
    static void permute(Part& lanes, const Part& from) {
        lanes = Part{from[Order]...};
    }

    template <class Comparison>
    static LaneSet bits_of(const Comparison& comparison) {
#ifdef __x86_64__
        if constexpr (sizeof comparison[0] == sizeof(float))
            return _mm_movemask_ps(reinterpret_cast<__m128>(comparison));
        else
            return _mm_movemask_pd(reinterpret_cast<__m128d>(comparison));
#else
        LaneSet bits = 0;
        for (unsigned lane = 0; lane < sizeof comparison / sizeof comparison[0]; ++lane)
            bits |= static_cast<LaneSet>(comparison[lane]) & 1U << lane;
        return bits;
#endif
    }
};
#else
using AnyCpu = OneAtATime;
#endif

#if defined(__GNUC__) && defined(__x86_64__)
struct Avx2 : VectorRegisters<32> {
    template <class Part, class T>
    [[gnu::target("avx2")]] static void fill(Part& lanes, T value) {
        lanes = value - Part{};
    }

    template <std::size_t... Order, class Part>
    [[gnu::target("avx2")]] static void permute(Part& lanes, const Part& from) {
        lanes = Part{from[Order]...};
    }

    template <class Comparison>
    [[gnu::target("avx2")]] static LaneSet bits_of(const Comparison& comparison) {
        if constexpr (sizeof comparison[0] == sizeof(float))
            return _mm256_movemask_ps(reinterpret_cast<__m256>(comparison));
        else
            return _mm256_movemask_pd(reinterpret_cast<__m256d>(comparison));
    }
};

/// Everything that `work` calls is inlined here, and so compiled for AVX2. No shared copy of a function is.
template <class Work>
[[gnu::target("avx2,bmi"), gnu::flatten]] auto with_avx2(const Work& work) {
    return work(Avx2{});
}
#endif

/// Returns `work(cpu)`. It should be a small loop, since it is compiled twice with all that it calls.
template <class Work>
auto with_widest_registers(const Work& work) {
#if defined(__GNUC__) && defined(__x86_64__)
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi"))
        return with_avx2(work);
#endif
    return work(AnyCpu{});
}

/// For local variables only. What is stored is an array of plain numbers.
template <class T, class Cpu>
class Lanes {
public:
    Lanes() = default;
    Lanes(const Lanes&) = default;
    Lanes& operator=(const Lanes&) = default;
    /// With a destructor it is always passed in memory, so code for AVX2 and code without it agree on where it is.
    ~Lanes() {}  // NOLINT(modernize-use-equals-default)

    /// A number stands for itself in every lane.
    Lanes(T value) {
        each_part([&](std::size_t i) { Cpu::fill(parts_[i], value); });
    }

    static Lanes from(const T* values) {
        Lanes lanes;
        each_part([&](std::size_t i) { std::memcpy(&lanes.parts_[i], values + i * width, part_bytes); });
        return lanes;
    }

    void store(T* values) const {
        each_part([&](std::size_t i) { std::memcpy(values + i * width, &parts_[i], part_bytes); });
    }

    friend Lanes operator+(const Lanes& a, const Lanes& b) {
        return combined(a, b, [](Part& sum, const Part& x, const Part& y) { sum = x + y; });
    }
    friend Lanes operator-(const Lanes& a, const Lanes& b) {
        return combined(a, b, [](Part& difference, const Part& x, const Part& y) { difference = x - y; });
    }
    friend Lanes operator*(const Lanes& a, const Lanes& b) {
        return combined(a, b, [](Part& product, const Part& x, const Part& y) { product = x * y; });
    }
    friend Lanes operator/(const Lanes& a, const Lanes& b) {
        return combined(a, b, [](Part& quotient, const Part& x, const Part& y) { quotient = x / y; });
    }

    friend Lanes square_root(const Lanes& a) {
        std::array<T, lane_count> values;  // compilers turn this loop into vector arithmetic
        a.store(values.data());
        for (T& value : values)
            value = std::sqrt(value);
        return from(values.data());
    }

    /// These two give `b` where either is not a number.
    friend Lanes least(const Lanes& a, const Lanes& b) {
        return combined(a, b, [](Part& result, const Part& x, const Part& y) { result = x < y ? x : y; });
    }
    friend Lanes greatest(const Lanes& a, const Lanes& b) {
        return combined(a, b, [](Part& result, const Part& x, const Part& y) { result = x > y ? x : y; });
    }

    /// In every lane, the least of them all, or the greatest.
    friend Lanes least_of_all(const Lanes& a) {
        return a.folded([](const Lanes& x, const Lanes& y) { return least(x, y); });
    }
    friend Lanes greatest_of_all(const Lanes& a) {
        return a.folded([](const Lanes& x, const Lanes& y) { return greatest(x, y); });
    }

    T first() const {
        if constexpr (width == 1)
            return parts_[0];
        else
            return parts_[0][0];
    }

    /// `a < b ? then : otherwise`.
    friend Lanes if_less(const Lanes& a, const Lanes& b, const Lanes& then, const Lanes& otherwise) {
        Lanes result;
        each_part([&](std::size_t i) {
            result.parts_[i] = a.parts_[i] < b.parts_[i] ? then.parts_[i] : otherwise.parts_[i];
        });
        return result;
    }

    friend LaneSet where_less(const Lanes& a, const Lanes& b) {
        LaneSet lanes = 0;
        each_part([&](std::size_t i) { lanes |= Cpu::bits_of(a.parts_[i] < b.parts_[i]) << (i * width); });
        return lanes;
    }
    friend LaneSet where_at_most(const Lanes& a, const Lanes& b) {
        LaneSet lanes = 0;
        each_part([&](std::size_t i) { lanes |= Cpu::bits_of(a.parts_[i] <= b.parts_[i]) << (i * width); });
        return lanes;
    }

private:
    using Part = typename Cpu::template Register<T>;
    static constexpr std::size_t part_bytes = sizeof(Part), width = part_bytes / sizeof(T),
                                 part_count = lane_count / width;

    /// Written out by the compiler, so that the parts can stay in registers.
    template <class Visit>
    static void each_part(const Visit& visit) {
        [&]<std::size_t... I>(std::index_sequence<I...>) { (visit(I), ...); }(std::make_index_sequence<part_count>());
    }

    template <class Operation>
    static Lanes combined(const Lanes& a, const Lanes& b, const Operation& operation) {
        Lanes result;
        each_part([&](std::size_t i) { operation(result.parts_[i], a.parts_[i], b.parts_[i]); });
        return result;
    }

    /// Each lane changes places with the one whose number differs in this bit.
    template <std::size_t Bit>
    Lanes swapped() const {
        Lanes result;
        each_part([&](std::size_t i) {
            if constexpr (Bit >= width)
                result.parts_[i] = parts_[i ^ (Bit / width)];
            else
                [&]<std::size_t... I>(std::index_sequence<I...>) {
                    Cpu::template permute<(I ^ Bit)...>(result.parts_[i], parts_[i]);
                }(std::make_index_sequence<width>());
        });
        return result;
    }

    template <class Operation>
    Lanes folded(const Operation& operation) const {
        const Lanes halves = operation(*this, swapped<4>()), quarters = operation(halves, halves.template swapped<2>());
        return operation(quarters, quarters.template swapped<1>());
    }

    Part parts_[part_count];
};

template <class Cpu>
using Floats = Lanes<float, Cpu>;
template <class Cpu>
using Doubles = Lanes<double, Cpu>;

}  // namespace levelc::geometry
