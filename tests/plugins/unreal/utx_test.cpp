#include "plugins/unreal/utx/textures.hpp"
#include "tests/plugins/unreal/package_writer.hpp"
#include "tests/support/fake_context.hpp"

#include <gmock/gmock.h>

namespace levelc::test {
namespace {

using namespace std::string_view_literals;
using testing::ElementsAre;
using testing::HasSubstr;

class Utx : public testing::Test, public PackageWriter {
protected:
    Utx() { restart(); }

    /// Two pixels wide and one high, with colours 0 and 1.
    int add_brick(const std::string& properties = "", std::int32_t group = 0) {
        const int palette = add_palette("Palette1", 4);
        return add_export("Texture", "Brick", texture(link("Palette", palette) + properties, "\0\1"sv, 2, 1), group);
    }

    File file() { return context.add_file("Textures/Castle.utx", finish()); }
    std::vector<std::uint8_t> pixels(std::string_view entry) {
        return utx::decode_texture(file(), entry, context).rgba;
    }
    Error refusal_of(std::string_view entry) {
        return error_of([&] { pixels(entry); });
    }

    FakeContext context;
};

TEST_F(Utx, ListsEachTextureUnderItsPackageAndGroupWithAndWithoutHoles) {
    add_brick("", add_export("Package", "Walls", name("None")));

    EXPECT_THAT(utx::list_textures(file(), context), ElementsAre("Castle/Walls/Brick", "Castle/Walls/{Brick"));
    EXPECT_EQ(utx::texture_size(file(), "Castle/Walls/Brick", context).width, 2U);
    EXPECT_THAT(pixels("Castle/Walls/Brick"), ElementsAre(0, 0, 0, 255, 1, 2, 3, 255));
    EXPECT_THAT(pixels("Castle/Walls/{Brick"), ElementsAre(0, 0, 0, 0, 1, 2, 3, 255));
}

TEST_F(Utx, AMaskedTextureAlwaysHasHoles) {
    add_brick(set_flag("bMasked"));

    EXPECT_THAT(pixels("Castle/Brick"), ElementsAre(0, 0, 0, 0, 1, 2, 3, 255));
    EXPECT_EQ(utx::texture_facts(file(), "Castle/Brick").value().look, Look::cutout);
}

TEST_F(Utx, TheOldestPackagesHaveNoOffsetInAMipmap) {
    version = 61;
    add_brick();

    EXPECT_THAT(pixels("Castle/Brick"), ElementsAre(0, 0, 0, 255, 1, 2, 3, 255));
}

TEST_F(Utx, ALevelsOwnTexturesAreMyLevels) {
    add_brick();
    add_export("Level", "MyLevel", name("None"));

    EXPECT_EQ(utx::list_textures(file(), context).at(0), "MyLevel/Brick");
}

TEST_F(Utx, RipplingWaterShowsItsSourceEvenFromAnotherPackage) {
    add_brick();
    context.add_file("Textures/Stone.utx", finish());
    restart();
    const int source = import("Texture", import("Package", 0, "Stone"), "Brick");
    add_export("WetTexture", "Pond", texture(link("SourceTexture", source), "", 256, 256));

    EXPECT_THAT(pixels("Castle/Pond"), ElementsAre(0, 0, 0, 255, 1, 2, 3, 255));
}

TEST_F(Utx, ATextureThatIsNotReadIsNamedWithTheReason) {
    add_brick(name("Format") + "\x01\x03");
    add_export("FireTexture", "Flame", texture("", "", 64, 64));

    EXPECT_THAT(refusal_of("Castle/Brick").what(), HasSubstr("\"Brick\" is in format DXT1"));
    EXPECT_THAT(refusal_of("Castle/Flame").what(), HasSubstr("\"Flame\" is a \"FireTexture\""));
}

TEST_F(Utx, SizesColoursAndReferencesAreChecked) {
    const std::string palette = link("Palette", add_palette("Palette1", 2));
    add_export("Texture", "Short", texture(palette, "\1\1", 2, 2));
    add_export("Texture", "Huge", texture(palette, "\1", 65536, 65536));
    add_export("Texture", "Gaudy", texture(palette, "\2", 1, 1));
    add_export("Texture", "Muddled", texture(link("Palette", 2), "\1", 1, 1));
    add_export("WetTexture", "Endless", texture(link("SourceTexture", 6), "", 1, 1));

    EXPECT_EQ(refusal_of("Castle/Short").code, "bad-texture");
    EXPECT_EQ(refusal_of("Castle/Huge").code, "limit");
    EXPECT_THAT(refusal_of("Castle/Gaudy").what(), HasSubstr("colour 2 of a palette of 2"));
    EXPECT_EQ(refusal_of("Castle/Muddled").code, "bad-reference");
    EXPECT_THAT(refusal_of("Castle/Endless").what(), HasSubstr("made from others"));
}

TEST_F(Utx, AFileCutShortAnywhereIsRefusedWithAnOffset) {
    add_brick();
    const std::string bytes = finish();
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        const File cut = context.add_file("cut.utx", bytes.substr(0, size));
        ASSERT_LE(error_of([&] { utx::decode_texture(cut, "cut/Brick", context); }).origin.offset, size);
    }
}

}  // namespace
}  // namespace levelc::test
