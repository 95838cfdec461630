// The rules that say how a texture makes its faces behave: the games' `game.textures`, and the profile's `surfaces`.
#pragma once

#include "framework/game/families.hpp"

#include <span>

namespace levelc::passes {

/// All that the rules decide about a face.
struct FaceTraits {
    Surface surface{};
    double opacity = 1;
    Liquid liquid = Liquid::water;  // what it would be as a liquid; a name may tell that before a flag makes it one
    bool two_sided = false;
    bool face_only = false;  // a tool that leaves the other faces of its brush drawn

    friend bool operator==(const FaceTraits&, const FaceTraits&) = default;
};

/// What a rule sets.
struct SurfaceChange {
    std::optional<Contents> contents{};
    std::optional<Look> look{};
    std::optional<Liquid> liquid{};
    std::optional<double> opacity{};
    std::optional<bool> drawn{}, hides{}, seals{}, collides{}, two_sided{}, face_only{};
};

/// One of `surfaces`.
struct SurfaceRule {
    std::vector<std::string> patterns{};
    SurfaceChange change{};
    std::optional<std::uint32_t> size{};  // these three are for Material::storage
    std::optional<std::string> format{};
    std::optional<double> priority{};
};

/// One of `game.textures`. It fits a face if all the conditions that it has hold.
struct TextureRule {
    std::string name{};
    game::GameScope scope{};
    std::optional<std::vector<std::string>> patterns{};   // the texture's name fits one
    std::vector<std::string> script{};                    // each fits a word of its script
    std::uint32_t contents_flags = 0, surface_flags = 0;  // the face has one of each
    std::uint32_t not_surface_flags = 0;

    SurfaceChange change{};
    std::vector<std::string> opacity_keys{};  // of the world, for a liquid
    bool ignores_alpha = false;               // its image has no say in its look
};

std::vector<SurfaceRule> parse_surface_rules(const Value& rules);
std::vector<TextureRule> parse_texture_rules(const Value& rules);

void apply(const SurfaceChange& change, FaceTraits& traits);

}  // namespace levelc::passes
