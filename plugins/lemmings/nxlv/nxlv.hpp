// Reading and writing .nxlv, in either dialect.
#pragma once

#include <levelc/context.hpp>

namespace levelc::lemmings {

bool is_nxlv(std::string_view bytes);
Scene read_nxlv(const File& file, Context& context);
/// In the dialect that was read, this changes only what a pass has changed.
void write_nxlv(const Scene& scene, WriteContext& context);

inline constexpr std::string_view pack_index = "levels.nxmi";
/// The levels in playing order, named as in "01-Fun/03-Just_dig"; or the one that `lvl.index` names.
std::vector<Scene> read_nxlv_pack(const File& file, Context& context);

/// The style registry in force, as YAML that `lemmings.registry` takes.
void write_registry(const Scene& scene, WriteContext& context);

}  // namespace levelc::lemmings
