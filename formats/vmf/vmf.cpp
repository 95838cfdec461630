// The blocks that matter; any other is skipped. A `hidden` block may stand around any entity, solid or group.
//
//     visgroups { visgroup { visgroup {} } }
//     world     { solid { side { dispinfo {} } editor {} } group { editor {} } }
//     entity    { connections {} solid {} editor {} }
#include "formats/vmf/vmf.hpp"

#include "formats/hammer/limits.hpp"
#include "formats/map/material_table.hpp"
#include "formats/vmf/dispinfo.hpp"

#include <levelc/encoding.hpp>

namespace levelc::vmf {
namespace {

using namespace hammer;

Id id_in(const Item& item) { return parse_integer(trimmed(item.value)).value_or(0); }

std::array<Vec3, 3> plane_in(const Item& item) {
    std::array<double, 9> n{};
    read_numbers(item, n);
    return {{{n[0], n[1], n[2]}, {n[3], n[4], n[5]}, {n[6], n[7], n[8]}}};
}

/// Hammer saves a failed alignment as the C library prints it, such as -1.#IND. That is one face's flaw, which the
/// host reports and mends when it meets an axis of no length.
TextureAxis axis_in(const Item& item) {
    for (const std::string_view not_finite : {"#", "nan", "inf"})
        if (item.value.find(not_finite) != std::string_view::npos)
            return {};
    std::array<double, 5> n{};
    read_numbers(item, n);
    return {{n[0], n[1], n[2]}, n[3], n[4]};
}

class Parser {
public:
    Parser(std::string_view text, FileId file) : in_(text, file), file_(file) {}

    Document parse() && {
        read_top_level(false);
        if (!has_world_ && document_.objects.size() == 1)
            throw Error({file_}, "not-a-vmf", "this .vmf has no world and no entity");
        return std::move(document_);
    }

private:
    void read_top_level(bool hidden) {
        in_.for_each_item([&](const Item& item) {
            if (is_block(item, "world")) {
                if (std::exchange(has_world_, true))
                    throw Error(item.origin, "vmf-syntax", "this is a second world; a .vmf has one");
                read_object(0, item.origin);
            } else if (is_block(item, "entity")) {
                tally_.objects.add(1, item.origin);
                document_.objects.push_back({.membership = {.hidden = hidden}});
                read_object(static_cast<Index>(document_.objects.size() - 1), item.origin);
            } else if (is_block(item, "hidden")) {
                read_top_level(true);
            } else if (is_block(item, "visgroups")) {
                read_visgroup(none);
            } else if (is_block(item, "cameras")) {
                note_if(Extra::cameras, [](const Item& inner) { return is_block(inner, "camera"); });
            } else if (is_block(item, "cordon") || is_block(item, "cordons")) {
                note_if(Extra::cordon, [](const Item& inner) { return is_key(inner, "active") && inner.value == "1"; });
            }
        });
    }

    void note_if(Extra extra, bool (*shows_it)(const Item&)) {
        in_.for_each_item([&](const Item& item) {
            if (shows_it(item))
                document_.extras.insert(extra);
        });
    }

    std::string kept(std::string_view text, SourcePos origin) {
        tally_.text.add(text.size(), origin);
        return std::string(text);
    }

    Property property_of(const Item& item) {
        tally_.keys.add(1, item.origin);
        return {kept(item.name, item.origin), kept(item.value, item.origin), item.origin};
    }

    /// `index` is none for the block around all of them.
    void read_visgroup(Index index) {
        in_.for_each_item([&](const Item& item) {
            if (is_block(item, "visgroup")) {
                if (index != none)
                    document_.extras.insert(Extra::nested_visgroups);
                tally_.objects.add(1, item.origin);
                document_.visgroups.push_back({.origin = item.origin});
                read_visgroup(static_cast<Index>(document_.visgroups.size() - 1));
            } else if (index != none && is_key(item, "name")) {
                document_.visgroups[index].name = kept(item.value, item.origin);
            } else if (index != none && is_key(item, "visgroupid")) {
                document_.visgroups[index].id = id_in(item);
            }
        });
    }

    void read_editor(Membership& membership) {
        in_.for_each_item([&](const Item& item) {
            if (is_key(item, "groupid")) {
                membership.group = id_in(item);
            } else if (is_key(item, "visgroupid")) {
                tally_.keys.add(1, item.origin);
                membership.visgroups.push_back(id_in(item));
            } else if (is_key(item, "visgroupshown") || is_key(item, "visgroupautoshown")) {
                membership.hidden = membership.hidden || item.value == "0";
            }
        });
    }

    void read_object(Index index, SourcePos origin) {
        Object& object = document_.objects[index];
        object.entity.origin = origin;
        in_.for_each_item([&](const Item& item) {
            if (is_key(item, "classname"))
                object.entity.class_name = kept(item.value, item.origin);
            else if (!item.opens_block)
                object.entity.properties.push_back(property_of(item));
            else if (is_block(item, "connections"))
                in_.for_each_item([&](const Item& output) { object.outputs.push_back(property_of(output)); });
            else if (is_block(item, "editor"))
                read_editor(object.membership);
            else
                read_member(item, index, false);
        });
    }

    void read_member(const Item& item, Index owner, bool hidden) {
        if (is_block(item, "solid"))
            read_solid({.object = owner, .membership = {.hidden = hidden}, .origin = item.origin});
        else if (is_block(item, "group"))
            read_group({.membership = {.hidden = hidden}, .origin = item.origin});
        else if (is_block(item, "hidden"))
            in_.for_each_item([&](const Item& inner) { read_member(inner, owner, true); });
    }

    void read_group(Group group) {
        tally_.objects.add(1, group.origin);
        in_.for_each_item([&](const Item& item) {
            if (is_key(item, "id"))
                group.id = id_in(item);
            else if (is_block(item, "editor"))
                read_editor(group.membership);
        });
        document_.groups.push_back(std::move(group));
    }

    void read_solid(Solid solid) {
        tally_.solids.add(1, solid.origin);
        in_.for_each_item([&](const Item& item) {
            if (is_block(item, "side"))
                read_side(solid, item.origin);
            else if (is_block(item, "editor"))
                read_editor(solid.membership);
        });
        solid.faces.shrink_to_fit();
        document_.solids.push_back(std::move(solid));
    }

    void read_side(Solid& solid, SourcePos origin) {
        constexpr double usual_lightmap_scale = 16;
        tally_.faces.add(1, origin);
        check(solid.faces.size() + 1, limits::faces_on_a_solid, origin);
        BrushFace side{.origin = origin};
        std::optional<std::array<Vec3, 3>> plane;
        std::optional<Displacement> displacement;
        std::string_view material;
        in_.for_each_item([&](const Item& item) {
            if (is_key(item, "plane"))
                plane = plane_in(item);
            else if (is_key(item, "material"))
                material = item.value;
            else if (is_key(item, "uaxis"))
                side.projection.u = axis_in(item);
            else if (is_key(item, "vaxis"))
                side.projection.v = axis_in(item);
            else if (is_key(item, "rotation"))
                side.projection.rotation = parse_number(item.value).value_or(0);
            else if (is_key(item, "lightmapscale") && parse_number(item.value) != usual_lightmap_scale)
                document_.extras.insert(Extra::lightmap_scales);
            else if (is_key(item, "smoothing_groups") && item.value != "0")
                document_.extras.insert(Extra::smoothing_groups);
            else if (is_block(item, "dispinfo"))
                displacement = read_dispinfo(in_, item.origin, document_.extras);
        });
        if (!plane)
            throw Error(origin, "vmf-syntax", "this side has no plane");
        side.points = *plane;
        side.material = materials_.index_of(kept(material, origin), origin);
        if (displacement) {
            tally_.triangles.add(2 * displacement->cells * displacement->cells, displacement->origin);
            displacement->face = static_cast<Index>(solid.faces.size());
            solid.displacements.push_back(std::move(*displacement));
        }
        solid.faces.push_back({side});
    }

    BlockReader in_;
    FileId file_;
    Tally tally_;
    Document document_{.editor = Editor::source_hammer, .objects = {{.entity = {.class_name = "worldspawn"}}}};
    map::MaterialTable materials_{document_.materials};
    bool has_world_ = false;
};

}  // namespace

bool is_vmf(std::string_view bytes) {
    std::string storage;
    std::string_view text = plain_text(bytes.substr(0, 4096), storage);
    while ((text = trimmed(text)).starts_with("//"))
        take_text_line(text);
    return std::ranges::any_of(
        std::array{"versioninfo", "visgroups", "viewsettings", "world"}, [&](std::string_view name) {
            return starts_ignoring_case(text, name) && trimmed(text.substr(name.size())).starts_with('{');
        });
}

Document read(std::string_view bytes, FileId file) {
    std::string storage;
    return Parser(plain_text(bytes, storage), file).parse();
}

}  // namespace levelc::vmf
