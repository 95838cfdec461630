#include "plugins/ds/html/writer.hpp"

#include "plugins/ds/compiler/report.hpp"
#include "plugins/ds/compiler/vantage.hpp"
#include "plugins/ds/html/ds_level.hpp"
#include "plugins/ds/html/leak.hpp"
#include "plugins/ds/html/lightmaps.hpp"
#include "plugins/ds/html/materials.hpp"
#include "plugins/ds/html/meshes.hpp"
#include "plugins/ds/html/places.hpp"

#include <levelc/entity.hpp>
#include <levelc/geometry/views.hpp>

#include <set>

namespace levelc::html {
namespace {

/// More would only hide the plan.
constexpr std::size_t most_hot_spots = 24;

void add_source(JsonWriter& json, const SourcePos& origin) {
    json.open('{').field("file", origin.file).field("line", origin.line).field("offset", signed_index(origin.offset));
    json.close();
}

void add_place(JsonWriter& json, const Place& place) {
    if (is_empty(place.bounds) || !is_finite(place.bounds.max - place.bounds.min))
        return;
    json.key("place").open('{').field("centre", centre(place.bounds));
    json.field("radius", std::round(length(place.bounds.max - place.bounds.min) / 2));
    if (place.normal != Vec3{})
        json.field("normal", place.normal);
    json.close();
}

lunx::Vantage start_of(const Scene& scene) {
    if (scene.behaviour.starts.empty())
        return lunx::find_vantage(scene);
    const PlayerStart& start = scene.behaviour.starts[0];
    return {start.position + with_up({0, 0, lunx::ds_target.eye_height * scene.scale}, scene.up), {.yaw = start.yaw}};
}

void add_bearings(JsonWriter& json, const Scene& scene, const Layers& layers) {
    const lunx::Vantage start = start_of(scene);
    json.key("start").open('{').field("eye", map_point(start.eye, scene));
    json.field("yaw", start.gaze.yaw).field("pitch", start.gaze.pitch).close();

    const Box drawn = geometry::mesh_bounds(layers.level.polygons.empty() ? layers.entities : layers.level);
    Box bounds;
    for (const Vec3& corner : {drawn.min, drawn.max})
        extend(bounds, is_empty(drawn) ? Vec3{} : map_point(corner, scene));
    json.key("bounds").open('{').field("min", bounds.min).field("max", bounds.max).close();

    json.key("leakTrail").open('[');
    for (const Vec3& point : scene.leak_trail)
        json.value(map_point(point, scene));
    json.close();
    if (!scene.leak_trail.empty())
        json.field("hole", map_point(hole_on(scene.leak_trail, layers, scene), scene));
}

/// The profile's transform rewrites an entity's origin.
std::string value_in_map(const Property& property, const Scene& scene) {
    if (property.key != "origin" || (scene.scale == 1 && scene.up == UpAxis::z))
        return property.value;
    const std::optional<Vec3> origin = parse_vector(property.value);
    return origin ? to_text(map_point(*origin, scene)) : property.value;
}

void add_entity(JsonWriter& json, Index index, const Scene& scene, const Places& places) {
    const Entity& entity = scene.entities[index];
    json.open('{')
        .field("className", base_class(entity))
        .field("writtenClass", entity.class_name)
        .key("keys")
        .open('[');
    for (const Property& property : entity.properties)
        json.open('[').value(property.key).value(value_in_map(property, scene)).close();
    add_source(json.close().key("source"), entity.origin);
    json.field("isStatic", is_static(entity)).field("isWorld", entity.role == Role::world);
    json.field("isStart", std::ranges::count(scene.behaviour.starts, index, &PlayerStart::entity) > 0);
    add_place(json, places.of_entity(index));
    if (entity.record != none && scene.records[entity.record].entity == index) {
        const Record& record = scene.records[entity.record];
        json.key("record").open('{').field("number", entity.record).field("type", record.type);
        json.key("params").open('[').value(record.params[0]).value(record.params[1]).close().close();
    }
    json.close();
}

void add_budget(PageData& data, const lunx_level& level, const lunx::FrameBudget& budget, const Scene& scene) {
    JsonWriter& json = data.json;
    const auto add_cost = [&](const lunx::FrameCost& cost) {
        json.field("polygons", cost.polygons).field("vertices", cost.vertices);
    };
    json.key("budget").open('{').field("views", budget.views).field("within", budget.within).key("limit").open('{');
    add_cost(lunx::frame_limit);
    json.close().key("hotSpots").open('[');
    const std::span spots(budget.hot_spots.empty() ? budget.fullest : budget.hot_spots);
    for (const auto& [view, culprits] : spots.first(std::min(spots.size(), most_hot_spots))) {
        json.open('{').field("eye", map_point(view.eye, scene)).field("yaw", view.yaw).field("pitch", 0);
        add_cost(view.cost);
        json.key("culprits").open('[');
        for (const lunx::Culprit& culprit : culprits) {
            add_source(json.open('{').field("entity", culprit.entity).key("source"), culprit.origin);
            add_cost(culprit.cost);
            json.close();
        }
        json.close().close();
    }
    json.close();
    add_ds_level(data, level, scene);
    json.close();
}

void add_messages(JsonWriter& json, std::span<const Diagnostic> messages, const Places& places) {
    constexpr std::string_view severities[] = {"note", "warning", "error"};
    json.key("messages").open('[');
    for (const Diagnostic& message : messages) {
        json.open('{').field("severity", severities[static_cast<std::size_t>(message.severity)]);
        add_source(json.field("code", message.code).field("text", message.message).key("source"), message.origin);
        add_place(json, message.place ? Place{{*message.place, *message.place}} : places.of_source(message.origin));
        json.close();
    }
    json.close();
}

/// Without their folders, which are nobody's business when the page is sent on.
void add_file_names(JsonWriter& json, const Scene& scene, std::span<const Diagnostic> messages, WriteContext& context) {
    std::set<FileId> files;
    for (const Entity& entity : scene.entities)
        files.insert(entity.origin.file);
    for (const Brush& brush : scene.brushes)
        files.insert(brush.origin.file);
    for (const Polygon& polygon : scene.mesh.polygons)
        files.insert(polygon.origin.file);
    for (const Diagnostic& message : messages)
        files.insert(message.origin.file);
    json.key("files").open('{');
    for (const FileId file : files)
        json.field(concat(file), file_name_of(context.path_of(file)));
    json.close();
}

/// Everything that does not depend on the DS. It comes last, so that it has the DS's messages too.
void add_findings(JsonWriter& json, const Scene& scene, const Layers& layers, WriteContext& context) {
    const Places places(layers, scene);
    add_bearings(json, scene, layers);
    json.key("entities").open('[');
    for (Index i = 0; i < scene.entities.size(); ++i)
        add_entity(json, i, scene, places);
    json.close().key("brushes").open('[');
    for (const Brush& brush : scene.brushes)
        add_source(json, brush.origin);
    json.close();
    const std::vector<Diagnostic> messages = context.messages();
    add_messages(json, messages, places);
    add_file_names(json, scene, messages, context);
}

/// Turns the errors into warnings, since an error would leave the mapper without the page.
void report_leniently(std::span<const Diagnostic> messages, Context& context) {
    for (Diagnostic message : messages) {
        if (message.severity == Severity::error) {
            message.severity = Severity::warning;
            message.message = "no .lunx can be made: " + message.message;
        }
        context.report(std::move(message));
    }
}

}  // namespace

void write_page(const Scene& scene, WriteContext& context) {
    report_exposure(scene.light, "lunx", context);
    const lunx::DsOptions options = lunx::ds_options(context);
    const std::shared_ptr<const lunx::CompiledLevel> compiled = lunx::compiled_level(scene, context);
    report_leniently(compiled->messages, context);
    report_leniently(compiled->faults, context);

    PageData data;
    data.json.open('{').field("textureMemory", options.texture_memory);
    if (!compiled->file.empty()) {
        const std::shared_ptr<const lunx::FrameBudget> budget = lunx::frame_budget_of(*compiled, scene, context);
        lunx::report_frame_budget(*budget, scene, context);
        lunx::report_textures(compiled->textures, context);
        add_budget(data, lunx::opened(compiled->file), *budget, scene);
    }
    context.progress("page", 0);
    const Layers layers = layers_of(scene);
    add_meshes(data, layers, {add_materials(data, scene, *compiled, options), options.opacity}, scene);
    add_lightmaps(data, scene);
    add_findings(data.json, scene, layers, context);
    data.json.close();
    context.write(page_of(scene.name.empty() ? file_name_of(context.input().path) : scene.name, data));
}

}  // namespace levelc::html
