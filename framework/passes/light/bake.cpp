#include "framework/passes/light/light.hpp"
#include "framework/passes/light/lighting.hpp"

#include <map>

namespace levelc::passes {
namespace {

/// Corners with the same key take their mean colour, so that a flat wall shows no seam.
using SeamKey = std::array<double, 7>;

SeamKey seam_key(const Polygon& polygon, const Corner& corner) {
    const auto coarse = [](double component) { return std::round(component * 64); };
    const auto& [x, y, z] = corner.position;
    const double owner = polygon.cell != none ? none : polygon.entity;
    return {x, y, z, coarse(polygon.normal.x), coarse(polygon.normal.y), coarse(polygon.normal.z), owner};
}

struct CornerLight {
    Vec3 color;
    double weight = 0;
};

std::vector<CornerLight> light_corners(const Lighting& lighting, const Polygon& polygon) {
    constexpr double weight_if_buried = 1e-6;  // it counts only where no neighbour has a true value
    const Lighting::Receiver receiver = lighting.receiver_for(polygon);
    std::vector<CornerLight> lit;
    for (const Corner& corner : polygon.corners) {
        if (const auto color = lighting.color_at(receiver, corner.position))
            lit.push_back({*color, 1});
        else
            lit.push_back({lighting.color_near(receiver, corner.position, receiver.middle), weight_if_buried});
    }
    return lit;
}

void darken(Color& color, const Vec3& light) {
    const auto scaled = [](std::uint8_t own, double by) {
        return static_cast<std::uint8_t>(std::lround(own * by / 255));
    };
    color = {scaled(color.red, light.x), scaled(color.green, light.y), scaled(color.blue, light.z), color.alpha};
}

}  // namespace

void bake_light(Scene& scene, const LightOptions& options, Run& run) {
    if (!options.bake || !has_light(scene))
        return run.finish("light");
    const Lighting lighting(scene, options);
    std::vector<Polygon>& polygons = scene.mesh.polygons;
    std::vector<std::vector<CornerLight>> lit(polygons.size());
    parallel_with_progress(polygons.size(), "light", run, [&](std::size_t i) {
        if (takes_light(scene, polygons[i]))
            lit[i] = light_corners(lighting, polygons[i]);
    });

    std::map<SeamKey, CornerLight> sums;
    for (std::size_t i = 0; i < polygons.size(); ++i) {
        for (std::size_t k = 0; k < lit[i].size(); ++k) {
            CornerLight& sum = sums[seam_key(polygons[i], polygons[i].corners[k])];
            sum.color += lit[i][k].color * lit[i][k].weight;
            sum.weight += lit[i][k].weight;
        }
    }
    for (std::size_t i = 0; i < polygons.size(); ++i) {
        for (Corner& corner : std::span(polygons[i].corners).first(lit[i].size())) {
            const CornerLight& sum = sums.at(seam_key(polygons[i], corner));
            darken(corner.color, sum.color / sum.weight);
        }
    }
    scene.mesh.colored = true;
    if (!sums.empty() && std::ranges::all_of(sums, [](const auto& sum) { return sum.second.color == Vec3{}; }))
        run.diagnostics.warn(
            run.input, "no-light",
            "no light reaches any face, so all are black; a light must stand near a face in open space, and "
            "sunlight needs a sky face (or set light.bake=false)");
    run.finish("light");
}

}  // namespace levelc::passes
