// From the editor's model to a classic level.
#pragma once

#include "formats/lvl/level.hpp"
#include "plugins/lemmings/levels/load.hpp"
#include "plugins/lemmings/levels/losses.hpp"

namespace levelc::lemmings {

/// Warns about everything that changes the level. With too many pieces it reports an error too, and gives nothing.
/// The report lists the losses under `losses_key`.
std::optional<lvl::Level> lower_level(Loaded loaded, Game game, std::string_view losses_key, Context& context);

/// Everything but the ground set, the first view and the pieces.
lvl::Level lower_header(nxlv::Level& level, Context& context, Losses& losses);

/// Notes the sections and keys that have no classic form, and clears the turns and flips that have none.
void strip_extras(nxlv::Level& level, Losses& losses);

}  // namespace levelc::lemmings
