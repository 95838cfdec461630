// A level's baked light, apart from the colours that it falls on.
#pragma once

#include <levelc/diagnostics.hpp>
#include <levelc/vec.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace levelc {

struct Color {
    std::uint8_t red = 255, green = 255, blue = 255, alpha = 255;  // multiplies the texture

    friend bool operator==(const Color&, const Color&) = default;
};

/// Factors for a texture's colours as they are encoded: 1 leaves a colour as it is, and 2 doubles it.
struct Lightmap {
    std::uint32_t width = 0, height = 0;
    std::vector<float> rgb{};  // top row first
};

struct LitCorner {
    Vec3 position{};
    Vec2 texel{};          // in the face's lightmap, where the middle of the first texel is (0.5, 0.5)
    Vec3 factor{1, 1, 1};  // as a lightmap's, for a face that has none
    Vec3 highlight{};      // adds to the factor. The baker keeps factors within 1, and puts the rest here
};

/// The light on one convex face.
struct LitFace {
    std::vector<LitCorner> corners{};  // counter-clockwise from the front
    Index lightmap = none;             // into Lighting::lightmaps
    Index entity = 0;
};

/// The light at a point in open space, for what moves.
struct LightProbe {
    Color color{};        // as a corner's would be that faces `direction`
    Vec3 direction{};     // towards the main light, of length 1; zero where it comes from all sides
    bool buried = false;  // in a wall or outside, so that it says nothing
};

/// Probes at origin + (x, y, z) * spacing, with x counting fastest.
struct LightProbeGrid {
    Vec3 origin{}, spacing{};
    std::array<Index, 3> counts{};
    std::vector<LightProbe> probes{};  // empty in a level without light
};

/// How a level was brightened. It has been applied to the Scene's images, colours and probes.
struct Exposure {
    double gamma = 1;               // each colour became its 1/gamma power
    bool keeps_highlights = false;  // strongly lit textures are stored brighter, and their corners darker
    int least_light = 0;            // out of 255, before the gamma
};

/// A reader that brings light fills in `faces` and `lightmaps`; its faces need only lie where the polygons do. Under
/// Needs::light, the host replaces all of it by the light of the final mesh, which Polygon::lit_face leads to.
struct Lighting {
    std::vector<LitFace> faces{};  // empty in a level without light
    std::vector<Lightmap> lightmaps{};
    LightProbeGrid grid{};
    Exposure exposure{};
};

}  // namespace levelc
