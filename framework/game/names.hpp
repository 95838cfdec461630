// How entities name each other.
#pragma once

#include <levelc/entity.hpp>

#include <unordered_map>

namespace levelc::game {

/// The first entity of each `targetname`. The names are views into the Scene.
class EntityNames {
public:
    explicit EntityNames(const Scene& scene) {
        for (Index i = 0; i < scene.entities.size(); ++i)
            if (const auto name = text_of(scene.entities[i], "targetname"); !name.empty() && !scene.entities[i].omitted)
                named_.try_emplace(name, i);
    }

    /// None if no entity has the name.
    Index find(std::string_view name) const {
        const auto found = named_.find(name);
        return found != named_.end() ? found->second : none;
    }

    Index target_of(const Entity& entity) const { return find(text_of(entity, "target")); }

private:
    std::unordered_map<std::string_view, Index> named_;
};

}  // namespace levelc::game
