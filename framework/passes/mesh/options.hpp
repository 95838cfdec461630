// The profile keys that fit a mesh to its output.
#pragma once

#include <levelc/context.hpp>

#include <span>

namespace levelc::passes {

struct MeshOptions {
    double scale = 1;  // output units for each map unit
    UpAxis up = UpAxis::z;
    double texel_span = 4096;
    double grid = 1.0 / 65536;  // in output units
    bool mend_cracks = true;
};

constexpr double grid_in_map_units(const MeshOptions& options) { return options.grid / options.scale; }

std::span<const Option> mesh_keys();
MeshOptions mesh_options(Context& context);

}  // namespace levelc::passes
