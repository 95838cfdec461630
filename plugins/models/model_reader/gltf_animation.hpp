// A glTF's animations, as what they do to its nodes at a moment.
#pragma once

#include "plugins/models/model_reader/gltf_file.hpp"

#include <span>

namespace levelc::model_reader {

/// The keys of one property of one node.
struct Channel {
    enum class Curve : std::uint8_t { step, line, spline };

    int node = 0;
    std::vector<double> tinygltf::Node::* property = nullptr;
    Curve curve = Curve::line;
    std::size_t width = 0;         // the numbers in one value
    std::vector<double> times{};   // ascending, and not empty
    std::vector<double> values{};  // for a spline, each key has a tangent before and after its value
};

/// Without those that animate something other than a node's place or morph weights. Throws Error for damaged keys.
std::vector<Channel> channels_of(const GltfFile& gltf, const tinygltf::Animation& animation);

void set_nodes_at(double time, std::span<const Channel> channels, std::vector<tinygltf::Node>& nodes);

}  // namespace levelc::model_reader
