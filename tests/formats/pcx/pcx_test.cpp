#include "formats/pcx/pcx.hpp"

#include "formats/image/image.hpp"
#include "tests/support/fake_context.hpp"
#include "tests/support/workspace.hpp"

namespace levelc::test {
namespace {

/// ImageMagick wrote it: 3 by 2 in dark blue, with red at the top right and green at the bottom left.
std::string skin() { return read_whole_file(source_path("tests/data/models/skin.pcx")); }

TEST(Pcx, HasItsRunsAndItsPalette) {
    const Image image = pcx::decode(skin());
    const Color blue{16, 32, 48};
    const Color expected[] = {blue, blue, {240, 0, 0}, {0, 200, 0}, blue, blue};
    ASSERT_EQ(image.rgba.size(), 4 * std::size(expected));
    for (std::size_t i = 0; i < std::size(expected); ++i)
        EXPECT_EQ(pixel_at(image, i), expected[i]) << i;
}

TEST(Pcx, IsRefusedWithoutItsPaletteOrSomeOfItsPixels) {
    EXPECT_EQ(error_of([] { pcx::decode(skin().substr(0, 200)); }).code, "bad-image");
    EXPECT_EQ(error_of([] { pcx::decode(skin().erase(128, 2)); }).code, "truncated");
}

}  // namespace
}  // namespace levelc::test
