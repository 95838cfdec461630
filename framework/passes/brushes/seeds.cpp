#include "framework/passes/brushes/seeds.hpp"

#include <levelc/entity.hpp>

namespace levelc::passes {
namespace {

bool is_in_a_wall(const CutSolids& level, const Vec3& point) {
    constexpr double margin = geometry::tolerance::skin;
    bool inside = false;
    level.tree.each_overlapping(padded({point, point}, margin), [&](Index i) {
        inside = inside || (level.solids[i].seals && contains(level.solids[i].shape, point, margin));
    });
    return inside;
}

/// Nearest first, and at one distance upwards first. The quarter unit lifts what stands exactly on a floor.
std::vector<Vec3> ways_out_of_wall(const CutSolids& level, const Vec3& origin) {
    std::vector<Vec3> places, directions{{0, 0, 1}, {0, 0, -1}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};
    for (int depth = 0; depth <= deepest_sunk_seed; ++depth) {
        std::erase_if(directions, [&](const Vec3& direction) {
            const Vec3 place = origin + direction * (depth + 0.25);
            if (is_in_a_wall(level, place))
                return false;
            places.push_back(place);
            return true;
        });
    }
    return places;
}

}  // namespace

std::vector<Seed> seeds_of(const Scene& scene, const CutSolids& level, Diagnostics& diagnostics) {
    std::vector<char> has_brushes(scene.entities.size());
    for (const Brush& brush : scene.brushes)
        has_brushes[brush.entity] = 1;
    std::vector<Seed> seeds;
    for (Index i = 0; i < scene.entities.size(); ++i) {
        const Entity& entity = scene.entities[i];
        const auto origin = vector_of(entity, "origin");
        if (!origin || has_brushes[i] || entity.omitted || is_static(entity) || number_of(entity, "_nofill") == 1)
            continue;
        if (!is_in_a_wall(level, *origin))
            seeds.push_back({i, {*origin}});
        else if (std::vector<Vec3> places = ways_out_of_wall(level, *origin); !places.empty())
            seeds.push_back({i, std::move(places), true});
        else
            diagnostics.report({Severity::note, entity.origin, "buried-entity",
                                concat(excerpt(entity.class_name), " at ", to_text(*origin),
                                       " is buried in a wall, so it keeps no room in the level"),
                                origin});
    }
    return seeds;
}

}  // namespace levelc::passes
