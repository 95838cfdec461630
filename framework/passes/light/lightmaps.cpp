// From samples to the texels of lightmaps. A texel is a weighted mean of the samples around it, from its own polygon
// and from those that continue it, so that it depends on its place alone and neighbouring charts agree. Where those
// samples differ much, a wall may stand between them, so the texel takes only those that it can see. A texel under a
// wall takes the side that is nearer.
#include "framework/game/shades.hpp"
#include "framework/passes/light/brought.hpp"
#include "framework/passes/light/charts.hpp"
#include "framework/passes/light/keys.hpp"
#include "framework/passes/light/light.hpp"

#include <levelc/entity.hpp>
#include <levelc/geometry/rays.hpp>

#include <bit>

namespace levelc::passes {
namespace {

constexpr std::size_t most_lightmaps = 16;

/// Nothing where no light is known.
using ChartTexels = std::vector<std::optional<Vec3>>;

class Resampler {
public:
    Resampler(const Scene& scene, const LightSurvey& survey)
        : scene_(scene), survey_(survey), solids_(scene.mesh.polygons, [&](const Polygon& polygon) {
              return polygon.look == Look::opaque && polygon.cell != none && stops_light(scene, polygon);
          }) {
        std::vector<Box> boxes;
        boxes.reserve(survey.lattices.size());
        for (const Lattice& lattice : survey.lattices)
            boxes.push_back(lattice.samples.empty() ? Box{} : lattice.bounds);
        tree_ = geometry::BoxTree(boxes);
    }

    ChartTexels texels_of(const Chart& chart, const Polygon& polygon) const {
        const double radius =
            1.1 * std::max(survey_.step, length(chart.right) * std::max(chart.width, chart.height) / 128);
        const Buckets buckets = buckets_of(chart, samples_near(chart, polygon, radius), radius);
        ChartTexels texels;
        texels.reserve(std::size_t{chart.width} * chart.height);
        std::vector<Tap> taps;
        for (std::size_t row = 0; row < chart.height; ++row) {
            for (std::size_t column = 0; column < chart.width; ++column) {
                const Vec3 point = texel_position(chart, column, row);
                find_taps(buckets, column, row, point, radius, taps);
                texels.push_back(blend(taps, point, polygon.normal * ray_lift));
            }
        }
        return texels;
    }

private:
    struct Tap {
        const Sample* sample;
        double distance_squared, weight;
    };

    /// Squares of `side` texels, with a border of one square round the chart.
    struct Buckets {
        std::size_t side = 1, columns = 0;
        std::vector<std::vector<const Sample*>> samples{};
    };

    std::vector<const Sample*> samples_near(const Chart& chart, const Polygon& polygon, double radius) const {
        constexpr double least_cosine_on_curve = 0.8;
        Box box;
        for (const std::size_t column : {0U, chart.width - 1})
            for (const std::size_t row : {0U, chart.height - 1})
                extend(box, texel_position(chart, column, row));
        box = padded(box, radius);
        std::vector<const Sample*> samples;
        for (const Index index : tree_.overlapping(box)) {
            const Lattice& lattice = survey_.lattices[index];
            const double cosine = dot(lattice.plane.normal, polygon.normal);
            const bool continues = polygon.smooth
                                       ? cosine > least_cosine_on_curve
                                       : cosine > geometry::tolerance::parallel_cosine &&
                                             std::abs(height_above(lattice.plane, polygon.corners[0].position)) < 1;
            const bool moves_with_it =
                lattice.entity == polygon.entity ||
                (is_static(scene_.entities[lattice.entity]) && is_static(scene_.entities[polygon.entity]));
            for (const Sample& sample :
                 continues&& moves_with_it ? std::span(lattice.samples) : std::span<const Sample>())
                if (sample.area > 0 && contains(box, sample.position))
                    samples.push_back(&sample);
        }
        return samples;
    }

    static Buckets buckets_of(const Chart& chart, std::span<const Sample* const> samples, double radius) {
        Buckets buckets{.side = static_cast<std::size_t>(std::ceil(radius / length(chart.right)))};
        buckets.columns = chart.width / buckets.side + 3;
        const std::size_t rows = chart.height / buckets.side + 3;
        buckets.samples.resize(buckets.columns * rows);
        for (const Sample* sample : samples) {
            const Vec2 texel = texel_of(chart, sample->position) - Vec2{chart.left + 0.5, chart.top + 0.5};
            const auto bucket = [&](double place, std::size_t count) {
                return static_cast<std::size_t>(
                    std::clamp(place / static_cast<double>(buckets.side) + 1, 0.0, static_cast<double>(count - 1)));
            };
            buckets.samples[bucket(texel.y, rows) * buckets.columns + bucket(texel.x, buckets.columns)].push_back(
                sample);
        }
        return buckets;
    }

    static void find_taps(const Buckets& buckets, std::size_t column, std::size_t row, const Vec3& point, double radius,
                          std::vector<Tap>& taps) {
        taps.clear();
        const std::size_t first = row / buckets.side * buckets.columns + column / buckets.side;
        for (std::size_t k = 0; k < 9; ++k) {
            for (const Sample* sample : buckets.samples[first + k / 3 * buckets.columns + k % 3]) {
                const double squared = dot(sample->position - point, sample->position - point);
                if (const double nearness = 1 - squared / (radius * radius); nearness > 0)
                    taps.push_back({sample, squared, sample->area * nearness * nearness * nearness});
            }
        }
    }

    std::optional<Vec3> blend(std::vector<Tap>& taps, const Vec3& point, const Vec3& lift) const {
        constexpr double telling_contrast = 0.08;
        if (taps.empty())
            return std::nullopt;
        const auto brightness = [](const Tap& tap) { return peak_of(tap.sample->factor); };
        const auto [darkest, brightest] = std::ranges::minmax(taps, {}, brightness);
        if (brightness(brightest) - brightness(darkest) > telling_contrast) {
            const Vec3 eye = survey_.walls.holds(point + lift)
                                 ? std::ranges::min(taps, {}, &Tap::distance_squared).sample->position
                                 : point;
            std::erase_if(taps,
                          [&](const Tap& tap) { return solids_.is_blocked(eye + lift, tap.sample->position + lift); });
        }
        Vec3 sum;
        double weights = 0;
        for (const Tap& tap : taps) {
            sum += tap.sample->factor * tap.weight;
            weights += tap.weight;
        }
        return weights > 0 ? std::optional(sum / weights) : std::nullopt;
    }

    const Scene& scene_;
    const LightSurvey& survey_;
    geometry::RayCaster solids_;
    geometry::BoxTree tree_;
};

ChartTexels brought_texels(const Chart& chart, const Polygon& polygon, const BroughtLight& brought,
                           const LightOptions& options) {
    const LightKeys keys{.brightness = options.brightness, .darkest = options.minimum / 255};
    ChartTexels texels;
    for (std::size_t row = 0; row < chart.height; ++row) {
        for (std::size_t column = 0; column < chart.width; ++column) {
            const auto factor = brought.factor_at(texel_position(chart, column, row), polygon, length(chart.right));
            texels.push_back(factor ? std::optional(as_profile_asks(keys, *factor)) : std::nullopt);
        }
    }
    return texels;
}

/// Each texel without light gets that of the nearest one with some, by a flood outwards from those.
void fill_gaps(ChartTexels& texels, std::size_t width, const Vec3& fallback) {
    std::vector<std::size_t> front;
    for (std::size_t i = 0; i < texels.size(); ++i)
        if (texels[i])
            front.push_back(i);
    if (front.empty())
        texels.assign(texels.size(), fallback);
    for (std::size_t next = 0; next < front.size() && front.size() < texels.size(); ++next) {
        const std::size_t at = front[next];
        for (const std::size_t beside : {at % width > 0 ? at - 1 : at, (at + 1) % width > 0 ? at + 1 : at,
                                         at >= width ? at - width : at, at + width < texels.size() ? at + width : at}) {
            if (!texels[beside]) {
                texels[beside] = texels[at];
                front.push_back(beside);
            }
        }
    }
}

void paste(const ChartTexels& texels, const Chart& chart, Lightmap& lightmap) {
    for (std::size_t i = 0; i < texels.size(); ++i) {
        const std::size_t at = (chart.top + i / chart.width) * lightmap.width + chart.left + i % chart.width;
        for (std::size_t channel = 0; channel < 3; ++channel)
            lightmap.rgb[3 * at + channel] = static_cast<float>(texels[i].value_or(Vec3{})[channel]);
    }
}

/// Returns the lightmaps' sizes. A level that would need too many gets coarser texels.
std::vector<ImageSize> lay_charts(std::vector<Chart>& charts, const Scene& scene, const LightSurvey& survey,
                                  const LightOptions& options, Run& run) {
    const std::vector<Polygon>& polygons = scene.mesh.polygons;
    const std::uint32_t side = std::bit_floor(std::max(options.target.lightmap_side, 16U));
    constexpr int most_doublings = 17;
    for (int doublings = 0; doublings <= most_doublings; ++doublings) {
        const double spacing = std::ldexp(options.texel_size, doublings);
        parallel_for(charts.size(), run.jobs, 256, [&](std::size_t i) {
            if (takes_light(scene, polygons[i]))
                charts[i] = chart_of(polygons[i], survey.walls, spacing, side);
        });
        std::vector<ImageSize> sizes = pack_charts(charts, side);
        if (sizes.size() > most_lightmaps)
            continue;
        if (spacing > options.texel_size)
            run.diagnostics.note(run.input, "coarser-lightmaps",
                                 concat("the level would need more than ", most_lightmaps, " lightmaps of ", side,
                                        " on a side, so it has light.texel_size=", spacing));
        return sizes;
    }
    throw Error(run.input, "lightmap-limit",
                concat("the level has too many polygons for ", most_lightmaps, " lightmaps of ", side, " on a side"));
}

}  // namespace

void bake_lightmaps(Scene& scene, const LightSurvey& survey, const LightOptions& options, Run& run) {
    std::vector<Polygon>& polygons = scene.mesh.polygons;
    std::vector<Chart> charts(survey.lattices.empty() ? 0 : polygons.size());
    std::vector<Lightmap> lightmaps;
    for (const auto [width, height] : lay_charts(charts, scene, survey, options, run))
        lightmaps.push_back({width, height, std::vector<float>(std::size_t{3} * width * height)});

    const Resampler resampler(scene, survey);
    const BroughtLight brought(scene);
    parallel_with_progress(charts.size(), "lightmaps", run, [&](std::size_t i) {
        if (charts[i].width == 0)
            return;
        const bool is_brought = keeps_own_light(scene, options);
        ChartTexels texels = is_brought ? brought_texels(charts[i], polygons[i], brought, options)
                                        : resampler.texels_of(charts[i], polygons[i]);
        fill_gaps(texels, charts[i].width, grey(is_brought ? 1 : 0));
        paste(texels, charts[i], lightmaps[charts[i].lightmap]);
    });

    scene.light = {.lightmaps = std::move(lightmaps), .grid = std::move(scene.light.grid)};
    for (std::size_t i = 0; i < charts.size(); ++i) {
        if (charts[i].width == 0)
            continue;
        polygons[i].lit_face = static_cast<Index>(scene.light.faces.size());
        LitFace& face =
            scene.light.faces.emplace_back(LitFace{.lightmap = charts[i].lightmap, .entity = polygons[i].entity});
        for (const Corner& corner : polygons[i].corners)
            face.corners.push_back({corner.position, texel_of(charts[i], corner.position)});
    }
    run.finish("lightmaps");
}

}  // namespace levelc::passes
