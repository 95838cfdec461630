#include "framework/passes/light/lighting.hpp"

#include <levelc/entity.hpp>
#include <levelc/geometry/plane.hpp>
#include <levelc/geometry/views.hpp>

#include "framework/passes/mesh/outline.hpp"

namespace levelc::passes {
namespace {

using geometry::Falloff;
using geometry::Light;

/// Rays start this far off a polygon and this far inside its outline, clear of the walls that meet it.
constexpr double probe_height = 0.5, probe_inset = 1;

/// Out of 255. A light that adds less is left out.
constexpr double faintest_light = 0.25;

Vec3 greater_of(const Vec3& a, const Vec3& b) { return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)}; }

double by_incidence(double cosine, double angle_scale) {
    return cosine > 0 ? 1 - angle_scale + angle_scale * cosine : 0;
}

/// `direction` leads from the light.
double by_cone(const Light& light, const Vec3& direction) {
    if (!light.beam)
        return 1;
    const double cosine = dot(*light.beam, direction);
    const double outer = std::cos(radians(light.outer_cone / 2)), inner = std::cos(radians(light.inner_cone / 2));
    return cosine >= inner ? 1 : cosine <= outer ? 0 : (cosine - outer) / (inner - outer);
}

/// One copy of the light in front of each patch of a polygon.
void spread_over(const Polygon& polygon, Light light, std::vector<Light>& lights) {
    const geometry::Winding whole = outline_of(polygon);
    const double patch_size = std::max(128.0, geometry::perimeter(whole) / 32);
    for (std::vector<geometry::Winding> pending(1, whole); !pending.empty();) {
        const geometry::Winding patch = std::move(pending.back());
        pending.pop_back();
        const Box box = geometry::bounds_of(patch);
        const std::size_t axis = geometry::major_axis(box.max - box.min);
        if ((box.max - box.min)[axis] <= patch_size) {
            light.position = geometry::middle(patch) + polygon.normal * 2;
            lights.push_back(light);
            continue;
        }
        Plane halving{.distance = centre(box)[axis]};
        halving.normal[axis] = 1;
        pending.resize(pending.size() + 2);
        geometry::split(patch, halving, pending[pending.size() - 2], pending.back());
    }
}

std::vector<Light> burning_lights(const Scene& scene) {
    std::vector<Light> lights = geometry::lights_of(scene);
    for (const geometry::SurfaceLight& surface : geometry::surface_lights_of(scene))
        for (const Polygon& polygon : scene.mesh.polygons)
            if (equal_ignoring_case(scene.materials[polygon.material].name, surface.texture))
                spread_over(polygon, surface.light, lights);
    std::erase_if(lights, [](const Light& light) { return light.starts_off; });
    return lights;
}

std::vector<Box> boxes_that_bury(const Scene& scene) {
    std::vector<Box> boxes;
    for (const Hull& hull : scene.hulls) {
        const auto hides = [&](const BrushFace& face) { return scene.materials[face.material].surface.hides; };
        const bool buries = hull.contents == Contents::solid && is_static(scene.entities[hull.entity]) &&
                            std::ranges::all_of(scene.brushes[hull.brush].faces, hides);
        boxes.push_back(buries ? hull.bounds : Box{});
    }
    return boxes;
}

/// Spread evenly over the upper half of the sphere, along a golden spiral.
std::array<Vec3, 16> dome_directions() {
    std::array<Vec3, 16> directions;
    for (double i = 0; Vec3 & direction : directions) {
        const double z = (i + 0.5) / directions.size(), turn = radians(137.508 * i++);
        direction = {std::sqrt(1 - z * z) * std::cos(turn), std::sqrt(1 - z * z) * std::sin(turn), z};
    }
    return directions;
}

}  // namespace

bool has_light(const Scene& scene) {
    const geometry::Ambience ambience = geometry::ambience_of(scene);
    return !geometry::lights_of(scene).empty() || !geometry::surface_lights_of(scene).empty() ||
           geometry::sun_of(scene) || ambience.minimum != Vec3{} || ambience.sky_dome != Vec3{};
}

bool takes_light(const Scene& scene, const Polygon& polygon) {
    return polygon.drawn && polygon.look != Look::sky &&
           scene.materials[polygon.material].surface.contents != Contents::liquid;
}

Lighting::Lighting(const Scene& scene, const LightOptions& options)
    : scene_(scene),
      lights_(burning_lights(scene)),
      sun_(geometry::sun_of(scene)),
      ambience_(geometry::ambience_of(scene)),
      gain_(ambience_.range * options.brightness * 255 / 128),
      darkest_(options.minimum),
      blockers_(scene.mesh.polygons,
                [&](const Polygon& polygon) {
                    const bool is_wall = polygon.look == Look::opaque && takes_light(scene, polygon);
                    return polygon.cell != none && (is_wall || polygon.look == Look::sky);
                }),
      solids_(boxes_that_bury(scene)),
      lights_by_cell_(scene.cells.size() + 1),
      sky_by_cell_(scene.cells.size()) {
    for (Index light = 0; light < lights_.size(); ++light) {
        // One inside a wall, or on it, may still shine through faces that were removed.
        if (const Index cell = geometry::cell_at(scene.cell_tree, lights_[light].position); cell != none) {
            for (const Index seen : scene.cells[cell].visible)
                lights_by_cell_[seen].push_back(light);
            lights_by_cell_.back().push_back(light);
        } else {
            for (std::vector<Index>& lights : lights_by_cell_)
                lights.push_back(light);
        }
    }

    std::vector<bool> has_sky(scene.cells.size());
    for (const Polygon& polygon : scene.mesh.polygons) {
        is_sky_.push_back(polygon.look == Look::sky);
        if (is_sky_.back() && polygon.cell != none)
            has_sky[polygon.cell] = true;
    }
    for (std::size_t cell = 0; cell < has_sky.size(); ++cell)
        sky_by_cell_[cell] = std::ranges::any_of(scene.cells[cell].visible, [&](Index seen) { return has_sky[seen]; });
}

Lighting::Receiver Lighting::receiver_for(const Polygon& polygon) const {
    const geometry::Winding outline = outline_of(polygon);
    const Box box = geometry::bounds_of(outline);
    Receiver receiver{polygon.normal, geometry::middle(outline)};
    for (const Index index : polygon.cell != none ? lights_by_cell_[polygon.cell] : lights_by_cell_.back()) {
        const Light& light = lights_[index];
        const double gap = length(greater_of(greater_of(box.min - light.position, light.position - box.max), {}));
        if (dot(light.position - receiver.middle, polygon.normal) > 0 &&
            std::abs(geometry::strength_at(light, gap)) * gain_ >= faintest_light)
            receiver.lights.push_back(&light);
    }
    return receiver;
}

std::optional<Vec3> Lighting::color_at(const Receiver& receiver, const Vec3& point) const {
    const Vec3 inward = receiver.middle - point;
    const Vec3 probe =
        point + normalized(inward) * std::min(probe_inset, length(inward)) + receiver.normal * probe_height;
    if (is_buried(probe))
        return std::nullopt;

    Vec3 total = daylight(probe, receiver.normal), minimum = ambience_.minimum;
    for (const Light* light : receiver.lights) {
        const double distance = length(light->position - point);
        double strength = geometry::strength_at(*light, distance);
        if (strength != 0 && light->falloff != Falloff::minimum) {
            const Vec3 to_light = (light->position - point) / distance;
            strength *= by_incidence(dot(to_light, receiver.normal), light->angle_scale) * by_cone(*light, -to_light);
        }
        // The ray stops short, since lights are often placed right on a surface.
        if (!(std::abs(strength) * gain_ >= faintest_light) ||
            blockers_.is_blocked(probe, light->position + normalized(probe - light->position) * probe_height))
            continue;
        if (light->falloff == Falloff::minimum)
            minimum = greater_of(minimum, light->color * strength);
        else
            total += light->color * strength;
    }
    return shown(total, minimum);
}

Vec3 Lighting::color_near(const Receiver& receiver, const Vec3& corner, const Vec3& middle) const {
    for (const double way : {0.0, 1.0 / 32, 1.0 / 16, 0.125, 0.25, 0.375, 0.5, 0.75, 1.0, 1.25, 1.5})
        if (const auto color = color_at(receiver, mix(corner, middle, way)))
            return *color;
    return shown({}, ambience_.minimum);
}

bool Lighting::is_buried(const Vec3& point) const {
    bool buried = false;
    solids_.each_overlapping({point, point}, [&](Index hull) {
        buried = buried || std::ranges::all_of(scene_.hulls[hull].planes,
                                               [&](const Plane& plane) { return height_above(plane, point) <= 0; });
    });
    return buried;
}

bool Lighting::sees_sky(const Vec3& from, const Vec3& direction) const {
    const auto hit = blockers_.first_hit(from, direction);
    return hit && is_sky_[hit->polygon];
}

Vec3 Lighting::daylight(const Vec3& probe, const Vec3& normal) const {
    static const std::array dome = dome_directions();
    Vec3 total;
    if (const Index cell = geometry::cell_at(scene_.cell_tree, probe); cell != none && !sky_by_cell_[cell])
        return total;
    const auto add = [&](const Vec3& to_sky, const Vec3& color) {
        const double share = by_incidence(dot(to_sky, normal), ambience_.angle_scale);
        if (share > 0 && color != Vec3{} && sees_sky(probe, to_sky))
            total += color * share;
    };
    if (sun_)
        add(-sun_->direction, sun_->color * sun_->strength);
    for (const Vec3& direction : dome)
        add(direction, ambience_.sky_dome / dome.size());
    return total;
}

Vec3 Lighting::shown(const Vec3& total, const Vec3& minimum) const {
    const Vec3 color = greater_of(total, minimum) * gain_;
    const auto limited = [&](double channel) { return std::clamp(channel, darkest_, 255.0); };
    return {limited(color.x), limited(color.y), limited(color.z)};
}

}  // namespace levelc::passes
