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

/// The batches of some polygons, before they have their place in the level.
struct PendingBatches {
    struct Batch {
        Index texture = 0;
        std::uint32_t attributes = 0;
        Words list{};
        std::vector<Index> face_sources{};
    };
    std::vector<Batch> batches{};
    Box bounds{};  // of their vertices
    DiagnosticLog faults{};
};

class Batcher {
public:
    /// The level must have its grid, its textures and its air.
    Batcher(Level& level, const Pictures& pictures, std::span<const TextureFit> fits, const DsOptions& options,
            Diagnostics& faults);

    /// For these polygons of the level, sky faces first. Each batch has one texture and opacity, and a few polygons
    /// that lie close together, since a batch is drawn or left out as a whole. It may be called from several threads.
    PendingBatches batches_of(const Mesh& mesh, std::span<const Index> polygons) const;

    lunx_range add(PendingBatches& pending);

    /// A model on a grid of its own, lit by the hardware unless it has colours.
    lunx_mesh add_mesh(const Mesh& mesh);

    /// The triangles of a model that are in one of its batches. In place of its normal, each vertex has its entry of
    /// `marks`, which go by polygon and corner.
    std::vector<Piece> triangles_in(const lunx_batch& batch, const Mesh& mesh,
                                    const std::vector<std::vector<std::uint32_t>>& marks) const;

    /// For pieces that are of no polygon.
    void add_batch(Index texture, std::uint32_t attributes, std::span<const Piece> pieces);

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
    PendingBatches batches_of(const Mesh& mesh, std::span<const Index> polygons, const Layout& layout) const;
    std::vector<Piece> pieces_of(const Mesh& mesh, Index index, const Layout& layout, PendingBatches& pending) const;
    std::uint32_t attributes_of(const Polygon& polygon, const Layout& layout) const;
    std::vector<Vertex> vertices_of(const Mesh& mesh, Index index, const Layout& layout, PendingBatches& pending) const;
    void set_texels(std::span<Vertex> vertices, const Polygon& polygon, Diagnostics& faults) const;

    Level& level_;
    const Pictures& pictures_;
    std::span<const TextureFit> fits_;
    double opacity_;
    Diagnostics& faults_;
};

}  // namespace levelc::lunx
