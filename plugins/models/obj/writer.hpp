// Wavefront OBJ. See docs/exports.md.
#pragma once

#include <levelc/plugin.hpp>

namespace levelc::obj {

inline constexpr Option options[] = {
    {.key = "obj.y_up",
     .type = OptionType::flag,
     .fallback = "true",
     .help = "Turn the level so that Y is up, as viewers expect; false keeps the axes of the .lun"},
};

/// Beside NAME.obj go NAME.mtl and the folder NAME_textures.
void write(const Scene& scene, WriteContext& context);

}  // namespace levelc::obj
