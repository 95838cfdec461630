// .lun version 1, as docs/lun.md lays it out.
#pragma once

#include <levelc/diagnostics.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace levelc::lun {

constexpr std::string_view magic = "LUNN";
constexpr std::uint32_t version = 1;
constexpr std::size_t header_size = 40, name_size = 64, vertex_size = 12, face_size = 20, entity_size = 20;

constexpr double position_one = 65536;  // Q15.16
constexpr double texel_one = 16;        // Q11.4

using Position = std::array<std::int32_t, 3>;

struct Face {
    std::array<std::uint16_t, 3> vertices{};  // counter-clockwise from outside
    std::array<std::int16_t, 3> u{}, v{};
    std::uint16_t texture = 0;

    friend bool operator==(const Face&, const Face&) = default;
};

struct Entity {
    std::uint8_t type = 0;
    std::int16_t angle = 0;
    Position position{};
    std::array<std::uint16_t, 2> params{};

    friend bool operator==(const Entity&, const Entity&) = default;
};

struct Level {
    std::vector<std::string> textures{};  // each shorter than name_size
    std::vector<Position> vertices{};
    std::vector<Face> faces{};
    std::vector<Entity> entities{};

    friend bool operator==(const Level&, const Level&) = default;
};

/// Where each section starts, and where the file ends.
struct Offsets {
    std::uint64_t textures = 0, vertices = 0, faces = 0, entities = 0, end = 0;
};
Offsets offsets_of(const Level& level);

std::string encode(const Level& level);

/// Throws an Error with the offset of anything that an engine's loader could trip over.
Level decode(std::string_view bytes, FileId file);

}  // namespace levelc::lun
