#include "plugins/scripts/lua/vectors.hpp"

#include "plugins/scripts/lua/names.hpp"

#include <levelc/entity.hpp>

namespace levelc::scripts {
namespace {

constexpr char vector_metatable = 0;  // its address is a key in Lua's registry

const Vector& vector_argument(lua_State* lua, int index) {
    const Vector* const vector = vector_at(lua, index);
    if (vector == nullptr)
        throw Mistake(concat("expected a vector, not ", title_of_value(lua, index)));
    return *vector;
}

/// The second of two vectors, which must be of one size.
const Vec3& partner(lua_State* lua) {
    if (vector_argument(lua, 1).size != vector_argument(lua, 2).size)
        throw Mistake("a vec2 and a vec3 cannot be combined");
    return vector_argument(lua, 2).numbers;
}

const Vec3& own_numbers(lua_State* lua) { return vector_argument(lua, 1).numbers; }

int give_vector(lua_State* lua, const Vec3& numbers, int like = 1) {
    const std::uint8_t size = vector_argument(lua, like).size;
    push_vector(lua, {numbers.x, numbers.y, size == 3 ? numbers.z : 0}, size);
    return 1;
}

int give_number(lua_State* lua, double number) {
    lua_pushnumber(lua, number);
    return 1;
}

/// A number counts for every axis.
Vec3 factors_at(lua_State* lua, int index) {
    if (lua_type(lua, index) != LUA_TNUMBER)
        return vector_argument(lua, index).numbers;
    const double number = lua_tonumber(lua, index);
    return {number, number, number};
}

template <class Operation>
int combine_by_axis(lua_State* lua) {
    if (vector_at(lua, 1) != nullptr && vector_at(lua, 2) != nullptr)
        partner(lua);
    const Vec3 a = factors_at(lua, 1), b = factors_at(lua, 2);
    const Operation apply;
    return give_vector(lua, {apply(a.x, b.x), apply(a.y, b.y), apply(a.z, b.z)}, vector_at(lua, 1) != nullptr ? 1 : 2);
}

int add_vectors(lua_State* lua) { return give_vector(lua, own_numbers(lua) + partner(lua)); }
int subtract_vectors(lua_State* lua) { return give_vector(lua, own_numbers(lua) - partner(lua)); }
int negate_vector(lua_State* lua) { return give_vector(lua, -own_numbers(lua)); }
int dot_of_vectors(lua_State* lua) { return give_number(lua, dot(own_numbers(lua), partner(lua))); }
int length_of_vector(lua_State* lua) { return give_number(lua, length(own_numbers(lua))); }
int normalize_vector(lua_State* lua) { return give_vector(lua, normalized(own_numbers(lua))); }
int mix_vectors(lua_State* lua) {
    return give_vector(lua, mix(own_numbers(lua), partner(lua), luaL_checknumber(lua, 3)));
}

int cross_of_vectors(lua_State* lua) {
    const Vec3 product = cross(own_numbers(lua), partner(lua));
    return vector_argument(lua, 1).size == 2 ? give_number(lua, product.z) : give_vector(lua, product);
}

int round_vector(lua_State* lua) {
    const Vec3& v = own_numbers(lua);
    return give_vector(lua, {std::round(v.x), std::round(v.y), std::round(v.z)});
}

int unpack_vector(lua_State* lua) {
    const Vector& vector = vector_argument(lua, 1);
    for (std::size_t axis = 0; axis < vector.size; ++axis)
        lua_pushnumber(lua, vector.numbers[axis]);
    return vector.size;
}

int compare_vectors(lua_State* lua) {
    const Vector *const a = vector_at(lua, 1), *const b = vector_at(lua, 2);
    lua_pushboolean(lua, a != nullptr && b != nullptr && a->size == b->size && a->numbers == b->numbers ? 1 : 0);
    return 1;
}

int vector_as_text(lua_State* lua) {
    push_text(lua, spelled(vector_argument(lua, 1)));
    return 1;
}

int join_with_vector(lua_State* lua) {
    for (const int index : {1, 2}) {
        const Vector* const vector = vector_at(lua, index);
        push_text(lua, vector != nullptr ? spelled(*vector) : std::string(text_at(lua, index)));
    }
    lua_concat(lua, 2);
    return 1;
}

/// The upvalue is the table of methods.
int index_vector(lua_State* lua) {
    const Vector& vector = vector_argument(lua, 1);
    const std::string_view axes = axis_names.substr(0, vector.size);
    if (lua_type(lua, 2) == LUA_TSTRING) {
        if (const std::string_view key = text_at(lua, 2);
            key.size() == 1 && axes.find(key[0]) != std::string_view::npos)
            return give_number(lua, vector.numbers[key[0] - 'x']);
    } else if (const lua_Integer axis = lua_tointeger(lua, 2); axis >= 1) {
        return axis <= vector.size ? give_number(lua, vector.numbers[axis - 1]) : 0;
    }
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL)
        return 1;
    std::vector<std::string_view> known = names_in_table(lua, lua_upvalueindex(1));
    for (std::size_t axis = 0; axis < axes.size(); ++axis)
        known.push_back(axes.substr(axis, 1));
    throw unknown_name(lua, 2, title_of_value(lua, 1), known);
}

int refuse_vector_change(lua_State* /*lua*/) {
    throw Mistake("a vector cannot be changed; make a new one, as in levelc.vec3(v.x, v.y, 0)");
}

}  // namespace

const Vector* vector_at(lua_State* lua, int index) {
    const void* const data = lua_type(lua, index) == LUA_TUSERDATA ? lua_touserdata(lua, index) : nullptr;
    return data != nullptr && *static_cast<const Userdata*>(data) == Userdata::vector ? static_cast<const Vector*>(data)
                                                                                      : nullptr;
}

void push_vector(lua_State* lua, const Vec3& numbers, std::uint8_t size) {
    new (lua_newuserdatauv(lua, sizeof(Vector), 0)) Vector{.size = size, .numbers = numbers};
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &vector_metatable);
    lua_setmetatable(lua, -2);
}

std::string spelled(const Vector& vector) {
    return vector.size == 3 ? to_text(vector.numbers) : concat(vector.numbers.x, ' ', vector.numbers.y);
}

void open_vectors(lua_State* lua) {
    static constexpr luaL_Reg events[] = {
        {"__add", guarded<add_vectors>},
        {"__sub", guarded<subtract_vectors>},
        {"__mul", guarded<combine_by_axis<std::multiplies<>>>},
        {"__div", guarded<combine_by_axis<std::divides<>>>},
        {"__unm", guarded<negate_vector>},
        {"__eq", guarded<compare_vectors>},
        {"__tostring", guarded<vector_as_text>},
        {"__concat", guarded<join_with_vector>},
        {"__newindex", guarded<refuse_vector_change>},
    };
    static constexpr luaL_Reg methods[] = {
        {"dot", guarded<dot_of_vectors>},          {"cross", guarded<cross_of_vectors>},
        {"length", guarded<length_of_vector>},     {"mix", guarded<mix_vectors>},
        {"normalized", guarded<normalize_vector>}, {"rounded", guarded<round_vector>},
        {"unpack", guarded<unpack_vector>},
    };
    push_metatable(lua, "vector", events);
    lua_newtable(lua);
    set_functions(lua, methods);
    lua_pushcclosure(lua, guarded<index_vector>, 1);
    lua_setfield(lua, -2, "__index");
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &vector_metatable);
}

}  // namespace levelc::scripts
