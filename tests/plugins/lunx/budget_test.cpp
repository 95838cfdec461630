// The budgets of video memory and of a frame.
#include "plugins/ds/compiler/fixed.hpp"
#include "tests/plugins/lunx/fixture.hpp"

namespace levelc::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

using LunxTextures = Lunx;

TEST_F(LunxTextures, GoToPowersOfTwoThatKeepTexelsInRange) {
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

class LunxFrames : public Lunx {
protected:
    /// 900 of them, each of which shows three quads to an eye below and to one side.
    static std::string crates(const Vec3& from) {
        std::string text;
        for (int row = 0; row < 30; ++row) {
            for (int column = 0; column < 30; ++column) {
                const Vec3 corner = from + Vec3{16.0 * column, 16.0 * row, 0};
                text += block(corner, corner + Vec3{2, 2, 2});
            }
        }
        return text;
    }

    double measured(const std::string& key) { return parse_number(context.measures[key]).value(); }
};

TEST_F(LunxFrames, ALevelThatFitsHasNoMessage) {
    compile(entity("worldspawn", "", room({0, 0, 0}, {256, 256, 256})) + entity("info_null", "origin=9 9 9"));
    EXPECT_EQ(context.measures["frame_budget.within"], "1");
    EXPECT_EQ(context.measures["frame_budget.hot_spots"], "[]");
    EXPECT_THAT(context.codes(), testing::IsEmpty());
}

TEST_F(LunxFrames, AnOverflowIsAWarningWithItsPlaceItsCauseAndAFarLimitThatCuresIt) {
    context.set("lunx.views", "1000");
    const std::string map_text = entity("worldspawn", "") + entity("func_detail", "", crates({8000, 64, 0})) +
                                 entity("info_null", "origin=0 0 -100");
    compile(map_text);
    // The crates fill about 3 of the 360 degrees, and overflow a frame when 57% of them are in it.
    EXPECT_NEAR(measured("frame_budget.within"), 1 - 75.0 / 360, 0.04);
    ASSERT_THAT(context.codes(), ElementsAre("frame-budget", "hot-spot"));
    EXPECT_EQ(context.diagnostics[0].severity, Severity::warning);
    EXPECT_EQ(context.diagnostics[1].place, (Vec3{0, 0, -100}));
    EXPECT_THAT(context.diagnostics[1].message, HasSubstr("func_detail on line 4"));

    // Seen at the edge of the view, 37 degrees from its middle, the crates lie at 0.8 of their distance.
    EXPECT_THAT(measured("frame_budget.far_limit"), AllOf(testing::Gt(0.7 * 8000), testing::Lt(0.8 * 8480)));
    context.set("lunx.far", context.measures["frame_budget.far_limit"]);
    compile(map_text);
    EXPECT_EQ(measured("frame_budget.within"), 1);
}

TEST_F(LunxFrames, TheSearchClimbsToAnOverflowThatNoRandomViewHas) {
    context.set("lunx.views", "1");
    // The eye starts among the crates, where no view holds the 57% of them that overflow.
    const std::string ground = block({-900, -900, -220}, {1400, 1400, -200});
    compile(entity("worldspawn", "") + entity("func_detail", "", ground + crates({0, 0, 0})) +
            entity("info_null", "origin=232 232 -100"));
    EXPECT_EQ(measured("frame_budget.within"), 0.5) << "one view that fits, and the one that was found";
    EXPECT_THAT(context.summary, testing::Not(testing::Contains(HasSubstr("100%"))));
}

}  // namespace
}  // namespace levelc::test
