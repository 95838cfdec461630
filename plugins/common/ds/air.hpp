// Fog and the far limit.
#pragma once

#include "plugins/common/ds/pictures.hpp"

namespace levelc::lunx {

/// From the profile and the world's `fog` key. It has no backdrop yet. The header must have its grid.
lunx_air air_of(const lunx_header& header, const Album& album, const Scene& scene, const DsOptions& options,
                Diagnostics& diagnostics);

/// If the fog hides the distance, adds the picture that fades the sky into it at the horizon; otherwise none.
Index add_haze(Album& album, const lunx_air& air);

}  // namespace levelc::lunx
