#include "framework/game/lamps.hpp"
#include "framework/game/options.hpp"
#include "tests/plugins/models/project.hpp"
#include "tests/support/fake_context.hpp"
#include "tests/support/text.hpp"

#include <levelc/bytes.hpp>

namespace levelc::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class GltfLevel : public Project {
protected:
    /// Accessor 0 is a square of 64 units that faces up, as a fan. View 1 holds the bytes 0 1 3 2, and view 2 a PNG.
    Scene read(std::string_view members, std::string_view more_accessors = {}) {
        std::string buffer;
        for (const float value : {0.F, 0.F, 0.F, 64.F, 0.F, 0.F, 64.F, 0.F, -64.F, 0.F, 0.F, -64.F})
            put<float>(buffer, value);
        append(buffer, '\0', "\1\3\2", png_of({200, 200, 200, 100, 200, 200, 200, 255}));
        files.add("the data+more.bin", buffer);
        files.add("a.gltf",
                  concat(R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "the%20data+more.bin", "byteLength": )",
                         buffer.size(), R"(}], "bufferViews": [{"buffer": 0, "byteLength": 48},
                         {"buffer": 0, "byteOffset": 48, "byteLength": 4},
                         {"buffer": 0, "byteOffset": 52, "byteLength": )",
                         buffer.size() - 52,
                         R"(}], "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4})",
                         more_accessors, "], ", members, '}'));
        return prepared("a.gltf", {.triangles = true, .hulls = true, .images = true});
    }

    const std::string square = R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 6}]}], )";
    const std::string painted_square = R"("nodes": [{"mesh": 0}], "textures": [{"source": 0}],
        "images": [{"bufferView": 2, "mimeType": "image/png"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 6, "material": 0}]}], )";
};

TEST_F(GltfLevel, AppliesEachNodesTransformAndItsParents) {
    const Scene scene = read(square + R"("nodes": [{"translation": [0, 8, 0], "scale": [-1, 1, 1], "children": [1]},
                                                  {"mesh": 0, "rotation": [0, 1, 0, 0], "scale": [2, 1, 1]}])");
    EXPECT_EQ(bounds_of(scene.mesh), (Box{{0, -64, 8}, {128, 0, 8}}));
    EXPECT_THAT(corner_counts(scene.mesh), ElementsAre(4));
    EXPECT_EQ(scene.mesh.polygons.at(0).normal, (Vec3{0, 0, 1})) << "a mirror keeps the front";
}

TEST_F(GltfLevel, TakesAPlusAndAWebpInAUri) {
    files.add("red+blue wall.png", png_of({9, 9, 9, 255, 9, 9, 9, 255, 9, 9, 9, 255}));
    // The second is a lossless WebP of 5 by 1 pixels.
    const std::pair<const char*, std::uint32_t> images[] = {
        {"red+blue%20wall.png", 3}, {"data:image/webp;base64,UklGRhwAAABXRUJQVlA4TA8AAAAvBAAAAAcQ/Y/+ByKi/wEA", 5}};
    for (const auto& [uri, width] : images) {
        const Scene scene =
            read(concat(R"("nodes": [{"mesh": 0}], "textures": [{"source": 0}], "images": [{"uri": ")", uri, R"("}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 6, "material": 0}]}],
            "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}])"));
        EXPECT_EQ(material_of(scene, 0).width, width) << said();
    }
}

TEST_F(GltfLevel, ReadsStripsAndSparseAccessors) {
    const Scene scene = read(
        R"("nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 2}, "indices": 1, "mode": 5}]}])",
        R"(, {"bufferView": 1, "componentType": 5121, "type": "SCALAR", "count": 4},
           {"componentType": 5126, "type": "VEC3", "count": 4,
            "sparse": {"count": 4, "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 0}}})");
    // The two exchanges of corners 2 and 3 cancel, which leaves a strip that folds over itself.
    ASSERT_THAT(corner_counts(scene.mesh), ElementsAre(3, 3)) << said();
    EXPECT_EQ(scene.mesh.polygons[0].normal, (Vec3{0, 0, 1}));
    EXPECT_EQ(scene.mesh.polygons[1].normal, (Vec3{0, 0, -1}));
}

TEST_F(GltfLevel, MakesEntitiesOfNamedEmptyNodesAndExtras) {
    const Scene scene = read(square + R"("nodes": [
        {"name": "info_player_start.001", "translation": [1, 2, 3], "rotation": [0, 0.70710678, 0, 0.70710678]},
        {"name": "Empty", "extras": {"classname": "coin;3", "worth": 5, "hidden": true, "tint": [1, 0.5], "own": {"a": 1}}},
        {"name": "Door", "mesh": 0, "translation": [0, 16, 0], "extras": {"classname": "func_door"}},
        {"name": "Root", "children": [4]}, {"name": "Floor", "mesh": 0},
        {"mesh": 0, "extras": {"classname": "trigger_once"}}])");

    ASSERT_EQ(scene.records.size(), 5U) << said();
    EXPECT_EQ(scene.entities[1].class_name, "info_player_start");
    EXPECT_EQ(scene.records[1].position, (Vec3{1, -3, 2}));
    EXPECT_EQ(scene.records[1].angle, 90);
    EXPECT_EQ(scene.records[2].type, 3);
    for (const auto& [key, value] : {std::pair("worth", "5"), {"hidden", "1"}, {"tint", "1 0.5"}, {"own", ""}})
        EXPECT_EQ(text_of(scene.entities[2], key), value);
    EXPECT_EQ(scene.records[3].position, (Vec3{0, 0, 16}));
    for (const auto& [record, triangles] : {std::pair(0, 2U), {3, 2U}, {4, 0U}})
        EXPECT_EQ(scene.records[record].triangle_count, triangles);
    EXPECT_EQ(scene.hulls.back().contents, Contents::trigger);
}

TEST_F(GltfLevel, KeepsTheLightsRatiosConesAndDirections) {
    const Scene scene = read(square + R"("extensions": {"KHR_lights_punctual": {"lights": [
          {"type": "point", "intensity": 30000, "color": [1, 0, 0]},
          {"type": "spot", "intensity": 10000, "spot": {"outerConeAngle": 0.5235988}}, {"type": "directional"}]}},
        "nodes": [{"mesh": 0}, {"translation": [0, 32, 0], "extensions": {"KHR_lights_punctual": {"light": 0}}},
          {"extensions": {"KHR_lights_punctual": {"light": 1}}},
          {"rotation": [-0.70710678, 0, 0, 0.70710678], "extensions": {"KHR_lights_punctual": {"light": 2}}}])");

    FakeContext rules(game::rule_keys());
    const game::LightSources sources = game::light_sources_of(scene, game::rules_of(rules, true).lamps, {}, "");
    const std::vector<Lamp>& lights = sources.lamps;
    ASSERT_EQ(lights.size(), 2U) << said();
    EXPECT_EQ(lights[0].position, (Vec3{0, 0, 32}));
    EXPECT_EQ(lights[0].color, (Vec3{1, 0, 0}));
    EXPECT_NEAR(lights[0].strength / lights[1].strength, 3, 0.01);
    EXPECT_NEAR(lights[1].outer_cone, 60, 0.001);
    EXPECT_NEAR(lights[1].beam.value().y, 1, 1e-6);
    EXPECT_NEAR(sources.suns.at(0).direction.z, -1, 1e-6);
}

TEST_F(GltfLevel, TintsAndCutsAnEmbeddedImage) {
    const Scene scene = read(painted_square + R"("materials": [{"name": "skylight", "doubleSided": true,
        "alphaMode": "MASK", "alphaCutoff": 0.25,
        "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0.2158605, 1], "baseColorTexture": {"index": 0}}}])");
    // That blue is 128 in sRGB.
    EXPECT_THAT(material_of(scene, 0).image->rgba, ElementsAre(200, 0, 100, 255, 200, 0, 100, 255));
    EXPECT_EQ(scene.mesh.polygons[0].look, Look::cutout);
    EXPECT_EQ(scene.mesh.polygons.at(1).normal, (Vec3{0, 0, -1}));
}

TEST_F(GltfLevel, IgnoresTheAlphaOfAnOpaqueMaterial) {
    const Scene scene =
        read(painted_square + R"("materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}])");
    EXPECT_THAT(material_of(scene, 0).image->rgba, ElementsAre(200, 200, 200, 255, 200, 200, 200, 255));
    EXPECT_EQ(scene.mesh.polygons[0].look, Look::opaque);
}

TEST_F(GltfLevel, GivesOpaqueMaterialsTheirBacksOnRequest) {
    const std::string members = painted_square + R"("materials": [{"doubleSided": true}])";
    EXPECT_EQ(read(members).mesh.polygons.size(), 1U);
    set("models.back_faces=true");
    EXPECT_EQ(read(members).mesh.polygons.size(), 2U);
}

TEST_F(GltfLevel, RefusesWhatPointsOutsideItself) {
    const std::string uses_second =
        R"("nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 1}}]}])";
    const std::tuple<std::string, std::string, std::string> cases[] = {
        {square + R"("nodes": [{"mesh": 7}])", "", "/meshes/7 is used"},
        {R"("scenes": [{"nodes": [0]}], "nodes": [{"children": [0]}])", "", "its own ancestor"},
        {R"("nodes": [{"scale": [1]}])", "", "/nodes/0/scale must have 3 numbers"},
        {uses_second, R"(, {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 6})",
         "beyond its buffer view"},
        {uses_second, R"(, {"componentType": 5126, "type": "VEC3", "count": 4000000000})", "limit of 500000 triangles"},
        {R"("extensionsRequired": ["KHR_draco_mesh_compression"])", "", "export it without that"},
        {R"("extras": )" + std::string(9999, '['), "", "limit of 64 levels"},
        {R"("materials": [{})" + repeated(",{}", 65'536) + "]", "", "limit of 65536 materials"},
        {R"("nodes": [,])", "", "parse error at line"}};
    for (const auto& [members, accessors, complaint] : cases) {
        read(members, accessors);
        EXPECT_EQ(result.status, Status::failure);
        EXPECT_THAT(said(), HasSubstr(complaint));
    }
}

}  // namespace
}  // namespace levelc::test
