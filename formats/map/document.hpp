// What a .map file says. Its records are the SDK's own, so that a large level is never held twice.
#pragma once

#include <levelc/scene.hpp>

#include <string>
#include <vector>

namespace levelc::map {

struct ControlPoint {
    Vec3 position{};
    Vec2 repeats{};
};

/// Biquadratic Bezier blocks that share their edges. Its front is cross(along width, along height).
struct Patch {
    std::string texture{};
    std::size_t width = 0, height = 0;   // odd, and at least 3
    std::vector<ControlPoint> points{};  // `width` runs of `height`
    Index entity = 0;
    SourcePos origin{};
    /// Of a `patchDef3`: the segments of each block along the width and the height; 0 leaves it to the tolerance.
    std::array<std::size_t, 2> subdivisions{};
};

/// TrenchBroom's first two lines; empty where they are absent.
struct Header {
    std::string game{}, format{};
};

struct Document {
    Header header{};
    std::vector<Entity> entities{};     // only their properties and origins: `classname` is a key like any other
    std::vector<Material> materials{};  // of the brushes: one for each spelling, in order of first use
    std::vector<Brush> brushes{};       // in file order, with every projection in Valve's form
    std::vector<Patch> patches{};
    bool has_face_colors = false;  // Daikatana's, which are not kept
};

}  // namespace levelc::map
