#include "framework/passes/cover/network.hpp"

#include "framework/geometry/scratch.hpp"

#include <levelc/parallel.hpp>

namespace levelc::passes {
namespace {

/// Weighing a change takes time with the square of an edge's partners.
constexpr std::size_t most_partners_weighed = 256;

/// Whether another edge has the same two ends. Such a pair cannot crack, so mending leaves it alone.
bool is_closed(const Network& network, Index edge) {
    const Edge& own = network.edges[edge];
    const auto coincide = [](const Vec3& a, const Vec3& b) { return dot(a - b, a - b) < 1e-12; };
    return std::ranges::any_of(partners_of(network.seams, edge), [&](Index other) {
        return network.is_drawn[other] != 0 && coincide(own.from, network.edges[other].to) &&
               coincide(own.to, network.edges[other].from);
    });
}

/// The distinct ends of the edge's partners that lie within it.
Index count_junctions(const Network& network, Index edge) {
    const auto partners = partners_of(network.seams, edge);
    if (partners.empty() || network.is_drawn[edge] == 0 || is_closed(network, edge))
        return 0;
    const Edge& own = network.edges[edge];
    thread_local auto& found = geometry::scratch<std::vector<Vec3>>();
    found.clear();
    for (const Index partner : partners.first(std::min(partners.size(), most_partners_weighed))) {
        if (network.is_drawn[partner] == 0)
            continue;
        const Edge& other = network.edges[partner];
        const bool from_within = lies_within(own, other.from), to_within = lies_within(own, other.to);
        if (!(from_within || to_within) || !form_a_seam(own, other) || is_closed(network, partner))
            continue;
        for (const auto& [within, point] : {std::pair(from_within, other.from), std::pair(to_within, other.to)}) {
            const auto is_known = [&point](const Vec3& known) {
                return dot(known - point, known - point) < geometry::tolerance::seam * geometry::tolerance::seam;
            };
            if (within && std::ranges::none_of(found, is_known))
                found.push_back(point);
        }
    }
    return static_cast<Index>(found.size());
}

void list_edges(Network& network, Index region) {
    const auto& vertices = network.regions[region].outline.vertices;
    thread_local auto& number = geometry::scratch<std::vector<Index>>();
    number.clear();
    Index count = network.first_edges[region];
    for (const geometry::OutlineVertex& vertex : vertices)
        number.push_back(is_removed(vertex) ? none : count++);
    for (Index v = 0; v < vertices.size(); ++v) {
        if (number[v] == none)
            continue;
        const geometry::OutlineVertex& at = vertices[v];
        network.edges[number[v]] = {at.position, vertices[at.next].position, network.regions[region].model};
        network.links[number[v]] = {region, v, number[at.previous], number[at.next]};
        network.is_drawn[number[v]] = network.regions[region].is_drawn ? 1 : 0;
    }
}

}  // namespace

Network network_of(std::span<Region> regions, bool will_be_mended, unsigned jobs) {
    Network network{.regions = regions, .first_edges = {0}};
    for (const Region& region : regions) {
        const auto& vertices = region.outline.vertices;
        const auto removed = static_cast<std::size_t>(std::ranges::count_if(vertices, geometry::is_removed));
        network.first_edges.push_back(network.first_edges.back() + static_cast<Index>(vertices.size() - removed));
    }
    const std::size_t count = network.first_edges.back();
    network.edges.resize(count);
    network.links.resize(count);
    network.is_drawn.resize(count);
    network.junctions.resize(count);
    network.meets_solid.resize(count);
    parallel_for(regions.size(), jobs, 2048,
                 [&](std::size_t region) { list_edges(network, static_cast<Index>(region)); });
    network.seams = will_be_mended ? find_seams(network.edges, jobs) : Seams{.first = std::vector<Index>(count + 1)};
    parallel_for(count, jobs, 4096,
                 [&](std::size_t i) { network.junctions[i] = count_junctions(network, static_cast<Index>(i)); });
    return network;
}

bool has_junctions(const Network& network, Index edge) {
    const auto partners = partners_of(network.seams, edge);
    return network.is_drawn[edge] != 0 && partners.size() <= most_partners_weighed &&
           (network.junctions[edge] > 0 ||
            std::ranges::any_of(partners, [&](Index other) { return network.junctions[other] > 0; }));
}

void add_affected(const Network& network, Index edge, std::vector<Index>& affected) {
    const auto add = [&](Index each) {
        if (network.is_drawn[each] != 0 && std::ranges::find(affected, each) == affected.end())
            affected.push_back(each);
    };
    add(edge);
    for (const Index partner : partners_of(network.seams, edge))
        add(partner);
}

int junctions_saved(const Network& network, std::span<const Index> affected) {
    int saved = 0;
    for (const Index edge : affected)
        saved += static_cast<int>(network.junctions[edge]) - static_cast<int>(count_junctions(network, edge));
    return saved;
}

void recount(Network& network, std::span<const Index> affected) {
    for (const Index edge : affected)
        network.junctions[edge] = count_junctions(network, edge);
}

}  // namespace levelc::passes
