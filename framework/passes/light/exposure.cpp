// A pixel is its texel times its vertex colour. So the same power applied to both is that power applied to the screen,
// and dark colours are lifted before a writer cuts them to a few bits.
//
// A vertex colour cannot brighten a texture, but the texture can be stored brighter, by a gain, with all colours on it
// that much darker. The product stays the same, and light up to the gain now fits:
//
//     (texel * gain) * (light / gain)        gain = the least of the brightest light, and 255 / the brightest texel
#include "framework/passes/light/exposure.hpp"

#include "framework/game/shades.hpp"
#include "framework/passes/light/glowing_pixels.hpp"

#include <levelc/context.hpp>
#include <levelc/contract.hpp>

#include <map>

namespace levelc::passes {
namespace {

/// No gamma lifts black, so in a dark level `auto` also gives faces that no light reaches just enough to show.
constexpr int least_light_if_raised = 5;

/// `value` is out of 255.
std::uint8_t exposed_channel(double value, double gamma) {
    return static_cast<std::uint8_t>(std::lround(255 * std::pow(std::min(value / 255, 1.0), 1 / gamma)));
}

/// What each value of a colour channel becomes.
using Curve = std::array<std::uint8_t, 256>;

Curve curve_with_gain(double gamma, double gain) {
    LEVELC_ASSERT(gamma > 0 && gain >= 1);
    Curve curve{};
    for (std::size_t i = 0; i < curve.size(); ++i)
        curve[i] = exposed_channel(static_cast<double>(i) * gain, gamma);
    return curve;
}

Image brightened(Image image, const Curve& curve) {
    for (auto pixel = image.rgba.begin(), end = image.rgba.end(); pixel != end; pixel += 4) {
        pixel[0] = curve[pixel[0]];
        pixel[1] = curve[pixel[1]];
        pixel[2] = curve[pixel[2]];
    }
    image.png.clear();  // it is no longer of these pixels
    return image;
}

/// A corner's colour times its light: out of 255, up to twice that. `glow` is as `bake_glow_into_images` returns it.
std::array<int, 3> lit_color(const Polygon& polygon, std::size_t corner, const Lighting& light,
                             std::span<const double> glow, bool with_highlight) {
    const Color tint = polygon.corners[corner].color;
    LitCorner lit = polygon.lit_face != none ? light.faces[polygon.lit_face].corners[corner] : LitCorner();
    if (glow[polygon.material] > 0)
        lit = {.factor = greater_of(lit.factor / glow[polygon.material], grey(least_glow))};
    const Color color = dimmed(tint, lit.factor), more = dimmed(tint, with_highlight ? lit.highlight : Vec3{});
    return {color.red + more.red, color.green + more.green, color.blue + more.blue};
}

/// For each material, whether its image is also shown with colours that are not ours to change: on a model that the
/// game lights, or in turn with the other frames of an animation.
std::vector<char> images_that_must_stay(const Scene& scene) {
    std::vector<char> must_stay(scene.materials.size());
    for (const Mesh& model : scene.models)
        for (std::size_t i = 0; !model.class_name.empty() && i < model.polygons.size(); ++i)
            must_stay[model.polygons[i].material] = 1;
    for (std::size_t i = 0; i < must_stay.size(); ++i)
        must_stay[i] = must_stay[i] || file_name_of(scene.materials[i].name).starts_with('+');
    return must_stay;
}

/// How much brighter the image can be. A few stray texels in a thousand may clip.
double headroom_of(const Image& image) {
    std::array<std::size_t, 256> counts{};
    for (std::size_t at = 0; at < image.rgba.size(); at += 4)
        if (image.rgba[at + 3] != 0)
            ++counts[std::max({image.rgba[at], image.rgba[at + 1], image.rgba[at + 2]})];
    std::size_t brightest = 255;
    for (std::size_t above = counts[brightest]; brightest > 1 && above <= image.rgba.size() / 4 / 200;)
        above += counts[--brightest];
    return 255.0 / static_cast<double>(brightest);
}

/// The gain of each image that has pixels. Several materials may share one.
using Gains = std::map<std::shared_ptr<const Image>, double>;

Gains gains_of(const Scene& scene, std::span<const char> must_stay, std::span<const double> glow) {
    std::vector<double> brightest(scene.materials.size(), 1);
    for (const Polygon& polygon : scene.mesh.polygons)
        for (std::size_t k = 0; k < polygon.corners.size(); ++k)
            brightest[polygon.material] = std::max(
                brightest[polygon.material], std::ranges::max(lit_color(polygon, k, scene.light, glow, true)) / 255.0);
    Gains gains;
    for (std::size_t i = 0; i < brightest.size(); ++i)
        if (const auto& image = scene.materials[i].image; image && !image->rgba.empty() && brightest[i] > 1)
            gains[image] = std::max(gains[image], brightest[i]);

    for (std::size_t i = 0; i < must_stay.size(); ++i)
        if (must_stay[i])
            gains.erase(scene.materials[i].image);
    for (auto& [image, gain] : gains)
        gain = std::min(gain, headroom_of(*image));
    return gains;
}

double gain_of(const std::shared_ptr<const Image>& image, const Gains& gains) {
    const auto found = gains.find(image);
    return found != gains.end() ? found->second : 1;
}

bool changes_anything(const Exposure& exposure) { return exposure.gamma != 1 || exposure.keeps_highlights; }

void expose_corners(Mesh& mesh, const Scene& scene, const Gains& gains, std::span<const double> glow, unsigned jobs) {
    const Exposure& exposure = scene.light.exposure;
    const bool is_changed = changes_anything(exposure);
    parallel_for(mesh.polygons.size(), jobs, 1024, [&](std::size_t i) {
        Polygon& polygon = mesh.polygons[i];
        const double gain = gain_of(scene.materials[polygon.material].image, gains);
        const auto shown = [&](int light) {
            return is_changed ? exposed_channel(std::max(light, exposure.least_light) / gain, exposure.gamma)
                              : static_cast<std::uint8_t>(light);
        };
        for (std::size_t k = 0; k < polygon.corners.size(); ++k) {
            const auto [red, green, blue] = lit_color(polygon, k, scene.light, glow, is_changed);
            Color& color = polygon.corners[k].color;
            color = {shown(red), shown(green), shown(blue), color.alpha};
        }
    });
}

void expose_images(Scene& scene, const Gains& gains, unsigned jobs) {
    std::map<std::shared_ptr<const Image>, std::vector<std::shared_ptr<const Image>*>> holders;
    const auto list = [&](std::shared_ptr<const Image>& image) {
        if (image && !image->rgba.empty())
            holders[image].push_back(&image);
    };
    for (Material& material : scene.materials) {
        list(material.image);
        list(material.maps.emission);
        for (NamedImage& frame : material.frames)
            list(frame.image);
    }
    for (NamedImage& side : scene.sky_box)
        list(side.image);

    const std::vector all(holders.begin(), holders.end());
    parallel_for(all.size(), jobs, 16, [&](std::size_t i) {
        const auto& [image, places] = all[i];
        const Curve curve = curve_with_gain(scene.light.exposure.gamma, gain_of(image, gains));
        const auto exposed = std::make_shared<const Image>(brightened(*image, curve));
        for (std::shared_ptr<const Image>* place : places)
            *place = exposed;
    });
}

void expose_lightmaps(Lighting& light, unsigned jobs) {
    const double least = light.exposure.least_light / 255.0, power = 1 / light.exposure.gamma;
    for (Lightmap& lightmap : light.lightmaps)
        parallel_for(lightmap.rgb.size(), jobs, 1U << 16U, [&](std::size_t i) {
            lightmap.rgb[i] = static_cast<float>(std::pow(std::max<double>(lightmap.rgb[i], least), power));
        });
}

void expose_probes(Lighting& light) {
    Curve curve = curve_with_gain(light.exposure.gamma, 1);
    std::fill_n(curve.begin(), light.exposure.least_light, curve[light.exposure.least_light]);
    for (LightProbe& probe : light.grid.probes)
        probe.color = {curve[probe.color.red], curve[probe.color.green], curve[probe.color.blue], probe.color.alpha};
}

}  // namespace

void expose(Scene& scene, double auto_gamma, const Target& target, Run& run) {
    const bool was_raised = !target.gamma && auto_gamma != 1;
    const bool by_corner =
        target.light == LightForm::colors;  // lightmaps hold highlights, and leave glow to the renderer
    const Exposure& exposure =
        scene.light.exposure = {.gamma = target.gamma.value_or(auto_gamma),
                                .keeps_highlights = by_corner && target.keeps_highlights.value_or(was_raised),
                                .least_light = was_raised ? least_light_if_raised : 0};
    const std::vector<char> must_stay = images_that_must_stay(scene);
    const std::vector<double> glow =
        by_corner ? bake_glow_into_images(scene, must_stay) : std::vector<double>(must_stay.size());
    const Gains gains = exposure.keeps_highlights ? gains_of(scene, must_stay, glow) : Gains();
    expose_corners(scene.mesh, scene, gains, glow, run.jobs);
    scene.mesh.colored = scene.mesh.colored || (by_corner && !scene.light.faces.empty());
    if (changes_anything(exposure)) {
        for (Mesh& model : scene.models)
            expose_corners(model, scene, gains, glow, run.jobs);
        expose_images(scene, gains, run.jobs);
        expose_probes(scene.light);
        if (!by_corner)
            expose_lightmaps(scene.light, run.jobs);
    }
    run.finish("exposure");
}

}  // namespace levelc::passes
