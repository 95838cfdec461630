// Reading a .lunx, or the levels in a ROM, for --info. Nothing converts from them.
#pragma once

#include <levelc/plugin.hpp>

namespace levelc::lunx {

bool is_lunx(std::string_view bytes);

/// A Scene of the kind "ds-level", which has only the classes of the entities and a description.
Scene read_lunx(const File& file, Context& context);

/// One such Scene for each level that the ROM holds.
std::vector<Scene> read_rom(const File& file, Context& context);

std::string describe_level(const Scene& scene, Context& context);

}  // namespace levelc::lunx
