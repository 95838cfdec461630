#include "plugins/ds/compiler/report.hpp"

#include <levelc/entity.hpp>
#include <levelc/json.hpp>

namespace levelc::lunx {
namespace {

/// Messages name this many of anything, and the report has all.
constexpr std::size_t most_named = 3;

/// The viewer's own logic takes up to a tenth of a frame, so a view that leaves less than that misses the next one.
constexpr std::size_t too_many_cycles = frame_cycles * 9 / 10;

std::string size_text(ImageSize size) { return concat(size.width, 'x', size.height); }

double texels_kept(const TextureFit& texture) {
    return 1.0 * texture.size.width * texture.size.height / texture.source.width / texture.source.height;
}

std::string reduced_json(std::span<const TextureFit> reduced) {
    JsonWriter json;
    json.open('[');
    for (const TextureFit& texture : reduced) {
        json.open('{').field("name", texture.name).field("format", name_of(texture.format));
        json.key("source").open('[').value(texture.source.width).value(texture.source.height).close();
        json.key("stored").open('[').value(texture.size.width).value(texture.size.height).close().close();
    }
    return json.close().text();
}

/// Rounded down, so that only all views make 100%.
std::string percent_text(double share) { return concat(std::floor(1000 * share + 1e-9) / 10, '%'); }

std::string view_text(const CountedView& view, const Scene& scene) {
    return concat(counted(view.cost.polygons, "polygon", "polygons"), " and ", view.cost.vertices, " vertices at ",
                  to_text(whole_map_point(view.eye, scene)), " facing ", view.yaw);
}

void add_view_fields(JsonWriter& json, const CountedView& view, const Scene& scene) {
    json.field("position", whole_map_point(view.eye, scene)).field("yaw", view.yaw);
    json.field("polygons", view.cost.polygons).field("vertices", view.cost.vertices).field("cycles", view.cycles);
}

std::string view_json(const CountedView& view, const Scene& scene) {
    JsonWriter json;
    add_view_fields(json.open('{'), view, scene);
    return json.close().text();
}

std::string hot_spots_json(std::span<const HotSpot> spots, const Scene& scene) {
    JsonWriter json;
    json.open('[');
    for (const HotSpot& spot : spots) {
        add_view_fields(json.open('{'), spot.view, scene);
        json.key("costliest").open('[');
        for (const Culprit& culprit : spot.culprits) {
            json.open('{')
                .field("class", base_class(scene.entities[culprit.entity]))
                .field("line", culprit.origin.line);
            json.field("polygons", culprit.cost.polygons).field("vertices", culprit.cost.vertices).close();
        }
        json.close().close();
    }
    return json.close().text();
}

void note_hot_spot(const HotSpot& spot, const Scene& scene, Context& context) {
    std::string message = concat("the view has ", view_text(spot.view, scene));
    for (std::size_t i = 0; i < std::min(spot.culprits.size(), most_named); ++i) {
        const Culprit& culprit = spot.culprits[i];
        const Entity& entity = scene.entities[culprit.entity];
        append(message, i == 0 ? "; most vertices come from " : ", ",
               culprit.origin == entity.origin ? base_class(entity) : "a brush",
               culprit.origin.line > 0 ? concat(" on line ", culprit.origin.line) : "", " (", culprit.cost.vertices,
               ')');
    }
    const SourcePos origin = spot.culprits.empty() ? SourcePos{context.input().id} : spot.culprits[0].origin;
    context.report({Severity::note, origin, "hot-spot", message, whole_map_point(spot.view.eye, scene)});
}

void tell_of_overflow(const FrameBudget& budget, const Scene& scene, Context& context) {
    const std::string cure = budget.far_limit > 0 ? concat("block the sight lines, or set lunx.far=", budget.far_limit)
                                                  : "no far limit would help, so use fewer polygons there";
    context.report({Severity::warning,
                    {context.input().id},
                    "frame-budget",
                    concat("the search found ", counted(budget.hot_spots.size(), "hot spot", "hot spots"),
                           " with more in sight than the DS's ", frame_limit.polygons, " polygons and ",
                           frame_limit.vertices, " vertices, where the smallest things go missing; ", cure),
                    whole_map_point(budget.worst.eye, scene)});
    for (std::size_t i = 0; i < std::min(budget.hot_spots.size(), most_named); ++i)
        note_hot_spot(budget.hot_spots[i], scene, context);
}

void tell_of_reserve(const FrameBudget& budget, const Scene& scene, Context& context) {
    context.report({Severity::note,
                    {context.input().id},
                    "frame-reserve",
                    concat("the fullest view leaves ", percent_text(1 - fullness(budget.worst.cost)),
                           " of a frame for the game's own objects, which is less than lunx.reserve asks for"),
                    whole_map_point(budget.worst.eye, scene)});
}

void tell_of_slowness(const CountedView& view, const Scene& scene, Context& context) {
    context.report(
        {Severity::warning,
         {context.input().id},
         "frame-time",
         concat(
             "drawing the view with ", view_text(view, scene), " takes about ", 100 * view.cycles / frame_cycles,
             "% of a frame's time, so a game falls to 30 frames a second there; use fewer polygons, or set lunx.far"),
         whole_map_point(view.eye, scene)});
}

}  // namespace

std::string storage_text(ImageSize size, Format format) { return concat(size_text(size), ' ', name_of(format)); }

void report_textures(std::span<const TextureFit> textures, Context& context) {
    std::vector<TextureFit> reduced;
    std::ranges::copy_if(textures, std::back_inserter(reduced), &TextureFit::reduced);
    std::ranges::stable_sort(reduced, {}, texels_kept);
    const auto compressed = std::ranges::count(textures, Format::compressed, &TextureFit::format);
    context.measure("lunx.reduced_images", concat(reduced.size()));
    context.measure("lunx.reduced", reduced_json(reduced));
    context.measure("lunx.compressed_images", concat(compressed));
    if (!reduced.empty()) {
        context.summarize(concat("reduced ", reduced.size(), " of ", counted(textures.size(), "image", "images"),
                                 " (lunx.texture_memory)"));
        std::string message = "to fit video memory, ";
        for (std::size_t i = 0; i < std::min(reduced.size(), most_named); ++i)
            append(message, i > 0 ? ", " : "", excerpt(reduced[i].name), i > 0 ? " from " : " went from ",
                   size_text(reduced[i].source), " to ", storage_text(reduced[i].size, reduced[i].format));
        if (reduced.size() > most_named)
            append(message, " and ", reduced.size() - most_named, " more, which --report lists");
        context.note({context.input().id}, "reduced-images",
                     message + "; a `surfaces` rule can set a size or a priority");
    }
    if (compressed > 0)
        context.summarize(concat("compressed ", compressed, compressed == 1 ? " image" : " images"));
}

void report_frame_budget(const FrameBudget& budget, const Scene& scene, Context& context) {
    if (budget.views == 0)
        return;
    context.measure("frame_budget.views", concat(budget.views));
    context.measure("frame_budget.within", concat(budget.within));
    context.measure("frame_budget.worst", view_json(budget.worst, scene));
    context.measure("frame_budget.slowest", view_json(budget.slowest, scene));
    context.measure("frame_budget.reserve", concat(budget.reserve));
    context.measure("frame_budget.hot_spots", hot_spots_json(budget.hot_spots, scene));
    context.measure("frame_budget.far_limit", budget.far_limit > 0 ? concat(budget.far_limit) : "null");
    context.summarize(concat(percent_text(budget.within), " of random views fit a frame"));
    context.summarize(concat("the search found ", budget.hot_spots.empty()
                                                      ? "no overflow"
                                                      : counted(budget.hot_spots.size(), "hot spot", "hot spots")));
    context.summarize(concat("worst view: ", view_text(budget.worst, scene)));
    if (!budget.hot_spots.empty())
        tell_of_overflow(budget, scene, context);
    else if (fullness(budget.worst.cost) > 1 - budget.reserve)
        tell_of_reserve(budget, scene, context);
    if (budget.slowest.cycles > too_many_cycles)
        tell_of_slowness(budget.slowest, scene, context);
}

}  // namespace levelc::lunx
