// From the Scene as read to the Scene that a writer needs.
#pragma once

#include <levelc/plugin.hpp>
#include <levelc/result.hpp>

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace levelc::passes {

/// The profile keys that the built-in passes read. Their defaults are the `lunna` profile.
std::span<const Option> options();

/// Runs the plugins' passes that belong to a stage.
using StageHook = std::function<void(Stage, Scene&)>;

/// Runs every pass that `needs` and the profile call for, and returns what each did.
std::vector<ReportStep> prepare(Scene& scene, const Needs& needs, const StageHook& run_stage, Context& context);

}  // namespace levelc::passes
