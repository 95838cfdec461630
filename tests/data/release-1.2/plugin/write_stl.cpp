// A writer: binary STL. The table asks for triangles, so the host has already built, culled and triangulated.
#include <levelc/bytes.hpp>

#include "example.hpp"

using namespace levelc;

namespace {

void put_vector(std::string& bytes, const Vec3& vector) {
    for (const double value : {vector.x, vector.y, vector.z})
        put<float>(bytes, static_cast<float>(value));
}

}  // namespace

void write_stl(const Scene& scene, WriteContext& context) {
    std::string records;
    std::uint32_t count = 0;
    for (const Triangle& triangle : scene.mesh.triangles) {
        const Polygon& polygon = scene.mesh.polygons[triangle.polygon];
        if (!polygon.drawn)  // a trigger's shape, say
            continue;
        put_vector(records, polygon.normal);
        for (const Index corner : triangle.corners)
            put_vector(records, polygon.corners[corner].position);
        put<std::uint16_t>(records, 0);
        ++count;
    }

    std::string header(80, '\0');
    put<std::uint32_t>(header, count);
    context.write(header + records);
}
