// Like a camera's light meter. It takes small pictures, texture times light, from the player starts and from seeded
// views, and raises the gamma
//
//   - until only the darkest few pixels of either set are too dark to make out;
//   - but no further than the middle pixel stays dim, so that a level is not washed out for the sake of its shadows.
//
// The sky is not counted, nor is what no light reaches, since no gamma lifts black.
#include "framework/passes/light/auto_gamma.hpp"

#include "framework/passes/light/shades.hpp"

#include <levelc/entity.hpp>

namespace levelc::passes {
namespace {

constexpr std::size_t metered_views = 250, metered_starts = 50, pixels_of_a_view = 32;

/// In shares of white. A level whose middle pixel reaches the second is left as it is, and none is raised past the
/// third.
constexpr double legible = 0.11, bright_enough = 0.16, washed_out = 0.28;

/// The shares of pixels that may stay illegible. A single view may well have a large shadow in it.
constexpr double dark_share_of_all = 0.1, dark_share_at_start = 0.2;

constexpr int most_tenths_of_gamma = 22;

/// Brightnesses from 0 to 1. The layers are exposed before they are blended, so both are kept.
struct Pixel {
    double wall = 0, overlay = 0;
    double opacity = 0;  // of the overlay: a liquid, a fence or a door in front of the wall
};

/// The first thing that a player sees, repeated or cut short to `metered_starts` views.
std::vector<geometry::View> start_views(const Scene& scene, const Target& target) {
    const auto class_of = [&](const PlayerStart& start) { return base_class(scene.entities[start.entity]); };
    std::vector<geometry::View> starts;
    for (const PlayerStart& start : scene.behaviour.starts)
        if (class_of(start) == class_of(scene.behaviour.starts[0]))
            starts.push_back({start.position + Vec3{0, 0, target.eye_height}, start.yaw});
    for (std::size_t i = 0; !starts.empty() && starts.size() < metered_starts; ++i)
        starts.push_back(geometry::View(starts[i]));
    starts.resize(std::min(starts.size(), metered_starts));
    return starts;
}

class LightMeter {
public:
    LightMeter(const LitWorld& world, std::span<const Lattice> lattices)
        : world_(world), lattices_(lattices), overlays_(world.scene.mesh.polygons, [&](const Polygon& polygon) {
              const bool is_wall = polygon.look == Look::opaque && world.keys.faces[polygon.entity].casts_shadow;
              return polygon.drawn && polygon.look != Look::sky && !is_wall;
          }) {}

    std::vector<Pixel> pixels_of(std::span<const geometry::View> views, const Target& target) const {
        const double half_width = std::tan(radians(target.field_of_view / 2)), half_height = half_width / target.aspect;
        std::vector<Pixel> pixels;
        for (std::size_t i = 0; i < views.size() * pixels_of_a_view; ++i) {
            // The R2 sequence (Roberts, 2018), which gives each view other pixels.
            const auto place = [&](double step) { return 2 * std::fmod(static_cast<double>(i) * step, 1.0) - 1; };
            const geometry::View& view = views[i / pixels_of_a_view];
            const Vec3 ahead = forward_of({.yaw = view.yaw}), up{0, 0, 1};
            const Pixel pixel = pixel_along(view.eye, ahead + cross(ahead, up) * (half_width * place(0.7548776662)) +
                                                          up * (half_height * place(0.5698402910)));
            if (std::lerp(pixel.wall, pixel.overlay, pixel.opacity) > 0)
                pixels.push_back(pixel);
        }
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

    Pixel pixel_along(const Vec3& eye, const Vec3& direction) const {
        const auto wall = world_.shadows.first_hit(eye, direction);
        Pixel pixel{.wall = wall ? luma_of(seen_at(*wall, eye, direction).color) : 0};
        if (const auto overlay = overlays_.first_hit(eye, direction, wall ? wall->distance : Box::far)) {
            const Texel texel = seen_at(*overlay, eye, direction);
            pixel.overlay = luma_of(texel.color);
            pixel.opacity = texel.opacity;
        }
        return pixel;
    }

    const LitWorld& world_;
    std::span<const Lattice> lattices_;
    geometry::RayCaster overlays_;
};

/// 0 if there are no pixels.
double share_darker_than(double brightness, std::span<const Pixel> pixels, double gamma) {
    const auto darker = std::ranges::count_if(pixels, [&](const Pixel& pixel) {
        return std::lerp(std::pow(pixel.wall, 1 / gamma), std::pow(pixel.overlay, 1 / gamma), pixel.opacity) <
               brightness;
    });
    return static_cast<double>(darker) / static_cast<double>(std::max<std::size_t>(pixels.size(), 1));
}

}  // namespace

double auto_gamma_of(const LitWorld& world, std::span<const Lattice> lattices, std::span<const geometry::View> views,
                     const Target& target) {
    const LightMeter meter(world, lattices);
    const std::vector<Pixel> at_start = meter.pixels_of(start_views(world.scene, target), target);
    std::vector<Pixel> all = meter.pixels_of(views.first(std::min(views.size(), metered_views)), target);
    all.insert(all.end(), at_start.begin(), at_start.end());
    if (share_darker_than(bright_enough, all, 1) < 0.5)
        return 1;

    const auto is_too_dark = [&](double gamma) {
        return share_darker_than(legible, all, gamma) > dark_share_of_all ||
               share_darker_than(legible, at_start, gamma) > dark_share_at_start;
    };
    int tenths = 10;
    while (tenths < most_tenths_of_gamma && is_too_dark(tenths / 10.0) &&
           share_darker_than(washed_out, all, (tenths + 1) / 10.0) >= 0.5)
        ++tenths;
    return tenths / 10.0;
}

}  // namespace levelc::passes
