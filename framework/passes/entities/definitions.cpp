#include "framework/passes/entities/definitions.hpp"

namespace levelc::passes {

void load_definitions(Scene& scene, const Value& path, const SceneLoader& load) {
    if (path.text.empty())
        return;
    std::optional<Scene> loaded = load(path.text);
    if (!loaded)
        throw Error(path.origin, "missing-file", concat("cannot find the entity definitions ", excerpt(path.text)));
    if (loaded->kind != "definitions")
        throw Error(path.origin, "bad-value", concat(excerpt(path.text), " holds no entity definitions"));
    scene.definitions = std::move(loaded->definitions);
}

}  // namespace levelc::passes
