// Every field that a script can see, once. The views, the checks on what a script stores and the definitions for
// editors all follow from this, and a test holds it against the SDK's headers.
#include "plugins/scripts/sdk_types/describe.hpp"

#include <levelc/entity.hpp>

namespace levelc::scripts {

#define WORDS(Name, ...)                                           \
    static Type describe(Tag<Name>) {                              \
        static constexpr std::string_view words[] = {__VA_ARGS__}; \
        return word_type<Name>(#Name, words);                      \
    }
#define NAMED_RECORD(Record, name, ...)                  \
    static Type describe(Tag<Record>) {                  \
        using Self = Record;                             \
        static constexpr Field fields[] = {__VA_ARGS__}; \
        return record_type<Self>(name, fields);          \
    }
#define RECORD(Name, ...) NAMED_RECORD(Name, #Name, __VA_ARGS__)
#define DECLARED(Name, ...) NAMED_RECORD(declared::Name, #Name, __VA_ARGS__)
#define F(name) field<Self, &Self::name>(#name)
#define DERIVED(name) F(name).derived()
#define INDEX(name) F(name).as(type_of<AnIndex>)
#define INDEX_OR_NONE(name) F(name).as(type_of<AnIndexOrNone>)
#define INDICES(name) F(name).as(type_of<Indices<decltype(Self::name)>>)
#define LIMIT(name) F(name).as(type_of<ALimit>)

constexpr double any_number = std::numeric_limits<double>::max();

// vec.hpp, diagnostics.hpp, options.hpp and entity.hpp
RECORD(Plane, F(normal), F(distance))
RECORD(Box, F(min), F(max))
RECORD(SourcePos, F(file), F(line), F(column), LIMIT(offset))
WORDS(Severity, "note", "warning", "error")
RECORD(Diagnostic, F(severity), F(origin), F(code), F(message), F(place))
WORDS(OptionType, "flag", "integer", "number", "text", "choice", "path", "text_list", "path_list", "tree")
using ValueKind = Value::Kind;
WORDS(ValueKind, "empty", "scalar", "list", "map")
RECORD(Value, DERIVED(kind), DERIVED(text), DERIVED(items), DERIVED(key), DERIVED(origin))
RECORD(Angles, F(pitch), F(yaw), F(roll))

// definitions.hpp
RECORD(Choice, F(value), F(label), F(help), F(on_by_default))
RECORD(KeyDefinition, F(key), F(type), F(label), F(help), F(fallback), F(choices), F(origin))
WORDS(ClassKind, "point", "brush", "base")
RECORD(Definition, F(class_name), F(kind), F(help), F(keys), F(size), F(color), F(model), F(origin))

// behaviour.hpp
WORDS(Falloff, "linear", "inverse", "inverse_square", "constant", "minimum", "softened_inverse_square")
RECORD(Lamp, INDEX(entity), F(position), F(color), F(strength), F(falloff), F(fade), F(nearest), F(beam), F(outer_cone),
       F(inner_cone), F(angle_scale), F(starts_off), F(dirt), F(bounce_scale))
RECORD(Sun, F(direction), F(color), F(strength), F(angle_scale), F(penumbra), F(dirt), INDEX_OR_NONE(entity))
RECORD(PlayerStart, INDEX(entity), F(position), F(yaw))
WORDS(MoverKind, "door", "button", "lift", "train", "rotor")
RECORD(MoverStop, F(offset), F(angles), F(seconds), F(wait), INDEX_OR_NONE(entity))
RECORD(Mover, INDEX(entity), F(kind), F(stops), INDEX(first_stop), INDEX_OR_NONE(loop), F(built_angles), F(speed),
       F(toggles), F(starts_moving))
RECORD(Behaviour, F(family), F(starts), F(lamps), F(suns), F(movers))

// light.hpp
RECORD(Color, F(red), F(green), F(blue), F(alpha))
RECORD(Lightmap, F(width), F(height), F(rgb))
RECORD(LitCorner, F(position), F(texel), F(factor), F(highlight))
RECORD(LitFace, F(corners), INDEX_OR_NONE(lightmap), INDEX(entity))
RECORD(LightProbe, F(color), F(direction), F(buried))
RECORD(LightProbeGrid, F(origin), F(spacing), F(counts), F(probes))
RECORD(Exposure, F(gamma), F(keeps_highlights), F(least_light))
RECORD(Lighting, F(faces), F(lightmaps), DERIVED(grid), DERIVED(exposure))

// scene.hpp
RECORD(Attachment, F(name), F(bytes))
RECORD(Property, F(key), F(value), F(origin))
WORDS(Role, "object", "world", "layer", "group", "detail")
RECORD(Entity, F(class_name), F(properties), INDEX_OR_NONE(parent), F(role), F(omitted), DERIVED(pivot),
       INDEX_OR_NONE(record).derived(), F(attachments), F(origin))
RECORD(Image, F(width).within(1, longest_image_side), F(height).within(1, longest_image_side), F(rgba), DERIVED(png),
       DERIVED(jpeg))
RECORD(NamedImage, F(name), F(image))
RECORD(ImageSize, F(width).within(1, longest_image_side), F(height).within(1, longest_image_side))
WORDS(Look, "opaque", "cutout", "translucent", "sky")
WORDS(Contents, "solid", "liquid", "clip", "trigger", "origin", "empty")
WORDS(Liquid, "water", "slime", "lava")
RECORD(Surface, F(drawn), F(hides), F(seals), F(collides), F(look), F(contents), F(liquid))
RECORD(ImageStorage, F(size), F(format), F(priority))
RECORD(MaterialMaps, F(normal), F(occlusion), F(emission), F(roughness_metallic), F(roughness).within(0, 1),
       F(metallic).within(0, 1), F(emission_color))
RECORD(Material, F(name), F(surface), DERIVED(width), DERIVED(height), F(image), F(origin), F(plain_name),
       F(opacity).within(0, 1), DERIVED(classed_by), F(two_sided), F(image_name), DERIVED(storage), F(unlit), F(maps),
       DERIVED(frames), DERIVED(layered_sky))
RECORD(TextureAxis, F(direction), F(offset), F(scale))
RECORD(Projection, F(u), F(v), F(rotation), F(in_repeats))
RECORD(FaceFlags, F(contents), F(surface), F(value))
RECORD(BrushFace, F(points), F(projection), F(flags), INDEX(material), F(origin))
RECORD(Brush, F(faces), INDEX(entity), F(meshed), F(origin))
RECORD(Corner, F(position), F(texel), F(color), INDEX_OR_NONE(point))
RECORD(Polygon, F(corners), F(normal), INDEX(material), INDEX(entity), INDEX_OR_NONE(brush).derived(),
       INDEX_OR_NONE(cell).derived(), F(look), F(drawn), F(in_repeats), F(origin), INDEX_OR_NONE(prop).derived(),
       F(opacity).within(0, 1), F(smooth), INDEX_OR_NONE(lit_face).derived(), F(collides),
       INDEX_OR_NONE(whole).derived())
RECORD(Triangle, INDEX(polygon), INDICES(corners))
RECORD(Clip, F(name), F(rate).within(0.01, 1000), F(frames))
RECORD(Mesh, F(name), F(polygons), DERIVED(triangles), F(colored), F(compiled), F(clips), DERIVED(class_name))
RECORD(PlacedModel, INDEX(entity), INDEX(model), F(position), F(axes))
RECORD(Hull, F(planes), F(corners), F(bounds), F(contents), INDEX(entity), INDEX_OR_NONE(brush), F(liquid), F(origin),
       INDICES(materials))
RECORD(Record, INDEX(entity), F(type), F(position), F(angle), F(params), F(unfit), INDEX_OR_NONE(target),
       INDEX(first_triangle), F(triangle_count), F(bounds), INDEX_OR_NONE(model))
RECORD(Cell, F(bounds), INDICES(visible))
RECORD(CellNode, F(plane), INDEX_OR_NONE(front), INDEX_OR_NONE(back), INDEX_OR_NONE(cell))
WORDS(UpAxis, "z", "y")
RECORD(Scene, F(kind), F(name), F(entities), F(materials), F(brushes), F(mesh), F(definitions), F(image_sources),
       F(attachments), DERIVED(texture_count), DERIVED(records), DERIVED(debug_meshes), DERIVED(hulls), DERIVED(cells),
       DERIVED(cell_tree), DERIVED(scale), DERIVED(up), F(game), DERIVED(models), DERIVED(props), DERIVED(leak_trail),
       DERIVED(behaviour), F(light), DERIVED(sky_box))

// target.hpp, context.hpp and plugin.hpp
WORDS(LightForm, "colors", "lightmaps")
RECORD(Target, F(field_of_view).within(1, 179), F(aspect).within(0.1, 10), F(eye_height).within(0, 4096),
       F(frame_vertices).within(0, largest_number), F(polygon_corners).within(3, 1024), F(polygon_cost).within(0, 1024),
       F(cut_cost).within(1, 1024), F(snaps_to_pixels), LIMIT(longest_image_side), F(takes_jpeg), F(takes_frames),
       F(takes_sky_box), F(takes_maps), F(light), F(lightmap_side).within(64, 8192), F(gamma).within(0.25, 4),
       F(keeps_highlights))
RECORD(Needs, F(brushes), F(polygons), F(triangles), F(hulls), F(images), F(png_suffices), F(cells), F(light),
       F(grid).within(0, 1024), F(shared_props), F(inspection), F(behaviour), F(target))
RECORD(TextureFacts, F(name), F(images), F(words), F(flags), F(look), F(source))
WORDS(Stage, "read", "expand", "surface")
DECLARED(Pass, F(name), F(help), F(stage), F(run))
DECLARED(Reader, F(name), F(help), F(extensions), F(recognizes), F(read), F(read_pack), F(describe), F(passes),
         F(explain_mistake), F(folder_index))
DECLARED(Writer, F(name), F(help), F(extensions), F(kinds), F(needs), F(adjust_needs), F(write), F(passes),
         F(write_pack), F(editable), F(signature))
DECLARED(Option, F(key), F(type), F(fallback), F(help), F(choices), F(min).within(-any_number, any_number),
         F(max).within(-any_number, any_number))
DECLARED(Plugin, F(readers), F(writers), F(passes), F(options))

#undef WORDS
#undef NAMED_RECORD
#undef RECORD
#undef DECLARED
#undef F
#undef DERIVED
#undef INDEX
#undef INDEX_OR_NONE
#undef INDICES
#undef LIMIT

namespace {

void collect_types(const Type& type, std::vector<const Type*>& found) {
    if (std::ranges::find(found, &type) != found.end())
        return;
    if (!type.name.empty())
        found.push_back(&type);
    if (type.element != nullptr)
        collect_types(type.element(), found);
    for (const Field& member : type.fields)
        collect_types(member.type(), found);
}

}  // namespace

std::vector<const Type*> named_types() {
    std::vector<const Type*> found;
    for (const TypeOf root : {type_of<declared::Plugin>, type_of<Scene>, type_of<Image>, type_of<ImageSize>,
                              type_of<Value>, type_of<TextureFacts>, type_of<Angles>})
        collect_types(root(), found);
    return found;
}

// Those that the binding's functions take or give.
template const Type& type_of<Angles>();
template const Type& type_of<Box>();
template const Type& type_of<Brush>();
template const Type& type_of<Diagnostic>();
template const Type& type_of<Entity>();
template const Type& type_of<Image>();
template const Type& type_of<ImageSize>();
template const Type& type_of<Material>();
template const Type& type_of<Mesh>();
template const Type& type_of<Needs>();
template const Type& type_of<Polygon>();
template const Type& type_of<Corner>();
template const Type& type_of<Scene>();
template const Type& type_of<SourcePos>();
template const Type& type_of<Value>();
template const Type& type_of<Vec3>();
template const Type& type_of<declared::Plugin>();
template const Type& type_of<std::shared_ptr<const Image>>();
template const Type& type_of<std::string>();
template const Type& type_of<std::vector<Diagnostic>>();
template const Type& type_of<std::vector<std::string>>();
template const Type& type_of<std::vector<TextureFacts>>();

}  // namespace levelc::scripts
