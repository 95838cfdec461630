// Finding definitions and records by name.
#pragma once

#include <levelc/entity.hpp>

#include <unordered_map>

namespace levelc::passes {

/// The names are views into the Scene.
using NameIndex = std::unordered_map<std::string_view, Index>;

inline NameIndex definitions_by_class(const Scene& scene) {
    NameIndex index;
    for (Index i = 0; i < scene.definitions.size(); ++i)
        if (const std::string_view name = scene.definitions[i].class_name; scene.definitions[i].kind != ClassKind::base)
            index[name.substr(0, name.find(';'))] = i;
    return index;
}

/// Where a name is repeated, the first.
inline NameIndex records_by_targetname(const Scene& scene) {
    NameIndex index;
    for (Index i = 0; i < scene.records.size(); ++i)
        if (const auto name = text_of(scene.entities[scene.records[i].entity], "targetname"); !name.empty())
            index.emplace(name, i);
    return index;
}

inline Index look_up(const NameIndex& index, std::string_view name) {
    const auto found = index.find(name);
    return found != index.end() ? found->second : none;
}

/// Empty if the class, the key or its default is absent.
inline std::string_view defined_default(const Scene& scene, Index definition, std::string_view key) {
    if (definition != none)
        for (const KeyDefinition& defined : scene.definitions[definition].keys)
            if (defined.key == key && defined.fallback)
                return *defined.fallback;
    return {};
}

}  // namespace levelc::passes
