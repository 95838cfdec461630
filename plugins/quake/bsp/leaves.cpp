// The tree calls a wall, a grate and an invisible barrier all solid. Only the faces on a leaf tell them apart, so each
// side of a leaf takes the texture of a face that lies on it, and the game's rules do the rest. A side that is open
// and has no face is not drawn. A side that lies against other solid says nothing, and follows the others.
#include "plugins/quake/bsp/leaves.hpp"

#include "plugins/quake/bsp/brushes.hpp"
#include "plugins/quake/bsp/materials.hpp"
#include "plugins/quake/bsp/tree.hpp"

#include <levelc/geometry/box_tree.hpp>

#include <map>

namespace levelc::bsp {
namespace {

/// In map units: how thick the world's outer walls become.
constexpr double outer_wall = 16;

/// In map units. Compilers drop faces that are narrower than the first, and move corners by up to the second.
constexpr double least_face_width = 1, face_slack = 0.1;

struct Painter {
    const Source& source;
    const Instance& instance;
    Tree tree;
    std::span<const Face> faces;
    geometry::BoxTree face_tree;
    Index any_wall;  // the material for a leaf that has no face at all
};

const Texture& texture_of(const Face& face, const Level& level) {
    return level.textures[level.mappings[face.mapping].texture];
}

bool lies_on(const Face& face, const Vec3& point, const Vec3& normal, const Level& level) {
    if (dot(face.plane.normal, normal) < geometry::tolerance::parallel_cosine ||
        std::abs(height_above(face.plane, point)) > face_slack)
        return false;
    const std::span<const Vec3> corners = part_of(level.corners, face.corners);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec3 edge = corners[(i + 1) % corners.size()] - corners[i];
        if (dot(cross(edge, point - corners[i]), normal) > face_slack * length(edge))
            return false;
    }
    return true;
}

/// Whether the rules would make of the texture what the leaf holds.
bool suits(const Texture& texture, Filling filling) {
    if (!is_liquid(texture))
        return stops_player(filling);
    const std::string_view kind = std::string_view(texture.name).substr(1);
    return filling == (starts_ignoring_case(kind, "lava")    ? Filling::lava
                       : starts_ignoring_case(kind, "slime") ? Filling::slime
                                                             : Filling::water);
}

/// Of the faces at a point, one without holes wins, since vines may hang flat on a wall. Null if there is none.
const Face* face_at(const Painter& painter, const Vec3& point, const Vec3& normal, Filling behind) {
    const Level& level = painter.source.level;
    const auto rank = [&](const Face* face) { return std::pair(has_holes(texture_of(*face, level)), face); };
    const Face* best = nullptr;
    std::size_t steps = 0;
    painter.face_tree.each_overlapping(padded({point, point}, face_slack), [&](Index i) {
        const Face* const face = &painter.faces[i];
        steps += face->corners.count;
        if (lies_on(*face, point, normal, level) && suits(texture_of(*face, level), behind) &&
            (best == nullptr || rank(face) < rank(best)))
            best = face;
    });
    painter.source.steps.spend(steps);
    return best;
}

struct Paint {
    const Face* face = nullptr;
    bool is_bare = false;  // some of the side is open, and has no face
};

Paint paint_of(const Painter& painter, const geometry::Facet& facet, Filling own) {
    Paint paint;
    each_piece(painter.tree, facet.winding, facet.plane.normal, [&](Filling other, geometry::Points piece) {
        if (stops_player(other) || other == own)
            return true;
        const Face* const face = face_at(painter, geometry::middle(piece), facet.plane.normal, own);
        paint.face = paint.face != nullptr ? paint.face : face;
        paint.is_bare = face == nullptr && width_of(piece) > least_face_width;
        return !paint.is_bare;
    });
    return paint;
}

Tool tool_for_liquid(Filling filling) {
    return filling == Filling::lava ? Tool::lava : filling == Filling::slime ? Tool::slime : Tool::water;
}

Brush painted_brush(const Painter& painter, const LeafCell& cell, bool is_outer_wall) {
    const Level& level = painter.source.level;
    const std::vector<geometry::Facet>& facets = cell.shape.facets;
    std::vector<Paint> paints(facets.size());
    std::ranges::transform(facets, paints.begin(),
                           [&](const geometry::Facet& facet) { return paint_of(painter, facet, cell.filling); });
    const auto drawn = std::ranges::find_if(paints, [](const Paint& paint) { return paint.face != nullptr; });
    const bool is_solid = stops_player(cell.filling);
    const Index bare = material_of(is_solid ? Tool::unseen : tool_for_liquid(cell.filling), level);
    // An outer wall must block sight even if it shows nothing, or the void behind it would count as a room.
    const bool is_invisible = !is_solid || (!is_outer_wall && std::ranges::any_of(paints, &Paint::is_bare));
    const Index buried = is_solid && drawn != paints.end() ? level.mappings[drawn->face->mapping].texture
                         : is_invisible                    ? bare
                                                           : painter.any_wall;

    painter.source.elements.spend(facets.size());
    Brush brush{.entity = painter.instance.entity,
                .meshed = true,
                .origin = drawn != paints.end() ? drawn->face->origin : painter.instance.model->origin};
    brush.faces.reserve(facets.size());
    for (std::size_t i = 0; i < facets.size(); ++i) {
        const auto& [face, is_bare] = paints[i];
        const Mapping* mapping = face != nullptr && !is_bare ? &level.mappings[face->mapping] : nullptr;
        const Index material = mapping != nullptr ? mapping->texture : is_bare ? bare : buried;
        brush.faces.push_back(face_on(facets[i].plane, material, mapping, painter.instance));
    }
    return brush;
}

/// The texture that most faces have, of those that are plain walls.
Index commonest_wall(std::span<const Face> faces, const Level& level) {
    std::map<Index, std::size_t> counts{{material_of(Tool::unseen, level), 0}};
    for (const Face& face : faces)
        if (const Texture& texture = texture_of(face, level); !is_liquid(texture) && !has_holes(texture))
            ++counts[level.mappings[face.mapping].texture];
    return std::ranges::max_element(counts, {}, [](const auto& each) { return each.second; })->first;
}

}  // namespace

std::vector<Brush> brushes_of_leaves(const Source& source, const Instance& instance) {
    const Level& level = source.level;
    const Box bounds = padded(bounds_of(*instance.model, source), outer_wall), within = padded(bounds, -1);
    const std::span<const Face> faces = part_of(level.faces, instance.model->faces);
    source.steps.spend(64 * faces.size());
    std::vector<Box> boxes(faces.size());
    std::ranges::transform(faces, boxes.begin(),
                           [&](const Face& face) { return geometry::bounds_of(part_of(level.corners, face.corners)); });
    const Painter painter{source,
                          instance,
                          {level.nodes, instance.model->root, &source.steps},
                          faces,
                          geometry::BoxTree(boxes),
                          commonest_wall(faces, level)};

    std::vector<Brush> brushes;
    for (const LeafCell& cell : cells_of(painter.tree, bounds, true)) {
        const bool is_inner = contains(within, cell.shape.bounds.min) && contains(within, cell.shape.bounds.max);
        if (!is_sliver(cell.shape))
            brushes.push_back(painted_brush(painter, cell, !is_inner));
    }
    return brushes;
}

}  // namespace levelc::bsp
