#include "framework/passes/brushes/debug_meshes.hpp"

#include <levelc/contract.hpp>

namespace levelc::passes {
namespace {

using geometry::Winding;

/// Peels off a strip beyond each edge of the convex hole; what is then left over lies in it.
void add_rest_around(Winding rest, const Winding& hole, const Vec3& normal, std::vector<Winding>& left) {
    const Winding whole = rest;
    const std::size_t before = left.size();
    for (std::size_t i = 0; i < hole.size(); ++i) {
        const Vec3 outward = normalized(cross(hole[(i + 1) % hole.size()] - hole[i], normal));
        Winding front, back;
        if (outward == Vec3{})
            continue;
        geometry::split(rest, {outward, dot(outward, hole[i])}, front, back, geometry::tolerance::contact);
        if (back.empty()) {
            left.resize(before);
            left.push_back(whole);
            return;
        }
        if (!front.empty())
            left.push_back(std::move(front));
        rest = std::move(back);
    }
}

std::vector<Winding> difference(std::span<const Winding> pieces, std::span<const Winding> holes, const Face& face) {
    std::vector<Winding> left(pieces.begin(), pieces.end());
    for (const Winding& hole : holes)
        for (Winding& rest : std::exchange(left, {}))
            add_rest_around(std::move(rest), hole, face.facet->plane.normal, left);
    return left;
}

void add_pieces(Mesh& mesh, const Face& face, std::span<const Winding> pieces) {
    for (const Winding& piece : pieces)
        mesh.polygons.push_back(polygon_on(face, piece));
}

Mesh tool_mesh(std::span<const Face> faces) {
    Mesh mesh{.name = "tools"};
    for (const Face& face : faces)
        if (!face.kept && !face.drawn)
            add_pieces(mesh, face, pieces_of(face, {}));
    return mesh;
}

Mesh removed_mesh(std::span<const Face> faces) {
    Mesh mesh{.name = "removed"};
    for (const Face& face : faces)
        if (face.kept && face.remains)
            add_pieces(mesh, face, difference(pieces_of(face, {}), *face.remains, face));
    return mesh;
}

}  // namespace

void add_removed_meshes(Scene& scene, std::span<const Face> faces, std::span<const Uncovered> uncovered) {
    LEVELC_ASSERT(faces.size() == uncovered.size());
    Mesh hidden{.name = "hidden"}, outside{.name = "outside"};
    for (std::size_t i = 0; i < faces.size(); ++i) {
        const Face& face = faces[i];
        if (!face.kept || !face.remains)
            continue;
        const std::span<const Winding> exposed = pieces_of(face, uncovered[i].open);
        if (uncovered[i].open)
            add_pieces(hidden, face, difference(pieces_of(face, {}), exposed, face));
        if (face.remains->size() != exposed.size())  // the outside takes only whole pieces
            add_pieces(outside, face, difference(exposed, *face.remains, face));
    }
    scene.debug_meshes.push_back(std::move(hidden));
    scene.debug_meshes.push_back(std::move(outside));
}

void add_debug_meshes(Scene& scene, std::span<const Face> faces, const BrushOptions& options) {
    if (options.inspection && scene.debug_meshes.empty())  // nothing was culled
        scene.debug_meshes = {{.name = "hidden"}, {.name = "outside"}};
    if (options.show_tools || options.inspection)
        scene.debug_meshes.insert(scene.debug_meshes.begin(), tool_mesh(faces));
    if (options.show_removed && !options.inspection)
        scene.debug_meshes.push_back(removed_mesh(faces));
}

}  // namespace levelc::passes
