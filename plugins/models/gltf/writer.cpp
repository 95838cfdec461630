#include "plugins/models/gltf/writer.hpp"

#include <levelc/model.hpp>
#include "plugins/models/gltf/baked.hpp"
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

/// A level that brings its own light keeps it, both as it is read and once it has been prepared.
std::string_view lights_of(const Scene& scene, Context& context) {
    const std::string_view chosen = context.text("gltf.lights");
    return chosen != "auto" ? chosen : scene.light.faces.empty() ? "punctual" : "lightmap";
}

bool bakes_light(std::string_view lights) { return lights == "baked" || lights == "lightmap"; }

MaterialOptions material_options(std::string_view lights, Context& context) {
    const std::string& maps = context.text("gltf.maps");
    return {.unlit = lights == "baked",
            .lightmap_uv = context.flag("gltf.lightmap_uv"),
            .maps = lights != "baked" && (maps == "auto" ? lights == "lightmap" : maps == "true"),
            .panoramas = context.text("gltf.sky") == "panorama",
            .images_beside = context.text("gltf.images") == "beside",
            .filter = context.text("gltf.filter") == "linear" ? Sampling::linear : Sampling::nearest};
}

SceneOptions scene_options(std::string_view lights, Context& context) {
    const LightUnits units = context.text("gltf.light_units") == "godot" ? LightUnits::godot : LightUnits::photometric;
    const VolumeChoice volumes{.solids = context.flag("gltf.collision"),
                               .areas = context.flag("gltf.volumes"),
                               .joined = context.flag("gltf.collision_mesh")};
    return {.lights = lights == "punctual" ? std::optional(units) : std::nullopt,
            .grouping = {.merge_static = context.flag("gltf.merge"),
                         .drawn_only = volumes.areas,
                         // Light differs from copy to copy, and so do debug colours.
                         .shared_props = !bakes_light(lights) && context.text("debug.color") == "none",
                         .moving_models = context.flag("gltf.moving_models"),
                         .shared_images = true},
            .volumes = volumes,
            .animations = context.flag("gltf.animations"),
            .chunks = static_cast<std::size_t>(context.integer("gltf.chunks")),
            .cells = context.flag("gltf.cells")};
}

Document document_of(const Scene& scene, WriteContext& context) {
    const std::string_view lights = lights_of(scene, context);
    const SceneOptions chosen = scene_options(lights, context);
    const model::Model model = model::model_of(scene, context, chosen.grouping);
    MaterialOptions materials = material_options(lights, context);
    const bool has_lightmaps = !scene.light.lightmaps.empty() && lights == "lightmap";
    materials.lightmap_uv = materials.lightmap_uv && !has_lightmaps;
    std::vector<Vec2> lightmap;
    if (has_lightmaps)
        lightmap = baked_uvs(model, scene.light);
    else if (materials.lightmap_uv)
        lightmap = lightmap_uvs(model, scene.scale, context.number("gltf.lightmap_size"));
    Document document;
    document.scale = scene.scale;
    document.buffer.reserve(buffer_estimate(model));
    const std::vector<Attributes> attributes = add_materials(document, scene, model, materials, context);
    add_scene(document, scene, {model, attributes, lightmap, scene.up}, {scene, context}, chosen);
    if (has_lightmaps)
        add_probes(document, scene);
    return document;
}

void write_in_form(const Scene& scene, WriteContext& context, bool binary_by_default) {
    const std::string path = lower(context.output_path());
    const bool binary = path.ends_with(".glb") || (binary_by_default && !path.ends_with(".gltf"));
    if (bakes_light(lights_of(scene, context)))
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
    const std::string_view lights = lights_of(scene, context);
    needs.light = bakes_light(lights);
    if (needs.light)
        ask_for_exposure(needs.target, "gltf", context);
    if (lights == "lightmap") {
        needs.target.light = LightForm::lightmaps;
        needs.target.lightmap_side = static_cast<std::uint32_t>(context.integer("gltf.lightmap_size"));
    }
    const MaterialOptions materials = material_options(lights, context);
    needs.target.takes_maps = materials.maps;
    needs.target.takes_sky_box = materials.panoramas;
    needs.target.takes_frames = context.flag("gltf.frames");
    const SceneOptions chosen = scene_options(lights, context);
    needs.cells = needs.cells || chosen.cells;
    needs.hulls = chosen.volumes.solids || chosen.volumes.areas;
    needs.shared_props = chosen.grouping.shared_props;
}

void write_binary(const Scene& scene, WriteContext& context) { write_in_form(scene, context, true); }

void write_text(const Scene& scene, WriteContext& context) { write_in_form(scene, context, false); }

}  // namespace levelc::gltf
