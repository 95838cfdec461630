#include "tests/plugins/unreal/levels.hpp"

#include <gmock/gmock.h>

#include <random>

namespace levelc::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr Vec3 up{0, 0, 1};

std::vector<Outline> pillar() { return cuboid({0, 0, 0}, {64, 32, 128}); }

/// Its caps are concave, and a fan from their first corner leaves them.
std::vector<Outline> ell() { return prism({{128, 0}, {128, 32}, {32, 32}, {32, 128}, {0, 128}, {0, 0}}, 0, 64); }

TEST(UnrealCsg, ARoomBecomesSixWallsThatShowTheirTextureOnlyInside) {
    const Converted level = convert_t3d(room());

    EXPECT_EQ(level.scene.brushes.size(), 6U);
    EXPECT_FALSE(level.is_solid({255, 255, 255}));
    EXPECT_TRUE(level.is_solid({257, 257, 257}));
    EXPECT_FALSE(level.is_solid({273, 0, 128}));
    EXPECT_THAT(level.textures_at({0, 0, 0}, up), ElementsAre("Wall"));
    EXPECT_THAT(level.textures_at({0, 0, -16}, -up), ElementsAre("__TB_empty"));
}

TEST(UnrealCsg, YIsNegated) {
    const Converted level = convert_t3d(poly_list(pillar(), ""));

    ASSERT_EQ(level.solids.size(), 1U);
    EXPECT_EQ(level.solids[0].bounds, (Box{{0, -32, 0}, {64, 0, 128}}));
}

TEST(UnrealCsg, ScaleMovesPointsAndKeepsTexels) {
    FakeContext context(unreal::options);
    context.set("unreal.scale", "0.5");
    const Converted level = convert_t3d(poly_list(pillar(), "Texture=A"), context);

    EXPECT_EQ(level.solids.at(0).bounds, (Box{{0, -16, 0}, {32, 0, 64}}));
    const Vec2 texel = geometry::texel_at(level.faces_at({5, 5, 64}, up).at(0)->projection, {5, -5, 64});
    EXPECT_LT(length(texel - texel_in_brush({10, 10, 128})), 0.01);
}

TEST(UnrealCsg, AConvexBrushThatNothingCutsStaysWholeEvenInsideAWall) {
    const Converted level = convert_t3d(room() + add(cuboid({200, 0, -64}, {400, 32, 64}), "Beam"));

    ASSERT_EQ(level.solids.size(), 7U);
    EXPECT_EQ(level.solids[6].bounds, (Box{{200, -32, -64}, {400, 0, 64}}));
}

TEST(UnrealCsg, OrderDecidesButNothingCutsASemisolid) {
    const std::string cut = subtract(cuboid({-8, -8, 32}, {72, 40, 64}), "Cut");
    const Vec3 point{8, 8, 48};

    EXPECT_FALSE(convert_t3d(room() + add(pillar(), "A") + cut).is_solid(point));
    EXPECT_THAT(convert_t3d(room() + cut + add(pillar(), "A")).owners_at(point), ElementsAre("worldspawn"));
    EXPECT_THAT(convert_t3d(room() + add(pillar(), "A", "PolyFlags=32") + cut).owners_at(point),
                ElementsAre("func_detail"));
}

TEST(UnrealCsg, AFloorWithTwoTexturesIsSplitAndTheFirstToCarveKeepsTheOverlap) {
    const Converted level = convert_t3d(room() + subtract(cuboid({128, -256, 0}, {512, 256, 256}), "Annex"));

    EXPECT_THAT(level.textures_at({255, 0, 0}, up), ElementsAre("Wall"));
    EXPECT_THAT(level.textures_at({257, 0, 0}, up), ElementsAre("Annex"));
}

Converted convert_with_inlays(const std::string& text, bool inlays = true) {
    FakeContext context(unreal::options);
    context.set("unreal.inlays", inlays ? "true" : "false");
    return convert_t3d(text, context);
}

TEST(UnrealCsg, ASolidAddedFlushWithAWallShowsUnlessInlaysAreOffWhichTheSummarySays) {
    const std::string solid = room() + add(cuboid({0, 0, -8}, {64, 64, 0}), "Rug");
    const std::string semisolid = room() + add(cuboid({0, 0, -8}, {64, 64, 0}), "Rug", "PolyFlags=32");
    FakeContext context(unreal::options);
    context.set("unreal.inlays", "false");

    EXPECT_THAT(convert_t3d(solid, context).textures_at({8, 8, 0}, up), ElementsAre("Wall", "Wall"));
    EXPECT_THAT(context.summary, ElementsAre(testing::HasSubstr("unreal.inlays")));
    EXPECT_THAT(convert_t3d(solid).textures_at({8, 8, 0}, up), testing::AllOf(testing::Not(IsEmpty()), Each("Rug")));
    EXPECT_THAT(convert_with_inlays(semisolid).textures_at({8, 8, 0}, up), ElementsAre("Wall", "Wall"));
}

TEST(UnrealCsg, ASolidThatALaterOneIsInlaidInStaysWhole) {
    const Converted level =
        convert_with_inlays(room() + add(pillar(), "A") + add(cuboid({16, 8, 0}, {32, 64, 128}), "B"));

    EXPECT_EQ(level.solids.size(), 8U);
    EXPECT_THAT(level.textures_at({20, 20, 128}, up), ElementsAre("A", "B"));
}

TEST(UnrealCsg, ASliverIsThickenedIntoTheRockBehindIt) {
    const Converted level = convert_t3d(room() + add(cuboid({248, 0, 0}, {256, 64, 64}), "A") +
                                        subtract(cuboid({0, -8, 0}, {255.5, 72, 72}), "B"));

    EXPECT_THAT(level.textures_at({255.5, 8, 8}, {-1, 0, 0}), ElementsAre("B"));
    EXPECT_FALSE(level.is_solid({255.4, 8, 8}));
    for (const geometry::Polyhedron& solid : level.solids)
        EXPECT_GE(solid.bounds.max.x - solid.bounds.min.x, 1);
}

TEST(UnrealCsg, RoomsThatLookAlikeShareTheirWalls) {
    EXPECT_EQ(convert_t3d(room() + subtract(cuboid({256, -256, 0}, {512, 256, 256}), "Wall")).solids.size(), 6U);
}

TEST(UnrealCsg, FloatNoiseLeavesNoFilmAndNoFractions) {
    const Converted level =
        convert_t3d(room() + subtract(cuboid({256.06, -255.999878, 0.00001}, {512, 256.0002, 256}), "Wall"));

    EXPECT_EQ(level.solids.size(), 6U);
    EXPECT_FALSE(level.is_solid({256.03, 0, 128}));
    for (const Brush& brush : level.scene.brushes)
        for (const BrushFace& face : brush.faces)
            for (const Vec3& p : face.points)
                EXPECT_EQ(p, (Vec3{std::round(p.x), std::round(p.y), std::round(p.z)}));
}

TEST(UnrealCsg, SlantedCutsAreWrittenWithTheSourcesWholePoints) {
    const Converted level = convert_t3d(subtract(prism({{0, 0}, {301, 17}, {113, 251}}, 0, 128), "A") +
                                        subtract(prism({{90, 90}, {411, 97}, {200, 333}}, 0, 96), "B"));

    EXPECT_FALSE(level.solids.empty());
    for (const Brush& brush : level.scene.brushes)
        for (const BrushFace& face : brush.faces)
            for (const Vec3& p : face.points)
                EXPECT_EQ(p, (Vec3{std::round(p.x), std::round(p.y), std::round(p.z)}));
}

TEST(UnrealCsg, AConcaveBrushIsCutIntoTheFewestPieces) {
    const Converted level = convert_t3d(poly_list(ell(), "Texture=A"));

    EXPECT_EQ(level.solids.size(), 2U);
    EXPECT_TRUE(level.is_solid({120, 16, 32}));
    EXPECT_TRUE(level.is_solid({16, 120, 32}));
    EXPECT_FALSE(level.is_solid({40, 40, 32}));
}

TEST(UnrealCsg, OpenAndInsideOutBrushesStillCarve) {
    std::vector<Outline> open = prism({{0, 0}, {256, 128}, {128, 384}, {-128, 256}}, 0, 256), inverted = open;
    open.erase(open.begin());
    for (Outline& face : inverted)
        std::ranges::reverse(face);

    for (const auto& faces : {open, inverted}) {
        const Converted level = convert_t3d(subtract(faces, "A"));
        EXPECT_FALSE(level.is_solid({128, 66, 128}));
        EXPECT_TRUE(level.is_solid({128, 62, 128}));
        EXPECT_THAT(level.textures_at({64, 192, 0}, up), ElementsAre("A"));
    }
}

TEST(UnrealCsg, ABentPolygonFoldsAlongTheDiagonalFromItsFirstCorner) {
    std::vector<Outline> faces = cuboid({0, 0, 0}, {128, 128, 64});
    for (Outline& face : faces)
        std::ranges::replace(face, Vec3{128, 0, 64}, Vec3{128, 0, 96});
    const Converted level = convert_t3d(poly_list(faces, ""));

    EXPECT_FALSE(level.is_solid({64, 64, 65}));
    EXPECT_TRUE(level.is_solid({96, 32, 79}));
}

TEST(UnrealCsg, FlagsChooseToolTextures) {
    const auto top_of_pillar = [](std::string_view flags) {
        return convert_t3d(room() + add(pillar(), "A", flags)).textures_at({8, 8, 128}, up);
    };
    EXPECT_THAT(top_of_pillar("PolyFlags=33"), ElementsAre("clip"));
    EXPECT_THAT(top_of_pillar("PolyFlags=128"), ElementsAre("sky"));
    EXPECT_THAT(top_of_pillar("PolyFlags=67109129"), IsEmpty());
}

TEST(UnrealCsg, WhatCanBeSeenThroughHidesNothing) {
    for (const std::string_view flags : {"PolyFlags=33", "PolyFlags=34", "PolyFlags=8"})
        EXPECT_THAT(
            convert_t3d(room() + add(cuboid({-256, -256, 0}, {256, 256, 8}), "A", flags)).textures_at({8, 8, 0}, up),
            ElementsAre("Wall"));
}

TEST(UnrealCsg, ASheetIsAThinBrushThatIsNotSolid) {
    const std::vector<Outline> sheet{cuboid({0, 0, 0}, {64, 64, 32})[4]};
    const Converted both = convert_t3d(room() + add(sheet, "Flag", "PolyFlags=288"));
    const Converted one = convert_t3d(room() + add(sheet, "Flag"));

    EXPECT_THAT(both.owners_at({8, 8, 31.5}), ElementsAre("func_detail_illusionary"));
    EXPECT_THAT(both.textures_at({8, 8, 32}, up), ElementsAre("Flag"));
    EXPECT_THAT(both.textures_at({8, 8, 31}, -up), ElementsAre("Flag"));
    EXPECT_THAT(one.textures_at({8, 8, 31}, -up), ElementsAre("skip"));
}

TEST(UnrealCsg, TheBuilderBrushIsNoPartOfTheLevel) {
    EXPECT_EQ(convert_t3d(brush_actor("Brush", pillar(), "A", "") + room()).solids.size(), 6U);
}

TEST(UnrealCsg, ABrushThatCannotBeUsedIsSkippedByName) {
    for (const std::string_view fault : {"MainScale=(Scale=(X=0,Y=0))", "Location=(X=-nan(ind))", "Location=(X=1e9)",
                                         "PolyFlags=many", "CsgOper=CSG_Intersect"}) {
        FakeContext context(unreal::options);
        EXPECT_EQ(convert_t3d(room() + add(pillar(), "A", fault), context).solids.size(), 6U) << fault;
        ASSERT_THAT(context.codes(), ElementsAre("bad-brush")) << fault;
        EXPECT_THAT(context.diagnostics[0].message, testing::HasSubstr("Brush0"));
    }
}

TEST(UnrealCsg, AnAxisOfNoLengthStaysAStreakThatEditorsAccept) {
    std::string text = poly_list({cuboid({0, 0, 0}, {64, 64, 32})[4]}, "Texture=A");
    text.replace(text.find("-0.5,1,3"), 8, "0,0,0");
    const Converted level = convert_t3d(text);
    const Projection& projection = level.faces_at({8, 8, 32}, up).at(0)->projection;

    EXPECT_TRUE(geometry::is_usable(projection, up));
    EXPECT_NEAR(geometry::texel_at(projection, {64, -64, 32}).y, -7, 0.01);
}

/// A cuboid turned about Z, of which the test can tell everything by arithmetic.
struct TurnedBox {
    bool adds;
    Vec3 centre, half;
    int yaw;

    Vec3 turned(const Vec3& v, double sign) const {
        const double angle = sign * yaw * std::numbers::pi / 32768, c = std::cos(angle), s = std::sin(angle);
        return {c * v.x - s * v.y, s * v.x + c * v.y, v.z};
    }
    /// Negative inside.
    double distance(const Vec3& point) const {
        const Vec3 p = turned(point - centre, -1);
        return std::max({std::abs(p.x) - half.x, std::abs(p.y) - half.y, std::abs(p.z) - half.z});
    }
};

class UnrealRandomLevel : public testing::TestWithParam<unsigned> {
protected:
    double among(unsigned count) { return static_cast<double>(random() % count); }
    double fraction() { return (among(1999) - 999) / 1000; }

    std::string make_level() {
        std::string text;
        for (int i = 0; i < 14; ++i) {
            const TurnedBox box{i > 2 && random() % 2 == 0, Vec3{among(9), among(9), among(5)} * 32,
                                Vec3{1 + among(4), 1 + among(4), 1 + among(2)} * 32,
                                random() % 2 == 0 ? 0 : 4 * static_cast<int>(among(4096))};
            const std::string placement = concat("Location=(X=", box.centre.x, ",Y=", box.centre.y, ",Z=", box.centre.z,
                                                 ")\nRotation=(Yaw=", box.yaw, ')');
            text += (box.adds ? add : subtract)(cuboid(-box.half, box.half), concat('T', i), placement);
            boxes.push_back(box);
        }
        return text;
    }

    /// Which box last put a face between air at `front` and rock at `back`, if they end up so.
    std::optional<std::size_t> maker_of(const Vec3& front, const Vec3& back) const {
        std::optional<std::size_t> maker;
        bool front_solid = true, back_solid = true;
        for (std::size_t i = 0; i < boxes.size(); ++i) {
            if (std::abs(boxes[i].distance(front)) < 0.2 || std::abs(boxes[i].distance(back)) < 0.2)
                return std::nullopt;
            front_solid = boxes[i].distance(front) < 0 ? boxes[i].adds : front_solid;
            back_solid = boxes[i].distance(back) < 0 ? boxes[i].adds : back_solid;
            if (front_solid || !back_solid)
                maker.reset();
            else if (!maker || (inlays && boxes[i].distance(back) < 0))
                maker = i;
        }
        return maker;
    }

    std::mt19937 random{GetParam()};
    bool inlays = GetParam() % 2 == 0;
    std::vector<TurnedBox> boxes;
};

TEST_P(UnrealRandomLevel, EveryVisiblePointHasRockBehindItAndItsOwnTexel) {
    const Converted level = convert_with_inlays(make_level(), inlays);

    int seen = 0;
    for (int sample = 0; sample < 1500; ++sample) {
        const std::size_t index = random() % boxes.size(), axis = random() % 3;
        const TurnedBox& box = boxes[index];
        Vec3 local{fraction() * box.half.x, fraction() * box.half.y, fraction() * box.half.z}, outward;
        outward[axis] = local[axis] < 0 ? -1 : 1;
        local[axis] = outward[axis] * box.half[axis];
        const Vec3 point = box.centre + box.turned(local, 1), facing = box.turned(outward, 1) * (box.adds ? 1 : -1);
        if (maker_of(point + facing * 0.25, point - facing * 0.25) != index)
            continue;
        ++seen;
        SCOPED_TRACE(to_text(point));
        ASSERT_FALSE(level.is_solid(point + facing * 0.25));
        ASSERT_TRUE(level.is_solid(point - facing * 0.25));
        const auto faces = level.faces_at(point, facing);
        ASSERT_THAT(faces, testing::Not(IsEmpty()));
        const BrushFace& shown = *faces.back();  // the later brush wins
        ASSERT_EQ(level.scene.materials[shown.material].name, concat('T', index));
        ASSERT_LT(length(geometry::texel_at(shown.projection, {point.x, -point.y, point.z}) - texel_in_brush(local)),
                  0.5);
    }
    EXPECT_GT(seen, 200);
}

INSTANTIATE_TEST_SUITE_P(Seeds, UnrealRandomLevel, testing::Range(1U, 9U));

}  // namespace
}  // namespace levelc::test
