#include "framework/passes/light/glows.hpp"

#include "framework/game/light_keys.hpp"
#include "framework/game/shades.hpp"
#include "framework/passes/mesh/outline.hpp"

#include <levelc/context.hpp>
#include <levelc/entity.hpp>
#include <levelc/geometry/plane.hpp>

namespace levelc::passes {
namespace {

double flag_value_of(const Scene& scene, const Polygon& polygon) {
    constexpr std::uint32_t quake2_light_flag = 1;
    if (polygon.brush == none)
        return 0;
    for (const BrushFace& face : scene.brushes[polygon.brush].faces) {
        const bool shines = face.flags && (face.flags->surface & quake2_light_flag) != 0 && face.flags->value > 0;
        const auto plane = shines ? geometry::plane_through(face.points) : std::nullopt;
        if (plane && dot(plane->normal, polygon.normal) > geometry::tolerance::parallel_cosine)
            return std::min(face.flags->value, game::largest_light_number);
    }
    return 0;
}

/// How far the entity of a texture light is from a polygon; nothing if its keys leave that polygon out.
std::optional<double> distance_from(const Entity& entity, const Polygon& polygon, const Scene& scene) {
    const Vec3 way = vector_of(entity, "origin").value_or(Vec3{}) - geometry::middle(outline_of(polygon));
    const Entity& owner = scene.entities[polygon.entity];
    const auto allows = [&](std::string_view key, std::string_view own) {
        return game::light_key(entity, key).empty() || game::light_key(entity, key) == own;
    };
    const bool fits =
        length(way) <= game::light_number(entity, "frange", game::largest_light_number) &&
        std::abs(dot(way, polygon.normal)) <= game::light_number(entity, "fdist", game::largest_light_number) &&
        allows("fclass", is_static(owner) ? "worldspawn" : base_class(owner)) &&
        allows("fname", text_of(owner, "targetname"));
    return fits ? std::optional(length(way)) : std::nullopt;
}

const game::TextureLight* light_for(const Polygon& polygon, std::span<const game::TextureLight* const> of_texture,
                                    const Scene& scene) {
    const game::TextureLight* chosen = nullptr;
    double nearest = Box::far;
    for (const game::TextureLight* light : of_texture) {
        const std::optional<double> distance =
            light->entity != none ? distance_from(scene.entities[light->entity], polygon, scene) : Box::far;
        if (distance && *distance <= nearest) {
            nearest = *distance;
            chosen = light;
        }
    }
    return chosen;
}

/// Where the light of one of the compiler's triangles has faded to the cutoff, taking the triangle for a disc. The
/// compiler halves a face until it is short enough, which leaves about half the area of the largest square.
double reach_of(const game::TextureLight& light, const Polygon& polygon) {
    constexpr double least_reach = 100;
    if (light.cutoff <= 0)
        return Box::far;
    const double area = std::min(geometry::area(outline_of(polygon)), light.longest_side * light.longest_side / 2) / 2;
    return std::max(least_reach, std::sqrt(area / std::numbers::pi * peak_of(light.radiance) / light.cutoff));
}

}  // namespace

std::vector<Glow> glows_of(const Scene& scene, const game::LightSources& sources, const Albedo& albedo) {
    const game::LightModel& model = sources.model;
    std::vector<std::vector<const game::TextureLight*>> by_material(scene.materials.size());
    for (std::size_t i = 0; i < by_material.size(); ++i)
        for (const game::TextureLight& light : sources.texture_lights)
            if (equal_ignoring_case(light.texture, scene.materials[i].name) ||
                equal_ignoring_case(light.texture, file_name_of(scene.materials[i].name)))
                by_material[i].push_back(&light);

    std::vector<Glow> glows;
    glows.reserve(scene.mesh.polygons.size());
    for (const Polygon& polygon : scene.mesh.polygons) {
        Glow& glow = glows.emplace_back();
        glow.flag_value = model.flag_glow > 0 ? flag_value_of(scene, polygon) : 0;
        glow.light = polygon.drawn ? light_for(polygon, by_material[polygon.material], scene) : nullptr;
        if (glow.flag_value > 0) {
            glow.own = grey(128 / model.range);
        } else if (glow.light != nullptr && glow.light->tinted) {
            const Vec3 tint = raised(albedo.mean_color(polygon.material), model.reflect_gamma) * model.texture_glow;
            glow.radiance = tinted(glow.light->radiance, tint);
            glow.own = glow.light->radiance;
        } else if (glow.light != nullptr) {
            glow.radiance = glow.light->radiance;
            glow.reach = reach_of(*glow.light, polygon);
            glow.own = glow.radiance * glow.light->backsplash;
        }
    }
    return glows;
}

}  // namespace levelc::passes
