// Converts a small map with the built command, and plays it. Places are in map units with Z up, whatever the level's.
#pragma once

#include "tests/framework/cells/levels.hpp"
#include "tests/support/workspace.hpp"

extern "C" {
#include "formats/nds/viewer/monsters.h"
}

#include <gmock/gmock.h>

#include <cstring>

namespace levelc::test {

/// What must not change how a level plays.
struct Conditions {
    const char* name;
    const char* options;
    int frames_a_second;
};

inline constexpr Conditions all_conditions[] = {{"Plain", "", 60},
                                                {"SlowAndYUp", "--set transform.up=y --set transform.scale=0.125", 20}};

inline void PrintTo(const Conditions& conditions, std::ostream* out) { *out << conditions.name; }

constexpr lunx_intent going(int ahead, int turn = 0, bool jumps = false) { return {ahead, 0, turn, 0, jumps}; }
inline constexpr lunx_intent forwards = going(320), backwards = going(-320), jump = going(0, 0, true);

class Playing : public testing::TestWithParam<Conditions> {
protected:
    /// A hall from -512 to 1024 along X. The player stands at the origin, on the floor at z = 0, and faces +X.
    void begin(const std::string& entities, const std::string& brushes = {}, std::int32_t mode = LUNX_NORMAL) {
        const Workspace workspace;
        workspace.write("hall.map", entity("worldspawn", "", room({-512, -256, 0}, {1024, 256, 512}) + brushes) +
                                        entity("info_player_start", "origin=0 0 24") + entities);
        const Outcome outcome =
            workspace.run(concat("levelc hall.map -o hall.lunx --set lunx.views=1 ", GetParam().options, ' ', options,
                                 game.empty() ? "" : " --set game.name=", game));
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        const std::string bytes = workspace.read("hall.lunx");
        words_.resize(bytes.size() / 4);
        std::memcpy(words_.data(), bytes.data(), bytes.size());
        ASSERT_EQ(lunx_open(&level, words_.data(), bytes.size()), LUNX_OK);
        if (!keeps_parts) {
            level.parts = nullptr;
            level.table_counts[LUNX_PARTS] = 0;
        }
        memory_.resize(lunx_memory_needed(&level) / 4);
        lunx_begin(&world, &level, memory_.data(), mode);
    }

    /// The player must be outside every solid after each frame.
    void play(double seconds, const lunx_intent& intent = {}) {
        for (auto left = static_cast<std::int32_t>(std::lround(seconds * LUNX_ONE)); left > 0;) {
            const std::int32_t time = std::min(left, LUNX_ONE / GetParam().frames_a_second + 1);
            left -= time;
            lunx_play(&world, &intent, time);
            const lunx_box box = lunx_box_of(&level, &world.player);
            ASSERT_EQ(lunx_trace(&level, world.poses, &box, {}, LUNX_BLOCKING).inside, 0U) << to_text(feet());
            highest = std::max(highest, feet().z);
        }
    }

    Vec3 in_map(const lunx_vec& v) const {
        const Vec3 p = Vec3{1.0 * v.v[0], 1.0 * v.v[1], 1.0 * v.v[2]} / level.header->unit;
        return level.header->up_axis == 2 ? p : Vec3{p.x, -p.z, p.y};
    }

    lunx_vec in_level(int x, int y, int z) const {
        const std::int32_t unit = level.header->unit;
        return lunx_upright(&level, x * unit, y * unit, z * unit);
    }

    Vec3 feet() const { return in_map(world.player.position) - Vec3{0, 0, 24}; }
    std::uint32_t the(const char* class_name) const { return lunx_find_entity(&level, class_name, 0); }
    const lunx_pose& pose(std::uint32_t index) const { return world.poses[level.entities[index].model]; }
    Vec3 offset(const char* class_name) const { return in_map(pose(the(class_name)).offset); }
    void fire(const char* name) { lunx_fire(&world, lunx_find_named(&world, name)); }

    /// The classes of the entities that have had such an event since the last call.
    std::vector<std::string> events(lunx_event_kind kind) {
        std::vector<std::string> classes;
        for (lunx_event event; lunx_next_event(&world, &event);)
            if (event.kind == kind)
                classes.emplace_back(lunx_class_of(&level, event.entity));
        return classes;
    }

    std::string game, options;
    bool keeps_parts = true;
    lunx_level level{};
    lunx_world world{};
    double highest = 0;

private:
    std::vector<std::uint32_t> words_, memory_;
};

inline auto is_near(const Vec3& wanted, double tolerance = 0.25) {
    return testing::AllOf(testing::Field("x", &Vec3::x, testing::DoubleNear(wanted.x, tolerance)),
                          testing::Field("y", &Vec3::y, testing::DoubleNear(wanted.y, tolerance)),
                          testing::Field("z", &Vec3::z, testing::DoubleNear(wanted.z, tolerance)));
}

}  // namespace levelc::test
