#include "plugins/quake/hammer/reader.hpp"

#include "formats/hammer/limits.hpp"
#include "plugins/quake/hammer/containers.hpp"
#include "plugins/quake/hammer/displace.hpp"
#include "plugins/quake/hammer/game.hpp"
#include "plugins/quake/hammer/image_sources.hpp"
#include "plugins/quake/hammer/paths.hpp"
#include "plugins/quake/hammer/planes.hpp"
#include "plugins/quake/map/attachments.hpp"
#include "plugins/quake/map/reader.hpp"

#include <levelc/entity.hpp>

namespace levelc::hammer {
namespace {

/// In the order of Extra.
constexpr map::Loss losses[] = {
    {"lost-cameras", "a .map has no cameras; they are not written"},
    {"lost-cordon", "a .map has no cordon; the whole level is written"},
    {"lost-background-images", "a .map has no background images; they are not written"},
    {"lost-visgroup-tree", "layers do not nest; each visgroup is written as a layer of its own"},
    {"lost-visgroups", "an object lies in one layer; of its visgroups, only one is written"},
    {"lost-lightmap-scales", "a .map has no lightmap scale for a face; they are not written"},
    {"lost-smoothing-groups", "a .map has no smoothing groups; they are not written"},
    {"lost-blends", "a .map cannot blend two textures; the displacements' alpha is not written"},
};
static_assert(std::size(losses) == static_cast<std::size_t>(Extra::blends) + 1);

/// Newer games part an output's fields with an escape character, so that a field may hold a comma.
std::string readable_output(std::string value) {
    if (value.find(',') == std::string::npos)
        std::ranges::replace(value, '\x1B', ',');
    return value;
}

/// Its outputs become keys. Editors keep one value for a key, so a name that comes again gets "#2", "#3" and so on.
Entity entity_of(Object& object, Diagnostics& diagnostics) {
    Entity entity = std::move(object.entity);
    std::erase_if(entity.properties, [](const Property& property) { return property.key == "classname"; });
    std::map<std::string, std::size_t> uses;
    for (Property& output : object.outputs) {
        const std::size_t use = ++uses[output.key];
        entity.properties.push_back({use > 1 ? concat(output.key, '#', use) : output.key,
                                     readable_output(std::move(output.value)), output.origin});
    }
    map::drop_repeated_keys(entity.properties, diagnostics);
    return entity;
}

class SceneBuilder {
public:
    SceneBuilder(Document& document, Context& context)
        : document_(document), context_(context), scene_{.game = std::string(game_of(document))} {
        scene_.entities.push_back(entity_of(document.objects[0], context));
        scene_.entities[0].class_name = "worldspawn";
        scene_.materials = std::move(document.materials);
    }

    Scene build() && {
        std::vector<std::vector<Solid*>> solids(document_.objects.size());
        for (Solid& solid : document_.solids)
            solids[solid.object].push_back(&solid);
        for (Solid* solid : solids[0])
            add_world_solid(*solid);
        for (std::size_t i = 1; i < solids.size(); ++i)
            add_object(document_.objects[i], solids[i]);
        for (const Path& path : document_.paths)
            for (Entity& entity : entities_along(path))
                containers_.add(std::move(entity), {});
        containers_.finish();

        std::ranges::stable_sort(scene_.brushes, {}, &Brush::entity);  // as a .map has them, so that overlaps agree
        map::add_patches(scene_, patches_, context_);
        scene_.image_sources = map::image_sources_of(scene_.entities);
        if (scene_.image_sources.empty())
            scene_.image_sources = nearby_image_sources(context_);
        attach_for_map_writers();
        return std::move(scene_);
    }

private:
    Place place_of(const Membership& membership) {
        if (membership.visgroups.size() > 1)
            document_.extras.insert(Extra::several_visgroups);
        return containers_.place_of(membership);
    }

    /// A displacement seals nothing, so each gets a detail entity of its own.
    void add_world_solid(Solid& solid) {
        const Place place = place_of(solid.membership);
        const bool collides = std::ranges::any_of(solid.displacements, &Displacement::collides);
        add_solid(solid, solid.displacements.empty()
                             ? containers_.holder(place)
                             : containers_.add({.class_name = collides ? "func_detail" : "func_detail_illusionary",
                                                .origin = solid.origin},
                                               place));
    }

    /// If only some of its solids are hidden, those go to a hidden copy of the entity.
    void add_object(Object& object, std::span<Solid* const> solids) {
        const Entity entity = entity_of(object, context_);
        const Place place = place_of(object.membership);
        if (solids.empty())
            containers_.add(entity, place);
        Index shown = none, hidden = none;
        for (Solid* solid : solids) {
            const Place own = place_of(solid->membership);
            const bool is_hidden = place.hidden || own.hidden;
            Index& owner = is_hidden ? hidden : shown;
            if (owner == none)
                owner = containers_.add(
                    entity, {place.visgroup != none ? place.visgroup : own.visgroup, place.group, is_hidden});
            add_solid(*solid, owner);
        }
    }

    void add_solid(Solid& solid, Index owner) {
        for (map::Patch& patch : solid.patches)
            patches_.emplace_back(std::move(patch)).entity = owner;
        if (!solid.patches.empty())
            return;

        DiagnosticLog unheard;  // a flaw in what is left out spoils nothing
        Diagnostics& diagnostics = scene_.entities[owner].omitted ? static_cast<Diagnostics&>(unheard) : context_;
        Brush brush{.faces = brush_faces_of(solid, diagnostics), .entity = owner, .origin = solid.origin};
        faces_.add(brush.faces.size(), solid.origin);
        // The editors save these numbers for every game, and leave stale ones where they mean nothing.
        const bool has_flags = scene_.game == titles::quake2 || scene_.game == titles::quake3;
        for (BrushFace& face : brush.faces)
            if (!has_flags || face.flags == FaceFlags{})
                face.flags.reset();

        for (Polygon& triangle : displaced_triangles(solid, diagnostics)) {
            scene_.mesh.polygons.emplace_back(std::move(triangle)).entity = owner;
            brush.meshed = true;
        }
        if (brush.meshed) {
            if (displaced_layer_ == none)
                displaced_layer_ = containers_.add_layer("Displaced brushes", true, solid.origin);
            brush.entity = displaced_layer_;
        }
        scene_.brushes.push_back(std::move(brush));
        solid = {};  // so that a large level is never held twice
    }

    void attach_for_map_writers() {
        scene_.attachments.push_back({std::string(map::attachment::game), scene_.game});
        for (const Extra extra : document_.extras)
            scene_.attachments.push_back(map::attachment_of(losses[static_cast<std::size_t>(extra)]));
        if (displaced_layer_ != none)
            scene_.attachments.push_back({std::string(map::attachment::displaced), "tools/toolsnodraw"});
    }

    Document& document_;
    Context& context_;
    Scene scene_;
    Containers containers_{document_, scene_.entities};
    std::vector<map::Patch> patches_;
    Counter faces_{limits::faces};  // folding makes more than the file has
    Index displaced_layer_ = none;
};

}  // namespace

Scene scene_of(Document document, Context& context) { return SceneBuilder(document, context).build(); }

}  // namespace levelc::hammer
