// Counting frames, and making them fit.
#include "tests/plugins/lunx/fixture.hpp"

namespace levelc::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class LunxFrames : public Lunx {
protected:
    LunxFrames() { context.set("light.bake", "false"); }

    /// 900 of them, each of which shows three quads to an eye below and to one side: 2,700 polygons.
    static std::string crates(const Vec3& from, double size = 2) {
        std::string text;
        for (int row = 0; row < 30; ++row) {
            for (int column = 0; column < 30; ++column) {
                const Vec3 corner = from + Vec3{16.0 * column, 16.0 * row, 0};
                text += block(corner, corner + Vec3{size, size, size});
            }
        }
        return text;
    }

    /// The crates hang in the east of a hall, and the cells know nothing of the screen that hides them from the west.
    static std::string screened_hall(std::string_view screen_class = "func_detail") {
        return entity("worldspawn", "", room({0, 0, 0}, {1536, 640, 256})) +
               entity(screen_class, "", block({760, 0, 0}, {776, 640, 256})) +
               entity("func_detail", "", crates({1000, 128, 200}, 8)) + entity("info_null", "origin=64 64 32") +
               entity("info_null", "origin=1500 600 32");
    }

    lunx::FrameCost cost_at(const Vec3& eye, std::int32_t yaw = 0) const {
        return lunx::FrameCounter(level).cost(lunx_look(&level, fixed(eye), yaw, 0));
    }

    double measured(const std::string& key) { return parse_number(context.measures[key]).value(); }
};

TEST_F(LunxFrames, ALevelThatFitsHasNoMessageAndNoZone) {
    compile(entity("worldspawn", "", room({0, 0, 0}, {256, 256, 256})) + entity("info_null", "origin=9 9 9"));
    EXPECT_EQ(context.measures["frame_budget.within"], "1");
    EXPECT_EQ(context.measures["frame_budget.hot_spots"], "[]");
    EXPECT_THAT(context.codes(), testing::IsEmpty());
    EXPECT_EQ(level.zones, nullptr);
}

TEST_F(LunxFrames, WhatDetailHidesIsLeftOutUntilTheReserveIsFree) {
    context.set("cells.visibility", "false");
    compile(screened_hall());
    EXPECT_GT(cost_at({64, 64, 32}, 3000).polygons, 2700U);

    context.set("cells.visibility", "true");
    for (const double reserve : {0.1, 0.6}) {
        context.set("lunx.reserve", concat(reserve));
        compile(screened_hall());
        EXPECT_LE(fullness(cost_at({64, 64, 32}, 3000)), 1 - reserve);
    }
}

TEST_F(LunxFrames, ADoorHidesNothingAndWhatIsInPlainSightStays) {
    context.set("lunx.reserve", "0.75");
    compile(screened_hall());
    EXPECT_LE(fullness(cost_at({700, 320, 32})), 0.25);
    compile(screened_hall("func_door"));
    EXPECT_GT(fullness(cost_at({700, 320, 32})), 0.5);
}

TEST_F(LunxFrames, ZonesAreTheSameOnAnyNumberOfThreads) {
    compile(screened_hall());
    ASSERT_NE(level.zones, nullptr);
    const lunx::Words alone = file;
    context.job_count = 3;
    compile_scene();
    EXPECT_EQ(file, alone);
}

TEST_F(LunxFrames, DetailThatIsFarSmallerThanAPixelGoes) {
    // At 8,000 units a pixel is 48 wide.
    compile(entity("worldspawn", "") + entity("func_detail", "", crates({8000, 64, 0})) +
            entity("info_null", "origin=0 0 -100"));
    EXPECT_LE(fullness(cost_at({0, 0, -100})), 0.9);
}

TEST_F(LunxFrames, ATowerBehindASkyFaceIsNotDrawn) {
    // A low yard under the sky. A tunnel leads east, to the foot of a tower whose top cannot be seen through it.
    context.images["sky1"] = context.images["tower"] = noise(64, 64);
    const std::string yard = block({-16, -16, -16}, {1024, 272, 0}) + block({-16, 0, 0}, {0, 256, 128}) +
                             block({0, -16, 0}, {512, 0, 144}) + block({0, 256, 0}, {512, 272, 144}) +
                             block({256, 0, 32}, {512, 256, 144}) + block({0, 0, 128}, {256, 256, 144}, "sky1");
    const std::string tower = block({600, 0, 0}, {700, 256, 100}) + block({600, 0, 100}, {700, 256, 500}, "tower");
    compile(entity("worldspawn", "", yard) + entity("func_detail", "", tower) +
            entity("info_null", "origin=32 128 100"));
    const auto draws_the_tower = [&](const Vec3& eye) {
        const std::vector<Polygon> faces = decoded();
        return std::ranges::any_of(
            lunx::FrameCounter(level).faces(lunx_look(&level, fixed(eye), 0, -4000)), [&](const auto& stored) {
                return stored.face < faces.size() && faces[stored.face].material == index_of("tower");
            });
    };
    EXPECT_FALSE(draws_the_tower({32, 128, 100}));
    EXPECT_TRUE(draws_the_tower({400, 128, 200}));

    level.table_counts[LUNX_ZONES] = 0;
    EXPECT_TRUE(draws_the_tower({32, 128, 100})) << "the cells alone would let it show";
}

TEST_F(LunxFrames, MeshesCountWhereTheirEntitiesStand) {
    prepare(entity("worldspawn", "", block({-4, -4, -4}, {4, 4, 4})) + entity("item", "origin=300 0 0") +
            entity("item", "origin=400 0 0,angle=45") + entity("item", "origin=-400 0 0"));
    scene.models = {Mesh{.polygons = scene.mesh.polygons, .class_name = "item"}};
    scene.records[1].model = scene.records[2].model = scene.records[3].model = 0;
    compile_scene();
    EXPECT_EQ(cost_at({100, 0, 0}), (lunx::FrameCost{3, 12})) << "one side of the first cube, and two of the second";
}

TEST_F(LunxFrames, AnOverflowIsAWarningWithItsPlaceItsCauseAndAFarLimitThatCuresIt) {
    context.set("lunx.views", "1000");
    context.set("cells.visibility", "false");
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
    EXPECT_EQ(context.measures["frame_budget.hot_spots"], "[]");
}

TEST_F(LunxFrames, TheSearchClimbsToAnOverflowThatNoRandomViewHas) {
    context.set("lunx.views", "1");
    context.set("cells.visibility", "false");
    // The eye starts among the crates, where no view holds the 57% of them that overflow.
    const std::string ground = block({-900, -900, -220}, {1400, 1400, -200});
    compile(entity("worldspawn", "") + entity("func_detail", "", ground + crates({0, 0, 0})) +
            entity("info_null", "origin=232 232 -100"));
    EXPECT_EQ(measured("frame_budget.within"), 1);
    EXPECT_THAT(context.summary, testing::Contains(testing::ContainsRegex("the search found .* hot spot")));
}

TEST_F(LunxFrames, AViewThatIsSlowOrTakesFromTheReserveIsToldOf) {
    lunx::report_frame_budget({.views = 1, .reserve = 0.25, .worst = {.cost = {1000, 4608}}}, scene, context);
    EXPECT_THAT(context.codes(), testing::IsEmpty());

    lunx::report_frame_budget(
        {.views = 1, .reserve = 0.25, .worst = {.cost = {1792, 4608}}, .slowest = {.cycles = 672228}}, scene, context);
    ASSERT_THAT(context.codes(), ElementsAre("frame-reserve", "frame-time"));
    EXPECT_THAT(context.diagnostics[0].message, HasSubstr("12.5%"));
    EXPECT_THAT(context.diagnostics[1].message, HasSubstr("120%"));
}

}  // namespace
}  // namespace levelc::test
