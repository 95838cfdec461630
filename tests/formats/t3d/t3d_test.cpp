#include "formats/t3d/t3d.hpp"

#include "formats/unreal/placement.hpp"
#include "tests/support/fake_context.hpp"

#include <gmock/gmock.h>

namespace levelc::t3d {
namespace {

using testing::ElementsAre;

std::vector<unreal::Actor> actors_in(std::string_view text) {
    DiagnosticLog log;
    return parse(text, 1, log);
}

std::pair<std::string, std::uint32_t> refusal_of(std::string_view text) {
    const Error error = test::error_of([&] { actors_in(text); });
    return {error.code, error.origin.line};
}

/// The triangle (1 2 3) (0 0 0) (1 0 0), with U along X, as placed by these properties.
unreal::Poly placed(std::string_view properties) {
    return placed_polygons(
        actors_in(concat("Begin Actor Class=Brush\n", properties,
                         "\nBegin Brush\nBegin PolyList\nBegin Polygon\nTextureU 1,0,0\nVertex 1,2,3\n"
                         "Vertex 0,0,0\nVertex 1,0,0\nEnd Polygon\nEnd PolyList\nEnd Brush\nEnd Actor"))[0])[0];
}

TEST(T3d, ReadsPropertiesOnBothSidesOfTheBrushAndSkipsUnknownBlocks) {
    const auto actors = actors_in(
        "Begin Map\r\n  begin actor class=Engine.Mover name=\"Lift 1\"\r\n KeyPos(1)=(Z=8)\r\n"
        "Begin Object\r\nTag=Inner\r\nEnd Object\r\nBegin Brush\r\nBegin PolyList\r\n"
        "Begin Polygon Item=A Texture=Pack.Group.128 Flags=-1073741816\r\nPan U=-29 V=64\r\n"
        "Vertex +00128.500000,+000-0.000000,-00001.000000\r\nVERTEX X=+1 Y=-2 Z=3\r\n"
        "End Polygon\r\nEnd PolyList\r\nEnd Brush\r\nOldLocation=(X=1)\r\nEnd Actor\r\nEnd Map");

    ASSERT_EQ(actors.size(), 1U);
    EXPECT_EQ(actors[0].class_name, "Mover");
    EXPECT_EQ(actors[0].name, "Lift 1");
    EXPECT_EQ(text_of(actors[0], "keypos(1)"), "(Z=8)");
    EXPECT_EQ(text_of(actors[0], "OldLocation"), "(X=1)");
    EXPECT_EQ(find(actors[0], "Location"), nullptr);
    EXPECT_EQ(find(actors[0], "Tag"), nullptr);
    const unreal::Poly& polygon = actors[0].polygons.at(0);
    EXPECT_THAT(polygon.vertices, ElementsAre(Vec3{128.5, 0, -1}, Vec3{1, -2, 3}));
    EXPECT_EQ(polygon.skin.flags, 0xC0000008U);
    EXPECT_EQ(polygon.skin.texture, "Pack.Group.128");
    EXPECT_EQ(polygon.skin.package, "Pack");
    EXPECT_EQ(polygon.skin.pan, (Vec2{-29, 64}));
    EXPECT_EQ(polygon.origin.line, 9U);
}

TEST(T3d, ReadsUtf16) {
    std::string bytes = "\xFF\xFE";
    for (const char c : std::string_view("Begin Actor Class=Light\nEnd Actor"))
        append(bytes, c, '\0');

    EXPECT_TRUE(recognizes(bytes));
    EXPECT_EQ(actors_in(bytes).at(0).class_name, "Light");
}

TEST(T3d, BrushesOfEditor084BecomeActors) {
    const auto actors = actors_in(
        "; Version: 0.84\nBegin Map Name=Old Brushes=2\nBegin Brush Name=Builder\nSettings CSG=0 Flags=96\nEnd Brush\n"
        "Begin Brush Name=Room\nSettings  CSG=2 Flags=64 PolyFlags=32\nLocation +10,+0,+0\nPostPivot +0,+20,+0\n"
        "Scale X=+2 Y=+1 Z=+1 S=+0 AXIS=5\nRotation 0,16384,0\nBegin PolyList Num=1\nBegin Polygon\nVertex 1,0,0\n"
        "End Polygon\nEnd PolyList\nEnd Brush\nBegin ActorList\nBegin Actor Class=Light\nLocation=(+1,-2,+3)\n"
        "End Actor\nEnd ActorList\nEnd Map\n");

    ASSERT_EQ(actors.size(), 3U);
    EXPECT_EQ(text_of(actors[0], "CsgOper"), "");
    EXPECT_EQ(text_of(actors[1], "CsgOper"), "CSG_Subtract");
    EXPECT_EQ(text_of(actors[1], "PolyFlags"), "32");
    EXPECT_THAT(placed_polygons(actors[1]).at(0).vertices, ElementsAre(Vec3{10, 22, 0}));
    EXPECT_EQ(unreal::parse_triple(text_of(actors[2], "Location")), (Vec3{1, -2, 3}));
}

TEST(T3d, ErrorsNameTheLine) {
    using Refusal = std::pair<std::string, std::uint32_t>;
    EXPECT_EQ(refusal_of("Begin PolyList\nBegin Polygon\nVertex 1,x,3\n"), Refusal("bad-number", 3));
    EXPECT_EQ(refusal_of("Begin PolyList\nBegin Polygon\nVertex 1,5,2,5,3,5\n"), Refusal("bad-number", 3));
    EXPECT_EQ(refusal_of("Begin PolyList\nBegin Polygon\nVertex 1,2,3"), Refusal("truncated", 3));
    EXPECT_EQ(refusal_of("Begin Map\nBegin Actor\nBegin Actor\n"), Refusal("unclosed-block", 3));
    EXPECT_EQ(refusal_of("Begin Actor\nEnd Actor\nEnd Actor\n"), Refusal("stray-end", 3));
    EXPECT_EQ(refusal_of("\n{\n"), Refusal("not-t3d", 2));
    EXPECT_EQ(refusal_of(""), Refusal("not-t3d", 0));

    std::string nested;
    for (std::size_t i = 0; i <= max_nesting; ++i)
        nested += "Begin Object\n";
    EXPECT_EQ(refusal_of(nested), Refusal("limit", max_nesting + 1));
}

TEST(UnrealPlacement, EachAngleTurnsItsOwnWayAndRollGoesFirst) {
    EXPECT_EQ(placed("Rotation=(Yaw=16384)").vertices[0], (Vec3{-2, 1, 3}));
    EXPECT_EQ(placed("Rotation=(Pitch=16387)").vertices[0], (Vec3{-3, 2, 1}));
    EXPECT_EQ(placed("Rotation=(Roll=-49152)").vertices[0], (Vec3{1, 3, -2}));
    EXPECT_EQ(placed("Rotation=(Pitch=16384,Yaw=16384,Roll=16384)").vertices[0], (Vec3{-3, 2, 1}));
}

TEST(UnrealPlacement, PivotThenMainScaleThenRotationThenPostScale) {
    const unreal::Poly polygon = placed(
        "Location=(Z=100)\nPrePivot=(X=-1)\nMainScale=(Scale=(X=2))\nRotation=(Yaw=16384)\n"
        "PostScale=(Scale=(X=5))\nTempScale=(Scale=(Z=3))");

    EXPECT_EQ(polygon.vertices[0], (Vec3{-10, 4, 103}));
    EXPECT_EQ(polygon.skin.u, (Vec3{0, 0.5, 0}));
    EXPECT_EQ(polygon.skin.base, (Vec3{0, 2, 100}));
}

TEST(UnrealPlacement, AMirrorReversesTheWinding) {
    EXPECT_THAT(placed("MainScale=(Scale=(X=-1))").vertices, ElementsAre(Vec3{-1, 0, 0}, Vec3{}, Vec3{-1, 2, 3}));
}

TEST(UnrealPlacement, SheerSticksAtNothingAndAtAHalf) {
    EXPECT_EQ(placed("MainScale=(SheerRate=0.04,SheerAxis=SHEER_ZX)").vertices[0].x, 1);
    EXPECT_EQ(placed("MainScale=(SheerRate=-0.6,SheerAxis=SHEER_ZX)").vertices[0].x, -0.5);
    EXPECT_DOUBLE_EQ(placed("MainScale=(Scale=(X=2),SheerRate=1.15,SheerAxis=SHEER_XY)").vertices[0].y, 4);
}

}  // namespace
}  // namespace levelc::t3d
