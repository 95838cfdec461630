#include "framework/geometry/ray_packet.hpp"

#include <levelc/contract.hpp>

namespace levelc::geometry {
namespace {

RaySet first_rays(std::size_t count) {
    LEVELC_ASSERT(count <= most_rays_in_a_packet);
    return static_cast<RaySet>((std::uint64_t{1} << count) - 1);
}

RayHit on_polygon(const TargetHit& hit, const RayTree& tree) {
    return hit.polygon != none ? RayHit{hit.distance, tree.polygons[hit.polygon]} : RayHit{};
}

bool hits_anything(const RayTree& tree, const Ray& ray) {
    return with_widest_registers([&]<class Cpu>(Cpu) { return walk_ray<true, Cpu>(tree, ray).polygon != none; });
}

}  // namespace

RayCaster::RayCaster(std::span<const Polygon> polygons, const std::function<bool(const Polygon&)>& stops_rays) {
    if (RayTree tree = build_ray_tree(polygons, stops_rays); !tree.nodes.empty())
        tree_ = std::make_shared<const RayTree>(std::move(tree));
}

std::optional<RayHit> RayCaster::first_hit(const Vec3& from, const Vec3& direction, double limit) const {
    const Ray ray{from, direction, limit};
    RayHit hit;
    first_hits({&ray, 1}, {&hit, 1});
    return hit.polygon != none ? std::optional(hit) : std::nullopt;
}

bool RayCaster::is_blocked(const Vec3& from, const Vec3& to) const {
    return tree_ && hits_anything(*tree_, {from, to - from, 1});
}

void RayCaster::first_hits(std::span<const Ray> rays, std::span<RayHit> hits) const {
    LEVELC_ASSERT(rays.size() == hits.size());
    if (!tree_) {
        std::ranges::fill(hits, RayHit{});
        return;
    }
    with_widest_registers([&]<class Cpu>(Cpu) {
        for (std::size_t i = 0; i < rays.size(); ++i)
            hits[i] = on_polygon(walk_ray<false, Cpu>(*tree_, rays[i]), *tree_);
    });
}

void RayCaster::first_hits_of_packet(std::span<const Ray> packet, std::span<RayHit> hits) const {
    LEVELC_ASSERT(packet.size() == hits.size());
    if (!tree_ || packet.size() < 2)
        return first_hits(packet, hits);
    const RaySet all = first_rays(packet.size());
    for (std::size_t i = 0; i < packet.size(); ++i)
        hits[i] = {packet[i].limit};
    const auto keep_nearest = [&](Index target, RaySet hitting, std::span<const double> distances) {
        each_lane(hitting, [&](std::size_t i) { take_if_nearer(hits[i], {distances[i], target}); });
        return all;
    };
    with_widest_registers([&]<class Cpu>(Cpu) { walk_packet<Cpu>(*tree_, packet, all, keep_nearest); });
    for (RayHit& hit : hits)
        hit = on_polygon(hit, *tree_);
}

RaySet RayCaster::blocked_in_packet(std::span<const Ray> packet, RaySet among) const {
    among &= first_rays(packet.size());
    if (!tree_ || among == 0)
        return 0;
    if (std::has_single_bit(among))
        return hits_anything(*tree_, packet[std::countr_zero(among)]) ? among : 0;
    RaySet open = among;
    const auto drop_blocked = [&](Index /*target*/, RaySet hitting, std::span<const double>) {
        return open &= ~hitting;
    };
    with_widest_registers([&]<class Cpu>(Cpu) { walk_packet<Cpu>(*tree_, packet, among, drop_blocked); });
    return among & ~open;
}

}  // namespace levelc::geometry
