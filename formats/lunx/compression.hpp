// The DS's format of three bits a texel, in which each block of 4 by 4 has four colours of its own.
#pragma once

#include "formats/lunx/texture.hpp"

namespace levelc::lunx {

/// Texture memory is four slots of this many bytes. Compressed texels must lie in slot 0 or 2.
inline constexpr std::uint32_t texture_slot_size = 0x20000;

/// Where in slot 1 the hardware looks for the block palettes of the compressed texels at an address.
constexpr std::uint32_t block_palettes_address(std::uint32_t texels) {
    return texture_slot_size + (texels < texture_slot_size ? texels : texels - texture_slot_size) / 2;
}

/// The size of the palette that `compress` makes.
std::size_t compressed_palette_bytes(ImageSize size);

Texture compress(const Image& image);

/// A texel of a texture from `compress`, counted row by row, in the direct format.
std::uint16_t compressed_texel(const Texture& texture, std::size_t pixel);

}  // namespace levelc::lunx
