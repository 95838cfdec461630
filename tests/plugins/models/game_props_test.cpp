// What Quake 3's keys, flags and shaders make of a prop.
#include "tests/plugins/models/project.hpp"

namespace levelc::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class GameProps : public Project {
protected:
    GameProps() {
        files.add("game/models/two.obj",
                  "v 1 0 0\nv 0 2 0\nv 0 0 3\nusemtl models/a\nf 1 2 3\n"
                  "usemtl models/b\nf 3 2 1\n");
        files.add("game/models/leaf.ase", R"(*3DSMAX_ASCIIEXPORT 200
            *MATERIAL_LIST { *MATERIAL 0 { *MAP_DIFFUSE { *BITMAP "..\models\leaf.tga" } } }
            *GEOMOBJECT { *MESH { *MESH_VERTEX_LIST { *MESH_VERTEX 0 0 0 0 *MESH_VERTEX 1 8 0 0 *MESH_VERTEX 2 0 8 0 }
                                  *MESH_FACE_LIST { *MESH_FACE 0: A: 0 B: 1 C: 2 } } })");
        files.add("game/models/leaf.png", png_of({9, 9, 9, 255}));
    }

    Scene level(std::string_view entities, std::string_view game = "Quake 3") {
        files.add("game/maps/a.map", concat("// Game: ", game, "\n{ \"classname\" \"worldspawn\" }\n", entities));
        return prepared("game/maps/a.map", {.triangles = true, .hulls = true, .images = true});
    }

    static std::string prop(std::string_view model, std::string_view keys = {}) {
        return concat(R"({ "classname" "misc_model" "model" "models/)", model, "\" ", keys, " }\n");
    }

    static std::vector<std::string> textures_of(const Scene& scene) {
        std::vector<std::string> names;
        names.reserve(scene.mesh.polygons.size());
        for (const Polygon& polygon : scene.mesh.polygons)
            names.push_back(scene.materials[polygon.material].name);
        return names;
    }
};

TEST_F(GameProps, RemapOnlyTheirOwnCopyAndANameWinsOverTheStar) {
    const Scene scene = level(prop("two.obj", R"("_remap" "MODELS/b;textures/x/b.tga" "_remap2" "*;textures/x/all")") +
                              prop("two.obj") + prop("two.obj", R"("_remap" "models/a")"));
    EXPECT_THAT(textures_of(scene), ElementsAre("x/all", "x/b", "models/a", "models/b", "models/a", "models/b"));
    EXPECT_EQ(scene.models.size(), 2U);
    EXPECT_THAT(said(), testing::ContainsRegex("a.map:5:.*bad-remap"));
}

TEST_F(GameProps, AreSolidByTheirFlagOnlyInQuake3) {
    EXPECT_EQ(level(prop("leaf.ase", R"("spawnflags" "6")")).hulls.size(), 1U) << said();
    EXPECT_THAT(level(prop("leaf.ase", R"("spawnflags" "4")")).hulls, IsEmpty());
    EXPECT_THAT(level(prop("leaf.ase", R"("spawnflags" "2" "_collide" "0")")).hulls, IsEmpty());
    EXPECT_THAT(level(prop("leaf.ase", R"("spawnflags" "2")"), "Quake").hulls, IsEmpty());
    files.add("game/scripts/a.shader", "models/leaf\n{\nsurfaceparm nonsolid\n}\n");
    EXPECT_THAT(level(prop("leaf.ase", R"("spawnflags" "2")")).hulls, IsEmpty());
}

TEST_F(GameProps, AreSolidWhereTheirShaderHasClipModel) {
    files.add("game/scripts/a.shader", "models/a\n{\n}\nmodels/b\n{\nq3map_clipModel\n}\n");
    const Scene scene = level(prop("two.obj"));
    ASSERT_EQ(scene.hulls.size(), 1U) << said();
    EXPECT_EQ(scene.materials[scene.hulls[0].materials.at(0)].name, "models/b");
    EXPECT_EQ(scene.hulls[0].origin.line, 3U);
    EXPECT_EQ(level(prop("two.obj", R"("spawnflags" "2")")).hulls.size(), 2U);
    EXPECT_THAT(level(prop("two.obj", R"("_collide" "0")")).hulls, IsEmpty());
    EXPECT_THAT(level(prop("two.obj", R"("_remap" "*;models/a")")).hulls, IsEmpty());
}

TEST_F(GameProps, TakeThreeScalesBeforeOneAndAnyAngleAsAYaw) {
    const Scene scene =
        level(prop("leaf.ase", R"("modelscale_vec" "1 2 3" "modelscale" "5")") + prop("leaf.ase", R"("angle" "-1")"));
    EXPECT_THAT(scene.props.at(0).axes, ElementsAre(Vec3{1, 0, 0}, Vec3{0, 2, 0}, Vec3{0, 0, 3}));
    EXPECT_EQ(scene.props.at(1).axes[2], (Vec3{0, 0, 1}));
}

TEST_F(GameProps, FollowTheirShader) {
    EXPECT_EQ(level(prop("leaf.ase")).mesh.polygons.size(), 1U);
    files.add("game/models/flame.png", png_of({9, 9, 9, 255, 9, 9, 9, 255}));
    files.add("game/scripts/a.shader",
              "models/leaf\n{\nqer_editorimage models/flame.tga\ncull none\n"
              "{\nmap models/flame.tga\nblendFunc add\n}\n}\n");
    const Scene scene = level(prop("leaf.ase"));
    ASSERT_EQ(scene.mesh.polygons.size(), 2U) << said();
    EXPECT_EQ(scene.mesh.polygons[0].look, Look::translucent);
    EXPECT_EQ(scene.mesh.polygons[1].normal, (Vec3{0, 0, -1}));
    EXPECT_EQ(material_of(scene, 0).width, 2U);
}

TEST_F(GameProps, ArePartOfTheBrushEntityThatTheyTarget) {
    const Scene scene = level(prop("leaf.ase", R"("target" "door" "origin" "0 0 64")") + R"({
        "classname" "func_door" "targetname" "door" {
        ( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) caulk 0 0 0 1 1 ( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) caulk 0 0 0 1 1
        ( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) caulk 0 0 0 1 1 ( 8 0 0 ) ( 0 0 8 ) ( 0 8 0 ) caulk 0 0 0 1 1 } })");
    ASSERT_EQ(scene.records.size(), 3U) << said();
    EXPECT_EQ(scene.records[0].triangle_count, 0U);
    EXPECT_EQ(scene.records[2].triangle_count, 1U);
    EXPECT_EQ(bounds_of(scene.mesh), (Box{{0, 0, 64}, {8, 8, 64}}));
}

TEST_F(GameProps, OfAnotherClassGetOneNoteWithTheKeyThatDrawsThem) {
    const std::string entities = R"({ "classname" "place_model" "model" "models/leaf.ase" }
                                    { "classname" "place_model" "model" "models/leaf.ase" }
                                    { "classname" "env_sprite" "model" "sprites/glow.spr" })";
    EXPECT_THAT(level(entities).props, IsEmpty());
    EXPECT_EQ(result.messages.size(), 1U);
    EXPECT_THAT(said(), testing::AllOf(HasSubstr("note: no rule draws the models that 2 entities name"),
                                       HasSubstr("--set 'models.props={place_model: {key: model}}'")));
    set("models.props={place_model: {key: model}}");
    EXPECT_EQ(level(entities).props.size(), 2U);
    EXPECT_EQ(said(), "");
}

TEST_F(GameProps, InAnotherFrameGetOneWarning) {
    level(prop("leaf.ase", R"("_frame" "0")") + prop("leaf.ase", R"("_frame" "3")") +
          prop("leaf.ase", R"("_frame" "4")"));
    EXPECT_EQ(result.messages.size(), 1U);
    EXPECT_THAT(said(), testing::ContainsRegex("a.map:4:.*warning: \"_frame\" is not honoured"));
}

}  // namespace
}  // namespace levelc::test
