// The checks that stand between a plugin's Scene and everything that trusts it.
#pragma once

#include <levelc/scene.hpp>

namespace levelc::core {

/// The first index out of range, number that is not finite or loop of parents, in words; empty if there is none.
std::string find_scene_fault(const Scene& scene, unsigned jobs = 1);

}  // namespace levelc::core
