// How a script sees the SDK's records and lists without a copy: as views, which are userdata.
//
// What no script can change, such as a writer's Scene, is shown by its address. What can change may also move, so
// there a view holds the way from its root, and walks it at each use:
//
//     Scene <- .brushes <- [3] <- .faces <- [1]
//
// Each step is checked against the list's size, so no view ever reads freed memory. An element that has been replaced,
// or whose list has been reordered or shortened, would silently be another one; the EditLog turns that into an error.
#pragma once

#include "plugins/scripts/lua/machine.hpp"
#include "plugins/scripts/sdk_types/type.hpp"

namespace levelc::scripts {

/// The first member of all userdata that a script can get.
enum class Userdata : std::uint8_t { vector, fixed_view, root_view, part_view };

struct View {
    Userdata form = Userdata::fixed_view;
    bool writable = false;
    const Type* type = nullptr;
    void* address = nullptr;  // not of a part
};

/// Null if the value is none.
const View* view_at(lua_State* lua, int index);
/// Throws Mistake if what it showed is gone.
void* address_of(lua_State* lua, const View& view);

/// Shows what outlasts the call, and does not change during it. Numbers, text and vectors come as Lua values.
void push_fixed(lua_State* lua, const Type& type, const void* address);
/// Shows what outlasts the call, for the script to change: all of it, or only one field.
void push_editable(lua_State* lua, const Type& type, void* address, std::string_view only_field = {});
/// Gives the script a record or a list of its own.
void push_object(lua_State* lua, const Type& type, Object object);
/// Pushes nil for a null one. Images never change, so they are shared.
void push_image(lua_State* lua, const std::shared_ptr<const Image>& image);
/// Pushes an element of the list at `index`.
void push_element(lua_State* lua, int index, std::size_t element);

template <class Whole>
void push_copy(lua_State* lua, Whole value) {
    Object object = make_object(type_of<Whole>());
    *static_cast<Whole*>(object.get()) = std::move(value);
    push_object(lua, type_of<Whole>(), std::move(object));
}

/// Null unless the value is an image's view.
std::shared_ptr<const Image> shared_image_at(lua_State* lua, int index);
/// Null unless the value is a Diagnostic of the script's own, as an Error becomes.
const Diagnostic* raised_diagnostic(lua_State* lua, int index);

/// Throws Mistake unless the argument is a view of this type, which with `to_change` must be writable.
void* argument_view(lua_State* lua, int index, const Type& type, bool to_change = false);

template <class Record>
const Record& viewed(lua_State* lua, int index) {
    return *static_cast<const Record*>(argument_view(lua, index, type_of<Record>()));
}

/// Throws Mistake unless the argument is a list that may change its length.
const View& growing_list_at(lua_State* lua, int index);
/// Appends the value at `value` to the list at `list`.
void append_to_list(lua_State* lua, int list, int value);
/// Leaves in the list only the elements that `order` names, each at most once, in that order.
void rearrange_list(lua_State* lua, int list, std::span<const std::size_t> order);

void open_views(lua_State* lua);
/// For the views of one record, or with a null type, of all lists.
void add_methods(lua_State* lua, const Type* type, std::span<const luaL_Reg> methods);

}  // namespace levelc::scripts
