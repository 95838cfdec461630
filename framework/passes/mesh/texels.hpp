// Bringing texels into the range that an engine can store.
#pragma once

#include <levelc/scene.hpp>

#include <span>

namespace levelc::passes {

/// Moves each polygon whose texels leave `span`, which is centred on 0, by multiples of its material's period,
/// and splits it where no move is enough.
void fit_texels(std::vector<Polygon>& polygons, std::span<const Vec2> periods, double span);

}  // namespace levelc::passes
