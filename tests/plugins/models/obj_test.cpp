#include "tests/plugins/models/project.hpp"
#include "tests/support/text.hpp"
#include "tests/support/workspace.hpp"

#include <levelc/geometry/winding.hpp>

namespace levelc::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class ObjLevel : public Project {
protected:
    Scene read(std::string_view text, const Needs& needs = {.triangles = true, .images = true}) {
        files.add("a.obj", std::string(text));
        return prepared("a.obj", needs);
    }

    const std::string square = "v 0 0 0\nv 64 0 0\nv 64 0 -64\nv 0 0 -64\n";
};

TEST_F(ObjLevel, TurnsYUpIntoZUp) {
    EXPECT_EQ(bounds_of(read(wedge_obj).mesh), (Box{{0, -3, 0}, {1, 0, 2}}));
    EXPECT_THAT(said(), HasSubstr("--set models.scale=32"));
    set("models.scale=32");
    EXPECT_EQ(bounds_of(read(wedge_obj).mesh), (Box{{0, -96, 0}, {32, 0, 64}}));
    EXPECT_EQ(said(), "");
}

TEST_F(ObjLevel, PairsFlatTrianglesWhoseTextureGoesOn) {
    const std::string faces = "f 1/1 2/2 3/3\nf -4/1 -2/3 -1/4\n";
    EXPECT_THAT(corner_counts(read(square + "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n" + faces).mesh), ElementsAre(4));
    EXPECT_THAT(corner_counts(read(square + "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 2\n" + faces).mesh), ElementsAre(3, 3));
}

TEST_F(ObjLevel, PairsNothingBentOrConcave) {
    EXPECT_THAT(corner_counts(read("v 0 0 0\nv 9 0 0\nv 9 0 -9\nv 0 1 -9\nf 1 2 3 4\n").mesh), ElementsAre(3, 3));
    EXPECT_THAT(corner_counts(read("v 0 0 0\nv 9 0 0\nv 2 0 -2\nv 0 0 -9\nf 1 2 3 4\n").mesh), ElementsAre(3, 3));
}

TEST_F(ObjLevel, KeepsATriangleThatIsRepeatedBackToBack) {
    EXPECT_EQ(read(square + repeated("f 1 2 3\nf 3 2 1\n", 500)).mesh.triangles.size(), 1000U);
}

TEST_F(ObjLevel, CoversAConcaveFaceExactly) {
    const Scene scene = read("v 2 0 -1\nv 1 0 -1\nv 1 0 -2\nv 0 0 -2\nv 0 0 0\nv 2 0 0\nf 1 2 3 \\\n 4 5 6\n");
    double area = 0;
    for (const Polygon& polygon : scene.mesh.polygons) {
        geometry::Winding outline;
        for (const Corner& corner : polygon.corners)
            outline.push_back(corner.position);
        area += geometry::area(outline);
        EXPECT_EQ(polygon.normal, (Vec3{0, 0, 1}));
    }
    EXPECT_DOUBLE_EQ(area, 3);
}

TEST_F(ObjLevel, FindsAnImageHoweverItsNameIsWritten) {
    files.add("my - skin #2 \u00E9.png", png_of({9, 9, 9, 255, 9, 9, 9, 255}));
    for (const char* name : {"\"my - skin #2 \u00E9.png\"", "my - skin #2 \u00C9.PNG -bm 1 -clamp on",
                             "my - skin #2 \xE9.png #diffuse", "-s 1 1 \"my - skin #2 e\u0301.png\" # diffuse"}) {
        files.add("a b.mtl", concat("newmtl Material #1\nKd 1 0 0\nnewmtl Material #2 # the skin\nmap_Kd ", name));
        const Scene scene = read("mtllib \"a b.mtl\" # looks\nusemtl Material #2\n" + square + "f 1 2 3\n");
        EXPECT_EQ(material_of(scene, 0).width, 2U) << name << said();
    }
}

TEST_F(ObjLevel, TakesWhatIsNoNumberUnlessItIsUsed) {
    const std::string values = square + "vn nan -nan(ind) 1.#QNAN\nvt 0 0\nvt nan inf\n";
    EXPECT_EQ(read(values + "f 1/1/1 2/1/1 3/1/1\n").mesh.polygons.at(0).normal, (Vec3{0, 0, 1}));
    read(values + "f 1/2 2/2 3/2\n");
    EXPECT_THAT(said(), HasSubstr("a.obj:8: error: a texture coordinate is no number"));
}

TEST_F(ObjLevel, KeepsAJpegAJpegWithoutItsMetadata) {
    const std::string photo = read_whole_file(source_path("tests/data/images/flag.jpg"));
    files.add("skin.jpg", concat(photo.substr(0, 2), "\xFF\xE1", '\0', "\x0B", "Exif home", photo.substr(2)));
    files.add("a.mtl", "newmtl skin\nmap_Kd skin.jpg\n");
    files.add("a.obj", "mtllib a.mtl\nusemtl skin\n" + square + "f 1 2 3\n");

    const std::string glb = converted("a.obj", "a.glb");

    EXPECT_THAT(glb, HasSubstr("image/jpeg"));
    EXPECT_THAT(glb, HasSubstr(photo.substr(photo.find("\xFF\xDA"))));
    EXPECT_THAT(glb, testing::Not(HasSubstr("Exif")));
}

TEST_F(ObjLevel, SaysWhenTheSearchForCracksGivesUp) {
    std::string heap = "v 0 0 0\nv 0 9 9\n";
    for (int i = 0; i < 300; ++i)
        append(heap, "v ", 100 + i, " 0 0\nf 1 -1 2\nv ", 100.5 + i, " 0 0\nf -1 1 2\n");
    read(heap);
    EXPECT_THAT(said(), HasSubstr("warning: so many edges lie on one another"));
}

TEST_F(ObjLevel, BringsImagesMasksAndColours) {
    files.add(
        "my lib.mtl",
        "newmtl old net\nmap_Kd -s 2 1 1 C:\\art\\net 1.png\nmap_d holes.png\nnewmtl glass\nKd 0 1 0.2\nd 0.25\n");
    files.add("net 1.png", png_of({1, 2, 3, 255, 4, 5, 6, 255}));
    files.add("holes.png", png_of({0, 0, 0, 255, 255, 255, 255, 255}));
    const Scene scene = read("mtllib my lib.mtl\n" + square + "v 0 64 0 1 0 0\nvt 1 0\n" +
                             "usemtl old net\nf 1/1 2/1 3/1\nusemtl glass\nf 5 1 2\n");

    EXPECT_EQ(material_of(scene, 0).name, "old net");
    EXPECT_THAT(material_of(scene, 0).image->rgba, ElementsAre(1, 2, 3, 0, 4, 5, 6, 255));
    EXPECT_EQ(scene.mesh.polygons[0].look, Look::cutout);
    EXPECT_EQ(scene.mesh.polygons[0].corners[0].texel, (Vec2{4, 1}));
    EXPECT_THAT(std::span(material_of(scene, 1).image->rgba).first(4), ElementsAre(0, 255, 51, 255));
    EXPECT_EQ(scene.mesh.polygons[1].opacity, 0.25F);
    EXPECT_EQ(scene.mesh.polygons[1].corners[0].color, (Color{255, 0, 0}));
    EXPECT_TRUE(scene.mesh.colored);
}

TEST_F(ObjLevel, CollidesBehindEachPolygon) {
    const Scene scene = read(square + "f 1 2 3 4\n", {.hulls = true});
    ASSERT_EQ(scene.hulls.size(), 1U);
    EXPECT_EQ(scene.hulls[0].bounds, (Box{{0, 0, -0.25}, {64, 64, 0}}));
    for (const Plane& plane : scene.hulls[0].planes)
        EXPECT_LT(height_above(plane, {32, 32, -0.1}), 0);
    EXPECT_EQ(scene.hulls[0].brush, none);
    EXPECT_TRUE(scene.brushes.empty());
}

TEST_F(ObjLevel, GetsASunUnlessItsColoursAreBakedAlready) {
    EXPECT_NE(text_of(read(wedge_obj).entities.at(0), "_sunlight"), "");
    EXPECT_EQ(text_of(read(concat("v 9 9 9 0.5 0.5 0.5\n", wedge_obj)).entities.at(0), "_sunlight"), "");
}

TEST_F(ObjLevel, NamesTheLineOfAFault) {
    for (const auto& [line, complaint] : {std::pair("v 1 x 3", "needs a number here, not \"x\""),
                                          {"f 1 2 9", "names vertex \"9\", and the file has 4"},
                                          {"f 1/1 2/1 3/1", "names texture vertex"},
                                          {"f 1 2", "three corners"}}) {
        read(square + line);
        EXPECT_THAT(said(), testing::AllOf(HasSubstr("a.obj:5: error"), HasSubstr(complaint)));
    }
}

TEST_F(ObjLevel, RefusesTooManyTriangles) {
    std::string face = "f";
    for (int i = 0; i < 500'003; ++i)
        face += " 1";
    read(square + face);
    EXPECT_THAT(said(), HasSubstr("limit of 500000 triangles"));
}

}  // namespace
}  // namespace levelc::test
