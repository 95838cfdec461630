// The file lists the editor's state, the groups, the visgroups and the paths. Entities, each with its solids, follow
// until it ends. Objects name their group and their visgroups by number.
#include "formats/jmf/jmf.hpp"

#include "formats/hammer/fields.hpp"
#include "formats/map/material_table.hpp"

#include <levelc/entity.hpp>

namespace levelc::jmf {
namespace {

using namespace hammer;

constexpr std::size_t color_bytes = 4, point_bytes = 12, texture_bytes = 64;
constexpr std::size_t patch_side = 32;  // a patch is saved as a grid of this size, however little of it is used
constexpr std::int32_t hidden_flag = 8;

struct Texturing {
    Projection projection{};
    std::uint32_t contents = 0;
    std::string name{};
};

/// Whether the normals that were saved with the control points agree with the front that map::Patch defines.
bool faces_along(const map::Patch& patch, std::span<const Vec3> normals) {
    double agreement = 0;
    for (std::size_t i = 0; i + patch.height < patch.points.size(); ++i) {
        if ((i + 1) % patch.height == 0)
            continue;
        const Vec3& here = patch.points[i].position;
        agreement +=
            dot(normals[i], cross(patch.points[i + patch.height].position - here, patch.points[i + 1].position - here));
    }
    return agreement >= 0;
}

class Parser {
public:
    Parser(std::string_view bytes, FileId file) : in_(bytes, file) {}

    Document parse() && {
        const std::int32_t version = read_version();
        for (std::size_t left = in_.count(4); left > 0; --left)
            read_text();  // where the map was last exported to
        if (version >= 122)
            read_background_images();
        read_groups();
        read_visgroups();
        read_cordon_and_cameras();
        read_paths();
        while (in_.remaining() > 0)
            read_entity();
        if (!has_world_)
            throw Error(in_.position(), "truncated", "the file ends too soon: it has no worldspawn");
        return std::move(document_);
    }

private:
    std::int32_t read_version() {
        if (const SourcePos start = in_.position(); in_.take(4) != "JHMF")
            throw Error(start, "not-a-jmf", "this is no .jmf: it does not start with JHMF");
        const SourcePos origin = in_.position();
        const std::int32_t version = in_.integer();
        if (version != 121 && version != 122)
            throw Error(origin, "unknown-version",
                        concat("this .jmf has version ", version, "; levelc reads 121 and 122"));
        return version;
    }

    /// A text that was never set has the length -1.
    std::string read_text() {
        const std::int32_t length = in_.integer();
        return in_.text(length == -1 ? 0 : static_cast<std::uint32_t>(length));
    }

    void read_background_images() {
        for (int view = 0; view < 3; ++view) {
            if (!read_text().empty())
                document_.extras.insert(Extra::background_images);
            in_.take(32);  // how it is scaled, shown and placed
        }
    }

    void read_groups() {
        const std::size_t count = in_.count(20);
        in_.tally.objects.add(count, in_.position());
        document_.groups.resize(count);
        for (Group& group : document_.groups) {
            group.origin = in_.position();
            group.id = in_.integer();
            const Id parent = in_.integer();
            group.membership = {.group = parent == group.id ? 0 : parent, .hidden = (in_.integer() & hidden_flag) != 0};
            in_.take(4 + color_bytes);  // after the number of its members
        }
    }

    void read_visgroups() {
        const std::size_t count = in_.count(13);
        in_.tally.objects.add(count, in_.position());
        document_.visgroups.resize(count);
        for (Visgroup& visgroup : document_.visgroups) {
            visgroup.origin = in_.position();
            visgroup.name = read_text();
            visgroup.id = in_.integer();
            in_.take(color_bytes);
            visgroup.visible = in_.get<std::uint8_t>() != 0;
        }
    }

    void read_cordon_and_cameras() {
        const Vec3 low = in_.decimals(), high = in_.decimals();
        if (low.x < high.x)
            document_.extras.insert(Extra::cordon);
        constexpr std::size_t camera_bytes = 2 * point_bytes + 4 + color_bytes;
        if (!in_.take(in_.count(camera_bytes) * camera_bytes).empty())
            document_.extras.insert(Extra::cameras);
    }

    std::vector<Property> read_properties() {
        return in_.properties(4, [this] { return read_text(); });
    }

    void read_paths() {
        for (std::size_t left = in_.count(24); left > 0; --left) {
            in_.tally.objects.add(1, in_.position());
            Path& path = document_.paths.emplace_back();
            path.class_name = read_text();
            path.name = read_text();
            path.course = in_.course();
            in_.take(4 + color_bytes);  // after the editor's flags
            const std::size_t count = in_.count(44);
            in_.tally.objects.add(count, in_.position());
            path.nodes.resize(count);
            for (PathNode& node : path.nodes)
                read_node(node);
        }
    }

    void read_node(PathNode& node) {
        node.origin = in_.position();
        node.name = read_text();
        Entity keys{.origin = node.origin};
        std::string fired_on_pass = read_text();
        node.position = in_.point();
        const Vec3 angles = in_.point();
        in_.take(4 + color_bytes);  // after the editor's flags
        keys.properties = read_properties();
        if (!fired_on_pass.empty())
            set_property(keys, "message", std::move(fired_on_pass));
        if (angles != Vec3{})
            set_property(keys, "angles", float_text(angles));
        node.properties = std::move(keys.properties);
    }

    /// All but the visgroups, which come later.
    Membership read_membership() {
        const bool hidden = (in_.integer() & hidden_flag) != 0;
        const Id group = in_.integer();
        in_.take(4 + color_bytes);  // after its outermost group
        return {.group = group, .hidden = hidden};
    }

    std::vector<Id> read_visgroup_ids() {
        const std::size_t count = in_.count(4);
        in_.tally.keys.add(count, in_.position());
        std::vector<Id> ids(count);
        for (Id& id : ids)
            id = in_.integer();
        return ids;
    }

    void read_entity() {
        Object object{.entity = {.origin = in_.position()}};
        Entity& entity = object.entity;
        in_.tally.objects.add(1, entity.origin);
        entity.class_name = read_text();
        const Vec3 position = in_.point();
        object.membership = read_membership();
        for (int i = 0; i < 13; ++i)
            read_text();  // the names of the keys that the editor draws the entity by
        const std::int32_t spawnflags = in_.integer();
        in_.take(76);  // the values of those keys, which are among the properties too
        entity.properties = read_properties();
        if (spawnflags != 0 && find_property(entity, "spawnflags") == nullptr)
            set_property(entity, "spawnflags", concat(spawnflags));
        object.membership.visgroups = read_visgroup_ids();

        const bool is_world = equal_ignoring_case(entity.class_name, "worldspawn") && !std::exchange(has_world_, true);
        const std::size_t count = in_.count(28);
        in_.tally.solids.add(count, entity.origin);
        if (count == 0 && !is_world)
            set_property(entity, "origin", float_text(position));
        for (std::size_t i = 0; i < count; ++i)
            read_solid(is_world ? 0 : static_cast<Index>(document_.objects.size()));
        (is_world ? document_.objects[0] : document_.objects.emplace_back()) = std::move(object);
    }

    void read_solid(Index owner) {
        Solid& solid = document_.solids.emplace_back(Solid{.object = owner, .origin = in_.position()});
        const std::size_t patches = in_.count(patch_side * patch_side);
        solid.membership = read_membership();
        solid.membership.visgroups = read_visgroup_ids();
        const std::size_t count = in_.count(texture_bytes);
        check(count, limits::faces_on_a_solid, solid.origin);
        in_.tally.faces.add(count, solid.origin);
        solid.faces.resize(count);
        for (Face& face : solid.faces)
            read_face(face);
        for (std::size_t i = 0; i < patches; ++i)
            solid.patches.push_back(read_patch());
    }

    Texturing read_texturing() {
        Texturing texturing{in_.axes()};
        texturing.projection.u.scale = in_.decimal();
        texturing.projection.v.scale = in_.decimal();
        texturing.projection.rotation = in_.decimal();
        in_.take(16);  // how the editor aligns it, and three numbers whose meaning is not published
        texturing.contents = in_.get<std::uint32_t>();
        texturing.name = in_.text(texture_bytes);
        return texturing;
    }

    void read_face(Face& face) {
        const SourcePos origin = in_.position();
        in_.take(4);  // how the editor draws it
        const std::size_t count = in_.count(2 * point_bytes);
        check(count, limits::corners_on_a_face, origin);
        in_.tally.corners.add(count, origin);
        const Texturing texturing = read_texturing();
        face.side = {.projection = texturing.projection,
                     .flags = FaceFlags{.contents = texturing.contents},
                     .material = materials_.index_of(texturing.name, origin),
                     .origin = origin};
        in_.take(20);  // its plane, which the corners give more exactly
        face.corners.resize(count);
        for (Vec3& corner : face.corners) {
            corner = in_.point();
            in_.take(12);  // its texel, and whether it is selected
        }
        std::ranges::reverse(face.corners);
    }

    map::Patch read_patch() {
        map::Patch patch{.origin = in_.position()};
        patch.width = in_.get<std::uint32_t>();
        patch.height = in_.get<std::uint32_t>();
        for (const std::size_t side : {patch.width, patch.height})
            if (side < 3 || side >= patch_side || side % 2 == 0)
                throw Error(patch.origin, "bad-patch",
                            concat("a patch must have an odd number of points from 3 to 31 a side, not ", side));
        in_.tally.faces.add(patch.width * patch.height, patch.origin);
        patch.texture = read_texturing().name;
        in_.take(4);
        std::vector<Vec3> normals;
        for (std::size_t i = 0; i < patch_side * patch_side; ++i) {
            if (i / patch_side >= patch.width || i % patch_side >= patch.height) {
                in_.take(3 * point_bytes);
                continue;
            }
            const Vec3 position = in_.point();
            normals.push_back(in_.decimals());
            const Vec3 repeats = in_.point();  // the third number tells whether the point is selected
            patch.points.push_back({position, {repeats.x, repeats.y}});
        }
        if (!faces_along(patch, normals))
            for (auto run = patch.points.begin(); run != patch.points.end(); run += patch.height)
                std::reverse(run, run + patch.height);
        return patch;
    }

    FieldReader in_;
    Document document_{.editor = Editor::jack, .objects = {Object{}}};
    map::MaterialTable materials_{document_.materials};
    bool has_world_ = false;
};

}  // namespace

bool is_jmf(std::string_view bytes) { return bytes.starts_with("JHMF"); }

Document read(std::string_view bytes, FileId file) { return Parser(bytes, file).parse(); }

}  // namespace levelc::jmf
