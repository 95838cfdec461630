#include "framework/game/shades.hpp"
#include "framework/passes/light/auto_gamma.hpp"
#include "framework/passes/light/brought.hpp"
#include "framework/passes/light/illumination.hpp"
#include "framework/passes/light/light.hpp"
#include "framework/passes/light/probes.hpp"
#include "framework/passes/mesh/outline.hpp"

#include <levelc/entity.hpp>

namespace levelc::passes {
namespace {

// Not the seed of the frame budget's report, which would otherwise judge the very views that were provided for.
constexpr std::size_t planning_views = 3000;
constexpr std::uint64_t planning_seed = 0x11647;

/// The exposure takes the first few, and the cuts for light all of them.
std::size_t views_needed(const LightOptions& options) {
    const bool plans_cuts = options.max_cuts > 0 && options.target.frame_vertices > 0;
    return plans_cuts ? planning_views : options.target.gamma ? 0 : metered_views;
}

bool has_glowing_sky(const Scene& scene, std::span<const Glow> glows) {
    for (std::size_t i = 0; i < glows.size(); ++i)
        if (is_glowing_sky(scene.mesh.polygons[i], glows[i]))
            return true;
    return false;
}

/// Three samples across the smallest piece that a cut may leave, or one for two texels of a lightmap; or fewer in a
/// level that would take too many. A few huge polygons do not count in full, since their lattices are limited anyway.
double sample_step(const Scene& scene, const LightOptions& options) {
    constexpr double most_samples = 100000, most_samples_for_lightmaps = 2000000, largest_area = 2048.0 * 2048;
    double area = 0;
    for (const Polygon& polygon : scene.mesh.polygons)
        area += takes_light(scene, polygon) ? std::min(largest_area, geometry::area(outline_of(polygon))) : 0;
    if (options.target.light == LightForm::lightmaps && !keeps_own_light(scene, options))
        return std::max(2 * options.texel_size, std::sqrt(area / most_samples_for_lightmaps));
    return std::max(options.spacing / 3, std::sqrt(area / most_samples));
}

bool is_all_buried(const Lattice& lattice) {
    return std::ranges::none_of(lattice.samples, [](const Sample& sample) { return sample.area > 0; });
}

std::vector<Lattice> lay_lattices(const LitWorld& world, double step, Run& run) {
    const std::vector<Polygon>& polygons = world.scene.mesh.polygons;
    std::vector<Lattice> lattices(polygons.size());
    parallel_with_progress(polygons.size(), "light samples", run, [&](std::size_t i) {
        if (!takes_light(world.scene, polygons[i]))
            return;
        Lattice& lattice = lattices[i];
        // A closer look finds the thin strip that shows of a polygon which is nearly all hidden.
        for (const double attempt : {step, step / 4}) {
            lattice = lay_lattice(outline_of(polygons[i]), polygons[i].normal, attempt);
            avoid_walls(lattice, world.walls);
            if (!is_all_buried(lattice))
                break;
        }
        link_samples(lattice, world.shadows.walls());
        lattice.material = polygons[i].material;
        lattice.entity = polygons[i].entity;
    });
    for (Index count = 0; Lattice& lattice : lattices)
        lattice.first_sample = std::exchange(count, count + static_cast<Index>(lattice.samples.size()));
    return lattices;
}

/// A door's hidden faces show once it opens, so they get the mean light of its others. What stays hidden keeps its
/// minimum. Either way the samples count for next to nothing beside a neighbour's.
void light_buried_polygons(const Scene& scene, std::span<Lattice> lattices) {
    constexpr double token_area = 1e-6;
    std::vector<Sample> sums(scene.entities.size());
    for (const Lattice& lattice : lattices) {
        for (const Sample& sample : lattice.samples) {
            sums[lattice.entity].factor += sample.factor * sample.area;
            sums[lattice.entity].area += sample.area;
        }
    }
    for (Lattice& lattice : lattices) {
        if (lattice.samples.empty() || !is_all_buried(lattice))
            continue;
        const Sample& sum = sums[lattice.entity];
        for (Sample& sample : lattice.samples) {
            sample.area = token_area;
            if (!is_static(scene.entities[lattice.entity]) && sum.area > 0)
                sample.factor = sum.factor / sum.area;
        }
    }
}

void warn_if_all_black(std::span<const Lattice> lattices, Run& run) {
    double brightest = -1;
    for (const Lattice& lattice : lattices)
        for (const Sample& sample : lattice.samples)
            brightest = std::max(brightest, peak_of(sample.factor));
    if (brightest == 0)
        run.diagnostics.warn(
            run.input, "no-light",
            "no light reaches any face, so all are black; a light must stand near a face in open space, and "
            "sunlight needs a sky face (or set light.bake=false)");
}

/// A sample that no lit face is near counts as buried. A polygon with no such face at all is one that its game does
/// not light, or does not show.
void take_brought_light(const LitWorld& world, std::span<Lattice> lattices, Run& run) {
    const BroughtLight brought(world.scene);
    parallel_with_progress(lattices.size(), "light", run, [&](std::size_t i) {
        for (Sample& sample : lattices[i].samples) {
            const std::optional<Vec3> factor = brought.factor_at(sample.position, world.scene.mesh.polygons[i]);
            sample.factor = as_profile_asks(world.keys, factor.value_or(grey(1)));
            sample.area = factor ? sample.area : 0;
        }
    });
}

/// Sets the samples' factors, and returns the probes.
LightProbeGrid light_samples(const LitWorld& world, std::span<Lattice> lattices, bool is_brought, double probe_spacing,
                             Run& run) {
    const GlimpseFinder finder(lattices, world.keys.bounce.nearest);
    SampleColors reflected;
    if (is_brought)
        take_brought_light(world, lattices, run);
    else
        reflected = illuminate(world, lattices, finder, run);
    light_buried_polygons(world.scene, lattices);
    warn_if_all_black(lattices, run);
    run.finish("rays");
    return is_brought ? probe_walls(world, lattices, finder, probe_spacing, run)
                      : probe_light(world, finder, reflected, probe_spacing, run);
}

}  // namespace

bool keeps_own_light(const Scene& scene, const LightOptions& options) {
    return !scene.light.faces.empty() && !options.rebake;
}

bool has_light_to_bake(const Scene& scene, const game::LightSources& sources, const LightOptions& options) {
    const auto is_lit = [&](const Polygon& polygon) { return takes_light(scene, polygon); };
    const auto shines = [](const Glow& glow) { return glow.flag_value > 0 || glow.light != nullptr; };
    if (!options.bake || std::ranges::none_of(scene.mesh.polygons, is_lit))
        return false;
    return keeps_own_light(scene, options) || !sources.lamps.empty() || !sources.templates.empty() ||
           !sources.suns.empty() || !sources.domes.empty() || sources.minimum + sources.ambient != Vec3{} ||
           std::ranges::any_of(glows_of(scene, sources, Albedo(scene)), shines);
}

LightSurvey survey_light(Scene& scene, const game::LightSources& sources, const LightOptions& options, Run& run) {
    const bool is_brought = keeps_own_light(scene, options);
    const Albedo albedo(scene);
    const std::vector<Glow> glows = is_brought ? std::vector<Glow>() : glows_of(scene, sources, albedo);
    LightSurvey survey{.step = sample_step(scene, options), .walls = Walls(scene)};
    const LightKeys keys = light_keys_of(scene, sources, options);
    std::optional<Shadows> shadows;
    std::optional<DirectLight> direct;
    const auto world = [&] {
        return LitWorld{scene, keys, albedo, survey.walls, *shadows, *direct, glows, has_glowing_sky(scene, glows)};
    };
    // The walk that finds the views is long, and only one thread can take it.
    side_by_side(
        run.jobs,
        [&] {
            shadows.emplace(scene, keys, albedo);
            direct.emplace(scene, sources, keys, emitters_of(scene, sources, glows, albedo, survey.walls), *shadows);
            survey.lattices = lay_lattices(world(), survey.step, run);
        },
        [&] { survey.views = geometry::random_views(scene, views_needed(options), planning_seed); });
    run.finish("samples");

    scene.light.grid = light_samples(world(), survey.lattices, is_brought, options.grid, run);
    if (!options.target.gamma)
        survey.auto_gamma = auto_gamma_of(world(), survey.lattices, survey.views, options.target, run.jobs);
    run.finish("probes");
    return survey;
}

}  // namespace levelc::passes
