#include "plugins/quake/hammer/source.hpp"

#include <levelc/entity.hpp>

namespace levelc::hammer {

void prepare_source_level(Scene& scene, Context& context) {
    std::erase_if(scene.brushes, [](const Brush& brush) { return brush.meshed; });
    std::vector<char> has_brushes(scene.entities.size());
    for (const Brush& brush : scene.brushes)
        has_brushes[brush.entity] = 1;
    for (std::size_t i = 0; Entity& entity : scene.entities) {
        if (has_brushes[i++])
            entity.pivot = vector_of(entity, "origin");
        if (!entity.omitted && equal_ignoring_case(entity.class_name, "func_instance"))
            context.warn(entity.origin, "missing-instance",
                         concat("the instance ", excerpt(text_of(entity, "file")),
                                " is not read, so its contents are missing; collapse it in Hammer"));
    }
}

}  // namespace levelc::hammer
