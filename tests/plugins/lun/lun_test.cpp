#include "plugins/ds/lun/read.hpp"
#include "plugins/ds/lun/write.hpp"
#include "tests/support/fake_context.hpp"

#include <gmock/gmock.h>

namespace levelc::lun {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string from_hex(std::string_view digits) {
    std::string bytes;
    for (const std::string_view pair : split(digits))
        bytes += static_cast<char>(std::stoi(std::string(pair), nullptr, 16));
    return bytes;
}

Scene one_triangle() {
    return {.entities = {{.class_name = "start;7", .origin = {.line = 3}}},
            .materials = {{.name = "wall", .origin = {.line = 5}}},
            .mesh = {.polygons = {{.corners = {{{0, 0, 0}, {0, -1}},
                                               {{1.5, 0, 0}, {2.5, 0}},
                                               {{0, -2, 256}, {-2048, 2047.9375}}},
                                   .origin = {.line = 8}}},
                     .triangles = {{0, {0, 1, 2}}}},
            .texture_count = 1,
            .records = {{.type = 7, .position = {1, -1, 0.25}, .angle = -90, .params = {258, 65535}}}};
}

// Worked out by hand from the layout in docs/lun.md.
std::string one_triangle_bytes() {
    return from_hex(
               "4C 55 4E 4E  01 00 00 00"                             // magic, version
               " 01 00 00 00  03 00 00 00  01 00 00 00  01 00 00 00"  // counts
               " 28 00 00 00  68 00 00 00  8C 00 00 00  A0 00 00 00"  // offsets 40, 104, 140, 160
               " 77 61 6C 6C") +
           std::string(60, '\0') +
           from_hex(
               "00 00 00 00  00 00 00 00  00 00 00 00"
               " 00 80 01 00  00 00 00 00  00 00 00 00"
               " 00 00 00 00  00 00 FE FF  00 00 00 01"
               " 00 00 01 00 02 00  00 00 28 00 00 80  F0 FF 00 00 FF 7F  00 00"  // indices, u, v, texture
               " 07 00 A6 FF  00 00 01 00  00 00 FF FF  00 40 00 00  02 01 FF FF");
}

test::FakeContext writing_context(const std::string& keep = "drawn") {
    test::FakeContext context(options);
    context.declare(std::array{Option{"mesh.keep", OptionType::text, keep}});
    return context;
}

std::string written(const Scene& scene, const std::string& keep = "drawn") {
    test::FakeContext context = writing_context(keep);
    write_scene(scene, context);
    return context.output;
}

TEST(LunWriter, WritesEveryByteAsSpecified) { EXPECT_EQ(written(one_triangle()), one_triangle_bytes()); }

TEST(LunWriter, GroupsEachEntitysFacesByTextureUnlessAllAreKeptAsTheyAre) {
    Scene scene = one_triangle();
    scene.materials.push_back({.name = "floor"});
    scene.texture_count = 2;
    scene.mesh.polygons.push_back(scene.mesh.polygons[0]);
    scene.mesh.polygons[1].material = 1;
    scene.mesh.triangles = {{1, {0, 1, 2}}, {0, {0, 1, 2}}, {1, {0, 1, 2}}, {1, {0, 1, 2}}, {0, {0, 1, 2}}};
    scene.records = {{.triangle_count = 3}, {.first_triangle = 3, .triangle_count = 2}};
    const auto textures = [&](const std::string& keep) {
        std::string digits;
        for (const Face& face : decode(written(scene, keep), 0).faces)
            append(digits, face.texture);
        return digits;
    };
    EXPECT_EQ(textures("drawn"), "01101");
    EXPECT_EQ(textures("all"), "10110");
}

TEST(LunWriter, RoundsToNearest) {
    Scene scene = one_triangle();
    scene.mesh.polygons[0].corners[0] = {{0.1, -0.1, 32767.99999}, {0.04, -0.03}};
    scene.records[0].angle = 44.6;
    const Level level = decode(written(scene), 0);
    EXPECT_THAT(level.vertices[0], ElementsAre(6554, -6554, 2147483647));  // 6553.6 and 2147483647.3
    EXPECT_EQ(level.faces[0].u[0], 1);
    EXPECT_EQ(level.faces[0].v[0], 0);
    EXPECT_EQ(level.entities[0].angle, 45);
}

TEST(LunWriter, RefusesWhatDoesNotFitAndNamesTheLine) {
    const auto refusal = [](void (*spoil)(Scene&)) {
        Scene scene = one_triangle();
        spoil(scene);
        const Error error = test::error_of([&] { written(scene); });
        return concat(error.code, ' ', error.origin.line);
    };
    EXPECT_EQ(refusal([](Scene& s) { s.mesh.polygons[0].corners[0].position.x = 32768; }), "position-range 8");
    EXPECT_EQ(refusal([](Scene& s) { s.mesh.polygons[0].corners[0].position.x = -32768; }), "no-error 0");
    EXPECT_EQ(refusal([](Scene& s) { s.mesh.polygons[0].corners[0].texel.y = 2048; }), "texel-range 8");
    EXPECT_EQ(refusal([](Scene& s) { s.materials[0].name.assign(64, 'a'); }), "name-too-long 5");
    EXPECT_EQ(refusal([](Scene& s) { s.materials[0].name.assign(63, 'a'); }), "no-error 0");
    EXPECT_EQ(refusal([](Scene& s) { s.records[0].type = 256; }), "type-range 3");
    EXPECT_EQ(refusal([](Scene& s) { s.records[0].angle = 32768; }), "angle-range 3");
    EXPECT_EQ(refusal([](Scene& s) { s.records[0].position.z = -40000; }), "position-range 3");
    EXPECT_EQ(refusal([](Scene& s) { s.records[0].unfit = {.origin = {.line = 4}, .code = "why"}; }), "why 4");
}

/// A fan around its first corner.
Scene with_vertices(Index count) {
    Scene scene = one_triangle();
    scene.mesh.polygons[0].corners.resize(count);
    for (Index i = 3; i < count; ++i) {
        scene.mesh.polygons[0].corners[i].position = {i / 16.0, 1, 0};
        scene.mesh.triangles.push_back({0, {0, i - 1, i}});
    }
    return scene;
}

TEST(LunWriter, HoldsExactly65536VerticesAndNotesTheLimitsOfOlderEngines) {
    test::FakeContext context = writing_context();
    write_scene(with_vertices(65536), context);
    EXPECT_THAT(decode(context.output, 0).faces.back().vertices, ElementsAre(0, 65534, 65535));
    EXPECT_THAT(context.codes(), ElementsAre("many-vertices", "many-triangles"));
    EXPECT_THAT(test::error_of([] { written(with_vertices(65537)); }).what(), HasSubstr("65537 vertices"));
}

TEST(LunWriter, AProfileCanMakeALimitAnError) {
    test::FakeContext context = writing_context();
    context.set("lun.max_triangles", "2");
    write_scene(with_vertices(4), context);
    EXPECT_EQ(test::error_of([&] { write_scene(with_vertices(5), context); }).code, "over-limit");
}

TEST(LunReader, GivesBackPositionsTexelsAndEntities) {
    test::FakeContext context;
    const Scene scene = read_scene(context.add_file("a.lun", one_triangle_bytes()), context);
    const Corner& corner = scene.mesh.polygons.at(0).corners.at(2);
    EXPECT_EQ(corner.position, (Vec3{0, -2, 256}));
    EXPECT_EQ(corner.texel, (Vec2{-2048, 2047.9375}));
    EXPECT_EQ(scene.materials.at(0).name, "wall");
    EXPECT_THAT(describe(scene, context), HasSubstr("type 7 at 1 -1 0.25, angle -90, parameters 258 65535"));
}

TEST(LunReader, RefusesDamageWithItsOffset) {
    const auto offset_of_fault = [](std::size_t at, const std::string& damage) {
        return test::error_of([&] { decode(one_triangle_bytes().replace(at, damage.size(), damage), 0); })
            .origin.offset;
    };
    EXPECT_EQ(offset_of_fault(0, "X"), 0U);
    EXPECT_EQ(offset_of_fault(4, "\2"), 4U);
    EXPECT_EQ(offset_of_fault(12, "\xFF\xFF\xFF\xFF"), 32U);
    EXPECT_EQ(offset_of_fault(40, std::string(64, 'a')), 40U);
    EXPECT_EQ(offset_of_fault(142, "\3"), 140U);
    EXPECT_EQ(offset_of_fault(158, "\1"), 140U);
    for (std::size_t size = 0; size < 180; ++size)
        EXPECT_NE(test::error_of([&] { decode(one_triangle_bytes().substr(0, size), 0); }).code, "no-error");
}

}  // namespace
}  // namespace levelc::lun
