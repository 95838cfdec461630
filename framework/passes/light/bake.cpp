// From samples to the light at the corners. Each sample on a polygon gives one row of a least squares system: the blend
// of the polygon's corners at that point should be the sample's light. The whole level is solved at once.
//
// It is solved twice: for the light as far as a colour can hold it, and for all of it. The second gives the highlights.
#include "framework/game/shades.hpp"
#include "framework/passes/light/blend.hpp"
#include "framework/passes/light/fit.hpp"
#include "framework/passes/light/keys.hpp"
#include "framework/passes/light/light.hpp"
#include "framework/passes/light/sharing.hpp"
#include "framework/passes/mesh/outline.hpp"

#include <levelc/contract.hpp>

namespace levelc::passes {
namespace {

/// How far rounding may have moved a polygon off its samples, in map units.
constexpr double drift = 1;

/// Finds the samples of the polygon that a piece was cut from.
class SampleFinder {
public:
    explicit SampleFinder(std::span<const Lattice> lattices) : lattices_(lattices) {
        std::vector<Box> boxes;
        boxes.reserve(lattices.size());
        for (const Lattice& lattice : lattices)
            boxes.push_back(lattice.samples.empty() ? Box{} : lattice.bounds);
        tree_ = geometry::BoxTree(boxes);
    }

    /// The open samples on the piece. For one too small or too hidden to have any, the nearest one.
    std::vector<const Sample*> samples_on(const Polygon& piece, geometry::Points outline) const {
        const Box box = geometry::bounds_of(outline);
        const Vec3 middle = geometry::middle(outline);
        std::vector<const Sample*> inside;
        inside.reserve(64);
        std::vector<const Lattice*> sources;
        // A coarse output grid moves polygons further than `drift`.
        double reach = drift;
        while (sources.empty() && reach < 1e6) {
            sources = sources_of(piece, padded(box, reach), middle, reach);
            reach *= 16;
        }
        for (const Lattice* lattice : sources)
            for (const Sample& sample : rows_under(*lattice, outline))
                if (sample.area > 0 && contains(padded(box, drift), sample.position) &&
                    holds(outline, piece.normal, sample.position))
                    inside.push_back(&sample);
        if (!inside.empty())
            return inside;

        const auto gap = [&](const Sample* sample) { return length(sample->position - middle); };
        for (const Lattice* lattice : sources)
            for (const Sample& sample : lattice->samples)
                if (sample.area > 0 && (inside.empty() || gap(&sample) < gap(inside[0])))
                    inside.assign(1, &sample);
        return inside;
    }

private:
    std::vector<const Lattice*> sources_of(const Polygon& piece, const Box& box, const Vec3& middle,
                                           double reach) const {
        std::vector<const Lattice*> sources;
        for (const Index index : tree_.overlapping(box))
            if (const Lattice& lattice = lattices_[index];
                dot(lattice.plane.normal, piece.normal) > geometry::tolerance::parallel_cosine &&
                lattice.material == piece.material && lattice.entity == piece.entity &&
                std::abs(height_above(lattice.plane, middle)) <= reach)
                sources.push_back(&lattice);
        return sources;
    }

    /// Rounding bends the edges a little, and the shortest most, so a point may be just outside them.
    static bool holds(geometry::Points outline, const Vec3& normal, const Vec3& point) {
        constexpr double slack = 0.25;
        for (std::size_t k = 0, last = outline.size() - 1; k < outline.size(); last = k++) {
            const Vec3 edge = outline[k] - outline[last], offset = point - outline[last];
            const double inward = dot(cross(edge, offset), normal);
            if (inward < 0 && inward * inward > slack * slack * std::max(dot(edge, edge), dot(offset, offset)))
                return false;
        }
        return true;
    }

    std::span<const Lattice> lattices_;
    geometry::BoxTree tree_;
};

/// A sample's shares in the far corners of a polygon with many are too small to matter.
void keep_telling_shares(std::span<const double> weights, std::vector<float>& shares) {
    const double least = std::min(0.02, *std::ranges::max_element(weights));
    double sum = 0;
    for (const double weight : weights)
        sum += weight >= least ? weight : 0;
    const double scale = 1 / sum;
    for (std::size_t k = 0; k < weights.size(); ++k)
        shares[k] = static_cast<float>(weights[k] >= least ? weights[k] * scale : 0);
}

/// A corner with no sample nearby would leave the system singular, so each corner gets one extra row, of low weight,
/// that pulls it towards the nearest sample.
FitRows rows_of(const Polygon& polygon, std::span<const Index> vertices, const SampleFinder& finder) {
    constexpr double share_for_corners = 0.02, least_weight = 1e-9;
    const geometry::Winding outline = outline_of(polygon);
    const std::vector<const Sample*> samples = finder.samples_on(polygon, outline);
    if (samples.empty())
        return {};
    FitRows rows(vertices);
    std::vector<float> shares(outline.size());
    double area = 0;
    for (const Sample* sample : samples)
        area += sample->area;
    if (samples.size() > 1) {
        each_blend(outline, samples, &Sample::position, [&](const Sample* sample, std::span<const double> weights) {
            keep_telling_shares(weights, shares);
            rows.add(shares, sample->factor, sample->area);
        });
    }
    const double weight = samples.size() > 1 ? share_for_corners * area : std::min(area, geometry::area(outline));
    std::ranges::fill(shares, 0);
    for (std::size_t k = 0; k < outline.size(); ++k) {
        const auto gap = [&](const Sample* s) { return dot(s->position - outline[k], s->position - outline[k]); };
        shares[k] = 1;
        rows.add(shares, std::ranges::min(samples, {}, gap)->factor,
                 std::max(least_weight, weight / static_cast<double>(outline.size())));
        shares[k] = 0;
    }
    return rows;
}

LitFace lit_face_of(const Polygon& polygon, std::span<const Index> vertices, std::span<const FittedVertex> fitted) {
    LitFace face{.entity = polygon.entity};
    face.corners.reserve(vertices.size());
    for (std::size_t k = 0; k < vertices.size(); ++k)
        face.corners.push_back({.position = polygon.corners[k].position,
                                .factor = lesser_of(fitted[vertices[k]].capped, grey(1)),
                                .highlight = greater_of(fitted[vertices[k]].whole - grey(1), {})});
    return face;
}

}  // namespace

void bake_corners(Scene& scene, const LightSurvey& survey, const LightOptions& options, Run& run) {
    std::vector<Polygon>& polygons = scene.mesh.polygons;
    if (!options.shows_own_light || survey.lattices.empty())
        scene.light = {.grid = std::move(scene.light.grid)};
    if (survey.lattices.empty() || polygons.empty())
        return run.finish("light");
    std::vector<Index> vertices;
    std::optional<SampleFinder> finder;
    side_by_side(
        run.jobs, [&] { vertices = shared_corners(scene, survey.walls, run.jobs); },
        [&] { finder.emplace(survey.lattices); });
    const std::vector<std::size_t> first_corners = first_corners_of(polygons);
    LEVELC_ASSERT(vertices.size() == first_corners.back());
    const auto vertices_of = [&](std::size_t i) {
        return std::span(vertices).subspan(first_corners[i], polygons[i].corners.size());
    };

    std::vector<FitRows> rows(polygons.size());
    parallel_with_progress(polygons.size(), "light colours", run, [&](std::size_t i) {
        if (takes_light(scene, polygons[i]))
            rows[i] = rows_of(polygons[i], vertices_of(i), *finder);
    });
    const std::vector<FittedVertex> fitted = fit_vertices(rows, std::ranges::max(vertices) + std::size_t{1}, run.jobs);

    for (std::size_t i = 0; i < polygons.size(); ++i) {
        if (!takes_light(scene, polygons[i]))
            continue;
        polygons[i].lit_face = static_cast<Index>(scene.light.faces.size());
        scene.light.faces.push_back(lit_face_of(polygons[i], vertices_of(i), fitted));
    }
    run.finish("light");
}

}  // namespace levelc::passes
