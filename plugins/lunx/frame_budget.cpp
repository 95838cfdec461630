#include "plugins/lunx/frame_budget.hpp"

#include "formats/lunx/frame.hpp"
#include "plugins/lunx/fixed.hpp"

#include <levelc/entity.hpp>
#include <levelc/geometry/views.hpp>
#include <levelc/json.hpp>
#include <levelc/parallel.hpp>

namespace levelc::lunx {
namespace {

constexpr std::uint64_t report_seed = 1;

/// Above 1, the frame loses polygons.
double fullness(const FrameCost& cost) {
    return std::max(static_cast<double>(cost.polygons) / frame_limit.polygons,
                    static_cast<double>(cost.vertices) / frame_limit.vertices);
}

/// Where the mapper finds it in the editor.
Vec3 in_map_space(const Vec3& point, const Scene& scene) {
    const Vec3 p = (scene.up == UpAxis::y ? Vec3{point.x, -point.z, point.y} : point) / scene.scale;
    return {std::round(p.x), std::round(p.y), std::round(p.z)};
}

}  // namespace

void report_frame_budget(const lunx_level& level, const Scene& scene, Context& context) {
    const auto count = static_cast<std::size_t>(context.integer("lunx.views"));
    if (count == 0)
        return;
    context.progress("frame budget", 0);
    const std::vector<geometry::View> views = geometry::random_views(scene, count, report_seed);
    const FrameCounter counter(level);
    std::vector<FrameCost> costs(count);
    parallel_for(count, context.jobs(), 64, [&](std::size_t i) {
        costs[i] = counter.cost(lunx_look(&level, fixed_point(views[i].eye, {}), fixed_angle(views[i].yaw), 0));
    });
    context.progress("frame budget", 1);

    const auto fitting = std::ranges::count_if(costs, [](const FrameCost& cost) { return fullness(cost) <= 1; });
    const auto worst = std::ranges::max_element(costs, {}, fullness);
    const geometry::View& view = views[static_cast<std::size_t>(worst - costs.begin())];
    const Vec3 position = in_map_space(view.eye, scene);
    const double yaw = std::floor(view.yaw),
                 per_mille = std::floor(1000 * static_cast<double>(fitting) / static_cast<double>(count));

    JsonWriter json;
    json.open('{').field("position", position).field("yaw", yaw);
    json.field("polygons", worst->polygons).field("vertices", worst->vertices).close();
    context.measure("frame_budget.views", concat(count));
    context.measure("frame_budget.within", concat(static_cast<double>(fitting) / static_cast<double>(count)));
    context.measure("frame_budget.worst", json.text());
    context.summarize(concat(per_mille / 10, "% of views are within ", frame_limit.polygons, " polygons and ",
                             frame_limit.vertices, " vertices (the worst has ", worst->polygons, " and ",
                             worst->vertices, ", at ", to_text(position), " facing ", yaw, ")"));
}

}  // namespace levelc::lunx
