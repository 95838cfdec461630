// UnrealEd stores 32-bit corners and no planes, so polygons that were meant to lie on one plane rarely do. Taken
// literally they would leave films and wedges between brushes. Three steps restore the intent:
//
//   1. A coordinate that is nearly whole is made whole.
//   2. A polygon gets the plane of its widest triangle, or an axial plane if it nearly lies on one. One that is bent or
//      concave is first cut into the fan that the editor draws.
//   3. Fragments that touch and nearly share a plane get the very same one (welding). Fragments are ranked, and each
//      takes the plane of the best that fits it, after that one has been welded itself.
//
// A fragment only takes a plane that all its corners are within `tolerance::weld` of, so errors do not add up along a
// chain of neighbours. Afterwards every fragment's winding lies exactly on its plane.
#include "plugins/unreal/csg/planes.hpp"

#include "plugins/unreal/csg/solids.hpp"

#include <levelc/contract.hpp>
#include <levelc/geometry/plane.hpp>

#include <map>

namespace levelc::csg {
namespace {

bool is_convex(Points polygon, const Vec3& normal) {
    for (std::size_t edge = 0; edge < polygon.size(); ++edge) {
        const Vec3 along = polygon[(edge + 1) % polygon.size()] - polygon[edge];
        const Vec3 outward = normalized(cross(along, normal));
        if (length(along) > 1 && reach_above({outward, dot(outward, polygon[edge])}, polygon) > 1)
            return false;
    }
    return true;
}

/// Nothing unless the polygon is flat and convex.
std::optional<Fragment> as_one_fragment(Points polygon, Index paint, CsgState& state) {
    const Anchor anchor = widest_triangle(polygon);
    const Plane plane = plane_of(anchor, geometry::vector_area(polygon));
    if (geometry::side_of(polygon, plane, tolerance::flat) != Side::on || !is_convex(polygon, plane.normal))
        return std::nullopt;
    const auto axial = nearly_axial(polygon, plane.normal);
    return Fragment{
        axial.value_or(plane), {polygon.begin(), polygon.end()}, axial ? none : state.add_anchor(anchor), paint};
}

/// The edges that no other polygon runs back along, between points numbered as in `points`.
std::multimap<Index, Index> open_edges(std::span<const Winding> polygons, std::vector<Vec3>& points) {
    std::map<std::array<double, 3>, Index> numbers;
    const auto number_of = [&](const Vec3& p) {
        const std::array key{std::round(p.x * 5), std::round(p.y * 5), std::round(p.z * 5)};
        const auto [entry, is_new] = numbers.emplace(key, static_cast<Index>(points.size()));
        if (is_new)
            points.push_back(p);
        return entry->second;
    };
    std::map<std::pair<Index, Index>, int> balance;
    for (const Winding& polygon : polygons) {
        Index from = number_of(polygon.back());
        for (const Vec3& point : polygon) {
            const Index to = number_of(point);
            if (from != to)
                balance[std::minmax(from, to)] += from < to ? 1 : -1;
            from = to;
        }
    }
    std::multimap<Index, Index> edges;
    for (const auto& [ends, surplus] : balance)
        for (int i = 0; i < std::abs(surplus); ++i)
            edges.insert(surplus > 0 ? ends : std::pair(ends.second, ends.first));
    return edges;
}

}  // namespace

Vec3 denoised(const Vec3& point) {
    Vec3 result;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const double whole = std::round(point[axis]);
        result[axis] = std::abs(point[axis] - whole) < tolerance::whole ? whole : std::round(point[axis] * 1000) / 1000;
    }
    return result;
}

bool is_whole(const Vec3& point) {
    return point == Vec3{std::round(point.x), std::round(point.y), std::round(point.z)};
}

Anchor widest_triangle(Points points) {
    LEVELC_ASSERT(!points.empty());
    const auto farthest_from = [&](const Vec3& from) {
        return std::ranges::max(points, {}, [&](const Vec3& point) { return dot(point - from, point - from); });
    };
    const Vec3 a = farthest_from(points[0]), b = farthest_from(a);
    return {a, b, std::ranges::max(points, {}, [&](const Vec3& point) { return length(cross(b - a, point - a)); })};
}

Plane plane_of(const Anchor& anchor, const Vec3& facing) {
    const Vec3 normal = normalized(cross(anchor[1] - anchor[0], anchor[2] - anchor[0]));
    const Plane plane{normal, dot(normal, anchor[0])};
    return dot(normal, facing) < 0 ? flipped(plane) : plane;
}

std::optional<Plane> nearly_axial(Points points, const Vec3& normal) {
    const std::size_t axis = geometry::major_axis(normal);
    const Box box = geometry::bounds_of(points);
    if (std::abs(normal[axis]) < tolerance::parallel || box.max[axis] - box.min[axis] > tolerance::flat)
        return std::nullopt;
    const double mean = denoised(centre(box))[axis], whole = std::round(mean);
    return axial_plane(axis, normal[axis], std::abs(mean - whole) < tolerance::flat ? whole : mean);
}

void add_fragments(std::vector<Fragment>& fragments, Points polygon, Index paint, CsgState& state) {
    state.spend(polygon.size() * polygon.size());
    if (!has_width(polygon, tolerance::touch))
        return;
    if (auto fragment = as_one_fragment(polygon, paint, state)) {
        fragments.push_back(std::move(*fragment));
        return;
    }
    for (std::size_t i = 2; i < polygon.size(); ++i) {
        const std::array triangle{polygon[0], polygon[i - 1], polygon[i]};
        if (has_width(triangle, tolerance::touch))
            if (auto fragment = as_one_fragment(triangle, paint, state))
                fragments.push_back(std::move(*fragment));
    }
}

std::vector<Fragment> caps_of(std::span<const Winding> polygons, CsgState& state) {
    LEVELC_ASSERT(std::ranges::none_of(polygons, &Winding::empty));
    std::vector<Vec3> points;
    std::multimap<Index, Index> edges = open_edges(polygons, points);
    std::vector<Fragment> caps;
    // As many open edges leave each point as reach it, so every walk comes back on itself.
    for (std::vector<Index> walk; !edges.empty();) {
        if (walk.size() < 2)
            walk = {edges.begin()->first};
        const Index next = edges.extract(edges.lower_bound(walk.back())).mapped();
        state.spend(walk.size());
        const auto loop_start = std::ranges::find(walk, next);
        Winding loop;
        for (auto at = walk.end(); at != loop_start;)
            loop.push_back(points[*--at]);
        walk.erase(loop_start, walk.end());
        walk.push_back(next);
        if (has_width(loop, 2 * tolerance::weld))  // otherwise only a T-junction
            add_fragments(caps, loop, none, state);
    }
    return caps;
}

void weld_planes(std::span<Fragment* const> fragments, CsgState& state) {
    std::vector<std::pair<std::pair<bool, double>, Fragment*>> ranked;
    for (Fragment* fragment : fragments) {
        const bool whole = fragment->anchor == none ? fragment->plane.distance == std::round(fragment->plane.distance)
                                                    : std::ranges::all_of(state.anchors[fragment->anchor], is_whole);
        ranked.push_back({{whole, geometry::area(fragment->winding)}, fragment});
    }
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& entry) { return entry.first; });
    std::vector<Box> boxes;
    boxes.reserve(ranked.size());
    for (const auto& [rank, fragment] : ranked)
        boxes.push_back(padded(geometry::bounds_of(fragment->winding), tolerance::weld));

    const geometry::BoxTree tree(boxes);
    for (Index i = 0; i < ranked.size(); ++i) {
        Fragment& fragment = *ranked[i].second;
        Index best = i;
        tree.each_overlapping(boxes[i], [&](Index other) {
            state.spend(2);
            const Plane& plane = ranked[other].second->plane;
            if (other < best && std::abs(dot(plane.normal, fragment.plane.normal)) > tolerance::parallel &&
                geometry::side_of(fragment.winding, plane, tolerance::weld) == Side::on)
                best = other;
        });
        const Fragment& leader = *ranked[best].second;
        fragment.anchor = leader.anchor;
        fragment.plane = dot(leader.plane.normal, fragment.plane.normal) > 0 ? leader.plane : flipped(leader.plane);
        for (Vec3& point : fragment.winding)
            point = point - fragment.plane.normal * height_above(fragment.plane, point);
    }
}

}  // namespace levelc::csg
