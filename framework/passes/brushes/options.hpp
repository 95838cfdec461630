// The profile keys that decide which faces are kept.
#pragma once

#include <levelc/context.hpp>

#include <span>

namespace levelc::passes {

enum class Keep : std::uint8_t { drawn, touchable, all };

struct BrushOptions {
    Keep keep = Keep::drawn;
    bool hidden = true, outside = true, require_seal = false;
    bool show_tools = false, show_removed = false;
    bool see_through = true;  // an image with holes opens a wall
    bool inspection = false;  // as in Needs
};

std::span<const Option> brush_keys();
BrushOptions brush_options(Context& context);

}  // namespace levelc::passes
