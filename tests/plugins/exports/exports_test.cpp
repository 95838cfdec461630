// tests/checks/exports.sh has outside programs read what these writers make of whole levels.
#include "formats/png/png.hpp"
#include "plugins/models/gltf/lightmap.hpp"
#include "plugins/models/gltf/writer.hpp"
#include "plugins/models/model/names.hpp"
#include "plugins/models/obj/writer.hpp"
#include "plugins/tables/h/writer.hpp"
#include "plugins/tables/json/writer.hpp"
#include "tests/support/fake_context.hpp"

#include <levelc/bytes.hpp>
#include <levelc/geometry/polyhedron.hpp>

#include <gmock/gmock.h>

namespace levelc {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;
using testing::Not;

/// A world whose floor is one square of 32 units, with a texture of 64 by 32.
class Export : public testing::Test {
protected:
    Export() {
        context.declare(obj::options);
        context.declare(gltf::options);
        context.declare(h::options);
        context.set("debug.color", "none");
        add_entity({.class_name = "worldspawn", .role = Role::world});
        add_square(0, add_material("floor"));
    }

    Index add_entity(Entity entity, Vec3 position = {}) {
        const auto index = static_cast<Index>(scene.entities.size());
        const bool folded = entity.role == Role::group || entity.role == Role::layer || entity.omitted;
        entity.record = folded ? 0 : static_cast<Index>(scene.records.size());
        if (!folded)
            scene.records.push_back({.entity = index, .position = position});
        scene.entities.push_back(std::move(entity));
        return index;
    }

    Index add_material(std::string name) {
        const auto image = std::make_shared<Image>(Image{64, 32, std::vector<std::uint8_t>(64 * 32 * 4, 255), "PNG!"});
        scene.materials.push_back({.name = std::move(name), .width = 64, .height = 32, .image = image});
        return scene.texture_count++;
    }

    Polygon& add_square(Index entity, Index material, double z = 8) {
        const auto index = static_cast<Index>(scene.mesh.polygons.size());
        scene.mesh.triangles.insert(scene.mesh.triangles.end(), {{index, {0, 1, 2}}, {index, {0, 2, 3}}});
        return scene.mesh.polygons.emplace_back(Polygon{
            .corners = {{{0, 0, z}, {0, 32}}, {{32, 0, z}, {32, 32}}, {{32, 32, z}, {32, 0}}, {{0, 32, z}, {0, 0}}},
            .normal = {0, 0, 1},
            .material = material,
            .entity = entity});
    }

    std::string written(void (*write)(const Scene&, WriteContext&), std::string path) {
        context.output_name = std::move(path);
        context.output.clear();
        write(scene, context);
        return context.output;
    }

    std::string glb() { return written(gltf::write_binary, "a.glb"); }

    Scene scene;
    test::FakeContext context;
};

TEST_F(Export, KeysThatAnEntityLacksGetTheirDefaults) {
    scene.definitions = {{.class_name = "coin",
                          .keys = {{.key = "lun_type", .fallback = "3"},
                                   {.key = "worth", .fallback = "5"},
                                   {.key = "spin", .fallback = "90"},
                                   {.key = "target", .fallback = ""},
                                   {.key = "message"}}}};
    add_entity({.class_name = "coin;3", .properties = {{"spin", "0"}}});
    EXPECT_THAT(written(json::write, "a.json"), HasSubstr(R"({"classname": "coin;3", "spin": "0", "worth": "5"})"));
    EXPECT_THAT(glb(), HasSubstr(R"({"classname":"coin;3","spin":"0","worth":"5"})"));
    EXPECT_THAT(written(h::write, "a.h"), HasSubstr(R"({"worth", "5"})"));

    context.set("entities.export_defaults", "false");
    EXPECT_THAT(written(json::write, "a.json"), Not(HasSubstr("worth")));
}

TEST_F(Export, DefaultsCannotMakeAnOutputOfAnySize) {
    scene.definitions = {{.class_name = "sign", .keys = {{.key = "text", .fallback = std::string(1U << 20U, 'a')}}}};
    tables::KeyTable keys(scene, context);
    for (int i = 0; i < 31; ++i)
        keys.keys_of({.class_name = "sign"});
    EXPECT_THROW(keys.keys_of({.class_name = "sign"}), Error);
}

TEST_F(Export, ObjHasYUpAndVGrowingUpwards) {
    EXPECT_EQ(written(obj::write, "out/my level.obj"),
              "# Written by levelc\nmtllib my_level.mtl\no worldspawn\n"
              "v 0 8 0\nvt 0 0\nvn 0 1 0\nv 32 8 0\nvt 0.5 0\n"
              "v 32 8 -32\nvt 0.5 1\nv 0 8 -32\nvt 0 1\n"
              "usemtl floor\nf 1/1/1 2/2/1 3/3/1\nf 1/1/1 3/3/1 4/4/1\n");
    EXPECT_THAT(context.side_files["my_level.mtl"], HasSubstr("map_Kd my_level_textures/floor.png\n"));
    EXPECT_EQ(context.side_files["my_level_textures/floor.png"], "PNG!");
}

TEST_F(Export, ObjTurnsTheLevelOnlyWhenItMust) {
    context.set("obj.y_up", "false");
    EXPECT_THAT(written(obj::write, "a.obj"), HasSubstr("v 32 32 8\n"));
    context.set("obj.y_up", "true");
    scene.up = UpAxis::y;
    EXPECT_THAT(written(obj::write, "a.obj"), HasSubstr("v 32 32 8\n"));
}

TEST_F(Export, ObjNumbersVerticesThroughAllObjects) {
    add_square(add_entity({.class_name = "func_door;7"}), 0);
    EXPECT_THAT(written(obj::write, "a.obj"),
                testing::AllOf(HasSubstr("o func_door_1\n"), HasSubstr("f 5/5/2 6/6/2 7/7/2\n")));
}

TEST_F(Export, ObjKeepsEveryImageApartAndInsideItsFolder) {
    for (const char* name : {"../../x", "*water", "a/b", "A:B", "nul", "caf\xE9\nmtllib x"})
        add_square(0, add_material(name));
    EXPECT_THAT(written(obj::write, "a.obj"), HasSubstr("usemtl caf\u00E9_mtllib_x\n"));
    EXPECT_THAT(context.side_files, ElementsAre(Key("a.mtl"), Key("a_textures/A_B_2.png"),
                                                Key("a_textures/_.._.._x.png"), Key("a_textures/_nul.png"),
                                                Key("a_textures/a_b.png"), Key("a_textures/caf\u00E9_mtllib_x.png"),
                                                Key("a_textures/floor.png"), Key("a_textures/star_water.png")));
}

TEST_F(Export, ObjOnStandardOutputHasNoSideFiles) {
    EXPECT_THAT(written(obj::write, "-"), Not(HasSubstr("mtllib")));
    EXPECT_TRUE(context.side_files.empty());
    EXPECT_THAT(context.codes(), ElementsAre("no-side-files"));
}

TEST(ObjNames, StayOneWordOfBoundedLength) {
    EXPECT_EQ(model::word_for("a b#c\\\u2028\u0416"), "a_b_c__\u0416");
    EXPECT_EQ(model::word_for(""), "_");
    EXPECT_EQ(model::word_for(std::string(999, '\xE9')).size(), 200U);
    model::UniqueWords words;
    for (const auto& [word, unique] : {std::pair("a_2", "a_2"), {"a", "a"}, {"A", "A_3"}, {"a_3", "a_3_2"}})
        EXPECT_EQ(words.claim(word), unique);
}

TEST_F(Export, DebugColoursAndMeshesReplaceTextures) {
    context.set("debug.color", "brush");
    scene.mesh.polygons[0].brush = 3;
    add_square(0, 0).brush = 4;
    scene.debug_meshes = {scene.mesh};
    scene.debug_meshes[0].name = "removed";
    const std::string text = written(obj::write, "a.obj");
    for (const char* line : {"usemtl color_3\n", "usemtl color_4\n", "o removed\n", "usemtl removed\n"})
        EXPECT_THAT(text, HasSubstr(line));
    EXPECT_THAT(context.side_files, ElementsAre(Key("a.mtl")));
}

TEST_F(Export, GlbHasItsChunksAndTheImageAsItWas) {
    const std::string bytes = glb();
    ByteReader reader(bytes, 0);
    EXPECT_EQ(reader.take(4), "glTF");
    EXPECT_EQ(reader.get<std::uint32_t>(), 2U);
    EXPECT_EQ(reader.get<std::uint32_t>(), bytes.size());
    const auto json_size = reader.get<std::uint32_t>();
    EXPECT_EQ(json_size % 4, 0U);
    EXPECT_THAT(std::string(reader.take(4 + json_size)), HasSubstr(R"("min":[0,8,-32],"max":[32,8,0])"));
    EXPECT_EQ(reader.get<std::uint32_t>(), 4U + 4 * 32 + 6 * 2);
    EXPECT_EQ(reader.take(8), std::string_view("BIN\0PNG!", 8));
}

TEST_F(Export, TheOutputsNameChoosesTheFormOfGltf) {
    EXPECT_TRUE(written(gltf::write_text, "a.GLB").starts_with("glTF"));
    EXPECT_THAT(written(gltf::write_binary, "a.gltf"), HasSubstr(";base64,UE5HIQ"));
    EXPECT_TRUE(written(gltf::write_text, "-").starts_with("{"));
}

TEST_F(Export, GltfPlacesADoorAtItsPivotAndNeverTurnsIt) {
    add_square(add_entity({.class_name = "func_door", .properties = {{"angle", "90"}}, .pivot = Vec3{32, 16, 8}}), 0);
    const std::string bytes = glb();
    EXPECT_THAT(
        bytes,
        HasSubstr(
            R"({"name":"func_door_1","translation":[32,8,-16],"mesh":1,"extras":{"classname":"func_door","angle":"90"}})"));
    EXPECT_THAT(bytes, HasSubstr(R"("min":[-32,0,-16],"max":[0,0,16])"));
}

TEST_F(Export, GltfNestsGroupsInLayersAndDropsWhatIsOmitted) {
    const Index layer = add_entity({.properties = {{"_tb_name", "Attic"}}, .role = Role::layer});
    add_entity({.class_name = "gone", .omitted = true});
    const Index group = add_entity({.properties = {{"_tb_name", "Loot"}}, .parent = layer, .role = Role::group});
    add_entity({.class_name = "coin", .properties = {{"angle", "180"}}, .parent = group}, {1, 2, 3});
    const std::string bytes = glb();
    for (const char* part : {R"("scenes":[{"nodes":[0,1]}])", R"("Attic","children":[2])", R"("Loot","children":[3])",
                             R"("coin_4","translation":[1,3,-2],"rotation":[0,1,0,0])"})
        EXPECT_THAT(bytes, HasSubstr(part));
    EXPECT_THAT(bytes, Not(HasSubstr("gone")));
}

TEST_F(Export, GltfCutsOutFencesAndBlendsLiquids) {
    add_square(0, add_material("{net")).look = Look::cutout;
    add_square(0, add_material("*water")).look = Look::translucent;
    const std::string bytes = glb();
    EXPECT_THAT(bytes, HasSubstr(R"({"index":1},"metallicFactor":0},"alphaMode":"MASK")"));
    EXPECT_THAT(bytes,
                HasSubstr(R"([1,1,1,0.6],"baseColorTexture":{"index":2},"metallicFactor":0},"alphaMode":"BLEND")"));
    EXPECT_THAT(bytes, HasSubstr(R"("magFilter":9728)"));
}

TEST_F(Export, GltfLightsMatchQuakeHalfwayToTheirReach) {
    add_entity({.class_name = "light"});
    add_entity({.class_name = "light"});
    scene.behaviour.lamps = {{.entity = 1, .strength = 256, .beam = Vec3{0, 0, -1}}, {.entity = 2, .strength = -50}};
    // At 128 units it has half of full strength, which is pi * 0.5^2.2 lux; times 128 squared.
    EXPECT_THAT(glb(), HasSubstr(R"("lights":[{"type":"spot","color":[1,1,1],"intensity":11202.213,"range":256,)"));
    EXPECT_THAT(glb(), Not(HasSubstr(R"("light":1)")));
    context.set("gltf.lights", "none");
    EXPECT_THAT(glb(), Not(HasSubstr("KHR_lights")));
}

TEST_F(Export, ATranslucentFaceShowsItsOwnOpacity) {
    Polygon& glass = add_square(0, 0);
    glass.look = Look::translucent;
    glass.opacity = 0.2F;
    EXPECT_THAT(glb(), HasSubstr(R"("baseColorFactor":[1,1,1,0.2])"));
    written(obj::write, "a.obj");
    EXPECT_THAT(context.side_files["a.mtl"], testing::AllOf(HasSubstr("\nd 0.2\n"), Not(HasSubstr("map_d"))));
}

TEST_F(Export, ObjGivesACutOutAMaskWhoseBrightnessIsItsAlpha) {
    scene.materials[0].image = std::make_shared<Image>(Image{2, 1, {0, 0, 0, 255, 200, 200, 200, 0}});
    scene.mesh.polygons[0].look = Look::cutout;
    context.image_reader = [](const File& file) { return png::decode(file.bytes); };
    written(obj::write, "a.obj");
    EXPECT_THAT(context.side_files["a.mtl"], HasSubstr("map_d a_textures/floor_mask.png\n"));
    EXPECT_THAT(png::decode(context.side_files["a_textures/floor_mask.png"]).rgba,
                ElementsAre(255, 255, 255, 255, 0, 0, 0, 0));
}

TEST_F(Export, AQuakeSkyHasItsCloudsOverItsBackLayer) {
    const std::vector<std::uint8_t> row{0, 0, 0, 255, 9, 9, 9, 255, 1, 2, 3, 255, 4, 5, 6, 255};
    Image layers{4, 2, row};
    layers.rgba.insert(layers.rgba.end(), row.begin(), row.end());
    scene.materials[0] = {"sky1", {.look = Look::sky}, 4, 2, std::make_shared<Image>(layers)};
    scene.materials[0].layered_sky = true;
    EXPECT_THAT(written(obj::write, "a.obj"), HasSubstr("vt 16 1\n")) << "32 texels are 16 repeats of one layer";
    EXPECT_THAT(png::decode(context.side_files["a_textures/sky1.png"]).rgba,
                ElementsAre(1, 2, 3, 255, 9, 9, 9, 255, 1, 2, 3, 255, 9, 9, 9, 255));
}

TEST_F(Export, GltfMergesOnlyWhatIsStatic) {
    add_square(add_entity({.role = Role::group}), 0, 16);
    add_square(add_entity({.class_name = "func_door"}), 0, 24);
    EXPECT_THAT(glb(), HasSubstr(R"("mesh":2)"));
    context.set("gltf.merge", "true");
    EXPECT_THAT(glb(), testing::AllOf(HasSubstr(R"("min":[0,8,-32],"max":[32,16,0])"), Not(HasSubstr(R"("mesh":2)"))));
}

TEST_F(Export, GltfHangsCollisionAndVolumesBelowTheirOwners) {
    const Index door = add_entity({.class_name = "func_door", .pivot = Vec3{1, 2, 3}});
    Hull box{.entity = door};
    const geometry::Polyhedron solid = geometry::box_polyhedron({{1, 2, 3}, {5, 7, 9}});
    for (const geometry::Facet& facet : solid.facets)
        box.planes.push_back(facet.plane);
    scene.hulls = {box, box};
    scene.hulls[1].contents = Contents::trigger;
    scene.mesh.polygons[0].drawn = false;

    context.set("gltf.collision", "true");
    for (const char* part : {R"("func_door_1","children":[2],)", R"("solid_0-convcolonly","mesh":0)",
                             R"("count":8,"componentType":5126,"type":"VEC3","min":[0,0,-5],"max":[4,6,0])",
                             R"("count":36,)", R"([1,1,1,0],"metallicFactor":0},"alphaMode":"MASK")"})
        EXPECT_THAT(glb(), HasSubstr(part));
    context.set("gltf.volumes", "true");
    EXPECT_THAT(glb(), HasSubstr(R"({"name":"trigger_1","mesh":1,"extras":{"contents":"trigger"}})"));
    EXPECT_THAT(glb(), Not(HasSubstr("floor")));
}

TEST_F(Export, TablesAndVolumesNameTheKindOfLiquid) {
    Hull pool{.bounds = {{0, 0, 0}, {8, 8, 8}}, .contents = Contents::liquid, .liquid = Liquid::lava};
    const geometry::Polyhedron solid = geometry::box_polyhedron(pool.bounds);
    for (const geometry::Facet& facet : solid.facets)
        pool.planes.push_back(facet.plane);
    scene.hulls = {pool, pool};
    scene.hulls[1].contents = Contents::solid;
    context.set("gltf.volumes", "true");

    EXPECT_THAT(glb(), HasSubstr(R"("extras":{"contents":"liquid","liquid":"lava"})"));
    EXPECT_THAT(written(json::write, "a.json"), HasSubstr(R"("contents": "liquid", "liquid": "lava")"));
    EXPECT_THAT(written(h::write, "a.h"), HasSubstr("a_liquids[2] = {\n    LEVELC_LAVA,\n    LEVELC_DRY,\n}"));
}

TEST_F(Export, ALightmapJoinsNeighboursAndPartsWhatOverlaps) {
    for (Corner& corner : add_square(0, 0).corners)
        corner.position.x += 32;
    add_square(0, 0);
    const std::vector<Vec2> uvs = gltf::lightmap_uvs(model::model_of(scene, context), 1, 64);
    ASSERT_EQ(uvs.size(), 12U);
    EXPECT_EQ(uvs[1], uvs[4]);
    std::array<Box, 3> boxes;
    for (std::size_t i = 0; i < uvs.size(); ++i)
        extend(boxes[i / 4], Vec3{uvs[i].x, uvs[i].y, 0} * 64);
    EXPECT_FALSE(overlap(padded(boxes[0], 1.99), boxes[2]) || overlap(padded(boxes[1], 1.99), boxes[2]));
    EXPECT_NEAR(boxes[2].max.x - boxes[2].min.x, 30, 0.1) << "two shelves of 32 texels, less their margins";
}

TEST_F(Export, GltfWidensIndicesOnlyWhereItMust) {
    for (int i = 1; i < 65536 / 4 - 1; ++i)
        add_square(0, 0, 8 + i);
    EXPECT_EQ(glb().find(R"("componentType":5125)"), std::string::npos);
    add_square(0, 0, 0);
    EXPECT_NE(glb().find(R"("componentType":5125)"), std::string::npos);
}

TEST_F(Export, AModelRefusesWhatAFloatCannotHold) {
    add_square(0, 0, 1e39).origin.line = 12;
    EXPECT_EQ(test::error_of([&] { glb(); }).origin.line, 12U);
}

TEST_F(Export, JsonKeepsTextAsTextAndEachKeyOnce) {
    add_entity({.class_name = "sign;4", .properties = {{"\xE9", "old"}, {"text", "a\"\n\\\xFF"}, {"\u00E9", "new"}}});
    EXPECT_THAT(
        written(json::write, "a.json"),
        HasSubstr("\"keys\": {\"classname\": \"sign;4\", \"\u00E9\": \"new\", \"text\": \"a\\\"\\u000a\\\\\u00FF\"}"));
}

TEST_F(Export, JsonGivesEachEntityARangeOfBrushes) {
    const Index trigger = add_entity({.class_name = "trigger_once"}), group = add_entity({.role = Role::group});
    scene.hulls = {{.entity = 0},
                   {.contents = Contents::trigger, .entity = trigger},
                   {.contents = Contents::clip, .entity = group}};
    const std::string text = written(json::write, "a.json");
    EXPECT_THAT(text, HasSubstr(R"("first_brush": 2, "brush_count": 1)"));
    EXPECT_LT(text.find(R"("owner": 0, "contents": "clip")"), text.find(R"("owner": 1, "contents": "trigger")"));
}

TEST_F(Export, JsonListsTheEntitiesOfOtherKindsOfScene) {
    scene = {.kind = "other",
             .entities = {{.class_name = "TEXT", .properties = {{"LINE", "a"}, {"X", "1"}, {"LINE", "b"}}}}};
    EXPECT_THAT(written(json::write, "a.json"),
                HasSubstr(R"({"class": "TEXT", "parent": null, "keys": {"LINE": ["a", "b"], "X": "1"}})"));
}

TEST_F(Export, HeaderEscapesTextAndUsesFixedPoint) {
    add_entity({.class_name = "sign", .properties = {{"text", "\"\n1?\?/\xE9"}}}, {1, -0.5, 2});
    const std::string text = written(h::write, "2nd level.h");
    EXPECT_THAT(text, HasSubstr(R"({"text", "\"\0121\?\?/\351"},)"));
    EXPECT_THAT(text, HasSubstr(R"({"sign", 255, {65536, -32768, 131072}, 0, {65536, 0, 0},)"));
    EXPECT_THAT(text, HasSubstr("static const levelc_level level_2nd_level_level = {"));
    EXPECT_THAT(text, Not(HasSubstr("_brushes[")));
}

TEST_F(Export, HeaderFitsAFarPlaneToItsRoundedNormal) {
    scene.hulls = {{.planes = {{{0.6, 0.8, 0}, 42000}}, .bounds = {{29999, 29999, 0}, {30001, 30001, 1}}}};
    EXPECT_THAT(written(h::write, "a.h"), HasSubstr(concat('{', (39322LL + 52429) * 30000, ", {39322, 52429, 0}}")));
}

TEST_F(Export, HeaderRefusesWhatDoesNotFit) {
    scene.records[0].unfit = Diagnostic{.code = "too-large"};
    written(h::write, "a.h");
    EXPECT_THAT(context.codes(), ElementsAre("too-large"));
    add_entity({.origin = {.line = 9}}, {32768, 0, 0});
    EXPECT_EQ(test::error_of([&] { written(h::write, "a.h"); }).origin.line, 9U);
}

}  // namespace
}  // namespace levelc
