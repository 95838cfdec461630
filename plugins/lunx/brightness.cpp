#include "plugins/lunx/brightness.hpp"

#include <levelc/entity.hpp>
#include <levelc/geometry/rays.hpp>
#include <levelc/geometry/views.hpp>

namespace levelc::lunx {
namespace {

/// Shares of white. Below the first, a typical wall has about two of the hardware's 31 steps left for its detail.
constexpr double too_dark = 0.06, bright_enough = 0.16;

/// Of its brightest channel, from 0 to 1, over the texels that show.
double brightness_of(const Image& image) {
    double sum = 0, weight = 0;
    for (std::size_t at = 0; at < image.rgba.size(); at += 4) {
        sum += std::max({image.rgba[at], image.rgba[at + 1], image.rgba[at + 2]}) * image.rgba[at + 3];
        weight += 255 * image.rgba[at + 3];
    }
    return weight > 0 ? sum / weight : 0;
}

double light_on(const Polygon& polygon) {
    double sum = 0;
    for (const Corner& corner : polygon.corners)
        sum += std::max({corner.color.red, corner.color.green, corner.color.blue});
    return sum / (255 * static_cast<double>(polygon.corners.size()));
}

/// The mean of what seeded views look at, so that faces which nobody sees do not count. Nothing if they see none.
std::optional<double> brightness_in_view(const Scene& scene) {
    const geometry::RayCaster faces(scene.mesh.polygons, [](const Polygon& polygon) { return polygon.drawn; });
    std::vector<std::optional<double>> of_material(scene.materials.size());
    double sum = 0, count = 0;
    for (const geometry::View& view : geometry::random_views(scene, 500, 1)) {
        const auto hit = faces.first_hit(view.eye, with_up(forward_of({.pitch = 10, .yaw = view.yaw}), scene.up));
        if (!hit || scene.mesh.polygons[hit->polygon].look == Look::sky)
            continue;
        const Polygon& polygon = scene.mesh.polygons[hit->polygon];
        std::optional<double>& texture = of_material[polygon.material];
        if (!texture)
            texture = brightness_of(*scene.materials[polygon.material].image);
        sum += *texture * light_on(polygon);
        ++count;
    }
    return count > 0 ? std::optional(sum / count) : std::nullopt;
}

}  // namespace

Curve gamma_curve(Context& context) {
    const double power = 1 / context.number("lunx.gamma");
    Curve curve{};
    for (std::size_t i = 0; i < curve.size(); ++i)
        curve[i] = static_cast<std::uint8_t>(std::lround(255 * std::pow(static_cast<double>(i) / 255, power)));
    return curve;
}

Image brightened(Image image, const Curve& curve) {
    for (std::size_t at = 0; at < image.rgba.size(); ++at)
        if (at % 4 != 3)
            image.rgba[at] = curve[image.rgba[at]];
    return image;
}

void note_darkness(const Scene& scene, Context& context) {
    if (context.number("lunx.gamma") != 1)
        return;
    const double brightness = brightness_in_view(scene).value_or(1);
    if (brightness == 0 || brightness >= too_dark)  // no gamma lifts black
        return;
    const double gamma = std::min(std::log(brightness) / std::log(bright_enough), highest_gamma);
    context.note({context.input().id}, "dark",
                 concat("the level comes out dark, at ", std::round(1000 * brightness) / 10,
                        "% of white; try --set lunx.gamma=", std::round(10 * gamma) / 10));
}

}  // namespace levelc::lunx
