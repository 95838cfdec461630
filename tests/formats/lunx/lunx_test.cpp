#include "formats/lunx/palette.hpp"
#include "formats/lunx/primitives.hpp"
#include "formats/lunx/texture.hpp"
#include "formats/nds/banner.hpp"
#include "formats/nds/checksum.hpp"
#include "formats/nds/rom.hpp"
#include "plugins/ds/compiler/frame.hpp"

#include <levelc/bytes.hpp>

#include <gmock/gmock.h>

#include <random>
#include <set>

namespace levelc::lunx {
namespace {

using testing::ElementsAre;

Vertex at(int x, int y, int z = 0) {
    return {{static_cast<std::int16_t>(x), static_cast<std::int16_t>(y), static_cast<std::int16_t>(z)}};
}

TEST(DisplayList, UsesTheShortestCommandForEachVertex) {
    const std::vector<Primitive> strip{
        {Shape::triangle_strip,
         {at(1, 2, 3), at(64, -64, 128), at(5, -1, 128), at(7, -1, 9), at(7, 1, 2), at(6, 3, 5)}}};
    const Words list = encode_list(strip);
    EXPECT_THAT(list, ElementsAre(13, 0x23222040, 2, 0x7FFF, 0, 0x00020001, 3,  // begin, colour, texels, 16 bits
                                  0x27262524, 0x002FFC01, 0xFFFF0005, 0x00090007, 0x00020001,  // 10 bits, XY, XZ, YZ
                                  0x28, 0x00300BFF));
    EXPECT_EQ(decode_list(list), strip);
}

TEST(DisplayList, DecodesAWellKnownTriangle) {
    const Words list{8, 0x25232040, 0, 0x7FFF, 0, 0, 0x800, 0x25, 0x08000000};
    EXPECT_EQ(decode_list(list), (std::vector<Primitive>{{Shape::triangles, {at(0, 0), at(2048, 0), at(0, 2048)}}}));
}

TEST(DisplayList, RefusesWhatWouldLockTheHardware) {
    EXPECT_FALSE(decode_list(Words{6, 0x25232040, 0, 0x7FFF, 0, 0, 0x800}));  // two vertices
    EXPECT_FALSE(decode_list(Words{2, 0x2340, 0}));
    EXPECT_FALSE(decode_list(Words{9, 0x40, 0}));
}

std::vector<Primitive> primitives_of(const std::vector<Vertex>& outline) {
    std::vector<Piece> pieces;
    EXPECT_TRUE(cut_into_pieces(outline, {0, 0, 1}, pieces));
    return join_into_strips(pieces);
}

TEST(Primitives, AnOctagonIsOneStripOfThreeQuads) {
    const auto primitives =
        primitives_of({at(1, 0), at(2, 0), at(3, 1), at(3, 2), at(2, 3), at(1, 3), at(0, 2), at(0, 1)});
    ASSERT_EQ(primitives.size(), 1U);
    EXPECT_EQ(primitives[0].shape, Shape::quad_strip);
    EXPECT_EQ(primitives[0].vertices.size(), 8U);
}

TEST(Primitives, KeepCornersOnAStraightEdgeButNeverStartWithThree) {
    const std::vector outline{at(0, 0), at(1, 0), at(2, 0), at(3, 0), at(4, 0), at(4, 4), at(0, 4)};
    int twice_the_area = 0;
    std::set<Vertex> used;
    for (const Primitive& primitive : primitives_of(outline)) {
        used.insert(primitive.vertices.begin(), primitive.vertices.end());
        for (std::size_t i = 0; i < face_count(primitive); ++i) {
            const Face face = face_of(primitive.shape, i);
            const auto corner = [&](std::size_t k) { return primitive.vertices[face.corners[k]].position; };
            for (std::size_t k = 2; k < face.count; ++k) {
                const auto a = corner(0), b = corner(k - 1), c = corner(k);
                const int turn = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
                EXPECT_GE(turn, k == 2 ? 1 : 0);
                twice_the_area += turn;
            }
        }
    }
    EXPECT_EQ(twice_the_area, 32);
    EXPECT_EQ(used.size(), outline.size());
}

TEST(Primitives, AFlatTriangleWouldBeALineAndIsLeftOut) {
    std::vector<Piece> pieces;
    EXPECT_FALSE(cut_into_pieces(std::vector{at(0, 0), at(4, 4), at(4, 4)}, {0, 0, 1}, pieces));
    EXPECT_TRUE(pieces.empty());
}

/// Seen from the origin along +X; at a distance of 1000, the view reaches 767 to each side and 575 up and down.
FrameCost cost_of(Shape shape, const std::vector<std::array<int, 2>>& rights_and_ups) {
    Primitive primitive{shape};
    for (const auto& [right, up] : rights_and_ups)
        primitive.vertices.push_back(at(1000, -right, up));
    const lunx_box all{{{0, -9999999, -9999999}}, {{9999999, 9999999, 9999999}}};
    const Words file = assemble({.header = {0, 0, 0, 2, LUNX_ONE, 12, {}, {}},
                                 .textures = {{}},
                                 .batches = {{}},
                                 .cells = {{all, {0, 1}}},
                                 .models = {{all, LUNX_NONE, {}, {}}},
                                 .lists = encode_list({&primitive, 1}),
                                 .visibility = {1}});
    lunx_level level;
    EXPECT_EQ(lunx_open(&level, file.data(), 4 * file.size()), LUNX_OK);
    return FrameCounter(level).cost(lunx_look(&level, {}, 0, 0));
}

TEST(FrameCost, FollowsTheHardwaresRules) {
    using enum Shape;
    EXPECT_EQ(cost_of(quads, {{0, 0}, {99, 0}, {99, 99}, {0, 99}}), (FrameCost{1, 4}));
    EXPECT_EQ(cost_of(triangles, {{0, 0}, {0, 99}, {99, 0}}), FrameCost()) << "a back face";
    EXPECT_EQ(cost_of(triangles, {{770, 0}, {900, 0}, {770, 99}}), FrameCost()) << "beside the view";
    EXPECT_EQ(cost_of(triangles, {{700, 900}, {1500, 0}, {1500, 900}}), FrameCost()) << "past its corner";
    EXPECT_EQ(cost_of(triangles, {{0, 0}, {900, 0}, {0, 99}}), (FrameCost{1, 4})) << "a clipped tip";
    EXPECT_EQ(cost_of(quads, {{0, -900}, {900, 0}, {0, 900}, {-900, 0}}), (FrameCost{1, 8}));
    EXPECT_EQ(cost_of(triangle_strip, {{0, 9}, {0, 0}, {9, 9}, {9, 0}, {19, 9}}), (FrameCost{3, 5}));
    EXPECT_EQ(cost_of(quad_strip, {{0, 9}, {0, 0}, {9, 9}, {9, 0}, {19, 9}, {19, 0}}), (FrameCost{2, 6}));
    EXPECT_EQ(cost_of(quad_strip, {{0, 600}, {0, 0}, {9, 600}, {9, 0}, {19, 600}, {19, 0}}), (FrameCost{2, 8}))
        << "a shared vertex is clipped";
}

Image painted(std::uint32_t side, const std::function<Color(std::uint32_t)>& color_of_pixel) {
    Image image{side, side};
    for (std::uint32_t i = 0; i < side * side; ++i) {
        const Color color = color_of_pixel(i);
        image.rgba.insert(image.rgba.end(), {color.red, color.green, color.blue, color.alpha});
    }
    return image;
}

/// Of colours that five bits hold exactly.
Image with_colors(std::uint32_t count) {
    const auto exact = [](std::uint32_t five_bits) {
        return static_cast<std::uint8_t>(std::lround(five_bits * 255.0 / 31));
    };
    return painted(32, [&](std::uint32_t i) { return Color{exact(i % count % 32), exact(i % count / 32), 0}; });
}

TEST(Texture, CompressionKeepsBlocksOfFourColoursAndTheirHoles) {
    // Four quadrants, each with colours of its own; the last has three and holes.
    const Image image = painted(16, [](std::uint32_t i) {
        const std::uint32_t quadrant = i % 16 / 8 + i / 128 * 2, shade = (i + i / 16) % 4;
        const auto exact = [](std::uint32_t bits) { return static_cast<std::uint8_t>((bits * 255 + 15) / 31); };
        return quadrant == 3 && shade == 3 ? Color{0, 0, 0, 0} : Color{exact(3 * shade), exact(10 * quadrant), 0};
    });
    const Texture texture = encode_texture(image, Format::compressed);
    EXPECT_EQ(4 * (texture.texels.size() + texture.block_palettes.size()), 16U * 16 * 3 / 8);
    EXPECT_EQ(decode_texture(texture).rgba, image.rgba);
}

TEST(Texture, TakesTheSmallestFormatThatLosesNothing) {
    using enum Format;
    for (const auto& [colors, format, bytes] : {std::tuple{4U, colors_4, 256U},
                                                {5U, colors_16, 512U},
                                                {16U, colors_16, 512U},
                                                {17U, colors_256, 1024U},
                                                {256U, colors_256, 1024U},
                                                {257U, direct, 2048U}}) {
        const Image image = with_colors(colors);
        const Texture texture = encode_texture(image, fitting_format(image));
        EXPECT_EQ(texture.format, format);
        EXPECT_EQ(4 * texture.texels.size(), bytes);
        EXPECT_EQ(decode_texture(texture).rgba, image.rgba);
    }
}

TEST(Texture, HasTheHardwaresLayout) {
    const Image grate = painted(8, [](std::uint32_t i) { return i == 1 ? Color{0, 0, 255} : Color{.alpha = 0}; });
    const Texture holes = encode_texture(grate, fitting_format(grate));
    EXPECT_THAT(holes.texels, ElementsAre(0b0100, 0, 0, 0));
    EXPECT_THAT(holes.palette, ElementsAre(0x7C000000, 0, 0, 0));
    EXPECT_EQ(texture_parameters(holes), 0x28030000U);
    EXPECT_EQ(encode_texture(grate, Format::direct).texels[0], 0xFC000000U);

    const Image glass = painted(64, [](std::uint32_t) { return Color{255, 0, 0, 110}; });
    const Texture blended = encode_texture(glass, fitting_format(glass));
    EXPECT_EQ(blended.texels[0], 0x60606060U);
    EXPECT_EQ(texture_parameters(blended), 0x05B30000U);
}

TEST(Texture, FewerColoursStayCloseToTheImage) {
    const Image ramp = with_colors(32), shown = decode_texture(encode_texture(ramp, Format::colors_16));
    for (std::size_t i = 0; i < ramp.rgba.size(); ++i)
        ASSERT_NEAR(shown.rgba[i], ramp.rgba[i], 9);
}

TEST(Texture, EachPixelTakesTheNearestColourOfItsPalette) {
    const auto distance = [](int a, int b) {
        int sum = 0;
        for (const int shift : {0, 5, 10})
            sum += ((a >> shift & 31) - (b >> shift & 31)) * ((a >> shift & 31) - (b >> shift & 31));
        return sum;
    };
    std::mt19937 random(1);
    for (const std::uint32_t mask : {0x7FFFU, 0x1CE7U, 0x739CU}) {  // all colours, dark ones, and a lattice with ties
        std::vector<std::uint16_t> pixels(3000);
        std::ranges::generate(pixels, [&] { return static_cast<std::uint16_t>(random() & mask); });
        for (const std::size_t most : {1, 3, 16, 256}) {
            const Indexed indexed = reduce_colors(pixels, most);
            ASSERT_EQ(indexed.palette.size(), most);
            for (std::size_t i = 0; i < pixels.size(); ++i) {
                const auto nearest =
                    std::ranges::min_element(indexed.palette, {}, [&](int c) { return distance(c, pixels[i]); });
                ASSERT_EQ(indexed.indices[i], nearest - indexed.palette.begin()) << mask << ' ' << most << ' ' << i;
            }
        }
    }
}

TEST(Texture, AnErrorCountsEachChannelButNotTheColourOfAClearPixel) {
    const Image wanted{2, 1, {10, 20, 30, 255, 99, 99, 99, 0}}, got{1, 1, {11, 22, 33, 251}};
    EXPECT_EQ(error_between(wanted, got), (1 + 4 + 9 + 16 + 251 * 251) / 8.0);
}

TEST(Texture, TheErrorOfAFormatIsThatOfItsTexture) {
    using enum Format;
    constexpr std::array formats{direct, colors_256, colors_16, colors_4, a3i5, compressed};
    std::mt19937 random(1);
    const auto byte = [&] { return static_cast<std::uint8_t>(random()); };
    for (const Image& image :
         {with_colors(4), with_colors(200), painted(32, [&](std::uint32_t) { return Color{byte(), byte(), byte()}; }),
          painted(32, [&](std::uint32_t) { return Color{byte(), byte(), byte(), byte()}; }),
          painted(8, [&](std::uint32_t) { return Color{byte(), 0, 0, 0}; })}) {
        const std::vector<double> errors = encoding_errors(image, formats);
        for (std::size_t i = 0; i < formats.size(); ++i)
            EXPECT_EQ(errors.at(i), error_between(image, decode_texture(encode_texture(image, formats[i]))))
                << name_of(formats[i]);
    }
}

TEST(Texture, ResizingAveragesAreasAndIgnoresTheColourOfHoles) {
    const Image row{3, 1, {30, 0, 0, 255, 90, 0, 0, 255, 255, 255, 255, 0}};
    EXPECT_THAT(resized(row, {2, 1}).rgba, ElementsAre(50, 0, 0, 255, 90, 0, 0, 85));
}

TEST(Rom, TellsEachProcessorWhatToLoad) {
    const std::string rom = nds::make_rom("a very long t\xC3\xADtle", nds::plain_icon(), std::string(0x204, 'p'));
    ByteReader header(rom, 0);
    EXPECT_EQ(header.take(16), "A VERY LONG ####");
    header.seek(0x20);
    for (const std::uint32_t word : {0x200, 0x02000000, 0x02000000, 0x204, 0x600, 0x037F8000, 0x037F8000, 16})
        EXPECT_EQ(header.get<std::uint32_t>(), word);
    EXPECT_EQ(rom.substr(0x200, 0x205), std::string(0x204, 'p') + '\0');
    EXPECT_EQ(rom.substr(0x60C, 4), "\xFB\xFF\xFF\xEA");  // the ARM7's fourth instruction branches to its first
}

TEST(Rom, HasTheChecksumOfModbus) { EXPECT_EQ(nds::crc16("123456789"), 0x4B37); }

TEST(Banner, TakesThreeLinesAnd127UnitsOfUtf16) {
    const std::string die = "\xF0\x9F\x8E\xB2";  // two units
    EXPECT_TRUE(nds::fits_banner("a\nb\nc"));
    EXPECT_FALSE(nds::fits_banner("a\nb\nc\nd"));
    EXPECT_TRUE(nds::fits_banner(std::string(125, 'a') + die));
    EXPECT_FALSE(nds::fits_banner(std::string(126, 'a') + die));

    const std::string cut = nds::make_banner(std::string(126, 'a') + die, nds::plain_icon());
    EXPECT_EQ(cut.substr(0x240 + 2 * 125, 6), std::string("a\0\0\0\0\0", 6));
}

TEST(Banner, LeavesAClearIconClear) {
    const std::string banner = nds::make_banner("", {1, 1, {255, 255, 255, 127}});
    EXPECT_EQ(banner.substr(0x20, 0x220), std::string(0x220, '\0'));
}

}  // namespace
}  // namespace levelc::lunx
