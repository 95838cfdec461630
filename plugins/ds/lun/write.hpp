// From the Scene to a .lun. Nothing wraps or is cut short: what does not fit is an error.
#pragma once

#include "formats/lun/lun.hpp"

#include <levelc/plugin.hpp>

namespace levelc::lun {

inline constexpr Needs lun_needs{.triangles = true, .grid = 1 / position_one};

/// The same triangles, and so the same textures in the same order.
inline constexpr Needs textured_needs{
    .triangles = true, .images = true, .grid = lun_needs.grid, .target = {.longest_image_side = 1024}};

constexpr Option limit_option(std::string_view key, std::string_view help) {
    return {.key = key, .type = OptionType::integer, .fallback = "0", .help = help, .min = 0};
}

inline constexpr Option options[] = {
    limit_option("lun.max_textures", "More textures are an error; 0 gives only a note above 256"),
    limit_option("lun.max_vertices", "More vertices are an error; 0 gives only a note above 32000"),
    limit_option("lun.max_triangles", "More triangles are an error; 0 gives only a note above 16000"),
    limit_option("lun.max_entities", "More entities are an error; 0 gives only a note above 1024"),
    {"lun.group_faces", OptionType::choice, "auto",
     "Each entity's faces are in the order of their textures; auto leaves them as they are under mesh.keep: all",
     "auto true false"},
    {"lun.texels", OptionType::choice, "source", "Texels count in the source images, or in those that a .grf has",
     "source stored"},
};

void adjust_needs(Needs& needs, const Scene& scene, Context& context);

void write_scene(const Scene& scene, WriteContext& context);

}  // namespace levelc::lun
