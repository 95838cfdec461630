#include "framework/passes/light/emitters.hpp"

#include "framework/game/light_keys.hpp"
#include "framework/passes/mesh/outline.hpp"

#include <levelc/entity.hpp>
#include <levelc/geometry/plane.hpp>

namespace levelc::passes {
namespace {

constexpr std::uint32_t quake2_light_flag = 1;

Emitter emitter_for(const Lamp& lamp) {
    return {lamp, std::cos(radians(lamp.outer_cone / 2)), std::cos(radians(lamp.inner_cone / 2))};
}

/// Halves a polygon until no piece is longer than `size`, or than a 32nd of the way round it.
std::vector<geometry::Winding> tiles_of(const Polygon& polygon, double size) {
    std::vector<geometry::Winding> tiles, pending(1, outline_of(polygon));
    const double longest = std::max(size, geometry::perimeter(pending[0]) / 32);
    while (!pending.empty()) {
        geometry::Winding tile = std::move(pending.back());
        pending.pop_back();
        const Box box = geometry::bounds_of(tile);
        const std::size_t axis = geometry::major_axis(box.max - box.min);
        if (!((box.max - box.min)[axis] > longest)) {
            tiles.push_back(std::move(tile));
            continue;
        }
        Plane halving{.distance = centre(box)[axis]};
        halving.normal[axis] = 1;
        pending.resize(pending.size() + 2);
        geometry::split(tile, halving, pending[pending.size() - 2], pending.back());
    }
    return tiles;
}

void add_copies(const game::LampTemplate& surface, const Polygon& polygon, std::vector<Emitter>& emitters) {
    for (const geometry::Winding& tile : tiles_of(polygon, 128)) {
        Lamp& lamp = emitters.emplace_back(emitter_for(surface.lamp)).lamp;
        lamp.position = geometry::middle(tile) + polygon.normal * surface.offset;
        if (surface.is_spot)
            lamp.beam = polygon.normal;
    }
}

double face_glow(const BrushFace& face) {
    return face.flags && (face.flags->surface & quake2_light_flag) != 0 ? std::clamp(face.flags->value, 0.0, 1e9) : 0;
}

/// A face shines in its texture's colour, by its area and the inverse square of the distance.
void add_glow(const Scene& scene, const Polygon& polygon, const Albedo& albedo, std::vector<Emitter>& emitters) {
    // ericw-tools scales Quake 2's faces by 0.65, and gives that game twice Quake's `_range`.
    constexpr double usual_scale = 0.65, range = 2, inverse_square_unit = 128 * 128, least_distance = 16;
    const double glow = glow_of(scene, polygon);
    if (glow <= 0)
        return;
    const bool is_sky = polygon.look == Look::sky;
    const double scale =
        game::light_number(world_of(scene), is_sky ? "surflightskyscale" : "surflightscale", usual_scale);
    for (const geometry::Winding& tile : tiles_of(polygon, is_sky ? 256 : 64)) {
        const double area = geometry::area(tile);
        emitters.push_back({.lamp = {.position = geometry::middle(tile) + polygon.normal,
                                     .color = albedo.mean_color(polygon.material),
                                     .strength = glow * area * scale * range / inverse_square_unit / (is_sky ? 2 : 1),
                                     .falloff = Falloff::inverse_square,
                                     .nearest = std::max(least_distance, std::sqrt(area) / 2),
                                     .angle_scale = is_sky ? 1 : 0.5},
                            .facing = is_sky ? std::nullopt : std::optional(polygon.normal)});
    }
}

}  // namespace

std::vector<Emitter> emitters_of(const Scene& scene, const game::LightSources& sources, const Albedo& albedo,
                                 const Walls& walls) {
    std::vector<Emitter> emitters;
    for (const game::LampTemplate& surface : sources.templates)
        for (const Polygon& polygon : scene.mesh.polygons)
            if (equal_ignoring_case(scene.materials[polygon.material].name, surface.texture))
                add_copies(surface, polygon, emitters);
    for (const Polygon& polygon : scene.mesh.polygons)
        add_glow(scene, polygon, albedo, emitters);
    std::erase_if(emitters, [&](const Emitter& emitter) { return walls.holds(emitter.lamp.position); });

    for (const Lamp& lamp : sources.lamps)
        emitters.push_back(emitter_for(lamp));
    std::erase_if(emitters,
                  [](const Emitter& emitter) { return emitter.lamp.starts_off || emitter.lamp.strength == 0; });
    return emitters;
}

double glow_of(const Scene& scene, const Polygon& polygon) {
    if (polygon.brush == none)
        return 0;
    for (const BrushFace& face : scene.brushes[polygon.brush].faces) {
        const auto plane = face_glow(face) > 0 ? geometry::plane_through(face.points) : std::nullopt;
        if (plane && dot(plane->normal, polygon.normal) > geometry::tolerance::parallel_cosine)
            return face_glow(face);
    }
    return 0;
}

bool has_glowing_faces(const Scene& scene) {
    return std::ranges::any_of(scene.brushes, [](const Brush& brush) {
        return std::ranges::any_of(brush.faces, [](const BrushFace& face) { return face_glow(face) > 0; });
    });
}

double emitted_strength(const Emitter& emitter, const Vec3& direction, double distance) {
    const double strength = game::strength_at(emitter.lamp, distance);
    if (emitter.facing) {
        const double cosine = dot(*emitter.facing, direction);
        return cosine > 0 ? strength * (1 + cosine) / 2 : 0;
    }
    const double cosine = emitter.lamp.beam ? dot(*emitter.lamp.beam, direction) : 1;
    if (cosine >= emitter.inner_cosine)
        return strength;
    return cosine > emitter.outer_cosine
               ? strength * (cosine - emitter.outer_cosine) / (emitter.inner_cosine - emitter.outer_cosine)
               : 0;
}

}  // namespace levelc::passes
