#include "plugins/models/gltf/writer.hpp"

#include <levelc/model.hpp>
#include "plugins/models/gltf/document.hpp"
#include "plugins/models/gltf/lightmap.hpp"
#include "plugins/models/gltf/materials.hpp"
#include "plugins/models/gltf/nodes.hpp"

namespace levelc::gltf {
namespace {

/// Generous: room that is never touched costs nothing, but moving a full buffer does.
std::size_t buffer_estimate(const model::Model& model) {
    constexpr std::size_t bytes_per_corner = 52;
    return bytes_per_corner * model.normals.size();
}

SceneOptions scene_options(Context& context) {
    const std::string& lights = context.text("gltf.lights");
    const VolumeChoice volumes{.solids = context.flag("gltf.collision"), .areas = context.flag("gltf.volumes")};
    return {.lights = lights == "punctual",
            .grouping = {.merge_static = context.flag("gltf.merge"),
                         .drawn_only = volumes.areas,
                         // Light differs from copy to copy, and so do debug colours.
                         .shared_props = lights != "baked" && context.text("debug.color") == "none",
                         .moving_models = context.flag("gltf.moving_models"),
                         .shared_images = true},
            .volumes = volumes,
            .animations = context.flag("gltf.animations")};
}

Document document_of(const Scene& scene, Context& context) {
    const SceneOptions chosen = scene_options(context);
    const model::Model model = model::model_of(scene, context, chosen.grouping);
    std::vector<Vec2> lightmap;
    if (context.flag("gltf.lightmap_uv"))
        lightmap = lightmap_uvs(model, scene.scale, context.number("gltf.lightmap_size"));
    Document document;
    document.scale = scene.scale;
    document.buffer.reserve(buffer_estimate(model));
    add_materials(document, model, context.text("gltf.lights") == "baked", !lightmap.empty());
    add_scene(document, scene, {model, lightmap, scene.up}, {scene, context}, chosen);
    return document;
}

void write_in_form(const Scene& scene, WriteContext& context, bool binary_by_default) {
    const std::string path = lower(context.output_path());
    const bool binary = path.ends_with(".glb") || (binary_by_default && !path.ends_with(".gltf"));
    if (context.text("gltf.lights") == "baked")
        report_exposure(scene.light, "gltf", context);
    Document document = document_of(scene, context);
    if (binary)
        write_glb(std::move(document), context);
    else
        context.write(to_gltf(document));
}

}  // namespace

void adjust_needs(Needs& needs, const Scene& scene, Context& context) {
    model::adjust_needs(needs, scene, context);
    needs.light = context.text("gltf.lights") == "baked";
    if (needs.light)
        ask_for_exposure(needs.target, "gltf", context);
    const SceneOptions chosen = scene_options(context);
    needs.hulls = chosen.volumes.solids || chosen.volumes.areas;
    needs.shared_props = chosen.grouping.shared_props;
}

void write_binary(const Scene& scene, WriteContext& context) { write_in_form(scene, context, true); }

void write_text(const Scene& scene, WriteContext& context) { write_in_form(scene, context, false); }

}  // namespace levelc::gltf
