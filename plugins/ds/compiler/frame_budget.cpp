// Random views tell what share of a level fits a frame, but they miss a small place that does not. A frame's cost
// changes gradually with the eye, so the search goes on uphill: from each of the fullest views that are unlike each
// other, it tries ever smaller steps and turns, and keeps those that cost more. Many start, and the best go further.
//
// An eye only moves along a free line, so it stays in the space that it started in. Places and angles are whole
// numbers, so that a view is exactly the one that the mapper is told of. Each climb has its own seed, which keeps the
// result apart from the number of threads.
#include "plugins/ds/compiler/frame_budget.hpp"

#include "plugins/ds/compiler/fixed.hpp"

#include <levelc/entity.hpp>
#include <levelc/geometry/views.hpp>
#include <levelc/parallel.hpp>

#include <random>

namespace levelc::lunx {
namespace {

constexpr std::uint64_t report_seed = 1;
constexpr double hot_spot_radius = 384;  // map units
constexpr std::size_t most_culprits = 5;

/// What a sky and its haze may add to a frame once there is a far limit, which has them drawn always.
constexpr FrameCost sky_reserve{100, 350};

struct Search {
    const lunx_level& level;
    const Scene& scene;
    const FrameCounter& counter;
    const DsOptions& options;
    Box bounds;            // that no eye leaves
    double far_limit = 0;  // in map units; unless 0, it is tried in place of the file's
};

bool overflows(const CountedView& view) { return fullness(view.cost) > 1; }

void sort_fullest_first(std::vector<CountedView>& views) {
    std::ranges::stable_sort(views, std::greater(), [](const CountedView& view) { return fullness(view.cost); });
}

lunx_camera camera_at(const Search& search, const CountedView& view) {
    return lunx_look(&search.level, fixed_point(view.eye, {}), fixed_angle(view.yaw), 0);
}

CountedView with_frame(const CountedView& view, const Frame& frame) {
    return {view.eye, view.yaw, frame.cost, frame.cycles};
}

CountedView recounted(const Search& search, CountedView view) {
    if (search.far_limit == 0)
        return with_frame(view, search.counter.frame(camera_at(search, view)));
    view = with_frame(
        view, search.counter.frame(camera_at(search, view), fixed_length(search.far_limit * search.scene.scale)));
    const std::span surfaces(search.level.surfaces, search.level.table_counts[LUNX_SURFACES]);
    if (std::ranges::any_of(surfaces, [](const lunx_surface& surface) { return surface.sky.count > 0; }))
        view.cost = {view.cost.polygons + sky_reserve.polygons, view.cost.vertices + sky_reserve.vertices};
    return view;
}

void recount_all(const Search& search, std::vector<CountedView>& views) {
    parallel_for(views.size(), search.options.jobs, 64, [&](std::size_t i) { views[i] = recounted(search, views[i]); });
    sort_fullest_first(views);
}

/// Whether an eye can get from one point to the other, and still has room for the near plane there.
bool can_move(const Search& search, const Vec3& from, const Vec3& to) {
    if (!contains(search.bounds, to))
        return false;
    const std::uint32_t world = 0;
    const auto is_free = [&](const Box& box, const Vec3& move) {
        const lunx_box fixed = fixed_box(box, {});
        const lunx_hit hit =
            lunx_trace_among(&search.level, nullptr, &world, 1, &fixed, fixed_point(move, {}), LUNX_SOLID);
        return hit.brush == LUNX_NONE && hit.inside == 0;
    };
    const auto is_in_a_cell = [&](const Vec3& point) {
        return lunx_cell_at(&search.level, fixed_point(point, {})) != LUNX_NONE;
    };
    return is_free({from, from}, to - from) && is_free(padded({to, to}, 4 * search.scene.scale), {}) &&
           (is_in_a_cell(to) || !is_in_a_cell(from));
}

Vec3 on_whole_units(const Vec3& point, const Scene& scene) {
    return with_up(whole_map_point(point, scene), scene.up) * scene.scale;
}

/// The stride shrinks from `stride` map units, and the turn with it.
CountedView climb(const Search& search, CountedView view, std::size_t steps, double stride, std::uint32_t seed) {
    std::mt19937 random(seed);
    const auto around_zero = [&] { return static_cast<double>(random()) * 0x1p-31 - 1; };
    for (std::size_t step = 0; step < steps; ++step) {
        const double reach = stride * (1 - 0.9 * static_cast<double>(step) / static_cast<double>(steps));
        CountedView next{view.eye, std::fmod(view.yaw + std::round(around_zero() * reach / 8) + 360, 360)};
        // A step into a wall costs little to find out, so another is tried.
        for (int tries = 0; tries < 4 && next.eye == view.eye; ++tries) {
            const Vec3 move = Vec3{around_zero(), around_zero(), around_zero()} * (reach * search.scene.scale);
            if (const Vec3 eye = on_whole_units(view.eye + move, search.scene); can_move(search, view.eye, eye))
                next.eye = eye;
        }
        next = recounted(search, next);
        view = fullness(next.cost) >= fullness(view.cost) ? next : view;
    }
    return view;
}

/// Up to `most` views, in their order, of which no two are both within `distance` map units and within `turn` degrees.
std::vector<CountedView> unlike_views(const Search& search, std::span<const CountedView> views, std::size_t most,
                                      double distance, double turn) {
    std::vector<CountedView> kept;
    for (const CountedView& view : views) {
        const auto is_alike = [&](const CountedView& other) {
            return length(other.eye - view.eye) <= distance * search.scene.scale &&
                   std::abs(std::remainder(other.yaw - view.yaw, 360)) <= turn;
        };
        if (kept.size() < most && std::ranges::none_of(kept, is_alike))
            kept.push_back(view);
    }
    return kept;
}

/// Adds the peaks that it reaches to the views, which are and stay sorted.
void search_uphill(const Search& search, std::vector<CountedView>& views) {
    struct Round {
        std::size_t climbers, steps;
        double stride;
    };
    // Where frames are far too full, each takes long to count, and the exact peak matters little.
    const auto thrift = static_cast<std::size_t>(std::clamp(fullness(views.front().cost), 1.0, 8.0));
    for (const Round& round : {Round{48, 24, 256}, Round{16, 64, 160}, Round{6, 64, 48}}) {
        std::vector<CountedView> climbers = unlike_views(search, views, round.climbers, 192, 60);
        parallel_for(climbers.size(), search.options.jobs, 1, [&](std::size_t i) {
            climbers[i] = climb(search, climbers[i], round.steps / thrift, round.stride,
                                static_cast<std::uint32_t>(views.size() + i));
        });
        views.insert(views.end(), climbers.begin(), climbers.end());
        sort_fullest_first(views);
    }
}

std::vector<Culprit> culprits_of(const Search& search, const CountedView& view, std::span<const Index> face_sources) {
    const Scene& scene = search.scene;
    std::vector<Culprit> culprits(scene.entities.size() + scene.brushes.size());  // the brushes' follow the entities'
    for (const auto& [face, vertices, record] : search.counter.faces(camera_at(search, view))) {
        if (face_sources[face] == none && record == LUNX_NONE)
            continue;
        const Polygon of_mesh{.entity = record != LUNX_NONE ? scene.records[record].entity : 0};
        const Polygon& polygon = record != LUNX_NONE ? of_mesh : scene.mesh.polygons[face_sources[face]];
        const Index entity = polygon.prop != none ? scene.props[polygon.prop].entity : polygon.entity;
        const Role role = scene.entities[entity].role;
        const bool by_brush = (role == Role::world || role == Role::layer) && polygon.brush != none;
        Culprit& culprit = culprits[by_brush ? scene.entities.size() + polygon.brush : entity];
        culprit = {entity,
                   by_brush ? scene.brushes[polygon.brush].origin : scene.entities[entity].origin,
                   {culprit.cost.polygons + 1, culprit.cost.vertices + vertices}};
    }
    std::erase_if(culprits, [](const Culprit& culprit) { return culprit.entity == none; });
    std::ranges::stable_sort(culprits, std::greater(), [](const Culprit& culprit) { return culprit.cost.vertices; });
    return {culprits.begin(), culprits.begin() + static_cast<std::ptrdiff_t>(std::min(culprits.size(), most_culprits))};
}

/// The furthest limit, by bisection, at which a view that overflows under the search's would fit; 0 if none.
double limit_for(Search search, const CountedView& view) {
    double fitting = 0, too_far = search.far_limit;
    while (too_far - fitting > 8) {
        search.far_limit = (fitting + too_far) / 2;
        (overflows(recounted(search, view)) ? too_far : fitting) = search.far_limit;
    }
    return fitting;
}

/// Brings the limit in until the views fit, then climbs again, since under a limit other views are the worst.
double far_limit_for(Search search, std::vector<CountedView> views) {
    const double own = 1.0 * search.level.far_distance / search.level.header->unit;
    Box all = search.bounds;
    for (const CountedView& view : views)
        extend(all, view.eye);
    search.far_limit = own > 0 ? own : length(all.max - all.min) / search.scene.scale;
    for (int climbs = 0; overflows(views.front());) {
        // A little nearer than is needed, for the peaks that no climb has reached.
        search.far_limit = 16 * std::floor(0.96 * limit_for(search, views.front()) / 16);
        if (search.far_limit < nearest_far_limit)
            return 0;
        std::erase_if(views, [](const CountedView& view) { return fullness(view.cost) < 0.8; });
        recount_all(search, views);
        if (!overflows(views.front()) && climbs++ < 3)
            search_uphill(search, views);
    }
    return search.far_limit;
}

}  // namespace

Vec3 whole_map_point(const Vec3& point, const Scene& scene) {
    const Vec3 p = map_point(point, scene);
    return Vec3{std::round(p.x), std::round(p.y), std::round(p.z)} + Vec3{};  // the sum has no -0
}

FrameBudget measure_frame_budget(const lunx_level& level, std::span<const Index> face_sources, const Scene& scene,
                                 const DsOptions& options) {
    if (options.views == 0)
        return {};
    const ThreadPool threads;
    std::optional<FrameCounter> counter;
    std::vector<geometry::View> random_views;
    side_by_side(
        options.jobs, [&] { random_views = geometry::random_views(scene, options.views, report_seed); },
        [&] { counter.emplace(level); });
    const double reach = fixed_reach - 4 * scene.scale - 1;
    Search search{level, scene, *counter, options, geometry::mesh_bounds(scene.mesh)};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        search.bounds.min[axis] = std::max(search.bounds.min[axis], -reach);
        search.bounds.max[axis] = std::min(search.bounds.max[axis], reach);
    }
    std::vector<CountedView> views(random_views.size());
    parallel_for(views.size(), options.jobs, 64, [&](std::size_t i) {
        const auto [eye, yaw] = random_views[i];
        const Vec3 whole = on_whole_units(eye, scene);
        views[i] = {can_move(search, eye, whole) ? whole : eye, std::floor(yaw)};
    });
    recount_all(search, views);
    const auto count = static_cast<double>(views.size()),
               overflowing = static_cast<double>(std::ranges::count_if(views, overflows));
    search_uphill(search, views);

    const auto spots_among = [&](std::span<const CountedView> among, std::size_t most) {
        const std::vector<CountedView> apart = unlike_views(search, among, most, hot_spot_radius, 180);
        std::vector<HotSpot> spots(apart.size());
        parallel_for(spots.size(), options.jobs, 8,
                     [&](std::size_t i) { spots[i] = {apart[i], culprits_of(search, apart[i], face_sources)}; });
        return spots;
    };
    FrameBudget budget{.views = options.views,
                       .within = (count - overflowing) / count,
                       .reserve = options.reserve,
                       .worst = views.front(),
                       .slowest = std::ranges::max(views, {}, &CountedView::cycles)};
    if (!overflows(budget.worst)) {
        budget.fullest = spots_among(views, 8);
        return budget;
    }
    budget.hot_spots = spots_among({views.begin(), std::ranges::find_if_not(views, overflows)}, views.size());
    budget.far_limit = far_limit_for(search, std::move(views));
    return budget;
}

}  // namespace levelc::lunx
