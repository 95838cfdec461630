// Model files, brought into a Scene.
#pragma once

#include <levelc/context.hpp>

#include <functional>
#include <map>
#include <span>

namespace levelc::passes {

/// As the Context's functions of these names.
struct ModelFiles {
    std::function<std::optional<File>(std::string_view path)> read_file, game_file;
    std::function<Scene(const File& file)> read_scene;
};

struct LoadedModel {
    Index model = none;     // into Scene::models; none if it could not be had
    std::string trouble{};  // why not
    bool pitch_up = false;  // its format counts pitch upwards
    std::size_t triangles = 0;
    double reach = 0;  // of its furthest corner from its origin
};

/// Reads each file once, and adds its mesh and materials to the Scene.
class ModelCache {
public:
    /// The meshes' polygons will belong to the entity `owner`.
    ModelCache(Scene& scene, Index owner, std::span<const std::string> folders, const ModelFiles& files);

    /// `scale` is applied to the stored mesh.
    const LoadedModel& get(const std::string& name, double scale);

private:
    std::optional<File> find(const std::string& name) const;
    LoadedModel load(const File& file, const std::string& name, double scale);
    Index add_material(Material material);

    Scene& scene_;
    Index owner_;
    std::span<const std::string> folders_;
    const ModelFiles& files_;
    std::map<std::pair<std::string, double>, LoadedModel> by_name_;
    std::map<std::pair<FileId, double>, LoadedModel> by_file_;
    std::map<std::string, Index> material_of_name_;  // in lower case
    std::size_t skin_bytes_ = 0;
};

}  // namespace levelc::passes
