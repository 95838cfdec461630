// After the header and the visgroups, the file is one tree. Each object gives its type, its visgroup, its children,
// and only then its own fields:
//
//     CMapWorld -+- CMapSolid
//                +- CMapEntity --- CMapSolid
//                +- CMapGroup  --- any of these three
#include "formats/rmf/rmf.hpp"

#include "formats/hammer/fields.hpp"
#include "formats/map/material_table.hpp"
#include "formats/map/projection.hpp"

#include <levelc/entity.hpp>

namespace levelc::rmf {
namespace {

using namespace hammer;

constexpr std::size_t name_bytes = 128, point_bytes = 12;

/// What differs between the versions.
struct Layout {
    int version = 0;  // in tenths
    std::size_t texture_bytes = 0;
    bool visgroups_first = false;  // else they follow the world in place of the paths, and an object has several
    bool padded_keys = false;
    bool face_flags = false;
    bool axes = false;
};

constexpr Layout layouts[] = {
    {.version = 8, .texture_bytes = 16},
    {.version = 9, .texture_bytes = 40},
    {.version = 14, .texture_bytes = 40, .visgroups_first = true},
    {.version = 16, .texture_bytes = 40, .visgroups_first = true, .padded_keys = true},
    {.version = 18, .texture_bytes = 260, .visgroups_first = true, .padded_keys = true, .face_flags = true},
    {.version = 22,
     .texture_bytes = 260,
     .visgroups_first = true,
     .padded_keys = true,
     .face_flags = true,
     .axes = true},
};

/// What an object lies in.
struct Parent {
    Index object = 0;
    Id group = 0;
    std::size_t depth = 0;
};

class Parser {
public:
    Parser(std::string_view bytes, FileId file) : in_(bytes, file) {}

    Document parse() && {
        read_header();
        if (layout_.visgroups_first)
            read_visgroups();
        read_world();
        if (layout_.visgroups_first)
            read_paths();
        else
            read_visgroups();
        if (in_.remaining() > 0)
            read_cameras();
        return std::move(document_);
    }

private:
    void read_header() {
        const SourcePos start = in_.position();
        const auto version = in_.get<float>();
        if (in_.take(3) != "RMF")
            throw Error(start, "not-an-rmf", "this is no .rmf: it lacks the letters RMF after its version");
        const auto* const layout = std::ranges::find_if(layouts, [&](const Layout& each) {
            return std::abs(version * 10 - static_cast<float>(each.version)) < 0.1;
        });
        if (layout == std::end(layouts))
            throw Error(start, "unknown-version",
                        concat("this .rmf has version ", version, "; levelc reads 0.8, 0.9, 1.4, 1.6, 1.8 and 2.2"));
        layout_ = *layout;
        document_.editor = layout_.face_flags ? Editor::hammer : Editor::worldcraft;
    }

    std::string read_text() { return in_.text(in_.get<std::uint8_t>()); }

    void read_visgroups() {
        for (std::size_t left = in_.count(name_bytes); left > 0; --left) {
            in_.tally.objects.add(1, in_.position());
            Visgroup& visgroup = document_.visgroups.emplace_back(Visgroup{.origin = in_.position()});
            visgroup.name = in_.text(name_bytes);
            in_.take(4);  // its colour
            // Versions before 1.0 save a zero after the number even for a visgroup that is shown.
            visgroup.id = layout_.visgroups_first ? in_.integer() : in_.get<std::uint8_t>();
            visgroup.visible = !layout_.visgroups_first || in_.get<std::uint8_t>() != 0;
            in_.take(3);
        }
    }

    Membership read_membership(const Parent& parent) {
        Membership membership{.group = parent.group};
        for (std::size_t left = layout_.visgroups_first ? 1 : in_.count(1); left > 0; --left) {
            if (const Id id = layout_.visgroups_first ? in_.integer() : in_.get<std::uint8_t>(); id != 0) {
                in_.tally.keys.add(1, in_.position());
                membership.visgroups.push_back(id);
            }
        }
        in_.take(3);  // its colour
        return membership;
    }

    void read_world() {
        const SourcePos origin = in_.position();
        if (const std::string type = read_text(); type != "CMapWorld")
            throw Error(origin, "bad-object", concat("expected CMapWorld, but found ", excerpt(type)));
        read_membership({});
        document_.objects.emplace_back();
        read_children({});
        document_.objects[0].entity = read_keys(origin);
    }

    /// Recurses at most limits::depth deep. Returns their number.
    std::size_t read_children(Parent parent) {
        check(parent.depth++, limits::depth, in_.position());
        const std::size_t count = in_.count(1);
        for (std::size_t i = 0; i < count; ++i) {
            const SourcePos origin = in_.position();
            const std::string type = read_text();
            if (type == "CMapSolid")
                read_solid(parent, origin);
            else if (type == "CMapEntity")
                read_entity(parent, origin);
            else if (type == "CMapGroup")
                read_group(parent, origin);
            else
                throw Error(origin, "bad-object",
                            concat("expected CMapSolid, CMapEntity or CMapGroup, but found ", excerpt(type)));
        }
        return count;
    }

    void read_group(const Parent& parent, SourcePos origin) {
        in_.tally.objects.add(1, origin);
        const auto id = static_cast<Id>(document_.groups.size() + 1);
        document_.groups.push_back({id, read_membership(parent), origin});
        read_children({parent.object, id, parent.depth});
    }

    void read_entity(const Parent& parent, SourcePos origin) {
        in_.tally.objects.add(1, origin);
        const auto index = static_cast<Index>(document_.objects.size());
        document_.objects.push_back({.membership = read_membership(parent)});
        const bool is_point = read_children({index, 0, parent.depth}) == 0;
        Entity& entity = document_.objects[index].entity = read_keys(origin);
        in_.take(2);
        if (is_point)
            set_property(entity, "origin", float_text(in_.point()));
        else
            in_.take(point_bytes);
        in_.take(4);
    }

    std::vector<Property> read_properties() {
        return in_.properties(1, [this] { return read_text(); });
    }

    /// Two keys have fields of their own. Later editors leave the angle's field 0, and save `angles` as any other key.
    Entity read_keys(SourcePos origin) {
        Entity entity{.class_name = read_text(), .origin = origin};
        const std::int32_t angle = in_.integer(), spawnflags = in_.integer();
        entity.properties = read_properties();
        if (angle != 0 && find_property(entity, "angle") == nullptr && find_property(entity, "angles") == nullptr)
            set_property(entity, "angle", concat(angle));
        if (spawnflags != 0)
            set_property(entity, "spawnflags", concat(spawnflags));
        in_.take(layout_.padded_keys ? 12 : 0);
        return entity;
    }

    void read_solid(const Parent& parent, SourcePos origin) {
        in_.tally.solids.add(1, origin);
        Solid solid{.object = parent.object, .membership = read_membership(parent), .origin = origin};
        read_children(parent);
        const std::size_t count = in_.count(layout_.texture_bytes);
        check(count, limits::faces_on_a_solid, origin);
        in_.tally.faces.add(count, origin);
        solid.faces.resize(count);
        for (Face& face : solid.faces)
            read_face(face);
        document_.solids.push_back(std::move(solid));
    }

    void read_face(Face& face) {
        BrushFace& side = face.side;
        side.origin = in_.position();
        side.material = materials_.index_of(in_.text(layout_.texture_bytes), side.origin);
        map::StandardMapping mapping;
        if (layout_.axes) {
            side.projection = in_.axes();
            side.projection.rotation = in_.decimal();
            side.projection.u.scale = in_.decimal();
            side.projection.v.scale = in_.decimal();
        } else {
            mapping.rotation = in_.decimal();
            mapping.offset = {in_.decimal(), in_.decimal()};
            mapping.scale = {in_.decimal(), in_.decimal()};
        }
        in_.take(layout_.visgroups_first ? 4 : 0);
        if (layout_.face_flags) {
            const auto surface = in_.get<std::uint32_t>(), contents = in_.get<std::uint32_t>();
            side.flags = {contents, surface, static_cast<double>(in_.integer())};
        }

        const std::size_t count = in_.count(point_bytes);
        check(count, limits::corners_on_a_face, side.origin);
        in_.tally.corners.add(count, side.origin);
        face.corners.resize(count);
        for (Vec3& corner : face.corners)
            corner = in_.point();
        for (Vec3& point : side.points)
            point = in_.point();
        if (!layout_.axes && std::isfinite(mapping.rotation))
            side.projection = map::from_standard(side.points, mapping);
    }

    void read_paths() {
        for (std::size_t left = in_.count(2 * name_bytes); left > 0; --left) {
            in_.tally.objects.add(1, in_.position());
            Path path{.name = in_.text(name_bytes), .class_name = in_.text(name_bytes), .course = in_.course()};
            const std::size_t count = in_.count(name_bytes);
            in_.tally.objects.add(count, in_.position());
            path.nodes.resize(count);
            for (PathNode& node : path.nodes) {
                node.origin = in_.position();
                node.position = in_.point();
                in_.take(4);  // its number, which need not follow the order
                node.name = in_.text(name_bytes);
                node.properties = read_properties();
            }
            document_.paths.push_back(std::move(path));
        }
    }

    void read_cameras() {
        const SourcePos origin = in_.position();
        if (in_.text(8) != "DOCINFO")
            throw Error(origin, "bad-object", "expected DOCINFO or the end of the file after the world");
        in_.take(8);  // a version, and which camera is active
        if (in_.count(2 * point_bytes) > 0)
            document_.extras.insert(Extra::cameras);
    }

    FieldReader in_;
    Layout layout_;
    Document document_;
    map::MaterialTable materials_{document_.materials};
};

}  // namespace

bool is_rmf(std::string_view bytes) { return bytes.size() >= 7 && bytes.substr(4, 3) == "RMF"; }

Document read(std::string_view bytes, FileId file) { return Parser(bytes, file).parse(); }

}  // namespace levelc::rmf
