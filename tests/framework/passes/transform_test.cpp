#include "framework/passes/mesh/transform.hpp"

#include <gtest/gtest.h>

namespace levelc::passes {
namespace {

TEST(Transform, APropStandsWhereItsPolygonsWould) {
    Scene scene;
    scene.models = {{.polygons = {{.corners = {{{1, 2, 3}}}}}}};
    scene.props = {{.position = {10, 20, 30}, .axes = {{{0, 2, 0}, {-1, 0, 0}, {1, 0, 4}}}}};  // at (11, 22, 42)
    scene.leak_trail = {{11, 22, 42}};

    transform_scene(scene, 0.5, UpAxis::y, 0);

    const Vec3 p = scene.models[0].polygons[0].corners[0].position, wanted{5.5, 21, -11};
    const PlacedModel& prop = scene.props[0];
    EXPECT_EQ(prop.position + prop.axes[0] * p.x + prop.axes[1] * p.y + prop.axes[2] * p.z, wanted);
    EXPECT_EQ(scene.leak_trail[0], wanted);
}

TEST(Transform, EachLightProbeKeepsItsPlace) {
    Scene scene;
    LightProbeGrid& grid = scene.light.grid = {.origin = {8, 16, 24}, .spacing = {1, 2, 4}, .counts = {2, 3, 4}};
    const auto place_of = [&](Index i) {
        const Index x = i % grid.counts[0], y = i / grid.counts[0] % grid.counts[1];
        const Index z = i / grid.counts[0] / grid.counts[1];
        return grid.origin + Vec3{grid.spacing.x * x, grid.spacing.y * y, grid.spacing.z * z};
    };
    for (Index i = 0; i < 24; ++i)
        grid.probes.push_back({.direction = place_of(i)});  // turned, but not scaled

    transform_scene(scene, 2, UpAxis::y, 0);

    for (Index i = 0; i < 24; ++i)
        EXPECT_EQ(place_of(i), grid.probes.at(i).direction * 2) << i;
}

}  // namespace
}  // namespace levelc::passes
