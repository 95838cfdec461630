// What all steps from polygons to convex brushes share: their records, tolerances and allowance of work.
//
//     planes     source polygons become flat, convex fragments on clean, shared planes
//     shape      each source brush becomes convex pieces
//     world      the pieces are added and subtracted, which gives the visible surface and the solid cells
//     painting   each cell's faces take the textures of that surface
//     merge      neighbouring cells become fewer brushes; then `thicken` and `covered` tidy those
#pragma once

#include <levelc/geometry/box_tree.hpp>
#include <levelc/geometry/polyhedron.hpp>
#include <levelc/scene.hpp>

namespace levelc::csg {

using geometry::Facet;
using geometry::Points;
using geometry::Polyhedron;
using geometry::Side;
using geometry::Winding;

/// In Unreal units. They are coarse because its editor works in floats and takes a quarter unit for nothing.
namespace tolerance {
constexpr double whole = 0.02;       // a source coordinate this near a whole number was meant to be one
constexpr double flat = 0.1;         // a polygon that bends more is cut into triangles
constexpr double weld = 0.15;        // neighbours this near one plane share it
constexpr double parallel = 0.999;   // ...if the cosine between their normals is at least this
constexpr double touch = 0.02;       // shapes that overlap by less only touch
constexpr double skin = 0.1;         // a face this near a visible surface shows it
constexpr double aligned = 0.99;     // ...if the cosine between their normals is at least this
constexpr double texel = 0.2;        // two mappings that differ by less are one
constexpr double sliver = 1 - 1e-3;  // a thinner brush is hard to edit

/// Tight, since whatever a merge shaves off is a crack in the level's seal.
constexpr double shaving = geometry::tolerance::on_plane;
}  // namespace tolerance

/// Source coordinates must be smaller.
constexpr double max_coordinate = 1 << 20;

/// What one source polygon looks like: its texture and alignment, as in Quake's texinfo.
struct Paint {
    Index material = 0;
    Projection projection{};
    Winding outline{};  // the polygon itself, whose edges are the best places to cut a brush
    SourcePos origin{};
    std::uint32_t flags = 0;  // the caller's
};

/// A convex part of a source polygon, or of a cap across a hole in a brush.
struct Fragment {
    Plane plane{};
    Winding winding{};
    Index anchor = none;  // of its plane; also the tag of each Facet on that plane
    Index paint = none;
    bool filler = false;   // only closes gaps: its paint yields to any other
    Index operand = none;  // that left it, once CSG has run
};

/// The three points by which a .map will define a slanted plane. They come from the source, so they are whole where
/// that is, and every brush on the plane is written with the same three and so gets exactly the same plane.
using Anchor = std::array<Vec3, 3>;

/// The tables that fragments and facets refer to by index, and the count of work done. The tables only grow.
class CsgState {
public:
    std::vector<Paint> paints;
    std::vector<Anchor> anchors;

    /// One step is about one polygon tested against one plane.
    static constexpr std::size_t base_steps = 400'000'000, steps_per_paint = 6000;
    /// What a cell is charged, mostly for its memory.
    static constexpr std::size_t steps_per_cell = 1000;

    /// Throws once the work is out of all proportion to the level's size.
    void spend(std::size_t steps) {
        spent_ += steps;
        if (spent_ > base_steps + steps_per_paint * paints.size())
            refuse();
    }

    Index add_anchor(const Anchor& anchor) {
        anchors.push_back(anchor);
        return static_cast<Index>(anchors.size() - 1);
    }

    Index moved_anchor(Index anchor, const Vec3& step) {
        if (anchor == none)
            return none;
        const auto [a, b, c] = anchors[anchor];
        return add_anchor({a + step, b + step, c + step});
    }

private:
    [[noreturn]] static void refuse();

    std::size_t spent_ = 0;
};

/// Fragments that can be found by place.
struct FragmentIndex {
    explicit FragmentIndex(std::vector<Fragment> all);

    std::vector<Fragment> fragments;
    geometry::BoxTree tree;
};

}  // namespace levelc::csg
