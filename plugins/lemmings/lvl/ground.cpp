#include <levelc/entity.hpp>

#include "formats/lvl/level.hpp"
#include "plugins/lemmings/levels/registry.hpp"
#include "plugins/lemmings/levels/scene.hpp"
#include "plugins/lemmings/lvl/lvl.hpp"

namespace levelc::lemmings {
namespace {

Entity asset_entity(const lvl::Asset& asset, PieceKind kind, const Style* style) {
    const PieceInfo* info = style != nullptr ? find_piece(*style, kind, asset.id) : nullptr;
    Entity entity{.class_name = kind == PieceKind::terrain ? "TERRAIN" : "GADGET", .origin = asset.origin};
    set_property(entity, "PIECE", concat(asset.id));
    set_property(entity, "NAME", info != nullptr ? info->name : numbered_name(kind, asset.id));
    set_property(entity, "WIDTH", concat(asset.width));
    set_property(entity, "HEIGHT", concat(asset.height));
    if (info != nullptr && info->steel)
        set_property(entity, "STEEL", "");
    if (kind == PieceKind::gadget)
        set_property(entity, "FRAMES", concat(asset.frames));
    if (asset.effect != Effect::none) {
        const Rect& trigger = asset.trigger;
        set_property(entity, "EFFECT", lvl::effect_name(asset.effect));
        set_property(entity, "TRIGGER", concat(trigger.width, 'x', trigger.height, " at ", trigger.x, ',', trigger.y));
    }
    return entity;
}

}  // namespace

bool is_ground(std::string_view bytes) {
    constexpr std::size_t first_color = 984;  // six bits a channel from here on
    const auto is_channel = [](char byte) { return static_cast<unsigned char>(byte) < 64; };
    return bytes.size() == lvl::ground_size && std::ranges::all_of(bytes.substr(first_color), is_channel) &&
           bytes.find('\0') != std::string_view::npos;
}

Scene read_ground(const File& file, Context& context) {
    const lvl::Ground ground = lvl::parse_ground(file.bytes, file.id);
    const Registry registry = load_registry(context);
    const Style* style = identify(registry, ground);

    Entity header{.class_name = "GROUND", .role = Role::world, .origin = {.file = file.id}};
    if (style != nullptr)
        set_property(header, "STYLE", style->name);
    if (lvl::find_asset(ground.objects, lvl::entrance_id) != nullptr)
        set_property(header, "ENTRANCE", concat("gadget ", lvl::entrance_id));
    if (const lvl::Asset* exit = lvl::find_exit(ground))
        set_property(header, "EXIT", concat("gadget ", exit->id));

    Scene scene{.kind = std::string(ground_kind), .entities = {std::move(header)}};
    for (const lvl::Asset& asset : ground.terrain)
        scene.entities.push_back(asset_entity(asset, PieceKind::terrain, style));
    for (const lvl::Asset& asset : ground.objects)
        scene.entities.push_back(asset_entity(asset, PieceKind::gadget, style));
    return scene;
}

std::string describe_ground(const Scene& scene, Context& /*context*/) {
    std::string text;
    for (const Entity& entity : scene.entities) {
        const auto value = [&](std::string_view key) { return text_of(entity, key); };
        if (entity.role == Role::world) {
            for (const Property& property : entity.properties)
                append(text, lower(property.key), ": ", property.value, '\n');
            continue;
        }
        append(text, lower(entity.class_name), ' ', value("PIECE"), ": ", value("NAME"), ", ", value("WIDTH"), 'x',
               value("HEIGHT"), find_property(entity, "STEEL") != nullptr ? ", steel" : "");
        if (number_of(entity, "FRAMES") > 1)
            append(text, ", ", value("FRAMES"), " frames");
        if (!value("EFFECT").empty())
            append(text, ", ", value("EFFECT"), " trigger ", value("TRIGGER"));
        text += '\n';
    }
    return text;
}

}  // namespace levelc::lemmings
