// Greedy subdivision. The polygons whose shading is furthest off, summed over their area, are cut next, as long as
// every view that sees them has room. Of a few cuts, the one that leaves the least error is taken:
//
//   - across the polygon's two long sides, at round numbers, so that neighbours share their new corners;
//   - just inside a wall that stands on it, which parts the light of the rooms on either side.
//
// Fitting the colours after each cut would be far too slow. Instead each corner is taken to have the mean of the
// samples near it, which, like the fit, gives both sides of a visible cut the same colour.
#include "framework/game/shades.hpp"
#include "framework/passes/light/blend.hpp"
#include "framework/passes/light/light.hpp"
#include "framework/passes/light/view_loads.hpp"
#include "framework/passes/mesh/corners.hpp"
#include "framework/passes/mesh/outline.hpp"

#include <levelc/contract.hpp>
#include <levelc/geometry/plane.hpp>

#include <map>
#include <numeric>
#include <queue>

namespace levelc::passes {
namespace {

/// Cuts are compared on this many samples. With fewer than the least, a polygon's corners can meet them all.
constexpr std::size_t samples_for_a_trial = 64, least_samples_to_cut = 5;

/// Polygons are cut in waves, side by side. A wave takes those that are at least this share as far off as the worst.
/// Their halves are seldom as far off as that, so the order is nearly that of cutting one at a time.
constexpr double share_for_a_wave = 0.5;

using Samples = std::span<const Sample>;

/// A polygon of the mesh, or a piece of one.
struct Element {
    Index source = 0;
    Polygon polygon{};              // without corners once it is cut
    std::vector<Sample> samples{};  // shuffled, so that the first few stand for all
    ViewLoads::Viewers viewers{};
    double urgency = 0;  // 0 if it need not be cut
};

/// The open samples, with their light as the eye weighs it: a step counts double in the dark, and half at full light.
std::vector<Sample> shuffled_as_seen(const Lattice& lattice) {
    std::vector<std::uint32_t> order(lattice.samples.size());
    std::iota(order.begin(), order.end(), 0);
    // Fibonacci hashing, which also keeps any first few well spread.
    std::ranges::sort(order, {}, [](std::uint32_t i) { return i * 0x9E3779B9U; });
    std::vector<Sample> samples;
    samples.reserve(order.size());
    for (const std::uint32_t i : order) {
        if (lattice.samples[i].area == 0)
            continue;
        Vec3& light = samples.emplace_back(lattice.samples[i]).factor;
        for (std::size_t channel = 0; channel < 3; ++channel)
            light[channel] = std::min(2 * light[channel] / (1 + light[channel]), 1.0);
    }
    return samples;
}

/// A mean in which samples within about `radius` count most.
Vec3 light_near(const Vec3& point, Samples samples, double radius) {
    Vec3 sum;
    double weights = 0;
    for (const Sample& sample : samples) {
        const Vec3 offset = sample.position - point;
        const double nearness = radius * radius / (radius * radius + dot(offset, offset));
        const double weight = sample.area * nearness * nearness * nearness;
        sum += sample.factor * weight;
        weights += weight;
    }
    return weights > 0 ? sum / weights : Vec3{};
}

double longest_side(const Box& box) { return (box.max - box.min)[geometry::major_axis(box.max - box.min)]; }

struct Misfit {
    double squared = 0;  // summed over the area
    double worst = 0;    // in any channel
};

/// How far the shading of an outline would be from the samples in `own`, if each of its corners had the mean light of
/// the samples in `around` that are near it.
Misfit misfit_of(geometry::Points outline, Samples own, Samples around, double radius) {
    thread_local auto& colors = geometry::scratch<std::vector<Vec3>>();
    colors.clear();
    for (const Vec3& corner : outline)
        colors.push_back(light_near(corner, around, radius));
    Misfit misfit;
    each_blend(outline, own, &Sample::position, [&](const Sample& sample, std::span<const double> weights) {
        const Vec3 error = blend_of(colors, weights) - sample.factor;
        misfit = {misfit.squared + dot(error, error) * sample.area, std::max(misfit.worst, peak_of(error))};
    });
    return misfit;
}

/// At the roundest number within `leeway` of `place`.
Plane round_plane(std::size_t axis, double place, double leeway) {
    LEVELC_ASSERT(leeway > 0);
    Plane plane;
    plane.normal[axis] = 1;
    for (int power = std::ilogb(leeway) + 3;; --power) {
        plane.distance = std::ldexp(std::round(std::ldexp(place, -power)), power);
        if (!(std::abs(plane.distance - place) > leeway))
            return plane;
    }
}

Polygon part_in_front(const Polygon& whole, const Plane& plane) {
    constexpr double near_enough = geometry::tolerance::on_plane;
    Polygon part = whole;
    part.corners.clear();
    for (std::size_t k = 0; k < whole.corners.size(); ++k) {
        const Corner &a = whole.corners[k], &b = whole.corners[(k + 1) % whole.corners.size()];
        const double from = height_above(plane, a.position), to = height_above(plane, b.position);
        if (from >= -near_enough)
            part.corners.push_back(a);
        if (std::min(from, to) < -near_enough && std::max(from, to) > near_enough)
            part.corners.push_back(corner_between(a, b, from / (from - to)));
    }
    return part;
}

std::vector<Sample> samples_in_front(Samples samples, const Plane& plane) {
    std::vector<Sample> kept;
    kept.reserve(samples.size());
    std::ranges::copy_if(samples, std::back_inserter(kept),
                         [&](const Sample& sample) { return height_above(plane, sample.position) > 0; });
    return kept;
}

class Subdivider {
public:
    Subdivider(const Scene& scene, const LightSurvey& survey, const LightOptions& options, Run& run)
        : survey_(survey),
          loads_(scene, options.target.frame_vertices > 0 ? std::span(survey.views) : std::span<const geometry::View>(),
                 options.target, run.jobs),
          spacing_(options.spacing),
          tolerance_(options.tolerance / 255),
          elements_(scene.mesh.polygons.size()) {
        parallel_with_progress(elements_.size(), "light detail", run, [&](std::size_t i) {
            Element& element =
                elements_[i] = {static_cast<Index>(i), scene.mesh.polygons[i], shuffled_as_seen(survey.lattices[i]),
                                loads_.take_viewers(static_cast<Index>(i))};
            element.urgency = urgency_of(element, element.samples);
        });
    }

    /// The pieces stay in the order of the polygons that they came from.
    std::vector<Polygon> cut_all(std::int64_t most_cuts, const Target& target, unsigned jobs) && {
        std::priority_queue<std::pair<double, std::size_t>> queue;
        for (std::size_t queued = 0; most_cuts > 0;) {
            for (; queued < elements_.size(); ++queued)
                if (elements_[queued].urgency > 0)
                    queue.emplace(elements_[queued].urgency, queued);
            if (queue.empty())
                break;
            std::vector<std::size_t> wave;
            for (const double least = share_for_a_wave * queue.top().first;
                 !queue.empty() && queue.top().first >= least && std::ssize(wave) < most_cuts; queue.pop())
                if (loads_.try_to_add(elements_[queue.top().second].viewers, target.cut_cost, target.frame_vertices))
                    wave.push_back(queue.top().second);
            most_cuts -= std::ssize(wave);
            elements_.resize(queued + 2 * wave.size());
            parallel_for(wave.size(), jobs, 4, [&](std::size_t i) {
                cut(std::exchange(elements_[wave[i]], {}), std::span(elements_).subspan(queued + 2 * i).first<2>());
            });
        }
        std::vector<Element*> uncut;
        for (Element& element : elements_)
            if (!element.polygon.corners.empty())
                uncut.push_back(&element);
        std::ranges::stable_sort(uncut, {}, &Element::source);
        std::vector<Polygon> polygons;
        polygons.reserve(uncut.size());
        for (Element* element : uncut)
            polygons.push_back(std::move(element->polygon));
        return polygons;
    }

private:
    static double blur_for(const Box& box) { return longest_side(box) / 8; }

    double urgency_of(const Element& element, Samples around) const {
        const geometry::Winding outline = outline_of(element.polygon);
        const Box box = geometry::bounds_of(outline);
        if (element.samples.size() < least_samples_to_cut || !(longest_side(box) > spacing_))
            return 0;
        const Misfit misfit = misfit_of(outline, element.samples, around, blur_for(box));
        return misfit.worst > tolerance_ ? misfit.squared : 0;
    }

    /// The first is across the longest side.
    std::vector<Plane> possible_cuts(const Element& element, geometry::Points outline) const {
        constexpr double depth_in_wall = 1;
        const Box box = geometry::bounds_of(outline);
        const Vec3 size = box.max - box.min;
        std::vector<Plane> planes;
        for (std::size_t k = 0; k < 3; ++k) {
            const std::size_t axis = (geometry::major_axis(size) + k) % 3;
            if (k > 0 && (axis == geometry::major_axis(element.polygon.normal) || size[axis] <= spacing_ / 2))
                continue;
            for (const double share : {0.5, 0.25, 0.75})
                if (share == 0.5 || size[axis] > 1.5 * spacing_)
                    planes.push_back(round_plane(axis, box.min[axis] + share * size[axis], size[axis] / 8));
        }

        std::map<Index, int> walls;
        for (const Sample& sample : element.samples)
            if (sample.wall != none)
                ++walls[sample.wall];
        for (int count = 0; count < 2 && !walls.empty(); ++count) {
            const auto longest = std::ranges::max_element(walls, {}, [](const auto& wall) { return wall.second; });
            Plane plane = survey_.lattices[walls.extract(longest).key()].plane;
            plane.distance -= depth_in_wall;
            if (geometry::side_of(outline, plane, 2 * depth_in_wall) == geometry::Side::both)
                planes.push_back(plane);
        }
        return planes;
    }

    /// Whether the two sides of a cut get colours of their own. `half` is what lies on one of them.
    bool is_hidden(const Plane& plane, geometry::Points half, const Vec3& normal) const {
        std::vector<Vec3> ends;
        std::ranges::copy_if(half, std::back_inserter(ends), [&](const Vec3& corner) {
            return std::abs(height_above(plane, corner)) <= geometry::tolerance::on_plane;
        });
        return ends.size() == 2 && survey_.walls.hides_edge(ends[0], ends[1], normal);
    }

    double error_after(const Plane& cut, const Element& element, geometry::Points outline) const {
        std::array<geometry::Winding, 2> halves;
        if (geometry::split(outline, cut, halves[0], halves[1]) != geometry::Side::both)
            return Box::far;
        const Samples trial = Samples(element.samples).first(std::min(element.samples.size(), samples_for_a_trial));
        const bool hidden = is_hidden(cut, halves[0], element.polygon.normal);
        const double blur = blur_for(geometry::bounds_of(outline)) / 2;
        double error = 0;
        for (std::size_t k = 0; k < halves.size(); ++k) {
            const std::vector<Sample> own = samples_in_front(trial, k == 0 ? cut : flipped(cut));
            error += misfit_of(halves[k], own, hidden ? own : trial, blur).squared;
        }
        return error;
    }

    Plane best_cut(const Element& element) const {
        const geometry::Winding outline = outline_of(element.polygon);
        const std::vector<Plane> cuts = possible_cuts(element, outline);
        std::vector<double> errors;
        errors.reserve(cuts.size());
        for (const Plane& cut : cuts)
            errors.push_back(error_after(cut, element, outline));
        return cuts[std::ranges::min_element(errors) - errors.begin()];
    }

    void cut(const Element& whole, std::span<Element, 2> halves) const {
        const Plane plane = best_cut(whole);
        for (std::size_t k = 0; k < halves.size(); ++k) {
            const Plane side = k == 0 ? plane : flipped(plane);
            Element& half =
                halves[k] = {whole.source, part_in_front(whole.polygon, side), samples_in_front(whole.samples, side)};
            const bool hidden = is_hidden(side, outline_of(half.polygon), half.polygon.normal);
            half.urgency = urgency_of(half, hidden ? half.samples : whole.samples);
            if (half.urgency > 0)
                half.viewers = loads_.narrowed(whole.viewers, half.polygon);
        }
    }

    const LightSurvey& survey_;
    ViewLoads loads_;
    double spacing_, tolerance_;
    std::vector<Element> elements_;
};

}  // namespace

bool subdivide_for_light(Scene& scene, const LightSurvey& survey, const LightOptions& options, Run& run) {
    const std::size_t before = scene.mesh.polygons.size();
    if (options.max_cuts > 0 && !survey.lattices.empty()) {
        LEVELC_ASSERT(survey.lattices.size() == scene.mesh.polygons.size());
        scene.mesh.polygons =
            Subdivider(scene, survey, options, run).cut_all(options.max_cuts, options.target, run.jobs);
    }
    run.finish("subdivide", counts_of(scene.mesh.polygons));
    return scene.mesh.polygons.size() != before;
}

}  // namespace levelc::passes
