// A game's folder in memory, and small models to put in it.
#pragma once

#include "tests/support/messages.hpp"

#include <levelc/convert.hpp>
#include <levelc/entity.hpp>
#include <levelc/png.hpp>

#include <gmock/gmock.h>

namespace levelc {

inline void PrintTo(const Vec3& v, std::ostream* out) { *out << to_text(v); }
inline void PrintTo(const Box& box, std::ostream* out) { *out << to_text(box.min) << " to " << to_text(box.max); }

namespace test {

class Project : public testing::Test {
protected:
    Project() { add_linked_plugins(registry); }

    void set(std::string setting) { request.profile.settings.push_back(std::move(setting)); }

    /// Leaves the messages in `result`. A failure gives an empty Scene.
    Scene prepared(const std::string& path, const Needs& needs = {.triangles = true, .images = true}) {
        result = prepare({path}, needs, request, files, registry);
        return result.status == Status::success ? result.scenes.at(0) : Scene{};
    }

    std::string converted(const std::string& path, const std::string& output) {
        request.outputs = {{output}};
        result = convert({path}, request, files, registry);
        EXPECT_EQ(result.status, Status::success) << said();
        return result.outputs.empty() ? "" : result.outputs[0].file.bytes;
    }

    std::string said() const { return message_lines(result); }

    MemoryFileSystem files;
    Registry registry;
    Request request;
    Result result;
};

/// One row of pixels.
inline std::string png_of(std::vector<std::uint8_t> rgba) {
    return png::encode({.width = static_cast<std::uint32_t>(rgba.size() / 4), .height = 1, .rgba = std::move(rgba)});
}

inline Box bounds_of(const Mesh& mesh) {
    Box box;
    for (const Polygon& polygon : mesh.polygons)
        for (const Corner& corner : polygon.corners)
            extend(box, corner.position);
    return box;
}

inline std::vector<std::size_t> corner_counts(const Mesh& mesh) {
    std::vector<std::size_t> counts;
    counts.reserve(mesh.polygons.size());
    for (const Polygon& polygon : mesh.polygons)
        counts.push_back(polygon.corners.size());
    return counts;
}

inline const Material& material_of(const Scene& scene, std::size_t polygon) {
    return scene.materials.at(scene.mesh.polygons.at(polygon).material);
}

/// A slanted triangle that reaches 1, 2 and 3 units along the file's X, Y and Z.
inline constexpr std::string_view wedge_obj = "v 1 0 0\nv 0 2 0\nv 0 0 3\nf 1 2 3\n";

}  // namespace test
}  // namespace levelc
