// What rays see of the brushes, worked out from their planes alone, against what they see of the mesh.
#include "tests/framework/passes/levels.hpp"
#include "tests/support/workspace.hpp"

#include <random>
#include <set>

namespace levelc::passes {
namespace {

/// The standard distributions differ between libraries.
struct Dice {
    std::mt19937 engine;

    double between(double low, double high) { return low + (high - low) * static_cast<double>(engine()) / 0x1p32; }
    double step(double size, unsigned count) { return size * static_cast<double>(engine() % count); }
    Vec3 point(double low, double high) { return {between(low, high), between(low, high), between(low, high)}; }
};

enum class Jumble : std::uint8_t { touching, off_the_grid, rotated, nested };

void add_random_brush(Scene& level, Jumble jumble, Dice& dice) {
    const std::string texture = concat("t", dice.engine() % 3);
    const Index entity = dice.engine() % 4 == 0 ? add_entity(level, "func_detail") : 0;
    const Vec3 corner{dice.step(32, 7) + 32, dice.step(32, 8), dice.step(32, 4)};
    const Vec3 size{dice.step(32, 3) + 32, dice.step(32, 3) + 32, dice.step(32, 2) + 32};
    if (jumble == Jumble::rotated && dice.engine() % 4 != 0) {
        const Vec3 a = normalized(dice.point(-1, 1)), b = normalized(cross(a, dice.point(-1, 1)));
        add_block(level, corner + Vec3{64, 0, 0}, {a * (size.x / 2), b * (size.y / 2), cross(a, b) * size.z}, texture,
                  entity);
    } else if (jumble == Jumble::off_the_grid) {
        const double noise = std::pow(10, -dice.step(1, 6));
        add_box(level, corner + dice.point(-noise, noise), corner + size + dice.point(-noise, noise), texture, entity);
    } else {
        add_box(level, corner, corner + size, texture, entity);
        if (jumble == Jumble::nested)
            add_box(level, corner + Vec3{dice.step(8, 2), dice.step(8, 2), dice.step(8, 2)},
                    corner + size - Vec3{8, 0, dice.step(8, 2)}, "inner");
    }
}

Plane plane_of(const BrushFace& face) {
    const Vec3 normal = normalized(cross(face.points[0] - face.points[1], face.points[2] - face.points[1]));
    return {normal, dot(normal, face.points[1])};
}

struct Entry {
    double distance = Box::far;
    const BrushFace* face = nullptr;
    bool is_close_call = false;  // another face is nearly, but not exactly, as near
};

Entry first_entry(const Scene& level, const Vec3& eye, const Vec3& direction) {
    Entry first;
    for (const Brush& brush : level.brushes) {
        Entry entry{-Box::far};
        double exit = Box::far;
        for (const BrushFace& face : brush.faces) {
            const Plane plane = plane_of(face);
            const double speed = dot(plane.normal, direction), distance = -height_above(plane, eye) / speed;
            if (speed > 0)
                exit = std::min(exit, distance);
            else if (distance > entry.distance)
                entry = {distance, &face};
        }
        if (entry.distance <= 0 || entry.distance >= exit)
            continue;
        const double lead = (first.distance - entry.distance) * -dot(plane_of(*entry.face).normal, direction);
        entry.is_close_call = std::abs(lead) < 0.02 && (std::abs(lead) > 1e-9 || first.is_close_call);
        if (lead > -1e-9)  // the later brush wins a tie
            first = entry;
        else
            first.is_close_call = first.is_close_call || entry.is_close_call;
    }
    return first;
}

/// Within the tolerances of an edge, either side is right.
bool is_near_an_edge(const Scene& level, const Vec3& eye, const Vec3& direction, const Entry& entry) {
    constexpr double margin = 0.03;
    const Vec3 right = normalized(cross(direction, {0.3, 0.5, 0.8})) * margin, up = cross(direction, right);
    return std::ranges::any_of(std::array{right + up, right - up, up - right, -right - up}, [&](const Vec3& shift) {
        return first_entry(level, eye + shift, direction).face != entry.face;
    });
}

void expect_the_same_sights(const Scene& level, const Scene& scene, Dice& dice) {
    Vec3 eye = *vector_of(level.entities[1], "origin");
    for (int ray = 0; ray < 250; ++ray) {
        const Vec3 direction = normalized(dice.point(-1, 1));
        const Entry wanted = first_entry(level, eye, direction);
        const Sight got = look(scene, eye, direction);
        const Vec3 spot = eye + direction * wanted.distance;
        const double gap = std::abs((got.distance - wanted.distance) * dot(plane_of(*wanted.face).normal, direction));
        const Vec2 slip = got.texel - geometry::texel_at(wanted.face->projection, spot);
        const bool same_look = got.texture == level.materials[wanted.face->material].name && length(slip) < 0.1;
        const bool agrees = gap < 0.02 && (same_look || wanted.is_close_call);
        ASSERT_TRUE(agrees || is_near_an_edge(level, eye, direction, wanted))
            << to_text(spot) << " shows " << got.texture;
        if (wanted.distance > 8)
            eye = mix(eye, spot, dice.between(0.2, 0.8));
    }
}

/// Whether straight steps of 8 units, which pass through no brush, lead from one point to within a step of another.
bool is_connected(const Scene& level, const Vec3& from, const Vec3& to) {
    constexpr double step = 8;
    const auto is_clear = [&](const Vec3& a, const Vec3& b) {
        // The slant keeps a step along an axis from being parallel to a face.
        return first_entry(level, a, normalized(b - a + Vec3{1e-7, 2e-7, 3e-7})).distance > length(b - a);
    };
    std::set<std::array<double, 3>> visited;
    for (std::vector<Vec3> stack{from + Vec3{0.31, 0.17, 0.23}}; !stack.empty();) {
        const Vec3 here = stack.back();
        stack.pop_back();
        if (length(to - here) < step && is_clear(here, to))
            return true;
        for (const Vec3& way : {Vec3{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}) {
            const Vec3 next = here + way * step;
            const std::array key{std::round(next.x), std::round(next.y), std::round(next.z)};
            if (!visited.contains(key) && is_clear(here, next) && visited.insert(key).second)
                stack.push_back(next);
        }
    }
    return false;
}

/// Brushes may well enclose a room. Each message must then name another one, which is shut off from the player.
void expect_only_true_rooms(const Scene& level, std::span<const Diagnostic> messages) {
    std::vector<Vec3> rooms{*vector_of(level.entities[1], "origin")};
    for (const Diagnostic& message : messages) {
        ASSERT_THAT(message.code, testing::AnyOf("empty-room", "room-behind-missing-image"));
        for (const Vec3& room : rooms)
            EXPECT_FALSE(is_connected(level, message.place.value(), room)) << message.message;
        rooms.push_back(message.place.value());
    }
}

TEST(RandomRooms, TheJudgeTellsAnOpenCornerFromAShutOne) {
    Scene level = sealed_room();
    EXPECT_TRUE(is_connected(level, {200, 200, 60}, {8, 8, 120}));
    add_box(level, {128, 0, 0}, {136, 256, 128}, "wall");
    EXPECT_FALSE(is_connected(level, {200, 200, 60}, {8, 8, 120}));
}

class RandomLevels : public testing::TestWithParam<Jumble> {};

TEST_P(RandomLevels, LookTheSameAfterThePassesAndHaveNoCracks) {
    for (unsigned seed = 0; seed < (test::sanitized ? 3U : 32U); ++seed) {
        SCOPED_TRACE(concat("seed ", seed));
        Dice dice{std::mt19937(seed)};
        Scene level = sealed_room();
        for (int i = 0; i < 24; ++i)
            add_random_brush(level, GetParam(), dice);
        test::FakeContext context = context_with(seed % 4 == 3 ? solid_profile : Settings{});
        const Scene scene = compiled(level, context);
        expect_only_true_rooms(level, context.diagnostics);
        expect_the_same_sights(level, scene, dice);
        EXPECT_EQ(count_cracks(scene), 0);
    }
}

TEST_P(RandomLevels, NeverHaveMoreTrianglesThanWithTheHiddenFacesKept) {
    for (unsigned seed = 0; seed < (test::sanitized ? 3U : 60U); ++seed) {
        Dice dice{std::mt19937(seed)};
        Scene level = sealed_room();
        for (unsigned i = 0; i <= seed; ++i)
            add_random_brush(level, GetParam(), dice);
        EXPECT_LE(compiled(level).mesh.triangles.size(),
                  compiled(level, {{"optimize.hidden", "false"}}).mesh.triangles.size())
            << "seed " << seed;
    }
}

TEST(RandomRocks, CostNoMoreThanTheirSixQuadsAndLookTheSame) {
    for (unsigned seed = 0; seed < (test::sanitized ? 2U : 12U); ++seed) {
        SCOPED_TRACE(concat("seed ", seed));
        Dice dice{std::mt19937(seed)};
        Scene level = sealed_room();
        for (int i = 0; i < 49; ++i) {  // they cut into each other, and through the floor
            const Vec3 a = normalized(dice.point(-1, 1)), b = normalized(cross(a, dice.point(-1, 1))), c = cross(a, b);
            const Vec3 middle{44.0 + 28 * (i % 7), 44.0 + 28 * (i / 7 % 7), 4};  // NOLINT(bugprone-integer-division)
            add_block(level, middle - (a + b + c) * 16, {a * 32, b * 32, c * 32}, "rock");
        }
        const Scene scene = compiled(level);
        EXPECT_LE(triangles_of(scene, "rock"), 49 * 12);
        EXPECT_EQ(triangles_of(scene, "floor"), 2);
        expect_the_same_sights(level, scene, dice);
    }
}

std::string name_of(const testing::TestParamInfo<Jumble>& jumble) {
    return std::array{"Touching", "OffTheGrid", "Rotated", "Nested"}[jumble.index];
}

INSTANTIATE_TEST_SUITE_P(, RandomLevels,
                         testing::Values(Jumble::touching, Jumble::off_the_grid, Jumble::rotated, Jumble::nested),
                         name_of);

}  // namespace
}  // namespace levelc::passes
