#include "formats/lunx/display_list.hpp"

#include <algorithm>
#include <cmath>

namespace levelc::lunx {
namespace {

enum class Command : std::uint8_t {
    nop = 0x00,
    color = 0x20,
    normal = 0x21,
    texcoord = 0x22,
    vertex_16 = 0x23,
    vertex_10 = 0x24,
    vertex_xy = 0x25,
    vertex_xz = 0x26,
    vertex_yz = 0x27,
    vertex_diff = 0x28,
    begin = 0x40,
};

using Position = std::array<std::int16_t, 3>;

std::uint32_t three_fields(int x, int y, int z) {
    return static_cast<std::uint32_t>((x & 0x3FF) | (y & 0x3FF) << 10 | (z & 0x3FF) << 20);
}

int ten_bit_field(std::uint32_t word, unsigned axis) {
    return static_cast<std::int32_t>(word << (22 - 10 * axis)) >> 22;
}

/// Four command ids share a word, and their parameters follow it.
class Packer {
public:
    void add(Command command, std::initializer_list<std::uint32_t> parameters) {
        if (commands_ % 4 == 0) {
            ids_at_ = words_.size();
            words_.push_back(0);
        }
        words_[ids_at_] |= static_cast<std::uint32_t>(command) << (8 * (commands_++ % 4));
        words_.insert(words_.end(), parameters);
    }

    Words finish() && {
        words_[0] = static_cast<std::uint32_t>(words_.size() - 1);
        return std::move(words_);
    }

private:
    Words words_{0};
    std::size_t ids_at_ = 0, commands_ = 0;
};

void add_position(Packer& packer, const Position& position, const Vertex* previous) {
    const auto [x, y, z] = position;
    if (((x | y | z) & 63) == 0)
        return packer.add(Command::vertex_10, {three_fields(x >> 6, y >> 6, z >> 6)});
    if (previous != nullptr) {
        const int dx = x - previous->position[0], dy = y - previous->position[1], dz = z - previous->position[2];
        if (dz == 0)
            return packer.add(Command::vertex_xy, {two_fields(x, y)});
        if (dy == 0)
            return packer.add(Command::vertex_xz, {two_fields(x, z)});
        if (dx == 0)
            return packer.add(Command::vertex_yz, {two_fields(y, z)});
        if (std::min({dx, dy, dz}) >= -512 && std::max({dx, dy, dz}) <= 511)
            return packer.add(Command::vertex_diff, {three_fields(dx, dy, dz)});
    }
    packer.add(Command::vertex_16, {two_fields(x, y), two_fields(z, 0)});
}

/// Nothing if the command is not a vertex.
std::optional<Position> position_after(Command command, std::span<const std::uint32_t> parameters, Position position) {
    const auto low = static_cast<std::int16_t>(parameters[0]), high = static_cast<std::int16_t>(parameters[0] >> 16U);
    switch (command) {
        case Command::vertex_16:
            return Position{low, high, static_cast<std::int16_t>(parameters[1])};
        case Command::vertex_xy:
            return Position{low, high, position[2]};
        case Command::vertex_xz:
            return Position{low, position[1], high};
        case Command::vertex_yz:
            return Position{position[0], low, high};
        case Command::vertex_10:
        case Command::vertex_diff:
            for (unsigned axis = 0; axis < 3; ++axis) {
                const int field = ten_bit_field(parameters[0], axis);
                position[axis] =
                    static_cast<std::int16_t>(command == Command::vertex_10 ? field * 64 : position[axis] + field);
            }
            return position;
        default:
            return std::nullopt;
    }
}

bool is_finished(const Primitive& primitive) {
    const std::size_t faces = face_count(primitive);
    return faces > 0 && std::ranges::max(face_of(primitive.shape, faces - 1).corners) + 1 == primitive.vertices.size();
}

}  // namespace

std::uint32_t packed_normal(const Vec3& normal) {
    const auto field = [](double part) { return static_cast<int>(std::lround(511 * part)); };
    return three_fields(field(normal.x), field(normal.y), field(normal.z));
}

std::size_t face_count(const Primitive& primitive) {
    const std::size_t count = primitive.vertices.size();
    if (count < 3)
        return 0;
    const std::array counts{count / 3, count / 4, count - 2, count / 2 - 1};
    return counts[static_cast<std::size_t>(primitive.shape)];
}

Face face_of(Shape shape, std::size_t index) {
    const auto i = static_cast<std::uint32_t>(index);
    if (shape == Shape::triangles)
        return {{3 * i, 3 * i + 1, 3 * i + 2}, 3};
    if (shape == Shape::quads)
        return {{4 * i, 4 * i + 1, 4 * i + 2, 4 * i + 3}, 4};
    if (shape == Shape::triangle_strip)
        return {{i + i % 2, i + 1 - i % 2, i + 2}, 3};
    return {{2 * i, 2 * i + 1, 2 * i + 3, 2 * i + 2}, 4};
}

Words encode_list(std::span<const Primitive> primitives) {
    Packer packer;
    const Vertex* previous = nullptr;
    for (const Primitive& primitive : primitives) {
        packer.add(Command::begin, {static_cast<std::uint32_t>(primitive.shape)});
        for (const Vertex& vertex : primitive.vertices) {
            const bool relit = previous == nullptr || vertex.normal != previous->normal;
            if (vertex.normal != 0 && relit)
                packer.add(Command::normal, {vertex.normal});
            if (vertex.normal == 0 && (relit || vertex.color != previous->color))
                packer.add(Command::color, {vertex.color});
            if (previous == nullptr || vertex.texel != previous->texel)
                packer.add(Command::texcoord, {two_fields(vertex.texel[0], vertex.texel[1])});
            add_position(packer, vertex.position, previous);
            previous = &vertex;
        }
    }
    return std::move(packer).finish();
}

std::optional<std::vector<Primitive>> decode_list(std::span<const std::uint32_t> list) {
    if (list.empty() || list[0] >= list.size())
        return std::nullopt;
    std::vector<Primitive> primitives;
    Vertex vertex;
    for (auto rest = list.subspan(1, list[0]); !rest.empty();) {
        std::uint32_t ids = rest[0];
        for (rest = rest.subspan(1); ids != 0; ids >>= 8U) {
            const auto command = static_cast<Command>(ids & 0xFFU);
            const std::size_t size = command == Command::vertex_16 ? 2 : 1;
            if (command == Command::nop)
                continue;
            if (rest.size() < size)
                return std::nullopt;
            if (command == Command::begin) {
                primitives.push_back({.shape = static_cast<Shape>(rest[0] & 3U)});
            } else if (command == Command::color) {
                vertex.color = static_cast<std::uint16_t>(rest[0]);
                vertex.normal = 0;
            } else if (command == Command::normal) {
                vertex.normal = rest[0];
            } else if (command == Command::texcoord) {
                vertex.texel = {static_cast<std::int16_t>(rest[0]), static_cast<std::int16_t>(rest[0] >> 16U)};
            } else {
                const auto position = position_after(command, rest, vertex.position);
                if (!position || primitives.empty())
                    return std::nullopt;
                vertex.position = *position;
                primitives.back().vertices.push_back(vertex);
            }
            rest = rest.subspan(size);
        }
    }
    if (!std::ranges::all_of(primitives, is_finished))
        return std::nullopt;
    return primitives;
}

std::vector<Primitive> primitives_of(const lunx_level& level, const lunx_batch& batch) {
    return decode_list({level.lists + batch.list, level.lists[batch.list] + 1}).value_or(std::vector<Primitive>());
}

}  // namespace levelc::lunx
