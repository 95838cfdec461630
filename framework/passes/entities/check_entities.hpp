// Holds a level's entities against the definitions of their classes.
#pragma once

#include <levelc/scene.hpp>

namespace levelc::passes {

/// Warns of unknown classes, of values that do not fit their key's type, and of brushes that a class lacks or should
/// not have. Keys with no definition pass, since editors and compilers add their own. Roles must be assigned.
void check_entities(const Scene& scene, Diagnostics& diagnostics);

}  // namespace levelc::passes
