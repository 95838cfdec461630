// The entity definitions that a profile names.
#pragma once

#include <levelc/context.hpp>

#include <functional>

namespace levelc::passes {

/// A side file through the reader that suits it; nothing if it does not exist.
using SceneLoader = std::function<std::optional<Scene>(std::string_view path)>;

/// Fills in Scene::definitions, unless `path` is empty.
void load_definitions(Scene& scene, const Value& path, const SceneLoader& load);

}  // namespace levelc::passes
