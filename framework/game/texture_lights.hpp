// Light that a game's own files give to textures: Quake 3's shaders, and Half-Life's .rad files.
#pragma once

#include "framework/game/lamps.hpp"

#include <levelc/context.hpp>

#include <functional>

namespace levelc::game {

/// What follows a keyword among a shader's words; nothing if the shader lacks it.
std::optional<std::string_view> shader_arguments(const TextureFacts& shader, std::string_view keyword);

/// The mean colour of the first of some images that exists, each channel from 0 to 1.
using MeanColorOf = std::function<Vec3(std::span<const std::string> images)>;

/// Adds the suns, the sky light and the glow that a shader gives to the texture of this name.
void add_shader_lights(LightSources& sources, std::string_view texture, const TextureFacts& shader, bool with_suns,
                       const MeanColorOf& mean_color_of);

/// Each line of a .rad file is a texture's name and its light.
std::vector<TextureLight> parse_rad_file(const File& file, Diagnostics& diagnostics);

}  // namespace levelc::game
