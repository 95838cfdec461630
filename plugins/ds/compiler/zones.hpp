// Making frames fit: finer visibility for the places that need it.
#pragma once

#include "formats/lunx/file.hpp"

namespace levelc::lunx {

struct ZoneOptions {
    double reserve = 0;          // the share of a frame that is kept for the game
    std::size_t most_bytes = 0;  // that the zones may add to the file
    unsigned jobs = 1;
};

/// The tables of that name.
struct Zones {
    std::vector<lunx_zone> zones{};
    Words sets{};
};

/// None for a level whose frames fit as it is, and which has nothing behind its sky faces.
Zones fit_zones(const lunx_level& level, const ZoneOptions& options);

}  // namespace levelc::lunx
