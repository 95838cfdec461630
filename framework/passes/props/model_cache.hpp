// Model files, brought into a Scene.
#pragma once

#include "framework/passes/props/options.hpp"
#include "framework/passes/props/remaps.hpp"

#include <levelc/context.hpp>

#include <functional>
#include <map>
#include <span>

namespace levelc::passes {

/// Over all the props of a level, and again over all its models.
inline constexpr std::size_t max_prop_triangles = 2'000'000;

/// As the Context's functions of these names.
struct ModelFiles {
    std::function<std::optional<File>(std::string_view path)> read_file, game_file;
    std::function<Scene(const File& file)> read_scene;
    std::function<std::vector<TextureFacts>(std::span<const std::string_view> names)> texture_facts;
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
    ModelCache(Scene& scene, Index owner, const PropOptions& options, const ModelFiles& files,
               Diagnostics& diagnostics);

    /// The scale and the remaps are applied to the stored mesh, so each choice of them makes a model of its own. So
    /// does each rule for a model that the game draws; it is null for scenery.
    LoadedModel get(const std::string& name, double scale, const std::vector<Remap>& remaps, const ModelRule* moving);

private:
    /// A file as its reader gave it.
    struct Source {
        Scene scene{};
        std::size_t triangles = 0;
        std::string trouble{};  // why it cannot be used
    };

    std::optional<File> find(const std::string& name) const;
    std::shared_ptr<const Source> source_of(const std::string& name);
    Source read(const File& file, const std::string& name);
    LoadedModel add_model(const Source& source, double scale, std::span<const Remap> remaps, const ModelRule* moving);
    Index add_material(Material material);
    bool asks_for_collision(const Material& material) const;

    Scene& scene_;
    Index owner_;
    const PropOptions& options_;
    const ModelFiles& files_;
    Diagnostics& diagnostics_;
    std::map<std::string, std::shared_ptr<const Source>> by_name_;
    std::map<FileId, std::shared_ptr<const Source>> by_file_;
    std::map<std::tuple<const Source*, double, std::vector<Remap>, const ModelRule*>, LoadedModel> models_;
    std::map<std::string, Index> material_of_name_;  // in lower case
    std::size_t skin_bytes_ = 0, triangles_ = 0;
};

}  // namespace levelc::passes
