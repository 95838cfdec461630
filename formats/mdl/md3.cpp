#include "formats/mdl/fields.hpp"

namespace levelc::mdl {
namespace {

constexpr std::uint32_t max_surfaces = 256;  // Quake 3 takes 32
constexpr double steps_in_a_unit = 64;

/// Where a surface has its positions, frame after frame.
struct Track {
    std::uint64_t offset = 0;
    std::uint32_t vertices = 0, frames = 0;
};

struct SoFar {
    std::uint64_t triangles = 0, points = 0;
    std::vector<Track> tracks{};
};

Vec3 get_position(ByteReader& reader) {
    const Vec3 position = get_vector<std::int16_t>(reader) / steps_in_a_unit;
    reader.take(2);  // the normal
    return position;
}

/// A surface with too few frames stays in its last.
Frame get_all_positions(ByteReader& reader, std::uint64_t name_at, std::uint32_t index, std::span<const Track> tracks) {
    reader.seek(name_at);
    Frame frame{get_name(reader, 16)};
    for (const auto& [offset, vertices, frames] : tracks) {
        reader.seek(offset + std::uint64_t{8} * vertices * std::min(index, frames - 1));
        for (std::uint32_t i = 0; i < vertices; ++i)
            frame.positions.push_back(get_position(reader));
    }
    return frame;
}

/// Leaves the reader at the next surface. A surface's offsets count from its own start.
Part get_surface(ByteReader& reader, SoFar& so_far, std::size_t max_triangles) {
    const std::uint64_t start = reader.offset();
    Part part{.origin = reader.position()};
    reader.take(4 + 64 + 4);  // the magic again, the name and the flags
    const auto [frames, shaders, vertices, triangles] = get_counts<4>(reader);
    const auto [triangles_at, shaders_at, uvs_at, positions_at, end] = get_counts<5>(reader);
    check_triangle_count(so_far.triangles += triangles, max_triangles, part.origin);
    expect_a_frame(frames, part.origin);
    if (shaders > 0) {
        reader.seek(start + shaders_at);
        part.skin = get_name(reader);
    }

    reader.seek(start + uvs_at);
    reader.require(vertices, 8);
    std::vector<Point> points(vertices);
    for (Point& point : points)
        point.uv = {reader.get<float>(), reader.get<float>()};
    reader.seek(start + positions_at);
    for (Point& point : points) {
        point.position = get_position(reader);
        point.place = static_cast<Index>(so_far.points++);
    }
    so_far.tracks.push_back({start + positions_at, vertices, frames});

    reader.seek(start + triangles_at);
    const auto get_point = [&] { return get_element<std::uint32_t>(reader, points); };
    for (std::uint32_t i = 0; i < triangles; ++i)
        add_clockwise(part, {get_point(), get_point(), get_point()});
    reader.seek(start + end);
    return part;
}

}  // namespace

Model parse_md3(std::string_view bytes, FileId file, Limits limits) {
    ByteReader reader(bytes, file);
    expect_header(reader, md3_magic, 15, "MD3");
    reader.take(64 + 4);  // the name and the flags
    const SourcePos counts_at = reader.position();
    const auto [frames, tags, surfaces, skins, frames_at, tags_at, surfaces_at] = get_counts<7>(reader);
    if (surfaces > max_surfaces)
        throw Error(counts_at, "model-too-large", concat("the model passes the limit of ", max_surfaces, " surfaces"));

    Model model;
    reader.seek(surfaces_at);
    SoFar so_far;
    while (model.parts.size() < surfaces)
        model.parts.push_back(get_surface(reader, so_far, limits.triangles));
    constexpr std::uint64_t frame_size = 56, name_at = 40;
    for (std::uint32_t i = 0; i < frames && takes_frame(model, so_far.points, limits); ++i)
        model.frames.push_back(get_all_positions(reader, frames_at + i * frame_size + name_at, i, so_far.tracks));
    return model;
}

}  // namespace levelc::mdl
