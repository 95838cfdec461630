// game::Fog and the far limit.
#pragma once

#include "plugins/ds/compiler/pictures.hpp"

namespace levelc::lunx {

/// From the profile and the world's `fog` key. It has no backdrop yet. The header must have its grid.
lunx_atmosphere atmosphere_of(const lunx_header& header, const Pictures& pictures, const Scene& scene,
                              const DsOptions& options, Diagnostics& diagnostics);

/// If the fog hides the distance, adds the picture that fades the sky into it at the horizon; otherwise none.
Index add_haze(Pictures& pictures, const lunx_atmosphere& atmosphere);

}  // namespace levelc::lunx
