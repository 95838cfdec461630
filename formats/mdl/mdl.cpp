#include "formats/image/image.hpp"
#include "formats/mdl/fields.hpp"

namespace levelc::mdl {
namespace {

constexpr std::uint32_t holey_flag = 1U << 14U;

/// A skin's left half is the model's front. Where a triangle of the back uses a seam, it lies half a skin further on.
struct SkinVertex {
    bool on_seam = false;
    Vec2 texel{};
};

/// A skin is one picture, or a timed group of them. Returns the first.
std::string_view get_skin(ByteReader& reader, std::size_t picture_size) {
    std::uint32_t pictures = 1;
    if (reader.get<std::uint32_t>() != 0) {
        pictures = reader.get<std::uint32_t>();
        reader.take(std::uint64_t{4} * pictures);
    }
    return reader.take(std::uint64_t{pictures} * picture_size).substr(0, picture_size);
}

constexpr std::size_t box_size = 8;

/// Likewise a frame is one pose or a group. Returns how many poses follow.
std::uint32_t get_pose_count(ByteReader& reader) {
    if (reader.get<std::uint32_t>() == 0)
        return 1;
    const auto poses = reader.get<std::uint32_t>();
    reader.take(box_size + std::uint64_t{4} * poses);
    return poses;
}

Frame get_pose(ByteReader& reader, std::uint32_t vertices, const Vec3& step, const Vec3& start) {
    reader.take(box_size);
    return {get_name(reader, 16), get_grid_points(reader, vertices, step, start)};
}

}  // namespace

Model parse_mdl(std::string_view bytes, FileId file, Limits limits) {
    ByteReader reader(bytes, file);
    expect_header(reader, mdl_magic, 6, "MDL");
    const Vec3 step = get_vector<float>(reader), start = get_vector<float>(reader);
    reader.take(16);  // the radius and the eye
    const SourcePos counts_at = reader.position();
    const auto [skins, width, height, vertices, triangles, frames, sync, flags, size] = get_counts<9>(reader);
    check_triangle_count(triangles, limits.triangles, counts_at);
    expect_a_frame(frames, counts_at);

    Model model{.skin_size = checked_image_size(width, height, counts_at), .has_holes = (flags & holey_flag) != 0};
    for (std::uint32_t i = 0; i < skins; ++i)
        if (const std::string_view pixels = get_skin(reader, pixel_count(model.skin_size)); i == 0)
            model.skin_pixels = pixels;

    reader.require(vertices, 12);
    std::vector<SkinVertex> skin_vertices(vertices);
    for (SkinVertex& vertex : skin_vertices)
        vertex = {reader.get<std::uint32_t>() != 0,
                  {reader.get<std::int32_t>() + 0.5, reader.get<std::int32_t>() + 0.5}};

    ByteReader faces = reader;
    reader.take(std::uint64_t{16} * triangles);
    ByteReader first = reader;
    get_pose_count(first);
    const std::vector<Vec3> positions = get_pose(first, vertices, step, start).positions;
    for (std::uint32_t i = 0; i < frames && !model.has_more_frames; ++i)
        for (std::uint32_t poses = get_pose_count(reader); poses > 0 && takes_frame(model, vertices, limits); --poses)
            model.frames.push_back(get_pose(reader, vertices, step, start));

    Part& part = model.parts.emplace_back(Part{.origin = faces.position()});
    for (std::uint32_t i = 0; i < triangles; ++i) {
        const bool is_back = faces.get<std::uint32_t>() == 0;
        std::array<Point, 3> corners;
        for (Point& corner : corners) {
            const SkinVertex& vertex = get_element<std::uint32_t>(faces, skin_vertices);
            const std::uint32_t shift = is_back && vertex.on_seam ? width / 2 : 0;
            const auto place = static_cast<Index>(&vertex - skin_vertices.data());
            corner = {positions[place], {(vertex.texel.x + shift) / width, vertex.texel.y / height}, place};
        }
        add_clockwise(part, corners);
    }
    return model;
}

}  // namespace levelc::mdl
