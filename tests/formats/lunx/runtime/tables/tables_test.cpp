// lunx.h, on the stored file of release 1.2, which has every table of the extension. The values are those of its
// source, in the folder court beside it.
#include "tests/support/workspace.hpp"

#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <cstring>
#include <memory>
#include <set>
#include <sstream>
#include <vector>

namespace {

std::set<const std::uint32_t*> called_lists;

}  // namespace

#define LUNX_COMMAND(id, parameter) static_cast<void>(parameter)
#define LUNX_CALL_LIST(list) called_lists.insert(list)
#include "formats/lunx/runtime/lunx.h"
#include "formats/lunx/runtime/lunx_parts.h"

namespace levelc::test {
namespace {

using testing::Contains;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::Not;

lunx_vec point(int x, int y, int z) { return {{x * LUNX_ONE, y * LUNX_ONE, z * LUNX_ONE}}; }
double units(std::int32_t fixed) { return 1.0 * fixed / LUNX_ONE; }
std::array<double, 3> units(const lunx_vec& vec) { return {units(vec.v[0]), units(vec.v[1]), units(vec.v[2])}; }

auto is_near(double x, double y, double z, double margin) {
    return ElementsAre(DoubleNear(x, margin), DoubleNear(y, margin), DoubleNear(z, margin));
}

/// The first column of the manual's table whose heading starts with "Tag".
std::set<std::string> documented_tags() {
    const std::string page = read_whole_file(source_path("docs/lunx.md"));
    std::istringstream rows(page.substr(page.find("\n| Tag |") + 1));
    std::set<std::string> tags;
    for (std::string row; std::getline(rows, row) && row.starts_with('|');)
        if (row.starts_with("| `"))
            tags.insert(row.substr(3, 4));
    return tags;
}

class Court : public testing::Test {
protected:
    void SetUp() override {
        words.resize(bytes.size() / 4);
        std::memcpy(words.data(), bytes.data(), bytes.size());
        ASSERT_EQ(lunx_open(&level, words.data(), bytes.size()), LUNX_OK);
    }

    std::uint32_t entity(const char* class_name) const { return lunx_find_entity(&level, class_name, 0); }
    std::string name_of(std::uint32_t texture) const { return level.strings + level.textures[texture].name; }

    std::uint32_t texture(const std::string& name) const {
        for (std::uint32_t i = 0; i < lunx_count(&level, LUNX_TEXTURES); ++i)
            if (name_of(i) == name)
                return i;
        throw std::out_of_range(name);
    }

    const lunx_part& part_of(const char* class_name) const {
        for (std::uint32_t i = 0; i < level.table_counts[LUNX_PARTS]; ++i)
            if (level.parts[i].entity == entity(class_name))
                return level.parts[i];
        throw std::out_of_range(class_name);
    }

    lunx_hit trace(lunx_vec from, lunx_vec move) const {
        const lunx_box box{from, from};
        return lunx_trace(&level, nullptr, &box, move, LUNX_SOLID);
    }

    /// The textures of the batches that a frame sends.
    std::set<std::string> drawn_from(lunx_vec eye, std::int32_t yaw) const {
        const std::vector<lunx_binding> bindings(lunx_count(&level, LUNX_TEXTURES));
        const lunx_camera camera = lunx_look(&level, eye, yaw, 0);
        called_lists.clear();
        lunx_render(&level, &camera, bindings.data(), nullptr, 0, std::make_unique<lunx_view>().get());
        std::set<std::string> names;
        for (std::uint32_t i = 0; i < lunx_count(&level, LUNX_BATCHES); ++i)
            if (called_lists.contains(level.lists + level.batches[i].list))
                names.insert(name_of(level.batches[i].texture));
        return names;
    }

    const std::string bytes = read_whole_file(source_path("tests/data/release-1.2/court.lunx"));
    std::vector<std::uint32_t> words;
    lunx_level level{};
};

TEST_F(Court, HasEveryTableOfTheManualAndTheHeaderFindsThemAll) {
    ASSERT_EQ(bytes.substr(164, 4), "LEXT");
    std::set<std::string> stored;
    for (std::size_t i = 0; i < words[168 / 4]; ++i)
        stored.insert(bytes.substr(172 + 12 * i, 4));

    EXPECT_EQ(stored, documented_tags());
    EXPECT_THAT(level.table_counts, testing::Each(testing::Gt(0U)));
}

TEST_F(Court, TheFogIsRedAndThickensAsInQuake) {
    EXPECT_EQ(units(level.far_distance), 1024);
    EXPECT_EQ(level.atmosphere->fog_color, 31U);

    // An entry spans 1024 >> FOG_SHIFT units of depth, which are 8 vertex steps of a quarter each.
    const double spacing = (1024U >> (level.atmosphere->fog_control >> 8U & 15U)) * 8 * 0.25;
    for (std::uint32_t entry = 0; entry < 8; ++entry)
        EXPECT_NEAR(level.atmosphere->fog_table[entry / 4] >> (8 * (entry % 4)) & 255U,
                    127 * (1 - std::exp(-std::pow(0.05 / 64 * (entry + 1) * spacing, 2))), 1);
}

TEST_F(Court, TheLampBlinksThePondSwaysAndTheSkyHasAShell) {
    const std::uint32_t lamp = texture("+0lamp");
    EXPECT_EQ(name_of(lunx_texture_at(&level, lamp, 0, 199)), "+0lamp");
    EXPECT_EQ(name_of(lunx_texture_at(&level, lamp, 0, 200)), "+1lamp");
    EXPECT_EQ(name_of(lunx_texture_at(&level, lamp, 0, 400)), "+0lamp");
    EXPECT_EQ(name_of(lunx_texture_at(&level, lamp, 1, 200)), "+alamp");
    EXPECT_EQ(level.surfaces[texture("!pond")].sway, 16U);  // an eighth of 8 texels, in sixteenths
    EXPECT_GT(level.surfaces[texture("sky_blue")].sky.count, 0U);
    EXPECT_EQ(level.surfaces[texture("stone")].sky.count, 0U);
}

TEST_F(Court, TheGemIsAStillPyramidAtAQuarterOfItsSize) {
    const std::uint32_t gem = lunx_mesh_of(&level, entity("item_gem"));
    ASSERT_NE(gem, LUNX_NONE);
    EXPECT_EQ(lunx_find_mesh(&level, "item_gem"), gem);
    EXPECT_THAT(units(level.meshes[gem].box.min), is_near(-8, -8, 0, 0.01));
    EXPECT_THAT(units(level.meshes[gem].box.max), is_near(8, 8, 8, 0.01));
    EXPECT_EQ(lunx_clip_end(&level, gem), 0U);
    EXPECT_EQ(lunx_mesh_of(&level, entity("light")), LUNX_NONE);
}

TEST_F(Court, TheHopperFacesEastAndRisesByFourInEachFrame) {
    const std::uint32_t hop = lunx_find_clip(&level, lunx_mesh_of(&level, entity("monster_hopper")), "hop");
    ASSERT_NE(hop, LUNX_NONE);
    const lunx_clip& clip = level.clips[hop];
    EXPECT_EQ(clip.rate, 10U * LUNX_ONE);
    ASSERT_GE(clip.frames, 5U);

    for (std::uint32_t frame = 0; frame < clip.frames; ++frame) {
        std::vector<std::array<double, 3>> corners;
        for (std::uint32_t i = 0; i < clip.corners.count; ++i) {
            const std::uint32_t what = level.corners[clip.corners.first + i].what;
            if ((what >> 13U & 7U) == LUNX_NEW_BATCH)
                continue;
            const std::uint32_t word = level.points[clip.points.first + frame * clip.points.count + what % 0x2000];
            const auto along = [&](std::size_t axis, unsigned bit) {
                return units(clip.origin.v[axis]) + (word >> bit & 255U) * units(clip.step.v[axis]);
            };
            corners.push_back({along(0, 0), along(1, 16), along(2, 8)});
            const std::uint32_t normal = level.normals[word >> 24U];
            EXPECT_THAT((std::array{((normal & 63U) - 32.0) / 31, ((normal >> 10U & 63U) - 32.0) / 31,
                                    ((normal >> 20U & 63U) - 32.0) / 31}),
                        is_near(1, 0, 0, 0.2));
        }
        const double height = 4.0 * frame;
        EXPECT_THAT(corners, testing::UnorderedElementsAre(is_near(0, -8, height, 0.1), is_near(0, 8, height, 0.1),
                                                           is_near(0, 0, height + 16, 0.1)));
    }
}

TEST_F(Court, ATraceNamesTheTextureThatItMeets) {
    const lunx_hit floor = trace(point(64, 64, 64), point(0, 0, -100)),
                   ceiling = trace(point(64, 64, 64), point(0, 0, 100)),
                   crate = trace(point(400, 48, 32), point(-100, 0, 0));
    EXPECT_STREQ(lunx_texture_hit(&level, nullptr, &floor), "grass");
    EXPECT_STREQ(lunx_texture_hit(&level, nullptr, &ceiling), "stone");
    EXPECT_STREQ(lunx_texture_hit(&level, nullptr, &crate), "crate");
}

TEST_F(Court, ThePyramidCollidesAsTriangles) {
    // This face goes through (0, 0, 32), (24, 0, 0) and (32, 32, 0), so on it z = 32 - 4x / 3 + y / 3.
    const lunx_hit hit = trace(point(160 + 12, 192 + 6, 64), point(0, 0, -100));
    ASSERT_NE(hit.brush, LUNX_NONE);
    EXPECT_GE(level.brushes[hit.brush].sides.first, LUNX_LEAF);
    EXPECT_NEAR(64 + units(hit.moved.v[2]), 32 - 16 + 2, 0.2);
    EXPECT_THAT(units(hit.normal), is_near(4 / std::sqrt(26), -1 / std::sqrt(26), 3 / std::sqrt(26), 0.001));
    EXPECT_EQ(level.table_counts[LUNX_TRIANGLES], 8U);
}

TEST_F(Court, TheGateRisesByItsHeightLessItsLip) {
    const lunx_part& gate = part_of("func_door");
    EXPECT_EQ(gate.role, LUNX_DOOR);
    EXPECT_EQ(units(gate.wait), 2);
    ASSERT_EQ(gate.waypoints.count, 2U);
    const lunx_waypoint* const way = level.waypoints + gate.waypoints.first;
    EXPECT_THAT(units(way[0].offset), ElementsAre(0, 0, 0));
    EXPECT_THAT(units(way[1].offset), ElementsAre(0, 0, 128 - 16));
    EXPECT_EQ(units(way[0].speed), 56);
    EXPECT_EQ(part_of("trigger_once").role, LUNX_RELAY);
    EXPECT_EQ(part_of("item_gem").role, LUNX_PICKUP);
}

TEST_F(Court, TheLightIsRedInTheWestAndBlueInTheEastAndComesFromTheLamps) {
    const lunx_light west = lunx_light_at(&level, point(128, 64, 48)),
                     east = lunx_light_at(&level, point(448, 128, 48));
    EXPECT_GT(west.color & 31U, 2 * (west.color >> 10U));
    EXPECT_GT(east.color >> 10U, 2 * (east.color & 31U));
    EXPECT_THAT(units(west.direction), is_near(-0.8, 0, 0.6, 0.3));  // towards (64, 64, 96)
    EXPECT_THAT(units(east.direction), is_near(0, 0.8, 0.6, 0.3));   // towards (448, 192, 96)
}

TEST_F(Court, TheCratesSphereHoldsIt) {
    const auto place = [&](std::size_t axis, std::uint32_t field) {
        return units(level.header->origin.v[axis]) + static_cast<std::int16_t>(field) / 4.0;
    };
    std::vector<lunx_sphere> spheres;
    for (std::uint32_t i = 0; i < lunx_count(&level, LUNX_BATCHES); ++i)
        if (level.batches[i].texture == texture("crate"))
            spheres.push_back(level.spheres[i]);
    ASSERT_EQ(spheres.size(), 1U);
    const auto [x_and_y, z_and_radius] = spheres.front();
    EXPECT_THAT((std::array{place(0, x_and_y), place(1, x_and_y >> 16U), place(2, z_and_radius)}),
                is_near(320, 48, 32, 0.5));
    EXPECT_NEAR((z_and_radius >> 16U) / 4.0, 32 * std::sqrt(3), 1);
}

TEST_F(Court, AZoneLeavesOutTheCrateBehindTheSky) {
    const lunx_vec start = point(160, 48, 46);
    EXPECT_THAT(drawn_from(start, 0), testing::AllOf(Contains("grass"), Not(Contains("crate"))));
    EXPECT_THAT(drawn_from(point(480, 48, 46), 0x8000), Contains("crate"));

    level.table_counts[LUNX_ZONES] = 0;
    EXPECT_THAT(drawn_from(start, 0), Contains("crate"));
}

}  // namespace
}  // namespace levelc::test
