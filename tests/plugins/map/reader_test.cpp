#include "tests/plugins/map/levels.hpp"

#include <levelc/geometry/projection.hpp>

namespace levelc::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string container(std::string_view type, std::string_view id, std::string_view key = "_tb_name",
                      std::string_view value = "x") {
    return entity_text({"classname", "func_group", "_tb_type", type, "_tb_id", id, key, value});
}

template <class Field>
std::vector<Field> each_entity(const Scene& scene, Field Entity::* field) {
    std::vector<Field> fields;
    fields.reserve(scene.entities.size());
    for (const Entity& entity : scene.entities)
        fields.push_back(entity.*field);
    return fields;
}

TEST(MapReader, KeepsTheLastOfARepeatedKeyAndWarns) {
    MapHost host;
    const Scene scene = host.read(entity_text({"a", "1", "classname", "light;2", "b", "2", "a", "3"}));
    EXPECT_EQ(scene.entities[0].class_name, "light;2");
    EXPECT_EQ(scene.entities[0].properties.size(), 2U);
    EXPECT_EQ(text_of(scene.entities[0], "a"), "3");
    ASSERT_THAT(host.codes(), ElementsAre("repeated-key"));
    EXPECT_EQ(host.diagnostics[0].origin.line, 5U);
}

TEST(MapReader, ListsTheWorldsWadsAndTextureFolders) {
    const Scene scene = MapHost().read(
        entity_text({"classname", "worldspawn", "wad", "C:\\a.wad; ;b.wad;", "_tb_textures", "textures/x"}));
    EXPECT_THAT(scene.image_sources, ElementsAre("C:\\a.wad", "b.wad", "textures/x"));
}

TEST(MapLayers, OmitEverythingUnderThemWhateverTheOrderInTheFile) {
    const Scene scene = MapHost().read(
        entity_text({"classname", "worldspawn"}) + entity_text({"classname", "light", "_tb_group", "3"}) +
        container("_tb_group", "3", "_tb_group", "2") + container("_tb_group", "2", "_tb_layer", "1") +
        container("_tb_layer", "1", "_tb_layer_omit_from_export", "1") +
        container("_tb_layer", "4", "_tb_layer_hidden", "1") + entity_text({"classname", "light", "_tb_layer", "99"}));
    EXPECT_THAT(each_entity(scene, &Entity::parent), ElementsAre(none, 2, 3, 4, none, none, none));
    EXPECT_THAT(each_entity(scene, &Entity::omitted), ElementsAre(false, true, true, true, true, false, false));
    EXPECT_EQ(scene.entities[3].role, Role::group);
    EXPECT_EQ(scene.entities[4].role, Role::layer);
}

TEST(MapLayers, OmittingTheDefaultLayerSparesTheOthers) {
    const Scene scene = MapHost().read(entity_text({"classname", "worldspawn", "_tb_layer_omit_from_export", "1"}) +
                                       entity_text({"classname", "light"}) + container("_tb_layer", "1") +
                                       entity_text({"classname", "light", "_tb_layer", "1"}));
    EXPECT_THAT(each_entity(scene, &Entity::omitted), ElementsAre(true, true, false, false));
}

TEST(MapLayers, CutACycleOfGroups) {
    MapHost host;
    const Scene scene =
        host.read(container("_tb_group", "3", "_tb_group", "1") + container("_tb_group", "1", "_tb_group", "2") +
                  container("_tb_group", "2", "_tb_group", "1"));
    EXPECT_THAT(each_entity(scene, &Entity::parent), ElementsAre(1, none, 1));
    EXPECT_THAT(host.codes(), ElementsAre("group-cycle"));
}

TEST(MapLayers, HaveALimitOfDepth) {
    std::string text;
    for (int i = 0; i < 300; ++i)
        text += container("_tb_group", concat(i), "_tb_group", concat(i + 1));
    EXPECT_THAT(error_of([&] { MapHost().read(text); }).what(), HasSubstr("256 deep"));
}

TEST(MapLayers, LeaveALinkedGroupWhereItWasSaved) {
    const Scene scene = MapHost().compile(entity_text({"classname", "func_group", "_tb_type", "_tb_group", "_tb_id",
                                                       "1", "_tb_transformation", "1 0 0 64 0 1 0 0 0 0 1 0 0 0 0 1"},
                                                      box_text({64, 0, 0}, {80, 8, 8})));
    EXPECT_EQ(mesh_bounds(scene), (Box{{64, 0, 0}, {80, 8, 8}}));
}

TEST(MapEntities, AnOriginBrushGivesThePivotAndMovesNothing) {
    const Scene scene = MapHost().compile(
        entity_text({"classname", "worldspawn"}) +
        entity_text({"classname", "func_door_rotating"},
                    box_text({32, 0, 0}, {96, 8, 64}) + box_text({24, 0, 0}, {40, 8, 16}, "Origin 0 0 0 1 1")));
    EXPECT_EQ(scene.entities[1].pivot, (Vec3{32, 4, 8}));
    EXPECT_EQ(mesh_bounds(scene), (Box{{32, 0, 0}, {96, 8, 64}}));
}

TEST(MapEntities, FaceAsTheirDirectionKeysSay) {
    const double half_root3 = std::sqrt(3) / 2;
    const std::pair<std::string, Vec3> cases[] = {
        {entity_text({"angle", "270"}), {0, -1, 0}},
        {entity_text({"angle", "-1"}), {0, 0, 1}},
        {entity_text({"angle", "-2"}), {0, 0, -1}},
        {entity_text({"angle", "90", "angles", "60 0 0"}), {0.5, 0, -half_root3}},
        {entity_text({"classname", "info_camera", "mangle", "60 180 0"}), {-0.5, 0, -half_root3}},
        {entity_text({"classname", "light_torch", "mangle", "180 60 0"}), {-0.5, 0, half_root3}},
    };
    for (const auto& [text, forward] : cases)
        EXPECT_LT(length(forward_of(angles_of(MapHost().read(text).entities[0])) - forward), 1e-12) << text;
}

std::vector<Polygon> patch_polygons(const std::string& patches, const char* tolerance = "1") {
    MapHost host;
    host.set("map.patch_tolerance", tolerance);
    return host.read(entity_text({}, patches)).mesh.polygons;
}

Vec3 middle_of_edge(const Polygon& polygon, std::size_t from, std::size_t to) {
    return mix(polygon.corners[from].position, polygon.corners[to].position, 0.5);
}

TEST(MapPatches, AFlatBlockIsOnePolygonThatFacesAcrossItsTwoDirections) {
    const auto polygons = patch_polygons(patch_text([](double i, double j) { return Vec3{500 * i, 300 * j, 7}; }, 5));
    ASSERT_EQ(polygons.size(), 2U);
    EXPECT_EQ(polygons[0].normal, (Vec3{0, 0, 1}));
    EXPECT_TRUE(polygons[0].in_repeats);
    EXPECT_EQ(polygons[0].corners.at(2).position, (Vec3{1000, 600, 7}));
    EXPECT_EQ(polygons[0].corners.at(2).texel, (Vec2{1, 0.5}));
}

TEST(MapPatches, AnArchIsCutOnlyAlongItsCurveAndWithinTheTolerance) {
    // The parabola z = x (128 - x) / 64. A chord over 1/n of it misses by 64 / n^2.
    const std::string arch = patch_text([](double i, double j) { return Vec3{64 * i, 64 * j, i == 1 ? 128.0 : 0.0}; });
    EXPECT_EQ(patch_polygons(arch, "4").size(), 4U);
    EXPECT_EQ(patch_polygons(arch).size(), 8U);
    for (const Polygon& polygon : patch_polygons(arch)) {
        const Vec3 point = middle_of_edge(polygon, 0, 2);
        EXPECT_NEAR(point.z, point.x * (128 - point.x) / 64, 1);
    }
}

TEST(MapPatches, ASaddleIsCutThoughItsLinesAreStraight) {
    const auto polygons =
        patch_polygons(patch_text([](double i, double j) { return Vec3{64 * i, 64 * j, 8 * i * j}; }));
    for (const Polygon& polygon : polygons) {
        const Vec3 point = middle_of_edge(polygon, 0, 2);
        EXPECT_NEAR(point.z, point.x * point.y / 512, 1.1);
    }
    EXPECT_GT(polygons.size(), 2U);
}

TEST(MapPatches, AnEdgeHasTheSameShapeHoweverFinelyTheRestIsCut) {
    // The edge y = 0 rises 4 and needs 2 chords; the far edge rises 64 and needs 8.
    const auto point = [](double i, double j) { return Vec3{64 * i, 64 * j, i == 1 ? 8 + 60 * j : 0}; };
    std::size_t on_edge = 0;
    for (const Polygon& polygon : patch_polygons(patch_text(point))) {
        for (const auto& [position, texel, color, point_index] : polygon.corners) {
            if (position.y == 0) {
                EXPECT_NEAR(position.z, 4 - std::abs(position.x - 64) / 16, 1e-9);
                ++on_edge;
            }
        }
    }
    EXPECT_GE(on_edge, 16U);
}

TEST(MapPatches, ACollapsedOneIsSkippedWithAWarning) {
    MapHost host;
    EXPECT_THAT(
        host.read(entity_text({}, patch_text([](double i, double j) { return Vec3{i + j, 0, 0}; }))).mesh.polygons,
        IsEmpty());
    EXPECT_THAT(host.codes(), ElementsAre("empty-patch"));
}

std::string external(std::string_view path, std::string_view key = "_unused", std::string_view value = "") {
    return entity_text({"classname", "misc_external_map", "_external_map", path, "origin", "100 200 300", key, value});
}

struct MapExternal : testing::Test {
    MapExternal() {
        host.add_file("maps/level.map", "");
        host.add_file("maps/parts/beam.map",
                      entity_text({"classname", "worldspawn"}, box_text({0, 0, 0}, {32, 8, 4}, "beam 3 5 30 2 1")) +
                          entity_text({"classname", "light"}));
    }

    Scene compile(const std::string& entities) {
        return host.compile(entity_text({"classname", "worldspawn"}) + entities);
    }
    Box bounds_with(std::string_view key, std::string_view value) {
        const Box box = mesh_bounds(compile(external("parts\\Beam.map", key, value)));
        return {box.min - origin, box.max - origin};
    }

    const Vec3 origin{100, 200, 300};
    MapHost host;
};

TEST_F(MapExternal, BringsOnlyBrushesAndTakesTheNamedClass) {
    const Scene scene = compile(external("parts/beam.map", "_external_map_classname", "func_door;7"));
    ASSERT_EQ(scene.records.size(), 2U);
    EXPECT_EQ(scene.records[1].type, 7);
    EXPECT_EQ(scene.records[1].triangle_count, 12U);
    EXPECT_THAT(host.codes(), IsEmpty());
}

TEST_F(MapExternal, IsScaledThenTurnedThenMoved) {
    EXPECT_EQ(bounds_with("_external_map_scale", "2"), (Box{{0, 0, 0}, {64, 16, 8}}));
    EXPECT_EQ(bounds_with("_external_map_scale", "-1 2 1"), (Box{{-32, 0, 0}, {0, 16, 4}}));
    EXPECT_EQ(bounds_with("_external_map_angle", "90"), (Box{{-8, 0, 0}, {0, 32, 4}}));
    EXPECT_EQ(bounds_with("_external_map_angles", "90 0 0"), (Box{{0, 0, -32}, {4, 8, 0}}));
    EXPECT_EQ(bounds_with("_external_map_angles", "0 90 90"), (Box{{0, 0, 0}, {4, 32, 8}}));
    EXPECT_EQ(bounds_with("_external_map_scale", "2 1 1\"\n\"_external_map_angle\" \"90"),
              (Box{{-8, 0, 0}, {0, 64, 4}}));
    EXPECT_THAT(host.codes(), IsEmpty());
}

TEST_F(MapExternal, KeepsItsTexturesWhereTheyWereOnEachFace) {
    const Scene plain = MapHost().read(std::string(host.read_file("maps/parts/beam.map")->bytes));
    const Scene placed =
        compile(external("parts/beam.map", "_external_map_scale", "2 3 4\"\n\"_external_map_angles\" \"10 20 30"));
    for (std::size_t i = 0; i < 6; ++i) {
        const BrushFace &before = plain.brushes[0].faces[i], &after = placed.brushes.at(0).faces[i];
        for (std::size_t k = 0; k < 3; ++k)
            EXPECT_LT(length(geometry::texel_at(before.projection, before.points[k]) -
                             geometry::texel_at(after.projection, after.points[k])),
                      1e-9);
    }
}

TEST_F(MapExternal, MayNestAndRepeat) {
    host.add_file("maps/parts/pair.map", external("beam.map") + external("beam.map"));
    const Scene scene = compile(external("parts/pair.map"));
    EXPECT_EQ(scene.brushes.size(), 2U);
    EXPECT_EQ(mesh_bounds(scene).min, origin * 2);
}

TEST_F(MapExternal, RefusesACycleAndNamesIt) {
    host.add_file("maps/other.map", external("level.map"));
    const Error error = error_of([&] { compile(external("other.map")); });
    EXPECT_THAT(error.what(), HasSubstr("level.map -> other.map -> level.map"));
    EXPECT_EQ(error.origin.line, 3U);
}

TEST_F(MapExternal, RefusesToGrowWithoutBound) {
    for (int i = 0; i < 20; ++i)
        host.add_file(concat("maps/", i, ".map"), external(concat(i + 1, ".map")));
    EXPECT_THAT(error_of([&] { compile(external("0.map")); }).what(), HasSubstr("16 deep"));
}

TEST_F(MapExternal, WarnsOfAMissingFileOrABadScale) {
    compile(external("absent.map") + external("parts/beam.map", "_external_map_scale", "0"));
    EXPECT_THAT(host.codes(), ElementsAre("missing-external-map", "bad-placement"));
}

TEST_F(MapExternal, StaysAnEntityWhenTheProfileSaysSo) {
    host.set("map.expand_external", "false");
    EXPECT_THAT(compile(external("parts/beam.map")).brushes, IsEmpty());
}

}  // namespace
}  // namespace levelc::test
