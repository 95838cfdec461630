// Skies, moving textures, fog, opacity, meshes and light probes.
#include "plugins/ds/compiler/fixed.hpp"
#include "tests/plugins/lunx/fixture.hpp"

#include <levelc/geometry/rays.hpp>

#include <set>

namespace levelc::test {
namespace {

using testing::ElementsAre;

class LunxLook : public Lunx {
protected:
    static std::string yard(std::string_view keys = "") {
        return entity("worldspawn", keys, room({0, 0, 0}, {512, 512, 128}, "sky1")) +
               entity("info_null", "origin=256 256 64");
    }

    Color first_texel(std::uint32_t index, std::size_t x = 0) const {
        const Image image = decode_texture(lunx::stored_texture(level, index));
        return {image.rgba[4 * x], image.rgba[4 * x + 1], image.rgba[4 * x + 2], image.rgba[4 * x + 3]};
    }

    lunx_range sky_seen(const Vec3& eye, double pitch) const {
        const lunx_camera camera = lunx_look(&level, fixed(eye), 0, lunx::fixed_angle(pitch));
        const auto view = std::make_unique<lunx_view>();
        lunx_cull(&level, &camera, view.get());
        return lunx_sky_in_view(&level, view.get());
    }

    /// About the eye.
    std::vector<Polygon> shell(lunx_range batches) const {
        std::vector<Polygon> polygons;
        decode(batches, none, polygons);
        for (Polygon& polygon : polygons)
            for (Corner& corner : polygon.corners)
                corner.position = corner.position - lunx::from_fixed(level.header->origin);
        return polygons;
    }

    std::string frame_at(std::string_view name, int alternate, std::uint32_t milliseconds) const {
        return level.strings + level.textures[lunx_texture_at(&level, index_of(name), alternate, milliseconds)].name;
    }

    /// As the hardware works it out, from 0 to 1.
    double fog_at(double distance) const {
        const double depth = distance / 0.25 / 8,
                     place = depth / (1024U >> (level.atmosphere->fog_control >> 8U & 15U)) - 1;
        const auto entry = [&](double n) {
            const auto i = static_cast<unsigned>(std::clamp(n, 0.0, 31.0));
            return (level.atmosphere->fog_table[i / 4] >> (8 * (i % 4)) & 127U) / 127.0;
        };
        return std::lerp(entry(std::floor(place)), entry(std::floor(place) + 1), place - std::floor(place));
    }
};

TEST_F(LunxLook, AQuakeSkyBecomesTwoClosedShellsThatScroll) {
    Image& sky = context.images["sky1"] = Image{256, 128};
    for (int i = 0; i < 256 * 128; ++i) {
        const std::uint8_t cloud = i % 256 == 0 ? 255 : 0, blue = i % 256 >= 128 ? 255 : 0;
        sky.rgba.insert(sky.rgba.end(), {cloud, 0, blue, 255});
    }
    compile(yard());
    const lunx_range layers = sky_seen({256, 256, 64}, -45);
    ASSERT_EQ(layers.count, 2U);
    const std::uint32_t back = level.batches[layers.first].texture, clouds = level.batches[layers.first + 1].texture;
    EXPECT_EQ(first_texel(back), (Color{0, 0, 255}));
    EXPECT_EQ(first_texel(clouds), (Color{255, 0, 0}));
    EXPECT_EQ(first_texel(clouds, 1).alpha, 0);
    EXPECT_NEAR(level.surfaces[back].scroll / 16.0 / 1.024, 8, 0.1);  // Quake's texels a second
    EXPECT_NEAR(level.surfaces[clouds].scroll / 16.0 / 1.024, 16, 0.1);

    const std::vector<Polygon> polygons = shell(layers);
    const geometry::RayCaster rays(polygons, [](const Polygon&) { return true; });
    std::mt19937 random(1);
    for (int i = 0; i < 500; ++i) {
        const Vec3 direction = normalized(uniform(random, {-1, -1, -1}, {1, 1, 1}));
        const geometry::RayHit hit = rays.first_hit({}, direction).value();
        ASSERT_EQ(polygons[hit.polygon].material, clouds);
        ASSERT_LT(dot(area_of(polygons[hit.polygon]), direction), 0) << "it faces the eye";
        ASSERT_GT(8 * hit.distance, 16384 * std::sqrt(3)) << "it lies beyond any level";
    }
}

TEST_F(LunxLook, SkyFacesStayInTheFileAndAreMarked) {
    context.images["sky1"] = noise(64, 64);
    for (const bool at_infinity : {true, false}) {
        context.set("lunx.sky", at_infinity ? "true" : "false");
        compile(yard());
        expect_the_scenes_polygons();
        for (const lunx_cell& cell : std::span(level.cells, lunx_count(&level, LUNX_CELLS)))
            for (const lunx_batch& batch : std::span(level.batches + cell.batches.first, cell.batches.count))
                EXPECT_EQ(lunx_opens_onto_sky(&level, &batch) != 0, at_infinity && batch.texture == index_of("sky1"));
    }
}

TEST_F(LunxLook, TheWorldsSkyKeyNamesABox) {
    context.images["sky1"] = noise(64, 64);
    compile(yard("sky=dusk"));
    EXPECT_THAT(said_in_preparing, testing::Contains("missing-sky"));

    const std::map<std::string, Vec3> sides{{"rt", {1, 0, 0}},  {"lf", {-1, 0, 0}}, {"bk", {0, 1, 0}},
                                            {"ft", {0, -1, 0}}, {"up", {0, 0, 1}},  {"dn", {0, 0, -1}}};
    for (const auto& [suffix, direction] : sides)
        context.images["env/dusk_" + suffix] = noise(16, 16);
    compile(yard("sky=dusk"));
    const std::vector<Polygon> polygons = shell(sky_seen({256, 256, 64}, -45));
    ASSERT_EQ(polygons.size(), 24U);
    for (const Polygon& polygon : polygons) {
        const std::string name = level.strings + level.textures[polygon.material].name;
        const Vec3 ahead = sides.at(name.substr(name.size() - 2)), right = cross(ahead, {0, 0, 1});
        EXPECT_EQ(normalized(area_of(polygon)), -ahead) << name;
        for (const Corner& corner : std::span(polygon.corners).first(ahead.z == 0 ? 4 : 0)) {
            const Vec3 p = corner.position / dot(corner.position, ahead);
            EXPECT_EQ(corner.texel, (Vec2{8 + 8 * dot(p, right), 8 - 8 * p.z})) << "upright, and not mirrored";
        }
    }
}

TEST_F(LunxLook, NumberedTexturesTakeTurnsAndAnObjectHasItsAlternates) {
    for (const char* name : {"+0lamp", "+1lamp", "+2lamp", "+alamp", "+0knob", "+aknob"})
        context.images[name] = noise(32, 32);
    context.images["+2lamp"] = noise(64, 16);
    compile(entity("worldspawn", "", block({0, 0, 0}, {64, 64, 64}, "+1lamp")) +
            entity("func_button", "", block({99, 0, 0}, {128, 8, 8}, "+0knob")));
    EXPECT_THAT((std::array{frame_at("+1lamp", 0, 199), frame_at("+1lamp", 0, 200), frame_at("+1lamp", 0, 400),
                            frame_at("+1lamp", 0, 600)}),
                ElementsAre("+0lamp", "+1lamp", "+2lamp", "+0lamp"));
    EXPECT_EQ(stored_as("+2lamp"), stored_as("+1lamp"));
    EXPECT_THROW(texture("+alamp"), std::out_of_range) << "nothing can switch the world";
    EXPECT_EQ(frame_at("+0knob", 0, 200), "+0knob");
    EXPECT_EQ(frame_at("+0knob", 1, 200), "+aknob");
}

TEST_F(LunxLook, ALiquidHasRoomToSwayHoweverLarge) {
    context.images["*water"] = noise(64, 64);
    compile(entity("worldspawn", "", block({-2048, -2048, 0}, {2047, 2047, 64}, "*water")));
    const double sway = level.surfaces[index_of("*water")].sway / 16.0,
                 side = lunx::size_in(level.textures[0].parameters).width;
    EXPECT_EQ(sway, side / 8);
    for (const Polygon& polygon : decoded())
        for (const Corner& corner : polygon.corners)
            EXPECT_LT(std::max(std::abs(corner.texel.x), std::abs(corner.texel.y)) * side / 64 + sway, 2048);
}

TEST_F(LunxLook, APolygonsOwnOpacityComesBeforeTheProfiles) {
    context.images["*water"] = noise(64, 64);
    prepare(entity("worldspawn", "", block({0, 0, 0}, {64, 64, 64}, "*water")));
    scene.mesh.polygons[0].opacity = 0.25F;
    compile_scene();
    std::set<std::uint32_t> alphas;
    for (const lunx_batch& batch : std::span(level.batches, lunx_count(&level, LUNX_BATCHES)))
        alphas.insert(batch.attributes >> 16U & 31U);
    EXPECT_THAT(alphas, ElementsAre(8, 22));  // a quarter and 0.7 of 31
}

TEST_F(LunxLook, FogFollowsQuakesFormulaAndHidesTheFarLimit) {
    context.images["sky1"] = noise(64, 64);
    compile(yard("fog=0.2 1 0 0.5"));
    EXPECT_EQ(level.atmosphere->fog_color, 31U | 16U << 10U);
    for (const double distance : {64, 200, 320, 600})
        EXPECT_NEAR(fog_at(distance), 1 - std::exp(-std::pow(0.2 * distance / 64, 2)), 0.02) << distance;
    EXPECT_NE(level.batches[0].attributes & 1U << 15U, 0U);

    context.set("lunx.fog", "none");
    compile(yard("fog=0.2 1 0 0.5"));
    EXPECT_EQ(level.atmosphere, nullptr);

    context.set("lunx.far", "400");
    compile(yard());
    EXPECT_EQ(level.far_distance, 400 * LUNX_ONE);
    EXPECT_EQ(fog_at(150), 0);
    EXPECT_EQ(fog_at(400), 1);
    EXPECT_EQ(sky_seen({256, 256, 8}, 90).count, 2U) << "the sky and its haze, whose faces may be beyond the limit";

    context.set("lunx.fog", "auto");
    compile(yard("fog=thick"));
    EXPECT_THAT(context.codes(), ElementsAre("bad-fog"));
}

TEST_F(LunxLook, AModelIsStoredOnceForAllEntitiesThatNameIt) {
    prepare(entity("worldspawn", "", block({-4, -4, 0}, {4, 4, 16})) + entity("item", "origin=99 0 0") +
            entity("info_null", "origin=0 99 0") + entity("item", "origin=199 0 0"));
    scene.models = {Mesh{}, Mesh{.polygons = scene.mesh.polygons, .class_name = "item"}};
    scene.records[1].model = scene.records[3].model = 1;
    compile_scene();
    ASSERT_EQ(level.table_counts[LUNX_MESHES], 1U);
    EXPECT_THAT((std::array{lunx_mesh_of(&level, 1), lunx_mesh_of(&level, 2), lunx_mesh_of(&level, 3)}),
                ElementsAre(0, LUNX_NONE, 0));

    const lunx_mesh& mesh = level.meshes[0];
    const std::uint32_t* list = level.lists + level.batches[mesh.batches.first].list;
    Box bounds;
    std::set<std::uint32_t> normals;
    const auto primitives = lunx::decode_list({list, *list + 1});
    for (const lunx::Primitive& primitive : primitives.value()) {
        for (const lunx::Vertex& vertex : primitive.vertices) {
            const auto [x, y, z] = vertex.position;
            extend(bounds, Vec3{1.0 * x, 1.0 * y, 1.0 * z} * (std::exp2(mesh.vertex_shift) / LUNX_ONE));
            normals.insert(vertex.normal);
        }
    }
    EXPECT_EQ(bounds, (Box{{-4, -4, 0}, {4, 4, 16}}));
    EXPECT_THAT(normals, ElementsAre(511, 513, 511 << 10, 513 << 10, 511 << 20, 513 << 20));
}

TEST_F(LunxLook, LightIsBlendedFromTheProbesThatAreNotBuried) {
    prepare(entity("worldspawn", "", block({0, 0, 0}, {8, 8, 8})));
    compile_scene();
    EXPECT_EQ(lunx_light_at(&level, {}).color, 0x7FFFU);

    scene.light.grid = {{100, 0, 0}, {64, 64, 64}, {40, 1, 2}, std::vector<LightProbe>(80, {.buried = true})};
    scene.light.grid.probes[73] = {{255, 0, 0}, {0, 0, 1}};
    scene.light.grid.probes[74] = {{0, 0, 255}, {0, -1, 0}};
    compile_scene();
    EXPECT_EQ(level.table_counts[LUNX_PROBES], 2U);
    const auto light_at = [&](double x, double z) { return lunx_light_at(&level, fixed({100 + 64 * x, 0, 64 * z})); };
    EXPECT_EQ(light_at(32.5, 0.5).color, 31U);
    EXPECT_THAT(light_at(32.5, 0.5).direction.v, ElementsAre(0, 0, LUNX_ONE));
    EXPECT_EQ(light_at(33.25, 9).color, 23U | 8U << 10U);
    EXPECT_THAT(light_at(33.25, 9).direction.v, ElementsAre(0, -LUNX_ONE / 4, LUNX_ONE * 3 / 4));
    EXPECT_EQ(light_at(3, 0).color, 16U | 16U << 10U) << "the mean, where all are buried";
}

}  // namespace
}  // namespace levelc::test
