// A level from a game where names mean nothing can have a wall called "skip" or "sky". Keys of the world list such
// textures, with how each is seen, so that this survives in a .map, and in an editor that saves it again.
#pragma once

#include <levelc/scene.hpp>

#include <span>

namespace levelc::map {

bool is_plain_name_key(std::string_view key);

/// For the materials that have Material::plain_name. A long list goes on in keys with a number, from 2.
std::vector<Property> plain_name_keys(std::span<const Material> materials);

void apply_plain_name_keys(const Entity& world, std::span<Material> materials);

}  // namespace levelc::map
