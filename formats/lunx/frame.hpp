// What a frame costs the DS, counted as its geometry engine does.
#pragma once

#include "formats/lunx/display_list.hpp"

#include <levelc/vec.hpp>

#include <optional>

namespace levelc::lunx {

struct FrameCost {
    std::size_t polygons = 0, vertices = 0;

    friend bool operator==(const FrameCost&, const FrameCost&) = default;
};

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

struct StoredFace {
    std::size_t face = 0;  // counted through all the file's batches, in their order
    std::size_t vertices = 0;
    std::uint32_t entity = LUNX_NONE;  // where it is a face of a mesh
};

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
    struct PreparedFace {
        Plane plane;  // its normal has any length
        std::array<std::array<std::int16_t, 3>, 4> corners;
        std::uint8_t count;
        bool continues_strip;
    };
    /// A few faces in a row, the first of which continues no strip.
    struct Chunk {
        std::size_t first = 0, count = 0;
        Box box{};
    };
    class Engine;

    void add_primitive(const Primitive& primitive, bool is_drawn);
    void send(Engine& engine, std::uint32_t batch) const;
    void send_world(Engine& engine, const lunx_level& level, const lunx_camera& camera, const lunx_view& view) const;
    Frame count(const lunx_camera& camera, std::int32_t far_distance, std::vector<StoredFace>* stored) const;

    lunx_level level_;
    std::vector<PreparedFace> faces_;
    std::vector<Chunk> chunks_;
    std::vector<std::size_t> first_chunks_;  // of each batch, and then their number
    std::vector<std::size_t> cycles_;        // to send each batch
    std::vector<PlacedMesh> meshes_;
};

}  // namespace levelc::lunx
