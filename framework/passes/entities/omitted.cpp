#include "framework/passes/entities/omitted.hpp"

namespace levelc::passes {

void count_omitted(const Scene& scene, StepLog& log) {
    const auto count =
        std::ranges::count_if(scene.brushes, [&](const Brush& b) { return scene.entities[b.entity].omitted; });
    log.leave_out(static_cast<std::size_t>(count), "brush of an omitted layer", "brushes of omitted layers",
                  "entities.keep_omitted");
}

void forget_omitted(Scene& scene) {
    if (std::ranges::none_of(scene.entities, &Entity::omitted))
        return;
    std::vector<char> is_used(scene.materials.size());
    for (const Brush& brush : scene.brushes)
        for (const BrushFace& face : brush.faces)
            is_used[face.material] = is_used[face.material] || !scene.entities[brush.entity].omitted;
    for (std::size_t i = scene.texture_count; i < is_used.size(); ++i)
        if (!is_used[i])
            scene.materials[i] = {};
    for (Entity& entity : scene.entities)
        if (entity.omitted && entity.record == none)
            entity = {.role = entity.role, .omitted = true};
}

}  // namespace levelc::passes
