#include "framework/passes/props/props.hpp"

#include "framework/passes/entities/entity_index.hpp"
#include "framework/passes/props/choice.hpp"

#include <levelc/contract.hpp>
#include <levelc/geometry/tolerances.hpp>

namespace levelc::passes {
namespace {

/// The glTF reader marks levelc's own exports, and the entities there whose polygons are those of a model.
bool is_in_place(std::span<const Attachment> attachments) {
    return find_attachment(attachments, "prop.in-place") != nullptr;
}

/// For an entity that has lost its polygons, and so stands at a point.
void turn_pivot_into_origin(Entity& entity) {
    if (entity.pivot)
        set_property(entity, "origin", to_text(*std::exchange(entity.pivot, std::nullopt)));
}

/// A level that was read from a model file has its props' polygons in place already.
void adopt_placed_models(Scene& scene, Index world, std::vector<ModelUser>& users) {
    std::vector<const ModelRule*> rule_of(scene.entities.size());
    for (const ModelUser& user : users)
        rule_of[user.entity] = user.rule;
    std::vector<bool> in_place(scene.entities.size());
    for (Polygon& polygon : scene.mesh.polygons) {
        if (const ModelRule* rule = rule_of[polygon.entity]; rule != nullptr && !rule->moves) {
            in_place[polygon.entity] = true;
            turn_pivot_into_origin(scene.entities[std::exchange(polygon.entity, world)]);
        }
    }
    std::erase_if(users, [&](const ModelUser& user) { return in_place[user.entity]; });
}

/// An export that has merged its props into the world no longer tells which polygons are theirs.
void drop_merged_props(std::vector<ModelUser>& users, Run& run) {
    const std::size_t merged = std::erase_if(users, [](const ModelUser& user) { return !user.rule->moves; });
    if (merged > 0)
        run.diagnostics.note(run.input, "props-in-place",
                             concat("the world of this export is taken to hold ", counted(merged, "prop", "props"),
                                    " already; none is placed again"));
}

/// An export may show the models that the game draws. If they stayed, each would leave a still copy behind.
void drop_shown_moving_models(Scene& scene, std::span<const ModelUser> users) {
    std::vector<bool> shown(scene.entities.size());
    for (const ModelUser& user : users) {
        if (Entity& entity = scene.entities[user.entity]; user.rule->moves && is_in_place(entity.attachments)) {
            shown[user.entity] = true;
            turn_pivot_into_origin(entity);
        }
    }
    std::erase_if(scene.mesh.polygons, [&](const Polygon& polygon) { return shown[polygon.entity]; });
}

/// Why the prop cannot be placed; empty if it can.
std::string obstacle_to(const PlacedModel& prop, const LoadedModel& model, std::size_t triangles_so_far) {
    if (triangles_so_far + model.triangles > max_prop_triangles)
        return concat("with this model, the props pass the limit of ", max_prop_triangles, " triangles");
    const double largest_scale = std::max({length(prop.axes[0]), length(prop.axes[1]), length(prop.axes[2])});
    if (!(length(prop.position) + model.reach * largest_scale < geometry::tolerance::world_extent))
        return concat("this model reaches more than ", geometry::tolerance::world_extent, " units from the origin");
    return "";
}

/// For each entity, whether it has brushes or polygons, and is not part of the world.
std::vector<bool> brush_entities_of(const Scene& scene) {
    std::vector<bool> found(scene.entities.size());
    for (const Brush& brush : scene.brushes)
        found[brush.entity] = !is_static(scene.entities[brush.entity]);
    for (const Polygon& polygon : scene.mesh.polygons)
        found[polygon.entity] = !is_static(scene.entities[polygon.entity]);
    return found;
}

/// The brush entity that a prop is part of; none for the world.
Index carrier_of(const Scene& scene, const ModelUser& user, const std::vector<bool>& brush_entities) {
    const Index target = user.traits.joins_target ? scene.records[scene.entities[user.entity].record].target : none;
    return target != none && brush_entities[scene.records[target].entity] ? scene.records[target].entity : none;
}

void join_carrier(Scene& scene, const PlacedModel& prop, Index carrier, std::optional<bool> collides) {
    const Mesh& model = scene.models[prop.model];
    for (const Polygon& polygon : model.polygons) {
        Polygon& placed = scene.mesh.polygons.emplace_back(placed_polygon(polygon, prop));
        placed.entity = carrier;
        placed.origin = scene.entities[prop.entity].origin;
        placed.collides = collides.value_or(polygon.collides);
    }
    scene.mesh.colored = scene.mesh.colored || model.colored;
}

void load_models_of_no_entity(const PropOptions& options, ModelCache& cache, Diagnostics& diagnostics) {
    for (const ModelRule& rule : options.rules)
        if (const LoadedModel model = rule.always ? cache.get(rule.file, rule.scale, {}, &rule) : LoadedModel{};
            !model.trouble.empty())
            diagnostics.warn(rule.origin, "missing-model", model.trouble + "; the level was converted without it");
}

}  // namespace

void load_models(Scene& scene, const PropOptions& options, const ModelFiles& files, Run& run) {
    if (!options.place || scene.records.empty())
        return;
    std::vector<ModelUser> users = model_users(scene, options, run);
    if (users.empty() && std::ranges::none_of(options.rules, &ModelRule::always))
        return;
    const auto is_world = [&](const Record& record) { return is_static(scene.entities[record.entity]); };
    const auto world_record = std::ranges::find_if(scene.records, is_world);
    const Index world = world_record != scene.records.end() ? world_record->entity : scene.records.front().entity;
    adopt_placed_models(scene, world, users);
    if (is_in_place(scene.attachments)) {
        drop_merged_props(users, run);
        drop_shown_moving_models(scene, users);
    }

    const NameIndex definitions = definitions_by_class(scene);
    const std::vector<bool> brush_entities = brush_entities_of(scene);
    ModelCache cache(scene, world, options, files, run.diagnostics);
    load_models_of_no_entity(options, cache, run.diagnostics);
    std::size_t triangles = 0;
    for (const ModelUser& user : users) {
        const auto& [index, rule, traits] = user;
        const Index carrier = rule->moves ? none : carrier_of(scene, user, brush_entities);
        if (carrier != none && scene.brushes.empty())  // as with `adopt_placed_models`, it is in place already
            continue;
        const Entity& entity = scene.entities[index];
        const Index definition = look_up(definitions, base_class(entity));
        const ModelChoice choice =
            choose_model(entity, user, definition != none ? &scene.definitions[definition] : nullptr);
        PlacedModel prop{.entity = index, .position = vector_of(entity, "origin").value_or(Vec3{})};
        const LoadedModel model =
            choice.file.empty()
                ? LoadedModel{.trouble = concat(excerpt(base_class(entity)), " names no model")}
                : cache.get(choice.file, rule->moves ? choice.scale : 1,
                            remaps_of(entity, traits.remap_key, run.diagnostics), rule->moves ? rule : nullptr);
        std::string trouble = model.trouble;
        if (trouble.empty() && !rule->moves) {
            prop.model = model.model;
            prop.axes = model_axes(entity, user, choice.scale, model.pitch_up, run.diagnostics);
            trouble = obstacle_to(prop, model, triangles);
        }
        if (!trouble.empty()) {
            run.diagnostics.report({Severity::warning, entity.origin, "missing-model",
                                    trouble + "; the level was converted without it", prop.position});
        } else if (rule->moves) {
            scene.records[entity.record].model = model.model;
        } else {
            triangles += model.triangles;
            if (carrier != none)
                join_carrier(scene, prop, carrier, prop_collides(scene, index, options));
            else
                scene.props.push_back(prop);
        }
    }
}

Polygon placed_polygon(Polygon polygon, const PlacedModel& prop) {
    const auto& [x, y, z] = prop.axes;
    const double volume = dot(cross(x, y), z);
    LEVELC_ASSERT(volume != 0);
    for (Corner& corner : polygon.corners)
        corner.position = prop.position + x * corner.position.x + y * corner.position.y + z * corner.position.z;
    // Normals go by the inverse transpose. A mirror also turns the corners round.
    const Vec3 normal = polygon.normal;
    polygon.normal = normalized((cross(y, z) * normal.x + cross(z, x) * normal.y + cross(x, y) * normal.z) / volume);
    if (volume < 0)
        std::ranges::reverse(polygon.corners);
    return polygon;
}

void place_props(Scene& scene, bool shared, Run& run) {
    for (Mesh& model : scene.models)
        std::erase_if(model.polygons, [](const Polygon& polygon) { return !polygon.drawn; });
    if (shared || scene.props.empty())
        return;
    for (Index i = 0; i < scene.props.size(); ++i) {
        const Mesh& model = scene.models[scene.props[i].model];
        for (const Polygon& polygon : model.polygons) {
            Polygon& placed = scene.mesh.polygons.emplace_back(placed_polygon(polygon, scene.props[i]));
            placed.prop = i;
            placed.origin = scene.entities[scene.props[i].entity].origin;
        }
        scene.mesh.colored = scene.mesh.colored || model.colored;
    }
    run.finish("props", counts_of(scene.mesh.polygons));
}

}  // namespace levelc::passes
