#include "tests/plugins/models/project.hpp"

#include <levelc/png.hpp>

namespace levelc::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Props : public Project {
protected:
    Props() { files.add("game/models/wedge.obj", std::string(wedge_obj)); }

    /// Each of `entities` is "key=value, key=value", and gets a line of its own.
    void write_map(std::initializer_list<std::string_view> entities, std::string_view brushes = {}) {
        std::string map = concat("{\n\"classname\" \"worldspawn\"\n", brushes, "}\n");
        for (const std::string_view entity : entities) {
            map += '{';
            for (const std::string_view word : split(entity, "=,"))
                append(map, " \"", trimmed(word), '"');
            map += " }\n";
        }
        files.add(path, map);
    }

    Scene level(std::initializer_list<std::string_view> entities,
                const Needs& needs = {.triangles = true, .images = true}) {
        write_map(entities);
        return prepared(path, needs);
    }

    Box wedge_bounds(std::string_view keys) { return bounds_of(level({concat(wedge, keys)}).mesh); }

    static std::string cube(std::string_view texture) {
        std::string text = "{\n";
        for (const char* plane :
             {"( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 )", "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 )", "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 )",
              "( 8 8 8 ) ( 8 8 9 ) ( 8 9 8 )", "( 8 8 8 ) ( 9 8 8 ) ( 8 8 9 )", "( 8 8 8 ) ( 8 9 8 ) ( 9 8 8 )"})
            append(text, plane, ' ', texture, " [ 1 2 3 0 ] [ 3 1 5 0 ] 0 1 1\n");
        return text + "}\n";
    }

    const std::string path = "game/maps/a.map", wedge = "classname=misc_model, model=models/wedge.obj";
};

TEST_F(Props, StandAsTrenchBroomShowsThem) {
    // The file's Z is forward, its X is left and its Y is up.
    EXPECT_EQ(wedge_bounds(", origin=10 20 30"), (Box{{10, 20, 30}, {13, 21, 32}}));
    EXPECT_EQ(wedge_bounds(", angle=90"), (Box{{-1, 0, 0}, {0, 3, 2}}));
    EXPECT_EQ(wedge_bounds(", angle=-1"), (Box{{-2, 0, 0}, {0, 1, 3}}));
    EXPECT_EQ(wedge_bounds(", angles=90 0 0"), (Box{{0, 0, -3}, {2, 1, 0}}));
    EXPECT_EQ(wedge_bounds(", angles=0 90 90"), (Box{{0, 0, 0}, {2, 3, 1}}));
    EXPECT_EQ(wedge_bounds(", modelscale=2"), (Box{{0, 0, 0}, {6, 2, 4}}));
    EXPECT_EQ(wedge_bounds(", modelscale_vec=10 1 2, angle=180"), (Box{{-30, -1, 0}, {0, 0, 4}}));
}

TEST_F(Props, KeepTheirFrontsInAMirror) {
    const Polygon polygon = level({wedge + ", modelscale_vec=2 -6 3"}).mesh.polygons.at(0);
    const auto& c = polygon.corners;
    const Vec3 expected = normalized({1, -1, 1});
    EXPECT_NEAR(dot(polygon.normal, expected), 1, 1e-9);
    EXPECT_NEAR(dot(normalized(cross(c[1].position - c[0].position, c[2].position - c[0].position)), expected), 1,
                1e-9);
}

TEST_F(Props, BelongToTheWorldAndLeaveTheirEntityItsRecord) {
    const Scene scene = level({wedge + ", origin=0 0 64", "classname=light, origin=40 40 100"},
                              {.triangles = true, .cells = true, .light = true});
    ASSERT_EQ(scene.records.size(), 3U);
    EXPECT_EQ(scene.records[0].triangle_count, scene.mesh.triangles.size());
    EXPECT_EQ(scene.records[1].position, (Vec3{0, 0, 64}));
    EXPECT_NE(scene.mesh.polygons.at(0).cell, none);
    EXPECT_TRUE(scene.mesh.colored);
}

TEST_F(Props, CollideOnlyIfAsked) {
    EXPECT_THAT(level({wedge}, {.hulls = true}).hulls, testing::IsEmpty());
    EXPECT_EQ(level({wedge + ", _collide=1"}, {.hulls = true}).hulls.size(), 1U);
    set("models.props={misc_model: {collides: true}}");
    EXPECT_EQ(level({wedge, wedge + ", _collide=0"}, {.hulls = true}).hulls.size(), 1U);
}

TEST_F(Props, AreLeftToTheGameIfTheyHaveATypeAndIgnoredByTheFrozenProfile) {
    write_map({"classname=misc_model;9, model=models/wedge.obj"});
    converted(path, "a.lun");
    EXPECT_THAT(result.outputs.at(0).clauses,
                testing::Contains(HasSubstr("1 model of a numbered entity (models.props)")));
    request.profile.name = "lv220c";
    EXPECT_THAT(level({wedge}).mesh.polygons, testing::IsEmpty());
}

TEST_F(Props, ThatAreMissingOrDamagedAreWarningsWithTheEntitysLine) {
    files.add("game/maps/bad.obj", "v 0 0 0\nf 1 2 3\n");
    const Scene scene = level({"classname=misc_model, model=gone.obj", "classname=misc_model, model=bad.obj", wedge});
    EXPECT_EQ(scene.props.size(), 1U);
    EXPECT_THAT(said(), testing::ContainsRegex("a.map:4:1: warning: cannot find the model \"gone.obj\""));
    EXPECT_THAT(said(), testing::ContainsRegex("a.map:5:1: warning: cannot read the model \"bad.obj\" .line 2."));
}

TEST_F(Props, AreDependenciesAndComeFromOutsideTheProjectOnlyOnTheUsersWord) {
    files.add("private/part.obj", std::string(wedge_obj));
    EXPECT_EQ(level({wedge, "classname=misc_model, model=../private/part.obj"}).props.size(), 1U);
    EXPECT_THAT(result.dependencies, testing::Contains(testing::Field(&Dependency::path, "game/models/wedge.obj")));
    EXPECT_THAT(said(), HasSubstr("[outside-project]"));
    request.profile.allowed_paths = {"private"};
    EXPECT_EQ(prepared(path, {.triangles = true}).props.size(), 2U);
}

TEST_F(Props, InAFolderThatTheUserNamedStillHaveNoSay) {
    files.add("/private/photo.png", png::encode({1, 1, {1, 2, 3, 255}}));
    files.add("/kit/m.obj", concat("mtllib m.mtl\nusemtl skin\n", wedge_obj));
    files.add("/kit/m.mtl", "newmtl skin\nmap_Kd ../private/photo.png\n");
    request.profile.settings = {"models.paths=/kit"};

    EXPECT_EQ(level({"classname=misc_model, model=m.obj"}).materials.at(0).width, 0U);
    EXPECT_THAT(said(), testing::ContainsRegex("warning: .*/private/photo.png.*.outside-project."));
}

TEST_F(Props, ShareATextureOnlyIfItIsTheSameImage) {
    for (const auto& [name, color] : {std::pair("a", "1 0 0"), {"b", "1 0 0"}, {"c", "0 0 1"}}) {
        files.add(concat("game/", name, ".mtl"), concat("newmtl Paint\nKd ", color));
        files.add(concat("game/", name, ".obj"), concat("mtllib ", name, ".mtl\nusemtl Paint\n", wedge_obj));
    }
    write_map(
        {"classname=misc_model, model=a.obj", "classname=misc_model, model=b.obj", "classname=misc_model, model=c.obj"},
        cube("paint"));
    const Scene scene = prepared(path);
    std::vector<std::string> names;
    for (std::size_t i = 5; i < scene.mesh.polygons.size(); ++i)
        names.push_back(material_of(scene, i).name);
    EXPECT_THAT(names, ElementsAre("paint", "Paint_2", "Paint_2", "Paint_3"));
}

TEST_F(Props, ComeFromOtherClassesKeysAndDefinitions) {
    files.add("game/game.fgd", R"(
        @PointClass model({{ spawnflags & 1 -> "x.obj", { "path": ":models/wedge.obj", "scale": 4 } }}) = tree []
        @PointClass model({ "path": mesh }) = bush [])");
    files.add("game/levelc.yaml", R"(
entities.definitions: game.fgd
models.props: {tree: $definition, bush: $definition, "deco_*": {key: shape, scale: 2, scale_key: size}})");
    const Scene scene = level({"classname=tree", "classname=bush, mesh=models/wedge.obj",
                               "classname=deco_rock, shape=models/wedge.obj, size=5"});
    ASSERT_EQ(scene.props.size(), 3U) << said();
    EXPECT_EQ(scene.models.size(), 1U);
    for (const auto& [prop, scale] : {std::pair(0, 4), {1, 1}, {2, 10}})
        EXPECT_EQ(scene.props[prop].axes[0].x, scale);
}

TEST_F(Props, ThatMoveAreStoredOnceAndNotPlaced) {
    set("models.moving={coin: {file: models/wedge.obj, scale: 2}}");
    const Scene scene = level({"classname=coin;3, origin=9 9 9", "classname=coin;3"});
    EXPECT_THAT(scene.mesh.polygons, testing::IsEmpty());
    ASSERT_EQ(scene.models.size(), 1U);
    EXPECT_EQ(bounds_of(scene.models[0]), (Box{{0, 0, 0}, {6, 2, 4}}));
    EXPECT_EQ(scene.models[0].triangles.size(), 1U);
    EXPECT_LT(scene.models[0].polygons[0].material, scene.texture_count);
    EXPECT_EQ(scene.records.at(2).model, 0U);
}

TEST_F(Props, ShareAMeshInGltfAndComeBackWhereTheyStood) {
    write_map(
        {wedge + ", origin=100 0 0, angles=20 130 -50, modelscale_vec=8 -16 4", wedge + ", angle=180, modelscale=8"});
    const Box expected = bounds_of(prepared(path).mesh);
    for (const char* up : {"z", "y"}) {
        request.profile.settings = {concat("transform.up=", up), "transform.scale=0.1"};
        const std::string glb = converted(path, "a.glb");
        EXPECT_THAT(glb, testing::AllOf(HasSubstr(R"("origin":"100 0 0")"), Not(HasSubstr(R"("mesh":1)"))));

        request.profile.settings = {};
        files.add("game/maps/a.glb", glb);
        const Scene scene = prepared("game/maps/a.glb");
        EXPECT_EQ(scene.records.at(0).triangle_count, 2U);
        EXPECT_EQ(scene.mesh.triangles.size(), 2U) << "they are not placed again";
        EXPECT_LT(length(bounds_of(scene.mesh).min - expected.min) + length(bounds_of(scene.mesh).max - expected.max),
                  1e-3);
    }
}

TEST_F(Props, ThatAnExportHasMergedIntoTheWorldAreNotPlacedAgain) {
    write_map({wedge + ", origin=100 0 0, modelscale=8", wedge + ", modelscale=8"});
    request.profile.name = "engine";
    files.add("game/maps/a.glb", converted(path, "a.glb"));

    request.profile.name = "";
    EXPECT_EQ(prepared("game/maps/a.glb").mesh.triangles.size(), 2U);
    EXPECT_THAT(said(), HasSubstr("is taken to hold 2 props already"));
}

TEST_F(Props, OfAnExportAreNotTakenForBrushes) {
    files.add("game/a.fgd", "@PointClass = misc_model [ model(string) modelscale(float) ]\n");
    set("entities.definitions=game/a.fgd");
    write_map({wedge + ", modelscale=8"});
    files.add("game/maps/a.glb", converted(path, "a.glb"));

    EXPECT_EQ(prepared("game/maps/a.glb").definitions.size(), 1U);
    EXPECT_THAT(said(), Not(HasSubstr("point class")));
}

TEST_F(Props, ThatMoveLeaveNoStillCopyWhenAnExportShowsThem) {
    set("models.moving={coin: {file: models/wedge.obj, scale: 8}}");
    set("gltf.moving_models=true");
    write_map({"classname=coin, origin=100 20 30"}, cube("stone"));
    files.add("game/maps/a.glb", converted(path, "a.glb"));

    const Scene scene = prepared("game/maps/a.glb");
    EXPECT_EQ(scene.mesh.triangles.size(), 12U) << "only the cube";
    ASSERT_EQ(scene.records.size(), 2U);
    EXPECT_EQ(scene.models.at(scene.records[1].model).triangles.size(), 1U);
    EXPECT_EQ(vector_of(scene.entities[scene.records[1].entity], "origin"), (Vec3{100, 20, 30}));
}

TEST_F(Props, ThatMoveLeaveABrushEntityOfAnExportItsOwnFaces) {
    files.add(path,
              concat("{\n\"classname\" \"worldspawn\"\n}\n{\n\"classname\" \"func_door\"\n", cube("wood"), "}\n"));
    for (const char* shown : {"false", "true"}) {
        request.profile.settings = {"models.moving={func_door: models/wedge.obj}",
                                    concat("gltf.moving_models=", shown)};
        files.add("game/maps/a.glb", converted(path, "a.glb"));
        EXPECT_EQ(prepared("game/maps/a.glb").mesh.triangles.size(), 12U) << shown;
    }
}

}  // namespace
}  // namespace levelc::test
