// No room vanishes unannounced, and an inspection shows what did.
#include "tests/framework/games/project.hpp"

namespace levelc::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

using Rooms = GameProject;

std::string lamp_at(std::string_view origin) {
    return concat("{\n\"classname\" \"lamp\"\n\"origin\" \"", origin, "\"\n}\n");
}

TEST_F(Rooms, AnEntitySunkALittleKeepsItsRoom) {
    for (const char* origin : {"200 64 -6", "200 64 131", "258 64 64"}) {
        compile(screen("wall"), lamp_at(origin));
        EXPECT_TRUE(shows("far")) << origin;
        EXPECT_THAT(result.messages, IsEmpty()) << origin;
    }
}

TEST_F(Rooms, OneBuriedDeeperIsNamedAndTheEmptyRoomGetsOneNote) {
    files.add("game/textures/wall.png", png_with_alphas({255}));
    files.add("game/textures/floor.png", png_with_alphas({255}));
    compile(screen("wall") + box({150, 8, -64}, {250, 120, 0}, "floor") + box({180, 0, 0}, {200, 60, 60}, "wall"),
            lamp_at("220 64 -24"));
    EXPECT_FALSE(shows("far"));
    ASSERT_THAT(said("buried-entity"), SizeIs(1));
    EXPECT_THAT(said("buried-entity")[0].message, HasSubstr("\"lamp\" at 220 64 -24"));
    ASSERT_THAT(said("empty-room"), SizeIs(1));
    EXPECT_GT(said("empty-room")[0].place.value_or(Vec3{}).x, 136);
}

TEST_F(Rooms, ARoomBehindATextureWithNoImageIsAWarning) {
    files.add("game/textures/wall.png", png_with_alphas({255}));
    files.add("game/textures/floor.png", png_with_alphas({255}));
    compile(screen("grate"));
    ASSERT_THAT(said("room-behind-missing-image"), SizeIs(1));
    EXPECT_EQ(result.messages.at(0).diagnostic.severity, Severity::warning);
    EXPECT_THAT(result.messages.at(0).diagnostic.message, HasSubstr("\"grate\""));
}

TEST_F(Rooms, GroundStaysRoundAHutAndAboveACellar) {
    for (const double height : {-16, 160}) {
        compile(box({-512, -512, height - 16}, {768, 640, height}, "grass"));
        EXPECT_TRUE(shows("grass")) << height;
        EXPECT_THAT(said("open-ground"), SizeIs(1));
    }
}

TEST_F(Rooms, GroundStaysBetweenHutsAtItsCorners) {
    const std::string far_hut =
        box({1024, 1024, -16}, {1040, 1152, 144}, "wall") + box({1136, 1024, -16}, {1152, 1152, 144}, "wall") +
        box({1024, 1024, -16}, {1152, 1040, 144}, "wall") + box({1024, 1136, -16}, {1152, 1152, 144}, "wall") +
        box({1024, 1024, 128}, {1152, 1152, 144}, "wall");
    compile(far_hut + box({-16, -16, -32}, {1152, 1152, -16}, "grass"), lamp_at("1088 1088 64"));
    EXPECT_TRUE(shows("grass"));
    EXPECT_THAT(said("open-ground"), SizeIs(1));
}

TEST_F(Rooms, AStartThatIsSealedInMakesTheGroundOutside) {
    compile(box({-512, -512, -32}, {768, 640, -16}, "grass"),
            "{\n\"classname\" \"info_player_start\"\n\"origin\" \"64 64 32\"\n}\n");
    EXPECT_FALSE(shows("grass"));
}

TEST_F(Rooms, AThickShellIsNoGround) {
    compile(box({-96, -96, 144}, {352, 224, 272}, "shell") + box({-32, -32, -32}, {288, 160, -16}, "shell"));
    EXPECT_FALSE(shows("shell"));
}

TEST_F(Rooms, APocketBetweenBrushesIsNoRoom) {
    compile(box({236, 0, 0}, {252, 128, 128}, "wall"));
    EXPECT_FALSE(shows("far"));
    EXPECT_THAT(result.messages, IsEmpty());
}

TEST_F(Rooms, AnInspectionGetsTheTrailOfALeakWithoutAnError) {
    needs.inspection = true;
    request.profile.settings = {"optimize.require_seal=true"};
    const Scene& scene = compile("", lamp_at("64 64 200"));
    ASSERT_GE(scene.leak_trail.size(), 2U);
    EXPECT_EQ(scene.leak_trail.front(), (Vec3{64, 64, 200}));
    EXPECT_EQ(said("leak").at(0).place, (Vec3{64, 64, 200}));
}

TEST_F(Rooms, AnInspectionGetsTheRemovedFacesByReason) {
    needs.inspection = true;
    std::map<std::string, double> areas;
    for (const Mesh& mesh : compile(block("clip")).debug_meshes)
        for (const Polygon& polygon : mesh.polygons)
            for (std::size_t i = 2; i < polygon.corners.size(); ++i)
                areas[mesh.name] += length(cross(polygon.corners[i - 1].position - polygon.corners[0].position,
                                                 polygon.corners[i].position - polygon.corners[0].position)) /
                                    2;
    EXPECT_NEAR(areas["tools"], 6 * 32 * 32, 0.01);
    EXPECT_NEAR(areas["outside"], 4 * 288 * 160 + 2 * 160 * 160, 0.01);
    // Both sides of where the walls meet the floor and the ceiling, and of the four corners.
    EXPECT_NEAR(areas["hidden"], 2 * (2 * (288 * 160 - 256 * 128) + 4 * 16 * 128), 0.01);
}

}  // namespace
}  // namespace levelc::test
