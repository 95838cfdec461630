// From the Scene's polygons to display lists.
#pragma once

#include "formats/lunx/primitives.hpp"
#include "plugins/lunx/brightness.hpp"
#include "plugins/lunx/textures.hpp"

namespace levelc::lunx {

/// The step of the vertices, in output units: the power of two that is nearest to the profile's.
double vertex_step(Context& context);

/// Sets the header's origin and vertex shift. An Error if the drawn polygons do not fit on the grid.
void place_grid(lunx_header& header, const Scene& scene, Context& context);

class Batcher {
public:
    /// The level must have its grid.
    Batcher(Level& level, const Scene& scene, std::vector<TextureUse> uses, Context& context);

    /// Adds one batch for each texture and look among these polygons, and extends `bounds` by their vertices.
    lunx_range add(std::span<const Index> polygons, Box& bounds);

private:
    std::vector<Vertex> vertices_of(const Polygon& polygon, Box& bounds) const;
    void add_pieces(Index polygon, std::vector<Piece>& pieces, Box& bounds) const;

    Level& level_;
    const Scene& scene_;
    std::vector<TextureUse> uses_;
    Curve curve_;
    std::uint32_t translucent_alpha_;
};

}  // namespace levelc::lunx
