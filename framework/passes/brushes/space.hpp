// One model's space, divided into what is solid and what is open.
#pragma once

#include "framework/passes/brushes/uncovered.hpp"

#include <levelc/geometry/partition.hpp>

#include <map>

namespace levelc::passes {

struct Leaf {
    bool hides = false, seals = false;  // it lies in a brush that does
    bool seen = true;                   // not cut off from every point entity
};

/// What lies round a level whose entities are all sealed in: nothing, or ground that the level is played on.
enum class Outside : std::uint8_t { unused, ground };

struct Space {
    geometry::Partition partition{};
    std::vector<Leaf> leaves{};               // by node index
    std::vector<geometry::Portal> portals{};  // these two serve only the flood
    std::vector<Vec3> centres{};              // of the leaves
    geometry::BoxTree windows =
        geometry::BoxTree();  // of brushes that hide, but can be seen into through an undrawn face
};

/// Where polygons may run on unseen.
struct Spaces {
    std::map<Index, Space> of_model{};   // a model that has none keeps to its faces
    std::vector<Remains> whole_faces{};  // for each face, or empty if nothing may run on
};

/// `members` are the indices of all the faces of one model. Nothing if its brushes are too tangled to divide.
std::optional<Space> build_space(const CutSolids& level, std::span<const Index> members, unsigned jobs);

/// Whether any of the polygon looks into a leaf that is seen.
bool faces_seen_space(const Space& space, geometry::Points polygon, const Vec3& normal);

/// Whether solid is just in front of a point on a surface.
bool is_buried(const Space& space, const Vec3& point, const Vec3& normal);

/// Whether a polygon could be added here without anyone seeing it, because solid is in front of all of it.
bool is_buried(const Space& space, geometry::Points polygon, const Vec3& normal);

}  // namespace levelc::passes
