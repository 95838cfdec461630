// Before Quake 3, a face is a run of signed edges, each of which joins two vertices.
#include "formats/bsp/parts.hpp"

namespace levelc::bsp {
namespace {

template <class Short>
std::vector<Vec3> read_corners(const FaceLumps& lumps) {
    const auto vertices = read_records(lumps.vertices, 12, "vertices", [](Fields& fields) { return fields.point(); });
    const std::size_t edge_count = lumps.edges.count(2 * sizeof(Short), "edges", limits::indices);
    const auto read_corner = [&](Fields& fields) {
        const SourcePos origin = fields.position();
        const std::int64_t edge = fields.get<std::int32_t>();
        const std::size_t end = std::size_t{2} * Fields::checked_index(std::abs(edge), edge_count, "edge", origin);
        return vertices[lumps.edges.fields(sizeof(Short) * (edge < 0 ? end + 1 : end))
                            .template index<Short>(vertices.size(), "vertex")];
    };
    return read_records(lumps.face_edges, 4, "edges of faces", read_corner, limits::indices);
}

template <class Short>
void read_faces_of(const FaceLumps& lumps, std::span<const Plane> planes, Level& level) {
    level.corners = read_corners<Short>(lumps);
    level.faces = read_records(lumps.faces, 12 + 4 * sizeof(Short), "faces", [&](Fields& fields) {
        Face face{.origin = fields.position()};
        face.plane = take_plane<Short>(fields, planes);
        if (fields.get<Short>() != 0)
            face.plane = flipped(face.plane);
        face.corners = fields.range<std::uint32_t, Short>(level.corners.size(), "edge of a face");
        require_within(face.corners.count, limits::corners_of_a_face, "corners on a face", face.origin);
        face.mapping = fields.index<Short>(level.mappings.size(), "texture mapping");
        for (std::uint8_t& style : face.light.styles)
            style = fields.get<std::uint8_t>();
        const auto offset = fields.get<std::int32_t>();
        face.light.offset = offset < 0 ? none : static_cast<Index>(offset);
        return face;
    });
}

}  // namespace

Projection take_projection(Fields& fields) {
    return {.u = {fields.lenient_vector(), fields.lenient_number()},
            .v = {fields.lenient_vector(), fields.lenient_number()}};
}

void read_faces(const FaceLumps& lumps, std::span<const Plane> planes, Level& level) {
    if (lumps.is_wide)
        read_faces_of<std::uint32_t>(lumps, planes, level);
    else
        read_faces_of<std::uint16_t>(lumps, planes, level);
}

}  // namespace levelc::bsp
