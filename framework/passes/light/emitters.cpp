#include "framework/passes/light/emitters.hpp"

#include "framework/game/light_keys.hpp"
#include "framework/game/shades.hpp"
#include "framework/passes/mesh/outline.hpp"

#include <levelc/entity.hpp>
#include <levelc/geometry/plane.hpp>

namespace levelc::passes {
namespace {

/// An inverse square gives a lamp its own strength at a distance of 128.
constexpr double inverse_square_unit = 128 * 128;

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

/// A face with Quake 2's flag shines in its texture's colour, by its area and the inverse square of the distance.
void add_flagged_face(const Scene& scene, const Polygon& polygon, double value, const Vec3& color,
                      const game::LightModel& model, std::vector<Emitter>& emitters) {
    constexpr double least_distance = 16;
    const bool is_sky = polygon.look == Look::sky;
    const double scale =
        game::light_number(world_of(scene), is_sky ? "surflightskyscale" : "surflightscale", model.flag_glow);
    for (const geometry::Winding& tile : tiles_of(polygon, is_sky ? 256 : 64)) {
        const double area = geometry::area(tile);
        emitters.push_back({.lamp = {.position = geometry::middle(tile) + polygon.normal,
                                     .color = color,
                                     .strength = value * area * scale / inverse_square_unit / (is_sky ? 2 : 1),
                                     .falloff = Falloff::inverse_square,
                                     .nearest = std::max(least_distance, std::sqrt(area) / 2),
                                     .angle_scale = is_sky ? 1 : 0.5},
                            .facing = is_sky ? std::nullopt : std::optional(polygon.normal),
                            .sideways = 0.5});
    }
}

/// Each tile shines as a matt disc of its area would: by the cosines at both ends, over d^2 + r^2.
void add_radiant_face(const Polygon& polygon, const Glow& glow, double tile_size, const Walls& walls,
                      std::vector<Emitter>& emitters) {
    const game::TextureLight& light = *glow.light;
    const double peak = peak_of(glow.radiance);
    if (peak <= 0)
        return;
    for (const geometry::Winding& tile : tiles_of(polygon, tile_size)) {
        const double radius_squared = geometry::area(tile) / std::numbers::pi;
        Emitter emitter = emitter_for({.position = geometry::middle(tile) + polygon.normal,
                                       .color = glow.radiance / peak,
                                       .strength = peak * radius_squared / inverse_square_unit,
                                       .falloff = Falloff::inverse_square,
                                       .beam = polygon.normal,
                                       .outer_cone = light.outer_cone,
                                       .inner_cone = light.inner_cone,
                                       .angle_scale = 1});
        emitter.facing = polygon.normal;
        emitter.radius_squared = radius_squared;
        emitter.reach = glow.reach;
        if (walls.holds(emitter.lamp.position))
            continue;
        emitters.push_back(emitter);
        emitter.lamp.position += polygon.normal * light.backsplash_distance;
        emitter.lamp.strength *= light.backsplash;
        emitter.reach *= std::sqrt(light.backsplash);
        emitter.facing = emitter.lamp.beam = -polygon.normal;
        emitters.push_back(emitter);
    }
}

/// Every sample looks at every emitter in sight, so a level with a sea of lava gets larger tiles.
double tile_size_for(const Scene& scene, std::span<const Glow> glows) {
    constexpr double smallest = 64, most_tiles = 500;
    double area = 0;
    for (std::size_t i = 0; i < glows.size(); ++i)
        if (const Polygon& polygon = scene.mesh.polygons[i]; glows[i].light != nullptr && polygon.look != Look::sky)
            area += geometry::area(outline_of(polygon));
    return std::max(smallest, 1.5 * std::sqrt(area / most_tiles));
}

}  // namespace

std::vector<Emitter> emitters_of(const Scene& scene, const game::LightSources& sources, std::span<const Glow> glows,
                                 const Albedo& albedo, const Walls& walls) {
    std::vector<Emitter> emitters;
    for (const game::LampTemplate& surface : sources.templates)
        for (const Polygon& polygon : scene.mesh.polygons)
            if (equal_ignoring_case(scene.materials[polygon.material].name, surface.texture))
                add_copies(surface, polygon, emitters);
    const double tile_size = tile_size_for(scene, glows);
    for (std::size_t i = 0; i < glows.size(); ++i) {
        const Polygon& polygon = scene.mesh.polygons[i];
        if (glows[i].flag_value > 0)
            add_flagged_face(scene, polygon, glows[i].flag_value, albedo.mean_color(polygon.material), sources.model,
                             emitters);
        else if (glows[i].light != nullptr && !is_glowing_sky(polygon, glows[i]))
            add_radiant_face(polygon, glows[i], tile_size, walls, emitters);
    }
    std::erase_if(emitters, [&](const Emitter& emitter) { return walls.holds(emitter.lamp.position); });

    for (const Lamp& lamp : sources.lamps) {
        Emitter& emitter = emitters.emplace_back(emitter_for(lamp));
        if (lamp.falloff == Falloff::inverse_square && sources.model.cutoff > 0)
            emitter.reach = std::sqrt(std::abs(lamp.strength) * inverse_square_unit / sources.model.cutoff);
    }
    std::erase_if(emitters,
                  [](const Emitter& emitter) { return emitter.lamp.starts_off || emitter.lamp.strength == 0; });
    return emitters;
}

double emitted_strength(const Emitter& emitter, const Vec3& direction, double distance) {
    const double forwards = emitter.facing ? dot(*emitter.facing, direction) : 1;
    if (forwards <= 0 || distance > emitter.reach)
        return 0;
    if (emitter.radius_squared > 0)
        distance = std::sqrt(distance * distance + emitter.radius_squared);
    const double strength =
        game::strength_at(emitter.lamp, distance) * (emitter.sideways + (1 - emitter.sideways) * forwards);
    const double cosine = emitter.lamp.beam ? dot(*emitter.lamp.beam, direction) : 1;
    if (cosine >= emitter.inner_cosine)
        return strength;
    return cosine > emitter.outer_cosine
               ? strength * (cosine - emitter.outer_cosine) / (emitter.inner_cosine - emitter.outer_cosine)
               : 0;
}

}  // namespace levelc::passes
