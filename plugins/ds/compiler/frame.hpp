// What a frame costs the DS: what lunx.h sends, and what the geometry engine stores of that.
#pragma once

#include "plugins/ds/compiler/geometry_engine.hpp"

#include <levelc/diagnostics.hpp>

#include <optional>

namespace levelc::lunx {

/// What the hardware stores in one frame; it drops the rest.
inline constexpr FrameCost frame_limit{2048, 6144};

/// Above 1, the frame loses polygons.
double fullness(const FrameCost& cost);

/// Of the 33.5 MHz bus: a sixtieth of a second, and what is left of that once a game's logic has had a fifth.
inline constexpr std::size_t frame_cycles = 560190, drawing_cycles = frame_cycles * 4 / 5;

/// An estimate of the time that lunx.h and the geometry engine take for a batch, if none of it is stored.
std::size_t cycles_to_send(std::span<const Primitive> batch);

struct Frame {
    FrameCost cost{};
    std::size_t cycles = 0;  // an estimate
};

/// Those that `lunx_cell_sees_box` asks about. With `sees_any`, they give its answer without its walk down the tree.
std::vector<Index> cells_near(const lunx_level& level, const lunx_box& box);
bool sees_any(const lunx_level& level, std::uint32_t from, std::span<const Index> cells);

/// The mesh of an entity, where `lunx_show` draws it when the level begins.
struct PlacedMesh {
    std::uint32_t entity = 0, mesh = 0;
    lunx_pose pose{};
    lunx_box box{};  // holds it at any yaw
};

std::vector<PlacedMesh> placed_meshes(const lunx_level& level);

/// Counts what `lunx_show` would store, with every model where it was built, and every entity's mesh.
class FrameCounter {
public:
    /// The file must outlive the counter.
    explicit FrameCounter(const lunx_level& level);

    /// `far_distance` replaces the file's.
    Frame frame(const lunx_camera& camera, std::optional<std::int32_t> far_distance = std::nullopt) const;
    FrameCost cost(const lunx_camera& camera) const { return frame(camera).cost; }

    /// What makes up that cost.
    std::vector<StoredFace> faces(const lunx_camera& camera) const;

private:
    Frame count(const lunx_camera& camera, std::int32_t far_distance, std::vector<StoredFace>* stored) const;

    lunx_level level_;
    std::vector<FaceBlock> blocks_;
    std::vector<std::size_t> first_blocks_;  // of each batch, and then their number
    std::vector<std::size_t> cycles_;        // to send each batch
    std::vector<PlacedMesh> meshes_;
    std::vector<std::vector<Index>> cells_of_models_;
};

}  // namespace levelc::lunx
