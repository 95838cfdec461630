#include <levelc/geometry/rays.hpp>
#include <levelc/geometry/winding.hpp>

namespace levelc::geometry {
namespace {

constexpr unsigned deepest_ray_node = 48;

double half_surface(const Box& box) {
    const Vec3 size = box.max - box.min;
    return is_empty(box) ? 0 : size.x * size.y + size.y * size.z + size.z * size.x;
}

bool ray_meets(const Box& box, const Vec3& from, const Vec3& inverse, double limit) {
    const double x0 = (box.min.x - from.x) * inverse.x, x1 = (box.max.x - from.x) * inverse.x;
    const double y0 = (box.min.y - from.y) * inverse.y, y1 = (box.max.y - from.y) * inverse.y;
    const double z0 = (box.min.z - from.z) * inverse.z, z1 = (box.max.z - from.z) * inverse.z;
    return std::max(std::max(std::min(x0, x1), std::min(y0, y1)), std::max(std::min(z0, z1), 0.0)) <=
           std::min(std::min(std::max(x0, x1), std::max(y0, y1)), std::min(std::max(z0, z1), limit));
}

/// Boxes sorted by their centres into equal slices of one axis, for the surface area heuristic (Wald, 2007).
struct Bins {
    static constexpr std::size_t count = 12;

    std::size_t bin_of(const Box& box) const {
        return static_cast<std::size_t>(std::clamp((centre(box)[axis] - start) / width * count, 0.0, count - 1.0));
    }

    /// What rays cost if the bins below `cut` make one child and the rest another.
    double cost(std::size_t cut) const {
        std::array<Box, 2> halves;
        std::array<double, 2> totals{};
        for (std::size_t bin = 0; bin < count; ++bin) {
            extend(halves[bin < cut ? 0 : 1], boxes[bin]);
            totals[bin < cut ? 0 : 1] += sizes[bin];
        }
        return half_surface(halves[0]) * totals[0] + half_surface(halves[1]) * totals[1];
    }

    std::size_t axis = 0;
    double start = 0, width = 1;
    std::array<Box, count> boxes{};
    std::array<double, count> sizes{};
};

}  // namespace

RayCaster::RayCaster(std::span<const Polygon> polygons, const std::function<bool(const Polygon&)>& stops_rays) {
    for (Index i = 0; i < polygons.size(); ++i) {
        if (!stops_rays(polygons[i]))
            continue;
        const std::vector<Corner>& corners = polygons[i].corners;
        for (std::size_t k = 2; k < corners.size(); ++k) {
            const std::array points{corners[0].position, corners[k - 1].position, corners[k].position};
            if (area(points) > 0)
                targets.push_back({points[0], points[1] - points[0], points[2] - points[0],
                                   padded(bounds_of(points), tolerance::on_plane), i});
        }
    }
    if (!targets.empty()) {
        nodes.emplace_back();
        build(0, targets, 0);
    }
}

void RayCaster::build(Index node, std::span<Target> share, unsigned depth) {
    Box box;
    for (const Target& target : share)
        extend(box, target.box);
    nodes[node] = {box, static_cast<Index>(share.data() - targets.data()), static_cast<Index>(share.size())};
    if (share.size() <= 2 || depth == deepest_ray_node)
        return;

    Bins best;
    std::size_t best_cut = 0;
    double least = half_surface(box) * static_cast<double>(share.size() - 1);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        Bins bins{.axis = axis, .start = box.min[axis], .width = box.max[axis] - box.min[axis]};
        for (const Target& target : share) {
            extend(bins.boxes[bins.bin_of(target.box)], target.box);
            ++bins.sizes[bins.bin_of(target.box)];
        }
        for (std::size_t cut = 1; cut < Bins::count; ++cut) {
            if (const double cost = bins.sizes[cut] > 0 ? bins.cost(cut) : least; cost < least) {
                least = cost;
                best = bins;
                best_cut = cut;
            }
        }
    }
    if (best_cut == 0)
        return;
    const auto upper = std::partition(share.begin(), share.end(),
                                      [&](const Target& target) { return best.bin_of(target.box) < best_cut; });
    const auto children = static_cast<Index>(nodes.size());
    nodes[node] = {box, children, 0, best.axis};
    nodes.resize(nodes.size() + 2);
    build(children, {share.begin(), upper}, depth + 1);
    build(children + 1, {upper, share.end()}, depth + 1);
}

std::optional<RayHit> RayCaster::cast(const Vec3& from, const Vec3& direction, double limit, bool any_will_do) const {
    const auto finite_inverse = [](double value) { return std::clamp(1 / value, -1e200, 1e200); };
    const Vec3 inverse{finite_inverse(direction.x), finite_inverse(direction.y), finite_inverse(direction.z)};
    std::optional<RayHit> hit;
    std::array<Index, deepest_ray_node + 2> pending{};
    for (std::size_t count = nodes.empty() ? 0 : 1; count > 0;) {
        const Node& node = nodes[pending[--count]];
        if (!ray_meets(node.box, from, inverse, limit))
            continue;
        if (node.count == 0) {
            const Index nearer = direction[node.axis] < 0 ? 1 : 0;
            pending[count++] = node.first + 1 - nearer;
            pending[count++] = node.first + nearer;
            continue;
        }
        // Möller and Trumbore, 1997, with a little overlap so that nothing slips between neighbours.
        for (const Target& target : std::span(targets).subspan(node.first, node.count)) {
            constexpr double overlap = tolerance::ray_overlap;
            const Vec3 p = cross(direction, target.second_edge), offset = from - target.corner;
            const double scale = 1 / dot(target.first_edge, p), u = dot(offset, p) * scale;
            if (u < -overlap || u > 1 + overlap)
                continue;
            const Vec3 q = cross(offset, target.first_edge);
            const double v = dot(direction, q) * scale, distance = dot(target.second_edge, q) * scale;
            if (v >= -overlap && u + v <= 1 + overlap && distance > 0 && distance < limit) {
                hit = RayHit{distance, target.polygon};
                limit = distance;
                if (any_will_do)
                    return hit;
            }
        }
    }
    return hit;
}

}  // namespace levelc::geometry
