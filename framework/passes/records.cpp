#include "framework/passes/records.hpp"

#include <levelc/entity.hpp>

#include <unordered_map>

namespace levelc::passes {
namespace {

using NameIndex = std::unordered_map<std::string_view, Index>;

Role role_of(const Entity& entity) {
    const std::string_view name = base_class(entity);
    if (entity.role != Role::object)
        return entity.role;
    if (equal_ignoring_case(name, "worldspawn"))
        return Role::world;
    if (equal_ignoring_case(name, "func_group"))
        return Role::group;
    return starts_ignoring_case(name, "func_detail") ? Role::detail : Role::object;
}

NameIndex definitions_by_class(const Scene& scene) {
    NameIndex index;
    for (Index i = 0; i < scene.definitions.size(); ++i)
        if (const std::string_view name = scene.definitions[i].class_name; scene.definitions[i].kind != ClassKind::base)
            index[name.substr(0, name.find(';'))] = i;
    return index;
}

NameIndex records_by_targetname(const Scene& scene) {
    NameIndex index;
    for (Index i = 0; i < scene.records.size(); ++i)
        if (const auto name = text_of(scene.entities[scene.records[i].entity], "targetname"); !name.empty())
            index.emplace(name, i);
    return index;
}

Index look_up(const NameIndex& index, std::string_view name) {
    const auto found = index.find(name);
    return found != index.end() ? found->second : none;
}

std::string_view defined_default(const Scene& scene, Index definition, std::string_view key) {
    if (definition != none)
        for (const KeyDefinition& defined : scene.definitions[definition].keys)
            if (defined.key == key && defined.fallback)
                return *defined.fallback;
    return {};
}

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

std::int64_t type_of(const Entity& entity, const RecordOptions& options, std::string_view defined,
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

Vec3 origin_of(const Entity& entity, Diagnostics& diagnostics) {
    const Property* origin = find_property(entity, "origin");
    if (origin == nullptr || trimmed(origin->value).empty())
        return {};
    const auto position = parse_vector(origin->value);
    if (!position)
        diagnostics.warn(origin->origin, "bad-origin",
                         concat("\"origin\" must be three numbers, not ", excerpt(origin->value), "; using 0 0 0"));
    return position.value_or(Vec3{});
}

/// What a parameter can be worked out from.
struct ParamInput {
    const Scene& scene;
    const Record& record;
    const NameIndex& targets;
    Index definition;
};

double key_value(const ParamRule& rule, const ParamInput& input, Diagnostics& diagnostics) {
    const Property* property = find_property(input.scene.entities[input.record.entity], rule.key);
    const auto fallback =
        rule.value ? rule.value : parse_number(defined_default(input.scene, input.definition, rule.key));
    if (property == nullptr || trimmed(property->value).empty())
        return fallback.value_or(0);
    const auto number = parse_number(trimmed(property->value));
    if (!number)
        diagnostics.warn(property->origin, "bad-parameter",
                         concat(excerpt(rule.key), " must be a number, not ", excerpt(property->value), "; using ",
                                fallback.value_or(0)));
    return number.value_or(fallback.value_or(0));
}

double target_value(const ParamRule& rule, const ParamInput& input, Diagnostics& diagnostics) {
    constexpr double no_target = 65535;
    const Property* property = find_property(input.scene.entities[input.record.entity], rule.key);
    if (property == nullptr || property->value.empty())
        return rule.value.value_or(no_target);
    const Index target = look_up(input.targets, property->value);
    if (target == none) {
        diagnostics.warn(property->origin, "missing-target",
                         concat("no entity has the targetname ", excerpt(property->value), "; using 65535"));
        return no_target;
    }
    return target < no_target ? target : target + 1.0;  // record 65535 would read as none, so it must not fit
}

double param_value(const ParamRule& rule, const ParamInput& input, Diagnostics& diagnostics) {
    switch (rule.source) {
        case ParamRule::Source::key:
            return key_value(rule, input, diagnostics) * rule.scale;
        case ParamRule::Source::target:
            return target_value(rule, input, diagnostics);
        case ParamRule::Source::first_face:
            return input.record.first_triangle * rule.scale;
        case ParamRule::Source::face_count:
            return input.record.triangle_count * rule.scale;
        case ParamRule::Source::constant:
            break;
    }
    return rule.value.value_or(0) * rule.scale;
}

void store_param(Record& record, std::size_t slot, double exact, const ParamRule& rule, const Entity& entity) {
    const double value = std::round(exact), low = rule.is_signed ? -32768 : 0, high = low + 65535;
    if (value >= low && value <= high) {
        record.params[slot] = static_cast<std::uint16_t>(static_cast<std::int32_t>(value));
        return;
    }
    const bool from_key = rule.source == ParamRule::Source::key;
    const Property* property = from_key ? find_property(entity, rule.key) : nullptr;
    record.unfit = {
        Severity::error, property != nullptr ? property->origin : entity.origin, "parameter-range",
        concat("param", slot + 1, " of ", excerpt(entity.class_name), " is ", value, ", outside ", low, " to ", high,
               from_key ? "; change the value, or its \"scale\" or \"signed\" in entities.classes"
                        : "; move the entity earlier in the map, or map the parameter in entities.classes")};
}

void count_triangles(Scene& scene) {
    for (const Polygon& polygon : scene.mesh.polygons)
        if (const Index record = scene.entities[polygon.entity].record; polygon.brush == none && record != none)
            for (const Corner& corner : polygon.corners)
                extend(scene.records[record].bounds, corner.position);
    for (const Triangle& triangle : scene.mesh.triangles)
        if (const Index record = scene.entities[scene.mesh.polygons[triangle.polygon].entity].record; record != none)
            ++scene.records[record].triangle_count;
    Index first = 0;
    for (Record& record : scene.records)
        record.first_triangle = std::exchange(first, first + record.triangle_count);
}

}  // namespace

void assign_records(Scene& scene, const RecordOptions& options, Diagnostics& diagnostics) {
    for (Entity& entity : scene.entities) {
        entity.role = role_of(entity);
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

void complete_records(Scene& scene, const RecordOptions& options, Diagnostics& diagnostics) {
    count_triangles(scene);
    const NameIndex definitions = definitions_by_class(scene), targets = records_by_targetname(scene);
    const std::array<ParamRule, 2> face_range{{{ParamRule::Source::first_face}, {ParamRule::Source::face_count}}};
    const ClassRule as_stored{
        .params = {ParamRule{ParamRule::Source::key, "param1"}, ParamRule{ParamRule::Source::key, "param2"}}};
    for (Record& record : scene.records) {
        const Entity& entity = scene.entities[record.entity];
        const bool has_shape = !options.literal && !scene.mesh.compiled && entity.role != Role::world &&
                               (!is_empty(record.bounds) || entity.pivot);
        record.position = has_shape ? entity.pivot.value_or(centre(record.bounds)) : origin_of(entity, diagnostics);

        const ClassRule* rule = scene.mesh.compiled ? &as_stored : find_class_rule(options.classes, base_class(entity));
        const ParamInput input{scene, record, targets, look_up(definitions, base_class(entity))};
        for (std::size_t slot = 0; slot < record.params.size(); ++slot) {
            const bool mapped = rule != nullptr && rule->params[slot];
            if (!mapped && !has_shape)
                continue;
            const ParamRule& param = mapped ? *rule->params[slot] : face_range[slot];
            store_param(record, slot, param_value(param, input, diagnostics), param, entity);
        }
    }
}

}  // namespace levelc::passes
