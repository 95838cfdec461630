// Entities as an engine gets them.
#pragma once

#include "framework/passes/entities/options.hpp"

#include <levelc/scene.hpp>

namespace levelc::passes {

/// The type of an entity that nothing gives a number.
constexpr std::int64_t untyped = 255;

/// Gives each entity its role, and each that the engine gets a record with its type, angle and target.
void assign_records(Scene& scene, const EntityOptions& options, Diagnostics& diagnostics);

/// Fills in positions, face ranges and parameters. The bounds of brushes are already there, and the mesh is final.
void complete_records(Scene& scene, const EntityOptions& options, Diagnostics& diagnostics);

}  // namespace levelc::passes
