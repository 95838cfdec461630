// Two floods run over the leaves of the world, through the portals between those that do not seal. The first starts
// beyond the level and marks the outside; an entity that it reaches is a leak, and the way back is the trail. The
// second starts at the entities and marks what can be seen. What neither reaches is a sealed hollow.
//
//      outside   ###############       The first flood does not pass a hairline slot, which is no leak.
//                #  E    #     #       The second passes any slot, so that nothing seen through one is lost,
//                # seen  # ??? #       but it never enters a leaf that the first has marked.
//                ###############
#include "framework/passes/brushes/outside.hpp"

#include "framework/passes/brushes/seeds.hpp"

#include <levelc/contract.hpp>
#include <levelc/entity.hpp>

namespace levelc::passes {
namespace {

/// Where a seed enters the partition.
struct Source {
    Index entity;
    Vec3 position;
    Index leaf;
};

/// The portal through which each leaf was first entered; none if it never was.
struct Flood {
    static constexpr Index source = none - 1;
    std::vector<Index> entered_by;
};

template <class MayPass>
Flood flood_from(std::vector<Index> queue, const Space& space, const Passages& passages, const MayPass& may_pass) {
    Flood flood{std::vector(space.leaves.size(), none)};
    for (const Index leaf : queue)
        flood.entered_by[leaf] = Flood::source;
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const Index leaf = queue[next];
        for (Index i = passages.first[leaf]; i < passages.first[leaf + 1]; ++i) {
            const geometry::Portal& portal = space.portals[passages.portals[i]];
            const Index other = across(portal, leaf);
            if (flood.entered_by[other] == none && may_pass(leaf, other, portal.width)) {
                flood.entered_by[other] = passages.portals[i];
                queue.push_back(other);
            }
        }
    }
    return flood;
}

/// A seed in a wall may stand on a floor or be sunk in a roof, so it adds a room but proves no leak, unless it is
/// all that the level has.
std::vector<Source> sources_of(std::span<const Seed> seeds, const Space& space, const Flood& from_outside) {
    const bool all_in_walls = std::ranges::all_of(seeds, &Seed::in_wall);
    std::vector<Source> sources;
    for (const Seed& seed : seeds) {
        const auto inside = std::ranges::find_if(seed.places, [&](const Vec3& place) {
            return from_outside.entered_by[leaf_at(space.partition, place)] == none;
        });
        if (inside == seed.places.end() && seed.in_wall && !all_in_walls)
            continue;
        const Vec3& place = inside != seed.places.end() ? *inside : seed.places.front();
        sources.push_back({seed.entity, place, leaf_at(space.partition, place)});
    }
    return sources;
}

std::vector<Vec3> trail_from(const Source& source, const Space& space, const Flood& from_outside) {
    LEVELC_ASSERT(from_outside.entered_by[source.leaf] != none);
    std::vector<Vec3> trail{source.position};
    if (source.leaf == geometry::Partition::beyond)
        trail.push_back(source.position + Vec3{0, 0, 64});
    for (Index leaf = source.leaf; leaf != geometry::Partition::beyond;) {
        const geometry::Portal& portal = space.portals[from_outside.entered_by[leaf]];
        // The middle of a leaf keeps the line off the walls.
        if (leaf != source.leaf)
            trail.push_back(space.centres[leaf]);
        trail.push_back(portal.middle);
        leaf = across(portal, leaf);
    }
    return trail;
}

void report_leak(const Entity& entity, std::span<const Vec3> trail, bool require_seal, Run& run) {
    std::string reason = concat("the level is not sealed: ", excerpt(entity.class_name), " can reach the outside");
    if (require_seal) {
        std::string point_file;  // as TrenchBroom loads it
        for (const Vec3& point : trail)
            append(point_file, to_text(point), '\n');
        append(reason, " along the trail in ", run.write_evidence(".pts", std::move(point_file)));
    }
    report_unsealed(entity.origin, reason, require_seal, run, trail.front());
}

/// Level faces of the sealing solids, by what they look into.
struct FloorAreas {
    double inside = 0;        // floors that the entities reach
    double outside = 0;       // all that faces up into the outside
    double low_outside = 0;   // the part of that which is lower than the highest ceiling inside
    double low_ceilings = 0;  // ceilings inside that are lower than that too, and so have some of it as their roofs
};

FloorAreas floor_areas(const Space& space, const Flood& from_outside, const Flood& inside) {
    constexpr double least_slope_cosine = 0.7;
    const auto each_level_face = [&](const auto& visit) {
        for (const geometry::Portal& portal : space.portals) {
            const double rise = space.partition.nodes[portal.node].plane.normal.z;
            const bool opens_in_front = space.leaves[portal.back].seals;
            if (std::abs(rise) >= least_slope_cosine && space.leaves[portal.front].seals != opens_in_front)
                visit(portal, opens_in_front ? portal.front : portal.back, (rise > 0) == opens_in_front);
        }
    };
    double top = -Box::far;
    each_level_face([&](const geometry::Portal& portal, Index leaf, bool /*faces_up*/) {
        top = inside.entered_by[leaf] != none ? std::max(top, portal.middle.z) : top;
    });
    FloorAreas areas;
    each_level_face([&](const geometry::Portal& portal, Index leaf, bool faces_up) {
        const double low_area = portal.middle.z < top - geometry::tolerance::skin ? portal.area : 0;
        if (inside.entered_by[leaf] != none) {
            (faces_up ? areas.inside : areas.low_ceilings) += faces_up ? portal.area : low_area;
        } else if (faces_up && from_outside.entered_by[leaf] != none) {
            areas.outside += portal.area;
            areas.low_outside += low_area;
        }
    });
    return areas;
}

/// From outside, a level that is played from within shows little but the roofs of its rooms and the tops of its walls.
/// A hut shows the ground round it, and a cellar the ground above it.
bool spans_level(const FloorAreas& areas) {
    constexpr double most_for_thick_walls = 8;
    return areas.low_outside - areas.low_ceilings <= areas.inside &&
           areas.outside <= most_for_thick_walls * areas.inside;
}

}  // namespace

void report_unsealed(SourcePos origin, const std::string& reason, bool require_seal, Run& run,
                     std::optional<Vec3> place) {
    if (require_seal)
        throw Error(origin, "leak", reason + "; seal the level, or turn optimize.require_seal off");
    run.diagnostics.report({Severity::note, origin, "leak", reason + "; the outer faces are kept", place});
}

WorldFlood flood_world(Space& space, const Scene& scene, const CutSolids& level, bool require_seal, Run& run) {
    std::vector<Seed> seeds;
    Passages passages;
    Flood from_outside;
    side_by_side(
        space.leaves.size() > 8192 ? run.jobs : 1, [&] { seeds = seeds_of(scene, level, run.diagnostics); },
        [&] {
            passages = passages_of(space);
            from_outside = flood_from({geometry::Partition::beyond}, space, passages,
                                      [](Index, Index, double width) { return width > geometry::tolerance::slot; });
        });
    const std::vector<Source> sources = sources_of(seeds, space, from_outside);
    if (sources.empty()) {
        report_unsealed(run.input, "no point entity stands in open space to show what is inside", require_seal, run);
        return {};
    }
    const auto leaks = [&](const Source& source) { return from_outside.entered_by[source.leaf] != none; };
    if (const auto leak = std::ranges::find_if(sources, leaks); leak != sources.end()) {
        std::vector<Vec3> trail = trail_from(*leak, space, from_outside);
        report_leak(scene.entities[leak->entity], trail, require_seal, run);
        return {.leak_trail = std::move(trail)};
    }

    // Detail seals nothing, but a hollow that it closes off is still unseen. An entity inside detail floods out of it.
    std::vector<Index> starts(sources.size());
    std::ranges::transform(sources, starts.begin(), &Source::leaf);
    const Flood inside = flood_from(std::move(starts), space, passages, [&](Index from, Index to, double width) {
        return width > geometry::tolerance::contact / 2 && from_outside.entered_by[to] == none &&
               (space.leaves[from].hides || !space.leaves[to].hides);
    });
    const auto is_start = [&](const Source& source) {
        return std::ranges::count(scene.behaviour.starts, source.entity, &PlayerStart::entity) > 0;
    };
    if (std::ranges::none_of(sources, is_start) && !spans_level(floor_areas(space, from_outside, inside))) {
        run.diagnostics.note(run.input, "open-ground",
                             "the entities are sealed into a small part of the level, and none is a player's start; "
                             "the outer faces are kept");
        return {.outside = Outside::ground};
    }
    std::vector<char> is_lost(space.leaves.size());
    for (std::size_t i = 0; i < space.leaves.size(); ++i) {
        Leaf& leaf = space.leaves[i];
        const bool is_glass = leaf.seals && !leaf.hides;
        leaf.seen = is_glass || (inside.entered_by[i] != none && !leaf.hides);
        is_lost[i] = !leaf.seen && !leaf.seals && !leaf.hides && from_outside.entered_by[i] == none ? 1 : 0;
    }
    return {.sealed = true, .empty_rooms = find_empty_rooms(space, passages, is_lost)};
}

}  // namespace levelc::passes
