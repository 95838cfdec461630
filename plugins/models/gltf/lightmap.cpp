// Each island's box, with a texel of margin all round, is set on a shelf: the tallest first, left to right, and a new
// shelf when one is full. Boxes cannot overlap, so islands cannot.
//
//     +------+----+---+-+      All islands have the same texels for each unit, but for the sky, which takes no
//     |      |    +---+ |      light. The greatest density at which they fit is found by bisection.
//     +---+--++--++-+---+
//     +---+---+--+--+
#include "plugins/models/gltf/lightmap.hpp"

#include "plugins/models/gltf/islands.hpp"

#include <optional>

namespace levelc::gltf {
namespace {

constexpr double margin = 1;  // in texels
constexpr double sky_share = 1.0 / 16;

double share_of(const Island& island) { return island.faces.front()->polygon->look == Look::sky ? sky_share : 1; }

/// The low corner of each island, in texels; nothing if they do not fit. The islands are sorted by falling height.
std::optional<std::vector<Vec2>> shelve(std::span<const Island> islands, double density, double side) {
    std::vector<Vec2> places;
    places.reserve(islands.size());
    Vec2 next;
    double shelf_height = 0;
    for (const Island& island : islands) {
        const Vec2 size = island.size * (density * share_of(island));
        const Vec2 box{std::floor(size.x) + 1 + 2 * margin, std::floor(size.y) + 1 + 2 * margin};
        if (next.x + box.x > side)
            next = {0, next.y + std::exchange(shelf_height, 0)};
        if (box.x > side || next.y + box.y > side)
            return std::nullopt;
        places.push_back(next + Vec2{margin, margin});
        next.x += box.x;
        shelf_height = std::max(shelf_height, box.y);
    }
    return places;
}

}  // namespace

std::vector<Vec2> lightmap_uvs(const model::Model& model, double scale, double side) {
    std::vector<Vec2> uvs(model.normals.size());
    std::vector<Island> islands;
    for (const auto* objects : {&model.objects, &model.shapes})
        for (const model::Object& object : *objects)
            add_islands(object, scale, islands, uvs);
    std::ranges::stable_sort(islands, {}, [](const Island& island) { return -island.size.y * share_of(island); });

    constexpr double least_texels_for_an_island = 32;  // the margins take 9, and leave too little of fewer
    while (side * side < least_texels_for_an_island * static_cast<double>(islands.size()))
        side *= 2;
    double widest = scale;
    for (const Island& island : islands)
        widest = std::max(widest, island.size.x * share_of(island));
    double density = 0, too_dense = side / widest;
    for (int step = 0; step < 24; ++step) {
        const double middle = (density + too_dense) / 2;
        (shelve(islands, middle, side) ? density : too_dense) = middle;
    }

    const std::vector<Vec2> places = shelve(islands, density, side).value();
    for (std::size_t i = 0; i < islands.size(); ++i)
        for (const model::Face* face : islands[i].faces)
            for (Vec2& uv : std::span(uvs).subspan(face->first_normal, face->polygon->corners.size()))
                uv = (places[i] + uv * (density * share_of(islands[i]))) * (1 / side);
    return uvs;
}

}  // namespace levelc::gltf
