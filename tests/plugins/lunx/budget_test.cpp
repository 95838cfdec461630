// The budget of video memory.
#include "plugins/ds/compiler/conversions.hpp"
#include "plugins/ds/compiler/shrink.hpp"
#include "plugins/ds/compiler/video_memory.hpp"
#include "tests/plugins/lunx/fixture.hpp"

#include <random>

namespace levelc::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

TEST(Shrinking, GivesThePixelsOfResizing) {
    std::mt19937 random(1);
    Image opaque = plain(32, 24, {}), clear = opaque;
    for (std::size_t i = 0; i < opaque.rgba.size(); ++i) {
        clear.rgba[i] = static_cast<std::uint8_t>(random());
        opaque.rgba[i] = i % 4 == 3 ? 255 : clear.rgba[i];
    }
    for (const Image& image : {opaque, clear})
        for (const ImageSize size : {ImageSize{32, 24}, {16, 24}, {32, 12}, {1, 3}, {8, 8}, {64, 16}})
            EXPECT_EQ(lunx::shrunk(image, size).rgba, resized(image, size).rgba) << size.width << 'x' << size.height;
}

TEST(Shrinking, GivesTheErrorOfEachHalving) {
    Image holed = noise(32, 16);
    holed.rgba[3] = 0;
    for (Image image : {noise(32, 16), holed}) {
        const std::vector<double> errors = lunx::halving_errors(image);
        std::vector<double> wanted;
        for (const ImageSize size : {ImageSize{16, 16}, {16, 8}, {8, 8}}) {
            const Image half = resized(image, size);
            wanted.push_back(lunx::error_between(image, half));
            image = half;
        }
        EXPECT_EQ(errors, wanted);
    }
}

TEST(Conversions, AreTakenOverOnlyForTheSamePixelsAndStorage) {
    using enum lunx::Format;
    const auto converted = [](const Image& image, const ImageStorage& storage, const lunx::Conversions* earlier) {
        return lunx::conversions_of({std::make_shared<const Image>(image)}, storage, earlier);
    };
    Image image = noise(32, 16);
    lunx::Conversions earlier = converted(image, {}, nullptr);
    errors_of(earlier, false);
    textures_of(earlier, colors_4, {8, 8});
    // These marks last only if nothing is made again.
    earlier.best[0].texels.clear();
    earlier.reduced[0].texels.clear();
    earlier.errors.of_halvings.clear();

    lunx::Conversions later = converted(image, {}, &earlier);
    EXPECT_TRUE(textures_of(later, colors_256, {32, 16})[0].texels.empty());
    EXPECT_TRUE(textures_of(later, colors_4, {8, 8})[0].texels.empty());
    EXPECT_TRUE(errors_of(later, false).of_halvings.empty());
    EXPECT_FALSE(textures_of(later, colors_16, {8, 8})[0].texels.empty());
    EXPECT_FALSE(errors_of(later, true).of_halvings.empty());

    EXPECT_FALSE(converted(image, {.format = "direct"}, &earlier).best[0].texels.empty());
    EXPECT_FALSE(converted({16, 32, image.rgba}, {}, &earlier).best[0].texels.empty());
    image.rgba[100] ^= 1U;
    EXPECT_FALSE(converted(image, {}, &earlier).best[0].texels.empty());
}

TEST(PickingEncodings, SavesWhereItIsCheapestAndSpendsWhatIsLeft) {
    const std::vector<std::vector<lunx::Encoding>> lists = {{{{.texels = 100}, 0}, {{.texels = 90}, 1}},
                                                            {{{.texels = 100}, 0}, {{.texels = 20}, 16}},
                                                            {{{.texels = 100}, 0}, {{.texels = 95}, 2}}};
    EXPECT_THAT(lunx::pick_encodings(lists, {.texels = 290}), ElementsAre(1, 0, 0));
    // Of the second list's 80 bytes only 5 are wanted, so the third's are cheaper.
    EXPECT_THAT(lunx::pick_encodings(lists, {.texels = 285}), ElementsAre(1, 0, 1));
    // The second list frees so much that the first gets its bytes back.
    EXPECT_THAT(lunx::pick_encodings(lists, {.texels = 225}), ElementsAre(0, 1, 0));
}

using LunxTextures = Lunx;

TEST_F(LunxTextures, GoToPowersOfTwoThatKeepTexelsInRange) {
    context.set("textures.paths", Value{.kind = Value::Kind::list, .items = {{Value::Kind::scalar, "art"}}});
    context.images["dot"] = noise(1, 2);
    context.images["long"] = noise(96, 96);
    compile(entity("worldspawn", "",
                   block({0, 0, 0}, {64, 64, 64}) + block({0, 99, 0}, {3000, 128, 8}, "dot") +
                       block({0, 200, 0}, {3900, 300, 8}, "long")));
    EXPECT_THAT(stored_as("wall"), StartsWith("128x32 "));
    EXPECT_THAT(stored_as("dot"), StartsWith("8x8 "));
    EXPECT_THAT(stored_as("long"), StartsWith("64x128 "));
}

TEST_F(LunxTextures, WhatIsSeenFromAfarIsReducedBeforeAButton) {
    context.images["wall"] = noise(256, 256);
    context.images["knob"] = noise(32, 32);
    context.set("lunx.texture_memory", "20000");
    const std::string hall = entity("worldspawn", "", room({-1500, -1500, -1500}, {1500, 1500, 1500})) +
                             entity("func_button", "", block({0, 0, 0}, {32, 32, 32}, "knob")) +
                             entity("info_null", "origin=99 99 99");
    compile(hall);
    EXPECT_EQ(stored_as("knob"), "32x32 colors256");
    EXPECT_THAT(context.measures["lunx.reduced"], AllOf(HasSubstr("\"wall\""), testing::Not(HasSubstr("knob"))));
    EXPECT_THAT(context.codes(), ElementsAre("reduced-images"));
    expect_the_scenes_polygons();

    context.set("lunx.palette_memory", "48");
    compile(hall);
    EXPECT_LE(lunx_count(&level, LUNX_PALETTES), 48U / 4);
}

TEST_F(LunxTextures, ARuleSetsASizeAFormatOrAPriority) {
    context.images["wall"] = context.images["twin"] = noise(64, 64);
    context.set("lunx.texture_memory", "6200");
    prepare(entity("worldspawn", "", block({0, 0, 0}, {64, 64, 64}) + block({99, 0, 0}, {163, 64, 64}, "twin")));
    for (const auto& [favoured, other] : {std::pair("wall", "twin"), {"twin", "wall"}}) {
        material(favoured).storage.priority = 10000;
        material(other).storage.priority = 1;
        compile_scene();
        EXPECT_EQ(stored_as(favoured), "64x64 colors256");
    }
    material("twin").storage = {.size = 16, .format = "direct"};
    compile_scene();
    EXPECT_EQ(stored_as("twin"), "16x16 direct");
    EXPECT_EQ(context.measures["lunx.reduced_images"], "0");
    expect_the_scenes_polygons();
}

TEST_F(LunxTextures, KeepTheProfilesOrderUsedOrNot) {
    context.images["spare"] = context.images["floor"] = noise(8, 8);
    context.set("textures.order",
                Value{.kind = Value::Kind::list, .items = {{.text = "spare"}, {.text = "absent"}, {.text = "wall"}}});
    compile(entity("worldspawn", "", block({0, 0, 0}, {8, 8, 8}, "floor") + block({99, 0, 0}, {128, 8, 8})));
    EXPECT_THAT((std::array{index_of("spare"), index_of("absent"), index_of("wall"), index_of("floor")}),
                ElementsAre(0, 1, 2, 3));
}

TEST_F(LunxTextures, CompressedOnesLieWhereTheHardwareLooksAndMakeVersionTwo) {
    std::string brushes;
    for (std::uint32_t i = 0; i < 5; ++i) {
        const auto channel = [&](unsigned bit) { return static_cast<std::uint8_t>(255 * (i >> bit & 1U)); };
        context.images[concat("t", i)] = plain(i < 3 ? 512 : 256, 512, {channel(0), channel(1), channel(2)});
        brushes += block({99.0 * i, 0, 0}, {99.0 * i + 64, 64, 64}, concat("t", i));
    }
    prepare(entity("worldspawn", "", brushes));
    compile_scene();
    EXPECT_EQ(level.header->version, 1U);

    for (const char* name : {"t0", "t1", "t3"})
        material(name).storage.format = "compressed";
    compile_scene();
    EXPECT_EQ(level.header->version, 2U);
    for (std::uint32_t i = 0; i < 5; ++i) {
        const lunx::Texture stored = lunx::stored_texture(level, i);
        const std::uint32_t slot = level.textures[i].texels.first / 0x8000;
        EXPECT_TRUE(stored.format != lunx::Format::compressed || slot == 0 || slot == 2);
        EXPECT_EQ(decode_texture(stored).rgba, context.images[level.strings + level.textures[i].name].rgba) << i;
    }
}

}  // namespace
}  // namespace levelc::test
