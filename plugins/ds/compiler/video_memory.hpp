// Sharing out the DS's video memory among textures.
#pragma once

#include "formats/lunx/texture.hpp"

namespace levelc::lunx {

/// In bytes.
struct Memory {
    std::int64_t texels = 0;
    std::int64_t compressed = 0;  // the part of `texels` that must lie in slot 0 or 2
    std::int64_t palettes = 0;

    friend bool operator==(const Memory&, const Memory&) = default;
};

Memory operator+(const Memory& a, const Memory& b);
Memory memory_for(Format format, ImageSize size, std::size_t palette_bytes);

/// What the first `texel_bytes` of texture memory can hold.
Memory memory_budget(std::int64_t texel_bytes, std::int64_t palette_bytes);

bool fits_in(const Memory& used, const Memory& budget);

/// One way to store something.
struct Encoding {
    Memory memory{};
    double loss = 0;  // of quality
};

/// Picks one encoding from each list, so that together they fit and lose little. If nothing fits, the picks come near.
std::vector<std::size_t> pick_encodings(std::span<const std::vector<Encoding>> lists, const Memory& budget);

struct TexelBlock {
    Format format = Format::direct;
    ImageSize size{};
};

struct TexelLayout {
    std::vector<std::uint32_t> addresses{};  // in bytes
    std::uint32_t end = 0;
};

/// Without compressed ones, the textures follow each other. Otherwise the others fill the gaps that those leave.
TexelLayout lay_out_texels(std::span<const TexelBlock> blocks);

}  // namespace levelc::lunx
