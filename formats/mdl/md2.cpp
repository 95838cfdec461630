#include "formats/image/image.hpp"
#include "formats/mdl/fields.hpp"

namespace levelc::mdl {
namespace {

Frame get_frame(ByteReader& reader, std::uint64_t offset, std::uint32_t vertices) {
    reader.seek(offset);
    const Vec3 step = get_vector<float>(reader), start = get_vector<float>(reader);
    return {get_name(reader, 16), get_grid_points(reader, vertices, step, start)};
}

}  // namespace

Model parse_md2(std::string_view bytes, FileId file, Limits limits) {
    ByteReader reader(bytes, file);
    expect_header(reader, md2_magic, 8, "MD2");
    const SourcePos counts_at = reader.position();
    const auto [width, height, frame_size, skins, vertices, texels, triangles, commands, frames] =
        get_counts<9>(reader);
    const auto [skins_at, texels_at, triangles_at, frames_at] = get_counts<4>(reader);
    checked_image_size(width, height, counts_at);
    check_triangle_count(triangles, limits.triangles, counts_at);
    expect_a_frame(frames, counts_at);

    Part part{.origin = at_offset(file, triangles_at)};
    if (skins > 0) {
        reader.seek(skins_at);
        part.skin = get_name(reader);
    }

    reader.seek(texels_at);
    reader.require(texels, 4);
    std::vector<Vec2> uvs(texels);
    for (Vec2& uv : uvs)
        uv = {(reader.get<std::int16_t>() + 0.5) / width, (reader.get<std::int16_t>() + 0.5) / height};

    Model model;
    const std::vector<Vec3> positions = get_frame(reader, frames_at, vertices).positions;
    for (std::uint64_t i = 0; i < frames && takes_frame(model, vertices, limits); ++i)
        model.frames.push_back(get_frame(reader, frames_at + i * frame_size, vertices));

    reader.seek(triangles_at);
    for (std::uint32_t i = 0; i < triangles; ++i) {
        std::array<Point, 3> corners;
        for (Point& corner : corners) {
            const Vec3& position = get_element<std::uint16_t>(reader, positions);
            corner = {.position = position, .place = static_cast<Index>(&position - positions.data())};
        }
        for (Point& corner : corners)
            corner.uv = get_element<std::uint16_t>(reader, uvs);
        add_clockwise(part, corners);
    }
    model.parts.push_back(std::move(part));
    return model;
}

}  // namespace levelc::mdl
