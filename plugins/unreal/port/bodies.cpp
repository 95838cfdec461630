#include "plugins/unreal/port/bodies.hpp"

#include "formats/unreal/placement.hpp"
#include "plugins/unreal/csg/merge.hpp"
#include "plugins/unreal/csg/planes.hpp"

#include <levelc/entity.hpp>

namespace levelc::unreal {
namespace {

/// Empty if there is nothing wrong with them.
std::string fault_of(std::span<const Poly> polygons) {
    if (polygons.size() > max_brush_polygons)
        return concat("has ", polygons.size(), " polygons, and the limit is ", max_brush_polygons);
    for (const Poly& polygon : polygons) {
        if (polygon.vertices.size() > max_polygon_vertices)
            return concat("has a polygon of ", polygon.vertices.size(), " vertices, and the limit is ",
                          max_polygon_vertices);
        if (!std::ranges::all_of(polygon.vertices, is_finite))
            return "has a vertex or a transform that is not a number";
        if (!std::ranges::all_of(polygon.vertices, is_in_range))
            return concat("reaches past the limit of ", csg::max_coordinate, " units from the origin");
    }
    return {};
}

}  // namespace

std::optional<Body> read_body(Builder& builder, const Actor& actor) {
    const auto skip = [&](std::string_view fault) {
        builder.context.warn(actor.origin, "bad-brush",
                             concat("the brush of ", excerpt(actor.name), ' ', fault, "; skipped"));
        return std::nullopt;
    };
    const std::vector<Poly> polygons = placed_polygons(actor);
    if (const std::string fault = fault_of(polygons); !fault.empty())
        return skip(fault);
    const std::string_view flags_text = text_of(actor, "PolyFlags");
    const auto actor_flags = parse_flags(flags_text.empty() ? "0" : flags_text);
    if (!actor_flags)
        return skip("has PolyFlags that are not a whole number");

    Body body{.actor = &actor, .actor_flags = *actor_flags, .common_flags = ~0U};
    std::vector<Index> paints;
    for (const Poly& polygon : polygons) {
        if (polygon.vertices.size() < 3) {
            builder.context.warn(
                polygon.origin, "bad-polygon",
                concat("a polygon of ", excerpt(actor.name), " has fewer than three vertices; skipped"));
            continue;
        }
        const std::uint32_t flags = polygon.skin.flags | body.actor_flags;
        body.common_flags &= flags;
        body.some_flags |= flags;
        paints.push_back(builder.add_paint(polygon, flags));
    }
    body.shape = csg::make_shape(paints, builder.state);
    if (body.shape.faces.empty())
        return skip("has no polygon with any area");
    return body;
}

void weld_bodies(std::span<Body> bodies, csg::CsgState& state) {
    std::vector<csg::Fragment*> faces;
    for (Body& body : bodies)
        for (csg::Fragment& face : body.shape.faces)
            faces.push_back(&face);
    csg::weld_planes(faces, state);
    for (Body& body : bodies) {
        // An open shape that is not solid, such as a tube of rain, is meant as its walls alone.
        const bool is_open = body.shape.faces.back().filler;
        const bool is_passable = (body.common_flags & flag::not_solid) != 0 &&
                                 !equal_ignoring_case(text_of(*body.actor, "CsgOper"), "CSG_Subtract");
        if (!is_open || !is_passable)
            body.pieces = csg::convex_pieces(body.shape, state);
    }
}

void repaint(Builder& builder, Body& body, std::string_view tool) {
    const Index material = builder.textures.tool(tool);
    for (const csg::Fragment& face : body.shape.faces) {
        if (!face.filler) {
            builder.state.paints[face.paint].material = material;
            builder.state.paints[face.paint].projection = {};
        }
    }
}

std::vector<csg::Fragment> stray_faces(const Body& body) {
    std::set<Index> bounding;  // by paint, since the fan of a concave polygon runs outside it
    for (const csg::Fragment& face : body.shape.faces) {
        const Vec3 middle = geometry::middle(face.winding);
        const auto holds = [&](const csg::Polyhedron& piece) {
            return contains(padded(piece.bounds, 1), middle) && geometry::contains(piece, middle, 1);
        };
        if (std::ranges::any_of(body.pieces, holds))
            bounding.insert(face.paint);
    }
    std::vector<csg::Fragment> strays;
    std::ranges::copy_if(body.shape.faces, std::back_inserter(strays),
                         [&](const csg::Fragment& face) { return !face.filler && !bounding.contains(face.paint); });
    return strays;
}

Box add_sheets(Builder& builder, std::vector<csg::Fragment> faces, bool two_sided, Index entity, SourcePos origin) {
    std::vector<csg::Polyhedron> cells;
    for (std::size_t i = 0, fronts = faces.size(); i < fronts; ++i) {
        if (auto slab = csg::slab_behind(faces[i], builder.state)) {
            cells.push_back(std::move(slab->cell));
            if (two_sided)
                faces.push_back(std::move(slab->back));
        }
    }
    if (cells.empty())
        return {};
    const csg::FragmentIndex surface(std::move(faces));
    return builder.add_brushes(csg::make_brushes(std::move(cells), surface, csg::Growth::never, builder.state), entity,
                               builder.textures.tool("skip"), origin);
}

Box add_free_body(Builder& builder, const Body& body, std::vector<csg::Polyhedron> cells, Index entity) {
    const csg::FragmentIndex surface(csg::painted_facets(body.shape, body.pieces, builder.state));
    const Index first_material = builder.state.paints[body.shape.faces[0].paint].material;
    const Material& material = builder.scene.materials[first_material];
    const bool is_clip = material.name == "clip" && !material.plain_name;  // which goes on every face
    Box bounds = builder.add_brushes(csg::make_brushes(std::move(cells), surface, csg::Growth::never, builder.state),
                                     entity, is_clip ? first_material : builder.textures.unseen(), body.actor->origin);
    extend(bounds, add_sheets(builder, stray_faces(body), (body.some_flags & flag::two_sided) != 0, entity,
                              body.actor->origin));
    return bounds;
}

Index add_detail_entity(Builder& builder, std::string_view class_name, std::string_view name, SourcePos origin) {
    Entity entity{.class_name = std::string(class_name), .role = Role::detail, .origin = origin};
    if (!name.empty() && name.find_first_of("\"\\") == name.npos)
        set_property(entity, "Name", std::string(name));
    return builder.add_entity(std::move(entity));
}

}  // namespace levelc::unreal
