// Which entities get a model.
#pragma once

#include "framework/passes/common/run.hpp"
#include "framework/passes/props/options.hpp"

namespace levelc::passes {

/// An entity that a rule gives a model.
struct ModelUser {
    Index entity = 0;
    const ModelRule* rule = nullptr;
    PropTraits traits{};
};

/// In the order of the records. Tells of the entities that name a model and get none, and of keys that are not read.
std::vector<ModelUser> model_users(const Scene& scene, const PropOptions& options, Run& run);

/// By the entity's `_collide`, or else by its game's flag or the profile's rule. Nothing if none of them speaks: then
/// only those polygons of its model collide that are marked so.
std::optional<bool> prop_collides(const Scene& scene, Index entity, const PropOptions& options);

}  // namespace levelc::passes
