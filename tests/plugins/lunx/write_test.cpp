#include "plugins/ds/compiler/vantage.hpp"
#include "plugins/ds/lunx/info.hpp"
#include "plugins/ds/lunx/rom.hpp"
#include "tests/plugins/lunx/fixture.hpp"

#include <levelc/geometry/plane.hpp>
#include <levelc/geometry/polyhedron.hpp>
#include <levelc/geometry/rays.hpp>
#include <levelc/geometry/views.hpp>
#include <levelc/geometry/winding.hpp>

#include <gmock/gmock.h>

namespace levelc::test {
namespace {

using passes::outline_of;
using testing::AllOf;
using testing::HasSubstr;

TEST_F(Lunx, DisplayListsDecodeToTheSampleLevel) {
    compile(read_whole_file(source_path("docs/examples/cellar.map")));
    expect_the_scenes_polygons();
}

TEST_F(Lunx, DisplayListsDecodeToAMazeWhoseRaysRespectVisibility) {
    std::mt19937 random(7);
    compile(maze(random));
    expect_the_scenes_polygons();

    const std::vector<Polygon> polygons = decoded();
    const geometry::RayCaster rays(polygons, [](const Polygon&) { return true; });
    const auto view = std::make_unique<lunx_view>();
    for (const auto& [eye, yaw] : geometry::random_views(scene, 1000, 7)) {
        const lunx_camera camera = lunx_look(&level, fixed(eye), static_cast<std::int32_t>(yaw / 360 * 65536), 0);
        lunx_cull(&level, &camera, view.get());
        for (int i = 0; i < 20; ++i) {
            const auto hit =
                rays.first_hit(eye, forward_of({uniform(random, -24, 24), yaw + uniform(random, -37, 37)}));
            ASSERT_TRUE(hit) << "a crack, seen from " << to_text(eye);
            ASSERT_EQ(std::count(view->cells, view->cells + view->count, polygons[hit->polygon].cell), 1)
                << to_text(eye);
        }
    }
}

TEST_F(Lunx, RaysAimedAtEdgesFindNoCrack) {
    std::mt19937 random(5);
    context.set("optimize.run_on", "false");  // which would cover most of them
    compile(maze(random));
    const std::vector<Polygon> polygons = decoded();
    const geometry::RayCaster rays(polygons, [](const Polygon&) { return true; });
    std::size_t slipped = 0;
    for (const geometry::View& view : geometry::random_views(scene, 50000, 5)) {
        const std::vector<Corner>& corners =
            polygons[rays.first_hit(view.eye, forward_of({30, view.yaw})).value().polygon].corners;
        const std::size_t k = random() % corners.size();
        const Vec3 aim = mix(corners[k].position, corners[(k + 1) % corners.size()].position, uniform(random, 0, 1)) +
                         uniform(random, {-0.1, -0.1, -0.1}, {0.1, 0.1, 0.1}) - view.eye;
        const auto hit = rays.first_hit(view.eye, aim);
        slipped += !hit || dot(normalized(area_of(polygons[hit->polygon])), normalized(aim)) > 0.05 ? 1 : 0;
    }
    EXPECT_EQ(slipped, 0U);
}

TEST_F(Lunx, IsTheSameOnAnyNumberOfThreads) {
    std::mt19937 random(3);
    const std::string map_text = maze(random);
    compile(map_text);
    const lunx::Words alone = file;
    context.job_count = 3;
    compile(map_text);
    EXPECT_EQ(file, alone);
}

TEST_F(Lunx, BevelsLetABoxPassASlantedEdge) {
    const std::array<Vec3, 4> corners{{{0, 0, 0}, {64, 32, 8}, {8, 64, 64}, {48, -16, 56}}};
    std::string brush = "{\n";
    for (const auto& [a, b, c] : {std::array{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}) {
        const bool outward =
            dot(cross(corners[a] - corners[b], corners[c] - corners[b]), corners[6 - a - b - c] - corners[b]) < 0;
        append(brush, "( ", to_text(corners[outward ? a : c]), " ) ( ", to_text(corners[b]), " ) ( ",
               to_text(corners[outward ? c : a]), " ) wall 0 0 0 1 1\n");
    }
    compile(entity("worldspawn", "", brush + "}\n"));

    std::mt19937 random(1);
    for (int i = 0; i < 3000; ++i) {
        const Vec3 middle = uniform(random, {-16, -32, -16}, {80, 80, 80});
        const auto overlaps = [&](double half) {  // some of the solid's surface survives clipping to the box
            return std::ranges::any_of(scene.mesh.polygons, [&](const Polygon& polygon) {
                geometry::Winding rest = outline_of(polygon);
                return std::ranges::all_of(geometry::box_polyhedron(padded({middle, middle}, half)).facets,
                                           [&](const auto& facet) { return geometry::keep_behind(rest, facet.plane); });
            });
        };
        const lunx_box box{fixed(middle - Vec3{16, 16, 16}), fixed(middle + Vec3{16, 16, 16})};
        const bool inside = lunx_trace(&level, nullptr, &box, {}, LUNX_SOLID).inside != 0;
        ASSERT_TRUE(inside ? overlaps(16.1) : !overlaps(15.9)) << to_text(middle);
    }
}

TEST_F(Lunx, ALevelThatCannotFitNamesTheFigureTheLimitAndTheKey) {
    const std::string wide =
        entity("worldspawn", "", block({-10000, 0, 0}, {-9000, 8, 8}) + block({9000, 0, 0}, {10000, 8, 8}));
    compile(wide);
    EXPECT_EQ(level.header->vertex_shift, 11U) << "a step of half a unit";
    EXPECT_THAT(context.codes(), testing::Contains("coarser-grid"));
    expect_the_scenes_polygons();

    context.set("lunx.grid", "0.25");
    EXPECT_THAT(refusal(wide), AllOf(HasSubstr("20000"), HasSubstr("16383"), HasSubstr("lunx.grid to 0.5")));
    context.set("lunx.grid", "0.5");
    compile(wide);
    expect_the_scenes_polygons();

    context.set("lunx.main_memory", "1000");
    const std::string texels = concat("texels ", 4 * lunx_count(&level, LUNX_TEXELS));
    EXPECT_THAT(refusal(wide), AllOf(HasSubstr(texels), HasSubstr("is 1000"), HasSubstr("lunx.main_memory")));
    context.set("lunx.texture_memory", "10");
    EXPECT_THAT(refusal(wide), AllOf(HasSubstr("16 bytes"), HasSubstr("is 10"), HasSubstr("lunx.texture_memory")));
    EXPECT_THAT(refusal(entity("info_null", "origin=0 1e6 0")), AllOf(HasSubstr("1000000"), HasSubstr("131072")));
}

TEST_F(Lunx, ALevelWithoutBrushesStillOpens) {
    compile(entity("light", "origin=1 2 3"));
    EXPECT_EQ(lunx_count(&level, LUNX_BATCHES), 0U);
    EXPECT_EQ(lunx_count(&level, LUNX_ENTITIES), 1U);
}

TEST_F(Lunx, GammaLiftsTexelsLightAndFramesAlike) {
    context.images["+0wall"] = context.images["+1wall"] = plain(8, 8, {41, 41, 41});
    context.set("lunx.gamma", "2");
    // Texels and light are each 0.16 of white, which is the square of 0.4.
    compile(entity("worldspawn", "_minlight=41", block({0, 0, 0}, {256, 256, 256}, "+0wall")));
    constexpr unsigned grey = 12 | 12 << 5 | 12 << 10;  // 0.4 of 31
    const std::uint32_t* list = level.lists + level.batches[0].list;
    EXPECT_EQ(level.palettes[texture("+0wall").palette.first] & 0x7FFFU, grey);
    EXPECT_EQ(level.palettes[texture("+1wall").palette.first] & 0x7FFFU, grey);
    EXPECT_EQ(lunx::decode_list({list, *list + 1}).value()[0].vertices[0].color, grey);
}

TEST_F(Lunx, ALevelThatIsTooLargeStillCompilesToBeShown) {
    context.set("lunx.main_memory", "10");
    context.set("lunx.grid", "0.25");
    prepare(entity("worldspawn", "", block({-10000, 0, 0}, {-9000, 8, 8}) + block({9000, 0, 0}, {10000, 8, 8})));
    const auto compiled = *lunx::compiled_level(scene, context);
    EXPECT_THAT(compiled.faults, testing::ElementsAre(testing::Field(&Diagnostic::code, "vertex-range"),
                                                      testing::Field(&Diagnostic::code, "main-memory")));
    level = lunx::opened(compiled.file);
    expect_the_scenes_polygons();
}

TEST_F(Lunx, InfoDescribesAFileAloneOrInARomAndRefusesADamagedOne) {
    compile(entity("worldspawn", "fog=0.1", block({0, 0, 0}, {64, 64, 64})) + entity("info_null", "origin=0 0 99"));
    const std::string bytes = lunx::to_bytes(file), rom = concat("GAME", std::string(508, '\0'), "LUNX", bytes, bytes);
    const Scene read = lunx::read_lunx({1, "a.lunx", bytes}, context);
    EXPECT_EQ(read.entities.at(1).class_name, "info_null");
    EXPECT_THAT(lunx::describe_level(read, context), AllOf(HasSubstr("wall: 128x32"), HasSubstr("from 96x40"),
                                                           HasSubstr("0 0 0 to 64 64 64"), HasSubstr("fog: yes")));

    const std::vector<Scene> levels = lunx::read_rom({1, "a.nds", rom}, context);
    ASSERT_EQ(levels.size(), 2U);
    EXPECT_THAT(lunx::describe_level(levels[0], context), AllOf(HasSubstr("\"GAME\""), HasSubstr("offset 516")));

    const std::string_view cut = std::string_view(bytes).substr(0, 300);
    EXPECT_THAT(error_of([&] { lunx::read_lunx({1, "a.lunx", cut}, context); }).what(), HasSubstr("cut short"));
    EXPECT_EQ(error_of([&] { lunx::read_rom({1, "a.nds", cut}, context); }).code, "no-level");
}

TEST_F(Lunx, ALevelWithoutAStartIsSeenFromInsideOrElseFromAbove) {
    compile(entity("worldspawn", "", room({0, 0, 0}, {256, 256, 256}) + room({2000, 0, 0}, {2256, 256, 256})) +
            entity("info_null", "origin=9 9 9") + entity("info_null", "origin=2009 9 9"));
    const Vec3 eye = lunx::find_vantage(scene).eye;
    EXPECT_TRUE(contains(Box{{0, 0, 0}, {256, 256, 256}}, eye) || contains(Box{{2000, 0, 0}, {2256, 256, 256}}, eye));

    compile(entity("worldspawn", "", block({-64, -64, -8}, {64, 64, 8})));
    const auto [above, gaze] = lunx::find_vantage(scene);
    EXPECT_GT(above.z, 8);
    EXPECT_NEAR(dot(normalized(-above), forward_of(gaze)), 1, 1e-9);
}

TEST_F(Lunx, ARomWithoutAViewerSaysWhatToInstall) {
    Needs needs;
    EXPECT_THAT(error_of([&] { lunx::prepare_for_rom(needs, {}, context); }).what(), HasSubstr("gcc-arm-none-eabi"));
    EXPECT_EQ(error_of([] { lunx::camera_in({.text = "1 2 3"}); }).code, "bad-value");
}

}  // namespace
}  // namespace levelc::test
