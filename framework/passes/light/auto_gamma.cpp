// Like a camera's light meter. It takes small pictures, texture times light, from seeded views all over the level.
// A level whose pixels are bright enough on average is left as it is. Below that the gamma rises with each halving of
// the mean, but no further than it takes to make the darkest fifth of the pixels legible.
//
// Both measures are means over many views, and the gamma follows them without a step, so a small edit changes it
// little. The sky is not counted, nor is what no light reaches, since no gamma lifts black.
#include "framework/passes/light/auto_gamma.hpp"

#include "framework/game/shades.hpp"

#include <levelc/entity.hpp>

#include <numeric>

namespace levelc::passes {
namespace {

constexpr std::size_t pixels_of_a_view = 12;

/// In shares of white.
constexpr double legible = 0.11, bright_enough = 0.17;

constexpr double gamma_for_a_halving = 1, highest_gamma = 2.2;

class LightMeter {
public:
    LightMeter(const LitWorld& world, std::span<const Lattice> lattices)
        : world_(world), lattices_(lattices), overlays_(world.scene.mesh.polygons, [&](const Polygon& polygon) {
              const bool is_wall = polygon.look == Look::opaque && world.keys.faces[polygon.entity].casts_shadow;
              return polygon.drawn && polygon.look != Look::sky && !is_wall;
          }) {}

    /// Their brightnesses, from 0 to 1.
    std::vector<double> pixels_of(std::span<const geometry::View> views, const Target& target, unsigned jobs) const {
        const double half_width = std::tan(radians(target.field_of_view / 2)), half_height = half_width / target.aspect;
        std::vector<double> pixels(views.size() * pixels_of_a_view);
        parallel_for(pixels.size(), jobs, 512, [&](std::size_t i) {
            // The R2 sequence (Roberts, 2018), which gives each view other pixels.
            const auto place = [&](double step) { return 2 * std::fmod(static_cast<double>(i) * step, 1.0) - 1; };
            const geometry::View& view = views[i / pixels_of_a_view];
            const Vec3 ahead = forward_of({.yaw = view.yaw}), up{0, 0, 1};
            pixels[i] = pixel_along(view.eye, ahead + cross(ahead, up) * (half_width * place(0.7548776662)) +
                                                  up * (half_height * place(0.5698402910)));
        });
        std::erase_if(pixels, [](double pixel) { return !(pixel > 0); });
        return pixels;
    }

private:
    /// Lit, and black in a buried place.
    Texel seen_at(const geometry::RayHit& hit, const Vec3& eye, const Vec3& direction) const {
        const Vec3 point = eye + direction * hit.distance;
        const Polygon& polygon = world_.scene.mesh.polygons[hit.polygon];
        if (polygon.look == Look::sky)
            return {.color = {}};
        Texel texel = world_.albedo.texel_near(polygon, point, 0);
        if (const Lattice& lattice = lattices_[hit.polygon]; !lattice.samples.empty()) {
            const Sample& sample = lattice.samples[sample_at(lattice, point)];
            texel.color = sample.area > 0 ? tinted(texel.color, sample.factor) : Vec3{};
        }
        constexpr double usual_opacity = 0.7;
        if (polygon.look != Look::cutout)
            texel.opacity = polygon.look == Look::opaque ? 1 : polygon.opacity < 1 ? polygon.opacity : usual_opacity;
        return texel;
    }

    /// An overlay is a liquid, a fence or a door in front of the wall.
    double pixel_along(const Vec3& eye, const Vec3& direction) const {
        const auto wall = world_.shadows.walls().first_hit(eye, direction);
        const double behind = wall ? luma_of(seen_at(*wall, eye, direction).color) : 0;
        const auto overlay = overlays_.first_hit(eye, direction, wall ? wall->distance : Box::far);
        if (!overlay)
            return behind;
        const Texel texel = seen_at(*overlay, eye, direction);
        return std::lerp(behind, luma_of(texel.color), texel.opacity);
    }

    const LitWorld& world_;
    std::span<const Lattice> lattices_;
    geometry::RayCaster overlays_;
};

double mean_of(std::span<const double> values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

}  // namespace

double auto_gamma_of(const LitWorld& world, std::span<const Lattice> lattices, std::span<const geometry::View> views,
                     const Target& target, unsigned jobs) {
    std::vector<double> pixels =
        LightMeter(world, lattices).pixels_of(views.first(std::min(views.size(), metered_views)), target, jobs);
    if (pixels.empty())
        return 1;
    std::ranges::sort(pixels);
    const double shadows = std::min(mean_of(std::span(pixels).first(pixels.size() / 5 + 1)), legible);
    const double allowed = 1 + gamma_for_a_halving * std::log2(bright_enough / mean_of(pixels));
    const double needed = std::log(shadows) / std::log(legible);
    return std::round(10 * std::clamp(std::min(allowed, needed), 1.0, highest_gamma)) / 10;
}

}  // namespace levelc::passes
