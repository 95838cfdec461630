#include "framework/core/scene_check.hpp"

#include <gmock/gmock.h>

#include <functional>

namespace levelc::core {
namespace {

/// The fault of a valid Scene after `change`.
std::string fault_after(const std::function<void(Scene&)>& change) {
    Scene scene{.entities = {{}, {.parent = 0}, {.parent = 1}},
                .materials = {{}},
                .brushes = {{.faces = {{}}}},
                .mesh = {.polygons = {{.corners = {{}, {}, {}}}}, .triangles = {{0, {0, 1, 2}}}}};
    change(scene);
    return find_scene_fault(scene);
}

TEST(SceneCheck, AcceptsAValidAndAnEmptyScene) {
    EXPECT_EQ(fault_after([](Scene&) {}), "");
    EXPECT_EQ(find_scene_fault({}), "");
}

TEST(SceneCheck, FindsIndicesOutOfRange) {
    EXPECT_EQ(fault_after([](Scene& s) { s.brushes[0].entity = 3; }), "brush 0 refers to entity 3, of 3");
    EXPECT_EQ(fault_after([](Scene& s) { s.brushes[0].faces[0].material = 1; }), "brush 0 refers to material 1, of 1");
    EXPECT_EQ(fault_after([](Scene& s) { s.entities[1].parent = 9; }), "entity 1 refers to parent 9, of 3");
    EXPECT_EQ(fault_after([](Scene& s) { s.mesh.polygons[0].brush = 1; }), "polygon 0 refers to brush 1, of 1");
    EXPECT_EQ(fault_after([](Scene& s) { s.mesh.triangles[0].corners[2] = 3; }), "triangle 0 refers to corner 3, of 3");
    EXPECT_EQ(fault_after([](Scene& s) { s.records = {{.first_triangle = none, .triangle_count = 2}}; }),
              "record 0 has triangles beyond the mesh");
}

TEST(SceneCheck, AnImageNeedsAllItsPixelsOrOnlyItsPng) {
    const auto fault_with = [](const Image& image) {
        return fault_after([&](Scene& s) { s.materials[0].image = std::make_shared<Image>(image); });
    };

    EXPECT_EQ(fault_with({1, 1, {0, 0, 0, 255}}), "");
    EXPECT_EQ(fault_with({1, 1, {}, "png"}), "");
    EXPECT_EQ(fault_with({2, 1, {0, 0, 0, 255}}), "material 0 has an image whose pixels do not match its size");
}

TEST(SceneCheck, FindsALoopOfParents) {
    EXPECT_EQ(fault_after([](Scene& s) { s.entities[0].parent = 2; }), "entity 0 has a loop among its parents");
}

TEST(SceneCheck, FindsBrokenGeometry) {
    EXPECT_EQ(fault_after([](Scene& s) { s.brushes[0].faces[0].points[1].y = NAN; }),
              "brush 0 has a number that is not finite");
    EXPECT_EQ(fault_after([](Scene& s) { s.mesh.polygons[0].corners.pop_back(); }),
              "polygon 0 has fewer than three corners");
}

}  // namespace
}  // namespace levelc::core
