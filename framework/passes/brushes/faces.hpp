// The sides of the solids, while the passes decide what is left of them.
#pragma once

#include "framework/passes/brushes/options.hpp"
#include "framework/passes/brushes/solids.hpp"

namespace levelc::passes {

/// What is left of a facet; nothing while it is whole.
using Remains = std::optional<std::vector<geometry::Winding>>;

struct Face {
    const Solid* solid = nullptr;
    const geometry::Facet* facet = nullptr;
    const BrushFace* source = nullptr;
    Index entity = 0;
    Look look = Look::opaque;
    bool drawn = true;
    bool kept = true;    // the profile wants it in the mesh
    bool uncut = false;  // the game needs its exact shape
    bool two_sided = false;
    float opacity = 1;
    Remains remains{};
};

inline std::span<const geometry::Winding> pieces_of(const Face& face, const Remains& remains) {
    return remains ? std::span(*remains) : std::span(&face.facet->winding, 1);
}
inline std::span<const geometry::Winding> pieces_of(const Face& face) { return pieces_of(face, face.remains); }

/// An entity that fades makes every face of it translucent, but for the sky.
inline Look look_in(const EntityTraits& entity, Look own) {
    return entity.opacity < 1 && own != Look::sky ? Look::translucent : own;
}
inline float opacity_in(const EntityTraits& entity, const FaceTraits& face) {
    return face.surface.look == Look::sky ? 1 : static_cast<float>(face.opacity * entity.opacity);
}

/// Every facet of every solid, in order.
std::vector<Face> list_faces(const Scene& scene, std::span<const Solid> solids, Keep keep, unsigned jobs);

/// Where each solid's faces start in that list, and then its length.
std::vector<std::size_t> first_faces(std::span<const Solid> solids);

/// A polygon with the face's texture, mapping and origin.
Polygon polygon_on(const Face& face, geometry::Points corners);

/// The same polygon seen from behind.
Polygon reversed(Polygon polygon);

/// A polygon for each piece of each kept face, and one more for its back where that is drawn.
std::vector<Polygon> polygons_of(std::span<const Face> faces, unsigned jobs);

}  // namespace levelc::passes
