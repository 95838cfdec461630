// Vectors as Lua values. Like numbers, they never change, and are copied in and out of a Scene.
#pragma once

#include "plugins/scripts/lua/views.hpp"

namespace levelc::scripts {

inline constexpr std::string_view axis_names = "xyz";

struct Vector {
    Userdata form = Userdata::vector;
    std::uint8_t size = 3;
    Vec3 numbers{};  // z is 0 in one of two
};

/// Null if the value is none.
const Vector* vector_at(lua_State* lua, int index);
void push_vector(lua_State* lua, const Vec3& numbers, std::uint8_t size = 3);
inline void push_vector(lua_State* lua, const Vec2& numbers) { push_vector(lua, {numbers.x, numbers.y, 0}, 2); }

/// "1 2 3.5"
std::string spelled(const Vector& vector);

void open_vectors(lua_State* lua);

}  // namespace levelc::scripts
