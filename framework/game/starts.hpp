// Where a player begins.
#pragma once

#include <levelc/scene.hpp>

#include <span>

namespace levelc::game {

/// The entities that match the first of the patterns, then those that match the second, and so on.
std::vector<PlayerStart> starts_of(const Scene& scene, std::span<const std::string> classes);

}  // namespace levelc::game
