// What a level cannot ask of its renderer, done by cutting triangles.
#pragma once

#include "plugins/models/model_reader/builder.hpp"

namespace levelc::model_reader {

/// A convex part of a triangle.
using Piece = std::vector<Vertex>;

/// Makes an image that repeats look clamped along one axis. Each piece is cut where the image ends, and what lies
/// beyond gets the middle of the image's last texel, of the `texels` along that axis.
void clamp_image(std::vector<Piece>& pieces, double Vec2::* axis, double texels);

/// Keeps the part where the vertices' alpha is at least `least`, out of 255.
Piece with_alpha_from(const Piece& piece, double least);

}  // namespace levelc::model_reader
