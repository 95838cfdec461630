#include "plugins/models/gltf/tangents.hpp"

#include <levelc/geometry/plane.hpp>

namespace levelc::gltf {

std::vector<Tangent> tangents_of(const model::Model& model, const model::Batch& batch) {
    std::vector<Tangent> tangents;
    tangents.reserve(batch.corner_count);
    for (const model::Face& face : batch.faces) {
        const std::vector<Corner>& corners = face.polygon->corners;
        Vec3 right, down;  // in which the texels grow; each triangle counts by its area
        for (const Triangle& triangle : face.triangles) {
            const Corner &a = corners[triangle.corners[0]], &b = corners[triangle.corners[1]],
                         &c = corners[triangle.corners[2]];
            const Vec3 to_b = b.position - a.position, to_c = c.position - a.position;
            const Vec2 at_b = b.texel - a.texel, at_c = c.texel - a.texel;
            const double sign = cross(at_b, at_c) < 0 ? -1 : 1;
            right += (to_b * at_c.y - to_c * at_b.y) * sign;
            down += (to_c * at_b.x - to_b * at_c.x) * sign;
        }
        for (const Vec3& normal : std::span(model.normals).subspan(face.first_normal, corners.size())) {
            const Vec3 across = normalized(right - normal * dot(right, normal));
            const Vec3 unit = dot(across, across) > 0.5 ? across : geometry::basis_of(normal).right;
            tangents.push_back({unit, dot(cross(normal, unit), down) > 0 ? -1.0 : 1.0});
        }
    }
    return tangents;
}

}  // namespace levelc::gltf
