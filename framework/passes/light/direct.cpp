#include "framework/passes/light/direct.hpp"

#include "framework/game/shades.hpp"
#include "framework/geometry/lanes.hpp"
#include "framework/geometry/scratch.hpp"
#include "framework/passes/light/directions.hpp"

#include <levelc/contract.hpp>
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

/// Beyond it, an emitter is too faint to count. Every falloff only falls, so bisection finds it.
double useful_reach_of(const Emitter& emitter, double gain) {
    const auto counts_at = [&](double distance) {
        return std::abs(game::strength_at(emitter.lamp, distance)) * gain >= faintest_lamp;
    };
    double near = 0, far = 4 * geometry::tolerance::world_extent;
    if (counts_at(far))
        return emitter.reach;
    while (far - near > 1)
        (counts_at((near + far) / 2) ? near : far) = (near + far) / 2;
    return std::min(far, emitter.reach);
}

double share_taken(const Vec3& towards, double angle_scale, const Receiver& receiver) {
    return receiver.normal == Vec3{} ? 1 : incidence(towards, angle_scale, receiver.normal);
}

}  // namespace

DirectLight::DirectLight(const Scene& scene, const game::LightSources& lights, const LightKeys& keys,
                         std::vector<Emitter> emitters, const Shadows& shadows)
    : keys_(keys), shadows_(shadows), emitters_(std::move(emitters)), emitters_by_cell_(scene.cells.size() + 1) {
    for (Index lamp = 0; lamp < emitters_.size(); ++lamp) {
        const double reach = useful_reach_of(emitters_[lamp], 2 * keys.range * keys.brightness);
        spheres_.push_back({emitters_[lamp].lamp.position, reach * reach});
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
        share_out(rays_of(sun, keys.dirt));
    for (const game::Dome& dome : lights.domes)
        share_out(rays_of(dome, keys.dirt));
}

void DirectLight::share_out(std::vector<Arrival> rays) {
    const bool is_estimate = rays.size() > 1;
    const double weight = is_estimate ? phase_count / static_cast<double>(rays.size()) : 1;
    for (std::size_t i = 0; i < rays.size(); ++i) {
        rays[i].color = rays[i].color * weight;
        rays[i].is_estimate = is_estimate;
        sky_rays_.push_back({rays[i], i % phase_count});
    }
}

DirectLight::Sources DirectLight::sources_for(Index cell, const Box& bounds, const std::optional<Plane>& plane) const {
    const std::vector<Index>& in_sight = cell != none ? emitters_by_cell_[cell] : emitters_by_cell_.back();
    const Plane front = plane.value_or(Plane{{}, -1});
    const Vec3 middle = centre(bounds), half = bounds.max - middle;
    Sources sources{.emitters = std::vector<const Emitter*>(in_sight.size()), .sky = shadows_.may_see_sky(cell)};
    std::size_t count = 0;
    for (const Index index : in_sight) {  // without a branch, which would often be guessed wrong
        const auto& [position, squared_reach] = spheres_[index];
        const Vec3 way = position - middle, beyond = Vec3{std::abs(way.x), std::abs(way.y), std::abs(way.z)} - half;
        const Vec3 gap = (beyond + Vec3{std::abs(beyond.x), std::abs(beyond.y), std::abs(beyond.z)}) * 0.5;
        sources.emitters[count] = &emitters_[index];
        count += static_cast<std::size_t>(height_above(front, position) > 0) &
                 static_cast<std::size_t>(dot(gap, gap) <= squared_reach);
    }
    sources.emitters.resize(count);
    return sources;
}

void DirectLight::find_arrivals(const Sources& sources, std::span<const Receiver> receivers,
                                std::vector<Arrival>& arrivals) const {
    LEVELC_ASSERT(receivers.size() <= geometry::most_rays_in_a_packet);
    arrivals.clear();
    add_lamps(sources, receivers, arrivals);
    if (!sources.sky)
        return;
    geometry::RaySet all = 0;
    std::array<geometry::RaySet, phase_count> of_phase{};
    for (std::size_t i = 0; i < receivers.size(); ++i)
        all |= of_phase[receivers[i].phase] |= 1U << i;
    for (const auto& [light, phase] : sky_rays_)
        if (const geometry::RaySet takers = light.is_estimate ? of_phase[phase] : all; takers != 0)
            add_sky(light, receivers, takers, arrivals);
}

bool DirectLight::takes_dirt() const {
    return std::ranges::any_of(emitters_,
                               [&](const Emitter& emitter) { return is_dirty(keys_.dirt, emitter.lamp.dirt); }) ||
           std::ranges::any_of(sky_rays_, [](const SkyRay& ray) { return ray.arrival.is_dirty; });
}

/// Most lamps in sight are far away and faint. Their strengths are added up, and each time that the sum passes
/// `worth_a_ray`, the lamp that took it there stands for that much (systematic sampling). Each phase starts the sum
/// elsewhere, so they pick different lamps.
void DirectLight::add_lamps(const Sources& sources, std::span<const Receiver> receivers,
                            std::vector<Arrival>& arrivals) const {
    const double worth_a_ray = least_for_a_ray / std::max(2 * keys_.range * keys_.gamma, 1.0);
    thread_local auto& rays = geometry::scratch<std::vector<geometry::Ray>>();
    thread_local auto& unshadowed = geometry::scratch<std::vector<Arrival>>();  // what each ray would bring
    std::array<double, geometry::most_rays_in_a_packet> faint_sums;
    for (std::size_t i = 0; i < receivers.size(); ++i)
        faint_sums[i] = worth_a_ray * middle_of_part(receivers[i].phase, phase_count);
    for (const Emitter* emitter : sources.emitters) {
        const Lamp& lamp = emitter->lamp;
        const bool is_minimum = lamp.falloff == Falloff::minimum;
        rays.clear();
        unshadowed.clear();
        for (Index i = 0; i < receivers.size(); ++i) {
            const Receiver& receiver = receivers[i];
            const double distance = length(lamp.position - receiver.position);
            const Vec3 towards = (lamp.position - receiver.position) * (1 / std::max(distance, 1e-9));
            double strength = emitted_strength(*emitter, -towards, distance);
            const double taken =
                std::abs(strength) * (is_minimum ? 1 : share_taken(towards, lamp.angle_scale, receiver));
            if (!(taken > 0))
                continue;
            const bool is_estimate = !is_minimum && taken < worth_a_ray;
            if (is_estimate) {
                faint_sums[i] += taken;
                if (faint_sums[i] < worth_a_ray)
                    continue;
                faint_sums[i] -= worth_a_ray;
                strength *= worth_a_ray / taken;
            }
            // The ray stops short, since lights are often placed right on a surface.
            const Vec3 start = receiver.position + receiver.lift;
            rays.push_back({start, lamp.position - towards * ray_lift - start, 1});
            unshadowed.push_back({lamp.color * strength, towards, lamp.angle_scale, lamp.bounce_scale,
                                  is_dirty(keys_.dirt, lamp.dirt), is_minimum, is_estimate, i});
        }
        if (!rays.empty())
            shadows_.pass(rays, geometry::all_rays, [&](std::size_t k, double share) {
                arrivals.emplace_back(unshadowed[k]).color = unshadowed[k].color * share;
            });
    }
}

void DirectLight::add_sky(const Arrival& light, std::span<const Receiver> receivers, geometry::RaySet takers,
                          std::vector<Arrival>& arrivals) const {
    thread_local auto& rays = geometry::scratch<std::vector<geometry::Ray>>();
    std::array<Index, geometry::most_rays_in_a_packet> facing;
    rays.clear();
    geometry::each_lane(takers, [&](std::size_t i) {
        const Receiver& receiver = receivers[i];
        if (share_taken(light.towards, light.angle_scale, receiver) > 0) {
            facing[rays.size()] = static_cast<Index>(i);
            rays.push_back({receiver.position + receiver.lift, light.towards});
        }
    });
    if (const geometry::RaySet skyward = rays.empty() ? 0 : shadows_.aim_at_sky(rays); skyward != 0) {
        shadows_.pass(rays, skyward, [&](std::size_t k, double share) {
            Arrival& arrival = arrivals.emplace_back(light);
            arrival.color = arrival.color * share;
            arrival.receiver = facing[k];
        });
    }
}

}  // namespace levelc::passes
