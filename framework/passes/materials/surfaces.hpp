// How textures make faces behave: tool names, the profile's rules and Quake 2's flags.
#pragma once

#include <levelc/options.hpp>
#include <levelc/scene.hpp>

#include <span>

namespace levelc::passes {

struct SurfaceRule {
    std::string pattern{};
    std::optional<Contents> contents{};
    std::optional<Look> look{};
    std::optional<bool> drawn{}, hides{}, seals{}, collides{};
};

std::vector<SurfaceRule> parse_surface_rules(const Value& rules);

/// Sets each material's surface: from its name if that is special, then from each rule that matches, in order.
void classify_materials(std::span<Material> materials, std::span<const SurfaceRule> rules);

Surface surface_with_flags(Surface surface, const FaceFlags& flags);

inline Surface surface_of(const Scene& scene, const BrushFace& face) {
    const Surface& surface = scene.materials[face.material].surface;
    return face.flags ? surface_with_flags(surface, *face.flags) : surface;
}

enum class Liquid : std::uint8_t { water, slime, lava };
Liquid liquid_of(const Scene& scene, const BrushFace& face);

}  // namespace levelc::passes
