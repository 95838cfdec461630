// Finding the user's own game files.
#pragma once

#include "plugins/lemmings/levels/registry.hpp"

namespace levelc::lemmings {

/// `lemmings.graphics` and `textures.paths`, then the input's own folder. Each is empty or ends in a slash.
std::vector<std::string> graphics_folders(Context& context);

/// `lemmings.game`. Under auto, Oh No's packs are known by their names.
Game game_of(std::string_view path, Context& context);
inline Game game_of(Context& context) { return game_of(context.input().path, context); }

/// The style of a classic level. Under auto, a GROUNDxO.DAT that the registry knows settles it.
Style style_of_classic_level(const Registry& registry, int ground, Context& context);

struct GroundFile {
    std::string folder{};
    int number = 0;
    lvl::Ground ground{};
};

/// The GROUNDxO.DAT that has the style's pieces, or else one of its number that is no other style's.
std::optional<GroundFile> find_ground(const Registry& registry, const Style& style, const std::string& folder,
                                      Context& context);

std::string ground_file_name(int number);
/// For the number in a level's header, which counts from 1.
std::string special_file_name(int number);

}  // namespace levelc::lemmings
