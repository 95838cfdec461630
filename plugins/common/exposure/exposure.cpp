// A pixel is its texel times its vertex colour. So the same power applied to both is that power applied to the screen,
// and dark colours are lifted before a writer cuts them to a few bits.
//
// A vertex colour cannot brighten a texture, but the texture can be stored brighter, by a gain, with all colours on it
// that much darker. The product stays the same, and light up to the gain now fits:
//
//     (texel * gain) * (light / gain)        gain = the least of the brightest light, and 255 / the brightest texel
#include "plugins/common/exposure/exposure.hpp"

#include <levelc/contract.hpp>
#include <levelc/parallel.hpp>

#include <map>

namespace levelc::exposure {
namespace {

constexpr double least_gamma = 0.25, highest_gamma = 4;

/// No gamma lifts black, so in a dark level `auto` also gives faces that no light reaches just enough to show.
constexpr int least_light_if_raised = 5;

/// `value` is out of 255.
std::uint8_t exposed_channel(double value, double gamma) {
    return static_cast<std::uint8_t>(std::lround(255 * std::pow(std::min(value / 255, 1.0), 1 / gamma)));
}

Curve curve_with_gain(double gamma, double gain) {
    LEVELC_ASSERT(gamma > 0 && gain >= 1);
    Curve curve{};
    for (std::size_t i = 0; i < curve.size(); ++i)
        curve[i] = exposed_channel(static_cast<double>(i) * gain, gamma);
    return curve;
}

/// Out of 255, up to twice that.
std::array<int, 3> light_at(const Polygon& polygon, std::size_t corner) {
    const Color color = polygon.corners[corner].color;
    const Color more =
        polygon.highlights.size() == polygon.corners.size() ? polygon.highlights[corner] : Color{0, 0, 0};
    return {color.red + more.red, color.green + more.green, color.blue + more.blue};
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

/// One of the Scene's images, which several materials may share.
struct Picture {
    std::shared_ptr<const Image> image;  // with its pixels
    double gain = 1;
    bool may_gain = true;
};

struct Pictures {
    std::vector<Picture> list;
    std::vector<Index> of_material;  // none if it has no image
};

Pictures pictures_of(const Scene& scene) {
    Pictures pictures;
    std::map<const Image*, Index> places;
    for (const Material& material : scene.materials) {
        const std::shared_ptr<const Image>& image = material.image;
        if (!image || image->rgba.empty()) {
            pictures.of_material.push_back(none);
            continue;
        }
        const auto [place, fresh] = places.try_emplace(image.get(), static_cast<Index>(pictures.list.size()));
        if (fresh)
            pictures.list.push_back({image});
        pictures.of_material.push_back(place->second);
    }
    return pictures;
}

/// An image gets none if it is also shown with colours that are not ours to darken: on a model that the game lights,
/// or in turn with the other frames of an animation.
void choose_gains(Pictures& pictures, const Scene& scene) {
    const auto forbid = [&](std::size_t material) {
        if (pictures.of_material[material] != none)
            pictures.list[pictures.of_material[material]].may_gain = false;
    };
    for (const Record& record : scene.records)
        for (std::size_t i = 0; record.model != none && i < scene.models[record.model].polygons.size(); ++i)
            forbid(scene.models[record.model].polygons[i].material);
    for (std::size_t i = 0; i < scene.materials.size(); ++i)
        if (file_name_of(scene.materials[i].name).starts_with('+'))
            forbid(i);

    for (const Polygon& polygon : scene.mesh.polygons) {
        const Index picture = pictures.of_material[polygon.material];
        for (std::size_t k = 0; picture != none && k < polygon.corners.size(); ++k)
            pictures.list[picture].gain =
                std::max(pictures.list[picture].gain, std::ranges::max(light_at(polygon, k)) / 255.0);
    }
    for (Picture& picture : pictures.list)
        picture.gain = picture.may_gain && picture.gain > 1 ? std::min(picture.gain, headroom_of(*picture.image)) : 1;
}

void expose_mesh(Mesh& mesh, const Pictures& pictures, const Exposure& exposure) {
    for (Polygon& polygon : mesh.polygons) {
        const Index picture = pictures.of_material[polygon.material];
        const double gain = picture != none ? pictures.list[picture].gain : 1;
        const auto shown = [&](int light) {
            return exposed_channel(std::max(light, exposure.least_light) / gain, exposure.gamma);
        };
        for (std::size_t k = 0; k < polygon.corners.size(); ++k) {
            const auto [red, green, blue] = light_at(polygon, k);
            Color& color = polygon.corners[k].color;
            color = {shown(red), shown(green), shown(blue), color.alpha};
        }
        polygon.highlights.clear();
    }
}

Scene exposed_copy(Scene scene, const Exposure& exposure, Context& context) {
    Pictures pictures = pictures_of(scene);
    if (exposure.keeps_highlights)
        choose_gains(pictures, scene);
    parallel_for(pictures.list.size(), context.jobs(), 16, [&](std::size_t i) {
        Picture& picture = pictures.list[i];
        picture.image =
            std::make_shared<const Image>(brightened(*picture.image, curve_with_gain(exposure.gamma, picture.gain)));
    });
    for (std::size_t i = 0; i < scene.materials.size(); ++i)
        if (pictures.of_material[i] != none)
            scene.materials[i].image = pictures.list[pictures.of_material[i]].image;

    expose_mesh(scene.mesh, pictures, exposure);
    for (Mesh& model : scene.models)
        expose_mesh(model, pictures, exposure);
    Curve curve = gamma_curve(exposure.gamma);
    std::fill_n(curve.begin(), exposure.least_light, curve[exposure.least_light]);
    for (LightProbe& probe : scene.light_grid.probes)
        probe.color = {curve[probe.color.red], curve[probe.color.green], curve[probe.color.blue], probe.color.alpha};
    return scene;
}

}  // namespace

void check_gamma(const Value& value) {
    const std::optional<double> number = parse_number(value.text);
    if (value.text != "auto" && !(number >= least_gamma && number <= highest_gamma))
        throw Error(value.origin, "bad-option",
                    concat("a gamma must be auto or a number from ", least_gamma, " to ", highest_gamma, ", not ",
                           excerpt(value.text)));
}

Exposure exposure_of(const Scene& scene, std::string_view section, Context& context) {
    const std::optional<double> fixed = parse_number(context.text(concat(section, ".gamma")));
    const std::string& highlights = context.text(concat(section, ".highlights"));
    const bool was_raised = !fixed && scene.auto_gamma != 1;
    return {.gamma = fixed.value_or(scene.auto_gamma),
            .keeps_highlights = highlights == "auto" ? was_raised : highlights == "true",
            .least_light = was_raised ? least_light_if_raised : 0};
}

Curve gamma_curve(double gamma) { return curve_with_gain(gamma, 1); }

Image brightened(Image image, const Curve& curve) {
    for (std::size_t at = 0; at < image.rgba.size(); ++at)
        if (at % 4 != 3)
            image.rgba[at] = curve[image.rgba[at]];
    image.png.clear();  // no longer of these pixels
    return image;
}

std::optional<Scene> exposed(const Scene& scene, std::string_view section, Context& context) {
    const Exposure exposure = exposure_of(scene, section, context);
    const std::string key = concat(section, ".gamma");
    context.measure(key, concat(exposure.gamma));
    if (context.text(key) == "auto" && scene.mesh.colored)
        context.summarize(concat("chose ", key, '=', exposure.gamma,
                                 exposure.keeps_highlights ? concat(", ", section, ".highlights=true") : "",
                                 exposure.least_light > 0 ? concat(", light.minimum=", exposure.least_light) : ""));
    if (exposure.gamma == 1 && !exposure.keeps_highlights)
        return std::nullopt;
    return exposed_copy(scene, exposure, context);
}

}  // namespace levelc::exposure
