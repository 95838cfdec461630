#include <levelc/bytes.hpp>
#include <levelc/contract.hpp>
#include <levelc/encoding.hpp>
#include <levelc/entity.hpp>
#include <levelc/file_names.hpp>
#include <levelc/json.hpp>
#include <levelc/parallel.hpp>

#include <gmock/gmock.h>

#include "tests/support/fake_context.hpp"

namespace levelc::test {
namespace {

using namespace std::string_view_literals;

TEST(Text, ANumberIsAWholeFiniteToken) {
    EXPECT_EQ(parse_number("+00064.5"), 64.5);
    EXPECT_EQ(parse_number("-.5e-001"), -0.05);
    for (const char* junk : {"", "0,5", "1x", "nan", "inf", "1e999", "+-1"})
        EXPECT_FALSE(parse_number(junk)) << junk;
}

TEST(Text, NumbersAreWrittenWithoutExponentOrNegativeZero) {
    EXPECT_EQ(concat(1e-7, ' ', -0.0, ' ', 0.1F, ' ', 12U), "0.0000001 0 0.1 12");
}

TEST(Encoding, WhatIsNotUtf8IsLatin1) {
    EXPECT_EQ(to_utf8("caf\xC3\xA9"), "caf\xC3\xA9");
    EXPECT_EQ(to_utf8("caf\xE9"), "caf\xC3\xA9");
    EXPECT_FALSE(is_utf8("\xED\xA0\x80"));  // a surrogate
    EXPECT_FALSE(is_utf8("\xE0\x80\x80"));  // overlong
}

TEST(Encoding, Utf16IsConvertedInEitherByteOrder) {
    std::string storage;
    EXPECT_EQ(plain_text("\xFF\xFEh\0\xAC\x20\x3D\xD8\x00\xDE"sv, storage), "h\u20AC\U0001F600");
    EXPECT_EQ(plain_text("\0h\0i"sv, storage), "hi");
    EXPECT_EQ(plain_text("\xEF\xBB\xBFhi", storage), "hi");
}

TEST(Encoding, EveryKindOfLineEndEndsALine) {
    std::vector<std::string_view> lines;
    for (std::string_view text = "a\rb\r\nc\n\nd"; !text.empty();)
        lines.push_back(take_text_line(text));
    EXPECT_THAT(lines, testing::ElementsAre("a", "b", "c", "", "d"));
}

TEST(FileNames, AreValidOnWindows) {
    EXPECT_EQ(portable_file_name("*water: 1"), "_water__1");
    EXPECT_EQ(portable_file_name("Con.tar.gz"), "_Con.tar.gz");
    EXPECT_EQ(portable_file_name("lpt1"), "_lpt1");
    EXPECT_EQ(portable_file_name("console.png"), "console.png");
    EXPECT_EQ(portable_file_name(".."), ".._");
}

TEST(Contracts, AreCheckedInTheTests) { EXPECT_THROW(LEVELC_ASSERT(concat(1) == "2"), std::logic_error); }

TEST(Bytes, ReadingPastTheEndNamesTheOffset) {
    ByteReader reader("\x01\x02\x03", 7);
    EXPECT_EQ((reader.get<std::uint16_t, std::endian::big>()), 0x0102);
    EXPECT_EQ(error_of([&] { reader.get<std::uint16_t>(); }).origin, at_offset(7, 2));
}

TEST(Json, UsersTextStaysText) {
    JsonWriter json;
    json.open('{').field("a\"", "\n\\\xFF").key("b").open('[').value(1.5).value(true).close().close();
    EXPECT_EQ(json.text(), "{\"a\\\"\":\"\\u000a\\\\\xC3\xBF\",\"b\":[1.5,true]}");
}

TEST(Entity, ALightsMangleIsYawThenUpwardPitch) {
    const Vec3 forward = forward_of(angles_of({.class_name = "light", .properties = {{"mangle", "90 30 0"}}}));
    EXPECT_LT(length(forward - Vec3{0, std::sqrt(0.75), 0.5}), 1e-12);
}

TEST(Parallel, EachHelperThreadGoesToThePlacer) {
    static int placed = 0;
    thread_placer = [](std::jthread& helper) { placed += helper.joinable() ? 1 : 0; };
    parallel_for(100, 4, 1, [](std::size_t) {});
    thread_placer = nullptr;
    EXPECT_EQ(placed, 3);
}

TEST(ThreadPool, KeepsItsThreadsFromOneStepToTheNext) {
    static std::atomic<int> threads = 0;
    std::atomic<std::size_t> sum = 0;
    {
        const ThreadPool pool;
        for (int step = 0; step < 50; ++step) {
            parallel_for(100, 3, 1, [&](std::size_t i) {
                thread_local bool is_counted = false;
                threads += std::exchange(is_counted, true) ? 0 : 1;
                std::this_thread::yield();
                sum += i;
            });
            std::this_thread::sleep_for(
                std::chrono::milliseconds(step % 25 == 0 ? 10 : 0));  // so that they fall asleep
        }
    }
    EXPECT_LE(threads, 3);
    EXPECT_EQ(sum, 50 * 4950U);
}

TEST(SideBySide, KeepsItsOwnTaskOnTheCallingThread) {
    for (const unsigned jobs : {1U, 2U}) {
        std::thread::id own, other;
        side_by_side(jobs, [&] { own = std::this_thread::get_id(); }, [&] { other = std::this_thread::get_id(); });
        EXPECT_EQ(own, std::this_thread::get_id());
        EXPECT_NE(other, std::thread::id());
        EXPECT_EQ(other == own, jobs == 1);
    }
}

TEST(SideBySide, FailsAsTheTasksWouldOneAfterTheOther) {
    const auto failing = [](const char* code) { return [code] { throw Error({}, code, ""); }; };
    for (const unsigned jobs : {1U, 2U}) {
        EXPECT_EQ(error_of([&] { side_by_side(jobs, failing("own"), failing("other")); }).code, "own");
        EXPECT_EQ(error_of([&] { side_by_side(jobs, [] {}, failing("other")); }).code, "other");
    }
}

TEST(Parallel, TheLowestFailureWins) {
    const auto fail_from_ten = [](std::size_t i) {
        if (i >= 10)
            throw Error({}, concat(i), "");
    };
    EXPECT_EQ(error_of([&] { parallel_for(1000, 4, 3, fail_from_ten); }).code, "10");
}

}  // namespace
}  // namespace levelc::test
