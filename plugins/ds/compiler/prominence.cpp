// Two ways of looking are added up. Rays through seeded views find what fills the screen as a player wanders; that
// favours floors and walls, and finds that distant cliffs need few texels. But a player also walks up to things, above
// all to buttons and doors, so each picture also gets a close look.
#include "plugins/ds/compiler/prominence.hpp"

#include <levelc/entity.hpp>
#include <levelc/geometry/rays.hpp>
#include <levelc/geometry/views.hpp>
#include <levelc/parallel.hpp>

#include <cmath>

namespace levelc::lunx {
namespace {

constexpr double focal_pixels = 167, screen_pixels = 256 * 192;
constexpr double close_distance = 64;  // map units

/// The share of the playing time in which a player is taken to look closely at one picture: one that the world wears,
/// and one that a door, a button or a model wears.
constexpr double world_attention = 0.003, object_attention = 0.012;

struct Extent {
    double area = 0;         // in square output units
    double repeat_area = 0;  // that one repeat of the image covers
};

Extent extent_of(const Polygon& polygon, const Image& image) {
    const Corner& first = polygon.corners[0];
    Vec3 twice_area;
    double twice_texels = 0;
    for (std::size_t k = 2; k < polygon.corners.size(); ++k) {
        const Corner &last = polygon.corners[k - 1], &next = polygon.corners[k];
        twice_area += cross(last.position - first.position, next.position - first.position);
        twice_texels += cross(last.texel - first.texel, next.texel - first.texel);
    }
    const double area = length(twice_area) / 2, repeat_count = std::abs(twice_texels) / 2 / image.width / image.height;
    return {area, repeat_count > 0 ? area / repeat_count : 0};
}

double pixels_for(double area, double distance) { return area * focal_pixels * focal_pixels / (distance * distance); }

void add_share(Prominence& prominence, double pixels_of_a_repeat, double share) {
    const auto last = static_cast<double>(prominence.size() - 1);
    const double order = pixels_of_a_repeat >= 1 ? std::min(std::logb(pixels_of_a_repeat) + 1, last) : 0;
    prominence[static_cast<std::size_t>(order)] += share;
}

void add_sky_share(std::span<Prominence> prominences, const Sky& sky, double share) {
    for (const Index picture : sky.pictures)
        prominences[picture].back() += sky.is_box ? share / 6 : share;
}

void add_wandering(std::span<Prominence> prominences, const Pictures& pictures, const Scene& scene, unsigned jobs) {
    constexpr std::size_t view_count = 1000;
    constexpr std::array turns{-28.0, -9.0, 9.0, 28.0};
    constexpr std::array pitches{-20.0, 0.0, 20.0};
    constexpr std::size_t rays_of_a_view = turns.size() * pitches.size();
    constexpr double share = 1.0 / (view_count * rays_of_a_view);
    geometry::RayCaster faces;
    std::vector<geometry::View> views;
    side_by_side(
        jobs, [&] { views = geometry::random_views(scene, view_count, 1); },
        [&] { faces = {scene.mesh.polygons, [](const Polygon& polygon) { return polygon.drawn; }}; });
    std::vector<geometry::Ray> rays(view_count * rays_of_a_view);
    std::vector<geometry::RayHit> hits(rays.size());
    parallel_for(view_count, jobs, 64, [&](std::size_t view) {
        const std::size_t first = view * rays_of_a_view;
        for (std::size_t i = first; const double turn : turns)
            for (const double pitch : pitches)
                rays[i++] = {views[view].eye, with_up(forward_of({pitch, views[view].yaw + turn}), scene.up)};
        faces.first_hits(std::span(rays).subspan(first, rays_of_a_view),
                         std::span(hits).subspan(first, rays_of_a_view));
    });

    for (std::size_t i = 0; i < rays.size(); ++i) {
        const Polygon* polygon = hits[i].polygon != none ? &scene.mesh.polygons[hits[i].polygon] : nullptr;
        const Index picture = polygon != nullptr ? pictures.of_material[polygon->material] : none;
        const Index sky = polygon == nullptr           ? pictures.main_sky
                          : polygon->look == Look::sky ? pictures.list[picture].sky
                                                       : none;
        if (sky != none) {
            add_sky_share(prominences, pictures.skies[sky], share);
        } else if (polygon != nullptr) {
            const double facing = std::abs(dot(polygon->normal, rays[i].direction));
            const double repeat_area = extent_of(*polygon, *pictures.list[picture].image).repeat_area;
            add_share(prominences[picture], pixels_for(repeat_area * facing, std::max(hits[i].distance, scene.scale)),
                      share);
        }
    }
}

void add_close_looks(std::span<Prominence> prominences, const Pictures& pictures, const Scene& scene) {
    struct CloseLook {
        double pixels = 0, pixels_of_a_repeat = 0;
        double attention = world_attention;
    };
    std::vector<CloseLook> looks(pictures.list.size());
    const auto look_at = [&](const Polygon& polygon, bool is_on_object) {
        const Index picture = pictures.of_material[polygon.material];
        if (!polygon.drawn || picture == none || (polygon.look == Look::sky && pictures.list[picture].sky != none))
            return;
        const Extent extent = extent_of(polygon, *pictures.list[picture].image);
        const double distance = close_distance * scene.scale;
        CloseLook& look = looks[picture];
        look.pixels += pixels_for(extent.area, distance);
        look.pixels_of_a_repeat = std::max(look.pixels_of_a_repeat, pixels_for(extent.repeat_area, distance));
        look.attention = is_on_object ? object_attention : look.attention;
    };
    for (const Polygon& polygon : scene.mesh.polygons)
        look_at(polygon, !is_static(scene.entities[polygon.entity]));
    for (const Index model : named_models(scene))
        for (const Polygon& polygon : scene.models[model].polygons)
            look_at(polygon, true);
    // The eye is drawn to a small thing by more than its size. What is on no face is there for the game to show.
    for (std::size_t i = 0; i < looks.size(); ++i)
        add_share(prominences[i], looks[i].pixels > 0 ? looks[i].pixels_of_a_repeat : screen_pixels,
                  looks[i].attention * std::clamp(looks[i].pixels / screen_pixels, 0.25, 1.0));
}

}  // namespace

std::vector<Prominence> measure_prominence(const Pictures& pictures, const Scene& scene, unsigned jobs) {
    std::vector<Prominence> prominences(pictures.list.size());
    add_wandering(prominences, pictures, scene, jobs);
    add_close_looks(prominences, pictures, scene);
    return prominences;
}

}  // namespace levelc::lunx
