// Each node parts its targets into eight groups by the surface area heuristic, with the targets sorted into bins
// (Wald, 2007). The group that most rays would enter is split next.
#include "framework/geometry/ray_tree.hpp"

#include <levelc/contract.hpp>
#include <levelc/geometry/plane.hpp>
#include <levelc/geometry/wide_tree.hpp>
#include <levelc/geometry/winding.hpp>

namespace levelc::geometry {
namespace {

/// Below this depth groups are simply halved, so no tree is deeper than another 11 levels.
constexpr std::size_t deepest_weighed_split = 20;

/// The least x, y and z, and then the greatest ones negated, so that joining two boxes is one vector operation.
struct alignas(16) FloatBox {
    static constexpr float far = 2e18F;  // beyond all that `narrowed` gives
    std::array<float, 8> sides{far, far, far, far, far, far, far, far};

    float low(std::size_t axis) const { return sides[axis]; }
    float high(std::size_t axis) const { return -sides[4 + axis]; }
};

void extend(FloatBox& box, const FloatBox& other) {
    using Sides = Floats<AnyCpu>;
    least(Sides::from(box.sides.data()), Sides::from(other.sides.data())).store(box.sides.data());
}

float half_surface(const FloatBox& box) {
    const float x = box.high(0) - box.low(0), y = box.high(1) - box.low(1), z = box.high(2) - box.low(2);
    return x * y + y * z + z * x;
}

FloatBox float_box_around(Points corners) {
    const Box box = padded(bounds_of(corners), tolerance::on_plane);
    FloatBox result;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const float low = detail::narrowed(box.min[axis]), high = detail::narrowed(box.max[axis]);
        result.sides[axis] = low - std::abs(low) * detail::float_slack;
        result.sides[4 + axis] = -high - std::abs(high) * detail::float_slack;
    }
    return result;
}

struct TargetBox {
    FloatBox box;
    std::array<float, 3> centre;
    Index target;
};

/// The edges stand a little outside the corners, so that no ray slips between neighbours.
RayTarget target_of(Points corners, const Vec3& normal) {
    double size = 0;
    for (const Vec3& corner : corners)
        size = std::max({size, std::abs(corner.x), std::abs(corner.y), std::abs(corner.z)});
    RayTarget target{.plane = {normal, dot(normal, corners[0])}};
    for (std::size_t k = 0; k < target.edges.size(); ++k) {
        const Vec3 &from = corners[k % corners.size()], &to = corners[(k + 1) % corners.size()];
        const Vec3 inward = normalized(cross(normal, to - from));
        target.edges[k] = {inward, dot(inward, from) - size * tolerance::ray_overlap};
    }
    return target;
}

/// Mended cracks leave many corners on straight edges.
void find_true_corners(const Polygon& polygon, Winding& corners) {
    corners.clear();
    for (std::size_t k = 0, count = polygon.corners.size(); k < count; ++k) {
        const Vec3& here = polygon.corners[k].position;
        const Vec3 in = here - (corners.empty() ? polygon.corners.back().position : corners.back());
        const Vec3 out = polygon.corners[(k + 1) % count].position - here;
        if (cross(in, out) != Vec3{} || dot(in, out) <= 0)
            corners.push_back(here);
    }
}

/// Whether the last of four corners lies in the plane of the others, and keeps their outline convex.
bool is_flat_quad(const std::array<Vec3, 4>& corners, const Vec3& normal) {
    const Vec3 rest = corners[3] - corners[0];
    bool is_convex = true;
    for (std::size_t k = 0; k < 4; ++k)
        is_convex &= dot(cross(corners[(k + 1) % 4] - corners[k], corners[(k + 2) % 4] - corners[k]), normal) > 0;
    return is_convex && std::abs(dot(rest, normal)) <= tolerance::ray_overlap * length(rest);
}

void add_targets(Points corners, Index polygon, RayTree& tree, std::vector<TargetBox>& boxes) {
    for (std::size_t k = 2; k < corners.size(); ++k) {
        const std::array fan{corners[0], corners[k - 1], corners[k], corners[std::min(k + 1, corners.size() - 1)]};
        const Vec3 normal = normalized(cross(fan[1] - fan[0], fan[2] - fan[0]));
        if (normal == Vec3{} || !is_finite(normal))
            continue;
        const Points taken = Points(fan).first(is_flat_quad(fan, normal) ? 4 : 3);
        k += taken.size() - 3;
        const FloatBox box = float_box_around(taken);
        const auto middle = [&](std::size_t axis) { return (box.low(axis) + box.high(axis)) / 2; };
        boxes.push_back({box, {middle(0), middle(1), middle(2)}, static_cast<Index>(tree.targets.size())});
        tree.targets.push_back(target_of(taken, normal));
        tree.polygons.push_back(polygon);
        extend(tree.bounds, bounds_of(taken));
    }
}

struct Group {
    std::span<TargetBox> members{};
    FloatBox box{};
};

Group group_of(std::span<TargetBox> members) {
    Group group{members};
    for (const TargetBox& member : members)
        extend(group.box, member.box);
    return group;
}

/// Targets sorted by their centres into equal slices of one axis.
class Bins {
public:
    Bins(const Group& group, std::size_t axis)
        : axis_(axis),
          count_(std::min(most, group.members.size() + 2)),
          start_(group.box.low(axis)),
          scale_(0.999F * static_cast<float>(count_) / std::max(group.box.high(axis) - start_, 1e-9F)) {
        for (const TargetBox& member : group.members) {
            const std::size_t bin = bin_of(member);
            extend(boxes_[bin], member.box);
            ++sizes_[bin];
        }
        find_best_cut(group.members.size());
    }

    /// Infinite if the targets cannot be parted.
    float cost() const { return cost_; }
    bool goes_first(const TargetBox& member) const { return bin_of(member) < first_bins_; }

private:
    static constexpr std::size_t most = 16;

    std::size_t bin_of(const TargetBox& member) const {
        return static_cast<std::size_t>(static_cast<int>((member.centre[axis_] - start_) * scale_));
    }

    void find_best_cut(std::size_t total) {
        std::array<float, most> surface_from{};
        FloatBox box;
        for (std::size_t bin = count_; bin-- > 1;) {
            extend(box, boxes_[bin]);
            surface_from[bin] = half_surface(box);
        }
        box = {};
        for (std::size_t cut = 1, below = 0; cut < count_; ++cut) {
            extend(box, boxes_[cut - 1]);
            below += sizes_[cut - 1];
            const float cost = half_surface(box) * static_cast<float>(static_cast<int>(below)) +
                               surface_from[cut] * static_cast<float>(static_cast<int>(total - below));
            if (below > 0 && below < total && cost < cost_) {
                cost_ = cost;
                first_bins_ = cut;
            }
        }
    }

    std::size_t axis_, count_;
    float start_, scale_;
    std::array<FloatBox, most> boxes_{};
    std::array<std::size_t, most> sizes_{};
    float cost_ = std::numeric_limits<float>::infinity();
    std::size_t first_bins_ = 0;
};

/// Reorders the members into two parts, neither empty, and returns the size of the first.
std::size_t split_by_area(const Group& group) {
    const std::span members = group.members;
    if (members.size() == 2)
        return 1;
    const std::array all{Bins(group, 0), Bins(group, 1), Bins(group, 2)};
    const Bins& best = *std::ranges::min_element(all, {}, &Bins::cost);
    std::size_t first = 0;
    for (TargetBox& member : members) {
        // Always swapping is faster than a branch that cannot be predicted.
        const bool goes_first = best.goes_first(member);
        std::swap(member, members[first]);
        first += goes_first ? 1 : 0;
    }
    return first > 0 ? first : members.size() / 2;
}

/// Parts that are not needed stay empty.
std::array<Group, lane_count> parts_of(const Group& whole, std::size_t depth) {
    std::array<Group, lane_count> parts;
    if (whole.members.size() <= lane_count) {
        for (std::size_t i = 0; i < whole.members.size(); ++i)
            parts[i] = {whole.members.subspan(i, 1), whole.members[i].box};
        return parts;
    }
    const bool is_weighed = depth < deepest_weighed_split;
    const auto urgency = [&](const Group& part) {
        return std::pair(is_weighed && part.members.size() > 1 ? half_surface(part.box) : -1, part.members.size());
    };
    parts[0] = whole;
    for (std::size_t count = 1; count < lane_count; ++count) {
        Group& largest = *std::ranges::max_element(std::span(parts).first(count), {}, urgency);
        const std::size_t first = is_weighed ? split_by_area(largest) : largest.members.size() / 2;
        parts[count] = group_of(largest.members.subspan(first));
        largest = group_of(largest.members.first(first));
    }
    return parts;
}

/// Returns what its parent calls it.
Index add_child(const Group& group, std::size_t depth, std::vector<RayNode>& nodes) {
    if (depth > 0 && group.members.size() <= 1)
        return RayNode::leaf + (group.members.empty() ? 0 : group.members[0].target);
    LEVELC_ASSERT(depth < RayTree::most_levels);
    const std::size_t at = nodes.size();
    nodes.emplace_back();
    for (std::size_t lane = 0; const Group& part : parts_of(group, depth)) {
        const Index child = add_child(part, depth + 1, nodes);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            nodes[at].sides[2 * axis * lane_count + lane] = part.box.low(axis);
            nodes[at].sides[(2 * axis + 1) * lane_count + lane] = part.box.high(axis);
        }
        nodes[at].children[lane++] = child;
    }
    return static_cast<Index>(at);
}

}  // namespace

RayTree build_ray_tree(std::span<const Polygon> polygons, const std::function<bool(const Polygon&)>& stops_rays) {
    RayTree tree;
    std::vector<TargetBox> boxes;
    Winding corners;
    for (Index i = 0; i < polygons.size(); ++i) {
        if (stops_rays(polygons[i])) {
            find_true_corners(polygons[i], corners);
            add_targets(corners, i, tree, boxes);
        }
    }
    LEVELC_ASSERT(boxes.size() < RayNode::leaf);
    tree.nodes.reserve(boxes.size() / 3);
    if (!boxes.empty())
        add_child(group_of(boxes), 0, tree.nodes);
    return tree;
}

}  // namespace levelc::geometry
