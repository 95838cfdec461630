#include <levelc/contract.hpp>
#include <levelc/geometry/outline.hpp>

namespace levelc::geometry {
namespace {

/// Whether `point` is further than `margin` to the left of the line (1) or to its right (-1), or neither (0).
int hand_of(Vec2 from, Vec2 to, Vec2 point, double margin) {
    const Vec2 along = to - from;
    const double offset = cross(along, point - from);
    if (offset * offset <= margin * margin * dot(along, along))
        return 0;
    return offset > 0 ? 1 : -1;
}

struct Rectangle {
    Vec2 min, max;
};

Rectangle spanning(Vec2 a, Vec2 b) {
    return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
}

/// One branch in place of four that cannot be predicted.
inline bool misses(const Rectangle& area, Vec2 a, Vec2 b) {
    return std::max({area.min.x - std::max(a.x, b.x), std::min(a.x, b.x) - area.max.x, area.min.y - std::max(a.y, b.y),
                     std::min(a.y, b.y) - area.max.y}) > tolerance::contact;
}

bool same_spot(Vec2 a, Vec2 b) { return dot(a - b, a - b) < tolerance::contact * tolerance::contact; }

/// Whether the edge from `a` to `b` passes through the segment, or starts within it. The next edge answers for `b`.
inline bool edge_crosses(Vec2 a, Vec2 b, Vec2 from, Vec2 to) {
    constexpr double margin = tolerance::coplanar;
    const int hand = hand_of(from, to, a, margin);
    if (hand == 0)
        return dot(a - from, a - to) < 0 && !same_spot(a, from) && !same_spot(a, to);
    return hand * hand_of(from, to, b, margin) < 0 && hand_of(a, b, from, margin) * hand_of(a, b, to, margin) < 0;
}

bool is_straight_at(const Outline& outline, Index vertex) {
    const OutlineVertex& at = outline.vertices[vertex];
    const Vec2 a = outline.vertices[at.previous].flat, b = at.flat, c = outline.vertices[at.next].flat;
    const double twice_area = bend(a, b, c),
                 longest = std::max({dot(b - a, b - a), dot(c - b, c - b), dot(c - a, c - a)});
    return twice_area * twice_area <= tolerance::contact * tolerance::contact * longest;
}

}  // namespace

Index insert_after(Outline& outline, Index vertex, Vec3 position) {
    const auto added = static_cast<Index>(outline.vertices.size());
    outline.vertices.push_back({position, flattened(outline, position)});
    link(outline, added, outline.vertices[vertex].next);
    link(outline, vertex, added);
    return added;
}

void remove_vertex(Outline& outline, Index vertex) {
    const Index previous = outline.vertices[vertex].previous, next = outline.vertices[vertex].next;
    link(outline, previous, next);
    const bool loop_is_spent = outline.vertices[next].next == previous;
    for (const Index gone : {vertex, previous, next})
        if (gone == vertex || loop_is_spent)
            outline.vertices[gone].previous = outline.vertices[gone].next = none;
}

void remove_straight_vertices(Outline& outline) {
    for (bool removed = true; std::exchange(removed, false);) {
        for (Index i = 0; i < outline.vertices.size(); ++i) {
            if (!is_removed(outline.vertices[i]) && is_straight_at(outline, i)) {
                remove_vertex(outline, i);
                removed = true;
            }
        }
    }
}

bool crosses_outline(const Outline& outline, Vec2 from, Vec2 to) {
    const Rectangle area = spanning(from, to);
    return std::ranges::any_of(outline.vertices, [&](const OutlineVertex& vertex) {
        if (is_removed(vertex))
            return false;
        const Vec2 a = vertex.flat, b = outline.vertices[vertex.next].flat;
        return !misses(area, a, b) && edge_crosses(a, b, from, to);
    });
}

bool is_clear_of(const Outline& outline, Points patch) {
    LEVELC_ASSERT(patch.size() <= 4);
    std::array<Vec2, 5> corners{};  // the first comes again at the end
    const std::size_t count = std::min<std::size_t>(patch.size(), 4);
    Rectangle area{{Box::far, Box::far}, {-Box::far, -Box::far}};
    for (std::size_t i = 0; i < count; ++i) {
        corners[i] = flattened(outline, patch[i]);
        area = {spanning(area.min, corners[i]).min, spanning(area.max, corners[i]).max};
    }
    corners[count] = corners[0];
    return std::ranges::none_of(outline.vertices, [&](const OutlineVertex& vertex) {
        if (is_removed(vertex))
            return false;
        const Vec2 a = vertex.flat, b = outline.vertices[vertex.next].flat;
        if (misses(area, a, b))
            return false;
        bool starts_inside = true;
        for (std::size_t i = 0; i < count; ++i) {
            if (edge_crosses(a, b, corners[i], corners[i + 1]))
                return true;
            starts_inside = starts_inside && hand_of(corners[i], corners[i + 1], a, tolerance::coplanar) > 0;
        }
        return starts_inside;
    });
}

}  // namespace levelc::geometry
