// The classic game's graphics: a ground set (GROUNDxO.DAT with VGAGRx.DAT) and a special picture (VGASPECx.DAT).
#pragma once

#include <levelc/scene.hpp>

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "formats/lvl/dat.hpp"

namespace levelc::lvl {

inline constexpr std::size_t ground_size = 1056;
inline constexpr int special_picture_x = 304;

struct Rect {
    int x = 0, y = 0, width = 0, height = 0;

    friend bool operator==(const Rect&, const Rect&) = default;
};

/// What touching an object's trigger does. Other values occur in no shipped set.
enum class Effect : std::uint8_t { none = 0, exit = 1, trap = 4, water = 5, fire = 6, left = 7, right = 8 };

std::string effect_name(Effect effect);

/// A terrain piece or an object.
struct Asset {
    int id = 0, width = 0, height = 0;
    std::size_t image_offset = 0, mask_offset = 0;  // in its section of VGAGRx.DAT; of an object's preview frame
    int frames = 1;
    Effect effect = Effect::none;
    Rect trigger{};  // from the object's corner
    SourcePos origin{};
};

using Palette = std::array<Color, 16>;

struct Ground {
    std::vector<Asset> terrain{}, objects{};  // unused ids are left out
    Palette palette{};
};

Ground parse_ground(std::string_view bytes, FileId file = 0);

const Asset* find_asset(const std::vector<Asset>& assets, int id);
/// The first object whose trigger is an exit.
const Asset* find_exit(const Ground& ground);

/// `graphics` is VGAGRx.DAT, unpacked. Throws Error if it does not hold the picture.
Image terrain_image(const Asset& asset, const Palette& palette, const std::vector<Section>& graphics);
Image object_image(const Asset& asset, const Palette& palette, const std::vector<Section>& graphics);

/// 960 by 160 pixels, from the one section of VGASPECx.DAT.
Image special_image(const Section& section);

}  // namespace levelc::lvl
