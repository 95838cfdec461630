// Which file an entity's model is in, and how it is placed.
#pragma once

#include "framework/passes/props/users.hpp"

namespace levelc::passes {

struct ModelChoice {
    std::string file{};  // as written; empty for none
    double scale = 1;    // the rule's and the definition's
};

/// `definition` is the entity's class's, or null.
ModelChoice choose_model(const Entity& entity, const ModelUser& user, const Definition* definition);

/// As TrenchBroom shows it: scaled along its own axes, then turned. With `pitch_up`, a positive pitch looks up.
/// A scale that cannot be used is a warning, and counts as 1.
std::array<Vec3, 3> model_axes(const Entity& entity, const ModelUser& user, double scale, bool pitch_up,
                               Diagnostics& diagnostics);

}  // namespace levelc::passes
