// Both archives hold "{net": 8 by 8, with the indices 0 1 2 255 repeated. Colour i of their palette is (i, 255 - i, 7).
#include "formats/wad/wad.hpp"
#include "formats/image/image.hpp"
#include "plugins/quake/wad/textures.hpp"
#include "tests/support/fake_context.hpp"
#include "tests/support/workspace.hpp"

#include <gmock/gmock.h>

namespace levelc::wad {
namespace {

std::string archive_file(int version) {
    return test::read_whole_file(test::source_path(concat("tests/data/images/net", version, ".wad")));
}

/// A WAD2 whose directory ends before its palette.
class WadWithoutPalette : public testing::Test {
protected:
    WadWithoutPalette() {
        context.set("textures.palette", "");
        context.add_file("game/maps/a.map", "");
        file = context.add_file("wads/net.wad", archive_file(2).replace(4, 1, "\1"));
    }

    Error failure() {
        return test::error_of([&] { decode_texture(file, "{net", context); });
    }
    char red() { return static_cast<char>(decode_texture(file, "{net", context).rgba[0]); }

    test::FakeContext context;
    File file;
};

TEST(Wad, ListsSizesAndDecodesBothVersions) {
    for (const int version : {2, 3}) {
        const std::string bytes = archive_file(version);
        const Archive archive(bytes);
        EXPECT_THAT(archive.texture_names(), testing::ElementsAre("{net"));
        EXPECT_EQ(archive.size("{net").height, 8U);
        const Image image = archive.decode("{net", archive.palette().value_or(""));
        EXPECT_EQ(pixel_at(image, 2), (Color{2, 253, 7, 255}));
        EXPECT_EQ(pixel_at(image, 63).alpha, 0);
    }
}

TEST(Wad, TheLastColourIsClearOnlyInFences) {
    std::string bytes = archive_file(3);
    bytes[bytes.rfind("{net")] = 'a';
    EXPECT_EQ(pixel_at(Archive(bytes).decode("anet"), 3), (Color{255, 0, 7, 255}));
}

TEST(Wad, RefusesWhatItCannotTrust) {
    const auto message = [](const std::string& bytes) -> std::string {
        return test::error_of([&] { Archive(bytes).decode("{net"); }).what();
    };
    EXPECT_THAT(message("IWAD and so on"), testing::HasSubstr("Doom"));
    EXPECT_THAT(message(archive_file(3).replace(4, 4, "\xFF\xFF\xFF\x7F")), testing::HasSubstr("limit is 65536"));
    EXPECT_THAT(message(archive_file(3).replace(4, 1, "\2")), testing::HasSubstr("ends too soon"));
    EXPECT_THAT(message(archive_file(3).replace(29, 1, "\x10")), testing::HasSubstr("ends too soon"));  // 4104 wide
    EXPECT_THAT(message(archive_file(3).replace(38, 1, "\1")), testing::HasSubstr("outside the file"));
}

TEST_F(WadWithoutPalette, GivesSizesAndSaysHowToSupplyOne) {
    EXPECT_EQ(texture_size(file, "{net", context).width, 8U);
    EXPECT_THAT(failure().what(), testing::HasSubstr("--set textures.palette=FILE"));
}

TEST_F(WadWithoutPalette, TakesTheProfilesThenOneBesideItThenTheGames) {
    context.add_file("game/maps/../gfx/palette.lmp", std::string(768, 'g'));
    EXPECT_EQ(red(), 'g');
    context.add_file("wads/PALETTE.LMP", std::string(768, 'w'));
    EXPECT_EQ(red(), 'w');
    context.add_file("mine.lmp", std::string(768, 'p'));
    context.set("textures.palette", "mine.lmp");
    EXPECT_EQ(red(), 'p');
}

TEST_F(WadWithoutPalette, RefusesANamedPaletteThatIsMissingOrTheWrongSize) {
    context.set("textures.palette", "mine.lmp");
    EXPECT_THAT(failure().what(), testing::HasSubstr("does not exist"));
    context.add_file("mine.lmp", "JASC-PAL");
    EXPECT_EQ(failure().code, "bad-palette");
}

}  // namespace
}  // namespace levelc::wad
