// Between NeoLemmix's named pictures and the classic game's numbered pieces.
#pragma once

#include "plugins/lemmings/levels/losses.hpp"
#include "plugins/lemmings/levels/registry.hpp"

namespace levelc::lemmings {

enum class Unknown : std::uint8_t { keep, drop };

/// Replaces the entrances, exits, water and arrows of the registry's other sets by the style's own.
void replace_foreign_gadgets(nxlv::Level& level, const Registry& registry, const Style& style, Losses& losses);

/// Gives each piece its id in the style and its classic position, repeats what was resized, and adds the objects that
/// NeoLemmix shows as parts of others. Whatever then has an `id_of` in LemmingsJS's dialect is the style's.
void number_pieces(nxlv::Level& level, const Style& style, Unknown unknown, Losses& losses);

/// The reverse, for a level in LemmingsJS's dialect.
void name_pieces(nxlv::Level& level, const Style& style, Losses& losses);

}  // namespace levelc::lemmings
