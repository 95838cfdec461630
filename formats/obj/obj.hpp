// Wavefront OBJ and MTL, as far as they describe textured faces.
#pragma once

#include <levelc/diagnostics.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace levelc::obj {

/// Places in a Document's lists, counted from 0.
struct FaceCorner {
    Index position = 0, uv = none, normal = none;
};

struct Face {
    Index first_corner = 0, corner_count = 0;  // at least three
    Index material = none;
    bool smooth = false;  // it is in a smoothing group
    std::uint32_t line = 0;
};

struct Mention {
    std::string name{};
    SourcePos origin{};
};

struct Document {
    std::vector<Vec3> positions{}, normals{};
    std::vector<Vec3> colors{};  // from 0 to 1; one for each position, or none at all
    std::vector<Vec2> uvs{};     // v grows up the image
    std::vector<FaceCorner> corners{};
    std::vector<Face> faces{};
    std::vector<Mention> materials{}, libraries{};
};

/// Points, lines and curves are passed over. Throws Error for a malformed statement, and past `max_triangles`.
Document parse(std::string_view bytes, FileId file, std::size_t max_triangles);

/// Whether the first statements are an OBJ's.
bool recognizes(std::string_view bytes);

struct TextureMap {
    std::string file{};  // empty for none
    Vec2 scale{1, 1}, offset{};
};

struct MaterialDefinition {
    std::string name{};
    std::optional<Vec3> color{};
    double opacity = 1;
    TextureMap image{}, mask{};
    SourcePos origin{};
};

std::vector<MaterialDefinition> parse_library(std::string_view bytes, FileId file);

}  // namespace levelc::obj
