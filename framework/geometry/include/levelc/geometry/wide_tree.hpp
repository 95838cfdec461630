// A bounding volume hierarchy with four children to a node, whose boxes are kept as floats and side by side, so that
// one pass of vector arithmetic tests all four (Wald, Benthin and Boulos, 2008). BoxTree stands on it.
#pragma once

#include <levelc/diagnostics.hpp>
#include <levelc/vec.hpp>

#include <array>
#include <span>
#include <vector>

namespace levelc::geometry::detail {

/// A box is only ever too large, so it decides what is tested and never what is found.
struct WideNode {
    static constexpr std::size_t width = 4;
    static constexpr Index leaf = Index{1} << 31U;
    using Lanes = std::array<float, width>;

    std::array<Lanes, 6> sides{};                               // least x, greatest x, least y, and so on
    std::array<Index, width> children{none, none, none, none};  // a node, or `leaf` plus a box's number
};

/// The most nodes that a walk through any tree may have put aside.
inline constexpr std::size_t most_pending_nodes = 512;

/// Several times the relative error of a float.
inline constexpr float float_slack = 0x1p-20F;

/// It keeps the order of numbers, and products of two results stay finite.
inline float narrowed(double value) { return static_cast<float>(std::clamp(value, -1e18, 1e18)); }

/// The first node is the root. Empty boxes are left out.
std::vector<WideNode> build_wide_tree(std::span<const Box> boxes);

}  // namespace levelc::geometry::detail
