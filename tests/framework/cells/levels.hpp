// Small maps for the tests of cells, light and .lunx files.
#pragma once

#include "framework/passes/pipeline.hpp"
#include "plugins/quake/map/options.hpp"
#include "plugins/quake/map/reader.hpp"
#include "tests/support/fake_context.hpp"

#include <levelc/entity.hpp>

#include <random>

namespace levelc::test {

/// A box, turned about its upright axis.
inline std::string block(const Vec3& min, const Vec3& max, std::string_view texture = "wall", double degrees = 0) {
    const Vec3 middle = (min + max) / 2, x = forward_of({.yaw = degrees}), z{0, 0, 1};
    const std::array axes{x, cross(z, x), z};
    std::string text = "{\n";
    for (std::size_t axis = 0; axis < 3; ++axis) {
        for (const double sign : {-1.0, 1.0}) {
            const Vec3 p = middle + axes[axis] * (sign * (max - min)[axis] / 2);
            append(text, "( ", to_text(p + axes[(axis + 1) % 3] * (64 * sign)), " ) ( ", to_text(p), " ) ( ",
                   to_text(p + axes[(axis + 2) % 3] * 64), " ) ", texture, " 0 0 0 1 1\n");
        }
    }
    return text + "}\n";
}

/// Six walls around a box.
inline std::string room(const Vec3& min, const Vec3& max, std::string_view ceiling = "wall") {
    std::string text;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        Box low = padded({min, max}, 16), high = low;
        low.max[axis] = min[axis];
        high.min[axis] = max[axis];
        append(text, block(low.min, low.max), block(high.min, high.max, axis == 2 ? ceiling : "wall"));
    }
    return text;
}

/// `keys` is "key=value,key=value".
inline std::string entity(std::string_view class_name, std::string_view keys, std::string_view brushes = {}) {
    std::string text = concat("{\n\"classname\" \"", class_name, "\"\n");
    for (const std::string_view pair : split(keys, ","))
        append(text, '"', split(pair, "=")[0], "\" \"", split(pair, "=")[1], "\"\n");
    return concat(text, brushes, "}\n");
}

inline double uniform(std::mt19937& random, double low, double high) {
    return std::lerp(low, high, static_cast<double>(random()) / std::mt19937::max());
}

inline Vec3 uniform(std::mt19937& random, const Vec3& low, const Vec3& high) {
    return {uniform(random, low.x, high.x), uniform(random, low.y, high.y), uniform(random, low.z, high.z)};
}

/// A hall of 2048 by 2048 by 256 units, full of walls at all angles and off the grid.
inline std::string maze(std::mt19937& random) {
    std::string brushes = room({-1024, -1024, 0}, {1024, 1024, 256});
    for (int i = 0; i < 70; ++i) {
        const Vec3 at = uniform(random, {-900, -900, 0}, {900, 900, 0}),
                   half = uniform(random, {100, 4, 0}, {300, 24, 0});
        const double top = i % 8 == 0 ? 120 : 256, degrees = i % 3 == 0 ? uniform(random, 0, 180) : 90 * (i % 2);
        brushes += block(at - half, at + half + Vec3{0, 0, top}, "wall", degrees);
    }
    std::string text = entity("worldspawn", "", brushes);
    for (int i = 0; i < 12; ++i)
        text += entity("light", "origin=" + to_text(uniform(random, {-1000, -1000, 40}, {1000, 1000, 200})));
    return text;
}

inline Scene prepared(const std::string& map_text, const Needs& needs, FakeContext& context) {
    Scene scene = map::read_level(context.add_file("test.map", map_text), context);
    passes::prepare(scene, needs, [](Stage, Scene&) {}, context);
    return scene;
}

inline FakeContext level_context() {
    FakeContext context(passes::options());
    context.declare(map::options);
    return context;
}

}  // namespace levelc::test
