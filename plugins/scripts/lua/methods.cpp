#include "plugins/scripts/lua/methods.hpp"

#include "plugins/scripts/lua/store.hpp"
#include "plugins/scripts/lua/vectors.hpp"

#include <levelc/entity.hpp>
#include <levelc/geometry/normals.hpp>
#include <levelc/image.hpp>

namespace levelc::scripts {
namespace {

std::size_t list_length(lua_State* lua) {
    const View& list = growing_list_at(lua, 1);
    return list.type->count(address_of(lua, list));
}

int list_add(lua_State* lua) {
    lua_settop(lua, 2);
    append_to_list(lua, 1, 2);
    const std::size_t count = list_length(lua);
    lua_pushinteger(lua, static_cast<lua_Integer>(count));
    return 1;
}

int list_remove_if(lua_State* lua) {
    const std::size_t count = list_length(lua);
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    std::vector<std::size_t> kept;
    for (std::size_t i = 0; i < count; ++i) {
        lua_settop(lua, 2);
        lua_pushvalue(lua, 2);
        push_element(lua, 1, i);
        lua_pushinteger(lua, static_cast<lua_Integer>(i) + 1);
        lua_call(lua, 2, 1);
        if (lua_toboolean(lua, -1) == 0)
            kept.push_back(i);
    }
    if (list_length(lua) != count)
        throw Mistake("the list has changed while it was being filtered");
    if (kept.size() < count)
        rearrange_list(lua, 1, kept);
    lua_pushinteger(lua, static_cast<lua_Integer>(count - kept.size()));
    return 1;
}

/// Pushes the view of `found`, which is null or lies in `list`, the field `name` of the first argument.
template <class Element>
int give_found(lua_State* lua, const char* name, const std::vector<Element>& list, const Element* found) {
    if (found == nullptr) {
        lua_pushnil(lua);
        return 1;
    }
    const auto element = static_cast<std::size_t>(found - list.data());
    lua_getfield(lua, 1, name);
    push_element(lua, -1, element);
    return 1;
}

int entity_find_property(lua_State* lua) {
    const auto& entity = viewed<Entity>(lua, 1);
    return give_found(lua, "properties", entity.properties, find_property(entity, text_at(lua, 2)));
}

int entity_text_of(lua_State* lua) {
    push_text(lua, text_of(viewed<Entity>(lua, 1), text_at(lua, 2)));
    return 1;
}

int entity_number_of(lua_State* lua) {
    const std::optional<double> number = number_of(viewed<Entity>(lua, 1), text_at(lua, 2));
    number ? lua_pushnumber(lua, *number) : lua_pushnil(lua);
    return 1;
}

int entity_vector_of(lua_State* lua) {
    const std::optional<Vec3> vector = vector_of(viewed<Entity>(lua, 1), text_at(lua, 2));
    vector ? push_vector(lua, *vector) : lua_pushnil(lua);
    return 1;
}

int entity_spawnflags_of(lua_State* lua) {
    lua_pushinteger(lua, spawnflags_of(viewed<Entity>(lua, 1)));
    return 1;
}

int entity_angles_of(lua_State* lua) {
    push_copy(lua, angles_of(viewed<Entity>(lua, 1)));
    return 1;
}

int entity_base_class(lua_State* lua) {
    push_text(lua, base_class(viewed<Entity>(lua, 1)));
    return 1;
}

int entity_is_static(lua_State* lua) {
    lua_pushboolean(lua, is_static(viewed<Entity>(lua, 1)) ? 1 : 0);
    return 1;
}

int entity_set_property(lua_State* lua) {
    lua_settop(lua, 3);
    Entity& entity = *static_cast<Entity*>(argument_view(lua, 1, type_of<Entity>(), true));
    const std::string_view key = text_at(lua, 2);
    auto value = loaded<std::string>(lua, 3, "the value");
    const Property* const old = find_property(entity, key);
    machine_of(lua).take(lua, value.size() + (old != nullptr ? 0 : sizeof(Property) + key.size()));
    machine_of(lua).count(old != nullptr ? -static_cast<std::int64_t>(old->value.size()) : 0);
    set_property(entity, key, std::move(value));
    return 0;
}

int scene_world_of(lua_State* lua) {
    const auto& entities = viewed<Scene>(lua, 1).entities;
    // Before the host's passes, a reader may not have given the world its role yet.
    const auto world = std::ranges::find_if(entities, [](const Entity& entity) {
        return entity.role == Role::world || base_class(entity) == "worldspawn";
    });
    if (world != entities.end())
        return give_found(lua, "entities", entities, &*world);
    static const Entity without_keys;
    push_fixed(lua, type_of<Entity>(), &without_keys);
    return 1;
}

int scene_map_point(lua_State* lua) {
    const auto& scene = viewed<Scene>(lua, 1);
    push_vector(lua, map_point(loaded<Vec3>(lua, 2, "the point"), scene));
    return 1;
}

/// Adds to the table on top of the stack, by the corners' addresses.
void keep_normals(lua_State* lua, const Scene& scene, const Mesh& mesh) {
    const std::vector<Vec3> normals =
        geometry::corner_normals(mesh.polygons, geometry::smoothing_of(scene, mesh.polygons));
    auto normal = normals.begin();
    for (const Polygon& polygon : mesh.polygons) {
        for (const Corner& corner : polygon.corners) {
            push_vector(lua, *normal++);
            lua_rawsetp(lua, -2, &corner);
        }
    }
}

/// A corner's normal depends on its neighbours, so all of a Scene's are worked out at the first call.
int scene_normal_of(lua_State* lua) {
    const auto& scene = viewed<Scene>(lua, 1);
    const auto& corner = viewed<Corner>(lua, 2);
    if (view_at(lua, 1)->form != Userdata::fixed_view || scene.records.empty())
        throw Mistake("corners have normals only for a writer that needs polygons or triangles");
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &scene) == LUA_TNIL) {
        lua_newtable(lua);
        keep_normals(lua, scene, scene.mesh);
        for (const Mesh& model : scene.models)
            keep_normals(lua, scene, model);
        lua_pushvalue(lua, -1);
        lua_rawsetp(lua, LUA_REGISTRYINDEX, &scene);
    }
    if (lua_rawgetp(lua, -1, &corner) == LUA_TNIL)
        throw Mistake("this corner is no part of the Scene's mesh or models");
    return 1;
}

int angles_forward_of(lua_State* lua) {
    push_vector(lua, forward_of(viewed<Angles>(lua, 1)));
    return 1;
}

int value_find_item(lua_State* lua) {
    const auto& map = viewed<Value>(lua, 1);
    return give_found(lua, "items", map.items, find_item(map, text_at(lua, 2)));
}

/// The upvalues are the mesh, and the numbers of the next triangle and of the one after the last.
int next_triangle(lua_State* lua) {
    const auto& mesh = viewed<Mesh>(lua, lua_upvalueindex(1));
    const lua_Integer number = lua_tointeger(lua, lua_upvalueindex(2));
    if (number >= lua_tointeger(lua, lua_upvalueindex(3)))
        return 0;
    lua_pushinteger(lua, number + 1);
    lua_replace(lua, lua_upvalueindex(2));
    const Triangle& triangle = mesh.triangles[static_cast<std::size_t>(number - 1)];
    const Polygon& polygon = mesh.polygons.at(triangle.polygon);
    push_fixed(lua, type_of<Polygon>(), &polygon);
    for (const Index corner : triangle.corners)
        push_fixed(lua, type_of<Corner>(), &polygon.corners.at(corner));
    return 4;
}

int mesh_each_triangle(lua_State* lua) {
    const auto total = static_cast<lua_Integer>(viewed<Mesh>(lua, 1).triangles.size());
    if (view_at(lua, 1)->form != Userdata::fixed_view || !machine_of(lua).may_have_triangles)
        throw Mistake("only a writer that has needs = { triangles = true } gets triangles");
    const lua_Integer first = luaL_optinteger(lua, 2, 1);
    if (first < 1 || first > total + 1)
        throw Mistake(concat("there is no triangle ", first, " in a mesh of ", total));
    const lua_Integer count = luaL_optinteger(lua, 3, total + 1 - first);
    if (count < 0 || count > total + 1 - first)
        throw Mistake(concat("there are not ", count, " triangles from ", first, " on in a mesh of ", total));
    lua_settop(lua, 1);
    lua_pushinteger(lua, first);
    lua_pushinteger(lua, first + count);
    lua_pushcclosure(lua, guarded<next_triangle>, 3);
    return 1;
}

int material_texel_size_of(lua_State* lua) {
    const auto& material = viewed<Material>(lua, 1);
    if (material.width == 0 && !material.image)
        throw Mistake(
            concat("the size of ", excerpt(material.name), " is not known; give the writer needs = { images = true }"));
    const ImageSize size = texel_size_of(material);
    push_vector(lua, Vec2{1.0 * size.width, 1.0 * size.height});
    return 1;
}

const Image& image_with_pixels(lua_State* lua) {
    const auto& image = viewed<Image>(lua, 1);
    if (image.rgba.empty())
        throw Mistake("this image has only its file; do without png_suffices and takes_jpeg to get its pixels");
    return image;
}

int image_pixel(lua_State* lua) {
    const Image& image = image_with_pixels(lua);
    const lua_Integer x = luaL_checkinteger(lua, 2), y = luaL_checkinteger(lua, 3);
    if (x < 0 || y < 0 || x >= image.width || y >= image.height)
        throw Mistake(concat("there is no pixel ", x, ", ", y, " in an image of ", image.width, " by ", image.height,
                             "; pixels count from 0"));
    for (std::size_t channel = 0; channel < 4; ++channel)
        lua_pushinteger(lua, image.rgba.at(4 * static_cast<std::size_t>(y * image.width + x) + channel));
    return 4;
}

int image_has_alpha(lua_State* lua) {
    lua_pushboolean(lua, has_alpha(image_with_pixels(lua)) ? 1 : 0);
    return 1;
}

int image_resized(lua_State* lua) {
    const Image& image = image_with_pixels(lua);
    const lua_Integer width = luaL_checkinteger(lua, 2), height = luaL_checkinteger(lua, 3);
    if (std::min(width, height) < 1 || std::max(width, height) > longest_image_side)
        throw Mistake(concat("each side of an image must be from 1 to ", longest_image_side));
    machine_of(lua).take(lua, sizeof(Image) + static_cast<std::size_t>(4 * width * height));
    const ImageSize size{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
    push_image(lua, std::make_shared<const Image>(resized(image, size)));
    return 1;
}

}  // namespace

void open_methods(lua_State* lua) {
    static constexpr luaL_Reg of_lists[] = {{"add", guarded<list_add>}, {"remove_if", guarded<list_remove_if>}};
    static constexpr luaL_Reg of_entities[] = {
        {"angles_of", guarded<entity_angles_of>},         {"base_class", guarded<entity_base_class>},
        {"find_property", guarded<entity_find_property>}, {"is_static", guarded<entity_is_static>},
        {"number_of", guarded<entity_number_of>},         {"set_property", guarded<entity_set_property>},
        {"spawnflags_of", guarded<entity_spawnflags_of>}, {"text_of", guarded<entity_text_of>},
        {"vector_of", guarded<entity_vector_of>}};
    static constexpr luaL_Reg of_scenes[] = {{"map_point", guarded<scene_map_point>},
                                             {"normal_of", guarded<scene_normal_of>},
                                             {"world_of", guarded<scene_world_of>}};
    static constexpr luaL_Reg of_angles[] = {{"forward_of", guarded<angles_forward_of>}};
    static constexpr luaL_Reg of_values[] = {{"find_item", guarded<value_find_item>}};
    static constexpr luaL_Reg of_meshes[] = {{"each_triangle", guarded<mesh_each_triangle>}};
    static constexpr luaL_Reg of_materials[] = {{"texel_size_of", guarded<material_texel_size_of>}};
    static constexpr luaL_Reg of_images[] = {
        {"has_alpha", guarded<image_has_alpha>}, {"pixel", guarded<image_pixel>}, {"resized", guarded<image_resized>}};
    add_methods(lua, nullptr, of_lists);
    add_methods(lua, &type_of<Entity>(), of_entities);
    add_methods(lua, &type_of<Scene>(), of_scenes);
    add_methods(lua, &type_of<Angles>(), of_angles);
    add_methods(lua, &type_of<Value>(), of_values);
    add_methods(lua, &type_of<Mesh>(), of_meshes);
    add_methods(lua, &type_of<Material>(), of_materials);
    add_methods(lua, &type_of<Image>(), of_images);
}

}  // namespace levelc::scripts
