// Other textures for one copy of a model.
#pragma once

#include <levelc/diagnostics.hpp>
#include <levelc/scene.hpp>

#include <span>

namespace levelc::passes {

struct Remap {
    std::string from{}, to{};  // paths below the game's folder, without an extension; `from` may be "*"

    friend auto operator<=>(const Remap&, const Remap&) = default;
};

/// From each key that starts with `prefix`, whose value is "FROM;TO". Any other value is a warning.
std::vector<Remap> remaps_of(const Entity& entity, std::string_view prefix, Diagnostics& diagnostics);

/// As in q3map2, the first that names the material wins, or else the last for "*". Null if none applies.
const Remap* remap_for(std::string_view material, std::span<const Remap> remaps);

}  // namespace levelc::passes
