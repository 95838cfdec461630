// A sky is drawn around the eye and never moves with it, so it has no parallax, and the level's sky faces are left out
// so that it shows through them. lunx.h scales it so that 3.5 vertex units lie beyond any level, and 8 at the end of
// the depth buffer. Between those, the shells nest without touching:
//
//     eye ... level ...   haze 3.9   box 4.4 (its corners 7.6)   or   clouds 5.5   back layer 6.5
//
// Their faces are seen from inside.
#include "plugins/ds/compiler/sky.hpp"

#include "plugins/ds/compiler/fixed.hpp"

#include <levelc/entity.hpp>

namespace levelc::lunx {
namespace {

constexpr double haze_radius = 3.9, box_half_side = 4.4;
constexpr std::array layer_radii{6.5, 5.5};

/// Z up, in vertex units and texels.
struct ShellCorner {
    Vec3 position;
    Vec2 texel;
};

void add_shell_face(std::vector<Piece>& pieces, const std::array<ShellCorner, 4>& corners, UpAxis up) {
    const auto fixed = [](double value) { return static_cast<std::int16_t>(std::lround(value)); };
    std::vector<Vertex> outline;
    Vec3 inwards;
    for (const auto& [position, texel] : corners) {
        const Vec3 p = with_up(position, up) * LUNX_ONE;
        const Vertex vertex{{fixed(p.x), fixed(p.y), fixed(p.z)}, {fixed(16 * texel.x), fixed(16 * texel.y)}};
        if (outline.empty() || vertex.position != outline.back().position)  // two are one at a pole
            outline.push_back(vertex);
        inwards += -p;
    }
    cut_into_pieces(outline, normalized(inwards), pieces);
}

/// The part of a sphere between the first and the last of some elevations, in degrees.
template <class TexelAt>
std::vector<Piece> sphere_of(double radius, std::span<const double> elevations, UpAxis up, const TexelAt& texel_at) {
    constexpr int segments = 12;
    const auto corner = [&](int segment, double elevation) {
        const Vec3 direction = forward_of({-elevation, 360.0 * (segment % segments) / segments});
        return ShellCorner{direction * radius, texel_at(direction, elevation)};
    };
    std::vector<Piece> pieces;
    for (std::size_t ring = 0; ring + 1 < elevations.size(); ++ring) {
        const double low = elevations[ring], high = elevations[ring + 1];
        for (int s = 0; s < segments; ++s)
            add_shell_face(pieces, {corner(s + 1, low), corner(s, low), corner(s, high), corner(s + 1, high)}, up);
    }
    return pieces;
}

/// As in Quake, the image lies flat on a sphere that is pressed to a third of its height, and spans it six times.
std::vector<Piece> dome_of(double radius, const TextureFit& fit, UpAxis up) {
    constexpr std::array elevations{-90.0, -30.0, -10.0, 0.0, 10.0, 20.0, 35.0, 55.0, 90.0};
    return sphere_of(radius, elevations, up, [&](const Vec3& direction, double /*elevation*/) {
        const Vec3 repeats = normalized({direction.x, direction.y, 3 * direction.z}) * (378.0 / 128);
        return Vec2{repeats.x * fit.repeat.x, repeats.y * fit.repeat.y};
    });
}

std::vector<Piece> haze_of(UpAxis up) {
    constexpr double solid_below = 3, clear_above = 27;
    constexpr std::array elevations{-90.0, -40.0, solid_below, clear_above};
    return sphere_of(haze_radius, elevations, up, [](const Vec3& /*direction*/, double elevation) {
        return Vec2{0, elevation < clear_above ? smallest_side - 0.5 : 0.5};
    });
}

/// In four parts, since the hardware's texturing is coarse across a large polygon.
std::vector<Piece> box_side(std::size_t side, const TextureFit& fit, UpAxis up) {
    struct Facing {
        Vec3 ahead, top;
    };
    constexpr Facing facings[] = {{{1, 0, 0}, {0, 0, 1}},  {{-1, 0, 0}, {0, 0, 1}}, {{0, 1, 0}, {0, 0, 1}},
                                  {{0, -1, 0}, {0, 0, 1}}, {{0, 0, 1}, {-1, 0, 0}}, {{0, 0, -1}, {1, 0, 0}}};
    const Facing& facing = facings[side];
    const auto corner = [&](double x, double y) {
        return ShellCorner{(facing.ahead + cross(facing.ahead, facing.top) * x + facing.top * y) * box_half_side,
                           {(1 + x) / 2 * fit.repeat.x, (1 - y) / 2 * fit.repeat.y}};
    };
    std::vector<Piece> pieces;
    for (const double y : {-1.0, 0.0})
        for (const double x : {-1.0, 0.0})
            add_shell_face(pieces, {corner(x, y), corner(x + 1, y), corner(x + 1, y + 1), corner(x, y + 1)}, up);
    return pieces;
}

/// Only sky faces of the world, within the far limit, tell lunx.h that the sky is in view.
bool needs_backdrop(const Scene& scene, const lunx_atmosphere& atmosphere) {
    bool in_world = false, elsewhere = false;
    for (const Polygon& polygon : scene.mesh.polygons)
        if (polygon.drawn && polygon.look == Look::sky)
            (polygon.cell != none ? in_world : elsewhere) = true;
    return atmosphere.far_distance > 0 || elsewhere || !in_world;
}

}  // namespace

void add_skies(Level& level, Batcher& batcher, const Pictures& pictures, std::span<const TextureFit> fits, Index haze,
               const Scene& scene) {
    std::vector<lunx_range> ranges;
    for (const Sky& sky : pictures.skies) {
        const std::uint32_t first = count_of(level.batches);
        for (std::size_t k = 0; k < sky.pictures.size(); ++k) {
            const Index picture = sky.pictures[k];
            batcher.add_batch(
                picture, plain_attributes(picture),
                sky.is_box ? box_side(k, fits[picture], scene.up) : dome_of(layer_radii[k], fits[picture], scene.up));
        }
        if (haze != none)
            batcher.add_batch(haze, plain_attributes(haze), haze_of(scene.up));
        ranges.push_back(range_since(first, level.batches));
    }
    for (std::size_t i = 0; i < pictures.list.size(); ++i)
        if (pictures.list[i].sky != none)
            level.surfaces[i].sky = ranges[pictures.list[i].sky];
    if (pictures.main_sky != none && needs_backdrop(scene, level.atmosphere[0]))
        level.atmosphere[0].backdrop = ranges[pictures.main_sky];
}

}  // namespace levelc::lunx
