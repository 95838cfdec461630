// Quake's and Half-Life's levels keep no brushes. One tree says what fills space, and further ones, the clip hulls, say
// where the origin of a box of some size may be.
#include "formats/bsp/parts.hpp"

namespace levelc::bsp {
namespace {

struct QuakeLumps {
    const Lump &planes, &textures, &mappings, &light, &nodes, &clip_nodes, &leaves, &models;
};

/// Half-Life's currents are water; its other additions fill nothing.
Link link_to_contents(std::int64_t contents, SourcePos origin) {
    using enum Filling;
    constexpr std::array fillings{empty, solid, water, slime, lava,  sky,   empty, solid,
                                  water, water, water, water, water, water, empty, empty};
    if (contents >= 0 || contents < -std::ssize(fillings))
        throw Error(origin, "bad-contents", concat("this leaf is filled with ", contents, ", which means nothing"));
    return link_to(fillings[-1 - contents]);
}

/// Large levels use all 16 bits for nodes, and count the leaves down from the top.
std::int64_t take_child(Fields& fields, bool is_wide, std::size_t node_count) {
    if (is_wide)
        return fields.get<std::int32_t>();
    const std::int64_t child = fields.get<std::uint16_t>();
    return static_cast<std::size_t>(child) < std::max<std::size_t>(node_count, 0x8000) ? child : child - 0x10000;
}

/// `leaf_of(child, origin)` gives the link for a negative child.
template <class LeafOf>
std::vector<Node> read_tree(const Lump& lump, std::size_t record_size, bool is_wide, std::span<const Plane> planes,
                            const LeafOf& leaf_of) {
    return read_nodes(lump, record_size, planes, [&](Fields& fields, std::size_t count) {
        const SourcePos origin = fields.position();
        const std::int64_t child = take_child(fields, is_wide, count);
        return child < 0 ? leaf_of(child, origin)
                         : static_cast<Link>(Fields::checked_index(child, count, "node", origin));
    });
}

std::vector<Texture> read_textures(const Lump& lump) {
    constexpr std::size_t name_size = 16;
    if (lump.size == 0)
        return {};
    Fields offsets = lump.fields();
    const auto count = offsets.get<std::uint32_t>();
    require_within(count, limits::textures, "textures", at_offset(lump.file, lump.offset));
    std::vector<Texture> textures;
    for (std::uint32_t i = 0; i < count; ++i) {
        // This is the engine's name for a texture that the compiler did not find.
        Texture& texture = textures.emplace_back(Texture{.name = "notexture", .origin = offsets.position()});
        const auto offset = offsets.get<std::int32_t>();
        if (offset < 0)
            continue;
        Fields header = lump.fields(Fields::checked_index(offset, lump.size, "byte of textures", texture.origin));
        texture.origin = header.position();
        texture.name = header.name(name_size);
        const auto size = header.get<std::uint64_t>();
        texture.is_embedded = header.get<std::uint32_t>() != 0 && size != 0;
    }
    return textures;
}

/// Hexen 2 has Quake's version number, and four more hulls where Quake counts a model's faces.
void refuse_hexen2(const Lump& models) {
    constexpr std::size_t record_size = 80, quake_face_count = 60, face_count = 76;
    if (models.size > 0 && models.size % record_size == 0 && models.fields(quake_face_count).get<Index>() == 0 &&
        models.fields(face_count).get<Index>() != 0)
        throw Error(models.entry, "wrong-format", "this is a level of Hexen 2, which levelc does not read");
}

std::vector<Model> read_quake_models(const Lump& lump, std::span<const Link> leaves, const Level& level) {
    // Half-Life's player can crouch, and the smaller box shows more of the clip brushes' shape.
    const std::size_t hull = level.game == Game::quake ? 1 : 3;
    return read_records(lump, 64, "models", [&](Fields& fields) {
        Model model{.origin = fields.position()};
        model.bounds = {fields.lenient_vector(), fields.lenient_vector()};
        fields.take(12);  // an origin, which no compiler sets
        const SourcePos origin = fields.position();
        const std::array roots{fields.get<Link>(), fields.get<Link>(), fields.get<Link>(), fields.get<Link>()};
        model.root = roots[0] < 0
                         ? leaves[Fields::checked_index(-1 - roots[0], leaves.size(), "leaf", origin)]
                         : static_cast<Link>(Fields::checked_index(roots[0], level.nodes.size(), "node", origin));
        // A hull that was not built has the root 0, which belongs to the world's first.
        const bool is_first = hull == 1 && model.origin.offset == lump.offset;
        if (!level.clip_nodes.empty() && roots[hull] >= (is_first ? 0 : 1))
            model.clip_root =
                static_cast<Link>(Fields::checked_index(roots[hull], level.clip_nodes.size(), "clip node", origin));
        fields.take(4);  // the count of leaves that can be seen
        model.faces = fields.range(level.faces.size(), "face");
        return model;
    });
}

}  // namespace

void read_quake(std::span<const Lump> lumps, bool is_wide, Level& level) {
    const QuakeLumps lump{lumps[1], lumps[2], lumps[6], lumps[8], lumps[5], lumps[9], lumps[10], lumps[14]};
    refuse_hexen2(lump.models);
    const std::vector<Plane> planes = read_planes(lump.planes, 20);
    level.light = lump.light.bytes();
    level.textures = read_textures(lump.textures);
    level.mappings = read_records(lump.mappings, 40, "texture mappings", [&](Fields& fields) {
        return Mapping{take_projection(fields), fields.index(level.textures.size(), "texture"),
                       fields.get<std::uint32_t>()};
    });
    read_faces({lumps[3], lumps[12], lumps[13], lumps[7], is_wide}, planes, level);
    read_extensions(lumps, level);

    const std::vector<Link> leaves = read_records(lump.leaves, is_wide ? 44 : 28, "leaves", [](Fields& fields) {
        const SourcePos origin = fields.position();
        return link_to_contents(fields.get<std::int32_t>(), origin);
    });
    level.nodes = read_tree(lump.nodes, is_wide ? 44 : 24, is_wide, planes, [&](std::int64_t child, SourcePos origin) {
        return leaves[Fields::checked_index(-1 - child, leaves.size(), "leaf", origin)];
    });
    level.clip_nodes = read_tree(lump.clip_nodes, is_wide ? 12 : 8, is_wide, planes, link_to_contents);
    level.player = level.game == Game::quake ? Box{{-16, -16, -24}, {16, 16, 32}} : Box{{-16, -16, -18}, {16, 16, 18}};
    level.models = read_quake_models(lump.models, leaves, level);
}

}  // namespace levelc::bsp
