// Merging lets brushes grow over their neighbours, and some of those then add nothing. A brush is covered if nothing is
// left of it once the others are cut away. The smallest are tried first, and one that has gone covers no other, so the
// union never changes.
//
// A covered brush takes its faces with it, which is safe because every brush on the surface has that surface's paint.
// The exception is a brush that relies on a later one to overlay it: that cannot stand in for a later one that is seen.
#include "plugins/unreal/csg/covered.hpp"

#include <levelc/contract.hpp>

namespace levelc::csg {
namespace {

/// Replaces each part with what of it lies outside the solid.
void cut_away(std::vector<Polyhedron>& parts, const Polyhedron& solid, CsgState& state) {
    std::vector<Polyhedron> outside;
    for (Polyhedron& part : parts) {
        state.spend(solid.facets.size() * part.facets.size());
        const auto keeps_out = [&](const Facet& facet) { return geometry::side_of(part, facet.plane) == Side::front; };
        if (!overlap(part.bounds, solid.bounds) || std::ranges::any_of(solid.facets, keeps_out)) {
            outside.push_back(std::move(part));
            continue;
        }
        for (const Facet& facet : solid.facets) {
            geometry::Halves halves = geometry::split(part, facet.plane);
            if (!halves.front.facets.empty())
                outside.push_back(std::move(halves.front));
            part = std::move(halves.back);
        }
    }
    parts = std::move(outside);
}

bool is_covered(const ConvexBrush& brush, std::span<const ConvexBrush* const> others, CsgState& state) {
    LEVELC_ASSERT(!is_gone(brush));
    constexpr std::size_t most_parts = 64;
    const Vec3 middle = geometry::middle(brush.corners);
    // Most are not covered, and a point near each corner shows that cheaply.
    const auto is_held = [&](const Vec3& corner) {
        state.spend(others.size());
        const Vec3 probe = mix(corner, middle, 0.25);
        return std::ranges::any_of(others, [&](const ConvexBrush* other) {
            return geometry::contains(other->solid, probe, tolerance::shaving);
        });
    };
    if (!std::ranges::all_of(brush.corners, is_held))
        return false;
    std::vector<Polyhedron> parts{brush.solid};
    for (const ConvexBrush* other : others)
        if (parts.size() < most_parts)
            cut_away(parts, other->solid, state);
    return parts.empty();
}

}  // namespace

void drop_covered(std::span<std::vector<ConvexBrush>* const> groups, CsgState& state) {
    std::vector<ConvexBrush*> all;
    std::vector<Box> boxes;
    std::vector<std::pair<double, Index>> candidates;
    for (std::vector<ConvexBrush>* group : groups) {
        for (ConvexBrush& brush : *group) {
            if (group->size() > 1)
                candidates.emplace_back(geometry::volume(brush.solid), static_cast<Index>(all.size()));
            all.push_back(&brush);
            boxes.push_back(brush.solid.bounds);
        }
    }
    std::ranges::sort(candidates);
    const geometry::BoxTree tree(boxes);
    for (const auto& [volume, i] : candidates) {
        const bool is_seen = std::ranges::any_of(all[i]->paints, [](Index paint) { return paint != none; });
        std::vector<const ConvexBrush*> others;
        for (const Index other : tree.overlapping(boxes[i]))
            if (other != i && !is_gone(*all[other]) && (!is_seen || other > i || !all[other]->may_be_overlaid))
                others.push_back(all[other]);
        if (is_covered(*all[i], others, state))
            *all[i] = {};
    }
    for (std::vector<ConvexBrush>* group : groups)
        std::erase_if(*group, is_gone);
}

}  // namespace levelc::csg
