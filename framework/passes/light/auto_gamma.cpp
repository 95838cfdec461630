// Like a camera's light meter: it takes small pictures from the player starts and from seeded views, texture times
// light, and asks of all their pixels together
//
//   - that only the darkest few stay too dark to make out;
//   - but that the middle one stays dim, so that a level of deep shadows is not washed out for their sake.
//
// Pixels that no light reaches are not counted, since no gamma lifts black.
#include "framework/passes/light/auto_gamma.hpp"

#include "framework/passes/light/directions.hpp"
#include "framework/passes/light/shades.hpp"

#include <levelc/entity.hpp>

namespace levelc::passes {
namespace {

constexpr std::size_t metered_views = 300, metered_starts = 100, pixels_of_a_view = 32;

/// Brightnesses are shares of white.
constexpr double darkest_share = 0.1, legible = 0.1;
constexpr double bright_middle = 0.16, brightest_middle = 0.3;
constexpr double highest_auto_gamma = 2.6;

/// The first thing that a player sees, repeated until it weighs as much as `metered_starts` views.
std::vector<geometry::View> start_views(const Scene& scene) {
    constexpr Vec3 eye_height{0, 0, 22};
    std::vector<geometry::View> starts;
    for (const std::string_view name : {"info_player_start", "info_player_deathmatch"}) {
        for (const Entity& entity : scene.entities)
            if (const auto origin = vector_of(entity, "origin");
                origin && !entity.omitted && base_class(entity) == name)
                starts.push_back({*origin + eye_height, angles_of(entity).yaw});
        if (!starts.empty())
            break;
    }
    for (std::size_t i = 0; !starts.empty() && starts.size() < metered_starts; ++i)
        starts.push_back(geometry::View(starts[i]));
    starts.resize(std::min(starts.size(), metered_starts));
    return starts;
}

/// Nothing for the sky, or the back of a face.
std::optional<double> brightness_along(const LitWorld& world, std::span<const Lattice> lattices, const Vec3& eye,
                                       const Vec3& direction) {
    const auto hit = world.shadows.first_hit(eye, direction);
    if (!hit || lattices[hit->polygon].samples.empty() || dot(lattices[hit->polygon].plane.normal, direction) >= 0)
        return std::nullopt;
    const Vec3 point = eye + direction * hit->distance;
    const Sample& sample = lattices[hit->polygon].samples[sample_at(lattices[hit->polygon], point)];
    const Texel texel = world.albedo.texel_near(world.scene.mesh.polygons[hit->polygon], point, 0);
    return sample.area > 0 ? std::optional(luma_of(tinted(texel.color, sample.factor))) : std::nullopt;
}

/// What takes one brightness to another.
double gamma_between(double from, double to) { return from < to ? std::log(from) / std::log(to) : 1; }

}  // namespace

double auto_gamma_of(const LitWorld& world, std::span<const Lattice> lattices, std::span<const geometry::View> views) {
    std::vector<geometry::View> metered = start_views(world.scene);
    metered.insert(metered.end(), views.begin(),
                   views.begin() + std::min(std::ssize(views), std::ptrdiff_t{metered_views}));

    const double half_width = std::tan(radians(75.0 / 2)), half_height = half_width * 3 / 4;
    std::vector<double> pixels;
    for (std::size_t i = 0; i < metered.size() * pixels_of_a_view; ++i) {
        // The R2 sequence (Roberts, 2018), which gives each view other pixels.
        const auto place = [&](double step) { return 2 * std::fmod(static_cast<double>(i) * step, 1.0) - 1; };
        const geometry::View& view = metered[i / pixels_of_a_view];
        const Vec3 ahead = forward_of({.yaw = view.yaw}), up{0, 0, 1};
        const Vec3 direction =
            ahead + cross(ahead, up) * (half_width * place(0.7548776662)) + up * (half_height * place(0.5698402910));
        if (const auto brightness = brightness_along(world, lattices, view.eye, direction); brightness > 0.0)
            pixels.push_back(brightness.value_or(0));
    }
    if (pixels.empty())
        return 1;
    std::ranges::sort(pixels);
    const auto at_share = [&](double share) {
        return pixels[static_cast<std::size_t>(share * static_cast<double>(pixels.size()))];
    };
    if (at_share(0.5) >= bright_middle)
        return 1;
    const double gamma = std::min({gamma_between(at_share(darkest_share), legible),
                                   gamma_between(at_share(0.5), brightest_middle), highest_auto_gamma});
    return std::round(10 * gamma) / 10;
}

}  // namespace levelc::passes
