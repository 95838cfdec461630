// The files named flag* were saved by ImageMagick from the picture below.
#include "formats/bmp/bmp.hpp"
#include "formats/image/image.hpp"
#include "formats/jpeg/jpeg.hpp"
#include "formats/png/png.hpp"
#include "formats/tga/tga.hpp"
#include "tests/support/fake_context.hpp"
#include "tests/support/workspace.hpp"

#include <levelc/bytes.hpp>

#include <gmock/gmock.h>

namespace levelc {
namespace {

using namespace std::string_literals;
using test::error_of;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view flag = "RRRRRGBWK/GBWKYYYYC/MCYRGBKKK";

std::string image_file(const std::string& name) {
    return test::read_whole_file(test::source_path("tests/data/images/" + name));
}

/// A letter for each pixel that is within `slack` of a pure colour, a dot for a clear one, and `?` otherwise.
std::string letters_of(const Image& image, int slack = 0) {
    std::string letters;
    for (std::size_t i = 0; i < pixel_count({image.width, image.height}); ++i) {
        const auto [red, green, blue, alpha] = pixel_at(image, i);
        const auto pure = [&](int channel) { return channel <= slack || channel >= 255 - slack; };
        letters += i > 0 && i % image.width == 0 ? "/" : "";
        const char letter = std::string_view("KBGCRMYW")[red / 128 * 4 + green / 128 * 2 + blue / 128];
        letters += alpha == 0 ? '.' : pure(red) && pure(green) && pure(blue) && alpha == 255 ? letter : '?';
    }
    return letters;
}

struct Sample {
    std::string name;
    ImageSize (*size)(std::string_view, FileId);
    Image (*decode)(std::string_view, FileId);
    int slack = 0;
};

std::vector<Sample> samples() {
    std::vector<Sample> all = {{"flag.jpg", jpeg::size, jpeg::decode, 4},
                               {"flag-progressive.jpg", jpeg::size, jpeg::decode, 4}};
    for (const char* name : {"flag-palette.png", "flag-interlaced.png", "flag-16.png", "flag-gamma.png"})
        all.push_back({name, png::size, png::decode});
    for (const char* name : {"flag-24.tga", "flag-32-runs.tga", "flag-palette.tga", "flag-16.tga"})
        all.push_back({name, tga::size, tga::decode});
    for (const char* name :
         {"flag-24.bmp", "flag-32-masks.bmp", "flag-4.bmp", "flag-runs.bmp", "flag-os2.bmp", "flag-565.bmp"})
        all.push_back({name, bmp::size, bmp::decode});
    return all;
}

std::string tga_header(int type, int width, int height, int bits, int descriptor) {
    std::string bytes = "\0\0"s + static_cast<char>(type) + std::string(9, 0);
    for (const int value : {width, height, bits | descriptor << 8})
        put<std::uint16_t>(bytes, static_cast<std::uint16_t>(value));
    return bytes;
}

/// `palette` holds blue, green, red and a spare byte for each colour.
std::string bmp_header(int width, int height, int bits, int compression, const std::string& palette = {}) {
    const int colors = static_cast<int>(palette.size() / 4);
    std::string bytes = "BM";
    for (const int value : {0, 0, 54 + 4 * colors, 40, width, height, 1 | bits << 16, compression, 0, 0, 0, colors, 0})
        put<std::int32_t>(bytes, value);
    return bytes + palette;
}

std::string red_and_green() { return "\0\0\xFF\0\0\xFF\0\0"s; }

TEST(Images, EveryWayOfStoringAPictureGivesThatPicture) {
    for (const Sample& sample : samples()) {
        const std::string bytes = image_file(sample.name);
        EXPECT_EQ(letters_of(sample.decode(bytes, 1), sample.slack), flag) << sample.name;
        EXPECT_EQ(sample.size(bytes, 1).width, 9U) << sample.name;
        EXPECT_EQ(sample.size(bytes, 1).height, 3U) << sample.name;
    }
}

TEST(Images, AFileCutShortIsRefusedOrStillWhole) {
    for (const Sample& sample : samples()) {
        const std::string bytes = image_file(sample.name);
        for (std::size_t length = 0; length < bytes.size(); ++length) {
            const Error error =
                error_of([&] { EXPECT_EQ(letters_of(sample.decode(bytes.substr(0, length), 7), sample.slack), flag); });
            EXPECT_TRUE(error.code == "no-error" || error.origin.file == 7) << sample.name << " at " << length;
        }
    }
}

TEST(Images, TheSizeNeedsOnlyTheHeader) {
    EXPECT_EQ(png::size(image_file("flag-16.png").substr(0, 24)).width, 9U);
    EXPECT_EQ(tga::size(tga_header(2, 300, 200, 24, 0)).width, 300U);
    EXPECT_EQ(bmp::size(bmp_header(300, -200, 24, 0)).height, 200U);
}

TEST(Images, ASizeBeyondTheLimitIsRefusedByName) {
    EXPECT_EQ(tga::size(tga_header(2, 8192, 8192, 24, 0)).width, 8192U);
    EXPECT_THAT(error_of([] { tga::decode(tga_header(2, 8193, 1, 24, 0)); }).what(), HasSubstr("limit is 8192"));
    EXPECT_EQ(error_of([] { bmp::decode(bmp_header(1, INT32_MIN, 24, 0)); }).code, "image-too-large");
    EXPECT_EQ(error_of([] { bmp::decode(bmp_header(-1, 1, 24, 0)); }).code, "bad-image");
    EXPECT_EQ(error_of([] { png::decode(image_file("flag-16.png").replace(16, 1, "\x7F")); }).code, "image-too-large");
}

TEST(Images, AnotherFormatIsRefused) {
    EXPECT_THAT(error_of([] { png::size(image_file("flag.jpg")); }).what(), HasSubstr("not a PNG"));
    EXPECT_THAT(error_of([] { jpeg::size(image_file("flag-16.png")); }).what(), HasSubstr("Not a JPEG"));
    EXPECT_THAT(error_of([] { tga::size(image_file("flag-16.png")); }).what(), HasSubstr("not a TGA"));
    EXPECT_THAT(error_of([] { bmp::size(image_file("flag-16.png")); }).what(), HasSubstr("not a BMP"));
}

TEST(Png, KeepsTheFileForReuseWithoutItsMetadata) {
    const std::string bytes = image_file("flag-gamma.png");
    ASSERT_THAT(bytes, testing::AllOf(HasSubstr("gAMA"), HasSubstr("pHYs")));

    const std::string kept = png::encode(png::decode(bytes));

    EXPECT_THAT(kept, testing::AllOf(Not(HasSubstr("gAMA")), Not(HasSubstr("pHYs"))));
    EXPECT_EQ(letters_of(png::decode(kept)), flag);
    EXPECT_EQ(png::copy(bytes), kept);
}

TEST(Png, EncodesEveryPixelExactlyWithAPaletteWhereOneWillDo) {
    for (const std::uint32_t colors : {1U, 2U, 16U, 17U, 256U, 257U}) {
        Image image = blank_image({colors, 3});
        for (std::size_t i = 0; i < 3 * colors; ++i) {
            const auto low = static_cast<std::uint8_t>(i % colors), high = static_cast<std::uint8_t>(i % colors / 256);
            set_pixel(image, i, {low, high, 100, low});
        }
        const std::string bytes = png::encode(image);
        EXPECT_EQ(png::decode(bytes).rgba, image.rgba) << colors;
        EXPECT_EQ(bytes[25], colors <= 256 ? 3 : 6) << "the colour type, with " << colors;
    }
}

TEST(Png, RefusesDamagedPixels) {
    std::string bytes = image_file("flag-16.png");
    bytes[bytes.find("IDAT") + 10] ^= 1;
    EXPECT_EQ(error_of([&] { png::decode(bytes); }).code, "bad-image");
    EXPECT_EQ(png::copy(bytes), "");
}

TEST(Jpeg, SpreadsGreyOverTheChannels) {
    EXPECT_EQ(pixel_at(jpeg::decode(image_file("grey.jpg")), 63), (Color{100, 100, 100, 255}));
}

TEST(Tga, StartsFromAnyCorner) {
    const std::string pixels = "\0\0\xFF\0\xFF\0\xFF\0\0\xFF\xFF\xFF"s;
    EXPECT_EQ(letters_of(tga::decode(tga_header(2, 2, 2, 24, 0) + pixels)), "BW/RG");
    EXPECT_EQ(letters_of(tga::decode(tga_header(2, 2, 2, 24, 16) + pixels)), "WB/GR");
    EXPECT_EQ(letters_of(tga::decode(tga_header(2, 2, 2, 24, 32) + pixels)), "RG/BW");
    EXPECT_EQ(letters_of(tga::decode(tga_header(2, 2, 2, 24, 48) + pixels)), "GR/WB");
}

TEST(Tga, ARunMayCrossRowsButNotLeaveTheImage) {
    EXPECT_EQ(letters_of(tga::decode(tga_header(11, 2, 2, 8, 32) + "\x00\x00\xFF\xFF"s)), "KW/WW");
}

TEST(Tga, AnUndeclaredAlphaCountsUnlessItIsAllZero) {
    EXPECT_EQ(letters_of(tga::decode(tga_header(2, 2, 1, 32, 0) + "\0\0\xFF\0\0\xFF\0\0"s)), "RG");
    EXPECT_EQ(letters_of(tga::decode(tga_header(2, 2, 1, 32, 0) + "\0\0\xFF\0\0\xFF\0\xFF"s)), ".G");
    EXPECT_EQ(letters_of(tga::decode(tga_header(2, 2, 1, 32, 8) + "\0\0\xFF\0\0\xFF\0\0"s)), "..");
}

TEST(Bmp, ReadsOneBitRowsFromEitherEnd) {
    const std::string rows = "\xA0\0\0\0\x20\0\0\0"s;
    EXPECT_EQ(letters_of(bmp::decode(bmp_header(3, 2, 1, 0, red_and_green()) + rows)), "RRG/GRG");
    EXPECT_EQ(letters_of(bmp::decode(bmp_header(3, -2, 1, 0, red_and_green()) + rows)), "GRG/RRG");
}

TEST(Bmp, ReadsRunsLiteralsAndJumpsOfFourBitPixels) {
    const std::string runs =
        "\3\x01\0\0"s /* RGR, end of row */ + "\0\2\1\0"s /* one to the right */ + "\0\3\x11\x00"s /* GGR */ + "\0\1"s;
    EXPECT_EQ(letters_of(bmp::decode(bmp_header(4, 2, 4, 2, red_and_green()) + runs)), ".GGR/RGR.");
}

TEST(Bmp, APixelOutsideThePaletteIsAnErrorWithItsOffset) {
    const Error error = error_of([] { bmp::decode(bmp_header(1, 1, 8, 0, red_and_green()) + "\2\0\0\0"s); });
    EXPECT_THAT(error.what(), HasSubstr("palette of 2"));
    EXPECT_EQ(error.origin.offset, 62U);
}

}  // namespace
}  // namespace levelc
