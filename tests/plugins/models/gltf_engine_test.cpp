// What the profile `engine` adds to a glTF. tests/checks/exports-three.sh shows such files in a browser.
#include "plugins/models/gltf/baked.hpp"
#include "plugins/models/gltf/chunks.hpp"
#include "plugins/models/gltf/names.hpp"
#include "plugins/models/gltf/sky.hpp"
#include "plugins/models/gltf/tangents.hpp"
#include "tests/plugins/models/project.hpp"

#include <numbers>

namespace levelc::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class EngineGltf : public Project {
protected:
    EngineGltf() {
        request.profile.name = "engine";
        set("gltf.gamma=1");
        files.add("textures/wall.png", png_of({10, 20, 30, 255, 200, 0, 0, 255}));
    }

    static std::string block(const Vec3& min, const Vec3& max, std::string_view texture = "wall") {
        std::string text = "{\n";
        for (std::size_t face = 0; face < 6; ++face) {
            const Vec3 point = face < 3 ? min : max;
            Vec3 first = point, last = point;
            first[(face + 1) % 3] += face < 3 ? -8 : 8;
            last[(face + 2) % 3] += 8;
            append(text, "( ", to_text(first), " ) ( ", to_text(point), " ) ( ", to_text(last), " ) ", texture,
                   " 0 0 0 1 1\n");
        }
        return text + "}\n";
    }

    static std::string entity(std::string_view class_name, std::string_view rest) {
        return concat("{\n\"classname\" \"", class_name, "\"\n", rest, "}\n");
    }

    /// A floor of 64 by 64, with more brushes of the world and more entities.
    std::string exported(std::string_view brushes = {}, std::string_view entities = {}) {
        files.add("a.map", concat(entity("worldspawn", concat(block({0, 0, -16}, {64, 64, 0}), brushes)), entities));
        return converted("a.map", "a.glb");
    }

    Material wall_with_maps() {
        exported();
        return prepared("a.map", {.triangles = true, .images = true, .target = {.takes_maps = true}}).materials.at(0);
    }

    const std::string lamp = entity("light", "\"origin\" \"32 32 64\"\n");
};

TEST_F(EngineGltf, ALitLevelHasALightmapAndProbesInPlaceOfLamps) {
    EXPECT_THAT(exported({}, lamp),
                AllOf(HasSubstr(R"("MOZ_lightmap":{"index":1,"texCoord":1,)"), HasSubstr("TEXCOORD_1"),
                      HasSubstr(R"("probes")"), Not(HasSubstr("KHR_lights")), Not(HasSubstr("COLOR_0"))));
}

TEST_F(EngineGltf, ALevelWithoutLightStillHasRoomForALightmap) {
    EXPECT_THAT(exported(), AllOf(HasSubstr("TEXCOORD_1"), Not(HasSubstr("MOZ_lightmap"))));
}

TEST_F(EngineGltf, EachOfSeveralLightmapsHasAMaterialOfItsOwnName) {
    set("gltf.lightmap_size=16");
    EXPECT_THAT(exported({}, lamp), AllOf(HasSubstr(R"("name":"lightmap_1")"), HasSubstr(R"("name":"wall_2")"),
                                          HasSubstr(R"("texture":"wall")")));
}

TEST(GltfLightmap, KeepsHighlightsInItsIntensity) {
    const auto [image, intensity] = gltf::encode_lightmap({.width = 1, .height = 1, .rgb = {2, 1, 0}});
    EXPECT_NEAR(intensity, std::numbers::pi * 4.5948, 1e-3) << "2 to the power 2.2";
    EXPECT_THAT(image->rgba, ElementsAre(255, 128, 0, 255)) << "0.5 to the power 2.2 is 128.5 in sRGB";
}

TEST_F(EngineGltf, LampsHaveGodotsEnergy) {
    set("gltf.lights=punctual");
    // Half of its reach is 4 metres, where it multiplies a texture by a half: 4 * 0.5^2.2.
    EXPECT_THAT(exported({}, entity("light", "\"origin\" \"32 32 64\"\n\"light\" \"256\"\n")),
                HasSubstr(R"("intensity":0.87055)"));
}

TEST_F(EngineGltf, ImagesBesideATextureBecomeItsMaps) {
    files.add("textures/wall_normal.png", png_of({128, 128, 255, 255, 128, 128, 255, 255}));
    files.add("textures/wall_roughness.png", png_of({40, 40, 40, 255, 50, 50, 50, 255}));
    files.add("textures/shiny/wall.png", png_of({60, 60, 60, 255, 70, 70, 70, 255}));
    set("textures.metallic_maps=shiny/*");
    const MaterialMaps maps = wall_with_maps().maps;
    ASSERT_TRUE(maps.roughness_metallic);
    EXPECT_THAT(maps.roughness_metallic->rgba, ElementsAre(255, 40, 60, 255, 255, 50, 70, 255));
    EXPECT_THAT(exported(),
                AllOf(HasSubstr("normalTexture"), HasSubstr("TANGENT"), HasSubstr(R"("metallicFactor":1)")));
}

TEST_F(EngineGltf, AMapThatIsDamagedOrOfAnotherSizeIsLeftOutWithAWarning) {
    files.add("textures/wall_normal.png", png_of({128, 128, 255, 255}));
    files.add("textures/wall_ao.png", png_of({1, 1, 1, 255, 2, 2, 2, 255}).substr(0, 40));
    EXPECT_THAT(exported(),
                AllOf(Not(HasSubstr("normalTexture")), Not(HasSubstr("TANGENT")), Not(HasSubstr("wall_occlusion"))));
    EXPECT_THAT(said(), AllOf(HasSubstr("[map-size]"), testing::ContainsRegex("wall_ao.png[^\n]*warning")));
}

TEST_F(EngineGltf, FullbrightPixelsEmitAndAreNotLitAsWell) {
    std::string palette(768, '\0');
    palette[3 * 230] = static_cast<char>(200);
    files.add("palette.lmp", palette);
    const Material wall = wall_with_maps();
    ASSERT_TRUE(wall.maps.emission);
    EXPECT_THAT(wall.maps.emission->rgba, ElementsAre(0, 0, 0, 255, 200, 0, 0, 255));
    EXPECT_THAT(wall.image->rgba, ElementsAre(10, 20, 30, 255, 0, 0, 0, 255));
}

TEST_F(EngineGltf, AModelsGlowCountsOnce) {
    files.add("textures/wall_emission.png", png_of({0, 90, 0, 255, 0, 0, 0, 255}));
    files.add("b.glb", exported());
    const Scene scene = prepared("b.glb", {.triangles = true, .images = true, .target = {.takes_maps = true}});
    const auto wall = std::ranges::find(scene.materials, "wall", &Material::name);
    ASSERT_TRUE(wall != scene.materials.end() && wall->maps.emission);
    EXPECT_NEAR(wall->image->rgba[1], 20, 3) << "the sum was rounded to a byte";
    EXPECT_EQ(wall->image->rgba[4], 200);
}

TEST_F(EngineGltf, LavaEmitsAndAnimatedTexturesBringTheirFrames) {
    for (const std::string_view name : {"star_lava", "+0lamp", "+1lamp", "+alamp"})
        files.add(concat("textures/", name, ".png"), png_of({9, 9, 9, 255}));
    EXPECT_THAT(exported(block({0, 0, 8}, {8, 8, 16}, "*lava") + block({16, 0, 8}, {24, 8, 16}, "+0lamp"))
                    .substr(20),  // a pattern stops at a zero byte
                AllOf(HasSubstr(R"("emissiveFactor":[1,1,1])"),
                      testing::ContainsRegex(R"("frames":\[[0-9]+,[0-9]+\],"alternate_frames":\[[0-9]+\])")));
}

TEST_F(EngineGltf, ImagesMayLieBesideTheFileAndBeSmooth) {
    set("gltf.images=beside");
    set("gltf.filter=linear");
    files.add("textures/{net.png", png_of({9, 9, 9, 255}));
    EXPECT_THAT(exported(block({0, 0, 8}, {8, 8, 16}, "{net")),
                AllOf(HasSubstr(R"("uri":"a_images/%7Bnet.png")"), HasSubstr(R"("magFilter":9729,"minFilter":9987)")));
    EXPECT_THAT(result.outputs.at(0).side_files,
                testing::Contains(testing::Field(&OutputFile::path, "a_images/{net.png")));
}

TEST_F(EngineGltf, ASkyWithoutAnImageIsNoChecker) {
    EXPECT_THAT(exported(block({0, 0, 64}, {64, 64, 80}, "sky1")),
                AllOf(HasSubstr(R"("look":"sky","panorama":)"), Not(HasSubstr(R"("name":"missing")"))));
}

TEST(GltfSky, HasEachSideOfABoxInItsDirection) {
    std::vector<NamedImage> sides;
    sides.reserve(6);
    for (std::uint8_t side = 0; side < 6; ++side)
        sides.push_back({"", std::make_shared<const Image>(Image{4, 4, std::vector<std::uint8_t>(64, side)})});
    const Image panorama = gltf::panorama_of_box(sides);
    ASSERT_EQ(panorama.width, 16U);
    const auto at = [&](std::size_t x, std::size_t y) { return panorama.rgba[4 * (16 * y + x)]; };
    EXPECT_THAT((std::array{at(8, 4), at(0, 4), at(4, 4), at(12, 4), at(0, 0), at(0, 7)}),
                ElementsAre(0, 1, 2, 3, 4, 5));
}

TEST_F(EngineGltf, TheWorldIsOneBodyWithoutItsInnerFacesAndAMoverIsConvex) {
    const std::string text =
        exported(block({64, 0, -16}, {128, 64, 0}), entity("func_door", block({0, 0, 8}, {8, 8, 16})));
    EXPECT_THAT(text, AllOf(HasSubstr("solid_0-colonly"), HasSubstr("solid_1-convcolonly"), Not(HasSubstr("solid_2"))));
    EXPECT_THAT(text, HasSubstr(R"("count":60,)")) << "ten squares";
}

TEST(GltfCells, ListALiftWhereverItGoes) {
    Scene scene{.entities = {{}},
                .cells = {{}, {}},
                .cell_tree = {{.plane = {{0, 0, 1}, 100}, .front = 1, .back = 2}, {.cell = 0}, {.cell = 1}}};
    const Polygon floor{.corners = {{{0, 0, 0}}, {{8, 0, 0}}, {{0, 8, 0}}}};
    const model::Object lift{.entity = 0, .batches = {{.faces = {{&floor}}}}};
    const auto cells = [&] {
        gltf::Document document;
        gltf::add_cells(document, scene, std::array{gltf::DrawnNode{7, &lift}});
        return document.extras["cells"];
    };
    EXPECT_EQ(cells(), R"([{},{"nodes":[7]}])");
    scene.behaviour.movers = {{.stops = {{}, {.offset = {0, 0, 128}}}}};
    EXPECT_EQ(cells(), R"([{"nodes":[7]},{"nodes":[7]}])");
}

TEST(GltfNames, GiveGodotNoOrdersByAccident) {
    for (const std::string_view name : {"mill_wheel", "a-COL", "a_rigid_2", "a.occ3", "func_train_bicycle"})
        EXPECT_EQ(gltf::harmless_node_name(name), concat(name, "_node"));
    for (const std::string_view name : {"wheel", "cartwheel", "a_wheel_b", "7", ""})
        EXPECT_EQ(gltf::harmless_node_name(name), name);
    EXPECT_EQ(gltf::harmless_node_name("a$noimp_b"), "a_noimp_b");
    EXPECT_EQ(gltf::harmless_material_name("glass_alpha"), "glass_alpha_material");
}

TEST_F(EngineGltf, TwinsGetTwoNamesAndAGroupKeepsItsHint) {
    const std::string door = entity("func_door", "\"targetname\" \"gate\"\n" + block({0, 0, 8}, {8, 8, 16}));
    EXPECT_THAT(exported({}, door + door + entity("func_group", "\"_tb_name\" \"paths-navmesh\"\n")),
                AllOf(HasSubstr(R"("func_door_gate")"), HasSubstr(R"("func_door_gate_2")"),
                      HasSubstr(R"("name":"paths-navmesh")")));
}

TEST(GltfTangents, PointWhereUGrowsAndKnowAMirrorImage) {
    Polygon floor{.corners = {{{0, 0, 0}, {0, 0}}, {{8, 0, 0}, {4, 0}}, {{0, 8, 0}, {0, -4}}}};
    const std::array<Triangle, 1> triangles{{{0, {0, 1, 2}}}};
    const model::Model flat{.normals = std::vector<Vec3>(3, {0, 0, 1})};
    const model::Batch batch{.faces = {{&floor, triangles}}};
    EXPECT_EQ(gltf::tangents_of(flat, batch).at(0).right, (Vec3{1, 0, 0}));
    EXPECT_EQ(gltf::tangents_of(flat, batch).at(0).side, 1);
    floor.corners[1].texel.x = -4;
    EXPECT_EQ(gltf::tangents_of(flat, batch).at(0).right, (Vec3{-1, 0, 0}));
    EXPECT_EQ(gltf::tangents_of(flat, batch).at(0).side, -1);
}

TEST(GltfChunks, CutALargeBatchAndKeepASmallOneWhole) {
    std::vector<Polygon> row(1000);
    const std::array<Triangle, 1> triangles{};
    model::Object whole{.batches = {{.paint = 0}, {.paint = 1}}};
    for (std::size_t i = 0; i < row.size(); ++i) {
        row[i].corners = {{{static_cast<double>(i), 0, 0}}};
        model::Batch& batch = whole.batches[i % 100 == 0 ? 1 : 0];
        batch.faces.push_back({&row[i], triangles});
        ++batch.triangle_count;
    }
    std::vector<std::size_t> sizes;
    for (const model::Object& chunk : gltf::chunks_of(whole, 3))
        for (const model::Batch& batch : chunk.batches)
            sizes.push_back(batch.triangle_count);
    EXPECT_THAT(sizes, ElementsAre(10, 495, 495));
}

}  // namespace
}  // namespace levelc::test
