// Levels of polygons that come near the limit of main memory, or pass it.
#include "framework/passes/pipeline.hpp"
#include "tests/plugins/lunx/fixture.hpp"

namespace levelc::test {
namespace {

class LunxMainMemory : public Lunx {
protected:
    /// Hills of 2 * side * side triangles, 32 units to a square.
    static Scene hills(int side) {
        const auto corner = [](int x, int y) {
            return Corner{.position = {32.0 * x, 32.0 * y, std::round(24 * std::sin(x * 0.9) * std::cos(y * 0.7))}};
        };
        Scene hills{.entities = {{.class_name = "worldspawn"}}, .materials = {{.name = "wall"}}};
        for (int x = 0; x < side; ++x) {
            for (int y = 0; y < side; ++y) {
                hills.mesh.polygons.push_back({.corners = {corner(x, y), corner(x + 1, y), corner(x + 1, y + 1)}});
                hills.mesh.polygons.push_back({.corners = {corner(x, y), corner(x + 1, y + 1), corner(x, y + 1)}});
            }
        }
        return hills;
    }
};

TEST_F(LunxMainMemory, TrianglesAreTheLastResortAndStopABoxWhereBrushesDo) {
    context.set("light.bake", "false");
    scene = hills(12);
    passes::prepare(scene, lunx::ds_needs, [](Stage, Scene&) {}, context);
    compile_scene();
    const lunx::Words with_planes = file;
    const lunx_level planes = lunx::opened(with_planes);
    EXPECT_EQ(planes.header->version, 1U);

    context.set("lunx.main_memory", concat(planes.header->size / 2));
    compile_scene();
    EXPECT_EQ(level.header->version, 3U);
    EXPECT_THAT(context.codes(), testing::Contains("compact-collision"));

    std::mt19937 random(1);
    for (int i = 0; i < 3000; ++i) {
        const Vec3 from = uniform(random, {96, 96, 60}, {288, 288, 90}),
                   move = uniform(random, {-64, -64, -150}, {64, 64, -120});
        const Box box = padded({from, from}, i % 3 * 8);
        const lunx_box moving{fixed(box.min), fixed(box.max)};
        const lunx_hit wanted = lunx_trace(&planes, nullptr, &moving, fixed(move), LUNX_SOLID);
        const lunx_hit hit = lunx_trace(&level, nullptr, &moving, fixed(move), LUNX_SOLID);
        ASSERT_NE(hit.brush, LUNX_NONE) << to_text(from);
        // The brushes do without bevels that are within two degrees of another side.
        ASSERT_NEAR(hit.moved.v[2], wanted.moved.v[2], LUNX_ONE) << to_text(from);
        const lunx_vec& normal = hit.normal;
        ASSERT_NEAR(length({1.0 * normal.v[0], 1.0 * normal.v[1], 1.0 * normal.v[2]}), LUNX_ONE, 2);
        const lunx_box stopped = lunx_moved(moving, &hit.moved, 1);
        ASSERT_EQ(lunx_trace(&level, nullptr, &stopped, {}, LUNX_SOLID).inside, 0U) << to_text(from);
    }
}

TEST_F(LunxMainMemory, FarTooManyTrianglesAreRefusedAsTheyAreRead) {
    Needs needs = lunx::ds_needs;
    context.set("lunx.main_memory", "100000");
    EXPECT_NO_THROW(lunx::prepare_for_lunx(needs, hills(20), context));
    const Error error = error_of([&] { lunx::prepare_for_lunx(needs, hills(50), context); });
    EXPECT_EQ(error.code, "main-memory");
    EXPECT_THAT(error.what(), testing::HasSubstr("5000 triangles"));
}

}  // namespace
}  // namespace levelc::test
