#include "plugins/quake/map/reader.hpp"

#include "formats/map/material_table.hpp"
#include "formats/map/print.hpp"
#include "formats/map/read.hpp"
#include "plugins/quake/map/attachments.hpp"
#include "plugins/quake/map/layers.hpp"
#include "plugins/quake/map/plain_names.hpp"
#include "plugins/quake/map/tessellate.hpp"

#include <levelc/entity.hpp>

namespace levelc::map {
namespace {

bool may_repeat_a_key(const std::vector<Property>& properties) {
    constexpr std::size_t few = 32;  // comparing every pair of these is cheaper than hashing them
    if (properties.size() > few)
        return true;
    for (std::size_t i = 0; i < properties.size(); ++i)
        for (std::size_t j = 0; j < i; ++j)
            if (properties[i].key == properties[j].key)
                return true;
    return false;
}

void take_class_name(Entity& entity) {
    const auto found = std::ranges::find(entity.properties, std::string_view("classname"), &Property::key);
    if (found == entity.properties.end())
        return;
    entity.class_name = std::move(found->value);
    entity.properties.erase(found);
}

}  // namespace

void drop_repeated_keys(std::vector<Property>& properties, Diagnostics& diagnostics) {
    if (!may_repeat_a_key(properties))
        return;
    std::unordered_map<std::string, std::size_t> places;
    std::vector<Property> kept;
    for (Property& property : properties) {
        const auto [place, is_new] = places.emplace(property.key, kept.size());
        if (is_new) {
            kept.push_back(std::move(property));
            continue;
        }
        Property& earlier = kept[place->second];
        diagnostics.warn(property.origin, "repeated-key",
                         concat("the key ", excerpt(property.key), " is already set",
                                earlier.origin.line > 0 ? concat(" at line ", earlier.origin.line) : "",
                                "; this later value is used"));
        earlier = std::move(property);
    }
    properties = std::move(kept);
}

std::vector<std::string> image_sources_of(const std::vector<Entity>& entities) {
    std::vector<std::string> sources;
    const auto world = std::ranges::find_if(entities, is_worldspawn);
    if (world != entities.end())
        for (const std::string_view key : {"wad", "_wad", "_tb_textures"})
            for (const std::string_view source : split(text_of(*world, key), ";"))
                if (!trimmed(source).empty())
                    sources.emplace_back(trimmed(source));
    return sources;
}

void add_patches(Scene& scene, const std::vector<Patch>& patches, Context& context) {
    MaterialTable materials(scene.materials);
    const double tolerance = context.number("map.patch_tolerance");
    for (const Patch& patch : patches) {
        const std::size_t before = scene.mesh.polygons.size();
        tessellate(patch, materials.index_of(patch.texture, patch.origin), tolerance, scene.mesh.polygons);
        if (scene.mesh.polygons.size() == before)
            context.warn(patch.origin, "empty-patch", "this patch has no area; skipped");

        std::vector<Attachment>& attachments = scene.entities[patch.entity].attachments;
        if (attachments.empty())
            attachments.push_back({std::string(attachment::patches)});
        print_patch(attachments.back().bytes, patch);
    }
}

Scene read_level(const File& file, Context& context) {
    Document document = read(file.bytes, file.id, context.jobs());
    Scene scene{.entities = std::move(document.entities),
                .materials = std::move(document.materials),
                .brushes = std::move(document.brushes)};
    for (Entity& entity : scene.entities) {
        drop_repeated_keys(entity.properties, context);
        take_class_name(entity);
    }
    link_layers(scene.entities, context);
    if (!document.patches.empty())
        add_patches(scene, document.patches, context);

    if (const auto world = std::ranges::find_if(scene.entities, is_worldspawn); world != scene.entities.end())
        apply_plain_name_keys(*world, scene.materials);
    scene.game = document.header.game;
    scene.image_sources = image_sources_of(scene.entities);
    scene.attachments = {{std::string(attachment::game), std::move(document.header.game)},
                         {std::string(attachment::format), std::move(document.header.format)}};
    if (document.has_face_colors)
        scene.attachments.push_back(attachment_of({"lost-face-colors", "Daikatana's face colours are not written"}));
    return scene;
}

}  // namespace levelc::map
