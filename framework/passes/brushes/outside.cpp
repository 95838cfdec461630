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

#include <numeric>

namespace levelc::passes {
namespace {

/// Where a seed enters the partition.
struct Source {
    Index entity;
    Vec3 position;
    Index leaf;
};

/// For each leaf, its portals to other leaves that do not seal.
struct Passages {
    std::vector<Index> first, portals;
};

Passages passages_of(const Space& space) {
    std::vector<Index> open(space.portals.size());
    std::size_t count = 0;
    for (Index i = 0; i < space.portals.size(); ++i) {  // with no branch to mispredict
        open[count] = i;
        count += space.leaves[space.portals[i].front].seals + space.leaves[space.portals[i].back].seals == 0 ? 1 : 0;
    }
    const auto each_end = [&](const auto& visit) {
        for (const Index i : std::span(open).first(count)) {
            visit(space.portals[i].front, i);
            visit(space.portals[i].back, i);
        }
    };
    Passages passages{.first = std::vector<Index>(space.leaves.size() + 1), .portals = {}};
    each_end([&](Index leaf, Index) { ++passages.first[leaf]; });
    std::partial_sum(passages.first.begin(), passages.first.end(), passages.first.begin());
    passages.portals.resize(passages.first.back());
    each_end([&](Index leaf, Index portal) { passages.portals[--passages.first[leaf]] = portal; });
    return passages;
}

/// The portal through which each leaf was first entered; none if it never was.
struct Flood {
    static constexpr Index source = none - 1;
    std::vector<Index> entered_by;
};

Index across(const geometry::Portal& portal, Index leaf) { return portal.front == leaf ? portal.back : portal.front; }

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

/// Open leaves that touch, and that neither flood has reached.
struct Hollow {
    double volume = 0, wall_area = 0;
    Index largest = none;  // of its leaves
};

/// Of each such leaf by itself; the others get no volume. A leaf is the pyramids from its centre to its portals.
std::vector<Hollow> measure_lost_leaves(const Space& space, const Flood& from_outside) {
    std::vector<char> is_lost(space.leaves.size());
    for (std::size_t i = 0; const Leaf& leaf : space.leaves) {
        is_lost[i] = !leaf.seen && !leaf.seals && !leaf.hides && from_outside.entered_by[i] == none ? 1 : 0;
        ++i;
    }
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

/// Brushes leave countless pockets between them, so only one that is as roomy as a cube of this side is a room.
constexpr double least_room_side = 48;

std::vector<Diagnostic> notes_of_empty_rooms(const Space& space, const Passages& passages, const Flood& from_outside,
                                             SourcePos level) {
    std::vector<Hollow> leaves = measure_lost_leaves(space, from_outside);
    std::vector<Diagnostic> notes;
    for (Index start = 0; start < leaves.size(); ++start) {
        if (leaves[start].largest == none)
            continue;
        Hollow whole{.largest = start};
        for (std::vector<Index> stack{start}; !stack.empty();) {
            const Index leaf = stack.back();
            stack.pop_back();
            if (std::exchange(leaves[leaf].largest, none) == none)
                continue;
            whole.volume += leaves[leaf].volume;
            whole.wall_area += leaves[leaf].wall_area;
            whole.largest = leaves[leaf].volume > leaves[whole.largest].volume ? leaf : whole.largest;
            for (Index i = passages.first[leaf]; i < passages.first[leaf + 1]; ++i)
                stack.push_back(across(space.portals[passages.portals[i]], leaf));
        }
        if (whole.wall_area == 0 || 6 * whole.volume < least_room_side * whole.wall_area)
            continue;
        const Vec3& centre = space.centres[whole.largest];
        const Vec3 place{std::round(centre.x), std::round(centre.y), std::round(centre.z)};
        notes.push_back({Severity::note, level, "empty-room",
                         concat("the sealed room at ", to_text(place), " holds no entity, so it was left out; ",
                                "put one there, or turn optimize.outside off"),
                         place});
    }
    return notes;
}

}  // namespace

void report_unsealed(SourcePos origin, const std::string& reason, bool require_seal, Run& run,
                     std::optional<Vec3> place) {
    if (require_seal)
        throw Error(origin, "leak", reason + "; seal the level, or turn optimize.require_seal off");
    run.diagnostics.report({Severity::note, origin, "leak", reason + "; the outer faces are kept", place});
}

WorldFlood flood_world(Space& space, const Scene& scene, const ExposedSolids& level, bool require_seal, Run& run) {
    const Passages passages = passages_of(space);
    const Flood from_outside = flood_from({geometry::Partition::beyond}, space, passages,
                                          [](Index, Index, double width) { return width > geometry::tolerance::slot; });
    const std::vector<Source> sources = sources_of(seeds_of(scene, level, run.diagnostics), space, from_outside);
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
    for (std::size_t i = 0; i < space.leaves.size(); ++i) {
        Leaf& leaf = space.leaves[i];
        const bool is_glass = leaf.seals && !leaf.hides;
        leaf.seen = is_glass || (inside.entered_by[i] != none && !leaf.hides);
    }
    return {.sealed = true, .empty_rooms = notes_of_empty_rooms(space, passages, from_outside, run.input)};
}

}  // namespace levelc::passes
