#include "framework/geometry/lanes.hpp"

#include <gmock/gmock.h>

namespace levelc::geometry {
namespace {

using testing::ElementsAre;

template <class T>
using Eight = std::array<T, lane_count>;

template <class T>
struct Results {
    Eight<T> formula, roots, lesser, chosen, lowest, highest;
    LaneSet below, at_most;
};

template <class T, class Cpu>
Results<T> results_on(Cpu) {
    using Numbers = Lanes<T, Cpu>;
    constexpr Eight<T> first{4, 9, 1, 0, 25, 16, 49, 36}, second{2, 9, 4, 1, 5, 32, 7, 36};
    const Numbers a = Numbers::from(first.data()), b = Numbers::from(second.data());
    Results<T> results{};
    ((a + b) * T{2} - a / b).store(results.formula.data());
    square_root(a).store(results.roots.data());
    least(a, b).store(results.lesser.data());
    if_less(a, b, T{-1}, a).store(results.chosen.data());
    least_of_all(b).store(results.lowest.data());
    greatest_of_all(a).store(results.highest.data());
    results.below = where_less(a, b);
    results.at_most = where_at_most(a, b);
    return results;
}

template <class T>
void expect_plain_arithmetic(const Results<T>& results) {
    EXPECT_THAT(results.formula, ElementsAre(10, 35, 9.75, 2, 55, 95.5, 105, 143));
    EXPECT_THAT(results.roots, ElementsAre(2, 3, 1, 0, 5, 4, 7, 6));
    EXPECT_THAT(results.lesser, ElementsAre(2, 9, 1, 0, 5, 16, 7, 36));
    EXPECT_THAT(results.chosen, ElementsAre(4, 9, -1, -1, 25, -1, 49, 36));
    EXPECT_THAT(results.lowest, testing::Each(1));
    EXPECT_THAT(results.highest, testing::Each(49));
    EXPECT_EQ(results.below, 0b0010'1100U);
    EXPECT_EQ(results.at_most, 0b1010'1110U);
}

template <class T>
void expect_plain_arithmetic_everywhere() {
    expect_plain_arithmetic(results_on<T>(OneAtATime{}));
    expect_plain_arithmetic(results_on<T>(AnyCpu{}));
    expect_plain_arithmetic(with_widest_registers([](auto cpu) { return results_on<T>(cpu); }));
}

TEST(Lanes, DoPlainArithmeticOnFloatsWithEveryKindOfRegister) { expect_plain_arithmetic_everywhere<float>(); }
TEST(Lanes, DoPlainArithmeticOnDoublesWithEveryKindOfRegister) { expect_plain_arithmetic_everywhere<double>(); }

}  // namespace
}  // namespace levelc::geometry
