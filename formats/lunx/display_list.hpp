// Packed display lists for the DS's geometry engine.
#pragma once

#include "formats/lunx/file.hpp"

#include <levelc/vec.hpp>

#include <array>
#include <compare>
#include <optional>

namespace levelc::lunx {

struct Vertex {
    std::array<std::int16_t, 3> position{};
    std::array<std::int16_t, 2> texel{};  // in sixteenths
    std::uint16_t color = 0x7FFF;         // five bits a channel, red lowest
    std::uint32_t normal = 0;             // as NORMAL takes it; unless 0, the hardware's light replaces the colour

    friend auto operator<=>(const Vertex&, const Vertex&) = default;
};

/// The values are those of BEGIN_VTXS.
enum class Shape : std::uint8_t { triangles, quads, triangle_strip, quad_strip };

inline bool is_strip(Shape shape) { return shape == Shape::triangle_strip || shape == Shape::quad_strip; }

struct Primitive {
    Shape shape = Shape::triangles;
    std::vector<Vertex> vertices{};

    friend bool operator==(const Primitive&, const Primitive&) = default;
};

/// One polygon of a primitive.
struct Face {
    std::array<std::uint32_t, 4> corners{};  // into its vertices, counter-clockwise
    std::uint32_t count = 0;
};

/// As a parameter holds two numbers, such as the coordinates of TEXCOORD.
constexpr std::uint32_t two_fields(std::int16_t low, std::int16_t high) {
    return static_cast<std::uint16_t>(low) | std::uint32_t{static_cast<std::uint16_t>(high)} << 16U;
}

/// The parameter of NORMAL, for a vector of length 1.
std::uint32_t packed_normal(const Vec3& normal);

std::size_t face_count(const Primitive& primitive);
Face face_of(Shape shape, std::size_t index);

/// The length word and the commands, each vertex in its shortest form. It relies on no earlier state.
Words encode_list(std::span<const Primitive> primitives);

/// `list` starts at a length word. Nothing if it is cut short, leaves a polygon unfinished or has other commands.
std::optional<std::vector<Primitive>> decode_list(std::span<const std::uint32_t> list);

/// Those of a batch; none if its list cannot be decoded.
std::vector<Primitive> primitives_of(const lunx_level& level, const lunx_batch& batch);

}  // namespace levelc::lunx
