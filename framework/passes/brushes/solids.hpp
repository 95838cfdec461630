// Brushes as convex solids, with what their textures and classes make of them.
#pragma once

#include "framework/passes/materials/classify.hpp"

#include <levelc/geometry/polyhedron.hpp>
#include <levelc/scene.hpp>

namespace levelc::passes {

/// What a brush that hides nothing is made of. Between two brushes of one medium there is no face.
enum class Medium : std::uint8_t { distinct, water, slime, lava, fence_detail, illusionary_detail };

struct Solid {
    geometry::Polyhedron shape{};  // a facet's tag is its index in Brush::faces
    Index brush = 0;
    Index model = none;  // none for the static world, else the entity that moves it
    Contents contents = Contents::solid;
    Medium medium = Medium::distinct;
    bool hides = true, seals = true, collides = true;
    bool drawn = false;     // some face of it is
    bool is_tool = false;   // a clip, trigger or the like, on which even a wall's texture is not drawn
    bool is_fence = true;   // every face can be seen through
    bool mirrored = false;  // its faces are drawn from the inside too
    const Classification* classes = nullptr;  // what it was built by, which must outlive it
};

/// A rule can ask for a tool texture to be drawn; a wall's texture on a tool brush is not.
inline bool is_drawn_on(const Solid& solid, const Surface& surface) {
    return surface.drawn && (!solid.is_tool || surface.contents == solid.contents);
}

/// A brush's shape, and what is wrong with it.
struct BrushShape {
    geometry::Polyhedron shape{};  // without facets if the brush is invalid, or its entity omitted
    DiagnosticLog log{};
};

/// One for each brush. The calling thread runs `meanwhile` before it joins in. That may change the faces' materials,
/// flags and projections, which are not read here.
std::vector<BrushShape> shapes_of(const Scene& scene, unsigned jobs, const std::function<void()>& meanwhile);

/// The brushes that have a shape, in file order. Warns about the invalid ones, and repairs the texture mappings that
/// would be streaks.
std::vector<Solid> build_solids(Scene& scene, std::vector<BrushShape> shapes, const Classification& classes,
                                unsigned jobs, Diagnostics& diagnostics);

/// Sets the entities' pivots, and their records' bounds.
void measure_entities(Scene& scene, std::span<const Solid> solids, std::span<const EntityTraits> traits);

/// What can be collided with, swum in or touched.
std::vector<Hull> hulls_of(const Scene& scene, std::span<const Solid> solids, unsigned jobs);

}  // namespace levelc::passes
