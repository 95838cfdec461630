// Open space is divided into convex rooms, and neighbouring rooms are joined into cells. Sight is followed from each
// cell, or from groups of cells where that would take too long, which gives each room the set of cells that may see it.
// A polygon is seen by all the cells that see a room it touches, and it goes into a cell that each of those draws.
//
// The sets are conservative: a step may add a cell to one, and no step may take a cell away.
#include "framework/passes/cells/cells.hpp"

#include "framework/passes/cells/disjoint_sets.hpp"
#include "framework/passes/cells/splitters.hpp"
#include "framework/passes/cells/visibility.hpp"
#include "framework/passes/mesh/outline.hpp"

#include <levelc/entity.hpp>

#include <numeric>

namespace levelc::passes {
namespace {

/// The table of visibility grows with the square of the count, so a larger level gets larger cells.
constexpr std::size_t most_cells_of_rooms = 1024, most_cells = 1536;

/// The visibility search may spend this many steps for each polygon of the level, since more polygons are more to gain.
/// A level with fewer than `fewest_polygons` gets as many steps as one with that number.
constexpr double steps_for_a_polygon = 4000, fewest_polygons = 3000;

/// Fewer sources of sight than this are so large that each sees nearly everything.
constexpr std::size_t fewest_sources = 16;

/// One of each portal's two directions.
std::vector<const Portal*> widest_first(const Rooms& rooms) {
    std::vector<std::pair<double, const Portal*>> sized;
    for (const Portal& portal : rooms.portals)
        if (portal.from < portal.to)
            sized.emplace_back(-geometry::area(portal.winding), &portal);
    std::ranges::sort(sized);
    std::vector<const Portal*> portals(sized.size());
    std::ranges::transform(sized, portals.begin(), [](const auto& each) { return each.second; });
    return portals;
}

/// Joins groups of rooms across the portals, in their order, while the whole stays within `size`.
Groups joined(const Rooms& rooms, const Groups& groups, std::span<const Portal* const> portals, double size) {
    DisjointSets sets(groups.count);
    std::vector<Box> bounds(groups.count);
    for (std::size_t room = 0; room < rooms.rooms.size(); ++room)
        extend(bounds[groups.of_room[room]], rooms.rooms[room].bounds);
    for (const Portal* portal : portals) {
        const Index a = sets.set_of(groups.of_room[portal->from]), b = sets.set_of(groups.of_room[portal->to]);
        Box both = bounds[a];
        extend(both, bounds[b]);
        if (longest_side(both) <= std::max({size, longest_side(bounds[a]), longest_side(bounds[b])})) {
            sets.join(a, b);
            bounds[std::min(a, b)] = both;
        }
    }

    Groups result{groups.of_room, 0};
    std::vector<Index> numbers(groups.count);
    for (Index group = 0; group < groups.count; ++group)
        numbers[group] = sets.set_of(group) == group ? result.count++ : numbers[sets.set_of(group)];
    for (Index& group : result.of_room)
        group = numbers[group];
    return result;
}

/// At most `most` groups, each made of whole groups of `finer`, and no larger than `size` where that is enough.
Groups coarsened(const Rooms& rooms, const Groups& finer, double size, std::size_t most) {
    const std::vector<const Portal*> portals = widest_first(rooms);
    Groups groups = joined(rooms, finer, portals, size);
    for (int tries = 0; tries < 24 && groups.count > most; ++tries)
        groups = joined(rooms, finer, portals, size *= 1.25);
    groups.count = std::min(groups.count, static_cast<Index>(most));
    for (Index& group : groups.of_room)
        group %= groups.count;  // rooms that no portal joins may share a group too
    return groups;
}

Groups cells_of_rooms(const Rooms& rooms, double size) {
    Groups each_alone{std::vector<Index>(rooms.rooms.size()), static_cast<Index>(rooms.rooms.size())};
    std::iota(each_alone.of_room.begin(), each_alone.of_room.end(), 0);
    return coarsened(rooms, each_alone, size, most_cells_of_rooms);
}

/// The groups of cells that sight is followed from. That takes longest where most can be seen, which is where it saves
/// least, so a trial from a few cells decides how many the level is worth. None, if it is not worth following at all.
std::optional<Groups> sources_of_sight(const Rooms& rooms, const Groups& cells, double size, std::size_t polygons,
                                       unsigned jobs) {
    const Trial trial = try_visibility(rooms, cells, jobs);
    const double worth =
        steps_for_a_polygon * std::max(static_cast<double>(polygons), fewest_polygons) * trial.hidden_share;
    const double affordable = worth / (trial.steps + 1);
    if (affordable >= cells.count || cells.count <= fewest_sources)
        return cells;
    if (affordable < fewest_sources)
        return std::nullopt;
    return coarsened(rooms, cells, size, static_cast<std::size_t>(affordable));
}

/// For each room, the cells from which it may be visible, out of `count`.
std::vector<Bits> cells_seeing(const Rooms& rooms, const Groups& cells, const std::optional<Groups>& sources,
                               std::size_t count, Run& run) {
    const std::vector<Bits> seen = sources ? find_seen_rooms(rooms, *sources, run) : std::vector<Bits>();
    std::vector<Bits> members(sources ? sources->count : 1, Bits(count));
    for (std::size_t room = 0; room < rooms.rooms.size(); ++room)
        members[sources ? sources->of_room[room] : 0].add(cells.of_room[room]);
    std::vector<Bits> seen_by(rooms.rooms.size(), sources ? Bits(count) : members[0]);
    for (std::size_t source = 0; source < seen.size(); ++source)
        seen[source].each([&](Index room) { seen_by[room].add(members[source]); });
    return seen_by;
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
    Bits seen_by;
    std::size_t seen_by_count = 0;
};

/// Polygons that are drawn together.
struct Bundle {
    Bits seen_by;
    std::size_t size = 0;
};

/// How many polygons would be drawn in vain, over all cells, if one joined a bundle.
std::size_t waste_of_joining(const Bundle& bundle, const Bits& seen_by) {
    return bundle.size * seen_by.count_beyond(bundle.seen_by) + bundle.seen_by.count_beyond(seen_by);
}

/// Polygons are not cut at the borders of cells, so a long one can be seen from far more places than its neighbours.
/// Rather than have them all drawn with it, it goes into a further cell that has polygons but no space.
void bundle_polygons(std::span<const Sighting> sightings, std::vector<Bundle>& bundles, Mesh& mesh) {
    const std::size_t room_cells = bundles.size();
    const std::size_t tolerable_waste = room_cells;
    std::vector<std::vector<Index>> annexes(room_cells);
    for (const Sighting& sighting : sightings) {
        Index best = sighting.home;
        const auto waste = [&](Index bundle) { return waste_of_joining(bundles[bundle], sighting.seen_by); };
        for (const Index annex : annexes[sighting.home])
            best = waste(annex) < waste(best) ? annex : best;
        if (waste(best) > tolerable_waste && bundles.size() < most_cells) {
            best = annexes[sighting.home].emplace_back(static_cast<Index>(bundles.size()));
            bundles.push_back({Bits(room_cells)});
        }
        bundles[best].seen_by.add(sighting.seen_by);
        ++bundles[best].size;
        mesh.polygons[sighting.polygon].cell = best;
    }
}

/// A polygon that borders no room is at home in the cell `unseen`, which is the last.
std::vector<Sighting> sightings_of(const Scene& scene, const Rooms& rooms, const Groups& cells,
                                   std::span<const Bits> seen_by, double margin, unsigned jobs) {
    const Index unseen = cells.count;
    std::vector<Sighting> sightings;
    for (Index i = 0; i < scene.mesh.polygons.size(); ++i)
        if (is_static(scene.entities[scene.mesh.polygons[i].entity]))
            sightings.push_back({i, unseen, Bits(unseen + 1)});
    parallel_for(sightings.size(), jobs, 512, [&](std::size_t i) {
        Sighting& sighting = sightings[i];
        double largest = -1;
        for (const Contact& contact : contacts_of(rooms, outline_of(scene.mesh.polygons[sighting.polygon]), margin)) {
            sighting.seen_by.add(seen_by[contact.room]);
            if (const double area = geometry::area(contact.winding); area > largest) {
                largest = area;
                sighting.home = cells.of_room[contact.room];
            }
        }
        sighting.seen_by_count = sighting.seen_by.count();
    });
    return sightings;
}

}  // namespace

Rooms rooms_of(const Scene& scene, std::span<const Solid> solids, Outside outside, const CellOptions& options,
               Run& run) {
    const Occluders occluders = options.follow_walls ? find_occluders(scene, solids, outside, run) : Occluders();
    Box bounds = occluders.bounds;
    for (const Polygon& polygon : scene.mesh.polygons)
        for (const Corner& corner : polygon.corners)
            extend(bounds, corner.position);
    if (is_empty(bounds))
        extend(bounds, Vec3{});
    bounds = padded(bounds, 256);  // head room over an open level

    constexpr double most_rooms_of_air = 512;
    const Vec3 size = bounds.max - bounds.min;
    const double least_size =
        std::max(std::cbrt(size.x * size.y * size.z / most_rooms_of_air), longest_side(bounds) / 16);
    return find_rooms(occluders, bounds, options.size, std::max(options.size, least_size));
}

void find_cells(Scene& scene, const Rooms& rooms, double grid, const CellOptions& options, Run& run) {
    const Groups cells = cells_of_rooms(rooms, options.size);
    // The last has no space. It takes the polygons that border no room, and is seen only from outside the level.
    const Index unseen = cells.count, count = unseen + 1;
    scene.cell_tree = tree_of_cells(rooms.tree, cells.of_room);

    const std::optional<Groups> sources =
        options.visibility ? sources_of_sight(rooms, cells, options.size, scene.mesh.polygons.size(), run.jobs)
                           : std::nullopt;
    const std::vector<Bits> seen_by = cells_seeing(rooms, cells, sources, count, run);
    std::vector bundles(count, Bundle{Bits(count)});
    for (std::size_t room = 0; room < seen_by.size(); ++room)
        bundles[cells.of_room[room]].seen_by.add(seen_by[room]);

    std::vector<Sighting> sightings = sightings_of(scene, rooms, cells, seen_by, 0.25 + grid, run.jobs);
    std::ranges::stable_sort(sightings, {}, &Sighting::seen_by_count);
    bundle_polygons(sightings, bundles, scene.mesh);

    scene.cells.assign(bundles.size(), {});
    for (Index cell = 0; cell < bundles.size(); ++cell) {
        bundles[cell].seen_by.each([&](Index viewer) { scene.cells[viewer].visible.push_back(cell); });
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
            for (const Corner& corner : polygon.corners)
                extend(scene.cells[polygon.cell].bounds, corner.position);
}

}  // namespace levelc::passes
