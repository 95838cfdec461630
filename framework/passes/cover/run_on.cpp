// What lies behind solid is free, and a triangle is not. So an outline grows through solid (#) wherever it then has
// fewer vertices:
//
//     fill a notch          restore a corner        bridge a gap
//
//     +---+####               +---+##               +---+###+---+
//     |   |####               |    \#               |   |###|   |
//     |   +---+               |     +               |   |###|   |
//     +-------+               +-----+               +---+###+---+
//
// A hole goes as a series of notches. Each step adds a triangle or quad that is buried and clear of the outline, so the
// loops never cross, and removes at least one vertex, so the sweeps end.
#include "framework/passes/cover/run_on.hpp"

#include "framework/geometry/scratch.hpp"

namespace levelc::passes {
namespace {

using geometry::Outline;
using geometry::OutlineVertex;

bool fill_notch(Region& region, Index vertex) {
    const auto& vertices = region.outline.vertices;
    const OutlineVertex& at = vertices[vertex];
    if (bend_at(region.outline, vertex) >= 0 ||
        !may_take_in(region, std::array{vertices[at.previous].position, vertices[at.next].position, at.position}))
        return false;
    remove_vertex(region.outline, vertex);
    return true;
}

/// Replaces the edge that starts at `vertex` by the point where its neighbours meet.
bool restore_corner(Region& region, Index vertex) {
    constexpr double sharpest_sine = 0.2;  // a sharper corner is a spike
    const auto& vertices = region.outline.vertices;
    const OutlineVertex &b = vertices[vertex], &a = vertices[b.previous], &c = vertices[b.next], &d = vertices[c.next];
    const Vec2 in = b.flat - a.flat, edge = c.flat - b.flat, out = d.flat - c.flat;
    const double meeting = cross(in, out);
    if (meeting <= 0 || cross(in, edge) <= 0 || cross(edge, out) <= 0 ||
        (dot(in, out) < 0 && meeting < sharpest_sine * length(in) * length(out)))
        return false;
    Vec3 corner = mix(a.position, b.position, 1 + cross(edge, out) / meeting);
    corner = corner - region.outline.plane.normal * height_above(region.outline.plane, corner);
    if (!may_take_in(region, std::array{b.position, corner, c.position}))
        return false;
    const Index next = b.next;
    move_vertex(region.outline, vertex, corner);
    remove_vertex(region.outline, next);
    return true;
}

/// Whether the edge that ends at `end` and the one that starts at `start` would join into one straight edge.
bool line_up(const Outline& outline, Index end, Index start) {
    const auto& vertices = outline.vertices;
    const Vec2 a = vertices[vertices[end].previous].flat, b = vertices[end].flat;
    const Vec2 c = vertices[start].flat, d = vertices[vertices[start].next].flat, whole = d - a;
    const double slack = geometry::tolerance::contact * geometry::tolerance::contact * dot(whole, whole);
    const double b_aside = cross(whole, b - a), c_aside = cross(whole, c - a);
    return b_aside * b_aside < slack && c_aside * c_aside < slack && dot(c - b, b - a) > 0 && dot(c - b, d - c) > 0;
}

/// Joins the edge that starts at `vertex` to one that faces it, as where a pillar interrupts a wall.
bool bridge_gap(Region& region, Index vertex) {
    Outline& outline = region.outline;
    const auto& vertices = outline.vertices;
    const Index next = vertices[vertex].next;
    const Vec2 start = vertices[vertex].flat, edge = vertices[next].flat - start;
    constexpr std::size_t fewest_worth_a_probe = 32;  // among fewer vertices, the search is quicker than the probe
    if (vertices.size() >= fewest_worth_a_probe &&
        !meets_solid(region, vertices[vertex].position, vertices[next].position))
        return false;
    Index nearest = none;
    double least = Box::far;
    for (Index other = 0; other < vertices.size(); ++other) {
        const double gap = cross(vertices[other].flat - start, edge);
        if (gap > 0 && gap < least && !is_removed(vertices[other]) && line_up(outline, other, next) &&
            line_up(outline, vertex, vertices[other].next)) {
            least = gap;
            nearest = other;
        }
    }
    if (nearest == none)
        return false;
    const Index beyond = vertices[nearest].next;
    const std::array bridge{vertices[vertex].position, vertices[beyond].position, vertices[nearest].position,
                            vertices[next].position};
    if (!may_take_in(region, bridge))
        return false;
    link(outline, vertex, beyond);
    link(outline, nearest, next);
    remove_straight_vertices(outline);
    return true;
}

bool sweep(Region& region, bool (*simplify)(Region&, Index)) {
    bool changed = false;
    for (Index vertex = 0; vertex < region.outline.vertices.size(); ++vertex)
        changed = (!is_removed(region.outline.vertices[vertex]) && simplify(region, vertex)) || changed;
    if (changed)
        remove_straight_vertices(region.outline);
    return changed;
}

}  // namespace

bool meets_solid(const Region& region, const Vec3& from, const Vec3& to) {
    constexpr double beyond = 0.125;
    const Vec3& normal = region.outline.plane.normal;
    return region.space != nullptr &&
           is_buried(*region.space, mix(from, to, 0.5) + cross(normalized(to - from), normal) * beyond, normal);
}

bool may_take_in(const Region& region, geometry::Points addition) {
    const Vec3& normal = region.outline.plane.normal;
    return region.space != nullptr && is_buried(*region.space, addition, normal) &&
           (!region.two_sided || is_buried(*region.space, addition, -normal)) && is_clear_of(region.outline, addition);
}

int triangles_of(const Region& region) {
    const auto& vertices = region.outline.vertices;
    thread_local auto& is_counted = geometry::scratch<std::vector<char>>();
    is_counted.assign(vertices.size(), 0);
    int triangles = 0;
    for (Index first = 0; first < vertices.size(); ++first) {
        if (is_removed(vertices[first]) || is_counted[first] != 0)
            continue;
        double twice_area = 0;
        for (Index at = first; std::exchange(is_counted[at], 1) == 0; at = vertices[at].next, ++triangles)
            twice_area += geometry::bend(vertices[first].flat, vertices[at].flat, vertices[vertices[at].next].flat);
        triangles += twice_area > 0 ? -2 : 2;
    }
    return region.two_sided ? 2 * triangles : triangles;
}

void run_on(Region& region) {
    for (bool changed = region.space != nullptr; changed;) {
        changed = region.outline.vertices.size() > 4 && sweep(region, bridge_gap);
        while (sweep(region, fill_notch))
            changed = true;
        changed = sweep(region, restore_corner) || changed;
    }
}

}  // namespace levelc::passes
