#include "framework/passes/brushes/debug_meshes.hpp"

namespace levelc::passes {
namespace {

using geometry::Winding;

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

}  // namespace

Mesh tool_mesh(std::span<const Face> faces, const Scene& scene) {
    Mesh mesh{.name = "tools"};
    for (const Face& face : faces)
        if (!face.kept && !face.drawn)
            mesh.polygons.push_back(polygon_on(face, face.facet->winding, scene));
    return mesh;
}

Mesh removed_mesh(std::span<const Face> faces, const Scene& scene) {
    Mesh mesh{.name = "removed"};
    for (const Face& face : faces) {
        if (!face.kept || !face.remains)
            continue;
        std::vector<Winding> removed{face.facet->winding};
        for (const Winding& piece : *face.remains)
            for (Winding& rest : std::exchange(removed, {}))
                add_rest_around(std::move(rest), piece, face.facet->plane.normal, removed);
        for (const Winding& piece : removed)
            mesh.polygons.push_back(polygon_on(face, piece, scene));
    }
    return mesh;
}

void add_debug_meshes(Scene& scene, std::span<const Face> faces, const BrushOptions& options) {
    if (options.show_tools)
        scene.debug_meshes.push_back(tool_mesh(faces, scene));
    if (options.show_removed)
        scene.debug_meshes.push_back(removed_mesh(faces, scene));
}

}  // namespace levelc::passes
