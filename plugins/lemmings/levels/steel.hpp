// Steel is a kind of terrain piece in NeoLemmix, and a list of rectangles in the classic game.
#pragma once

#include "plugins/lemmings/levels/rects.hpp"
#include "plugins/lemmings/levels/registry.hpp"

namespace levelc::lemmings {

/// The pictures of the steel pieces of a level whose pieces are numbered.
std::vector<nxlv::Steel> steel_pieces(const nxlv::Level& level, const Style& style);

/// Few rectangles of the kind that a .lvl holds, covering the parts of `areas` that are in the classic world and
/// nothing else but to reach the grid. The largest come first.
std::vector<nxlv::Steel> cover(const std::vector<nxlv::Steel>& areas);

/// Those of `areas` of which `others` cover less than half.
std::vector<nxlv::Steel> uncovered(const std::vector<nxlv::Steel>& areas, const std::vector<nxlv::Steel>& others);

constexpr Rect rect_of(const nxlv::Steel& steel) { return {steel.x, steel.y, steel.width, steel.height}; }

/// The smallest rectangle on the steel grid that holds `rect`.
Rect on_steel_grid(const Rect& rect);

}  // namespace levelc::lemmings
