// Building small levels, compiling them, and looking at the result.
#pragma once

#include "framework/passes/pipeline.hpp"
#include "tests/support/fake_context.hpp"

#include <gmock/gmock.h>
#include <levelc/entity.hpp>
#include <levelc/geometry/projection.hpp>

namespace levelc::passes {

using Settings = std::vector<std::pair<std::string, std::string>>;

inline const Settings solid_profile{{"mesh.keep", "touchable"}, {"optimize.outside", "false"}};

inline Index add_entity(Scene& scene, std::string class_name, std::vector<Property> properties = {}) {
    scene.entities.push_back({std::move(class_name), std::move(properties)});
    return static_cast<Index>(scene.entities.size() - 1);
}

inline Scene empty_world() {
    Scene scene;
    add_entity(scene, "worldspawn");
    return scene;
}

inline Index material_named(Scene& scene, const std::string& name) {
    const auto index = std::ranges::find(scene.materials, name, &Material::name) - scene.materials.begin();
    if (static_cast<std::size_t>(index) == scene.materials.size())
        scene.materials.push_back({name});
    return static_cast<Index>(index);
}

/// The three edges from `corner` must be right-handed. Faces come in the order -a, +a, -b, +b, -c, +c.
inline Brush& add_block(Scene& scene, const Vec3& corner, const std::array<Vec3, 3>& edges, const std::string& texture,
                        Index entity = 0) {
    Brush brush{.entity = entity, .origin = {.line = static_cast<std::uint32_t>(scene.brushes.size() + 1)}};
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3 &u = edges[(i + 1) % 3], &v = edges[(i + 2) % 3], far = corner + edges[i];
        for (const auto& points : {std::array{corner + v, corner, corner + u}, std::array{far + u, far, far + v}})
            brush.faces.push_back({.points = points,
                                   .projection = geometry::standard_projection(cross(u, v)),
                                   .material = material_named(scene, texture),
                                   .origin = brush.origin});
    }
    return scene.brushes.emplace_back(std::move(brush));
}

inline Brush& add_box(Scene& scene, const Vec3& min, const Vec3& max, const std::string& texture, Index entity = 0) {
    const Vec3 size = max - min;
    return add_block(scene, min, {{{size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}}}, texture, entity);
}

/// Open from 0 to 256 on X and Y and to 128 on Z, with a player in a corner. Brush 0 is the floor, 1 the ceiling.
inline Scene sealed_room() {
    Scene scene = empty_world();
    add_box(scene, {-16, -16, -16}, {272, 272, 0}, "floor");
    add_box(scene, {-16, -16, 128}, {272, 272, 144}, "ceiling");
    add_box(scene, {-16, -16, 0}, {0, 272, 128}, "wall");
    add_box(scene, {256, -16, 0}, {272, 272, 128}, "wall");
    add_box(scene, {0, -16, 0}, {256, 0, 128}, "wall");
    add_box(scene, {0, 256, 0}, {256, 272, 128}, "wall");
    add_entity(scene, "info_player_start", {{"origin", "8 8 120"}});
    return scene;
}

inline Scene compiled(Scene scene, test::FakeContext& context, const Needs& needs = {.triangles = true}) {
    prepare(scene, needs, [](Stage, Scene&) {}, context);
    return scene;
}

inline test::FakeContext context_with(const Settings& settings = {}) {
    test::FakeContext context(options());
    for (const auto& [key, value] : settings)
        context.set(key, value);
    return context;
}

inline Scene compiled(Scene scene, const Settings& settings = {}) {
    test::FakeContext context = context_with(settings);
    return compiled(std::move(scene), context);
}

inline std::array<Corner, 3> corners_of(const Scene& scene, const Triangle& triangle) {
    const auto& corners = scene.mesh.polygons[triangle.polygon].corners;
    return {corners[triangle.corners[0]], corners[triangle.corners[1]], corners[triangle.corners[2]]};
}

inline const std::string& texture_of(const Scene& scene, const Triangle& triangle) {
    return scene.materials[scene.mesh.polygons[triangle.polygon].material].name;
}

inline std::ptrdiff_t triangles_of(const Scene& scene, std::string_view texture) {
    return std::ranges::count_if(scene.mesh.triangles,
                                 [&](const Triangle& each) { return texture_of(scene, each) == texture; });
}

inline double area_of(const Scene& scene, std::string_view texture) {
    double total = 0;
    for (const Triangle& triangle : scene.mesh.triangles)
        if (const auto [a, b, c] = corners_of(scene, triangle); texture_of(scene, triangle) == texture)
            total += length(cross(b.position - a.position, c.position - a.position)) / 2;
    return total;
}

struct Sight {
    double distance = Box::far;
    std::string texture{};  // of coincident triangles, joined by '+'
    Vec2 texel{};
};

/// The nearest front face along a ray (Moeller and Trumbore, 1997).
inline Sight look(const Scene& scene, const Vec3& eye, const Vec3& direction) {
    Sight sight;
    for (const Triangle& triangle : scene.mesh.triangles) {
        const auto [a, b, c] = corners_of(scene, triangle);
        const Vec3 ab = b.position - a.position, ac = c.position - a.position, offset = eye - a.position;
        const Vec3 p = cross(direction, ac), q = cross(offset, ab);
        const double facing = dot(ab, p), u = dot(offset, p) / facing, v = dot(direction, q) / facing;
        const double distance = dot(ac, q) / facing;
        const bool is_hit = facing > 0 && u >= 0 && v >= 0 && u + v <= 1 && distance > 0;
        if (!is_hit)
            continue;
        if (distance < sight.distance - 1e-3)
            sight = {distance, texture_of(scene, triangle), a.texel * (1 - u - v) + b.texel * u + c.texel * v};
        else if (distance < sight.distance + 1e-3 && sight.texture != texture_of(scene, triangle))
            sight.texture += '+' + texture_of(scene, triangle);
    }
    return sight;
}

inline std::string seen_below(const Scene& scene, const Vec3& eye) { return look(scene, eye, {0, 0, -1}).texture; }

/// Edges that no triangle shares, and that run along another such edge the other way.
inline int count_cracks(const Scene& scene) {
    std::vector<std::pair<Vec3, Vec3>> edges, loose;
    for (const Triangle& triangle : scene.mesh.triangles)
        for (std::size_t i = 0; i < 3; ++i)
            edges.emplace_back(corners_of(scene, triangle)[i].position,
                               corners_of(scene, triangle)[(i + 1) % 3].position);
    for (const auto& [from, to] : edges)
        if (std::ranges::find(edges, std::pair(to, from)) == edges.end())
            loose.emplace_back(from, to);
    int cracks = 0;
    for (const auto& [from, to] : loose) {
        const Vec3 heading = normalized(to - from);
        for (const auto& [a, b] : loose) {
            const double shared =
                std::min(dot(a - from, heading), length(to - from)) - std::max(dot(b - from, heading), 0.0);
            const bool opposed = dot(normalized(b - a), heading) < -0.99999;
            cracks += opposed && shared > 0.1 && length(cross(a - from, heading)) < 0.005 &&
                      length(cross(b - from, heading)) < 0.005;
        }
    }
    return cracks;
}

}  // namespace levelc::passes
