// What the page does with its data is tried in a browser, by tests/checks/inspector.sh.
#include "plugins/ds/html/leak.hpp"
#include "plugins/ds/html/lightmaps.hpp"
#include "plugins/ds/html/page.hpp"
#include "plugins/ds/html/places.hpp"
#include "plugins/ds/html/writer.hpp"
#include "tests/framework/cells/levels.hpp"

#include <gmock/gmock.h>

namespace levelc::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

std::size_t count_in(std::string_view text, std::string_view part) {
    std::size_t count = 0;
    for (std::size_t at = 0; (at = text.find(part, at)) != std::string_view::npos; ++at)
        ++count;
    return count;
}

class Inspector : public testing::Test {
protected:
    Inspector() {
        context.declare(lunx::ds_keys);
        context.set("lunx.views", "10");
    }

    html::Place place_on_line(std::uint32_t line) {
        return html::Places(html::layers_of(scene), scene).of_source({context.input().id, line});
    }

    void prepare(const std::string& map_text) { scene = prepared(map_text, html::page_needs, context); }

    FakeContext context = level_context();
    Scene scene;
};

/// The world starts on line 1, its brushes on lines 3 and 11, and the item on line 20.
std::string two_blocks_and_an_item() {
    return entity("worldspawn", "", block({0, 0, 0}, {64, 64, 16}) + block({64, 0, 0}, {128, 64, 16})) +
           entity("item", "origin=32 32 40,health=5");
}

TEST(InspectorPage, NoTextCanEndItsScriptOrFillASlot) {
    html::PageData data;
    const std::string plain = html::page_of("a", data);
    data.json.value("</script><!-- {{arrays}}");

    const std::string page = html::page_of("</title>&lt;{{script}}", data);

    EXPECT_EQ(count_in(page, "<"), count_in(plain, "<"));
    EXPECT_THAT(page, HasSubstr(R"("\u003c/script>\u003c!-- {{arrays}}")"));
    EXPECT_THAT(page, HasSubstr("<title>&lt;/title>&amp;lt;{{script}}"));
}

TEST(InspectorPage, AnArrayIsLittleEndianAndAlignedToItsType) {
    html::PageData data;
    data.json.open('{');
    html::add_array(data, "a", std::vector<std::uint8_t>{7});
    html::add_array(data, "b", std::vector<std::int32_t>{-2});

    EXPECT_EQ(data.block, std::string("\7\0\0\0\xFE\xFF\xFF\xFF", 8));
    EXPECT_THAT(data.json.text(), HasSubstr(R"("b":{"array":"Int32Array","offset":4,"length":1})"));
}

TEST(InspectorPage, EachFaceFindsItsOwnLightmapInTheAtlases) {
    Scene scene;
    for (Index i = 0; i < 60; ++i) {
        const std::uint32_t width = i == 7 ? 1100 : 90 + 3 * i, height = 100 + 7 * (i % 20);
        Lightmap& lightmap = scene.light.lightmaps.emplace_back(
            Lightmap{width, height, std::vector<float>(std::size_t{3} * width * height, 9)});
        lightmap.rgb[lightmap.rgb.size() - 3] = static_cast<float>(i) / 128;
        const Vec2 last_texel{width - 0.5, height - 0.5};
        scene.light.faces.push_back({{{{1.0 * i, 0, 0}, last_texel}, {{99, 0, 0}}, {{99, 1, 0}}}, i});
    }

    const std::vector<html::LightAtlas> atlases = html::light_atlases_of(scene);

    EXPECT_GT(atlases.size(), 1U);
    std::size_t faces = 0;
    for (const auto& [image, positions, uvs] : atlases) {
        for (std::size_t face = 0; face < uvs.size() / 6; ++face, ++faces) {
            const auto x = static_cast<std::size_t>(double{uvs[6 * face]} * image.width);
            const auto y = static_cast<std::size_t>(double{uvs[6 * face + 1]} * image.height);
            EXPECT_EQ(image.rgba.at(4 * (y * image.width + x)), positions[9 * face]);
            EXPECT_EQ(image.rgba.at(4 * (y * image.width + x) + 1), 255);
        }
    }
    EXPECT_EQ(faces, 60U);
}

TEST_F(Inspector, AFacesLineIsPlacedOnThatFaceEvenIfItWasMerged) {
    prepare(two_blocks_and_an_item());

    EXPECT_EQ(place_on_line(17).bounds, (Box{{64, 0, 16}, {128, 64, 16}}));
    EXPECT_EQ(place_on_line(17).normal, (Vec3{0, 0, 1}));
}

TEST_F(Inspector, OtherLinesArePlacedAtTheirBrushOrEntityButNotTheWorld) {
    prepare(two_blocks_and_an_item());

    EXPECT_EQ(place_on_line(11).bounds, (Box{{64, 0, 0}, {128, 64, 16}}));
    EXPECT_EQ(centre(place_on_line(23).bounds), (Vec3{32, 32, 40}));
    EXPECT_TRUE(is_empty(place_on_line(2).bounds));
    EXPECT_TRUE(is_empty(place_on_line(0).bounds));
}

TEST_F(Inspector, PlacesAreTheEditorsUnderAnyTransform) {
    context.set("transform.up", "y");
    context.set("transform.scale", "0.125");
    prepare(two_blocks_and_an_item());

    EXPECT_EQ(place_on_line(17).bounds, (Box{{64, 0, 16}, {128, 64, 16}}));
    html::write_page(scene, context);
    EXPECT_THAT(context.output, HasSubstr(R"(["origin","32 32 40"])"));
}

/// A room of 512 units, whose east wall, from x = 512 to 528, has a square hole with its lowest corner at y = z = 64.
std::string room_with_a_hole(double side) {
    const double end = 64 + side;
    return entity("worldspawn", "",
                  block({0, 0, -16}, {512, 512, 0}) + block({0, 0, 512}, {512, 512, 528}) +
                      block({0, -16, 0}, {512, 0, 512}) + block({0, 512, 0}, {512, 528, 512}) +
                      block({-16, 0, 0}, {0, 512, 512}, "skip") + block({512, 0, 0}, {528, 64, 512}) +
                      block({512, end, 0}, {528, 512, 512}) + block({512, 64, 0}, {528, end, 64}) +
                      block({512, 64, end}, {528, end, 512})) +
           entity("info_player_start", "origin=64 400 24");
}

TEST_F(Inspector, ALeaksHoleIsFoundInTheWallWhateverItsSize) {
    for (const double side : {2, 32, 256}) {
        prepare(room_with_a_hole(side));
        ASSERT_FALSE(scene.leak_trail.empty());

        const Vec3 hole = html::hole_on(scene.leak_trail, html::layers_of(scene), scene);

        const Box opening{{512, 64, 64}, {528, 64 + side, 64 + side}};
        EXPECT_TRUE(contains(padded(opening, 8 + side / 4), hole)) << side << ": " << to_text(hole);
    }
}

TEST_F(Inspector, WhatWouldFailALunxIsOnlyAWarning) {
    context.set("lunx.main_memory", "100");
    prepare(two_blocks_and_an_item());

    html::write_page(scene, context);

    EXPECT_THAT(context.codes(), Contains("main-memory"));
    EXPECT_THAT(context.diagnostics, Not(Contains(testing::Field(&Diagnostic::severity, Severity::error))));
    EXPECT_THAT(context.output, HasSubstr(R"("hotSpots":)"));
}

TEST_F(Inspector, ALevelWithoutFacesOrAStartStillHasAPage) {
    prepare(entity("worldspawn", ""));

    html::write_page(scene, context);

    EXPECT_THAT(context.output, HasSubstr(R"("bounds":{"min":[0,0,0],"max":[0,0,0]})"));
}

}  // namespace
}  // namespace levelc::test
