// One material for each spelling of a texture's name.
#pragma once

#include <levelc/scene.hpp>

#include <string_view>
#include <unordered_map>

namespace levelc::map {

/// While it lives, nothing else may change the list.
class MaterialTable {
public:
    explicit MaterialTable(std::vector<Material>& materials) : materials_(materials) {
        for (Index i = 0; i < materials.size(); ++i)
            indices_.emplace(materials[i].name, i);
    }

    /// Adds the material if it is new.
    Index index_of(std::string_view name, SourcePos use) {
        if (last_ != none && materials_[last_].name == name)
            return last_;
        if (const auto found = indices_.find(name); found != indices_.end())
            return last_ = found->second;
        last_ = static_cast<Index>(materials_.size());
        materials_.push_back({.name = std::string(name), .origin = use});
        indices_.emplace(name, last_);
        return last_;
    }

    /// The index here of each of another list's materials.
    std::vector<Index> indices_of(const std::vector<Material>& others) {
        std::vector<Index> indices;
        indices.reserve(others.size());
        for (const Material& material : others)
            indices.push_back(index_of(material.name, material.origin));
        return indices;
    }

private:
    struct Hash : std::hash<std::string_view> {
        using is_transparent = void;
    };

    std::vector<Material>& materials_;
    std::unordered_map<std::string, Index, Hash, std::equal_to<>> indices_;
    Index last_ = none;  // most faces repeat their neighbour's texture
};

}  // namespace levelc::map
