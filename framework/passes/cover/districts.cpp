#include "framework/passes/cover/districts.hpp"

#include <levelc/contract.hpp>
#include <levelc/geometry/plane.hpp>

#include <bit>

namespace levelc::passes {
namespace {

/// Smaller districts have more border, which one thread does alone.
constexpr std::size_t least_edges_in_a_district = 8192, most_districts = 32;

/// The regions of one brush.
struct Site {
    Vec3 place;
    Index first, end;
};

std::vector<Site> sites_of(const Network& network, std::span<const Index> brushes) {
    std::vector<Site> sites;
    for (Index first = 0, end = 0; first < brushes.size(); first = end) {
        while (end < brushes.size() && brushes[end] == brushes[first])
            ++end;
        if (network.first_edges[first] < network.first_edges[end])
            sites.push_back({network.edges[network.first_edges[first]].from, first, end});
    }
    return sites;
}

/// Halves the sites across their longest side until there are `count` districts, numbered from `first`.
void assign_sites(std::span<Site> sites, std::size_t first, std::size_t count, std::vector<District>& of_region) {
    if (count == 1 || sites.empty()) {
        for (const Site& site : sites)
            std::fill(of_region.begin() + site.first, of_region.begin() + site.end, static_cast<District>(first));
        return;
    }
    Box bounds;
    for (const Site& site : sites)
        extend(bounds, site.place);
    const std::size_t axis = geometry::major_axis(bounds.max - bounds.min), half = sites.size() / 2;
    std::ranges::nth_element(sites, sites.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [axis](const Site& site) { return std::pair(site.place[axis], site.first); });
    assign_sites(sites.first(half), first, count / 2, of_region);
    assign_sites(sites.subspan(half), first + count / 2, count / 2, of_region);
}

std::vector<char> inner_edges(const Seams& seams, std::span<const District> of_edge) {
    std::vector<char> is_inner(of_edge.size(), 1);
    std::vector<Index> border;
    for (Index edge = 0; edge < of_edge.size(); ++edge)
        for (const Index partner : partners_of(seams, edge))
            if (of_edge[partner] != of_edge[edge] && std::exchange(is_inner[edge], 0) != 0)
                border.push_back(edge);
    for (std::size_t next = 0; next < border.size(); ++next)
        for (const Index partner : partners_of(seams, border[next]))
            if (std::exchange(is_inner[partner], 0) != 0)
                border.push_back(partner);
    return is_inner;
}

}  // namespace

Districts districts_of(const Network& network, std::span<const Index> brushes) {
    LEVELC_ASSERT(brushes.size() == network.regions.size() && std::ranges::is_sorted(brushes));
    const std::size_t wanted = network.edges.size() / least_edges_in_a_district;
    Districts districts{.count = std::bit_floor(std::clamp<std::size_t>(wanted, 1, most_districts)),
                        .of_region = std::vector<District>(brushes.size())};
    std::vector<Site> sites = sites_of(network, brushes);
    assign_sites(sites, 0, districts.count, districts.of_region);
    for (Index region = 0; region < brushes.size(); ++region)
        districts.of_edge.resize(network.first_edges[region + 1], districts.of_region[region]);
    districts.is_inner = inner_edges(network.seams, districts.of_edge);
    return districts;
}

}  // namespace levelc::passes
