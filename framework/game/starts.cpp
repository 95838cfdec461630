#include "framework/game/starts.hpp"

#include "framework/game/rule_values.hpp"

#include <levelc/entity.hpp>

namespace levelc::game {

std::vector<PlayerStart> starts_of(const Scene& scene, std::span<const std::string> classes) {
    std::vector<PlayerStart> starts;
    for (std::size_t rank = 0; rank < classes.size(); ++rank) {
        for (Index i = 0; i < scene.entities.size(); ++i) {
            const Entity& entity = scene.entities[i];
            if (!entity.omitted && matches_pattern(classes[rank], base_class(entity)) &&
                !matches_any(classes.first(rank), base_class(entity)))
                starts.push_back({i, vector_of(entity, "origin").value_or(Vec3{}), angles_of(entity).yaw});
        }
    }
    return starts;
}

}  // namespace levelc::game
