#include "tests/plugins/hammer/files.hpp"

#include <levelc/geometry/plane.hpp>
#include <levelc/geometry/polyhedron.hpp>
#include <levelc/geometry/projection.hpp>

namespace levelc::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;
using testing::UnorderedElementsAre;

MATCHER_P(IsAt, point, to_text(point)) { return length(arg - point) < 1e-6; }

std::vector<Vec3> corners_of(const Brush& brush) {
    std::vector<Plane> planes;
    planes.reserve(brush.faces.size());
    for (const BrushFace& face : brush.faces)
        planes.push_back(geometry::plane_through(face.points).value());
    geometry::Polyhedron solid;
    build_polyhedron(planes, solid);
    return geometry::corners_of(solid);
}

void expect_corners(const Brush& brush, const std::array<Vec3, 8>& expected) {
    const std::vector<Vec3> corners = corners_of(brush);
    EXPECT_THAT(corners, SizeIs(expected.size()));
    for (const Vec3& corner : expected)
        EXPECT_THAT(corners, Contains(IsAt(corner)));
}

/// For each brush, the names of what it lies in, such as "Roof/Group 1", with a "-" first if it is omitted.
std::vector<std::string> places_of(const Scene& scene) {
    std::vector<std::string> places;
    for (const Brush& brush : scene.brushes) {
        std::string place;
        for (Index i = brush.entity; i != none; i = scene.entities[i].parent) {
            const Entity& entity = scene.entities[i];
            place = concat(entity.class_name == "func_group" ? text_of(entity, "_tb_name") : entity.class_name,
                           place.empty() ? "" : "/", place);
        }
        places.push_back((scene.entities[brush.entity].omitted ? "-" : "") + place);
    }
    return places;
}

std::vector<std::string> chain_of(const Scene& scene) {
    std::vector<std::string> links;
    for (const Entity& entity : scene.entities)
        if (entity.class_name.starts_with("path_"))
            links.push_back(concat(text_of(entity, "targetname"), " at ", text_of(entity, "origin"), " > ",
                                   text_of(entity, "target")));
    return links;
}

std::vector<Vec3> points_of(const Mesh& mesh) {
    std::vector<Vec3> points;
    for (const Polygon& polygon : mesh.polygons)
        for (const Corner& corner : polygon.corners)
            points.push_back(corner.position);
    return points;
}

struct Hammer : testing::Test {
    HammerHost host;
    Rmf rmf;
    Jmf jmf;
};

TEST_F(Hammer, EveryVersionOfRmfGivesItsSolidsAndKeys) {
    for (const int version : {8, 9, 14, 16, 18, 22}) {
        SCOPED_TRACE(version);
        rmf.version = version;
        const Scene scene = host.read(rmf.file({rmf.solid(), rmf.entity("info_null", {{"style", "2"}})}));
        ASSERT_THAT(scene.entities, SizeIs(2));
        EXPECT_EQ(text_of(scene.entities[0], "message"), "Hall");
        EXPECT_EQ(text_of(scene.entities[1], "origin"), "1.5 0.1 -3");
        EXPECT_EQ(text_of(scene.entities[1], "spawnflags"), "5");
        EXPECT_EQ(text_of(scene.entities[1], "style"), "2");
        EXPECT_EQ(text_of(scene.entities[1], "angle"), version < 22 ? "90" : "");
        EXPECT_EQ(scene.materials.at(0).name, "wall");
        expect_corners(scene.brushes.at(0), box_corners());
        const Projection standard{{{1, 0, 0}, 8, 0.1}, {{0, -1, 0}, 16, 2}},
            valve{{{1, 0, 1}, 8, 0.1}, {{0, -1, 2}, 16, 2}};
        EXPECT_EQ(scene.brushes[0].faces[0].projection, version < 22 ? standard : valve);
    }
}

TEST_F(Hammer, BothVersionsOfJmfGiveTheirSolidsAndKeys) {
    for (const int version : {121, 122}) {
        jmf.version = version;
        const Scene scene =
            host.read(jmf.file({}, Jmf::entity("light") + Jmf::entity("func_door", {{"lip", "4"}}, {jmf.solid()})));
        ASSERT_THAT(scene.entities, SizeIs(3));
        EXPECT_EQ(text_of(scene.entities[0], "origin"), "");
        EXPECT_EQ(text_of(scene.entities[1], "origin"), "1.5 0.1 -3");
        EXPECT_EQ(text_of(scene.entities[2], "origin"), "");
        EXPECT_EQ(text_of(scene.entities[2], "lip"), "4");
        EXPECT_EQ(scene.brushes.at(0).entity, 2U);
        EXPECT_EQ(scene.brushes[0].faces[0].projection, (Projection{{{1, 0, 1}, 8, 0.1}, {{0, -1, 2}, 16, 2}}));
    }
}

TEST_F(Hammer, CornersOffTheGridStayWhereTheyAreInAMap) {
    const auto corners = box_corners({0.1F, -7.3F, 1000.001F}, {33.33F, 0.7F, 1001.5F});
    const Shape shape = box_of(corners);
    for (const std::string& file :
         {rmf.file({rmf.solid(shape)}), jmf.file({jmf.solid(shape)}), vmf_file(vmf_solid(shape))})
        expect_corners(host.through_map(file).brushes.at(0), corners);
    EXPECT_THAT(host.codes(), IsEmpty());
}

TEST_F(Hammer, AFaceThatIsNotFlatIsFoldedThroughItsCorners) {
    for (const std::size_t moved : {4, 5, 6, 7}) {
        for (const double by : {-8.0, 0.25, 8.0}) {
            auto corners = box_corners();
            corners[moved].z += by;
            const Scene scene = host.read(rmf.file({rmf.solid(box_of(corners))}));
            EXPECT_THAT(scene.brushes.at(0).faces, SizeIs(7));
            expect_corners(scene.brushes[0], corners);
        }
    }
    EXPECT_THAT(host.codes(), IsEmpty());
}

TEST_F(Hammer, ABentFaceOfTooManyCornersGetsAWarning) {
    std::vector<Vec3> cap(65);
    for (double angle = 0; Vec3& corner : cap) {
        corner = {500 * std::sin(angle), 500 * std::cos(angle), 0};
        angle += radians(5);
    }
    cap[10].z = -1;
    host.read(rmf.file({rmf.solid({cap})}));
    EXPECT_THAT(host.codes(), Contains("bent-face"));
}

TEST_F(Hammer, ASolidWithADentGetsAWarning) {
    auto corners = box_corners();
    corners[3] = {16, 16, 0};
    corners[7] = {16, 16, 64};
    host.read(jmf.file({jmf.solid(box_of(corners))}));
    EXPECT_THAT(host.codes(), ElementsAre("concave-solid"));
}

TEST_F(Hammer, VisgroupsBecomeLayersAndHiddenOnesAreOmitted) {
    for (const int version : {14, 22}) {
        rmf = {.version = version};
        rmf.add_visgroup("Walls", 1, true);
        rmf.add_visgroup("Roof", 2, false);
        const std::string file = rmf.file({rmf.solid(), rmf.group({rmf.group({rmf.solid()})}, 1), rmf.solid(cube(), 2),
                                           rmf.entity("func_door", {}, {rmf.solid()}, 2), rmf.solid(cube(), 99)});
        for (const Scene& scene : {host.read(file), host.through_map(file)})
            EXPECT_THAT(places_of(scene),
                        ElementsAre("worldspawn", "worldspawn", "Walls/Group 1/Group 2", "-Roof", "-Roof/func_door"));
    }
}

TEST_F(Hammer, TheOldestVersionsHideNoVisgroup) {
    rmf.version = 9;
    rmf.add_visgroup("Roof", 2, false);
    EXPECT_THAT(places_of(host.read(rmf.file({rmf.solid(cube(), 2)}))), ElementsAre("Roof"));
}

TEST_F(Hammer, WhatIsHiddenByItselfGoesToAnOmittedTwinOfItsLayer) {
    constexpr int hidden = 8;
    jmf.add_visgroup("Walls", 1, true);
    jmf.add_group(5, 0);
    const std::string door = Jmf::entity("func_door", {}, {jmf.solid(), jmf.solid(cube(), 0, {}, hidden)});
    const Scene scene =
        host.through_map(jmf.file({jmf.solid(cube(), 5, {ints(1)}), jmf.solid(cube(), 5, {ints(1)}, hidden)}, door));
    EXPECT_THAT(places_of(scene),
                UnorderedElementsAre("Walls/Group 1", "-Walls (hidden)/Group 1", "func_door", "-Hidden/func_door"));
}

TEST_F(Hammer, OneHiddenVisgroupOfSeveralHides) {
    jmf.add_visgroup("Walls", 1, true);
    jmf.add_visgroup("Roof", 2, false);
    const std::string solid = jmf.solid(cube(), 0, {ints(1), ints(2)});
    EXPECT_THAT(places_of(host.through_map(jmf.file({solid, solid}))), ElementsAre("-Roof", "-Roof"));
    EXPECT_THAT(host.codes(), ElementsAre("lost-visgroups"));
}

TEST_F(Hammer, AVmfHidesByBlocksAndFilesByNumbers) {
    const std::string visgroups = block("visgroups", {}, block("visgroup", {{"name", "Roof"}, {"visgroupid", "3"}}));
    const std::string group = block("group", {{"id", "9"}}, block("editor", {{"visgroupid", "3"}}));
    const std::string wall = block("entity", {{"classname", "func_wall"}}, vmf_solid());
    const Scene scene =
        host.through_map(vmf_file(block("hidden", {}, vmf_solid(cube(), block("editor", {{"groupid", "9"}}))) + group,
                                  wall + block("hidden", {}, wall) + visgroups));
    EXPECT_THAT(places_of(scene), ElementsAre("-Roof/Group 1", "func_wall", "-Hidden/func_wall"));
}

TEST_F(Hammer, APathBecomesAChainOfCorners) {
    const auto chain = [&](int direction) {
        rmf.paths.clear();
        rmf.add_path(direction, {"", "stop", ""});
        return chain_of(host.read(rmf.file({})));
    };
    EXPECT_THAT(chain(0), ElementsAre("lift at 0 0 10 > stop", "stop at 0 0 20 > lift02", "lift02 at 0 0 30 > "));
    EXPECT_EQ(chain(1).back(), "lift02 at 0 0 30 > lift");
    EXPECT_THAT(chain(2), ElementsAre("lift at 0 0 10 > stop", "stop at 0 0 20 > lift02", "lift02 at 0 0 30 > lift03",
                                      "lift03 at 0 0 20 > lift"));

    jmf.add_path();
    const Scene scene = host.read(jmf.file({}));
    EXPECT_THAT(chain_of(scene), ElementsAre("rail at 1 2 3 > rail01", "rail01 at 4 5 6 > "));
    EXPECT_EQ(text_of(scene.entities[1], "message"), "bell");
    EXPECT_EQ(text_of(scene.entities[1], "angles"), "0 45 0");
}

TEST_F(Hammer, EveryOutputKeepsAKeyOfItsOwn) {
    const std::string outputs = block("connections", {{"OnPressed", "door,Open,,0,-1"},
                                                      {"OnPressed",
                                                       "bell\x1BPlay\x1B\x1B"
                                                       "2\x1B"
                                                       "1"}});
    const Scene scene = host.through_map(vmf_file("", block("entity", {{"classname", "func_button"}}, outputs)));
    EXPECT_EQ(text_of(scene.entities.at(1), "OnPressed"), "door,Open,,0,-1");
    EXPECT_EQ(text_of(scene.entities[1], "OnPressed#2"), "bell,Play,,2,1");
    EXPECT_THAT(host.codes(), IsEmpty());
}

TEST_F(Hammer, APatchFacesTheWayOfItsNormals) {
    for (const Vec3& normal : {Vec3{0, 0, 1}, Vec3{0, 0, -1}}) {
        const Scene scene = host.through_map(jmf.file({jmf.patch(normal)}));
        EXPECT_THAT(scene.brushes, IsEmpty());
        EXPECT_EQ(scene.mesh.polygons.at(0).normal, normal);
        EXPECT_THAT(points_of(scene.mesh), Contains(IsAt(Vec3{64, 64, 0})));
        EXPECT_EQ(scene.game, "Quake 3");
    }
}

TEST_F(Hammer, TheContentTellsTheGame) {
    const auto game_with = [&](const std::string& texture, const Keys& keys = {}) {
        rmf.texture = texture;
        return host.through_map(rmf.file({rmf.solid(), rmf.entity("light", keys)})).game;
    };
    EXPECT_EQ(game_with("wall"), "Half-Life");
    EXPECT_EQ(game_with("wall", {{"light", "200"}, {"_light", "255 255 128 200"}}), "Half-Life");
    EXPECT_EQ(game_with("wall", {{"light", "200"}}), "Quake");
    EXPECT_EQ(game_with("*lava1"), "Quake");
    EXPECT_EQ(game_with("e1u1/floor"), "Quake 2");
    EXPECT_EQ(game_with("common/caulk"), "Quake 3");
    rmf.version = 16;
    EXPECT_EQ(game_with("wall"), "Quake");
    EXPECT_EQ(host.through_map(vmf_file("")).game, "Source");
}

TEST_F(Hammer, FaceFlagsCountOnlyInTheGamesThatHaveThem) {
    EXPECT_EQ(host.read(rmf.file({rmf.solid()})).brushes.at(0).faces[0].flags, std::nullopt);
    rmf.texture = "e1u1/water";
    EXPECT_EQ(host.read(rmf.file({rmf.solid()})).brushes.at(0).faces[0].flags, (FaceFlags{32, 1, 300}));
}

TEST_F(Hammer, ADisplacementsFirstRowRunsAnticlockwiseFromItsStart) {
    const auto points = [&](const std::string& dispinfo) {
        return points_of(host.read(vmf_file(vmf_solid(cube(), "", dispinfo))).mesh);
    };
    EXPECT_THAT(points(bump("[0 0 64]")), Contains(IsAt(Vec3{32, 0, 74})));
    EXPECT_THAT(points(bump("[64 0 64]")), Contains(IsAt(Vec3{64, 32, 74})));
    EXPECT_THAT(points(bump("[0 0 64]", {{"elevation", "5"}})), Contains(IsAt(Vec3{36, 32, 69})));
}

TEST_F(Hammer, ADisplacementIsSmoothAndSolidAndCarriesItsTextureAlong) {
    const Scene scene = host.read(vmf_file(vmf_solid(cube(), "", bump())));
    ASSERT_THAT(scene.mesh.polygons, SizeIs(8));
    for (const Polygon& triangle : scene.mesh.polygons) {
        EXPECT_TRUE(triangle.collides && triangle.smooth);
        EXPECT_GT(triangle.normal.z, 0.9);
        // All four diagonals meet in the middle, whose texel is that of (32, 32, 64).
        const auto middle = std::ranges::find(triangle.corners, Vec3{36, 32, 64}, &Corner::position);
        ASSERT_NE(middle, triangle.corners.end());
        EXPECT_EQ(middle->texel, (Vec2{968, 64}));
    }
    EXPECT_FALSE(
        host.read(vmf_file(vmf_solid(cube(), "", bump("[0 0 64]", {{"flags", "4"}})))).mesh.polygons.at(0).collides);
}

TEST_F(Hammer, AMapGetsEachDisplacedTriangleAsABrushWithItsCornersAndTexels) {
    const std::string file = vmf_file(vmf_solid(cube(), "", bump()));
    const Scene read = host.read(file), written = host.through_map(file);
    ASSERT_THAT(written.brushes, SizeIs(9));
    for (std::size_t i = 0; i < 8; ++i) {
        EXPECT_EQ(places_of(written)[i], "func_detail");
        EXPECT_THAT(corners_of(written.brushes[i]), SizeIs(4));
        for (const Corner& corner : read.mesh.polygons[i].corners) {
            EXPECT_THAT(corners_of(written.brushes[i]), Contains(IsAt(corner.position)));
            EXPECT_LT(
                length(geometry::texel_at(written.brushes[i].faces[0].projection, corner.position) - corner.texel),
                1e-6);
        }
    }
    EXPECT_EQ(places_of(written)[8], "-Displaced brushes");
    EXPECT_THAT(host.codes(), ElementsAre("lost-displacements"));
}

TEST_F(Hammer, ADisplacementOnATriangleLeavesAPlainBrushAndAWarning) {
    const Vec3 a{0, 0, 64}, b{0, 64, 64}, c{64, 0, 64}, tip{};
    const Scene scene = host.read(vmf_file(vmf_solid({{a, b, c}, {b, a, tip}, {c, b, tip}, {a, c, tip}}, "", bump())));
    EXPECT_FALSE(scene.entities[scene.brushes.at(0).entity].omitted);
    EXPECT_THAT(host.codes(), ElementsAre("bad-displacement"));
}

TEST_F(Hammer, EachKindOfLossIsOneWarningAndOnlyForAMap) {
    const std::string camera = block("camera", {});
    const std::string file = vmf_file("", block("cameras", {}, camera + camera) + block("cordon", {{"active", "1"}}) +
                                              block("visgroups", {}, block("visgroup", {}, block("visgroup", {}))));
    host.read(file);
    EXPECT_THAT(host.codes(), IsEmpty());
    host.through_map(file);
    EXPECT_THAT(host.codes(), ElementsAre("lost-cameras", "lost-cordon", "lost-visgroup-tree"));
}

}  // namespace
}  // namespace levelc::test
