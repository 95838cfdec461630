// The budget of video memory.
#include "tests/plugins/lunx/fixture.hpp"

namespace levelc::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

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
