// The total at a sample is its direct light plus its bounces, each darkened by dirt, and never less than its minimum.
// A bounce gathers, along the rays that also found the dirt, what the samples at their ends got from the bounce before.
// Every pass over the lattices reads only what earlier passes wrote, so the number of threads changes nothing.
#include "framework/passes/light/illumination.hpp"

#include "framework/game/shades.hpp"
#include "framework/passes/light/blend.hpp"
#include "framework/passes/light/surroundings.hpp"
#include "framework/passes/mesh/outline.hpp"

#include <levelc/contract.hpp>
#include <levelc/geometry/normals.hpp>

#include <numeric>

namespace levelc::passes {
namespace {

/// Light, and as much of it as may bounce.
struct Tally {
    Vec3 all{}, bouncing{};

    Tally operator+(const Tally& other) const { return {all + other.all, bouncing + other.bouncing}; }
    Tally operator*(double factor) const { return {all * factor, bouncing * factor}; }
};

/// What is known of a lattice's samples so far.
struct LatticeLight {
    std::vector<const FaceKeys*> keys{};
    Surroundings around{};
    std::vector<Tally> totals{};  // `bouncing` is that of the latest pass alone
    std::vector<Vec3> minima{};
};

/// Faces of several entities are merged into one polygon, so it is the brush under a sample that says whose it is.
std::vector<const FaceKeys*> keys_of_samples(const LitWorld& world, const Polygon& polygon, const Lattice& lattice,
                                             bool entities_differ) {
    constexpr double depth = 0.05;
    std::vector<const FaceKeys*> keys(lattice.samples.size(), &world.keys.faces[polygon.entity]);
    if (!entities_differ || polygon.cell == none || polygon.brush == none)
        return keys;
    const Vec3 inwards = polygon.normal * -depth;
    each_tile(lattice, [&](Tile tile) {
        const NearbyWalls walls = world.walls.within(bounds_of(lattice, tile, inwards));
        for (const Index i : tile)
            if (const Hull* hull = walls.hull_at(lattice.samples[i].position + inwards))
                keys[i] = &world.keys.faces[hull->entity];
    });
    return keys;
}

bool static_entities_differ(const LitWorld& world) {
    const Vec3 usual = world.keys.minimum;
    for (std::size_t i = 0; i < world.keys.faces.size(); ++i)
        if (const FaceKeys& keys = world.keys.faces[i];
            world.scene.entities[i].role != Role::object &&
            (keys.minimum != usual || !keys.takes_dirt || !keys.reflects || keys.ignores_lights))
            return true;
    return false;
}

void take_arrival(const Arrival& arrival, const Vec3& normal, Index sample, std::span<Tally> estimates,
                  LatticeLight& light) {
    const Vec3 color = arrival.color * (arrival.is_dirty ? light.around.cleanness[sample] : 1);
    const Vec3 taken = color * incidence(arrival.towards, arrival.angle_scale, normal);
    Tally& tally = arrival.is_estimate ? estimates[sample] : light.totals[sample];
    if (arrival.is_minimum)
        light.minima[sample] = greater_of(light.minima[sample], color);
    else
        tally = tally + Tally{taken, taken * arrival.bounce_scale};
}

/// `normals` are those of the polygon's corners.
void add_direct_light(const LitWorld& world, const Polygon& polygon, std::span<const Vec3> normals,
                      const Lattice& lattice, const Vec3& own_glow, LatticeLight& light) {
    const DirectLight::Sources sources = world.direct.sources_for(polygon.cell, lattice.bounds, lattice.plane);
    const bool is_flat = std::ranges::all_of(normals, [&](const Vec3& normal) { return normal == polygon.normal; });
    const geometry::Winding outline = is_flat ? geometry::Winding() : outline_of(polygon);
    std::vector<Tally> estimates(lattice.samples.size());
    each_tile(lattice, [&](Tile tile) {
        thread_local auto& receivers = geometry::scratch<std::vector<Receiver>>();
        thread_local auto& arrivals = geometry::scratch<std::vector<Arrival>>();
        std::array<Index, geometry::most_rays_in_a_packet> receiving;
        receivers.clear();
        for (const Index i : tile) {
            const double cleanness = world.keys.minimum_is_dirty ? light.around.cleanness[i] : 1;
            light.minima[i] = greater_of(own_glow, light.keys[i]->minimum * cleanness);
            if (lattice.samples[i].area == 0 || light.keys[i]->ignores_lights)
                continue;
            const Vec3 ambient =
                world.keys.ambient + (light.around.from_sky.empty() ? Vec3{} : light.around.from_sky[i]);
            estimates[i] = {ambient, ambient};
            receiving[receivers.size()] = i;
            receivers.push_back(
                {lattice.samples[i].position, polygon.normal, polygon.normal * ray_lift, phase_of(lattice, i)});
        }
        if (!is_flat)
            each_blend(outline, receivers, &Receiver::position,
                       [&](Receiver& receiver, std::span<const double> weights) {
                           receiver.normal = normalized(blend_of(normals, weights));
                       });
        world.direct.find_arrivals(sources, receivers, arrivals);
        for (const Arrival& arrival : arrivals)
            take_arrival(arrival, receivers[arrival.receiver].normal, receiving[arrival.receiver], estimates, light);
    });
    smooth(lattice, estimates);
    for (std::size_t i = 0; i < estimates.size(); ++i)
        light.totals[i] = light.totals[i] + estimates[i];
}

/// Blurred, since a small bright spot would show as blotches wherever a ray happens to find it.
std::vector<Vec3> reflected_by(const LitWorld& world, const Lattice& lattice, const LatticeLight& light) {
    constexpr int blurs = 4;
    const BounceKeys& bounce = world.keys.bounce;
    const Vec3 albedo = mix(grey(127.0 / 255), raised(world.albedo.mean_color(lattice.material), bounce.reflect_gamma),
                            bounce.color_scale);
    std::vector<Vec3> reflected(lattice.samples.size());
    for (std::size_t i = 0; i < reflected.size(); ++i)
        if (light.keys[i]->reflects)
            reflected[i] = tinted(greater_of({}, light.totals[i].bouncing), albedo) * bounce.scale;
    for (int blur = 0; blur < blurs; ++blur)
        smooth(lattice, reflected);
    return reflected;
}

void add_bounce(const LitWorld& world, const Lattice& lattice, const SampleColors& reflected, LatticeLight& light) {
    std::vector<Vec3> gathered(lattice.samples.size());
    for (std::size_t i = 0; i < gathered.size(); ++i)
        for (const Glimpse& glimpse : light.around.glimpses[i])
            gathered[i] += reflected[glimpse.sample] * glimpse.share;
    smooth(lattice, gathered);
    for (std::size_t i = 0; i < gathered.size(); ++i) {
        const double cleanness = is_dirty(world.keys.dirt, {}) ? light.around.cleanness[i] : 1;
        const Vec3 color = light.keys[i]->ignores_lights ? Vec3{} : gathered[i] * cleanness;
        light.totals[i] = {light.totals[i].all + color, color};
    }
}

std::vector<LatticeLight> direct_light_of(const LitWorld& world, std::span<const Lattice> lattices,
                                          const GlimpseFinder& finder, Run& run) {
    const std::vector<Polygon>& polygons = world.scene.mesh.polygons;
    const std::vector<Vec3> normals = geometry::corner_normals(polygons, geometry::smoothing_of(world.scene, polygons));
    const std::vector<std::size_t> first_corners = first_corners_of(polygons);
    const bool looks_around = world.keys.bounce.count > 0 || world.keys.minimum_is_dirty || world.direct.takes_dirt() ||
                              world.has_glowing_sky;
    const bool entities_differ = static_entities_differ(world);

    // Cell by cell, so that what the rays meet stays in the cache.
    std::vector<Index> order(lattices.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](Index i) { return polygons[i].cell; });

    std::vector<LatticeLight> lights(lattices.size());
    parallel_with_progress(lattices.size(), "light", run, [&](std::size_t place) {
        const Index i = order[place];
        const std::size_t count = lattices[i].samples.size();
        if (count == 0)
            return;
        LatticeLight& light = lights[i] = {.keys = keys_of_samples(world, polygons[i], lattices[i], entities_differ),
                                           .totals = std::vector<Tally>(count),
                                           .minima = std::vector<Vec3>(count)};
        if (looks_around)
            light.around = surroundings_of(lattices[i], finder, world);
        light.around.cleanness.resize(count, 1);
        for (std::size_t k = 0; k < count; ++k)
            if (!light.keys[k]->takes_dirt)
                light.around.cleanness[k] = 1;
        add_direct_light(world, polygons[i], std::span(normals).subspan(first_corners[i], polygons[i].corners.size()),
                         lattices[i], world.glows[i].own, light);
    });
    return lights;
}

}  // namespace

SampleColors illuminate(const LitWorld& world, std::span<Lattice> lattices, const GlimpseFinder& finder, Run& run) {
    LEVELC_ASSERT(!lattices.empty() && lattices.size() == world.scene.mesh.polygons.size());
    std::vector<LatticeLight> lights = direct_light_of(world, lattices, finder, run);

    const std::size_t sample_count = lattices.back().first_sample + lattices.back().samples.size();
    SampleColors all_reflected(world.keys.bounce.count > 0 ? sample_count : 0), reflected(all_reflected.size());
    for (int bounce = 0; bounce < world.keys.bounce.count; ++bounce) {
        parallel_with_progress(lattices.size(), "bounce", run, [&](std::size_t i) {
            Index sample = lattices[i].first_sample;
            for (const Vec3& color : reflected_by(world, lattices[i], lights[i])) {
                reflected[sample] = color;
                all_reflected[sample++] += color;
            }
        });
        parallel_with_progress(lattices.size(), "bounce", run,
                               [&](std::size_t i) { add_bounce(world, lattices[i], reflected, lights[i]); });
    }
    parallel_for(lattices.size(), run.jobs, 256, [&](std::size_t i) {
        const LatticeLight light = std::move(lights[i]);
        for (std::size_t k = 0; k < lattices[i].samples.size(); ++k)
            lattices[i].samples[k].factor = factor_for(world.keys, greater_of(light.minima[k], light.totals[k].all));
    });
    return all_reflected;
}

}  // namespace levelc::passes
