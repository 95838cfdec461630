// What --info says about a Lemmings level.
#pragma once

#include <levelc/context.hpp>

namespace levelc::lemmings {

/// Its numbers, its pieces with their sizes and triggers, and the topmost piece at each point of `lemmings.at`.
std::string describe_level(const Scene& scene, Context& context);

}  // namespace levelc::lemmings
