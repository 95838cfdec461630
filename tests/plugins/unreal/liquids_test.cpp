#include "tests/plugins/unreal/levels.hpp"

#include <gmock/gmock.h>

namespace levelc::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr std::string_view visible_portal = "PolyFlags=67109132", invisible_portal = "PolyFlags=67109129";

/// Two pits in the floor of the room, each 128 by 128 and 64 deep.
std::string pits() {
    return room() + subtract(cuboid({0, 0, -64}, {128, 128, 0}), "Tile") +
           subtract(cuboid({-136, 0, -64}, {-8, 128, 0}), "Tile");
}

/// Across both pits and through the wall between them, 16 below the floor.
std::string sheet(std::string_view flags = visible_portal) {
    return add({{{-200, -8, -16}, {200, -8, -16}, {200, 200, -16}, {-200, 200, -16}}}, "Waves", flags);
}

std::string zone(std::string_view class_name, std::string_view more = "") {
    return actor(class_name, concat("Location=(X=8,Y=8,Z=-40)\n", more));
}

double liquid_volume(const Converted& level) {
    double total = 0;
    for (std::size_t i = 0; i < level.solids.size(); ++i)
        if (level.scene.materials[level.scene.brushes[i].faces[0].material].name.starts_with('*'))
            total += geometry::volume(level.solids[i]);
    return total;
}

TEST(UnrealLiquids, WaterFillsItsZoneUpToThePortalWhichIsItsSurface) {
    FakeContext context(unreal::options);
    const Converted level = convert_t3d(pits() + sheet() + zone("WaterZone"), context);

    EXPECT_NEAR(liquid_volume(level), 128 * 128 * 48, 1);
    EXPECT_THAT(level.owners_at({-64, 64, -40}), IsEmpty());
    ASSERT_THAT(level.textures_at({64, 64, -16}, {0, 0, 1}), ElementsAre("*Waves"));
    const BrushFace& surface = *level.faces_at({64, 64, -16}, {0, 0, 1})[0];
    EXPECT_LT(length(geometry::texel_at(surface.projection, {64, -64, -16}) - texel_in_brush({64, 64, -16})), 0.01);
    EXPECT_THAT(level.textures_at({64, 64, -64}, {0, 0, -1}), ElementsAre("*waterskip"));
    EXPECT_THAT(context.summary, IsEmpty());
}

TEST(UnrealLiquids, ItFlowsThroughATunnelAndAroundAPillarButNotThroughGlass) {
    const std::string tunnel = subtract(cuboid({-8, 0, -64}, {0, 32, -32}), "Tile");
    const std::string pillar = add(cuboid({32, 32, -64}, {64, 64, 64}), "Stone");
    const std::string glass = add(cuboid({-8, 0, -64}, {0, 32, -32}), "Glass", "PolyFlags=4");

    EXPECT_NEAR(liquid_volume(convert_t3d(pits() + tunnel + pillar + sheet() + zone("WaterZone"))),
                2 * 128 * 128 * 48 + 8 * 32 * 32 - 32 * 32 * 48, 1);
    EXPECT_NEAR(liquid_volume(convert_t3d(pits() + tunnel + glass + sheet() + zone("WaterZone"))), 128 * 128 * 48, 1);
}

TEST(UnrealLiquids, TheZoneTellsWhichLiquid) {
    const auto surface_of = [](const std::string& actors, std::string_view flags = visible_portal) {
        return convert_t3d(pits() + sheet(flags) + actors).textures_at({64, 64, -16}, {0, 0, 1});
    };

    EXPECT_THAT(surface_of(zone("LavaZone")), ElementsAre("*lava.Waves"));
    EXPECT_THAT(surface_of(zone("SlimeZone")), ElementsAre("*slime.Waves"));
    EXPECT_THAT(surface_of(zone("ZoneInfo", "bWaterZone=True")), ElementsAre("*Waves"));
    EXPECT_THAT(surface_of(zone("WaterZone") + zone("WaterZone")), ElementsAre("*Waves"));
    EXPECT_THAT(surface_of(zone("WaterZone"), invisible_portal), ElementsAre("*waterskip"));
    EXPECT_THAT(surface_of(zone("WaterZone", "bWaterZone=False")), IsEmpty());
}

TEST(UnrealLiquids, AZoneInRockIsWarnedOf) {
    FakeContext context(unreal::options);

    EXPECT_EQ(liquid_volume(convert_t3d(room() + zone("WaterZone"), context)), 0);
    EXPECT_THAT(context.codes(), ElementsAre("buried-zone"));
}

TEST(UnrealLiquids, TheProfileCanLeaveZonesDry) {
    FakeContext context(unreal::options);
    context.set("unreal.liquids", "false");

    EXPECT_EQ(liquid_volume(convert_t3d(pits() + sheet() + zone("WaterZone"), context)), 0);
    EXPECT_THAT(context.summary, testing::Contains(testing::HasSubstr("unreal.liquids")));
}

}  // namespace
}  // namespace levelc::test
