// What lunx.h sends to the hardware, and how it traces a turned model, on small files that are put together here.
#include <levelc/entity.hpp>

#include <gmock/gmock.h>

#include <map>

namespace {

/// The geometry engine's matrices, as GBATEK describes them, and libnds's two calls.
struct Machine {
    using Matrix = std::array<levelc::Vec3, 4>;  // the images of X, Y, Z and the origin
    static constexpr Matrix identity{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {}}};

    struct Draw {
        std::uint32_t parameters;
        Matrix position, texture;
    };

    static levelc::Vec3 turned(const Matrix& m, const levelc::Vec3& v) { return m[0] * v.x + m[1] * v.y + m[2] * v.z; }

    void command(int id, std::uint32_t parameter) {
        last[id] = parameter;
        if (id == 0x11)
            stack.emplace_back(position, vector);
        if (id == 0x12) {
            std::tie(position, vector) = stack.back();
            stack.pop_back();
        }
        if (id == 0x15)
            current() = identity;
        const std::map<int, std::size_t> sizes{{0x16, 16}, {0x17, 12}, {0x1A, 9}, {0x1B, 3}, {0x1C, 3}};
        if (!sizes.contains(id))
            return;
        words.push_back(static_cast<std::int32_t>(parameter) / 4096.0);
        if (words.size() < sizes.at(id))
            return;
        if (id == 0x16)
            projection = words;
        else
            apply(id, current());
        if (last[0x10] == 2 && id != 0x1B)
            apply(id, vector);
        words.clear();
    }

    void apply(int id, Matrix& m) {
        const auto row = [&](std::size_t i) { return levelc::Vec3{words[3 * i], words[3 * i + 1], words[3 * i + 2]}; };
        if (id == 0x17)
            m = {row(0), row(1), row(2), row(3)};
        else if (id == 0x1A)
            m = {turned(m, row(0)), turned(m, row(1)), turned(m, row(2)), m[3]};
        else if (id == 0x1B)
            m = {m[0] * words[0], m[1] * words[1], m[2] * words[2], m[3]};
        else
            m[3] += turned(m, row(0));
    }

    void call(const std::uint32_t* /*list*/) { draws.push_back({last[0x2A], position, texture}); }

    Matrix& current() { return last[0x10] == 3 ? texture : position; }

    Matrix position = identity, vector = identity, texture = identity;
    std::vector<std::pair<Matrix, Matrix>> stack;
    std::vector<double> words, projection;
    std::map<int, std::uint32_t> last;
    std::map<std::uint32_t, std::uint32_t> memory;
    std::vector<Draw> draws;
    std::vector<std::uintptr_t> locked_banks;
    std::size_t draws_when_unbound = 0;
} machine;

void glLockVRAMBank(const std::uint16_t* bank) {
    machine.locked_banks.push_back(reinterpret_cast<std::uintptr_t>(bank));
}
void glBindTexture(int /*target*/, int name) { machine.draws_when_unbound = name == 0 ? machine.draws.size() : 0; }

}  // namespace

#define LUNX_LIBNDS
#define LUNX_MEMORY(type, address) (&machine.memory[address])
#define LUNX_COMMAND(id, parameter) machine.command(id, parameter)
#define LUNX_CALL_LIST(list) machine.call(list)
#include "formats/lunx/file.hpp"

namespace levelc::lunx {
namespace {

using testing::ElementsAre;

lunx_vec fixed(const Vec3& p) {
    const auto one = [](double value) { return static_cast<std::int32_t>(std::lround(value * LUNX_ONE)); };
    return {{one(p.x), one(p.y), one(p.z)}};
}

Vec3 units(const lunx_vec& v) { return Vec3{1.0 * v.v[0], 1.0 * v.v[1], 1.0 * v.v[2]} / LUNX_ONE; }

MATCHER_P2(IsNear, wanted, tolerance, to_text(wanted)) {
    *result_listener << to_text(arg);
    return length(arg - wanted) <= tolerance;
}

constexpr std::int32_t degrees(int angle) { return angle * 65536 / 360; }

/// A world with a sky face and a liquid, and a door from (100, -4, 0) to (164, 4, 64). Vertex steps are quarters.
class Drawing : public testing::Test {
protected:
    enum : std::uint8_t { sky, liquid, door, pressed };

    Drawing() {
        const lunx_box all{fixed({-999, -999, -999}), fixed({999, 999, 999})},
            leaf{fixed({100, -4, 0}), fixed({164, 4, 64})};
        constexpr std::uint32_t id = 1U << 24U;
        source = {.header = {0, 0, 0, 2, LUNX_ONE, 10, fixed({16, 32, 0}), {}},
                  .textures = {{}, {0, 0, {4, 4}, {}, 8, 8}, {0, 0, {8, 4}, {}, 8, 8}, {0, 0, {12, 4}, {}, 8, 8}},
                  .batches = {{sky, 0, 0}, {liquid, id, 0}, {door, id, 0}, {sky, id, 0}},
                  .cells = {{all, {0, 2}}},
                  .models = {{all, LUNX_NONE, {}, {}}, {leaf, 0, {2, 1}, {0, 1}}},
                  .groups = {{leaf, 1, {0, 1}}},
                  .brushes = {{leaf, LUNX_SOLID, 0, {}}},
                  .entities = {{}},
                  .texels = Words(16),
                  .palettes = Words(4),
                  .lists = {1, 0},
                  .visibility = {1},
                  .surfaces = {{{}, {}, 64, 0, {3, 1}}, {{}, {}, 0, 32, {}}, {{}, {0, 1}, 0, 0, {}}, {}},
                  .frames = {pressed},
                  .meshes = {{leaf, 6, {2, 1}}}};
        EXPECT_EQ(open(), LUNX_OK);
        machine = {};
        lunx_upload_textures(&level, bindings.data(), 0, 0);
    }

    lunx_status open() {
        file = assemble(source);
        return lunx_open(&level, file.data(), 4 * file.size());
    }

    /// Looks along +X. It draws the sky, the door and the liquid.
    void render(const Vec3& from, std::uint32_t milliseconds = 0) {
        eye = from;
        machine.draws.clear();
        const lunx_camera camera = lunx_look(&level, fixed(eye), 0, 0);
        lunx_render(&level, &camera, bindings.data(), poses.data(), milliseconds, view.get());
    }

    /// Where in the level a draw puts a vertex. In view space, X is to the right, Z is backwards and 1 is 16 units.
    Vec3 drawn_at(std::size_t draw, const Vec3& vertex) const {
        const Machine::Matrix& m = machine.draws.at(draw).position;
        const Vec3 seen = (Machine::turned(m, vertex / 4096) + m[3]) * 16;
        return eye + Vec3{-seen.z, -seen.x, seen.y};
    }

    lunx_hit trace(const Vec3& from, const Vec3& move) const {
        const lunx_box box{fixed(from - Vec3{8, 8, 8}), fixed(from + Vec3{8, 8, 8})};
        return lunx_trace(&level, poses.data(), &box, fixed(move), LUNX_SOLID);
    }

    Level source;
    Words file;
    lunx_level level{};
    Vec3 eye;
    std::array<lunx_binding, 4> bindings{};
    std::array<lunx_pose, 2> poses{};
    std::unique_ptr<lunx_view> view = std::make_unique<lunx_view>();
};

TEST_F(Drawing, TheSkyTakesThePlaceOfItsFacesAndStaysAroundTheEye) {
    for (const Vec3& from : {Vec3{0, 0, 0}, Vec3{-300, 50, 20}}) {
        render(from);
        ASSERT_EQ(machine.draws.size(), 3U);
        EXPECT_THAT(drawn_at(0, {4096, 0, 0}) - eye, IsNear(Vec3{512 * 16, 0, 0}, 1));
    }
}

TEST_F(Drawing, TexturesSlideWithTimeAndLeaveTheirMatrixClean) {
    render({}, 512);
    EXPECT_EQ(machine.draws[0].texture[3], (Vec3{32, 32, 0}));
    EXPECT_GT(length(machine.draws[2].texture[3]), 16);
    EXPECT_LE(length(machine.draws[2].texture[3]), 32 * std::sqrt(2));
    EXPECT_THAT((std::array{machine.draws[0].parameters >> 30U, machine.draws[1].parameters >> 30U}),
                ElementsAre(1, 0));
    EXPECT_EQ(machine.texture, Machine::identity);

    render({}, 512 + 2048);
    EXPECT_EQ(machine.draws[0].texture[3], (Vec3{32, 32, 0})) << "a whole image later";
}

TEST_F(Drawing, APoseTurnsMovesAndSwitchesAModel) {
    poses[1] = {fixed({10, 0, 5}), 0, 1, 0, fixed({100, 0, 0}), {}};
    lunx_turn(&level, &poses[1], 0, degrees(90), 0);
    render({});
    const Vec3 tip = (Vec3{164, 0, 64} - Vec3{16, 32, 0}) * 4;
    EXPECT_THAT(drawn_at(1, tip), IsNear(Vec3{110, 64, 69}, 0.1));
    EXPECT_THAT(units(lunx_posed_point(&poses[1], fixed({164, 0, 64}))), IsNear(Vec3{110, 64, 69}, 0.1));
    EXPECT_THAT(units(lunx_unposed_point(&poses[1], fixed({110, 64, 69}))), IsNear(Vec3{164, 0, 64}, 0.1));
    EXPECT_EQ(machine.draws[1].parameters, bindings[pressed].parameters);
    EXPECT_THAT(drawn_at(2, tip), IsNear(Vec3{164, 0, 64}, 0.1)) << "the world stays";
}

TEST_F(Drawing, AnglesMeanTheSameWithEitherAxisUp) {
    for (const UpAxis up : {UpAxis::z, UpAxis::y}) {
        source.header.up_axis = up == UpAxis::z ? 2 : 1;
        open();
        const auto turned = [&](const Vec3& v) { return units(lunx_posed_point(&poses[1], fixed(with_up(v, up)))); };
        lunx_turn(&level, &poses[1], degrees(20), degrees(50), degrees(90));
        EXPECT_THAT(turned({100, 0, 0}), IsNear(with_up(forward_of({20, 50}) * 100, up), 0.2));
        EXPECT_THAT(turned({0, 100, 0}), IsNear(with_up(forward_of({20 - 90, 50}) * 100, up), 0.2))
            << "rolled to the top";
        EXPECT_THAT(turned({0, 0, 100}), IsNear(with_up(forward_of({0, 50 - 90}) * 100, up), 0.2));
    }
}

TEST_F(Drawing, ATurnedModelIsTouchedWhereItIsDrawn) {
    poses[1].pivot = fixed({100, 0, 0});
    lunx_turn(&level, &poses[1], 0, degrees(45), 0);
    EXPECT_EQ(trace({160, -50, 32}, {0, 60, 0}).brush, LUNX_NONE) << "where it was built";

    // The door's near face is the line y = x - 100 - 4 sqrt(2), and the box's corner is at (x - 8, y + 8).
    const lunx_hit hit = trace({140, -50, 32}, {0, 200, 0});
    EXPECT_NEAR(units(hit.moved).y, 132 - 100 - 4 * std::sqrt(2) - 8 + 50, 0.2);
    EXPECT_THAT(units(hit.normal), IsNear(normalized({1, -1, 0}), 0.01));
    EXPECT_EQ(trace({130, 30, 32}, {}).inside, LUNX_SOLID);
    EXPECT_EQ(trace({100, 45, 32}, {}).inside, 0U) << "within its bounds, beside it";
}

TEST_F(Drawing, AMeshStandsAtItsPose) {
    render({-50, 0, 0});
    lunx_pose pose{fixed({200, 10, 0}), 0, 0, 0, {}, {}};
    lunx_turn(&level, &pose, 0, degrees(90), 0);
    const lunx_light light{31, {{0, 0, LUNX_ONE}}};
    lunx_draw_mesh(&level, bindings.data(), 0, &pose, &light, 0);
    EXPECT_THAT(drawn_at(3, {8 * 64, 0, 64}), IsNear(Vec3{200, 18, 1}, 0.1));
    EXPECT_EQ(machine.last[0x32], 3U << 30U | 512U << 20U) << "light 3 shines downwards";
    EXPECT_TRUE(machine.stack.empty());
}

TEST_F(Drawing, TheFarLimitClipsThereAndCullsBeyond) {
    level.far_distance = 500 * LUNX_ONE;
    render({-350, 0, 0});
    EXPECT_EQ(machine.draws.size(), 3U);
    const double depth = 500.0 / 16;
    EXPECT_NEAR(-depth * machine.projection[10] + machine.projection[14], depth, 1e-3) << "z reaches w";
    render({-450, 0, 0});
    EXPECT_EQ(machine.draws.size(), 2U);
}

TEST_F(Drawing, LibndsKeepsItsNormalsItsTextureAndItsBanks) {
    EXPECT_THAT(machine.locked_banks, testing::IsSupersetOf({0x06800000, 0x06880000}));
    EXPECT_THAT(machine.locked_banks, testing::Each(testing::AnyOf(0x06800000, 0x06880000)));
    render({});
    EXPECT_EQ(length(machine.vector[0]), 1);
    EXPECT_EQ(length(machine.position[0]), 64);
    EXPECT_EQ(machine.last[0x10], 2U);
    EXPECT_EQ(machine.draws_when_unbound, machine.draws.size());
}

TEST_F(Drawing, FogIsTurnedOnAndOffWithoutTouchingOtherBits) {
    source.atmosphere = {{0, {}, 0x580, 31, {1, 2, 3, 4, 5, 6, 7, 8}}};
    open();
    machine.memory[0x04000060] = 9;
    lunx_start_fog(&level);
    EXPECT_EQ(machine.memory[0x04000060], 0x589U);
    EXPECT_EQ(machine.memory[0x0400037C], 8U);
    source.atmosphere.clear();
    open();
    lunx_start_fog(&level);
    EXPECT_EQ(machine.memory[0x04000060], 9U);
}

/// The centre is in vertex steps.
lunx_sphere sphere_at(std::uint16_t x, std::uint16_t y, std::uint16_t radius) {
    return {x | std::uint32_t{y} << 16U, std::uint32_t{radius} << 16U};
}

TEST_F(Drawing, WhatIsLargestOnTheScreenIsSentFirstAndWhatIsBesideItNever) {
    const auto textures_drawn = [&] {
        render({16, 32, 0});
        std::vector<std::uint32_t> textures;
        textures.reserve(machine.draws.size());
        for (const Machine::Draw& draw : machine.draws)
            textures.push_back((draw.parameters & 0xFFFFU) / 2);
        return textures;
    };
    source.spheres = {{}, sphere_at(3000, 0, 900), sphere_at(400, 0, 20), {}};
    ASSERT_EQ(open(), LUNX_OK);
    EXPECT_THAT(textures_drawn(), ElementsAre(sky, liquid, door)) << "the liquid is further, but larger";

    source.spheres[1] = sphere_at(3000, 0, 20);
    ASSERT_EQ(open(), LUNX_OK);
    EXPECT_THAT(textures_drawn(), ElementsAre(sky, door, liquid));

    // The side of the view passes 3000 * tan(37.5 degrees) = 2302 from its middle.
    source.spheres[1] = sphere_at(3000, 2320, 20);
    ASSERT_EQ(open(), LUNX_OK);
    EXPECT_THAT(textures_drawn(), ElementsAre(sky, door, liquid));
    source.spheres[1] = sphere_at(3000, 2400, 20);
    ASSERT_EQ(open(), LUNX_OK);
    EXPECT_THAT(textures_drawn(), ElementsAre(sky, door));
}

TEST_F(Drawing, AZoneLeavesBatchesOutButNotThoseOfAModelThatHasMoved) {
    source.planes = {{}};
    source.nodes = {{0, LUNX_LEAF, LUNX_LEAF}};
    source.spheres.assign(4, sphere_at(400, 0, 400));
    source.zones = {{0, {fixed({-60, -9, -9}), fixed({-40, 9, 9})}, 0}};
    source.sets = {1, 0b0011};  // the sky face and the liquid
    ASSERT_EQ(open(), LUNX_OK);
    render({-70, 0, 0});
    EXPECT_EQ(machine.draws.size(), 3U);
    render({-50, 0, 0});
    EXPECT_EQ(machine.draws.size(), 2U);
    poses[1].offset = fixed({0, 0, 8});
    render({-50, 0, 0});
    EXPECT_EQ(machine.draws.size(), 3U);

    source.sets = {1};
    EXPECT_EQ(open(), LUNX_DAMAGED);
    source.sets = {0};
    source.spheres.pop_back();
    EXPECT_EQ(open(), LUNX_DAMAGED);
}

TEST_F(Drawing, ATurnedModelOfTrianglesIsTouchedWhereItIsDrawn) {
    source.triangles = {{{fixed({100, 0, 0}), fixed({164, 0, 0}), fixed({100, 0, 64})}}};
    source.brushes[0].sides = {LUNX_LEAF, 1};
    ASSERT_EQ(open(), LUNX_OK);
    EXPECT_THAT(units(trace({120, 50, 10}, {0, -100, 0}).moved), IsNear(Vec3{0, -42, 0}, 0.1));
    EXPECT_THAT(units(trace({120, -50, 10}, {0, 100, 0}).normal), IsNear(Vec3{0, -1, 0}, 0.001));
    EXPECT_EQ(trace({150, 50, 50}, {0, -100, 0}).brush, LUNX_NONE) << "past its long edge";

    poses[1].pivot = fixed({100, 0, 0});
    lunx_turn(&level, &poses[1], 0, degrees(90), 0);
    EXPECT_THAT(units(trace({50, 20, 10}, {100, 0, 0}).moved), IsNear(Vec3{42, 0, 0}, 0.1));

    source.brushes[0].sides.count = 2;
    EXPECT_EQ(open(), LUNX_DAMAGED);
}

TEST_F(Drawing, AnUnknownTableIsPassedOverAndADamagedOneRefused) {
    file[sizeof(lunx_header) / 4 + 2 + 6] = LUNX_TAG('N', 'E', 'W', '?');  // the third, which is the meshes
    ASSERT_EQ(lunx_open(&level, file.data(), 4 * file.size()), LUNX_OK);
    EXPECT_EQ(level.meshes, nullptr);
    EXPECT_NE(level.surfaces, nullptr);

    source.frames = {4};
    EXPECT_EQ(open(), LUNX_DAMAGED);
    source.frames = {3};
    source.surfaces.pop_back();
    EXPECT_EQ(open(), LUNX_DAMAGED);
}

}  // namespace
}  // namespace levelc::lunx
