#include "framework/game/starts.hpp"

#include "framework/game/rule_values.hpp"

#include <levelc/entity.hpp>

#include <map>

namespace levelc::game {
namespace {

/// The place of the first pattern that the class fits, unless another rules it out.
std::optional<std::size_t> rank_of(std::string_view class_name, std::span<const std::string> patterns) {
    const auto admits = [&](std::string_view pattern) { return matches_pattern(pattern, class_name); };
    const auto bars = [&](std::string_view pattern) { return pattern.starts_with('!') && admits(pattern.substr(1)); };
    const auto found = std::ranges::find_if(patterns, admits);
    if (found == patterns.end() || std::ranges::any_of(patterns, bars))
        return std::nullopt;
    return found - patterns.begin();
}

}  // namespace

std::vector<PlayerStart> starts_of(const Scene& scene, std::span<const std::string> classes) {
    std::multimap<std::pair<std::size_t, bool>, PlayerStart> ranked;
    for (Index i = 0; i < scene.entities.size(); ++i) {
        const Entity& entity = scene.entities[i];
        // A start with a name is for a player who comes from another level.
        if (const auto rank = entity.omitted ? std::nullopt : rank_of(base_class(entity), classes))
            ranked.emplace(std::pair(*rank, !text_of(entity, "targetname").empty()),
                           PlayerStart{i, vector_of(entity, "origin").value_or(Vec3{}), angles_of(entity).yaw});
    }
    std::vector<PlayerStart> starts;
    starts.reserve(ranked.size());
    for (const auto& [rank, start] : ranked)
        starts.push_back(start);
    return starts;
}

}  // namespace levelc::game
