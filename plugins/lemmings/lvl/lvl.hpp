// Reading and writing the classic game's files.
#pragma once

#include <levelc/context.hpp>

#include <span>

namespace levelc::lemmings {

bool is_lvl(std::string_view bytes);
Scene read_lvl(const File& file, Context& context);
/// Every level of LEVELnnn.DAT, or the one that `lvl.index` names.
std::vector<Scene> read_pack(const File& file, Context& context);
void write_lvl(const Scene& scene, WriteContext& context);
/// LEVELnnn.DAT, and further ones if `lvl.per_file` asks for them.
void write_pack(std::span<const Scene> scenes, WriteContext& context);

/// GROUNDxO.DAT, as one entity for each piece.
bool is_ground(std::string_view bytes);
Scene read_ground(const File& file, Context& context);
std::string describe_ground(const Scene& scene, Context& context);

}  // namespace levelc::lemmings
