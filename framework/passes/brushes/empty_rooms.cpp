#include "framework/passes/brushes/empty_rooms.hpp"

#include <levelc/entity.hpp>

#include <set>

namespace levelc::passes {
namespace {

/// Brushes leave countless pockets between them, so only one that is as roomy as a cube of this side is a room.
constexpr double least_room_side = 48;

/// Lost leaves that touch.
struct Hollow {
    double volume = 0, wall_area = 0;
    Index largest = none;  // of its leaves
};

/// Of each lost leaf by itself; the others get no volume. A leaf is the pyramids from its centre to its portals.
std::vector<Hollow> measure_lost_leaves(const Space& space, std::span<const char> is_lost) {
    std::vector<Hollow> leaves(space.leaves.size());
    for (const geometry::Portal& portal : space.portals) {
        for (const Index i : {portal.front, portal.back}) {
            if (is_lost[i] == 0)
                continue;
            const double height = height_above(space.partition.nodes[portal.node].plane, space.centres[i]);
            leaves[i].volume += portal.area * std::abs(height) / 3;
            leaves[i].wall_area += is_lost[across(portal, i)] != 0 ? 0 : portal.area;
            leaves[i].largest = i;
        }
    }
    return leaves;
}

/// In ascending order.
std::vector<Index> solids_around(const EmptyRooms& rooms, const Space& space, const CutSolids& level) {
    std::vector<Box> reaches(rooms.places.size());
    for (const geometry::Portal& portal : space.portals)
        for (const Index room : {rooms.of_leaf[portal.front], rooms.of_leaf[portal.back]})
            if (room != none)
                extend(reaches[room], portal.middle);
    std::vector<Index> solids;
    for (const Box& reach : reaches)
        level.tree.each_overlapping(padded(reach, 1), [&](Index solid) { solids.push_back(solid); });
    std::ranges::sort(solids);
    solids.erase(std::ranges::unique(solids).begin(), solids.end());
    return solids;
}

/// What one solid borders on.
struct Neighbours {
    std::set<Index> rooms{};
    bool borders_level = false;
    std::vector<Index> materials{};  // of its faces that look into either
};

void add_neighbours(Neighbours& neighbours, const Face& face, std::span<const geometry::Winding> pieces,
                    const EmptyRooms& rooms, const Space& space) {
    const auto visit = [&](Index leaf, geometry::Points /*part*/) {
        if (rooms.of_leaf[leaf] != none)
            neighbours.rooms.insert(rooms.of_leaf[leaf]);
        neighbours.borders_level = neighbours.borders_level || space.leaves[leaf].seen;
        if ((rooms.of_leaf[leaf] != none || space.leaves[leaf].seen) && face.drawn && face.look != Look::sky)
            neighbours.materials.push_back(face.source->material);
        return true;
    };
    for (const geometry::Winding& piece : pieces)
        each_leaf_of(space.partition, piece, face.facet->plane.normal, geometry::tolerance::contact, visit);
}

}  // namespace

EmptyRooms find_empty_rooms(const Space& space, const Passages& passages, std::span<const char> is_lost) {
    std::vector<Hollow> leaves = measure_lost_leaves(space, is_lost);
    EmptyRooms rooms{.of_leaf = std::vector<Index>(leaves.size(), none)};
    for (Index start = 0; start < leaves.size(); ++start) {
        if (leaves[start].largest == none)
            continue;
        Hollow whole{.largest = start};
        std::vector<Index> members;
        for (std::vector<Index> stack{start}; !stack.empty();) {
            const Index leaf = stack.back();
            stack.pop_back();
            if (std::exchange(leaves[leaf].largest, none) == none)
                continue;
            members.push_back(leaf);
            whole.volume += leaves[leaf].volume;
            whole.wall_area += leaves[leaf].wall_area;
            whole.largest = leaves[leaf].volume > leaves[whole.largest].volume ? leaf : whole.largest;
            for (Index i = passages.first[leaf]; i < passages.first[leaf + 1]; ++i)
                stack.push_back(across(space.portals[passages.portals[i]], leaf));
        }
        if (whole.wall_area == 0 || 6 * whole.volume < least_room_side * whole.wall_area)
            continue;
        for (const Index leaf : members)
            rooms.of_leaf[leaf] = static_cast<Index>(rooms.places.size());
        const Vec3& centre = space.centres[whole.largest];
        rooms.places.push_back({std::round(centre.x), std::round(centre.y), std::round(centre.z)});
    }
    return rooms;
}

void report_empty_rooms(const EmptyRooms& rooms, const Space& space, const CutSolids& level, const Scene& scene,
                        const ImageLookup* images, Run& run) {
    if (rooms.places.empty())
        return;
    const std::vector<std::size_t> first = first_faces(level.solids);
    std::vector<char> loses_faces(rooms.places.size());
    std::vector<const Material*> possible_grates(rooms.places.size());
    for (const Index solid : solids_around(rooms, space, level)) {
        Neighbours neighbours;
        for (std::size_t i = first[solid]; i < first[solid + 1] && level.solids[solid].model == none; ++i)
            if (const Face& face = level.faces[i]; face.kept)
                add_neighbours(neighbours, face, uncovered_pieces(face, level.uncovered[i]), rooms, space);
        const auto lacks_image = [&](Index material) {
            return images != nullptr && !scene.materials[material].image && scene.materials[material].width == 0 &&
                   !find_image(scene.materials[material], images->size);
        };
        for (const Index room : neighbours.rooms) {
            loses_faces[room] = 1;
            if (!neighbours.borders_level || possible_grates[room] != nullptr)
                continue;
            if (const auto found = std::ranges::find_if(neighbours.materials, lacks_image);
                found != neighbours.materials.end())
                possible_grates[room] = &scene.materials[*found];
        }
    }
    for (std::size_t room = 0; room < rooms.places.size(); ++room) {
        const std::string what =
            concat("the sealed room at ", to_text(rooms.places[room]), " holds no entity, so it was left out");
        if (const Material* const grate = possible_grates[room])
            run.diagnostics.report(
                {Severity::warning, grate->origin, "room-behind-missing-image",
                 concat(what, ", but ", excerpt(grate->name),
                        " in front of it has no image and may have holes; give its folder with --textures"),
                 rooms.places[room]});
        else if (loses_faces[room])
            run.diagnostics.report({Severity::note, run.input, "empty-room",
                                    what + "; put one there, or turn optimize.outside off", rooms.places[room]});
    }
}

}  // namespace levelc::passes
