// From the Scene's polygons to display lists.
#pragma once

#include "formats/lunx/primitives.hpp"
#include "plugins/ds/compiler/textures.hpp"

namespace levelc::lunx {

/// Sets the header's origin and vertex shift. If the drawn polygons do not fit on the options' grid, it takes one on
/// which they do. That is a note, or a fault if the profile named the grid.
void place_grid(lunx_header& header, const Scene& scene, const DsOptions& options, Diagnostics& diagnostics,
                Diagnostics& faults);

/// One for each batch, around its vertices.
std::vector<lunx_sphere> spheres_of(const lunx_level& level);

/// POLYGON_ATTR for a solid polygon without fog or light, whose id marks it as no sky face.
std::uint32_t plain_attributes(Index texture);

class Batcher {
public:
    /// The level must have its grid, its textures and its air.
    Batcher(Level& level, const Pictures& pictures, std::span<const TextureFit> fits, const DsOptions& options,
            Diagnostics& faults);

    /// Adds these polygons of the level, sky faces first, and extends `bounds` by their vertices. Each batch has one
    /// texture and opacity, and a few polygons that lie close together, since a batch is drawn or left out as a whole.
    lunx_range add_polygons(const Mesh& mesh, std::span<const Index> polygons, Box& bounds);

    /// A model on a grid of its own, lit by the hardware unless it has colours.
    lunx_mesh add_mesh(const Mesh& mesh);

    /// The triangles of a model that are in one of its batches. In place of its normal, each vertex has its entry of
    /// `marks`, which go by polygon and corner.
    std::vector<Piece> triangles_in(const lunx_batch& batch, const Mesh& mesh,
                                    const std::vector<std::vector<std::uint32_t>>& marks) const;

    /// `sources` has each piece's polygon, or is empty.
    void add_batch(Index texture, std::uint32_t attributes, std::span<const Piece> pieces,
                   std::span<const Index> sources = {});

    /// For each face of the batches so far, the level's polygon that it is a piece of, or none.
    std::vector<Index> face_sources;

private:
    /// How a mesh's corners become vertices.
    struct Layout {
        Vec3 origin{};
        double step = 1;
        bool is_level = true;
        std::vector<std::vector<std::uint32_t>> normals{};  // by polygon and corner; empty where colours count
    };

    Layout layout_of(const Mesh& model) const;
    lunx_range add_all(const Mesh& mesh, std::span<const Index> polygons, const Layout& layout, Box& bounds);
    std::vector<Piece> pieces_of(const Mesh& mesh, Index index, const Layout& layout, Box& bounds) const;
    std::uint32_t attributes_of(const Polygon& polygon, const Layout& layout) const;
    std::vector<Vertex> vertices_of(const Mesh& mesh, Index index, const Layout& layout, Box& bounds) const;
    void set_texels(std::span<Vertex> vertices, const Polygon& polygon) const;

    Level& level_;
    const Pictures& pictures_;
    std::span<const TextureFit> fits_;
    double opacity_;
    Diagnostics& faults_;
};

}  // namespace levelc::lunx
