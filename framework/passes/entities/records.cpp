#include "framework/passes/entities/records.hpp"

#include "framework/passes/entities/entity_index.hpp"

namespace levelc::passes {
namespace {

std::optional<std::int64_t> type_in_class_name(const Entity& entity, Diagnostics& diagnostics) {
    const std::size_t semicolon = entity.class_name.find(';');
    if (semicolon == std::string::npos)
        return std::nullopt;
    const std::string_view suffix = trimmed(std::string_view(entity.class_name).substr(semicolon + 1));
    if (const auto number = parse_number(suffix); number && *number == std::trunc(*number))
        return static_cast<std::int64_t>(std::clamp(*number, -1e18, 1e18));
    diagnostics.warn(entity.origin, "bad-type",
                     concat("class ", excerpt(entity.class_name), " has no whole number after \";\"; suffix ignored"));
    return std::nullopt;
}

std::int64_t type_of(const Entity& entity, const EntityOptions& options, std::string_view defined,
                     Diagnostics& diagnostics) {
    if (options.literal && entity.class_name.empty())
        return 0;
    const ClassRule* rule = find_class_rule(options.classes, base_class(entity));
    const std::array<std::pair<std::string_view, std::optional<std::int64_t>>, 3> sources{{
        {"its class name", type_in_class_name(entity, diagnostics)},
        {"the profile", rule != nullptr ? rule->type : std::nullopt},
        {"the definitions", parse_integer(trimmed(defined))},
    }};
    const auto first = std::ranges::find_if(sources, [](const auto& source) { return source.second.has_value(); });
    if (first == sources.end())
        return untyped;
    for (const auto& [source, type] : sources)
        if (type && type != first->second)
            diagnostics.warn(entity.origin, "type-conflict",
                             concat(excerpt(entity.class_name), " has type ", *first->second, " by ", first->first,
                                    " but ", *type, " by ", source, "; using ", *first->second));
    return *first->second;
}

double leading_integer(std::string_view text) {
    text = trimmed(text);
    const std::size_t sign = text.starts_with('-') || text.starts_with('+') ? 1 : 0;
    return parse_number(text.substr(0, text.find_first_not_of("0123456789", sign))).value_or(0);
}

double yaw_of(const Entity& entity) {
    const double angle = number_of(entity, "angle").value_or(0);
    if ((angle == -1 || angle == -2) && !vector_of(entity, "angles") && !vector_of(entity, "mangle"))
        return angle;
    // A real yaw must not round to the codes for up and down.
    const double yaw = angles_of(entity).yaw;
    return yaw <= -0.5 && yaw > -2.5 ? yaw + 360 : yaw;
}

}  // namespace

void assign_records(Scene& scene, const EntityOptions& options, Diagnostics& diagnostics) {
    const std::vector<EntityTraits> traits = traits_of(scene.entities, options.traits, scene.behaviour.family);
    for (std::size_t i = 0; Entity& entity : scene.entities) {
        entity.role = traits[i++].role;
        entity.omitted = entity.omitted && !options.keep_omitted;
    }
    auto world = std::ranges::find(scene.entities, Role::world, &Entity::role);
    if (world == scene.entities.end())
        world =
            std::ranges::find_if(scene.entities, [](const Entity& each) { return is_static(each) && !each.omitted; });

    const NameIndex definitions = definitions_by_class(scene);
    const auto is_folded = [&](const Entity& entity) { return options.fold && is_static(entity); };
    scene.records.clear();
    for (auto entity = scene.entities.begin(); entity != scene.entities.end(); ++entity) {
        entity->record = none;
        if (entity != world && (entity->omitted || is_folded(*entity)))
            continue;
        entity->record = static_cast<Index>(scene.records.size());
        std::string_view defined = defined_default(scene, look_up(definitions, base_class(*entity)), "lun_type");
        if (!defined.empty() && number_of(*entity, "lun_type"))  // the mapper changed it in the editor
            defined = text_of(*entity, "lun_type");
        scene.records.push_back(
            {.entity = static_cast<Index>(entity - scene.entities.begin()),
             .type = type_of(*entity, options, defined, diagnostics),
             .angle = options.literal ? leading_integer(text_of(*entity, "angle")) : yaw_of(*entity)});
    }
    for (Entity& entity : scene.entities)
        if (is_folded(entity) && !entity.omitted)
            entity.record = world->record;

    const NameIndex targets = records_by_targetname(scene);
    for (Record& record : scene.records)
        record.target = look_up(targets, text_of(scene.entities[record.entity], "target"));
}

}  // namespace levelc::passes
