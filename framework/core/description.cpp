#include "framework/core/description.hpp"

#include "framework/core/messages.hpp"
#include "framework/game/options.hpp"
#include "framework/passes/materials/classify.hpp"

#include <levelc/entity.hpp>

namespace levelc::core {
namespace {

std::size_t triangle_count(const Mesh& mesh) {
    if (!mesh.triangles.empty())
        return mesh.triangles.size();
    std::size_t count = 0;
    for (const Polygon& polygon : mesh.polygons)
        count += polygon.corners.size() - 2;
    return count;
}

/// One name a line, in alphabetical order, each after how often it occurs.
void append_tally(std::string& text, const std::map<std::string_view, std::size_t>& tally) {
    constexpr std::size_t column = 10;
    for (const auto& [name, count] : tally) {
        const std::string number = concat(count);
        append(text, std::string(column - std::min(column, number.size()), ' '), number, "  ", printable(name), '\n');
    }
}

void append_entities(std::string& text, const Scene& scene) {
    std::map<std::string_view, std::size_t> classes;
    for (const Entity& entity : scene.entities)
        ++classes[entity.class_name.empty() ? std::string_view("(no class)") : entity.class_name];
    append(text, "  entities: ", scene.entities.size(), '\n');
    append_tally(text, classes);
}

void append_geometry(std::string& text, const Scene& scene) {
    std::map<std::string_view, std::size_t> uses;
    for (const Material& material : scene.materials)
        uses[material.name];
    std::size_t faces = 0;
    for (const Brush& brush : scene.brushes) {
        faces += brush.faces.size();
        for (const BrushFace& face : brush.faces)
            ++uses[scene.materials[face.material].name];
    }
    Box bounds;
    for (const Polygon& polygon : scene.mesh.polygons) {
        ++uses[scene.materials[polygon.material].name];
        for (const Corner& corner : polygon.corners)
            extend(bounds, corner.position);
    }

    if (!scene.brushes.empty())
        append(text, "  brushes: ", scene.brushes.size(), "\n  brush faces: ", faces, '\n');
    if (!scene.mesh.polygons.empty())
        append(text, "  polygons: ", scene.mesh.polygons.size(), "\n  triangles: ", triangle_count(scene.mesh),
               "\n  polygon bounds: ", to_text(bounds.min), " to ", to_text(bounds.max), '\n');
    if (!uses.empty())
        append(text, "  textures: ", uses.size(), '\n');
    append_tally(text, uses);
}

/// Only what differs from a wall.
std::string surface_in_words(const Material& material) {
    constexpr std::array contents{"solid", "liquid", "clip", "trigger", "origin", "empty"};
    constexpr std::array looks{"", ", cut-out", ", translucent", ", sky"};
    const Surface& surface = material.surface;
    std::string words = contents[static_cast<std::size_t>(surface.contents)];
    words += surface.drawn ? looks[static_cast<std::size_t>(surface.look)] : ", not drawn";
    if (material.opacity < 1)
        append(words, " at ", material.opacity);
    if (surface.contents == Contents::solid)
        append(words, surface.hides ? "" : ", hides nothing", surface.seals ? "" : ", does not seal",
               surface.collides ? "" : ", does not collide");
    return words + (material.two_sided ? ", two-sided" : "");
}

/// `scene` is a copy, since the conversion classes its own after the plugins' passes have run.
void append_surfaces(std::string& text, Scene scene, Context& context) {
    scene.behaviour.family = game::family_of(scene, game::rules_of(context, false).choice);
    passes::MaterialOptions options = passes::material_options(context);
    options.shift_by_image = false;  // no mesh is made, so no image need be measured
    const passes::Classification classes =
        classify(scene, options, passes::entity_options(context),
                 {.facts = [&](std::span<const std::string_view> names) { return context.texture_facts(names); }});
    std::map<std::string_view, std::string> verdicts;
    for (const Material& material : scene.materials)
        verdicts.emplace(material.name, material.classed_by.empty()
                                            ? "solid; no rule changes it"
                                            : concat(surface_in_words(material), "; by ", material.classed_by));
    append(text, "  surfaces, by the rules for ", classes.family.empty() ? "any game" : printable(classes.family),
           ":\n");
    for (const auto& [name, verdict] : verdicts)
        append(text, "    ", printable(name), ": ", printable(verdict), '\n');
}

}  // namespace

std::vector<Count> counts_of(const Scene& scene, const Needs& needs) {
    std::size_t triangles = scene.mesh.triangles.size();
    if (needs.shared_props)  // they are not in the mesh, and the output shows them all the same
        for (const PlacedModel& prop : scene.props)
            triangles += scene.models[prop.model].triangles.size();
    if (needs.triangles)
        return {{"triangles", triangles}, {"textures", scene.texture_count}, {"entities", scene.records.size()}};
    if (needs.polygons)
        return {{"polygons", scene.mesh.polygons.size()},
                {"textures", scene.texture_count},
                {"entities", scene.records.size()}};
    std::vector<Count> counts = {{"brushes", scene.brushes.size()},
                                 {"polygons", scene.mesh.polygons.size()},
                                 {"entities", scene.entities.size()},
                                 {"definitions", scene.definitions.size()}};
    std::erase_if(counts, [](const Count& count) { return count.second == 0; });
    return counts;
}

std::string describe(const Scene& scene, std::string_view input, std::string_view format, std::string_view reader_lines,
                     Context& context) {
    std::string text = concat(printable(input), scene.name.empty() ? "" : ": ", printable(scene.name), '\n');
    append(text, "  format: ", format, '\n');
    if (!scene.entities.empty())
        append_entities(text, scene);
    append_geometry(text, scene);
    if (scene.kind == "level" && !scene.materials.empty())
        append_surfaces(text, scene, context);
    if (!scene.definitions.empty())
        append(text, "  definitions: ", scene.definitions.size(), '\n');
    for (const std::string& source : scene.image_sources)
        append(text, "  texture source: ", printable(source), '\n');
    for (const std::string_view line : split(reader_lines, "\n"))
        append(text, "  ", printable(line), '\n');
    return text;
}

}  // namespace levelc::core
