// Two ways of looking are added up. Rays through seeded views find what fills the screen as a player wanders; that
// favours floors and walls, and finds that distant cliffs need few texels. But a player also walks up to things, above
// all to buttons and doors, so each picture also gets a close look.
#include "plugins/ds/compiler/prominence.hpp"

#include <levelc/entity.hpp>
#include <levelc/geometry/rays.hpp>
#include <levelc/geometry/views.hpp>
#include <levelc/geometry/winding.hpp>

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
    geometry::Winding outline, repeats;
    for (const Corner& corner : polygon.corners) {
        outline.push_back(corner.position);
        repeats.push_back({corner.texel.x / image.width, corner.texel.y / image.height, 0});
    }
    const double area = geometry::area(outline), repeat_count = geometry::area(repeats);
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

void add_wandering(std::span<Prominence> prominences, const Pictures& pictures, const Scene& scene) {
    constexpr std::size_t view_count = 1000;
    constexpr std::array turns{-28.0, -9.0, 9.0, 28.0};
    constexpr std::array pitches{-20.0, 0.0, 20.0};
    constexpr double share = 1.0 / (view_count * turns.size() * pitches.size());
    const geometry::RayCaster faces(scene.mesh.polygons, [](const Polygon& polygon) { return polygon.drawn; });
    const auto look = [&](const Vec3& eye, const Vec3& direction) {
        const auto hit = faces.first_hit(eye, direction);
        const Polygon* polygon = hit ? &scene.mesh.polygons[hit->polygon] : nullptr;
        const Index picture = hit ? pictures.of_material[polygon->material] : none;
        const Index sky = !hit ? pictures.main_sky : polygon->look == Look::sky ? pictures.list[picture].sky : none;
        if (sky != none) {
            add_sky_share(prominences, pictures.skies[sky], share);
        } else if (hit) {
            const double facing = std::abs(dot(polygon->normal, direction));
            const double repeat_area = extent_of(*polygon, *pictures.list[picture].image).repeat_area;
            add_share(prominences[picture], pixels_for(repeat_area * facing, std::max(hit->distance, scene.scale)),
                      share);
        }
    };
    for (const geometry::View& view : geometry::random_views(scene, view_count, 1))
        for (const double turn : turns)
            for (const double pitch : pitches)
                look(view.eye, with_up(forward_of({pitch, view.yaw + turn}), scene.up));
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

std::vector<Prominence> measure_prominence(const Pictures& pictures, const Scene& scene) {
    std::vector<Prominence> prominences(pictures.list.size());
    add_wandering(prominences, pictures, scene);
    add_close_looks(prominences, pictures, scene);
    return prominences;
}

}  // namespace levelc::lunx
