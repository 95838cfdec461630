// Quake 2's levels keep the mapper's brushes whole, with the texture of every side. The tree only tells which model
// each belongs to.
#include "formats/bsp/parts.hpp"

#include <map>

namespace levelc::bsp {
namespace {

void read_named_mappings(const Lump& lump, Level& level) {
    constexpr std::size_t name_size = 32;
    std::map<std::pair<std::string, std::uint32_t>, Index> numbers;
    level.mappings = read_records(lump, 76, "texture mappings", [&](Fields& fields) {
        const SourcePos origin = fields.position();
        Mapping mapping{.projection = take_projection(fields)};
        mapping.flags = fields.get<std::uint32_t>();
        mapping.value = fields.get<std::int32_t>();
        const auto [known, is_new] =
            numbers.emplace(std::pair(fields.name(name_size), mapping.flags), static_cast<Index>(numbers.size()));
        require_within(numbers.size(), limits::textures, "textures", origin);
        if (is_new)
            level.textures.push_back({.name = known->first.first, .surface = mapping.flags, .origin = origin});
        mapping.texture = known->second;
        return mapping;
    });
}

void read_quake2_brushes(const Lump& brushes, const Lump& sides, std::span<const Plane> planes, Level& level) {
    level.sides = read_records(sides, 4, "sides of brushes", [&](Fields& fields) {
        const Plane plane = take_plane<std::uint16_t>(fields, planes);
        const SourcePos origin = fields.position();
        const auto mapping = fields.get<std::uint16_t>();
        return Side{plane, mapping == 0xFFFF
                               ? none
                               : Fields::checked_index(mapping, level.mappings.size(), "texture mapping", origin)};
    });
    level.brushes = read_records(brushes, 12, "brushes", [&](Fields& fields) {
        const SourcePos origin = fields.position();
        return ConvexVolume{fields.range(level.sides.size(), "side of a brush"), fields.get<std::uint32_t>(), origin};
    });
}

struct BrushTree {
    std::vector<Node> nodes;
    std::vector<Range> leaves;  // into `brushes`
    std::vector<Index> brushes;
    std::size_t steps = 0;  // over all models
};

std::vector<Index> brushes_below(Link root, BrushTree& tree, SourcePos origin) {
    std::vector<Index> found;
    for (std::vector<Link> pending{root}; !pending.empty();) {
        const Link link = pending.back();
        pending.pop_back();
        const auto brushes = link < 0 ? part_of(tree.brushes, tree.leaves[-1 - link]) : std::span<const Index>();
        require_within(tree.steps += 1 + brushes.size(), limits::indices, "nodes and brushes in its models", origin);
        found.insert(found.end(), brushes.begin(), brushes.end());
        if (link >= 0)
            pending.insert(pending.end(), {tree.nodes[link].front, tree.nodes[link].back});
    }
    std::ranges::sort(found);
    found.erase(std::ranges::unique(found).begin(), found.end());
    return found;
}

}  // namespace

void read_quake2(std::span<const Lump> lumps, Level& level) {
    const Lump &nodes = lumps[4], &leaves = lumps[8], &leaf_brushes = lumps[10], &models = lumps[13];
    const std::vector<Plane> planes = read_planes(lumps[1], 20);
    level.light = lumps[7].bytes();
    read_named_mappings(lumps[5], level);
    read_faces({.vertices = lumps[2], .edges = lumps[11], .face_edges = lumps[12], .faces = lumps[6]}, planes, level);
    read_extensions(lumps, level);
    read_quake2_brushes(lumps[14], lumps[15], planes, level);

    BrushTree tree;
    tree.brushes = read_records(leaf_brushes, 2, "brushes of leaves", [&](Fields& fields) {
        return fields.index<std::uint16_t>(level.brushes.size(), "brush");
    });
    tree.leaves = read_records(leaves, 28, "leaves", [&](Fields& fields) {
        fields.take(24);  // its contents, visibility, bounds and faces
        return fields.range<std::uint16_t>(tree.brushes.size(), "brush of a leaf");
    });
    tree.nodes = read_leafy_nodes(nodes, 28, planes, tree.leaves.size());
    level.models = read_records(models, 48, "models", [&](Fields& fields) {
        Model model{.origin = fields.position()};
        model.bounds = {fields.lenient_vector(), fields.lenient_vector()};
        fields.take(12);  // an origin, which no compiler sets
        const SourcePos origin = fields.position();
        const Link root = fields.get<Link>();
        if (root < 0)
            Fields::checked_index(-1 - root, tree.leaves.size(), "leaf", origin);
        else
            Fields::checked_index(root, tree.nodes.size(), "node", origin);
        model.brushes = brushes_below(root, tree, origin);
        model.faces = fields.range(level.faces.size(), "face");
        return model;
    });
}

}  // namespace levelc::bsp
