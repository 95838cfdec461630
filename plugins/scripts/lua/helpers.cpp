#include "plugins/scripts/lua/helpers.hpp"

#include "plugins/scripts/lua/names.hpp"
#include "plugins/scripts/lua/store.hpp"
#include "plugins/scripts/lua/vectors.hpp"
#include "plugins/scripts/sdk_types/declarations.hpp"

#include <levelc/entity.hpp>
#include <levelc/file_names.hpp>
#include <levelc/geometry/box_brush.hpp>
#include <levelc/image.hpp>
#include <levelc/png.hpp>

namespace levelc::scripts {
namespace {

constexpr char declaration = 0;  // its address is a key in Lua's registry

int declare_plugin(lua_State* lua) {
    lua_settop(lua, 1);
    loaded<declared::Plugin>(lua, 1, "plugin");  // now, so that a fault has the line of this call
    lua_pushvalue(lua, 1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &declaration);
    return 1;
}

int make_vec2(lua_State* lua) {
    push_vector(lua, Vec2{luaL_checknumber(lua, 1), luaL_checknumber(lua, 2)});
    return 1;
}

int make_vec3(lua_State* lua) {
    push_vector(lua, Vec3{luaL_checknumber(lua, 1), luaL_checknumber(lua, 2), luaL_checknumber(lua, 3)});
    return 1;
}

int make_scene(lua_State* lua) {
    push_copy(lua, lua_isnoneornil(lua, 1) ? Scene() : loaded<Scene>(lua, 1, "scene"));
    return 1;
}

int make_copy(lua_State* lua) {
    const View* const view = view_at(lua, 1);
    if (view == nullptr)
        throw Mistake(concat("expected a part of a Scene, not ", title_of_value(lua, 1)));
    if (view->type == &type_of<Image>())
        lua_settop(lua, 1);
    else
        push_object(lua, *view->type, make_object(*view->type, address_of(lua, *view)));
    return 1;
}

int make_box_brush(lua_State* lua) {
    lua_settop(lua, 3);
    const auto box = loaded<Box>(lua, 1, "the box");
    if (!is_finite(box.min) || !is_finite(box.max))
        throw Mistake("the box needs a min and a max");
    const lua_Integer material = luaL_optinteger(lua, 2, 1);
    if (material < 1 || static_cast<double>(material) > largest_number)
        throw Mistake(concat("there is no material ", material, "; lists count from 1"));
    push_copy(lua, geometry::box_brush(box, static_cast<Index>(material - 1), origin_at(lua, 3)));
    return 1;
}

int raise_error(lua_State* lua) { throw Error(origin_at(lua, 1), text_at(lua, 2), std::string(text_at(lua, 3))); }

int to_fixed_point(lua_State* lua) {
    const double value = luaL_checknumber(lua, 1);
    const lua_Integer fraction_bits = luaL_checkinteger(lua, 2), bits = luaL_optinteger(lua, 3, 32);
    if (bits < 1 || bits > 53 || fraction_bits < 0 || fraction_bits > 53)
        throw Mistake("a fixed-point number has from 1 to 53 bits, and from 0 to 53 after its point");
    const double steps = std::round(std::ldexp(value, static_cast<int>(fraction_bits)));
    const double half = std::ldexp(1, static_cast<int>(bits) - 1);
    if (std::isnan(steps) || steps < -half || steps >= half)
        throw Mistake(concat(title_of_value(lua, 1), " does not fit into ", bits, " signed bits with ", fraction_bits,
                             " after the point"));
    lua_pushinteger(lua, static_cast<lua_Integer>(steps));
    return 1;
}

/// The upvalue is `string.pack`.
int pack_with_vectors(lua_State* lua) {
    const int given = lua_gettop(lua);
    int spread = given;
    for (int index = 1; index <= given; ++index)
        if (const Vector* const vector = vector_at(lua, index))
            spread += vector->size - 1;
    luaL_checkstack(lua, spread - given + LUA_MINSTACK, nullptr);
    lua_settop(lua, spread);
    // From the end, so that no argument is overwritten before it has been moved.
    for (int from = given, to = spread; from < to; --from) {
        const Vector* const vector = vector_at(lua, from);
        if (vector == nullptr) {
            lua_copy(lua, from, to--);
            continue;
        }
        const Vector copy = *vector;
        for (std::size_t axis = copy.size; axis-- > 0;) {
            lua_pushnumber(lua, copy.numbers[axis]);
            lua_replace(lua, to--);
        }
    }
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

int encode_png(lua_State* lua) {
    auto image = loaded<std::shared_ptr<const Image>>(lua, 1, "the image");
    if (Context* const context = machine_of(lua).context(); context != nullptr && image && image->png.empty())
        image = with_pixels(image, *context);
    if (!image || (image->png.empty() && image->rgba.empty()))
        throw Mistake("there is no image to encode; give the writer needs = { images = true }");
    push_text(lua, png::encode(*image));
    return 1;
}

int value_to_text(lua_State* lua) {
    push_text(lua, loaded<std::string>(lua, 1, "the value"));
    return 1;
}

int vector_from_text(lua_State* lua) {
    const std::optional<Vec3> vector = parse_vector(text_at(lua, 1));
    vector ? push_vector(lua, *vector) : lua_pushnil(lua);
    return 1;
}

int count_in_words(lua_State* lua) {
    const auto count = static_cast<std::size_t>(std::max<lua_Integer>(luaL_checkinteger(lua, 1), 0));
    push_text(lua, counted(count, text_at(lua, 2), text_at(lua, 3)));
    return 1;
}

template <auto function>
int from_text(lua_State* lua) {
    push_text(lua, function(text_at(lua, 1)));
    return 1;
}

}  // namespace

void open_helpers(lua_State* lua) {
    static constexpr luaL_Reg helpers[] = {
        {"box_brush", guarded<make_box_brush>},
        {"copy", guarded<make_copy>},
        {"counted", guarded<count_in_words>},
        {"encode_png", guarded<encode_png>},
        {"error", guarded<raise_error>},
        {"file_name_of", guarded<from_text<file_name_of>>},
        {"fixed", guarded<to_fixed_point>},
        {"folder_of", guarded<from_text<folder_of>>},
        {"parse_vector", guarded<vector_from_text>},
        {"plugin", guarded<declare_plugin>},
        {"portable_file_name", guarded<from_text<portable_file_name>>},
        {"scene", guarded<make_scene>},
        {"stem_of", guarded<from_text<stem_of>>},
        {"to_text", guarded<value_to_text>},
        {"vec2", guarded<make_vec2>},
        {"vec3", guarded<make_vec3>},
    };
    push_function_table(lua, "levelc", helpers);
    lua_getglobal(lua, LUA_STRLIBNAME);
    lua_getfield(lua, -1, "pack");
    lua_pushcclosure(lua, pack_with_vectors, 1);
    lua_setfield(lua, -3, "pack");
    lua_pop(lua, 1);
    lua_setglobal(lua, "levelc");
}

bool push_declaration(lua_State* lua) { return lua_rawgetp(lua, LUA_REGISTRYINDEX, &declaration) != LUA_TNIL; }

}  // namespace levelc::scripts
