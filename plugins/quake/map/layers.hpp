// TrenchBroom's layers and groups, which it saves as func_group entities with `_tb_` keys.
#pragma once

#include <levelc/scene.hpp>

namespace levelc::map {

inline constexpr std::size_t max_group_depth = 256;

bool is_worldspawn(const Entity& entity);

/// Sets each entity's `parent` and `omitted`, and the role of layers and groups. Parents never form a cycle.
void link_layers(std::vector<Entity>& entities, Diagnostics& diagnostics);

}  // namespace levelc::map
