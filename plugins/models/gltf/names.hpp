// Godot's importer takes the end of a name as an order: a node called `mill_wheel` becomes the wheel of a vehicle.
#pragma once

#include <string>
#include <string_view>

namespace levelc::gltf {

/// The name of a node, and of its animation, with `_node` after it if it would give such an order.
std::string harmless_node_name(std::string_view name);

/// Likewise with `_material`.
std::string harmless_material_name(std::string_view name);

/// Whether the name ends in a hint as Godot's manual spells them, with a dash.
bool spells_out_hint(std::string_view name);

}  // namespace levelc::gltf
