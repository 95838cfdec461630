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

constexpr bool needs_mesh(const Needs& needs) {
    return needs.polygons || needs.triangles || needs.hulls || needs.cells || needs.light || needs.behaviour;
}

/// Needs that serve two writers with one run, if theirs differ only in what is kept besides. A writer that did not ask
/// for an inspection must not be shown its debug meshes.
std::optional<Needs> joint_needs(Needs a, Needs b, Context& context);

/// Runs the plugins' passes that belong to a stage.
using StageHook = std::function<void(Stage, Scene&)>;

/// Runs every pass that `needs` and the profile call for, and returns what each did.
std::vector<ReportStep> prepare(Scene& scene, const Needs& needs, const StageHook& run_stage, Context& context);

}  // namespace levelc::passes
