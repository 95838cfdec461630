#include "plugins/quake/bsp/faces.hpp"

#include <levelc/geometry/projection.hpp>

namespace levelc::bsp {

geometry::Winding winding_of(const Face& face, const Level& level) {
    constexpr double least_area = 1e-4;
    geometry::Winding winding;
    winding.reserve(face.corners.count);
    for (std::size_t i = face.corners.count; i-- > 0;) {
        const Vec3& corner = level.corners[face.corners.first + i];
        winding.push_back(corner - face.plane.normal * height_above(face.plane, corner));
    }
    if (winding.size() < 3 || dot(geometry::vector_area(winding), face.plane.normal) < least_area)
        winding.clear();
    return winding;
}

std::vector<Polygon> polygons_of_faces(const Source& source) {
    std::vector<Polygon> polygons;
    polygons.reserve(source.level.faces.size());
    for (const Instance& instance : source.instances) {
        for (const Face& face : part_of(source.level.faces, instance.model->faces)) {
            source.elements.spend(std::max<Index>(face.corners.count, 1));
            const geometry::Winding winding = winding_of(face, source.level);
            if (winding.empty())
                continue;
            const Mapping& mapping = source.level.mappings[face.mapping];
            Polygon polygon{.normal = face.plane.normal + Vec3{},  // adding zero turns -0 into 0
                            .material = mapping.texture,
                            .entity = instance.entity,
                            .origin = face.origin,
                            .whole = static_cast<Index>(polygons.size())};
            polygon.corners.reserve(winding.size());
            for (const Vec3& corner : winding)
                polygon.corners.push_back({corner + instance.offset, geometry::texel_at(mapping.projection, corner)});
            polygons.push_back(std::move(polygon));
        }
    }
    return polygons;
}

}  // namespace levelc::bsp
