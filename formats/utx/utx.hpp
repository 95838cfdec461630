// The textures inside an Unreal 1 package: a .utx, or a level or script package that has some of its own.
#pragma once

#include "formats/unr/package.hpp"

namespace levelc::utx {

inline constexpr std::uint32_t max_texture_side = 8192;

/// Texture, or a subclass such as WetTexture.
bool is_texture(const unr::Object& object);

/// Whether index 0 is a hole on every surface, and not only on those that are flagged as masked.
bool is_masked(const unr::Package& package, const unr::Object& object);

struct Texture {
    std::string_view name{};
    std::uint32_t width = 0, height = 0;
    std::string_view pixels{};  // a palette index each, top row first; empty if `source` is to be shown instead
    unr::Ref palette = 0;
    unr::Ref source = 0;  // the picture that a rippling or scripted texture starts from
    SourcePos origin{};
};

/// The largest mipmap. Throws for a texture that has no picture, or one in another format than 8 bits with a palette.
Texture read_texture(const unr::Package& package, const unr::Object& object);

/// Up to 256 colours of four bytes each. The fourth byte means nothing.
std::string_view read_palette(const unr::Package& package, const unr::Object& object);

Image decode(const Texture& texture, std::string_view palette, bool with_holes);

}  // namespace levelc::utx
