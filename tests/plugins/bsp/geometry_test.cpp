#include "tests/plugins/bsp/fixture.hpp"

namespace levelc::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;

constexpr Box pillar{{96, 48, 0}, {128, 80, 128}};

TEST_F(CompiledLevel, EachGameIsKnownByItsContent) {
    const std::array games{"Quake", "Quake", "Half-Life", "Quake 2", "Quake 3"};
    for (std::size_t i = 0; i < games.size(); ++i) {
        result = prepare({"game/maps/a.map", Compiler(all_formats[i], {}).bytes()}, {}, {}, files, registry);
        EXPECT_EQ(result.scenes.at(0).game, games[i]);
    }
}

TEST_F(CompiledLevel, TheCutsAreUndoneAndFloorsRunOnUnderAPillar) {
    for (const Format format : all_formats) {
        const Scene& scene = compiled(format, {.blocks = {{pillar}}});
        EXPECT_EQ(scene.mesh.triangles.size(), 2U * (6 + 4)) << scene.game;
        EXPECT_EQ(messages(), "") << scene.game;
    }
}

TEST_F(CompiledLevel, FacesLookIntoTheRoomAndKeepTheirTexels) {
    for (const Format format : all_formats) {
        for (const Polygon& polygon : compiled(format).mesh.polygons) {
            const Corner &a = polygon.corners[0], &b = polygon.corners[1], &c = polygon.corners[2];
            EXPECT_GT(dot(cross(b.position - a.position, c.position - a.position), centre(hall) - a.position), 0);
            if (polygon.normal.z != 1)
                continue;
            EXPECT_NEAR(std::remainder(c.texel.x - c.position.x, 64), 0, 1e-3);
            EXPECT_NEAR(c.texel.y - a.texel.y, c.position.y - a.position.y, 1e-3);
        }
    }
}

TEST_F(CompiledLevel, WallsWaterAndClipsAreWhereTheMapperPutThem) {
    const Design design{.blocks = {{{{192, 0, 0}, {256, 128, 32}}, water}, {{{96, 40, 0}, {100, 90, 50}}, clip}}};
    for (const Format format : all_formats) {
        SCOPED_TRACE(compiled(format, design).game);
        EXPECT_EQ(contents_at({40, 40, -0.1}), Contents::solid);
        EXPECT_EQ(contents_at({40, 40, 0.1}), Contents::empty);
        EXPECT_EQ(contents_at({200, 40, 31}), Contents::liquid);
        EXPECT_EQ(contents_at({96.1, 40.1, 49.9}), Contents::clip);
        EXPECT_EQ(contents_at({99.9, 89.9, 1}), Contents::clip);
        for (const Vec3& beside : {Vec3{95.9, 60, 20}, Vec3{100.1, 60, 20}, Vec3{98, 39.9, 20}, Vec3{98, 60, 50.1}})
            EXPECT_EQ(contents_at(beside), Contents::empty) << to_text(beside);
    }
}

TEST_F(CompiledLevel, AGapTooNarrowForThePlayerIsNoClip) {
    const Scene& scene = compiled(Format::quake, {.blocks = {{{{96, 8, 0}, {128, 80, 100}}}}});

    EXPECT_THAT(scene.hulls, Each(Field(&Hull::contents, Contents::solid)));
}

TEST_F(CompiledLevel, AClipThatIsFlushWithTheFloorIsFound) {
    compiled(Format::quake, {.blocks = {{{{0, 0, 0}, {96, 128, 16}}},
                                        {{{160, 0, 0}, {256, 128, 16}}},
                                        {{{96, 0, 0}, {160, 128, 16}}, clip}}});

    EXPECT_EQ(contents_at({128, 64, 15.9}), Contents::clip);
    EXPECT_EQ(contents_at({128, 64, 16.1}), Contents::empty);
}

TEST_F(CompiledLevel, ALeafKeepsItsKindOfLiquid) {
    compiled(Format::quake, {.blocks = {{{{192, 0, 0}, {256, 128, 32}}, lava}}});

    ASSERT_NE(hull_at({200, 40, 16}), nullptr);
    EXPECT_EQ(hull_at({200, 40, 16})->liquid, Liquid::lava);
}

TEST_F(CompiledLevel, AWallHidesTheCellsBehindItAndAnInvisibleOneDoesNot) {
    const auto sees_far_end = [&](Format format, Stuff stuff) {
        const Design design{.blocks = {{{{120, 0, 0}, {136, 128, 128}}, stuff}},
                            .entities = R"({ "classname" "item" "origin" "200 64 64" })"};
        const Scene& scene = open(Compiler(format, design).bytes(), {.triangles = true, .cells = true});
        Index at = 0;
        while (scene.cell_tree[at].front != none)
            at = height_above(scene.cell_tree[at].plane, {33, 33, 33}) >= 0 ? scene.cell_tree[at].front
                                                                            : scene.cell_tree[at].back;
        const std::vector<Index>& visible = scene.cells.at(scene.cell_tree[at].cell).visible;
        return std::ranges::any_of(scene.mesh.polygons, [&](const Polygon& polygon) {
            return polygon.normal.x == -1 && polygon.corners[0].position.x == 256 &&
                   std::ranges::count(visible, polygon.cell) > 0;
        });
    };
    for (const Format format : all_formats)
        EXPECT_FALSE(sees_far_end(format, rock)) << result.scenes[0].game;
    EXPECT_TRUE(sees_far_end(Format::quake, glass));
}

TEST_F(CompiledLevel, ADoorStaysApartAndTurnsAboutItsOrigin) {
    const Design design{.door = Box{{0, -4, 0}, {64, 4, 96}},
                        .entities = R"({ "classname" "func_door" "model" "*1" "origin" "100 60 0" })"};
    for (const Format format : all_formats) {
        const Scene& scene = compiled(format, design);
        const Record& door = scene.records.at(2);
        EXPECT_EQ(door.triangle_count, 12U) << scene.game;
        EXPECT_LT(length(door.bounds.min - Vec3{100, 56, 0}) + length(door.bounds.max - Vec3{164, 64, 96}), 1e-3);
        EXPECT_EQ(door.position, (Vec3{100, 60, 0}));
        EXPECT_EQ(hull_at({130, 60, 50})->entity, door.entity);
    }
}

TEST_F(CompiledLevel, ATriggerIsNotDrawnWhateverItsTexture) {
    for (const Format format : all_formats) {
        const Scene& scene =
            compiled(format, {.door = pillar, .entities = R"({ "classname" "trigger_once" "model" "*1" })"});
        EXPECT_EQ(scene.mesh.triangles.size(), 12U) << scene.game;
        EXPECT_EQ(contents_at(centre(pillar)), Contents::trigger);
    }
}

TEST_F(CompiledLevel, Quake2sFlagsSayHowAFaceLooksButNotWhatItsBrushIs) {
    const auto with_floor_flags = [&](char low, char high) -> const Scene& {
        Compiler level(Format::quake2, {});
        level.lumps["mappings"].replace(2 * 76 + 32, 2, {low, high});  // of the mapping for floors and ceilings
        return open(level.bytes(), {.triangles = true, .hulls = true});
    };
    const auto floor_of = [](const Scene& scene) {
        return *std::ranges::find(scene.mesh.polygons, Vec3{0, 0, 1}, &Polygon::normal);
    };
    EXPECT_EQ(floor_of(with_floor_flags(4, 0)).look, Look::sky);
    EXPECT_EQ(floor_of(with_floor_flags(16, 0)).opacity, 0.33F);
    EXPECT_EQ(with_floor_flags(0, 2).mesh.triangles.size(), 8U);
    EXPECT_EQ(contents_at({40, 40, -1}), Contents::solid);
}

TEST_F(CompiledLevel, APatchCollidesAndAModelDoesNot) {
    const Scene& scene = compiled(Format::quake3, {.has_curves = true});

    EXPECT_EQ(contents_at({160.5, 60, 31.8}), Contents::solid);
    EXPECT_EQ(contents_at({160.5, 60, 32.1}), Contents::empty);
    EXPECT_EQ(contents_at({12, 12, 99.9}), Contents::empty);
    const auto faces_up_at = [&](double height) {
        return std::ranges::any_of(scene.mesh.polygons, [&](const Polygon& polygon) {
            return polygon.normal.z > 0.9 && polygon.corners[0].position.z == height;
        });
    };
    EXPECT_TRUE(faces_up_at(32));
    EXPECT_TRUE(faces_up_at(100));
}

TEST_F(CompiledLevel, ImagesTakeTheGamesPaletteOrTheirOwn) {
    const auto first_pixel = [&](Format format) {
        return std::span(as_read(format).materials[0].image->rgba).first(4);
    };

    EXPECT_THAT(first_pixel(Format::quake), ElementsAre('x', 'y', 'z', 255));
    EXPECT_THAT(first_pixel(Format::half_life), ElementsAre('d', 'e', 'f', 255));
}

TEST_F(CompiledLevel, AnImageThatIsNotInTheFileIsSoughtInItsWads) {
    const Scene& scene = as_read(Format::half_life, {.has_images = false});

    EXPECT_EQ(scene.materials[0].image, nullptr);
    EXPECT_THAT(scene.image_sources, ElementsAre("c:\\games\\set.wad"));
}

TEST_F(CompiledLevel, ALevelInAnArchiveFindsItsFilesThereAndIsWrittenBesideIt) {
    const Compiler level(Format::quake, {});
    const std::pair<std::string, std::string> members[] = {
        {"maps/e1.bsp", level.bytes()},
        {"maps/e1.lit", std::string("QLIT\1\0\0\0", 8) + std::string(3 * level.lumps.at("light").size(), 32)},
        {"gfx/palette.lmp", std::string(768, 'p')}};
    std::string body, directory, pak = "PACK";
    for (const auto& [name, bytes] : members) {
        directory += name + std::string(56 - name.size(), 0);
        put_size(directory, 12 + body.size());
        put_size(directory, bytes.size());
        body += bytes;
    }
    put_size(pak, 12 + body.size());
    put_size(pak, directory.size());
    files.add("maps/new/pak0.pak", pak + body + directory);

    result = prepare({"maps/new/pak0.pak/maps/E1.bsp"}, {}, {}, files, registry);
    ASSERT_EQ(result.status, Status::success) << messages();
    EXPECT_EQ(result.scenes[0].materials[0].image->rgba[0], 'p');
    EXPECT_EQ(result.scenes[0].light.lightmaps[0].rgb[0], 0.25);

    result = convert({"maps/new/pak0.pak/maps/e1.bsp"}, {.outputs = {{.writer = "lun"}}}, files, registry);
    EXPECT_EQ(result.outputs.at(0).file.path, "maps/new/e1.lun");

    result = prepare({"maps/new/pak0.pak/maps/e2.bsp"}, {}, {}, files, registry);
    EXPECT_THAT(messages(), HasSubstr("maps/e1.bsp"));
}

}  // namespace
}  // namespace levelc::test
