#include <levelc/geometry/plane.hpp>

#include "framework/passes/light/light.hpp"
#include "framework/passes/light/lighting.hpp"
#include "framework/passes/light/view_loads.hpp"
#include "framework/passes/mesh/corners.hpp"
#include "framework/passes/mesh/outline.hpp"

#include <queue>

namespace levelc::passes {
namespace {

/// What a cut adds to a frame: its own new corners, and those that mend the cracks in the neighbours.
constexpr double vertices_of_a_cut = 7;

constexpr double most_samples = 150000, most_samples_across = 48;

/// The true light at a point.
struct Sample {
    Vec3 position, color;
};

/// A polygon of the mesh, or a piece of one.
struct Element {
    Index source = 0;
    Polygon polygon{};  // without corners once it is cut
    std::vector<Sample> samples{};
    ViewLoads::Viewers viewers{};
    double urgency = 0;  // 0 if it need not be cut
};

std::vector<Sample> sample_light(const Lighting& lighting, const Lighting::Receiver& receiver,
                                 const geometry::Winding& outline, double step) {
    const Box box = geometry::bounds_of(outline);
    const std::size_t w = geometry::major_axis(receiver.normal), u = (w + 1) % 3, v = (w + 2) % 3;
    const auto count_along = [&](std::size_t axis) {
        return static_cast<int>(std::clamp(std::ceil((box.max - box.min)[axis] / step), 1.0, most_samples_across));
    };
    std::vector<Sample> samples;
    for (int i = 0, columns = count_along(u); i < columns; ++i) {
        for (int j = 0, rows = count_along(v); j < rows; ++j) {
            Vec3 point = receiver.middle;
            point[u] = std::lerp(box.min[u], box.max[u], (i + 0.5) / columns);
            point[v] = std::lerp(box.min[v], box.max[v], (j + 0.5) / rows);
            point[w] -= dot(point - receiver.middle, receiver.normal) / receiver.normal[w];
            bool inside = true;
            for (std::size_t k = 0; k < outline.size(); ++k)
                inside = inside && dot(cross(outline[k] - point, outline[(k + 1) % outline.size()] - point),
                                       receiver.normal) >= 0;
            if (const auto color = inside ? lighting.color_at(receiver, point) : std::nullopt)
                samples.push_back({point, *color});
        }
    }
    return samples;
}

/// The corners' colours blended at a point inside, by mean value coordinates (Floater, 2003).
Vec3 blend_at(const geometry::Winding& outline, std::span<const Vec3> colors, const Vec3& point) {
    Vec3 sum;
    double weights = 0;
    for (std::size_t k = 0; k < outline.size(); ++k) {
        const std::size_t next = (k + 1) % outline.size();
        const Vec3 a = outline[k] - point, b = outline[next] - point;
        const double to_a = length(a) + 1e-6, to_b = length(b) + 1e-6;
        const double half_tangent = length(cross(a, b)) / (to_a * to_b + dot(a, b));
        sum += (colors[k] / to_a + colors[next] / to_b) * half_tangent;
        weights += (1 / to_a + 1 / to_b) * half_tangent;
    }
    return weights > 0 ? sum / weights : colors[0];
}

/// Across the longest side, at the roundest number near its middle: neighbours then tend to be cut at the same
/// place, and share their new corners.
Plane cutting_plane(const Box& box) {
    const std::size_t axis = geometry::major_axis(box.max - box.min);
    const double middle = centre(box)[axis], size = (box.max - box.min)[axis];
    Plane plane;
    plane.normal[axis] = 1;
    for (int power = std::ilogb(size) + 1;; --power) {
        plane.distance = std::ldexp(std::round(std::ldexp(middle, -power)), power);
        if (std::abs(plane.distance - middle) <= size / 4)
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

class Subdivider {
public:
    Subdivider(const Scene& scene, const LightOptions& options, Run& run)
        : lighting_(scene, options),
          loads_(scene),
          spacing_(options.spacing),
          tolerance_(options.tolerance),
          receivers_(scene.mesh.polygons.size()),
          elements_(scene.mesh.polygons.size()) {
        double lit_area = 0;
        for (const Polygon& polygon : scene.mesh.polygons)
            lit_area += takes_light(scene, polygon) ? geometry::area(outline_of(polygon)) : 0;
        const double step = std::max(spacing_ / 2, std::sqrt(lit_area / most_samples));

        parallel_with_progress(elements_.size(), "light detail", run, [&](std::size_t i) {
            Element& element = elements_[i] = {static_cast<Index>(i), scene.mesh.polygons[i]};
            if (!takes_light(scene, element.polygon) || is_small(element.polygon))
                return;
            receivers_[i] = lighting_.receiver_for(element.polygon);
            element.samples = sample_light(lighting_, receivers_[i], outline_of(element.polygon), step);
            element.viewers = loads_.take_viewers(element.source);
            element.urgency = urgency_of(element);
        });
    }

    /// The pieces stay in the order of the polygons that they came from.
    std::vector<Polygon> cut_all(std::int64_t most_cuts, double frame_vertices) && {
        std::priority_queue<std::pair<double, std::size_t>> queue;
        for (std::size_t queued = 0; most_cuts > 0;) {
            for (; queued < elements_.size(); ++queued)
                if (elements_[queued].urgency > 0)
                    queue.emplace(elements_[queued].urgency, queued);
            if (queue.empty())
                break;
            Element& worst = elements_[queue.top().second];
            queue.pop();
            if (loads_.try_to_add(worst.viewers, vertices_of_a_cut, frame_vertices)) {
                cut(std::exchange(worst, {}));
                --most_cuts;
            }
        }
        std::ranges::stable_sort(elements_, {}, &Element::source);
        std::vector<Polygon> polygons;
        for (Element& element : elements_)
            if (!element.polygon.corners.empty())
                polygons.push_back(std::move(element.polygon));
        return polygons;
    }

private:
    bool is_small(const Polygon& polygon) const {
        const Box box = geometry::bounds_of(outline_of(polygon));
        return (box.max - box.min)[geometry::major_axis(box.max - box.min)] <= spacing_;
    }

    /// The squared error of the shading, summed over the area.
    double urgency_of(const Element& element) const {
        if (element.samples.empty() || is_small(element.polygon))
            return 0;
        const geometry::Winding outline = outline_of(element.polygon);
        std::vector<Vec3> colors;
        for (const Vec3& corner : outline)
            colors.push_back(lighting_.color_near(receivers_[element.source], corner, geometry::middle(outline)));
        double worst = 0, sum = 0;
        for (const Sample& sample : element.samples) {
            const Vec3 error = blend_at(outline, colors, sample.position) - sample.color;
            worst = std::max(worst, std::abs(error[geometry::major_axis(error)]));
            sum += dot(error, error);
        }
        return worst > tolerance_ ? sum / static_cast<double>(element.samples.size()) * geometry::area(outline) : 0;
    }

    void cut(const Element& whole) {
        const Plane plane = cutting_plane(geometry::bounds_of(outline_of(whole.polygon)));
        for (const Plane& side : {plane, flipped(plane)}) {
            Element half{whole.source, part_in_front(whole.polygon, side)};
            std::ranges::copy_if(whole.samples, std::back_inserter(half.samples),
                                 [&](const Sample& sample) { return height_above(side, sample.position) > 0; });
            half.viewers = loads_.narrowed(whole.viewers, half.polygon);
            half.urgency = urgency_of(half);
            elements_.push_back(std::move(half));
        }
    }

    Lighting lighting_;
    ViewLoads loads_;
    double spacing_, tolerance_;
    std::vector<Lighting::Receiver> receivers_;
    std::vector<Element> elements_;
};

}  // namespace

void subdivide_for_light(Scene& scene, const LightOptions& options, Run& run) {
    const std::int64_t most_cuts = options.max_cuts;
    if (most_cuts > 0 && options.bake && has_light(scene))
        scene.mesh.polygons = Subdivider(scene, options, run).cut_all(most_cuts, options.frame_vertices);
    run.finish("subdivide", counts_of(scene.mesh.polygons));
}

}  // namespace levelc::passes
