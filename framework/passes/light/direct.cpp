#include "framework/passes/light/direct.hpp"

#include "framework/game/shades.hpp"
#include "framework/passes/light/directions.hpp"

#include <levelc/geometry/plane.hpp>
#include <levelc/geometry/views.hpp>

namespace levelc::passes {
namespace {

/// Out of 256, which leaves a texture unchanged. A lamp that gives less than the first is left out. Those that
/// give less than the second share their rays.
constexpr double faintest_lamp = 0.05, least_for_a_ray = 4;

std::vector<Arrival> rays_of(const Sun& sun, const DirtKeys& dirt) {
    const std::vector<Vec2> disc = sun.penumbra > 0 ? spread_over_disc(3 * phase_count) : std::vector(1, Vec2{});
    const geometry::Basis basis = geometry::basis_of(sun.direction);
    const double radius = std::tan(radians(std::clamp(sun.penumbra, 0.0, 80.0)));
    std::vector<Arrival> rays;
    rays.reserve(disc.size());
    for (const Vec2& point : disc)
        rays.push_back({.color = sun.color * sun.strength,
                        .towards = normalized((basis.right * point.x + basis.up * point.y) * radius - sun.direction),
                        .angle_scale = sun.angle_scale,
                        .is_dirty = is_dirty(dirt, sun.dirt)});
    return rays;
}

/// As in ericw-tools, a dome's light is shared evenly among the heights from the horizon up to 75 degrees.
std::vector<Arrival> rays_of(const game::Dome& dome, const DirtKeys& dirt) {
    std::vector<Arrival> rays;
    for (const Vec3& direction : spread_by_angle(12 * phase_count, 15, 90))
        rays.push_back({.color = dome.color,
                        .towards = dome.from_below ? -direction : direction,
                        .angle_scale = dome.angle_scale,
                        .is_dirty = is_dirty(dirt, dome.dirt)});
    return rays;
}

double share_taken(const Vec3& towards, double angle_scale, const Receiver& receiver) {
    return receiver.normal == Vec3{} ? 1 : incidence(towards, angle_scale, receiver.normal);
}

}  // namespace

DirectLight::DirectLight(const Scene& scene, const game::LightSources& lights, const LightKeys& keys,
                         std::vector<Emitter> emitters, const Shadows& shadows)
    : keys_(keys), shadows_(shadows), emitters_(std::move(emitters)), emitters_by_cell_(scene.cells.size() + 1) {
    for (Index lamp = 0; lamp < emitters_.size(); ++lamp) {
        // One inside a wall, or on it, may still shine through faces that were removed.
        if (const Index cell = geometry::cell_at(scene.cell_tree, emitters_[lamp].lamp.position); cell != none) {
            for (const Index seen : scene.cells[cell].visible)
                emitters_by_cell_[seen].push_back(lamp);
            emitters_by_cell_.back().push_back(lamp);
        } else {
            for (std::vector<Index>& of_cell : emitters_by_cell_)
                of_cell.push_back(lamp);
        }
    }
    for (const Sun& sun : lights.suns)
        sky_lights_.push_back(rays_of(sun, keys.dirt));
    for (const game::Dome& dome : lights.domes)
        sky_lights_.push_back(rays_of(dome, keys.dirt));
}

DirectLight::Sources DirectLight::sources_for(Index cell, const Box& bounds, const std::optional<Plane>& plane) const {
    const double gain = 2 * keys_.range * keys_.brightness;
    Sources sources{.sky = shadows_.may_see_sky(cell)};
    for (const Index index : cell != none ? emitters_by_cell_[cell] : emitters_by_cell_.back()) {
        const Lamp& lamp = emitters_[index].lamp;
        const double gap = length(greater_of(greater_of(bounds.min - lamp.position, lamp.position - bounds.max), {}));
        if ((!plane || height_above(*plane, lamp.position) > 0) && gap <= emitters_[index].reach &&
            std::abs(game::strength_at(lamp, gap)) * gain >= faintest_lamp)
            sources.emitters.push_back(&emitters_[index]);
    }
    return sources;
}

void DirectLight::find_arrivals(const Sources& sources, const Receiver& receiver,
                                std::vector<Arrival>& arrivals) const {
    arrivals.clear();
    add_lamps(sources, receiver, arrivals);
    if (sources.sky)
        add_sky(receiver, arrivals);
}

bool DirectLight::takes_dirt() const {
    return std::ranges::any_of(emitters_,
                               [&](const Emitter& emitter) { return is_dirty(keys_.dirt, emitter.lamp.dirt); }) ||
           std::ranges::any_of(sky_lights_, [](const auto& rays) { return rays[0].is_dirty; });
}

/// Most lamps in sight are far away and faint. Their strengths are added up, and each time that the sum passes
/// `worth_a_ray`, the lamp that took it there stands for that much (systematic sampling). Each phase starts the sum
/// elsewhere, so they pick different lamps.
void DirectLight::add_lamps(const Sources& sources, const Receiver& receiver, std::vector<Arrival>& arrivals) const {
    const Vec3 start = receiver.position + receiver.lift;
    const double worth_a_ray = least_for_a_ray / std::max(2 * keys_.range * keys_.gamma, 1.0);
    double faint_sum = worth_a_ray * middle_of_part(receiver.phase, phase_count);
    for (const Emitter* emitter : sources.emitters) {
        const Lamp& lamp = emitter->lamp;
        const double distance = length(lamp.position - receiver.position);
        const Vec3 towards = (lamp.position - receiver.position) * (1 / std::max(distance, 1e-9));
        const bool is_minimum = lamp.falloff == Falloff::minimum;
        double strength = emitted_strength(*emitter, -towards, distance);
        const double taken = std::abs(strength) * (is_minimum ? 1 : share_taken(towards, lamp.angle_scale, receiver));
        if (!(taken > 0))
            continue;
        const bool is_estimate = !is_minimum && taken < worth_a_ray;
        if (is_estimate) {
            faint_sum += taken;
            if (faint_sum < worth_a_ray)
                continue;
            faint_sum -= worth_a_ray;
            strength *= worth_a_ray / taken;
        }
        // The ray stops short, since lights are often placed right on a surface.
        if (const double share = shadows_.passes_between(start, lamp.position - towards * ray_lift); share > 0)
            arrivals.push_back({lamp.color * (strength * share), towards, lamp.angle_scale, lamp.bounce_scale,
                                is_dirty(keys_.dirt, lamp.dirt), is_minimum, is_estimate});
    }
}

void DirectLight::add_sky(const Receiver& receiver, std::vector<Arrival>& arrivals) const {
    for (const std::vector<Arrival>& rays : sky_lights_) {
        const bool is_estimate = rays.size() > 1;
        const std::size_t stride = is_estimate ? phase_count : 1;
        const double weight = static_cast<double>(stride) / static_cast<double>(rays.size());
        for (std::size_t i = is_estimate ? receiver.phase : 0; i < rays.size(); i += stride) {
            if (share_taken(rays[i].towards, rays[i].angle_scale, receiver) <= 0)
                continue;
            if (const double share = shadows_.passes_from_sky(receiver.position + receiver.lift, rays[i].towards);
                share > 0) {
                Arrival& arrival = arrivals.emplace_back(rays[i]);
                arrival.color = arrival.color * (share * weight);
                arrival.is_estimate = is_estimate;
            }
        }
    }
}

}  // namespace levelc::passes
