// A box is swept against a brush by pushing each of the brush's planes out by the box's reach towards it. That is exact
// only if the brush has every plane that could part the two: its own faces, those of its bounding box, and one along
// each pair of an edge of the brush and an edge of the box. The last are the bevels. Without them, the pushed-out
// planes meet in a spike beyond a slanted edge, and a player catches on thin air.
//
// Brushes are found through a tree of boxes, halved at the median along the widest axis.
#include "plugins/ds/compiler/collision.hpp"

#include <levelc/geometry/plane.hpp>
#include <levelc/geometry/polyhedron.hpp>
#include <levelc/parallel.hpp>

namespace levelc::lunx {
namespace {

constexpr std::size_t brushes_in_a_group = 6;

std::uint32_t contents_bits(const Hull& hull) {
    if (hull.contents == Contents::liquid)
        return LUNX_LIQUID | (hull.liquid == Liquid::slime ? LUNX_SLIME : hull.liquid == Liquid::lava ? LUNX_LAVA : 0);
    return hull.contents == Contents::clip ? LUNX_CLIP : hull.contents == Contents::trigger ? LUNX_TRIGGER : LUNX_SOLID;
}

/// A box can miss a convex solid although no face of either parts them. The plane that does holds an edge of each.
void add_bevels(const Hull& hull, double scale, std::vector<Plane>& sides) {
    const auto is_known = [&](const Vec3& normal) {
        constexpr double alike = 0.9995;  // under two degrees
        return std::abs(normal[geometry::major_axis(normal)]) > alike ||
               std::ranges::any_of(sides, [&](const Plane& side) { return dot(side.normal, normal) > alike; });
    };
    geometry::Polyhedron solid;
    geometry::build_polyhedron(hull.planes, solid);
    for (const geometry::Facet& facet : solid.facets) {
        for (std::size_t k = 0; k < facet.winding.size(); ++k) {
            const Vec3 &corner = facet.winding[k], edge = facet.winding[(k + 1) % facet.winding.size()] - corner;
            // The neighbouring facet runs along the edge the other way, and tries the opposite normals.
            for (const Vec3& axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
                const Vec3 normal = normalized(cross(edge, axis));
                const Plane bevel{normal, dot(normal, corner)};
                if (normal != Vec3{} && !is_known(normal) &&
                    geometry::side_of(hull.corners, bevel, scale / 100) == geometry::Side::back)
                    sides.push_back(bevel);
            }
        }
    }
}

std::uint32_t skin_name(Level& level, const Scene& scene, Index material, std::span<Index> known) {
    if (known[material] != none)
        return known[material];
    const std::uint32_t name = level.strings.add(scene.materials[material].name);
    const auto index = static_cast<std::uint32_t>(std::ranges::find(level.skin_names, name) - level.skin_names.begin());
    if (index == level.skin_names.size() && index < LUNX_NO_SKIN_NAME)
        level.skin_names.push_back(name);
    return known[material] = index;
}

/// For each way along an axis, the texture of the face that looks most that way.
lunx_skin skin_of(Level& level, const Scene& scene, const Hull& hull, std::span<Index> known) {
    lunx_skin skin{};
    for (std::size_t side = 0; side < 6; ++side) {
        const auto face = std::ranges::max_element(hull.planes, {}, [&](const Plane& plane) {
            return side < 3 ? -plane.normal[side] : plane.normal[side - 3];
        });
        const std::uint32_t name = hull.materials.empty()
                                       ? std::uint32_t{LUNX_NO_SKIN_NAME}
                                       : skin_name(level, scene, hull.materials[face - hull.planes.begin()], known);
        skin.sides[side / 3] |= name << (10 * (side % 3));
    }
    return skin;
}

void add_brush(Level& level, CollisionWork& work, const Scene& scene, const Hull& hull) {
    const lunx_box box = fixed_box(hull.bounds, hull.origin);
    const std::uint32_t first = count_of(level.sides);
    for (const Plane& side : work.slanted_sides[&hull - scene.hulls.data()])
        level.sides.push_back(work.planes.add(side));
    level.brushes.push_back(
        {box, contents_bits(hull), scene.entities[hull.entity].record, range_since(first, level.sides)});
    level.skins.push_back(skin_of(level, scene, hull, work.skin_names));
}

/// Whether a hull is the thin prism behind a polygon, whose corners are then the first half of its own.
bool is_prism(const Hull& hull, double scale) {
    const std::size_t half = hull.corners.size() / 2;
    if (hull.brush != none || hull.contents == Contents::trigger || hull.planes.empty() || half < 3)
        return false;
    const auto is_just_behind = [&](const Vec3& front, const Vec3& back) {
        return length(front - back) < scale / 2 && dot(front - back, hull.planes[0].normal) > 0;
    };
    return std::ranges::equal(std::span(hull.corners).first(half), std::span(hull.corners).subspan(half),
                              is_just_behind);
}

/// The triangles join the last brush since `first_brush`, if that is of their kind.
void add_triangles(Level& level, CollisionWork& work, std::uint32_t first_brush, const Scene& scene, const Hull& hull) {
    const lunx_brush own{fixed_box(hull.bounds, hull.origin),
                         contents_bits(hull),
                         scene.entities[hull.entity].record,
                         {LUNX_LEAF | count_of(level.triangles), 0}};
    const lunx_skin skin = skin_of(level, scene, hull, work.skin_names);
    if (level.brushes.size() == first_brush || (level.brushes.back().sides.first & LUNX_LEAF) == 0 ||
        level.brushes.back().contents != own.contents || level.brushes.back().entity != own.entity ||
        !std::ranges::equal(level.skins.back().sides, skin.sides)) {
        level.brushes.push_back(own);
        level.skins.push_back(skin);
    }
    lunx_brush& brush = level.brushes.back();
    for (std::size_t axis = 0; axis < 3; ++axis) {
        brush.box.min.v[axis] = std::min(brush.box.min.v[axis], own.box.min.v[axis]);
        brush.box.max.v[axis] = std::max(brush.box.max.v[axis], own.box.max.v[axis]);
    }
    const auto corner = [&](std::size_t k) { return fixed_point(hull.corners[k], hull.origin); };
    for (std::size_t k = 2; k < hull.corners.size() / 2; ++k, ++brush.sides.count)
        level.triangles.push_back({{corner(0), corner(k - 1), corner(k)}});
}

}  // namespace

std::vector<std::vector<Plane>> slanted_sides_of(const Scene& scene, unsigned jobs) {
    std::vector<std::vector<Plane>> all(scene.hulls.size());
    parallel_for(all.size(), jobs, 256, [&](std::size_t i) {
        const Hull& hull = scene.hulls[i];
        std::ranges::remove_copy_if(hull.planes, std::back_inserter(all[i]), geometry::is_axial, &Plane::normal);
        if (!all[i].empty())
            add_bevels(hull, scene.scale, all[i]);
    });
    return all;
}

lunx_range add_brushes(Level& level, CollisionWork& work, const Scene& scene, std::span<const Hull*> hulls,
                       PrismForm form) {
    const std::uint32_t group = count_of(level.groups), first_brush = count_of(level.brushes);
    if (hulls.empty())
        return {group, 0};
    level.groups.emplace_back();
    Box bounds, centres;
    for (const Hull* hull : hulls) {
        extend(bounds, hull->bounds);
        extend(centres, centre(hull->bounds));
    }
    if (hulls.size() <= (form == PrismForm::triangles ? 3 : 1) * brushes_in_a_group) {
        for (const Hull* hull : hulls) {
            if (form == PrismForm::triangles && is_prism(*hull, scene.scale))
                add_triangles(level, work, first_brush, scene, *hull);
            else
                add_brush(level, work, scene, *hull);
        }
        level.groups[group].brushes = range_since(first_brush, level.brushes);
    } else {
        const std::size_t axis = geometry::major_axis(centres.max - centres.min);
        std::ranges::stable_sort(hulls, {}, [&](const Hull* hull) { return centre(hull->bounds)[axis]; });
        add_brushes(level, work, scene, hulls.first(hulls.size() / 2), form);
        add_brushes(level, work, scene, hulls.subspan(hulls.size() / 2), form);
    }
    level.groups[group].box = fixed_box(bounds, {});
    level.groups[group].next = count_of(level.groups);
    return range_since(group, level.groups);
}

}  // namespace levelc::lunx
