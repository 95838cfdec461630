// The light of Quake, Half-Life and Quake 2.
#pragma once

#include "plugins/quake/bsp/source.hpp"

#include <bitset>

namespace levelc::bsp {

/// All of a level's samples, and which of them count when it starts.
struct StoredLight {
    std::string_view bytes{};
    std::size_t bytes_each = 1;
    std::size_t offset_scale = 1;  // a face's offset counts the bytes of the level's own lump
    std::bitset<no_style + 1> styles_on{};
};

/// Looks for a .lit too.
StoredLight find_stored_light(const Source& source, std::span<const Entity> entities, Context& context);

/// Empty for a level that was compiled without light.
Lighting light_of_faces(const Source& source, const StoredLight& stored, Diagnostics& diagnostics);

}  // namespace levelc::bsp
