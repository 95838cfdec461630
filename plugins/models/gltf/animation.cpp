#include "plugins/models/gltf/animation.hpp"

#include "plugins/models/gltf/rotations.hpp"
#include "plugins/models/gltf/tracks.hpp"

#include <levelc/bytes.hpp>
#include <levelc/entity.hpp>
#include <levelc/model.hpp>

namespace levelc::gltf {
namespace {

/// glTF turns the short way between two rotations, so a wide turn is cut into steps.
std::vector<Pose> in_small_turns(std::span<const Pose> poses) {
    constexpr double widest_step = 45, most_steps = 64;
    std::vector<Pose> steps{poses[0]};
    for (std::size_t i = 1; i < poses.size(); ++i) {
        const Pose &from = poses[i - 1], &to = poses[i];
        const double count = std::clamp(std::ceil(length(to.angles - from.angles) / widest_step), 1.0, most_steps);
        for (int step = 1; step <= count; ++step) {
            const double part = step / count;
            steps.push_back({std::lerp(from.time, to.time, part), mix(from.offset, to.offset, part),
                             mix(from.angles, to.angles, part)});
        }
    }
    return steps;
}

/// Times must rise strictly, also as floats.
std::vector<float> times_of(std::span<const Pose> poses) {
    std::vector<float> times;
    for (const Pose& pose : poses) {
        const auto time = static_cast<float>(pose.time);
        times.push_back(times.empty() || time > times.back() + 1e-4F
                            ? time
                            : std::nextafter(times.back() + 1e-4F, std::numeric_limits<float>::max()));
    }
    return times;
}

void append_floats(std::vector<float>& floats, const Vec3& v) {
    floats.insert(floats.end(), {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)});
}

std::vector<float> translations_of(std::span<const Pose> poses, const Vec3& pivot, const Scene& scene) {
    const Vec3 built = model::with_y_up(pivot, scene.up);
    std::vector<float> floats;
    for (const Pose& pose : poses)
        append_floats(floats, built + with_up(pose.offset, UpAxis::y) * scene.scale);
    return floats;
}

std::vector<float> rotations_of(std::span<const Pose> poses, const Vec3& built_angles) {
    const auto rotation_at = [](const Vec3& angles) { return facing({angles.x, angles.y, angles.z}); };
    const Quaternion built = rotation_at(built_angles), undo{-built.vector, built.scalar};
    std::vector<float> floats;
    Quaternion last;
    for (const Pose& pose : poses) {
        // Of the two quaternions for a rotation, the nearer: not every player checks.
        const auto [vector, scalar] = rotation_at(pose.angles) * undo;
        const double sign = dot(vector, last.vector) + scalar * last.scalar < 0 ? -1 : 1;
        last = {vector * sign, scalar * sign};
        append_floats(floats, last.vector);
        floats.push_back(static_cast<float>(last.scalar));
    }
    return floats;
}

/// Scalars are times, whose accessor must state its range.
Index add_floats(Document& document, std::span<const float> floats, std::size_t width) {
    const std::size_t start = document.buffer.size();
    for (const float value : floats)
        put<float>(document.buffer, value);
    const Index view = add_view(document, start, ViewTarget::other);  // which names no target
    return document.accessors.add([&](JsonWriter& json) {
        json.field("bufferView", view).field("count", floats.size() / width);
        json.field("componentType", static_cast<unsigned>(Component::float32));
        json.field("type", width == 1 ? "SCALAR" : concat("VEC", width));
        if (width == 1)
            json.key("min").open('[').value(floats.front()).close().key("max").open('[').value(floats.back()).close();
    });
}

void add_animation(Document& document, const Scene& scene, const EntityNode& node, const Mover& mover) {
    const std::vector<Pose> track = track_of(mover);
    const auto changes = [&](Vec3 Pose::* part) {
        return std::ranges::any_of(track, [&](const Pose& pose) { return length(pose.*part - track[0].*part) > 0.01; });
    };
    if (!changes(&Pose::offset) && !changes(&Pose::angles))
        return;
    const std::vector<Pose> poses = in_small_turns(track);
    const Index times = add_floats(document, times_of(poses), 1);
    std::vector<std::pair<std::string_view, Index>> channels;
    if (changes(&Pose::offset))
        channels.emplace_back("translation", add_floats(document, translations_of(poses, node.pivot, scene), 3));
    if (changes(&Pose::angles))
        channels.emplace_back("rotation", add_floats(document, rotations_of(poses, mover.built_angles), 4));

    document.animations.add([&](JsonWriter& json) {
        json.field("name", node.name).key("samplers").open('[');
        for (const auto& [path, values] : channels)
            json.open('{').field("input", times).field("output", values).close();
        json.close().key("channels").open('[');
        for (std::size_t i = 0; i < channels.size(); ++i) {
            json.open('{').field("sampler", i).key("target").open('{');
            json.field("node", node.node).field("path", channels[i].first).close().close();
        }
        json.close();
    });
}

}  // namespace

void add_animations(Document& document, const Scene& scene, std::span<const EntityNode> nodes) {
    for (const Mover& mover : scene.behaviour.movers)
        if (const auto node = std::ranges::find(nodes, mover.entity, &EntityNode::entity); node != nodes.end())
            add_animation(document, scene, *node, mover);
}

}  // namespace levelc::gltf
