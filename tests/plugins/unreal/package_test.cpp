#include "plugins/unreal/unr/reader.hpp"
#include "tests/plugins/unreal/levels.hpp"
#include "tests/plugins/unreal/package_writer.hpp"

#include <gmock/gmock.h>

namespace levelc::test {
namespace {

using testing::ElementsAre;

Converted convert_package(const std::string& bytes, bool source_brushes = false) {
    FakeContext context(unreal::options);
    context.set("unreal.source_brushes", source_brushes ? "true" : "false");
    return Converted(unr::read_scene(context.add_file("room.unr", bytes), context));
}

Error refusal_of(const std::string& bytes) {
    return error_of([&] { convert_package(bytes); });
}

TEST(UnrealPackage, TheBspAndTheSourceBrushesGiveTheSameRoomInEveryLayout) {
    for (const int version : {61, 62, 63, 69}) {
        for (const bool source_brushes : {false, true}) {
            SCOPED_TRACE(concat(version, source_brushes ? " from source" : " from the BSP"));
            RoomPackage package;
            package.version = static_cast<std::uint16_t>(version);
            const Converted level = convert_package(package.bytes(), source_brushes);

            EXPECT_EQ(level.solids.size(), 6U);
            EXPECT_EQ(level.scene.mesh.polygons.size(), source_brushes ? 0U : 6U);
            EXPECT_FALSE(level.is_solid({255, 255, 255}));
            EXPECT_TRUE(level.is_solid({257, 0, 0}));
            EXPECT_THAT(level.textures_at({0, 0, -256}, {0, 0, 1}), ElementsAre("Brick"));
            // The mapping's origin is the first corner of the first wall: -256 -256 -256.
            const Vec2 texel =
                geometry::texel_at(level.faces_at({0, 10, -256}, {0, 0, 1}).at(0)->projection, {0, -10, -256});
            EXPECT_LT(length(texel - Vec2{256 + 5, 266 - 7}), 0.01);
            EXPECT_EQ(text_of(level.entity("worldspawn"), "_tb_textures"), "textures/Castle.utx");
        }
    }
}

TEST(UnrealPackage, TheMeshFacesIntoTheRoomAndTheBrushesAreNotDrawnAgain) {
    const Scene scene = convert_package(RoomPackage().bytes()).scene;

    ASSERT_EQ(scene.mesh.polygons.size(), 6U);
    for (const Polygon& polygon : scene.mesh.polygons)
        EXPECT_EQ(dot(polygon.normal, polygon.corners[0].position), -256);
    EXPECT_THAT(scene.brushes, testing::Each(testing::Field(&Brush::meshed, true)));
}

TEST(UnrealPackage, PropertiesAreSpelledAsInText) {
    const Converted level = convert_package(RoomPackage().bytes());
    const Entity& light = level.entity("light");

    EXPECT_EQ(text_of(light, "origin"), "1 -2 3");
    EXPECT_EQ(text_of(light, "Location"), "(X=1,Y=2,Z=3)");
    EXPECT_EQ(text_of(light, "bHidden"), "True");
    EXPECT_EQ(text_of(light, "Paths(258)"), "9");
    EXPECT_EQ(text_of(light, "_nofill"), "");
}

TEST(UnrealPackage, ACompactNumberReachesFromTheLeastToTheGreatestOf32Bits) {
    const auto code_with = [](std::int64_t number) {
        RoomPackage package;
        package.vertex_side = number;
        return refusal_of(package.bytes()).code;
    };

    EXPECT_EQ(PackageWriter::compact(-2147483648), "\xC0\x80\x80\x80\x10");
    EXPECT_EQ(code_with(-2147483648), "no-error");
    EXPECT_EQ(code_with(2147483647), "no-error");
    EXPECT_EQ(code_with(-2147483649), "bad-number");
    EXPECT_EQ(code_with(2147483648), "bad-number");
}

TEST(UnrealPackage, ANodeThatNothingLeadsToIsIgnored) {
    RoomPackage package;
    package.has_leftover_node = true;

    EXPECT_EQ(convert_package(package.bytes()).scene.mesh.polygons.size(), 6U);
}

TEST(UnrealPackage, RockBehindASemisolidFaceStillSeals) {
    RoomPackage package;
    package.ceiling_flags = 0x20;
    const Converted level = convert_package(package.bytes());

    EXPECT_THAT(level.owners_at({0, 0, 264}), ElementsAre("worldspawn"));
    EXPECT_THAT(level.textures_at({0, 0, 256}, {0, 0, -1}), ElementsAre("Brick"));
}

TEST(UnrealPackage, AHoleInTheBspIsPlugged) {
    RoomPackage package;
    package.ceiling_node_flags = 1;

    EXPECT_THAT(convert_package(package.bytes()).owners_at({0, 0, 271}), ElementsAre("worldspawn"));
}

TEST(UnrealPackage, ALiquidFillsTheZoneThatTheBspRecords) {
    RoomPackage package;
    package.lamp_class = "LavaZone";
    const Converted level = convert_package(package.bytes());

    EXPECT_THAT(level.textures_at({0, 0, 256}, {0, 0, 1}), ElementsAre("*lavaskip"));
    EXPECT_THAT(level.owners_at({-255, 255, -255}), ElementsAre("func_detail_illusionary"));
}

TEST(UnrealPackage, ATextureIsSoughtInItsOwnPackageAndGroup) {
    const Scene scene = convert_package(RoomPackage().bytes()).scene;

    EXPECT_THAT(scene.image_sources, ElementsAre("textures/Castle.utx"));
    EXPECT_EQ(scene.materials.at(0).image_name, "Castle/Walls/Brick");
}

TEST(UnrealPackage, AFileCutShortAnywhereIsRefusedWithAnOffset) {
    const std::string bytes = RoomPackage().bytes();
    for (std::size_t size = 0; size < bytes.size(); ++size)
        ASSERT_LE(refusal_of(bytes.substr(0, size)).origin.offset, size);
}

TEST(UnrealPackage, CountsLinksAndVersionsAreChecked) {
    RoomPackage huge, looped, dangling, newer;
    huge.point_count = 2'000'000'000;
    looped.last_front_child = 2;
    dangling.last_front_child = 6;
    newer.version = 128;

    EXPECT_EQ(refusal_of(huge.bytes()).code, "bad-count");
    EXPECT_EQ(refusal_of(looped.bytes()).code, "bad-index");
    EXPECT_EQ(refusal_of(dangling.bytes()).code, "bad-index");
    EXPECT_EQ(refusal_of(newer.bytes()).code, "package-version");
}

}  // namespace
}  // namespace levelc::test
