// What all steps from polygons to convex brushes share: their records, tolerances and allowance of work.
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

/// What one source polygon looks like.
struct Paint {
    Index material = 0;
    Projection projection{};
    Winding outline{};  // the polygon itself, whose edges are the best places to cut a brush
    SourcePos origin{};
};

/// A convex piece of surface.
struct Fragment {
    Plane plane{};
    Winding winding{};
    Index anchor = none;  // of its plane; also the tag of each Facet on that plane
    Index paint = none;
    bool filler = false;   // only closes gaps: its paint yields to any other
    Index operand = none;  // that left it, once CSG has run
};

/// Three points that define a slanted plane. They come from the source, so they are whole where that is.
using Anchor = std::array<Vec3, 3>;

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
