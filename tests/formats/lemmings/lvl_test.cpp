#include <gmock/gmock.h>
#include <levelc/bytes.hpp>

#include <random>

#include "formats/lvl/ground.hpp"
#include "formats/lvl/level.hpp"
#include "tests/support/fake_context.hpp"
#include "tests/support/workspace.hpp"

namespace levelc::lvl {
namespace {

using test::error_of;

std::string from_hex(std::string_view hex) {
    std::string bytes;
    for (const std::string_view pair : split(hex))
        bytes += static_cast<char>(std::stoi(std::string(pair), nullptr, 16));
    return bytes;
}

TEST(Lvl, DecodesEachKindOfRecord) {
    std::string bytes = print({});
    bytes.replace(0x28, 8, from_hex("00 30 00 28 00 01 80 0F"));
    bytes.replace(0x120, 8, from_hex("C0 11 02 05 FF FF 22 A6"));
    bytes.replace(0x760, 4, from_hex("00 9F 52 00"));
    const Level level = parse(bytes);

    const Object& object = level.objects.at(0);
    EXPECT_EQ(std::tuple(object.id, object.x, object.y, object.no_overwrite, object.upside_down, object.slot.index),
              std::tuple(1, 32, 40, true, false, 1U));
    const Terrain& terrain = level.terrain.at(0);
    EXPECT_EQ(std::tuple(terrain.id, terrain.x, terrain.y, terrain.no_overwrite, terrain.upside_down, terrain.erase),
              std::tuple(5, 1, 0, true, true, false));
    EXPECT_EQ(level.terrain.at(1).x, 4079);
    const Steel& steel = level.steel.at(0);
    EXPECT_EQ(std::tuple(steel.x, steel.y, steel.width, steel.height), std::tuple(-12, 124, 24, 12));
}

TEST(Lvl, ANewLevelHasTheUsualFillers) {
    const std::string bytes = print({.objects = {{.id = 0, .x = -16}}, .title = "Hi"});

    EXPECT_EQ(bytes.substr(0x20, 8), from_hex("00 00 00 00 00 00 00 0F"));
    EXPECT_EQ(bytes.substr(0x120, 1600), std::string(1600, '\xFF'));
    EXPECT_EQ(bytes.substr(0x7E0), "Hi" + std::string(30, ' '));
}

TEST(Lvl, AnyBytesWithAnyGapsPrintAsTheyCame) {
    std::mt19937 random(2);
    for (int round = 0; round < 100; ++round) {
        std::string bytes;
        while (bytes.size() < file_size)
            for (std::size_t kind = random() % 3, i = 0; i < 8; ++i)
                bytes += static_cast<char>(kind == 0 ? 0 : kind == 1 ? 0xFF : random());
        ASSERT_EQ(print(parse(bytes)), bytes);
    }
}

TEST(Lvl, NothingWraps) {
    EXPECT_EQ(error_of([] { print({.terrain = {{.x = -17}}}); }).code, "out-of-range");
    EXPECT_EQ(error_of([] { print({.terrain = {{.y = 252}}}); }).code, "out-of-range");
    EXPECT_EQ(error_of([] { print({.steel = {{0, 0, 6, 4}}}); }).code, "out-of-range");
    EXPECT_EQ(error_of([] { print({.minutes = 65536}); }).code, "out-of-range");
    EXPECT_EQ(error_of([] { print({.terrain = std::vector<Terrain>(401)}); }).code, "too-many-pieces");
    EXPECT_THAT(error_of([] { parse("\4 an old NeoLemmix file"); }).what(), testing::HasSubstr("old NeoLemmix"));
}

/// Builds a section from commands, in the order in which they are read.
struct Packer {
    void field(std::size_t value, int width) {
        while (width-- > 0)
            bits.push_back((value >> width & 1U) != 0);
    }

    void literals(std::string_view bytes) {
        if (bytes.size() <= 8)
            field(bytes.size() - 1, 2 + 3);
        else
            field(0b111U << 8U | (bytes.size() - 9), 3 + 8);
        for (const char byte : bytes)
            field(static_cast<unsigned char>(byte), 8);
        backward += bytes;
    }

    void copy(std::size_t length, std::size_t distance) {
        if (length == 2 && distance <= 256)
            field(0b01U << 8U | (distance - 1), 2 + 8);
        else if (length == 3 && distance <= 512)
            field(0b100U << 9U | (distance - 1), 3 + 9);
        else if (length == 4 && distance <= 1024)
            field(0b101U << 10U | (distance - 1), 3 + 10);
        else
            field((0b110U << 8U | (length - 1)) << 12U | (distance - 1), 3 + 8 + 12);
        while (length-- > 0)
            backward += distance <= backward.size() ? backward[backward.size() - distance] : '?';
    }

    std::string section(std::size_t size) const {
        const std::size_t first = bits.size() % 8;
        std::string payload(bits.size() / 8 + 1, 0);
        for (std::size_t i = 0; i < bits.size(); ++i) {
            const std::size_t place = i < first ? i : i + 8 - first;
            payload[payload.size() - 1 - place / 8] |= static_cast<char>(int{bits[i]} << place % 8);
        }
        std::string header = {static_cast<char>(first), 0};
        for (const char byte : payload)
            header[1] ^= byte;
        put<std::uint32_t, std::endian::big>(header, static_cast<std::uint32_t>(size));
        put<std::uint32_t, std::endian::big>(header, static_cast<std::uint32_t>(payload.size() + 10));
        return header + payload;
    }

    std::vector<bool> bits;
    std::string backward;
};

constexpr std::string_view all_six_commands =
    "02 df 00 00 00 18 00 00 00 1e 00 02 07 20 54 01 b4 04 05 18 99 98 59 58 d9 d8 39 38 01 03";

TEST(Dat, UnpacksAllSixCommands) {
    const auto sections = unpack(from_hex(all_six_commands) + from_hex(all_six_commands));

    ASSERT_EQ(sections.size(), 2U);
    EXPECT_EQ(sections[1].bytes, "111111234-12-12123456789");
    EXPECT_EQ(sections[1].origin.offset, 30U);
}

Packer random_commands(std::mt19937& random) {
    Packer packer;
    for (auto commands = 1 + random() % 100; commands > 0; --commands) {
        const std::size_t length = 1 + random() % (random() % 4 == 0 ? 256 : 5);
        std::string noise(length + (length > 8 ? 8 : 0), 0);
        std::ranges::generate(noise, [&] { return static_cast<char>(random()); });
        if (packer.backward.empty() || random() % 3 == 0)
            packer.literals(noise);
        else
            packer.copy(length, 1 + random() % std::min<std::size_t>(packer.backward.size(), 4096));
    }
    return packer;
}

TEST(Dat, UnpacksRandomCommands) {
    std::mt19937 random(3);
    for (int round = 0; round < 200; ++round) {
        const Packer packer = random_commands(random);
        ASSERT_EQ(unpack(packer.section(packer.backward.size())).at(0).bytes,
                  std::string(packer.backward.rbegin(), packer.backward.rend()));
    }
}

TEST(Dat, WhatIsPackedUnpacksAndIsNoLargerThanAnyOtherPacking) {
    std::mt19937 random(5);
    for (int round = 0; round < 100; ++round) {
        const Packer packer = random_commands(random);
        const std::string bytes(packer.backward.rbegin(), packer.backward.rend());
        const std::string packed = pack_section(bytes);

        ASSERT_EQ(unpack(packed).at(0).bytes, bytes);
        EXPECT_LE(packed.size(), packer.section(bytes.size()).size());
    }
}

TEST(Dat, TheLongestNoiseStillFitsASection) {
    std::mt19937 random(6);
    std::string noise(max_packable, 0);
    std::ranges::generate(noise, [&] { return static_cast<char>(random()); });

    EXPECT_EQ(unpack(pack_section(noise)).at(0).bytes, noise);
}

TEST(Dat, PacksOneByteAsOneLiteral) {
    // 00 000, then 0x41 from its top bit: five odd bits in the last byte, and eight in the one before.
    EXPECT_EQ(pack_section("A"), from_hex("05 82 00 00 00 01 00 00 00 0c 82 00"));
}

TEST(Dat, RefusesDamageAndNamesTheOffset) {
    const std::string good = from_hex(all_six_commands);
    const auto refusal = [&](const std::string& second) {
        const Error error = error_of([&] { unpack(good + second); });
        return concat(error.code, " at ", error.origin.offset);
    };
    std::string changed = good;
    changed[15] ^= 1;
    Packer too_far, sound;
    too_far.literals("a");
    too_far.copy(2, 2);
    sound.literals("abc");

    EXPECT_EQ(refusal(changed), "bad-checksum at 30");
    EXPECT_EQ(refusal(good.substr(0, 9)), "truncated at 30");
    EXPECT_EQ(refusal(good.substr(0, 29)), "truncated at 40");
    EXPECT_EQ(refusal(std::string(30, 'x')), "bad-section at 30");
    EXPECT_EQ(refusal(too_far.section(3)), "bad-copy at 40");
    EXPECT_EQ(refusal(sound.section(2)), "bad-copy at 43");
    EXPECT_EQ(refusal(sound.section(4)), "truncated at 40");
}

TEST(Dat, RefusesTooManySections) {
    std::string bytes;
    for (std::size_t i = 0; i <= max_sections; ++i)
        bytes += from_hex(all_six_commands);

    EXPECT_EQ(error_of([&] { unpack(bytes); }).code, "limit");
}

TEST(Ground, RefusesAPictureOutsideItsGraphics) {
    const Ground ground = parse_ground(test::read_whole_file(test::source_path("tests/data/lemmings/GROUND0O.DAT")));

    EXPECT_EQ(error_of([&] { terrain_image(ground.terrain.at(1), ground.palette, {{std::string(31, 0)}}); }).code,
              "bad-offset");
    EXPECT_EQ(error_of([&] { object_image(ground.objects.at(0), ground.palette, {}); }).code, "bad-offset");
    EXPECT_EQ(error_of([] { special_image({std::string(50, '\x80')}); }).code, "bad-picture");
}

}  // namespace
}  // namespace levelc::lvl
