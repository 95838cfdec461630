// Where a player begins.
#pragma once

#include <levelc/scene.hpp>

#include <span>

namespace levelc::game {

/// The entities that match the first of the patterns, then those that match the second, and so on; among them,
/// those with no name come first. A pattern that begins with `!` rules classes out.
std::vector<PlayerStart> starts_of(const Scene& scene, std::span<const std::string> classes);

}  // namespace levelc::game
