// The hardware looks fog up by depth in a table of 32 densities, from 0 to 127, and blends between neighbours. With the
// W-buffer and lunx.h's matrices, a unit of depth is eight vertex steps. Entry n stands at (n + 1) * (1024 >> shift)
// units, so the shift is chosen to spread the table over the distances at which the fog still thickens.
#include "plugins/ds/compiler/atmosphere.hpp"

#include "plugins/ds/compiler/fixed.hpp"

#include <levelc/entity.hpp>
#include <levelc/geometry/views.hpp>

namespace levelc::lunx {
namespace {

constexpr std::uint32_t fog_entries = 32, densest = 127, fog_enabled = 1U << 7U;

/// From 0 to 1; black without a sky.
Vec3 mean_sky_color(const Pictures& pictures) {
    if (pictures.main_sky == none)
        return {};
    const Image mean = resized(*pictures.list[pictures.skies[pictures.main_sky].pictures[0]].image, {1, 1});
    return Vec3{1.0 * mean.rgba[0], 1.0 * mean.rgba[1], 1.0 * mean.rgba[2]} / 255;
}

}  // namespace

lunx_atmosphere atmosphere_of(const lunx_header& header, const Pictures& pictures, const Scene& scene,
                              const DsOptions& options, Diagnostics& diagnostics) {
    const game::Fog fog = options.fog ? *options.fog : game::fog_of(world_of(scene), diagnostics);
    const double limit = options.far_limit > 0 ? std::max(options.far_limit, nearest_far_limit) : 0;
    lunx_atmosphere atmosphere{};
    atmosphere.far_distance = fixed_length(limit * scene.scale);
    if (fog.rate == 0 && limit == 0)
        return atmosphere;

    constexpr Vec3 quake_grey{0.3, 0.3, 0.3};
    const Vec3 color = fog.color.value_or(fog.rate > 0 ? quake_grey : mean_sky_color(pictures)) * 255;
    atmosphere.fog_color = to_rgb15(color.x, color.y, color.z);

    // In map units from here on.
    const Box bounds = geometry::mesh_bounds(scene.mesh);
    const double reach = std::min({is_empty(bounds) ? 0 : length(bounds.max - bounds.min) / scene.scale,
                                   limit > 0 ? limit : Box::far, reach_of(fog)});
    const auto spacing_at = [&](std::uint32_t shift) {
        return std::ldexp(8.0 * (1024U >> shift) / LUNX_ONE, static_cast<int>(header.vertex_shift)) / scene.scale;
    };
    std::uint32_t shift = 10;
    while (shift > 0 && fog_entries * spacing_at(shift) < reach)
        --shift;
    atmosphere.fog_control = fog_enabled | shift << 8U;

    for (std::uint32_t entry = 0; entry < fog_entries; ++entry) {
        const double distance = (entry + 1) * spacing_at(shift);
        // Things must have faded away before the far limit cuts them off.
        const double fading = limit > 0 ? std::clamp((distance / limit - 0.55) / 0.38, 0.0, 1.0) : 0;
        const double thickness = 1 - (1 - thickness_at(fog, distance)) * (1 - fading);
        atmosphere.fog_table[entry / 4] |= static_cast<std::uint32_t>(std::lround(densest * thickness))
                                           << (8 * (entry % 4));
    }
    return atmosphere;
}

Index add_haze(Pictures& pictures, const lunx_atmosphere& atmosphere) {
    const std::uint32_t furthest = atmosphere.fog_table[fog_entries / 4 - 1] >> 24U;
    if (pictures.skies.empty() || (atmosphere.far_distance == 0 && furthest < densest * 9 / 10))
        return none;
    Image haze{smallest_side, smallest_side};  // clear at the top, solid at the bottom
    for (std::uint32_t pixel = 0; pixel < smallest_side * smallest_side; ++pixel) {
        for (const unsigned channel : {0U, 5U, 10U})
            haze.rgba.push_back(static_cast<std::uint8_t>((atmosphere.fog_color >> channel & 31U) * 255 / 31));
        haze.rgba.push_back(static_cast<std::uint8_t>(pixel / smallest_side * 255 / (smallest_side - 1)));
    }
    return add_picture(pictures, {.name = "sky haze", .image = std::make_shared<const Image>(haze), .repeats = false});
}

}  // namespace levelc::lunx
