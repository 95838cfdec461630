// One triangle in each format, clockwise from above: (0, 0, 8), (0, 32, 8), (16, 0, 8).
#include "tests/plugins/models/project.hpp"

#include <levelc/bytes.hpp>

namespace levelc::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

template <class Number>
std::string packed(std::initializer_list<Number> values) {
    std::string bytes;
    for (const Number value : values)
        put<Number>(bytes, value);
    return bytes;
}

std::string padded_name(std::string name, std::size_t size = 64) {
    name.resize(size);
    return name;
}

const std::string grid = packed<float>({2, 4, 1, 0, 0, 8});
const std::string grid_points = packed<std::uint8_t>({0, 0, 0, 0, 0, 8, 0, 0, 8, 0, 0, 0});

/// Its skin is 2 by 1, and its triangle is on the back, with the first corner on the seam.
std::string quake_model() {
    return "IDPO" + packed({6}) + grid + padded_name("", 16) + packed({1, 2, 1, 3, 1, 1, 0, 1 << 14, 0}) + packed({0}) +
           "\1\xFF" + packed({32, 0, 0, 0, 0, 0, 0, 1, 0}) + packed({0, 0, 1, 2}) + padded_name("", 4 + 8 + 16) +
           grid_points;
}

std::string quake2_model() {
    return "IDP2" + packed({8, 2, 1, 52, 1, 3, 1, 1, 0, 1, 68, 132, 136, 148, 200, 200}) +
           padded_name("models/box/skin.pcx") + packed<std::int16_t>({1, 0}) +
           packed<std::int16_t>({0, 1, 2, 0, 0, 0}) + grid + padded_name("", 16) + grid_points;
}

std::string quake3_model() {
    return "IDP3" + packed({15}) + padded_name("") + packed({0, 1, 0, 1, 0, 108, 108, 108, 344}) + "IDP3" +
           padded_name("") + packed({0, 1, 1, 3, 1, 176, 108, 188, 212, 236}) + padded_name("models/box/skin.tga", 68) +
           packed({0, 1, 2}) + packed<float>({0.75, 0.5, 0, 0, 0, 0}) +
           packed<std::int16_t>({0, 0, 512, 0, 0, 2048, 512, 0, 1024, 0, 512, 0});
}

class QuakeModel : public Project, public testing::WithParamInterface<std::pair<const char*, std::string (*)()>> {
protected:
    QuakeModel() {
        files.add("game/gfx/palette.lmp", padded_name("...\7\10\11", 768));
        files.add("game/models/box/skin.png", png_of({7, 8, 9, 255, 0, 0, 0, 0}));
    }

    const std::string path = concat("game/models/box/a.", GetParam().first), bytes = GetParam().second();
};

TEST_P(QuakeModel, HasItsFirstFrameAndItsSkin) {
    files.add(path, bytes);
    const Scene scene = prepared(path);
    ASSERT_THAT(corner_counts(scene.mesh), ElementsAre(3)) << said();
    EXPECT_EQ(bounds_of(scene.mesh), (Box{{0, 0, 8}, {16, 32, 8}}));
    EXPECT_EQ(scene.mesh.polygons[0].normal, (Vec3{0, 0, 1}));
    EXPECT_EQ(scene.mesh.polygons[0].corners[0].texel, (Vec2{1.5, 0.5}));
    EXPECT_EQ(scene.mesh.polygons[0].look, Look::cutout);
    EXPECT_THAT(material_of(scene, 0).image->rgba, ElementsAre(7, 8, 9, 255, 0, 0, 0, 0));
}

TEST_P(QuakeModel, IsRefusedWhereverItIsCutShort) {
    for (std::size_t size = 4; size < bytes.size(); size += 3) {
        files.add(path, bytes.substr(0, size));
        prepared(path);
        EXPECT_THAT(said(), testing::AnyOf(HasSubstr("[truncated]"), HasSubstr("[bad-offset]"))) << size;
    }
}

INSTANTIATE_TEST_SUITE_P(Formats, QuakeModel,
                         testing::Values(std::pair("mdl", &quake_model), std::pair("md2", &quake2_model),
                                         std::pair("md3", &quake3_model)),
                         [](const auto& test) { return test.param.first; });

using QuakeProp = Project;

TEST_F(QuakeProp, OnlyAnMdlPitchesUpwards) {
    files.add("a.mdl", quake_model());
    files.add("a.md2", quake2_model());
    for (const auto& [model, nose] : {std::pair("a.mdl", 1), {"a.md2", -1}}) {
        files.add("a.map",
                  concat(R"({ "classname" "worldspawn" } { "classname" "misc_model" "angles" "90 0 0" "model" ")",
                         model, "\" }"));
        EXPECT_EQ(prepared("a.map").props.at(0).axes[0].z, nose);
    }
}

}  // namespace
}  // namespace levelc::test
