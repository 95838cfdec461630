#include "plugins/lunx/write.hpp"

#include "formats/lunx/display_list.hpp"
#include "framework/passes/mesh/outline.hpp"
#include "plugins/lunx/vantage.hpp"
#include "tests/framework/cells/levels.hpp"
#include "tests/support/workspace.hpp"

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

Image noise(std::uint32_t width, std::uint32_t height) {
    std::mt19937 random(width);
    Image image{width, height};
    for (std::size_t i = 0; i < std::size_t{4} * width * height; ++i)
        image.rgba.push_back(i % 4 == 3 ? 255 : static_cast<std::uint8_t>(random() & 0xC0U));
    return image;
}

lunx_vec fixed(const Vec3& p) {
    const auto one = [](double value) { return static_cast<std::int32_t>(std::lround(value * LUNX_ONE)); };
    return {{one(p.x), one(p.y), one(p.z)}};
}

class Lunx : public testing::Test {
protected:
    Lunx() {
        context.declare(lunx::options);
        context.set("lunx.views", "50");
        context.images["wall"] = noise(96, 40);
    }

    void compile(const std::string& map_text) {
        Needs needs{.triangles = true, .hulls = true, .images = true, .cells = true, .light = true};
        lunx::ask_for_grid(needs, {}, context);
        scene = prepared(map_text, needs, context);
        file = lunx::compile_level(scene, context);
        ASSERT_EQ(lunx_open(&level, file.data(), 4 * file.size()), LUNX_OK);
    }

    std::string refusal(const std::string& map_text) {
        return error_of([&] { compile(map_text); }).what();
    }

    const lunx_texture& texture(std::string_view name) const {
        return *std::find_if(level.textures, level.textures + lunx_count(&level, LUNX_TEXTURES),
                             [&](const lunx_texture& t) { return level.strings + t.name == name; });
    }

    /// Texels are those of the source image. A polygon's `material` is its texture.
    void decode(lunx_range batches, Index cell, std::vector<Polygon>& polygons) const {
        for (const lunx_batch& batch : std::span(level.batches + batches.first, batches.count)) {
            const lunx_texture& image = level.textures[batch.texture];
            const Vec2 texel{image.source_width / (128.0 * (1U << (image.parameters >> 20U & 7U))),
                             image.source_height / (128.0 * (1U << (image.parameters >> 23U & 7U)))};
            const auto primitives = lunx::decode_list({level.lists + batch.list, level.lists[batch.list] + 1});
            for (const lunx::Primitive& primitive : primitives.value()) {
                for (std::size_t i = 0; i < face_count(primitive); ++i) {
                    const lunx::Face face = face_of(primitive.shape, i);
                    Polygon& polygon = polygons.emplace_back(Polygon{.material = batch.texture, .cell = cell});
                    for (const std::uint32_t k : std::span(face.corners).first(face.count))
                        polygon.corners.push_back(corner_of(primitive.vertices[k], texel));
                }
            }
        }
    }

    Corner corner_of(const lunx::Vertex& vertex, Vec2 texel) const {
        Corner corner{.texel = {vertex.texel[0] * texel.x, vertex.texel[1] * texel.y},
                      .color = {.red = static_cast<std::uint8_t>((vertex.color & 31) * 255 / 31)}};
        for (std::size_t a = 0; a < 3; ++a)
            corner.position[a] =
                (level.header->origin.v[a] + vertex.position[a] * std::exp2(level.header->vertex_shift)) / LUNX_ONE;
        return corner;
    }

    std::vector<Polygon> decoded() const {
        std::vector<Polygon> polygons;
        for (Index cell = 0; cell < lunx_count(&level, LUNX_CELLS); ++cell)
            decode(level.cells[cell].batches, cell, polygons);
        for (Index model = 0; model < lunx_count(&level, LUNX_MODELS); ++model)
            decode(level.models[model].batches, none, polygons);
        return polygons;
    }

    static Vec3 area_of(const Polygon& polygon) { return geometry::vector_area(outline_of(polygon)); }

    bool is_piece_of(const Polygon& piece, const Polygon& whole) const {
        const lunx_texture& image = level.textures[piece.material];
        const auto is_shared = [&](const Corner& got) {
            return std::ranges::any_of(whole.corners, [&](const Corner& wanted) {
                return got.position == wanted.position && std::abs(got.color.red - wanted.color.red) <= 5 &&
                       std::abs(std::remainder(got.texel.x - wanted.texel.x, image.source_width)) < 0.1 &&
                       std::abs(std::remainder(got.texel.y - wanted.texel.y, image.source_height)) < 0.1;
            });
        };
        return piece.cell == whole.cell && std::ranges::all_of(piece.corners, is_shared) &&
               dot(area_of(piece), whole.normal) > 0 &&
               scene.materials[whole.material].name == level.strings + image.name;
    }

    /// Every piece belongs to a polygon, and together they cover each exactly once.
    void expect_the_scenes_polygons() const {
        const std::vector<Polygon>& polygons = scene.mesh.polygons;
        std::vector<Vec3> covered(polygons.size());
        for (const Polygon& piece : decoded()) {
            const auto whole = std::ranges::find_if(polygons, [&](const Polygon& p) { return is_piece_of(piece, p); });
            ASSERT_NE(whole, polygons.end()) << to_text(piece.corners[0].position);
            covered[static_cast<std::size_t>(whole - polygons.begin())] += area_of(piece);
        }
        for (std::size_t i = 0; i < polygons.size(); ++i) {
            const double sliver = 0.25 * geometry::perimeter(outline_of(polygons[i]));  // what rounding can turn over
            const Vec3 wanted = polygons[i].drawn ? area_of(polygons[i]) : Vec3{};
            EXPECT_LE(length(covered[i] - wanted),
                      geometry::is_axial(polygons[i].normal) && length(wanted) > sliver ? 1e-6 : sliver);
        }
    }

    FakeContext context = level_context();
    Scene scene;
    lunx::Words file;
    lunx_level level{};
};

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

TEST_F(Lunx, TheTwoLayersOfAQuakeSkyBecomeOne) {
    Image& sky = context.images["sky1"] = Image{16, 8};
    for (int i = 0; i < 16 * 8; ++i) {
        const std::uint8_t cloud = i % 16 == 0 ? 255 : 0, blue = i % 16 >= 8 ? 255 : 0;
        sky.rgba.insert(sky.rgba.end(), {cloud, 0, blue, 255});
    }
    compile(entity("worldspawn", "", block({0, 0, 0}, {64, 64, 64}, "sky1")));
    const auto color_at = [&](unsigned x) {
        return level.palettes[0] >> (16 * (level.texels[0] >> (2 * x) & 3U)) & 0xFFFFU;
    };
    EXPECT_THAT((std::array{color_at(0), color_at(1), color_at(8), color_at(9)}),
                testing::ElementsAre(31, 31 << 10, 31, 31 << 10));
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

TEST_F(Lunx, ImagesGoToPowersOfTwoThatKeepTexelsInRange) {
    context.images["dot"] = noise(1, 2);
    context.images["long"] = noise(96, 96);
    compile(entity("worldspawn", "",
                   block({0, 0, 0}, {64, 64, 64}) + block({0, 99, 0}, {3000, 128, 8}, "dot") +
                       block({0, 200, 0}, {3900, 300, 8}, "long")));
    const auto size_of = [&](std::string_view name) {
        return std::pair(8 << (texture(name).parameters >> 20U & 7U), 8 << (texture(name).parameters >> 23U & 7U));
    };
    EXPECT_EQ(size_of("wall"), std::pair(128, 32));
    EXPECT_EQ(size_of("dot"), std::pair(8, 8));
    EXPECT_EQ(size_of("long"), std::pair(64, 128));
}

TEST_F(Lunx, TheLeastVisibleImageIsReducedFirst) {
    context.images["wall"] = context.images["knob"] = noise(64, 64);
    context.set("lunx.texture_memory", "6000");
    compile(entity("worldspawn", "", block({0, 0, 0}, {8, 8, 8}, "knob") + block({64, 0, 0}, {512, 512, 512})));
    EXPECT_EQ(4 * texture("wall").texels.count, 4096U);
    EXPECT_EQ(4 * texture("knob").texels.count, 1024U);
    expect_the_scenes_polygons();

    context.set("lunx.palette_memory", "48");
    compile(entity("worldspawn", "", block({0, 0, 0}, {8, 8, 8}, "knob") + block({64, 0, 0}, {512, 512, 512})));
    EXPECT_EQ(lunx_count(&level, LUNX_PALETTES), 48U / 4);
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
        const bool inside = lunx_sweep(&level, nullptr, &box, {}, LUNX_SOLID).inside != 0;
        ASSERT_TRUE(inside ? overlaps(16.1) : !overlaps(15.9)) << to_text(middle);
    }
}

TEST_F(Lunx, ReportsTheFrameBudget) {
    compile(entity("worldspawn", "", room({0, 0, 0}, {256, 256, 256})) + entity("info_null", "origin=9 9 9"));
    EXPECT_EQ(context.measures["frame_budget.within"], "1");

    std::string crates;  // far from the one eye, each showing it three quads
    for (int row = 0; row < 30; ++row) {
        for (int column = 0; column < 30; ++column) {
            const Vec3 corner{8000.0 + 16 * column, 64.0 + 16 * row, 0};
            crates += block(corner, corner + Vec3{2, 2, 2});
        }
    }
    context.set("lunx.views", "1000");
    compile(entity("worldspawn", "") + entity("func_detail", "", crates) + entity("info_null", "origin=0 0 -100"));
    // The crates fill about 3 of the 360 degrees, and overflow a frame when 57% of them are in it.
    EXPECT_NEAR(parse_number(context.measures["frame_budget.within"]).value(), 1 - 75.0 / 360, 0.04);
    EXPECT_THAT(context.measures["frame_budget.worst"], HasSubstr("\"position\":[0,0,-100]"));
}

TEST_F(Lunx, ALevelThatCannotFitNamesTheFigureTheLimitAndTheKey) {
    const std::string wide =
        entity("worldspawn", "", block({-10000, 0, 0}, {-9000, 8, 8}) + block({9000, 0, 0}, {10000, 8, 8}));
    EXPECT_THAT(refusal(wide), AllOf(HasSubstr("20000"), HasSubstr("16383"), HasSubstr("lunx.grid to 0.5")));
    context.set("lunx.grid", "0.5");
    compile(wide);
    expect_the_scenes_polygons();

    context.set("lunx.main_memory", "1000");
    EXPECT_THAT(refusal(wide),
                AllOf(HasSubstr(concat(4 * file.size())), HasSubstr("1000"), HasSubstr("lunx.main_memory")));
    context.set("lunx.texture_memory", "10");
    EXPECT_THAT(refusal(wide), AllOf(HasSubstr("16 bytes"), HasSubstr("is 10"), HasSubstr("lunx.texture_memory")));
    EXPECT_THAT(refusal(entity("info_null", "origin=0 1e6 0")), AllOf(HasSubstr("1000000"), HasSubstr("131072")));
}

TEST_F(Lunx, ALevelWithoutBrushesStillOpens) {
    compile(entity("light", "origin=1 2 3"));
    EXPECT_EQ(lunx_count(&level, LUNX_BATCHES), 0U);
    EXPECT_EQ(lunx_count(&level, LUNX_ENTITIES), 1U);
}

TEST_F(Lunx, ADarkLevelIsToldOfTheGammaThatLiftsTexelsAndLightAlike) {
    Image& wall = context.images["wall"] = Image{8, 8};
    for (int i = 0; i < 8 * 8; ++i)
        wall.rgba.insert(wall.rgba.end(), {41, 41, 41, 255});
    // Texels and light are each 0.16 of white, which is the square of 0.4.
    const std::string dim =
        entity("worldspawn", "_minlight=41", room({0, 0, 0}, {256, 256, 256})) + entity("info_null", "origin=99 99 99");
    compile(dim);
    ASSERT_THAT(context.codes(), testing::ElementsAre("dark"));
    EXPECT_THAT(context.diagnostics[0].message, AllOf(HasSubstr("2.6%"), HasSubstr("lunx.gamma=2")));

    context.diagnostics.clear();
    context.set("lunx.gamma", "2");
    compile(dim);
    constexpr unsigned grey = 12 | 12 << 5 | 12 << 10;  // 0.4 of 31
    const std::uint32_t* list = level.lists + level.batches[0].list;
    EXPECT_EQ(level.palettes[0] & 0x7FFFU, grey);
    EXPECT_EQ(lunx::decode_list({list, *list + 1}).value()[0].vertices[0].color, grey);
    EXPECT_THAT(context.codes(), testing::IsEmpty());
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
    EXPECT_EQ(error_of([] { lunx::check_camera({.text = "1 2 3"}); }).code, "bad-value");
}

}  // namespace
}  // namespace levelc::test
