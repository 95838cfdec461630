// What a frame costs the DS, counted as its geometry engine does.
#pragma once

#include "formats/lunx/display_list.hpp"

namespace levelc::lunx {

struct FrameCost {
    std::size_t polygons = 0, vertices = 0;

    friend bool operator==(const FrameCost&, const FrameCost&) = default;
};

/// What the hardware stores in one frame; it drops the rest.
inline constexpr FrameCost frame_limit{2048, 6144};

/// Counts what `lunx_draw` would store, with every model where it was built. Back faces and polygons outside the view
/// are free; clipping adds vertices; a strip shares two only between neighbours that were both stored unclipped.
class FrameCounter {
public:
    /// The file must outlive the counter.
    explicit FrameCounter(const lunx_level& level);

    FrameCost cost(const lunx_camera& camera) const;

private:
    lunx_level level_;
    std::vector<std::vector<Primitive>> batches_;
};

}  // namespace levelc::lunx
