// Small .map texts, and a host to read them with.
#pragma once

#include "framework/passes/pipeline.hpp"
#include "plugins/quake/map/external.hpp"
#include "plugins/quake/map/options.hpp"
#include "plugins/quake/map/reader.hpp"
#include "tests/support/fake_context.hpp"

#include <gmock/gmock.h>
#include <levelc/entity.hpp>

namespace levelc::test {

struct MapHost : FakeContext {
    MapHost() : FakeContext(map::options) { declare(passes::options()); }

    Scene read(std::string text) { return map::read_level(add_file("maps/level.map", std::move(text)), *this); }

    /// With every face kept, so that the mesh is what the file says.
    Scene compile(std::string text) {
        for (const char* step : {"optimize.hidden", "optimize.outside", "optimize.merge"})
            set(step, "false");
        Scene scene = read(std::move(text));
        const auto run_stage = [&](Stage stage, Scene& level) {
            if (stage == Stage::expand)
                map::expand_external_maps(level, *this);
        };
        passes::prepare(scene, {.triangles = true}, run_stage, *this);
        return scene;
    }
};

/// `keys` alternate with their values.
inline std::string entity_text(std::initializer_list<std::string_view> keys, std::string_view brushes = {}) {
    std::string text = "{\n";
    for (const auto* key = keys.begin(); key != keys.end(); key += 2)
        append(text, '"', key[0], "\" \"", key[1], "\"\n");
    return concat(text, brushes, "}\n");
}

inline std::string box_text(const Vec3& min, const Vec3& max, std::string_view mapping = "wall 0 0 0 1 1") {
    std::string text = "{\n";
    for (std::size_t axis = 0; axis < 3; ++axis) {
        Vec3 a, b;
        a[(axis + 1) % 3] = b[(axis + 2) % 3] = 1;
        append(text, "( ", to_text(min), " ) ( ", to_text(min + a), " ) ( ", to_text(min + b), " ) ", mapping, '\n');
        append(text, "( ", to_text(max), " ) ( ", to_text(max + b), " ) ( ", to_text(max + a), " ) ", mapping, '\n');
    }
    return text + "}\n";
}

/// A 3 by `height` patch; `point(i, j)` gives each control point, and the texture repeats once.
template <class Point>
std::string patch_text(const Point& point, int height = 3) {
    std::string text = concat("{\npatchDef2\n{\ncurve\n( 3 ", height, " 0 0 0 )\n(\n");
    for (int i = 0; i < 3; ++i) {
        text += '(';
        for (int j = 0; j < height; ++j)
            append(text, " ( ", to_text(point(1.0 * i, 1.0 * j)), ' ', i / 2.0, ' ', j / (height - 1.0), " )");
        text += " )\n";
    }
    return text + ")\n}\n}\n";
}

inline Box mesh_bounds(const Scene& scene) {
    Box box;
    for (const Polygon& polygon : scene.mesh.polygons)
        for (const Corner& corner : polygon.corners)
            extend(box, corner.position);
    return box;
}

}  // namespace levelc::test
