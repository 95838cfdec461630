#include "formats/ase/ase.hpp"

#include "tests/plugins/models/project.hpp"
#include "tests/support/text.hpp"

namespace levelc::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class AseLevel : public Project {
protected:
    /// The corners of a square of 64 units, with `faces` on line 5.
    static std::string text_with(std::string_view materials, std::string_view faces, std::string_view more = {}) {
        return concat("*3DSMAX_ASCIIEXPORT 200\r\n*MATERIAL_LIST {", materials, "}\r\n*GEOMOBJECT { *MESH {\n",
                      "*MESH_VERTEX_LIST { *MESH_VERTEX 0 0 0 8 *MESH_VERTEX 1 64 0 8 *MESH_VERTEX 2 64 64 8 ",
                      "*MESH_VERTEX 3 0 64 8 }\n*MESH_FACE_LIST {", faces, "}\n", more, "} *MATERIAL_REF 0 }\n");
    }

    Scene read(const std::string& text) {
        files.add("game/models/a.ase", text);
        return prepared("game/models/a.ase");
    }

    const std::string face = "*MESH_FACE 0: A: 0 B: 1 C: 2 AB: 1 BC: 1 CA: 1 ";
};

TEST_F(AseLevel, HasTheMapsAxesAndCountsVUpwards) {
    files.add("game/models/skin.png", png_of({1, 2, 3, 255, 4, 5, 6, 255}));
    const Scene scene = read(
        text_with(R"(*MATERIAL 0 { *MATERIAL_NAME "Material #1" *MAP_DIFFUSE { *BITMAP "C:\art\skin.png" } })", face,
                  "*MESH_TVERTLIST { *MESH_TVERT 0 0.5 0.25 0 } *MESH_TFACELIST { *MESH_TFACE 0 0 0 0 } "
                  "*MESH_CVERTLIST { *MESH_VERTCOL 0 1 0.2 0 } *MESH_CFACELIST { *MESH_CFACE 0 0 0 0 }"));
    ASSERT_THAT(corner_counts(scene.mesh), ElementsAre(3)) << said();
    EXPECT_EQ(bounds_of(scene.mesh), (Box{{0, 0, 8}, {64, 64, 8}}));
    EXPECT_EQ(scene.mesh.polygons[0].normal, (Vec3{0, 0, 1}));
    EXPECT_EQ(scene.mesh.polygons[0].corners[0].texel, (Vec2{1, 0.75}));
    EXPECT_EQ(scene.mesh.polygons[0].corners[0].color, (Color{255, 51, 0}));
}

TEST_F(AseLevel, NamesAMaterialAsQ3map2Does) {
    const std::pair<const char*, const char*> cases[] = {
        {R"(*MATERIAL_NAME "x/y" *MAP_DIFFUSE { *BITMAP "c:\q3\Models\tree\bark.tga" })", "Models/tree/bark"},
        {R"(*MATERIAL_NAME "textures\a\b" *MAP_DIFFUSE { *BITMAP "c:\art\bark.tga" })", "textures/a/b"},
        {R"(*SUBMATERIAL 0 { *MATERIAL_NAME "models/a/b 2" *MAP_DIFFUSE { *BITMAP "models/c.tga" } })", "models/a/b"}};
    for (const auto& [fields, name] : cases)
        EXPECT_EQ(material_of(read(text_with(concat("*MATERIAL 0 {", fields, '}'), face)), 0).name, name);
}

TEST_F(AseLevel, GivesEachFaceItsPartOfAMaterialOrElseTheFirst) {
    const Scene scene = read(text_with(R"(*MATERIAL 0 { *SUBMATERIAL 0 { *MATERIAL_NAME "a" *MATERIAL_DIFFUSE 1 0 0 }
                                                       *SUBMATERIAL 1 { *MATERIAL_NAME "b" } })",
                                       face + "*MESH_SMOOTHING *MESH_MTLID 1 "
                                              "*MESH_FACE 1 A:0 B:2 C:3 *MESH_SMOOTHING 1,4 *MESH_MTLID 7"));
    ASSERT_EQ(scene.mesh.polygons.size(), 2U) << said();
    for (std::size_t i = 0; i < 2; ++i) {
        const bool is_second = scene.mesh.polygons[i].smooth;
        EXPECT_EQ(material_of(scene, i).name, is_second ? "a" : "b");
        EXPECT_EQ(material_of(scene, i).image->rgba.at(1) == 0, is_second);
    }
    EXPECT_NE(scene.mesh.polygons[0].smooth, scene.mesh.polygons[1].smooth);
}

TEST_F(AseLevel, TakesNormalsByVertexBeforeTheFacesOrByCornerAfterThem) {
    const std::string faces = face + "*MESH_FACE 1: A: 0 B: 2 C: 3";
    std::string before = text_with("", faces);
    before.insert(before.find("*MESH_FACE_LIST"),
                  "*MESH_NORMALS { *MESH_FACENORMAL 0 0 0 1 *MESH_FACENORMAL 1 0 0 1 "
                  "*MESH_VERTEXNORMAL 0 1 0 0 }");
    for (const ase::Face& each : ase::parse(before, 0, 9).faces)
        EXPECT_EQ(each.points[0].normal, (Vec3{1, 0, 0}));

    const std::string after = text_with("", faces,
                                        "*MESH_NORMALS { *MESH_FACENORMAL 0 0 0 1 *MESH_VERTEXNORMAL 0 1 0 0 "
                                        "*MESH_FACENORMAL 1 0 0 1 *MESH_VERTEXNORMAL 0 0 1 0 }");
    const ase::Document document = ase::parse(after, 0, 9);
    EXPECT_EQ(document.faces.at(0).points[0].normal, (Vec3{1, 0, 0}));
    EXPECT_EQ(document.faces.at(1).points[0].normal, (Vec3{0, 1, 0}));
}

TEST_F(AseLevel, IsRefusedWithTheLineOfItsFault) {
    const std::string whole = text_with("", face);
    const std::pair<std::string, const char*> cases[] = {
        {text_with("", "*MESH_FACE 0: A: 0 B: 1 C: 4"), "a.ase:5: error: this face names vertex 4, and its list has 4"},
        {text_with("", "*MESH_FACE 0: A: 0 B: -1 C: 2"), "needs an index here, not \"-1\""},
        {text_with("", "*MESH_FACE 9: A: 0 B: 1 C: 2"), "has the number 9, and 0 is due"},
        {text_with("", face, "*MESH_TFACELIST { *MESH_TFACE 1 0 0 0 }"), "a.ase:6: error: this entry is for face 1"},
        {text_with("", face, "*MESH_TVERTLIST { *MESH_TVERT 0 1 }"), "needs a number here"},
        {whole.substr(0, whole.size() - 3), "ends inside a block"},
        {whole + '}', "closes no block"},
        {whole + std::string(99, '{'), "limit of 32 levels"},
        {whole + repeated("*GROUP {", 99), "limit of 32 levels"},
        {text_with(repeated("*MATERIAL 0 {}", 65'537), face), "limit of 65536 materials"},
        {text_with("", ""), "has no faces"}};
    for (const auto& [text, complaint] : cases) {
        read(text);
        EXPECT_THAT(said(), HasSubstr(complaint));
    }
}

TEST_F(AseLevel, StopsAtTheLimitOfTriangles) {
    const std::string text = text_with("", face + "*MESH_FACE 1: A: 0 B: 2 C: 3 *MESH_FACE 2: A: 0 B: 1 C: 3");
    EXPECT_EQ(ase::parse(text, 0, 3).faces.size(), 3U);
    EXPECT_THROW(ase::parse(text, 0, 2), Error);
}

}  // namespace
}  // namespace levelc::test
