// The machine or engine that a writer's output is for, as plain data. The defaults suit one without limits.
#pragma once

#include <levelc/diagnostics.hpp>

#include <cstdint>
#include <optional>

namespace levelc {

/// Where a writer wants the result of Needs::light. Scene::light has it in any case.
enum class LightForm : std::uint8_t {
    colors,     // multiplied into the corners' colours; polygons are cut where their corners cannot show it
    lightmaps,  // in lightmaps; the polygons and their colours stay as they are
};

struct Target {
    // The camera.
    double field_of_view = 75;  // degrees across
    double aspect = 4.0 / 3;    // width over height
    double eye_height = 22;     // above a player's start, in map units

    // What a frame can take, and what things cost in it. All costs are in vertices.
    double frame_vertices = 0;          // that cuts for light may fill in one view; 0 for no limit
    std::uint32_t polygon_corners = 3;  // the most that one drawn polygon has; a larger one becomes several
    double polygon_cost = 0;            // the least that each of those counts as, however it shares vertices
    double cut_cost = 7;                // of cutting a polygon in two, and mending the cracks beside it
    bool snaps_to_pixels = false;       // corners land on whole pixels, so edges must meet and not just overlap

    // Images.
    std::uint32_t longest_image_side = none;  // a larger image is halved as it is loaded; Material::width is not
    bool takes_jpeg = false;                  // an image may come as Image::jpeg alone
    bool takes_frames = false;                // Material::frames
    bool takes_sky_box = false;               // Scene::sky_box
    bool takes_maps = false;                  // Material::maps

    // Light. Where the gamma or the highlights have no value, they are chosen by what a player would see.
    LightForm light = LightForm::colors;
    std::uint32_t lightmap_side = 2048;
    std::optional<double> gamma = 1;
    std::optional<bool> keeps_highlights = false;

    friend bool operator==(const Target&, const Target&) = default;
};

}  // namespace levelc
