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

struct StoredFace {
    std::size_t face = 0;  // counted through all the file's batches, in their order
    std::size_t vertices = 0;
};

/// Counts what `lunx_render` would store, with every model where it was built.
class FrameCounter {
public:
    /// The file must outlive the counter.
    explicit FrameCounter(const lunx_level& level);

    /// `far_distance` replaces the file's.
    FrameCost cost(const lunx_camera& camera, std::optional<std::int32_t> far_distance = std::nullopt) const;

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
    FrameCost count(const lunx_camera& camera, std::int32_t far_distance, std::vector<StoredFace>* stored) const;

    lunx_level level_;
    std::vector<PreparedFace> faces_;
    std::vector<Chunk> chunks_;
    std::vector<std::size_t> first_chunks_;  // of each batch, and then their number
};

}  // namespace levelc::lunx
