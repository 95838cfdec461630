#include "plugins/models/gltf/baked.hpp"

#include "framework/game/shades.hpp"

#include <numbers>

namespace levelc::gltf {
namespace {

/// A level's light multiplies encoded colours, and glTF's multiplies linear ones.
constexpr double display_gamma = 2.2;

constexpr std::size_t factor_steps = 4095;

/// For factors from 0 to 1, the byte whose factor is nearest. Rounding in sRGB would be far off in the dark.
std::vector<std::uint8_t> bytes_for_factors() {
    const auto factor_of = [](int byte) { return std::pow(linear_from_srgb(byte / 255.0), 1 / display_gamma); };
    std::vector<std::uint8_t> bytes;
    for (int byte = 0; byte <= 255; ++byte) {
        const double last = byte < 255 ? (factor_of(byte) + factor_of(byte + 1)) / 2 : 1;
        bytes.resize(static_cast<std::size_t>(last * factor_steps) + 1, static_cast<std::uint8_t>(byte));
    }
    return bytes;
}

/// Four bytes for each probe, which `bytes_of` gives.
template <class BytesOf>
Index add_probe_accessor(Document& document, const LightProbeGrid& grid, Component component, const BytesOf& bytes_of) {
    const std::size_t start = document.buffer.size();
    for (const LightProbe& probe : grid.probes)
        for (const long byte : bytes_of(probe))
            document.buffer += static_cast<char>(byte);
    const Index view = add_view(document, start, ViewTarget::other);
    return add_accessor(document, {view, 0, grid.probes.size(), component, "VEC4", {}, true});
}

}  // namespace

EncodedLightmap encode_lightmap(const Lightmap& lightmap) {
    static const std::vector<std::uint8_t> bytes = bytes_for_factors();
    const double peak = std::max(1.0F, std::ranges::max(lightmap.rgb)), steps = factor_steps / peak;
    Image image{lightmap.width, lightmap.height, std::vector<std::uint8_t>(lightmap.rgb.size() / 3 * 4, 255)};
    for (std::size_t i = 0; i < lightmap.rgb.size(); ++i)
        if (const float factor = lightmap.rgb[i]; factor < peak)
            image.rgba[i / 3 * 4 + i % 3] = bytes[static_cast<std::size_t>(std::max(factor, 0.0F) * steps)];
    return {std::make_shared<const Image>(std::move(image)), std::numbers::pi * std::pow(peak, display_gamma)};
}

std::vector<Vec2> baked_uvs(const model::Model& model, const Lighting& light) {
    std::vector<Vec2> uvs(model.normals.size());
    for (const model::Object& object : model.objects) {
        for (const model::Batch& batch : object.batches) {
            const Index lightmap = model.paints[batch.paint].lightmap;
            if (lightmap == none)
                continue;
            for (const model::Face& face : batch.faces)
                for (std::size_t at = face.first_normal;
                     const LitCorner& corner : light.faces[face.polygon->lit_face].corners)
                    uvs[at++] = {corner.texel.x / light.lightmaps[lightmap].width,
                                 corner.texel.y / light.lightmaps[lightmap].height};
        }
    }
    return uvs;
}

void add_probes(Document& document, const Scene& scene) {
    const LightProbeGrid& grid = scene.light.grid;
    if (grid.probes.empty())
        return;
    JsonWriter json;
    json.open('{').field("origin", model::with_y_up(grid.origin, scene.up)).key("steps").open('[');
    for (const Vec3& step : {Vec3{grid.spacing.x, 0, 0}, Vec3{0, grid.spacing.y, 0}, Vec3{0, 0, grid.spacing.z}})
        json.value(model::with_y_up(step, scene.up) + Vec3{});  // adding zero turns -0 into 0
    write_indices(json.close(), "counts", grid.counts);
    json.field("colors", add_probe_accessor(document, grid, Component::uint8, [](const LightProbe& probe) {
                   return std::array<long, 4>{probe.color.red, probe.color.green, probe.color.blue,
                                              probe.buried ? 0 : 255};
               }));
    json.field("directions", add_probe_accessor(document, grid, Component::int8, [&](const LightProbe& probe) {
                   const Vec3 direction = model::with_y_up(probe.direction, scene.up) * 127;
                   return std::array{std::lround(direction.x), std::lround(direction.y), std::lround(direction.z), 0L};
               }));
    document.extras["probes"] = json.close().text();
}

}  // namespace levelc::gltf
