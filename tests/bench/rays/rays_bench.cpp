// bench_rays PREFIX LEVEL TEXTURES RUNS casts a level's shadow rays and bounce rays with levelc's ray caster and with
// Embree, on one thread. For each kind it prints a line: the name, the number of rays, and the best milliseconds of
// levelc and of Embree. Embree's are those of single rays or of packets, whichever is faster.
#include "framework/game/lamps.hpp"
#include "framework/passes/light/surroundings.hpp"
#include "framework/passes/mesh/outline.hpp"

#include <levelc/convert.hpp>
#include <levelc/geometry/views.hpp>
#include <levelc/native.hpp>

#include <embree3/rtcore.h>

#include <chrono>
#include <iostream>

namespace levelc::passes {
namespace {

using geometry::Ray;

/// What the light stage would hand to the caster in one call.
using Batches = std::vector<std::vector<Ray>>;

struct Workload {
    std::vector<Polygon> walls{};
    Batches shadow{}, bounce{};
};

/// A packet for each lamp in sight that gives the tile's samples any light.
void add_shadow_rays(const Scene& scene, Index cell, const Lattice& lattice, Tile tile, Batches& batches) {
    for (const Lamp& lamp : scene.behaviour.lamps) {
        const Index own = geometry::cell_at(scene.cell_tree, lamp.position);
        if (height_above(lattice.plane, lamp.position) <= 0 ||
            (own != none && cell != none && !std::ranges::binary_search(scene.cells[own].visible, cell)))
            continue;
        std::vector<Ray> packet;
        for (const Index i : tile) {
            const Vec3 start = lattice.samples[i].position + lattice.plane.normal * ray_lift,
                       way = lamp.position - start;
            if (lattice.samples[i].area > 0 && game::strength_at(lamp, length(way)) >= 1)
                packet.push_back({start, way - normalized(way) * ray_lift, 1});
        }
        if (!packet.empty())
            batches.push_back(std::move(packet));
    }
}

Workload workload_of(const Scene& scene) {
    constexpr double step = 64.0 / 3;  // as under the default light.spacing
    const Walls walls(scene);
    Workload work;
    Fan fan;
    for (const Polygon& polygon : scene.mesh.polygons) {
        if (polygon.cell != none && polygon.drawn && (polygon.look == Look::opaque || polygon.look == Look::sky))
            work.walls.push_back(polygon);
        if (!takes_light(scene, polygon))
            continue;
        Lattice lattice = lay_lattice(outline_of(polygon), polygon.normal, step);
        avoid_walls(lattice, walls);
        each_tile(lattice, [&](Tile tile) {
            add_shadow_rays(scene, polygon.cell, lattice, tile, work.shadow);
            spread_rays(lattice, tile, Box::far, fan);
            work.bounce.push_back(fan.rays);
        });
    }
    return work;
}

class Embree {
public:
    explicit Embree(std::span<const Polygon> polygons) {
        std::vector<float> corners;
        for (const Polygon& polygon : polygons)
            for (std::size_t k = 2; k < polygon.corners.size(); ++k)
                for (const std::size_t corner : {std::size_t{0}, k - 1, k})
                    for (std::size_t axis = 0; axis < 3; ++axis)
                        corners.push_back(static_cast<float>(polygon.corners[corner].position[axis]));
        RTCGeometry mesh = rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_TRIANGLE);
        const auto buffer = [&](RTCBufferType type, RTCFormat format, std::size_t count) {
            return rtcSetNewGeometryBuffer(mesh, type, 0, format, 12, count);
        };
        std::ranges::copy(corners,
                          static_cast<float*>(buffer(RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, corners.size() / 3)));
        auto* const indices =
            static_cast<unsigned*>(buffer(RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, corners.size() / 9));
        for (unsigned i = 0; i < corners.size() / 3; ++i)
            indices[i] = i;
        rtcCommitGeometry(mesh);
        rtcAttachGeometry(scene_, mesh);
        rtcReleaseGeometry(mesh);
        rtcSetSceneBuildQuality(scene_, RTC_BUILD_QUALITY_HIGH);
        rtcCommitScene(scene_);
        rtcInitIntersectContext(&context_);
    }
    ~Embree() {
        rtcReleaseScene(scene_);
        rtcReleaseDevice(device_);
    }
    Embree(const Embree&) = delete;
    Embree& operator=(const Embree&) = delete;

    /// Both return how many rays hit anything.
    std::size_t cast_singly(std::span<const Ray> rays, bool any_will_do) {
        std::size_t hits = 0;
        for (const Ray& ray : rays) {
            RTCRayHit query = query_for(ray);
            if (any_will_do)
                rtcOccluded1(scene_, &context_, &query.ray);
            else
                rtcIntersect1(scene_, &context_, &query);
            hits += query.ray.tfar < static_cast<float>(ray.limit) ? 1 : 0;
        }
        return hits;
    }

    std::size_t cast_in_packets(std::span<const Ray> rays, bool any_will_do) {
        std::size_t hits = 0;
        for (std::size_t first = 0; first < rays.size(); first += 8) {
            const std::span some = rays.subspan(first, std::min<std::size_t>(8, rays.size() - first));
            alignas(32) std::array<int, 8> is_used{};
            RTCRayHit8 query{};
            for (std::size_t i = 0; i < some.size(); ++i) {
                is_used[i] = -1;
                put(query, i, query_for(some[i]).ray);
            }
            if (any_will_do)
                rtcOccluded8(is_used.data(), scene_, &context_, &query.ray);
            else
                rtcIntersect8(is_used.data(), scene_, &context_, &query);
            for (std::size_t i = 0; i < some.size(); ++i)
                hits += query.ray.tfar[i] < static_cast<float>(some[i].limit) ? 1 : 0;
        }
        return hits;
    }

private:
    static RTCRayHit query_for(const Ray& ray) {
        const auto narrow = [](double value) { return static_cast<float>(value); };
        RTCRayHit query{};
        query.ray = {narrow(ray.from.x),
                     narrow(ray.from.y),
                     narrow(ray.from.z),
                     0,
                     narrow(ray.direction.x),
                     narrow(ray.direction.y),
                     narrow(ray.direction.z),
                     0,
                     narrow(ray.limit),
                     ~0U,
                     0,
                     0};
        query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
        return query;
    }

    static void put(RTCRayHit8& query, std::size_t i, const RTCRay& ray) {
        query.ray.org_x[i] = ray.org_x;
        query.ray.org_y[i] = ray.org_y;
        query.ray.org_z[i] = ray.org_z;
        query.ray.dir_x[i] = ray.dir_x;
        query.ray.dir_y[i] = ray.dir_y;
        query.ray.dir_z[i] = ray.dir_z;
        query.ray.tfar[i] = ray.tfar;
        query.ray.mask[i] = ray.mask;
        query.hit.geomID[i] = RTC_INVALID_GEOMETRY_ID;
    }

    RTCDevice device_ = rtcNewDevice("threads=1");
    RTCScene scene_ = rtcNewScene(device_);
    RTCIntersectContext context_{};
};

struct Timing {
    double milliseconds = Box::far;
    std::size_t hits = 0;
};

template <class Cast>
void time_once(const Batches& batches, Timing& best, const Cast& cast) {
    const auto start = std::chrono::steady_clock::now();
    best.hits = 0;
    for (const std::vector<Ray>& rays : batches)
        best.hits += cast(rays);
    const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
    best.milliseconds = std::min(best.milliseconds, taken.count());
}

/// Returns whether the two casters agree. Embree works in single precision, so a few rays that graze an edge may
/// differ.
bool race(std::string_view name, const Batches& batches, std::span<const Polygon> walls, int runs) {
    const bool any_will_do = name == "shadow";
    const geometry::RayCaster caster(walls, [](const Polygon&) { return true; });
    Embree embree(walls);
    std::vector<geometry::RayHit> hits;
    const auto cast_ours = [&](std::span<const Ray> rays) -> std::size_t {
        if (any_will_do)
            return std::popcount(caster.blocked_in_packet(rays));
        hits.resize(rays.size());
        caster.first_hits(rays, hits);
        return hits.size() - std::ranges::count(hits, none, &geometry::RayHit::polygon);
    };
    Timing ours, singly, in_packets;
    for (int run = 0; run < runs; ++run) {
        time_once(batches, ours, cast_ours);
        time_once(batches, singly, [&](std::span<const Ray> rays) { return embree.cast_singly(rays, any_will_do); });
        time_once(batches, in_packets,
                  [&](std::span<const Ray> rays) { return embree.cast_in_packets(rays, any_will_do); });
    }
    std::size_t count = 0;
    for (const std::vector<Ray>& rays : batches)
        count += rays.size();
    std::cout << name << ' ' << count << ' ' << ours.milliseconds << ' '
              << std::min(singly.milliseconds, in_packets.milliseconds) << '\n';
    const std::size_t difference = std::max(ours.hits, singly.hits) - std::min(ours.hits, singly.hits);
    if (difference > count / 1000)
        std::cerr << ours.hits << " of the " << name << " rays hit something, and " << singly.hits << " in Embree\n";
    return difference <= count / 1000;
}

int run_benchmark(std::span<char*> arguments) {
    Registry registry(native_module_loader());
    registry.add_installation(arguments[1]);
    const Request request{.profile = {.settings = {"light.max_cuts=0", "light.bounce=false", "light.dirt=false"},
                                      .texture_paths = {arguments[3]}}};
    const Result result = prepare({arguments[2]}, {.polygons = true, .hulls = true, .cells = true, .light = true},
                                  request, disk_file_system(), registry);
    if (result.status != Status::success) {
        for (const Message& message : result.messages)
            std::cerr << message_line(message) << '\n';
        return 1;
    }
    const Workload work = workload_of(result.scenes[0]);
    const int runs = std::stoi(arguments[4]);
    return race("shadow", work.shadow, work.walls, runs) && race("bounce", work.bounce, work.walls, runs) ? 0 : 1;
}

}  // namespace
}  // namespace levelc::passes

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
    return argc == 5 ? levelc::passes::run_benchmark({argv, 5}) : 2;
}
