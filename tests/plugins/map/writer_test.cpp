#include "plugins/quake/map/writer.hpp"

#include "tests/plugins/map/levels.hpp"
#include "tests/support/workspace.hpp"

#include <levelc/geometry/projection.hpp>

#include <random>

namespace levelc::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

struct MapWriter : testing::Test {
    std::string valve(const Scene& scene) {
        map::write_valve(scene, host);
        return std::exchange(host.output, {});
    }
    std::string standard(const Scene& scene) {
        map::write_standard(scene, host);
        return std::exchange(host.output, {});
    }
    Scene one_face(std::string_view mapping, std::string_view points = "( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 )") {
        return host.read(entity_text({"classname", "worldspawn"}, concat("{\n", points, ' ', mapping, "\n}\n")));
    }

    MapHost host;
};

TEST_F(MapWriter, LaysAFileOutAsTrenchBroomDoes) {
    EXPECT_EQ(valve(one_face("wall 8 -4.5 90 0.5 2", "( 1e-7 -0 0 ) ( 0 1 0 ) ( 1e10 0 0 )")), R"(// Game: Generic
// Format: Valve
// entity 0
{
"classname" "worldspawn"
"mapversion" "220"
// brush 0
{
( 0.0000001 0 0 ) ( 0 1 0 ) ( 10000000000 0 0 ) wall [ 0 1 0 8 ] [ 1 0 0 -4.5 ] 90 0.5 2
}
}
)");
}

TEST_F(MapWriter, NamesTheGameAndAFormatThatCoversTheFaces) {
    const Scene scene = host.read("// Game: Quake 2\n" + entity_text({"classname", "worldspawn", "mapversion", "220"},
                                                                     box_text({}, {8, 8, 8}, "a 0 0 0 1 1 8 0 0")));
    EXPECT_THAT(valve(scene), StartsWith("// Game: Quake 2\n// Format: Quake2 (Valve)\n"));
    EXPECT_THAT(standard(scene), Not(HasSubstr("mapversion")));
    host.set("map.game", "My\n{ Game");
    EXPECT_THAT(standard(scene), StartsWith("// Game: My { Game\n// Format: Quake2\n"));
}

TEST_F(MapWriter, NeverWritesWhatMakesAnEditorDropTheBrush) {
    EXPECT_THAT(valve(one_face("a [ 1 0 0 7 ] [ 0 1 0 0 ] 0 0 0")), HasSubstr("a [ 1 0 0 7 ] [ 0 1 0 0 ] 0 1 1\n"));
    EXPECT_THAT(host.codes(), IsEmpty());
    EXPECT_THAT(valve(one_face("a [ 1 0 0 7 ] [ 0 0 1 0 ] 0 2 2")), HasSubstr("a [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1\n"));
    EXPECT_THAT(host.codes(), ElementsAre("bad-projection"));
}

TEST_F(MapWriter, TurnsRepeatsIntoTexelsOfTheImage) {
    host.images["a"] = {.width = 128, .height = 32};
    EXPECT_THAT(valve(one_face("( ( 0.015625 0 0.25 ) ( 0 0.015625 0.5 ) ) a")),
                HasSubstr("a [ 0 1 0 32 ] [ 1 0 0 16 ] 0 0.5 2\n"));
    EXPECT_THAT(valve(one_face("( ( 0.015625 0 0.25 ) ( 0 0.015625 0.5 ) ) b")),
                HasSubstr("b [ 0 1 0 16 ] [ 1 0 0 32 ] 0 1 1\n"));
    EXPECT_THAT(host.codes(), ElementsAre("assumed-size"));
}

TEST_F(MapWriter, KeepsTextAsText) {
    Scene scene = one_face("a 0 0 0 1 1");
    for (const std::string text : {"a \"b\"", "}\n{\n", "// c", "; d", "\xD4\xFF", "e\\\\", "f\\g", "( (", "[", ""}) {
        scene.entities[0].properties = {{"key " + text, text}};
        scene.materials[0].name = text.starts_with('}') ? "}" : text;
        const Scene again = host.read(standard(scene));
        EXPECT_EQ(text_of(again.entities.at(0), "key " + text), text);
        EXPECT_EQ(again.materials.at(0).name, scene.materials[0].name);
    }
    EXPECT_THAT(host.codes(), IsEmpty());
}

TEST_F(MapWriter, WarnsOfTextThatTheFormatCannotSpell) {
    for (const auto& [text, nearest] :
         {std::pair{"c:\\dir\\", "c:\\dir"}, {"a\"\n}", "a\" \n}"}, {"a\\\"b", "a\\\\\"b"}}) {
        const Scene scene{.entities = {{.class_name = "x", .properties = {{"key", text}}}}};
        host.diagnostics.clear();
        EXPECT_EQ(text_of(host.read(valve(scene)).entities.at(0), "key"), nearest);
        EXPECT_THAT(host.codes(), ElementsAre("unwritable-value"));
    }
}

TEST_F(MapWriter, StandardSurvivesATripThroughValve) {
    const std::string original =
        standard(host.read(entity_text({"classname", "worldspawn"}, box_text({}, {8, 8, 8}, "a 0.1 -7 33.3 -0.3 2"))));
    EXPECT_THAT(original, HasSubstr("a 0.1 -7 33.3 -0.3 2\n"));
    EXPECT_EQ(standard(host.read(valve(host.read(original)))), original);
}

TEST_F(MapWriter, StandardFindsNumbersForAnyUnshearedProjection) {
    std::mt19937 random(3);
    const auto any = [&] { return std::uniform_real_distribution(0.2, 3.0)(random) * (random() % 2 == 0 ? 1 : -1); };
    for (int i = 0; i < 200; ++i) {
        const auto point = [&] { return concat("( ", any() * 99, ' ', any() * 99, ' ', any() * 99, " ) "); };
        Scene scene = one_face(concat("a ", any(), ' ', any(), ' ', any() * 120, ' ', any(), ' ', any()),
                               point() + point() + point());
        // Adding the normal to an axis changes nothing on the face but the offset.
        BrushFace& face = scene.brushes[0].faces[0];
        face.projection.u.direction +=
            normalized(cross(face.points[0] - face.points[1], face.points[2] - face.points[1])) * any();
        const Projection written = host.read(standard(scene)).brushes.at(0).faces.at(0).projection;
        for (const Vec3& on_face : face.points)
            ASSERT_LT(length(geometry::texel_at(written, on_face) - geometry::texel_at(face.projection, on_face)),
                      1e-6);
    }
    EXPECT_THAT(host.codes(), IsEmpty());
}

TEST_F(MapWriter, StandardWarnsOfShearAndKeepsTheMiddleOfTheFace) {
    Scene scene = host.read(entity_text({}, box_text({100, 200, 0}, {164, 232, 8})));
    Projection& sheared = scene.brushes[0].faces[5].projection;
    sheared.v.direction.x = 0.5;
    const Projection written = host.read(standard(scene)).brushes.at(0).faces.at(5).projection;
    EXPECT_LT(length(geometry::texel_at(written, {132, 216, 8}) - Vec2{132, 66 - 216}), 1e-6);
    ASSERT_THAT(host.codes(), ElementsAre("lost-shear"));
    EXPECT_EQ(host.diagnostics[0].origin.line, 8U);
}

TEST_F(MapWriter, WritesPatchesBackAndMovesThemWithTheLevel) {
    const auto arch = [](double i, double j) { return Vec3{64 * i, 8 * j, i == 1 ? 32.0 : 0.0}; };
    Scene scene = host.read(entity_text({}, patch_text(arch)));
    EXPECT_THAT(valve(scene), HasSubstr(patch_text(arch)));
    scene.scale = 2;
    EXPECT_THAT(valve(scene), HasSubstr(patch_text([&](double i, double j) { return arch(i, j) * 2; })));
}

TEST_F(MapWriter, ASecondPassChangesNoByte) {
    const Scene scene = host.read(read_whole_file(source_path("tests/data/map/dialects.map")));
    const std::string once = valve(scene), once_standard = standard(scene);
    EXPECT_EQ(valve(host.read(once)), once);
    EXPECT_EQ(standard(host.read(once_standard)), once_standard);
}

TEST_F(MapWriter, ValveToValveKeepsEveryKeyPlaneAndProjection) {
    const Scene before = host.read(read_whole_file(source_path("docs/examples/cellar.map")));
    const Scene after = host.read(valve(before));
    const auto same_key = [](const Property& a, const Property& b) { return a.key == b.key && a.value == b.value; };
    const auto same_face = [](const BrushFace& a, const BrushFace& b) {
        return a.points == b.points && a.projection == b.projection && a.material == b.material;
    };
    EXPECT_TRUE(std::ranges::equal(before.entities, after.entities, [&](const Entity& a, const Entity& b) {
        return a.class_name == b.class_name && std::ranges::equal(a.properties, b.properties, same_key);
    }));
    EXPECT_TRUE(std::ranges::equal(before.brushes, after.brushes, [&](const Brush& a, const Brush& b) {
        return a.entity == b.entity && std::ranges::equal(a.faces, b.faces, same_face);
    }));
}

}  // namespace
}  // namespace levelc::test
