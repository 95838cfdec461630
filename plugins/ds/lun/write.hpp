// From the Scene to a .lun. Nothing wraps or is cut short: what does not fit is an error.
#pragma once

#include "formats/lun/lun.hpp"

#include <levelc/context.hpp>

namespace levelc::lun {

constexpr Option limit_option(std::string_view key, std::string_view help) {
    return {.key = key, .type = OptionType::integer, .fallback = "0", .help = help, .min = 0};
}

inline constexpr Option options[] = {
    limit_option("lun.max_textures", "More textures are an error; 0 gives only a note above 256"),
    limit_option("lun.max_vertices", "More vertices are an error; 0 gives only a note above 32000"),
    limit_option("lun.max_triangles", "More triangles are an error; 0 gives only a note above 16000"),
    limit_option("lun.max_entities", "More entities are an error; 0 gives only a note above 1024"),
};

void write_scene(const Scene& scene, WriteContext& context);

}  // namespace levelc::lun
