// The profile's `lunx.*` keys, which the lunx plugin declares, as typed values.
#pragma once

#include <levelc/context.hpp>

#include <optional>

namespace levelc::lunx {

/// As in Quake's engines: at a distance d in map units, a share exp(-(density * d / 64)^2) of a colour is left.
struct Fog {
    double density = 0;
    std::optional<Vec3> color{};  // from 0 to 1
};

/// "DENSITY", "DENSITY R G B" or "none"; nothing if it is neither.
std::optional<Fog> parse_fog(std::string_view text);

struct DsOptions {
    double step = 0.25;  // of the vertices, in output units; a power of two
    std::int64_t texture_memory = 0, palette_memory = 0, main_memory = 0;
    bool compress = false;
    std::vector<std::string> listed_textures{};  // `textures.order`
    double opacity = 1;                          // of translucent faces that have none of their own
    bool sky = true;
    std::optional<Fog> fog{};  // in place of the map's
    double far_limit = 0;      // in map units; 0 for none
    std::size_t views = 0;
    FileId input = 0;  // for messages about the level as a whole
    SourcePos scale_origin{};
    unsigned jobs = 1;
};

DsOptions ds_options(Context& context);

/// Throws Error unless it suits `lunx.fog`.
void check_fog(const Value& value);

}  // namespace levelc::lunx
