// A clip hull says where the middle of the player's box may be, so every wall in it has grown by half a box. A leaf
// cannot just be shrunk back, since the tree has cut the walls into slices that are thinner than that. Instead:
//
//        free leaf  |  solid leaf            1. The box is put against each wall of the hull. Where it touches nothing
//                   |                           that is drawn, a clip brush must have stood.
//             +-----|-----+:::::::           2. A seed is a point just behind that contact which the box can reach from
//             |     o     |: seed               no free leaf.
//             +-----|-----+:::::::           3. A brush grows round the seed, and is cut back by one plane for each
//                   |       clip                free leaf from which the box would reach into it.
//
// So no brush stands where the game lets the player go, whatever the rounding; at worst one is missing.
#include "plugins/quake/bsp/clips.hpp"

#include "plugins/quake/bsp/brushes.hpp"
#include "plugins/quake/bsp/tree.hpp"

#include <levelc/geometry/box_tree.hpp>
#include <levelc/geometry/plane.hpp>

namespace levelc::bsp {
namespace {

using geometry::Points;
using geometry::Polyhedron;
using geometry::Winding;

// All in map units.
constexpr double probe_depth = 0.25;   // how far behind a wall the contact is looked at
constexpr double probe_margin = 0.05;  // by which the box is smaller there, so that it touches no other wall
constexpr double probe_spacing = 16;   // between the places along a wall where the box is put
constexpr double least_clearance = 0.01;
constexpr double longest_growth = 256;  // from the seed

/// The space that the box sweeps while its middle is in one free leaf.
struct Sweep {
    const Polyhedron* leaf = nullptr;
    std::vector<Vec3> corners{};  // of the leaf; these two are worked out on first use
    std::vector<Plane> planes{};
};

struct Search {
    const Source& source;
    Tree drawn, hull;
    Box bounds;
    std::vector<Sweep> sweeps{};
    std::vector<Box> sweep_bounds{};
    geometry::BoxTree sweep_tree = geometry::BoxTree();
    std::vector<Polyhedron> clips{};
};

double reach_along(const Vec3& direction, const Box& box) {
    double reach = 0;
    for (std::size_t axis = 0; axis < 3; ++axis)
        reach += direction[axis] * (direction[axis] > 0 ? box.max : box.min)[axis];
    return reach;
}

double reach_along(const Vec3& direction, const Sweep& sweep, const Search& search) {
    double reach = -Box::far;
    for (const Vec3& corner : sweep.corners)
        reach = std::max(reach, dot(direction, corner));
    return reach + reach_along(direction, search.source.level.player);
}

/// A sweep's sides are those of its leaf, those of the box, and one for each pair of their edges.
const Sweep& sweep_at(Search& search, Index index) {
    Sweep& sweep = search.sweeps[index];
    if (!sweep.planes.empty())
        return sweep;
    sweep.corners = corners_of(*sweep.leaf);
    const auto add = [&](const Vec3& normal) {
        search.source.steps.spend(sweep.planes.size() + sweep.corners.size());
        const auto is_known = [&](const Plane& plane) { return dot(plane.normal, normal) > 1 - 1e-9; };
        if (std::ranges::none_of(sweep.planes, is_known))
            sweep.planes.push_back({normal, reach_along(normal, sweep, search)});
    };
    constexpr std::array<Vec3, 6> axes{{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};
    std::ranges::for_each(axes, add);
    for (const geometry::Facet& facet : sweep.leaf->facets)
        add(facet.plane.normal);
    for (const geometry::Facet& facet : sweep.leaf->facets) {
        for (std::size_t i = 0; i < facet.winding.size(); ++i) {
            const Vec3 edge = facet.winding[(i + 1) % facet.winding.size()] - facet.winding[i];
            if (geometry::is_axial(normalized(edge)))
                continue;
            for (std::size_t axis = 0; axis < axes.size(); axis += 2)  // the edge comes again, the other way round
                if (const Vec3 across = cross(edge, axes[axis]); length(across) > probe_depth)
                    add(normalized(across));
        }
    }
    return sweep;
}

Winding moved(Points polygon, const Vec3& offset) {
    Winding result(polygon.begin(), polygon.end());
    for (Vec3& corner : result)
        corner += offset;
    return result;
}

/// The cut through the box's foremost corner, edge or side, moved on into a wall that the box stands against.
Winding contact_of(const Box& player, const Vec3& into_wall) {
    const Box box = padded(player, -probe_margin);
    const double cut = reach_along(into_wall, box) - probe_depth / 2;
    Winding contact = geometry::square_on({into_wall, cut}, length(box.max - box.min));
    for (std::size_t axis = 0; axis < 3; ++axis) {
        Vec3 normal;
        normal[axis] = 1;
        geometry::keep_behind(contact, {normal, box.max[axis]});
        geometry::keep_behind(contact, {-normal, -box.min[axis]});
    }
    return moved(contact, into_wall * (reach_along(into_wall, player) + probe_depth - cut));
}

/// The parts of a wall of the hull along which neither the middle nor a corner of the contact is in drawn solid.
std::vector<Winding> suspect_parts(const Search& search, Points wall, Points contact, const Vec3& normal) {
    std::vector<Winding> parts{{wall.begin(), wall.end()}};
    const auto rule_out = [&](const Vec3& offset) {
        for (Winding& part : std::exchange(parts, {})) {
            for (Vec3& corner : part)
                corner += offset;
            each_piece(search.drawn, part, normal, [&](Filling filling, Points piece) {
                if (!stops_player(filling) && width_of(piece) > probe_depth)
                    parts.push_back(moved(piece, -offset));
                return true;
            });
        }
    };
    rule_out(geometry::middle(contact));
    if (geometry::perimeter(contact) > probe_spacing)
        std::ranges::for_each(contact, rule_out);
    return parts;
}

/// Its middle, a point near each corner, and a grid.
std::vector<Vec3> places_on(Points part, const Vec3& normal, const Allowance& steps) {
    const Vec3 middle = geometry::middle(part);
    const geometry::Basis basis = geometry::basis_of(normal);
    std::vector<Vec3> places{middle};
    Box flat;
    for (const Vec3& corner : part) {
        places.push_back(mix(corner, middle, std::min(0.5, 2 / length(middle - corner))));
        extend(flat, Vec3{dot(corner - middle, basis.right), dot(corner - middle, basis.up), 0} / probe_spacing);
    }
    const auto is_well_inside = [&](const Vec3& place) {
        for (std::size_t i = 0; i < part.size(); ++i)
            if (const Vec3 edge = part[(i + 1) % part.size()] - part[i];
                dot(cross(edge, place - part[i]), normal) < length(edge))
                return false;
        return true;
    };
    steps.spend(part.size() * static_cast<std::size_t>((1 + flat.max.x - flat.min.x) * (1 + flat.max.y - flat.min.y)));
    for (auto x = static_cast<int>(flat.min.x); x <= flat.max.x; ++x)
        for (auto y = static_cast<int>(flat.min.y); y <= flat.max.y; ++y)
            if (const Vec3 place = middle + (basis.right * x + basis.up * y) * probe_spacing;
                (x != 0 || y != 0) && is_well_inside(place))
                places.push_back(place);
    return places;
}

bool touches_anything(const Search& search, const Winding& contact, const Vec3& normal) {
    constexpr std::size_t steps_of_a_probe = 64;
    search.source.steps.spend(steps_of_a_probe + search.clips.size() / 4);
    const Box box = geometry::bounds_of(contact);
    const auto touches = [&](const Polyhedron& clip) {
        Winding rest = overlap(box, clip.bounds) ? contact : Winding();
        return !rest.empty() && std::ranges::all_of(clip.facets, [&](const geometry::Facet& facet) {
            return geometry::keep_behind(rest, facet.plane);
        });
    };
    return std::any_of(search.clips.rbegin(), search.clips.rend(), touches) ||
           !each_piece(search.drawn, contact, normal, [](Filling filling, Points) { return !stops_player(filling); });
}

/// The middle of the largest part of the contact that no sweep reaches.
std::optional<Vec3> seed_in(Search& search, const Winding& contact) {
    std::vector<Winding> parts{contact};
    for (const Index index : search.sweep_tree.overlapping(geometry::bounds_of(contact))) {
        const std::vector<Plane>& planes = sweep_at(search, index).planes;
        for (Winding& part : std::exchange(parts, {})) {
            search.source.steps.spend(8 * planes.size() * part.size());
            const auto keeps_out = [&](const Plane& plane) {
                return geometry::side_of(part, plane, least_clearance) == geometry::Side::front;
            };
            if (std::ranges::any_of(planes, keeps_out)) {
                parts.push_back(std::move(part));
                continue;
            }
            for (auto plane = planes.begin(); plane != planes.end() && !part.empty(); ++plane) {
                Winding outside, inside;
                geometry::split(part, {plane->normal, plane->distance + least_clearance}, outside, inside);
                if (!outside.empty())
                    parts.push_back(std::move(outside));
                part = std::move(inside);
            }
        }
    }
    if (parts.empty())
        return std::nullopt;
    return geometry::middle(
        *std::ranges::max_element(parts, {}, [](const Winding& part) { return geometry::area(part); }));
}

double distance_to(const Box& box, const Vec3& point) {
    Vec3 gap;
    for (std::size_t axis = 0; axis < 3; ++axis)
        gap[axis] = std::max({box.min[axis] - point[axis], point[axis] - box.max[axis], 0.0});
    return length(gap);
}

/// `surface` faces out of the brush. The nearest sweeps cut first, as their planes are most likely the brush's own.
Polyhedron grown_clip(Search& search, const Vec3& seed, const Plane& surface) {
    Box start;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        start.min[axis] = std::round(seed[axis] - longest_growth);
        start.max[axis] = std::round(seed[axis] + longest_growth);
    }
    Polyhedron clip = geometry::split(geometry::box_polyhedron(start), surface).back;
    std::vector<std::pair<double, Index>> order;
    search.sweep_tree.each_overlapping(padded(clip.bounds, -least_clearance), [&](Index index) {
        order.emplace_back(distance_to(search.sweep_bounds[index], seed), index);
    });
    std::ranges::sort(order);
    search.source.steps.spend(8 * order.size());
    for (const auto& [distance, index] : order) {
        if (!overlap(padded(clip.bounds, -least_clearance), search.sweep_bounds[index]))
            continue;
        const Sweep& sweep = sweep_at(search, index);
        search.source.steps.spend(4 * clip.facets.size() * sweep.planes.size());
        const auto has_sweep_in_front = [&](const geometry::Facet& facet) {
            return -reach_along(-facet.plane.normal, sweep, search) > facet.plane.distance - least_clearance;
        };
        const auto has_clip_in_front = [&](const Plane& plane) {
            return geometry::side_of(clip, plane, least_clearance) == geometry::Side::front;
        };
        if (std::ranges::any_of(clip.facets, has_sweep_in_front) ||
            std::ranges::any_of(sweep.planes, has_clip_in_front))
            continue;
        const auto height = [&](const Plane& plane) { return height_above(plane, seed); };
        clip = geometry::split(clip, *std::ranges::max_element(sweep.planes, {}, height)).front;
    }
    return clip;
}

/// `wall` faces from a free leaf into the hull's solid.
void explain_wall(Search& search, Points wall, const Plane& plane, Points contact) {
    const Vec3& normal = plane.normal;
    const Plane surface = flipped({normal, plane.distance + reach_along(normal, search.source.level.player)});
    for (const Winding& part : suspect_parts(search, wall, contact, normal)) {
        for (const Vec3& place : places_on(part, normal, search.source.steps)) {
            const Winding here = moved(contact, place);
            if (touches_anything(search, here, normal))
                continue;
            if (const std::optional<Vec3> seed = seed_in(search, here))
                if (Polyhedron clip = grown_clip(search, *seed, surface); !is_sliver(clip))
                    search.clips.push_back(std::move(clip));
        }
    }
}

}  // namespace

std::vector<Brush> clip_brushes(const Source& source, const Instance& instance) {
    const Level& level = source.level;
    if (instance.model->clip_root < 0)
        return {};
    Search search{source,
                  {level.nodes, instance.model->root, &source.steps},
                  {level.clip_nodes, instance.model->clip_root, &source.steps},
                  padded(bounds_of(*instance.model, source), 2 * longest_growth)};
    const std::vector<LeafCell> free = cells_of(search.hull, search.bounds, false);
    for (const LeafCell& cell : free) {
        search.sweeps.push_back({&cell.shape});
        search.sweep_bounds.push_back(
            {cell.shape.bounds.min + level.player.min, cell.shape.bounds.max + level.player.max});
    }
    search.sweep_tree = geometry::BoxTree(search.sweep_bounds);

    for (const LeafCell& cell : free) {
        for (const geometry::Facet& facet : cell.shape.facets) {
            std::vector<Winding> walls;
            each_piece(search.hull, facet.winding, facet.plane.normal, [&](Filling filling, Points piece) {
                if (stops_player(filling) && width_of(piece) > probe_depth)
                    walls.emplace_back(piece.begin(), piece.end());
                return true;
            });
            const Winding contact = walls.empty() ? Winding() : contact_of(level.player, facet.plane.normal);
            for (const Winding& wall : walls)
                explain_wall(search, wall, facet.plane, contact);
        }
    }
    std::vector<Brush> brushes;
    brushes.reserve(search.clips.size());
    for (const Polyhedron& clip : search.clips)
        brushes.push_back(brush_of(clip, material_of(Tool::clip, level), instance, source));
    return brushes;
}

}  // namespace levelc::bsp
