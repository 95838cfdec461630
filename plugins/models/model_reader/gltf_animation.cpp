#include "plugins/models/model_reader/gltf_animation.hpp"

#include <numeric>

namespace levelc::model_reader {
namespace {

/// Channels may share one long list of keys, so reading those needs a limit of its own.
constexpr std::size_t max_key_numbers = 20'000'000;

struct Path {
    std::string_view name;
    std::vector<double> tinygltf::Node::* property;
    int width;  // of the accessor's elements
};

constexpr Path paths[] = {{"translation", &tinygltf::Node::translation, 3},
                          {"rotation", &tinygltf::Node::rotation, 4},
                          {"scale", &tinygltf::Node::scale, 3},
                          {"weights", &tinygltf::Node::weights, 1}};

std::vector<double> flat_numbers(const GltfFile& gltf, int accessor, int width) {
    std::vector<double> numbers;
    for (const Element& element : read_accessor(gltf, accessor, width))
        numbers.insert(numbers.end(), element.begin(), element.begin() + width);
    return numbers;
}

Channel read_channel(const GltfFile& gltf, int node, const Path& path, const tinygltf::AnimationSampler& sampler) {
    using enum Channel::Curve;
    Channel channel{.node = node,
                    .property = path.property,
                    .curve = sampler.interpolation == "STEP"          ? step
                             : sampler.interpolation == "CUBICSPLINE" ? spline
                                                                      : line,
                    .times = flat_numbers(gltf, sampler.input, 1),
                    .values = flat_numbers(gltf, sampler.output, path.width)};
    const std::size_t values = channel.times.size() * (channel.curve == spline ? 3 : 1);
    const auto is_time = [](double time) { return time >= 0 && time < 1e6; };
    if (values == 0 || !std::ranges::all_of(channel.times, is_time) || !std::ranges::is_sorted(channel.times))
        refuse_gltf(gltf, concat("/accessors/", sampler.input, " must hold times in ascending order"));
    channel.width = path.width > 1 ? path.width : channel.values.size() / values;
    if (channel.values.size() != values * channel.width)
        refuse_gltf(gltf, concat("/accessors/", sampler.output, " does not have a value for each of its times"));
    return channel;
}

/// The shares of two rotations that turn evenly from one to the other, the short way round.
std::array<double, 2> turning_shares(std::span<const double> from, std::span<const double> to, double t) {
    const double cosine = std::inner_product(from.begin(), from.end(), to.begin(), 0.0);
    const double angle = std::acos(std::min(std::abs(cosine), 1.0)), sign = cosine < 0 ? -1 : 1;
    if (!(angle > 1e-4))
        return {1 - t, sign * t};
    return {std::sin((1 - t) * angle) / std::sin(angle), sign * std::sin(t * angle) / std::sin(angle)};
}

std::vector<double> value_at(const Channel& channel, double time) {
    using enum Channel::Curve;
    const std::vector<double>& times = channel.times;
    const auto later = static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
    const std::size_t from = later > 0 ? later - 1 : 0, to = std::min(later, times.size() - 1);
    const double span = times[to] - times[from],
                 t = span > 0 && channel.curve != step ? (time - times[from]) / span : 0;

    const auto stored = [&](std::size_t i) {
        return std::span(channel.values).subspan(i * channel.width, channel.width);
    };
    std::vector<double> value(channel.width);
    const auto add = [&](std::size_t i, double share) {
        for (std::size_t k = 0; k < value.size(); ++k)
            value[k] += stored(i)[k] * share;
    };
    if (channel.curve == spline) {  // Hermite's
        const double eased = t * t * (3 - 2 * t);
        add(3 * from + 1, 1 - eased);
        add(3 * to + 1, eased);
        add(3 * from + 2, span * t * (1 - t) * (1 - t));
        add(3 * to, span * t * t * (t - 1));
    } else {
        const bool turns = channel.property == &tinygltf::Node::rotation;
        const auto [first, second] = turns ? turning_shares(stored(from), stored(to), t) : std::array{1 - t, t};
        add(from, first);
        add(to, second);
    }
    return value;
}

}  // namespace

std::vector<Channel> channels_of(const GltfFile& gltf, const tinygltf::Animation& animation) {
    std::vector<Channel> channels;
    std::size_t numbers = 0;
    for (const tinygltf::AnimationChannel& channel : animation.channels) {
        const Path* const path = std::ranges::find(paths, std::string_view(channel.target_path), &Path::name);
        if (path == std::end(paths) || channel.target_node == -1)
            continue;
        item_at(gltf, gltf.model.nodes, "nodes", channel.target_node);
        const auto& sampler = item_at(gltf, animation.samplers, "animations/samplers", channel.sampler);
        numbers += channels.emplace_back(read_channel(gltf, channel.target_node, *path, sampler)).values.size();
        if (numbers > max_key_numbers)
            throw Error({gltf.file.id}, "model-too-large",
                        concat("an animation passes the limit of ", max_key_numbers, " numbers"));
    }
    return channels;
}

void set_nodes_at(double time, std::span<const Channel> channels, std::vector<tinygltf::Node>& nodes) {
    for (const Channel& channel : channels)
        nodes[channel.node].*channel.property = value_at(channel, time);
}

}  // namespace levelc::model_reader
