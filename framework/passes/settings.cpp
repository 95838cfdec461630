#include "framework/passes/settings.hpp"

#include "framework/passes/pipeline.hpp"

#include <levelc/image.hpp>

namespace levelc::passes {
namespace {

SceneLoader scene_loader_of(Context& context) {
    return [&context](std::string_view path) {
        const std::optional<File> file = context.read_file(path);
        return file ? std::optional(context.read_scene(*file)) : std::nullopt;
    };
}

ModelFiles model_files_of(Context& context) {
    return {
        .read_file = [&context](std::string_view path) { return context.read_file(path); },
        .game_file = [&context](std::string_view path) { return context.game_file(path); },
        .read_scene = [&context](const File& file) { return context.read_scene(file); },
        .texture_facts = [&context](std::span<const std::string_view> names) { return context.texture_facts(names); }};
}

LightFiles light_files_of(Context& context) {
    const auto beside_level = [&context](std::string_view pattern) {
        const std::string_view level = context.input().path;
        const std::string name =
            pattern.starts_with('*') ? concat(stem_of(level), pattern.substr(1)) : std::string(pattern);
        const std::optional<File> file = context.read_file(concat(folder_of(level), name));
        return file ? file : context.game_file(name);
    };
    const auto palette = [&context, beside_level] {
        if (const std::string& named = context.text("textures.palette"); !named.empty())
            return context.read_file(named);
        const std::optional<File> file = beside_level("palette.lmp");
        return file ? file : beside_level("gfx/palette.lmp");
    };
    return {beside_level, palette};
}

ImageLookup image_lookup_of(Context& context) {
    return {
        .size = [&context](std::string_view name) { return context.image_size(name); },
        .reduced = [&context](std::string_view name, std::uint32_t side) { return context.reduced_image(name, side); },
        .encoded = [&context](std::string_view name) { return context.encoded_image(name); },
        .with_pixels = [&context](const ImageLookup::Shared& image) { return with_pixels(image, context); },
        .facts = [&context](std::span<const std::string_view> names) { return context.texture_facts(names); },
        .expect = [&context](std::span<const std::string_view> names,
                             std::uint32_t side) { context.expect_images(names, side); }};
}

/// Light bounces off the pixels and shines through their holes.
ImageForm image_form_of(const Needs& needs) {
    return {.png = needs.png_suffices && !needs.light,
            .jpeg = needs.target.takes_jpeg && !needs.light,
            .longest_side = needs.target.longest_image_side};
}

}  // namespace

std::span<const Option> options() {
    static const std::vector<Option> all = [] {
        std::vector<Option> joined;
        for (const auto keys : {material_keys(), brush_keys(), cover_keys(), mesh_keys(), entity_keys(),
                                game::rule_keys(), prop_keys(), cell_keys(), light_keys()})
            joined.insert(joined.end(), keys.begin(), keys.end());
        return joined;
    }();
    return all;
}

std::optional<Needs> joint_needs(Needs a, Needs b, Context& context) {
    if (a == b)
        return a;
    // An inspection has debug meshes of its own, and forgives a leak.
    const BrushOptions brushes = brush_options(context);
    if (a.inspection != b.inspection && (brushes.show_tools || brushes.show_removed || brushes.require_seal))
        return std::nullopt;
    for (bool Needs::* kept_besides : {&Needs::inspection, &Needs::behaviour})
        a.*kept_besides = b.*kept_besides = a.*kept_besides || b.*kept_besides;
    return a == b && needs_mesh(a) ? std::optional(a) : std::nullopt;
}

Settings settings_of(const Needs& needs, Context& context) {
    Settings settings{.needs = needs,
                      .rules = game::rules_of(context, needs.behaviour || needs.light || needs.target.takes_maps),
                      .entities = entity_options(context),
                      .props = prop_options(context),
                      .materials = material_options(context),
                      .brushes = brush_options(context),
                      .cover = cover_options(context),
                      .mesh = mesh_options(context),
                      .cells = cell_options(context),
                      .light = light_options(needs.target, context),
                      .load_scene = scene_loader_of(context),
                      .model_files = model_files_of(context),
                      .light_files = light_files_of(context),
                      .images = image_lookup_of(context),
                      .image_form = image_form_of(needs)};
    settings.mesh.grid = std::max(settings.mesh.grid, needs.grid);
    settings.cover.tuck = !needs.target.snaps_to_pixels && grid_in_map_units(settings.mesh) < least_tuck_depth;
    settings.light.shows_own_light = needs.inspection;
    settings.brushes.inspection = needs.inspection;
    settings.brushes.require_seal = settings.brushes.require_seal && !needs.inspection;
    return settings;
}

Run start_run(Context& context) {
    return {.diagnostics = context,
            .input = {context.input().id},
            .jobs = context.jobs(),
            .progress = [&context](std::string_view step, double fraction) { context.progress(step, fraction); },
            .write_evidence = [&context](
                                  std::string_view extension,
                                  std::string bytes) { return context.write_evidence(extension, std::move(bytes)); }};
}

}  // namespace levelc::passes
