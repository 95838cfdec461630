// The fields of a record that wait for the finished mesh.
#include "framework/passes/entities/entity_index.hpp"
#include "framework/passes/entities/records.hpp"

namespace levelc::passes {
namespace {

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

void complete_records(Scene& scene, const EntityOptions& options, Diagnostics& diagnostics) {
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
