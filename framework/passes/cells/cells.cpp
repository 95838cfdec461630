#include <levelc/entity.hpp>
#include <levelc/geometry/plane.hpp>

#include "framework/passes/cells/cells.hpp"
#include "framework/passes/cells/visibility.hpp"
#include "framework/passes/materials/surfaces.hpp"
#include "framework/passes/mesh/outline.hpp"

#include <numeric>

namespace levelc::passes {
namespace {

/// The table of visibility grows with the square of the count, so a larger level gets larger cells.
constexpr std::size_t most_cells_of_rooms = 1024, most_cells = 1536;
/// Likewise for the time, which grows with the cells times the portals.
constexpr std::size_t most_flow_work = 4'000'000;

double longest_side(const Box& box) {
    const Vec3 size = box.max - box.min;
    return size[geometry::major_axis(size)];
}

Rooms rooms_of(const Scene& scene, std::span<const geometry::Polyhedron> walls, double cell_size) {
    Box bounds;
    for (const geometry::Polyhedron& wall : walls)
        extend(bounds, wall.bounds);
    for (const Polygon& polygon : scene.mesh.polygons)
        extend(bounds, geometry::bounds_of(outline_of(polygon)));
    if (is_empty(bounds))
        extend(bounds, Vec3{});
    bounds = padded(bounds, 256);  // head room over an open level

    std::vector<Vec3> seeds;
    for (const Entity& entity : scene.entities)
        if (const auto origin = vector_of(entity, "origin"); origin && !entity.omitted && !is_static(entity))
            if (entity.record == none || is_empty(scene.records[entity.record].bounds))
                seeds.push_back(*origin);

    constexpr double most_rooms_of_air = 512;
    const Vec3 size = bounds.max - bounds.min;
    const double least_size =
        std::max(std::cbrt(size.x * size.y * size.z / most_rooms_of_air), longest_side(bounds) / 16);
    return find_rooms(walls, bounds, seeds, std::max(cell_size, least_size));
}

/// Joins rooms across their widest portals first, while the whole stays within `size`. Returns each room's cell.
std::vector<Index> join_rooms(const Rooms& rooms, double size) {
    std::vector<std::pair<double, Index>> widest_first;
    widest_first.reserve(rooms.portals.size());
    for (Index i = 0; i < rooms.portals.size(); ++i)
        widest_first.emplace_back(-geometry::area(rooms.portals[i].winding), i);
    std::ranges::sort(widest_first);

    std::vector<Index> leader(rooms.rooms.size());
    std::iota(leader.begin(), leader.end(), 0);
    const auto leader_of = [&](Index room) {
        while (leader[room] != room)
            room = leader[room] = leader[leader[room]];
        return room;
    };
    std::vector<Box> bounds(leader.size());
    std::ranges::transform(rooms.rooms, bounds.begin(), &Room::bounds);
    for (const auto& [width, portal] : widest_first) {
        const Index a = leader_of(rooms.portals[portal].from), b = leader_of(rooms.portals[portal].to);
        Box both = bounds[a];
        extend(both, bounds[b]);
        if (longest_side(both) <= std::max({size, longest_side(bounds[a]), longest_side(bounds[b])})) {
            leader[std::max(a, b)] = std::min(a, b);
            bounds[std::min(a, b)] = both;
        }
    }

    std::vector<Index> cells(leader.size());
    for (Index room = 0, count = 0; room < cells.size(); ++room)
        cells[room] = leader_of(room) == room ? count++ : cells[leader_of(room)];
    return cells;
}

std::vector<Index> cells_of_rooms(const Rooms& rooms, double size) {
    const std::size_t most =
        std::clamp<std::size_t>(most_flow_work / (rooms.portals.size() + 1), 32, most_cells_of_rooms);
    std::vector<Index> cells = join_rooms(rooms, size);
    for (int tries = 0; tries < 16 && !cells.empty() && std::ranges::max(cells) >= most; ++tries)
        cells = join_rooms(rooms, size *= 1.25);
    for (Index& cell : cells)
        cell %= most_cells_of_rooms;  // rooms that no portal joins may share a cell too
    return cells;
}

/// The tree of rooms, less the nodes that have one cell on both sides.
std::vector<CellNode> tree_of_cells(std::vector<CellNode> tree, std::span<const Index> cell_of_room) {
    for (auto node = tree.rbegin(); node != tree.rend(); ++node) {
        if (node->front == none)
            node->cell = node->cell == none ? none : cell_of_room[node->cell];
        else if (const CellNode& a = tree[node->front], &b = tree[node->back];
                 (a.front & b.front) == none && a.cell == b.cell)
            *node = a;
    }
    std::vector<CellNode> kept{tree[0]};
    for (std::size_t i = 0; i < kept.size(); ++i) {
        if (kept[i].front != none) {
            kept.push_back(tree[std::exchange(kept[i].front, static_cast<Index>(kept.size()))]);
            kept.push_back(tree[std::exchange(kept[i].back, static_cast<Index>(kept.size()))]);
        }
    }
    return kept;
}

/// A static polygon: the cell of rooms that holds most of it, and the cells from which any of it may be seen.
struct Sighting {
    Index polygon = 0, home = none;
    Bits watchers;
};

/// Polygons that are drawn together.
struct Bundle {
    Bits watchers;
    std::size_t size = 0;
};

/// How many polygons would be drawn in vain, over all cells, if one joined a bundle.
std::size_t waste_of_joining(const Bundle& bundle, const Bits& watchers) {
    return bundle.size * watchers.count_beyond(bundle.watchers) + bundle.watchers.count_beyond(watchers);
}

/// Polygons are not cut at the borders of cells, so a long one can be seen from far more places than its neighbours.
/// Rather than have them all drawn with it, it goes into a further cell that has polygons but no space.
void bundle_polygons(std::span<const Sighting> sightings, std::vector<Bundle>& bundles, Mesh& mesh) {
    const std::size_t room_cells = bundles.size();
    const std::size_t tolerable_waste = room_cells;
    std::vector<std::vector<Index>> annexes(room_cells);
    for (const Sighting& sighting : sightings) {
        Index best = sighting.home;
        const auto waste = [&](Index bundle) { return waste_of_joining(bundles[bundle], sighting.watchers); };
        for (const Index annex : annexes[sighting.home])
            best = waste(annex) < waste(best) ? annex : best;
        if (waste(best) > tolerable_waste && bundles.size() < most_cells) {
            best = annexes[sighting.home].emplace_back(static_cast<Index>(bundles.size()));
            bundles.push_back({Bits(room_cells)});
        }
        bundles[best].watchers.add(sighting.watchers);
        ++bundles[best].size;
        mesh.polygons[sighting.polygon].cell = best;
    }
}

/// The solids that block sight.
std::vector<geometry::Polyhedron> occluders_of(const Scene& scene, std::span<const Solid> solids) {
    std::vector<geometry::Polyhedron> walls;
    const auto is_drawn = [&](const BrushFace& face) { return surface_of(scene, face).drawn; };
    for (const Solid& solid : solids)
        if (solid.seals && solid.hides && std::ranges::any_of(scene.brushes[solid.brush].faces, is_drawn))
            walls.push_back(solid.shape);
    return walls;
}

}  // namespace

void find_cells(Scene& scene, std::span<const Solid> solids, double grid, const CellOptions& options, Run& run) {
    const double size = options.size;
    const Rooms rooms = rooms_of(scene, occluders_of(scene, solids), size);
    const std::vector<Index> cell_of_room = cells_of_rooms(rooms, size);
    // The last has no space. It takes the polygons that border no room, and is seen only from outside the level.
    const Index unseen = cell_of_room.empty() ? 0 : std::ranges::max(cell_of_room) + 1, count = unseen + 1;
    scene.cell_tree = tree_of_cells(rooms.tree, cell_of_room);

    Bits everywhere(count);
    for (Index cell = 0; cell < unseen; ++cell)
        everywhere.add(cell);
    const std::vector<Bits> watchers = options.visibility ? find_watchers(rooms, cell_of_room, count, run)
                                                          : std::vector(rooms.rooms.size(), everywhere);
    std::vector bundles(count, Bundle{Bits(count)});
    for (std::size_t room = 0; room < watchers.size(); ++room)
        bundles[cell_of_room[room]].watchers.add(watchers[room]);

    std::vector<Sighting> sightings;
    for (Index i = 0; i < scene.mesh.polygons.size(); ++i) {
        const Polygon& polygon = scene.mesh.polygons[i];
        if (!is_static(scene.entities[polygon.entity]))
            continue;
        Sighting sighting{i, unseen, Bits(count)};
        double largest = -1;
        for (const Contact& contact : contacts_of(rooms, outline_of(polygon), 0.25 + grid)) {
            sighting.watchers.add(watchers[contact.room]);
            if (const double area = geometry::area(contact.winding); area > largest) {
                largest = area;
                sighting.home = cell_of_room[contact.room];
            }
        }
        sightings.push_back(std::move(sighting));
    }
    std::ranges::stable_sort(sightings, {}, [](const Sighting& sighting) { return sighting.watchers.count(); });
    bundle_polygons(sightings, bundles, scene.mesh);

    scene.cells.assign(bundles.size(), {});
    for (Index cell = 0; cell < bundles.size(); ++cell) {
        bundles[cell].watchers.each([&](Index watcher) { scene.cells[watcher].visible.push_back(cell); });
        if (cell >= unseen) {  // no eye can be there
            scene.cells[cell].visible.resize(bundles.size());
            std::iota(scene.cells[cell].visible.begin(), scene.cells[cell].visible.end(), 0);
        }
    }
    run.finish("cells");
}

void fit_cell_bounds(Scene& scene) {
    for (Cell& cell : scene.cells)
        cell.bounds = {};
    for (const Polygon& polygon : scene.mesh.polygons)
        if (polygon.cell != none)
            extend(scene.cells[polygon.cell].bounds, geometry::bounds_of(outline_of(polygon)));
}

}  // namespace levelc::passes
