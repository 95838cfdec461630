#include "framework/passes/brushes/outside.hpp"

#include <levelc/entity.hpp>

#include <numeric>

namespace levelc::passes {
namespace {

struct Seed {
    Index entity;
    Vec3 position;
    Index leaf;
};

/// For each leaf, its portals to other leaves that do not seal.
struct Passages {
    std::vector<Index> first, portals;
};

Passages passages_of(const Space& space) {
    const auto each_end = [&](const auto& visit) {
        for (Index i = 0; i < space.portals.size(); ++i) {
            const geometry::Portal& portal = space.portals[i];
            if (!space.leaves[portal.front].seals && !space.leaves[portal.back].seals) {
                visit(portal.front, i);
                visit(portal.back, i);
            }
        }
    };
    Passages passages{.first = std::vector<Index>(space.leaves.size() + 1), .portals = {}};
    each_end([&](Index leaf, Index) { ++passages.first[leaf]; });
    std::partial_sum(passages.first.begin(), passages.first.end(), passages.first.begin());
    passages.portals.resize(passages.first.back());
    each_end([&](Index leaf, Index portal) { passages.portals[--passages.first[leaf]] = portal; });
    return passages;
}

bool is_in_a_wall(const ExposedSolids& level, const Vec3& point) {
    constexpr double margin = geometry::tolerance::skin;
    bool inside = false;
    level.tree.each_overlapping(padded({point, point}, margin), [&](Index i) {
        inside = inside || (level.solids[i].seals && contains(level.solids[i].shape, point, margin));
    });
    return inside;
}

/// An entity that stands exactly on a floor counts as just above it.
std::optional<Vec3> standing_place(const ExposedSolids& level, const Vec3& origin) {
    for (const Vec3& place : {origin, origin + Vec3{0, 0, 0.25}})
        if (!is_in_a_wall(level, place))
            return place;
    return std::nullopt;
}

std::vector<Seed> seeds_of(const Space& space, const Scene& scene, const ExposedSolids& level, bool on_floors) {
    std::vector<char> has_brushes(scene.entities.size());
    for (const Brush& brush : scene.brushes)
        has_brushes[brush.entity] = 1;
    std::vector<Seed> seeds;
    for (Index i = 0; i < scene.entities.size(); ++i) {
        const Entity& entity = scene.entities[i];
        const auto origin = vector_of(entity, "origin");
        if (!origin || has_brushes[i] || entity.omitted || is_static(entity) || number_of(entity, "_nofill") == 1)
            continue;
        if (const auto place = standing_place(level, *origin); place && (*place != *origin) == on_floors)
            seeds.push_back({i, *place, leaf_at(space.partition, *place)});
    }
    return seeds;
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

/// TrenchBroom's point file.
std::string leak_trail(const Seed& seed, const Space& space, const Flood& from_outside) {
    std::string text = to_text(seed.position) + '\n';
    if (seed.leaf == geometry::Partition::beyond)
        append(text, to_text(seed.position + Vec3{0, 0, 64}), '\n');
    for (Index leaf = seed.leaf; leaf != geometry::Partition::beyond;) {
        const geometry::Portal& portal = space.portals[from_outside.entered_by[leaf]];
        // The middle of a leaf keeps the line off the walls.
        if (leaf != seed.leaf)
            append(text, to_text(space.leaves[leaf].centre), '\n');
        append(text, to_text(portal.middle), '\n');
        leaf = across(portal, leaf);
    }
    return text;
}

}  // namespace

void report_unsealed(SourcePos origin, const std::string& reason, bool require_seal, Run& run) {
    if (require_seal)
        throw Error(origin, "leak", reason + "; seal the level, or turn optimize.require_seal off");
    run.diagnostics.note(origin, "leak", reason + "; the outer faces are kept");
}

bool flood_world(Space& space, const Scene& scene, const ExposedSolids& level, bool require_seal, Run& run) {
    const Passages passages = passages_of(space);
    const Flood from_outside = flood_from({geometry::Partition::beyond}, space, passages,
                                          [](Index, Index, double width) { return width > geometry::tolerance::slot; });
    const auto leaks = [&](const Seed& seed) { return from_outside.entered_by[seed.leaf] != none; };

    // One that touches a wall may stand on a floor or be sunk in a roof, so it adds a room but proves no leak.
    std::vector<Seed> seeds = seeds_of(space, scene, level, false), touching = seeds_of(space, scene, level, true);
    if (!seeds.empty())
        std::erase_if(touching, leaks);
    seeds.insert(seeds.end(), touching.begin(), touching.end());
    if (seeds.empty()) {
        report_unsealed(run.input, "no point entity stands in open space to show what is inside", require_seal, run);
        return false;
    }
    if (const auto leak = std::ranges::find_if(seeds, leaks); leak != seeds.end()) {
        const Entity& entity = scene.entities[leak->entity];
        std::string reason = concat("the level is not sealed: ", excerpt(entity.class_name), " can reach the outside");
        if (require_seal)
            append(reason, " along the trail in ", run.write_evidence(".pts", leak_trail(*leak, space, from_outside)));
        report_unsealed(entity.origin, reason, require_seal, run);
        return false;
    }

    // Detail seals nothing, but a hollow that it closes off is still unseen. An entity inside detail floods out of it.
    std::vector<Index> sources(seeds.size());
    std::ranges::transform(seeds, sources.begin(), &Seed::leaf);
    const Flood inside = flood_from(std::move(sources), space, passages, [&](Index from, Index to, double width) {
        return width > geometry::tolerance::contact / 2 && from_outside.entered_by[to] == none &&
               (space.leaves[from].hides || !space.leaves[to].hides);
    });
    for (std::size_t i = 0; i < space.leaves.size(); ++i) {
        Leaf& leaf = space.leaves[i];
        const bool is_glass = leaf.seals && !leaf.hides;
        leaf.seen = is_glass || (inside.entered_by[i] != none && !leaf.hides);
    }
    return true;
}

}  // namespace levelc::passes
