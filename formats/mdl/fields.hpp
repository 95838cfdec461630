// The fields that the three formats share.
#pragma once

#include "formats/mdl/mdl.hpp"

#include <levelc/bytes.hpp>

#include <span>

namespace levelc::mdl {

inline void expect_header(ByteReader& reader, std::string_view magic, std::uint32_t version, std::string_view name) {
    if (reader.take(magic.size()) != magic)
        throw Error(reader.position(), "bad-model", concat("this is no ", name, " model"));
    if (const auto found = reader.get<std::uint32_t>(); found != version)
        throw Error(reader.position(), "bad-model",
                    concat("this ", name, " model has version ", found, ", and only ", version, " is known"));
}

inline void check_triangle_count(std::uint64_t count, std::size_t limit, SourcePos origin) {
    if (count > limit)
        throw Error(origin, "model-too-large", concat("the model passes the limit of ", limit, " triangles"));
}

inline void expect_a_frame(std::uint32_t frames, SourcePos origin) {
    if (frames == 0)
        throw Error(origin, "bad-model", "the model has no frame");
}

template <class Number>
Vec3 get_vector(ByteReader& reader) {
    return {1.0 * reader.get<Number>(), 1.0 * reader.get<Number>(), 1.0 * reader.get<Number>()};
}

template <std::size_t Count>
std::array<std::uint32_t, Count> get_counts(ByteReader& reader) {
    std::array<std::uint32_t, Count> counts{};
    for (std::uint32_t& count : counts)
        count = reader.get<std::uint32_t>();
    return counts;
}

inline std::string get_name(ByteReader& reader, std::size_t size = 64) {
    const std::string_view field = reader.take(size);
    return std::string(field.substr(0, field.find('\0')));
}

/// Reads a place in `list`.
template <class Number, class Element>
const Element& get_element(ByteReader& reader, const std::vector<Element>& list) {
    const SourcePos origin = reader.position();
    const std::size_t place = reader.get<Number>();
    if (place >= list.size())
        throw Error(origin, "bad-model", concat("a triangle names vertex ", place, ", of ", list.size()));
    return list[place];
}

/// MDL and MD2 store a position as three bytes of a grid, and then a byte for its normal.
inline std::vector<Vec3> get_grid_points(ByteReader& reader, std::uint32_t count, const Vec3& step, const Vec3& start) {
    reader.require(count, 4);
    std::vector<Vec3> points(count);
    for (Vec3& point : points) {
        const Vec3 cell = get_vector<std::uint8_t>(reader);
        point = start + Vec3{cell.x * step.x, cell.y * step.y, cell.z * step.z};
        reader.take(1);
    }
    return points;
}

/// Whether another frame of so many points may be read. If not, it notes that there is one.
inline bool takes_frame(Model& model, std::size_t points, Limits limits) {
    model.has_more_frames = (model.frames.size() + 1) * std::max<std::size_t>(points, 16) > limits.frame_points;
    return !model.has_more_frames;
}

/// All three formats list corners clockwise.
inline void add_clockwise(Part& part, const std::array<Point, 3>& corners) {
    part.triangles.push_back({corners[0], corners[2], corners[1]});
}

}  // namespace levelc::mdl
