#include "plugins/scripts/lua/views.hpp"

#include "plugins/scripts/lua/names.hpp"
#include "plugins/scripts/lua/store.hpp"
#include "plugins/scripts/lua/vectors.hpp"

namespace levelc::scripts {
namespace {

/// `place` names a part of a Scene in the EditLog: it is a hash of the way there.
struct Movable : View {
    std::uint64_t place = 0;
};

struct Root : Movable {
    std::shared_ptr<void> owner{};
    bool is_counted = false;  // against the memory limit
    std::string_view only_field{};
};

struct Part : Movable {
    const Movable* parent = nullptr;  // which its user value keeps alive
    const Field* field = nullptr;     // null for an element
    std::size_t element = 0;
    std::uint64_t made = 0;  // by the EditLog's clock
};

// Their addresses are keys in Lua's registry.
constexpr char view_metatable = 0, root_metatable = 0, list_methods = 0, last_image = 0, last_pixels = 0;

/// The step from a list to all of its elements at once.
constexpr std::uint64_t every_element = ~std::uint64_t{0};

/// With SplitMix64's finaliser. A collision could cause a needless error, and never a bad access.
std::uint64_t place_within(std::uint64_t outer, std::uint64_t step) {
    std::uint64_t hash = outer + (step + 2) * 0x9E3779B97F4A7C15;
    hash = (hash ^ (hash >> 30U)) * 0xBF58476D1CE4E5B9;
    hash = (hash ^ (hash >> 27U)) * 0x94D049BB133111EB;
    return hash ^ (hash >> 31U);
}

std::uint64_t place_within(const Movable& outer, const Field* field, std::size_t element) {
    return place_within(outer.place, field != nullptr ? field - outer.type->fields.data() : element);
}

void log_edit(lua_State* lua, std::uint64_t place) {
    constexpr std::size_t entry_size = 64;
    Machine& machine = machine_of(lua);
    if (machine.edits.last_edits.insert_or_assign(place, ++machine.edits.clock).second)
        machine.count(entry_size);
}

bool is_outdated(const Part& part, const EditLog& log) {
    const auto was_edited = [&](std::uint64_t place) {
        const auto edit = log.last_edits.find(place);
        return edit != log.last_edits.end() && edit->second > part.made;
    };
    return part.made != log.clock &&
           (was_edited(part.place) ||
            (part.field == nullptr && was_edited(place_within(part.parent->place, every_element))));
}

template <class Form>
Form& push_userdata(lua_State* lua, const char& metatable, int user_values = 0) {
    Form& form = *new (lua_newuserdatauv(lua, sizeof(Form), user_values)) Form();
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &metatable);
    lua_setmetatable(lua, -2);
    return form;
}

Root& push_root(lua_State* lua, const Type& type, void* address, bool writable) {
    Root& root = push_userdata<Root>(lua, root_metatable);
    static_cast<View&>(root) = {Userdata::root_view, writable, &type, address};
    root.place = place_within(0, ++machine_of(lua).edits.clock);
    return root;
}

/// For all that is no record or list.
void push_plain(lua_State* lua, const Type& type, const void* address) {
    switch (type.kind) {
        case Kind::flag:
            return lua_pushboolean(lua, *static_cast<const bool*>(address) ? 1 : 0);
        case Kind::integer:
            return lua_pushinteger(lua, static_cast<lua_Integer>(type.get(address)));
        case Kind::number:
            return lua_pushnumber(lua, type.get(address));
        case Kind::index:
        case Kind::limit:
            if (const Index number = *static_cast<const Index*>(address); number != none)
                return lua_pushinteger(lua, lua_Integer{number} + (type.kind == Kind::index ? 1 : 0));
            return lua_pushnil(lua);
        case Kind::word:
            return push_text(lua,
                             type.words[std::min(static_cast<std::size_t>(type.get(address)), type.words.size() - 1)]);
        case Kind::text:
            return push_text(lua, *static_cast<const std::string*>(address));
        case Kind::bytes: {
            const auto& bytes = *static_cast<const std::vector<std::uint8_t>*>(address);
            return push_text(lua, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
        }
        case Kind::vec2:
            return push_vector(lua, *static_cast<const Vec2*>(address));
        case Kind::vec3:
            return push_vector(lua, *static_cast<const Vec3*>(address));
        case Kind::image:
            return push_image(lua, *static_cast<const std::shared_ptr<const Image>*>(address));
        default:
            return lua_pushnil(lua);
    }
}

bool is_whole(const Type& type) { return type.kind == Kind::record || type.kind == Kind::list; }

bool may_change(const View& view, const Field* field) {
    if (field == nullptr)
        return view.writable;
    const bool is_exception =
        view.form == Userdata::root_view && static_cast<const Root&>(view).only_field == field->name;
    return (view.writable || is_exception) && !field->is_derived;
}

/// Pushes a field or an element, at `address`, of the view at `index`.
void push_member(lua_State* lua, int index, const View& outer, const Field* field, std::size_t element, void* address) {
    const Type* type = field != nullptr ? &field->type() : &outer.type->element();
    if (outer.form == Userdata::fixed_view)
        return push_fixed(lua, *type, address);
    if (type->kind == Kind::optional && type->count(address) > 0) {
        address = type->data(address);
        type = &type->element();
    }
    if (!is_whole(*type))
        return push_plain(lua, *type, address);
    Part& part = push_userdata<Part>(lua, view_metatable, 1);
    static_cast<View&>(part) = {Userdata::part_view, may_change(outer, field), type};
    part.parent = &static_cast<const Movable&>(outer);
    part.place = place_within(*part.parent, field, element);
    part.field = field;
    part.element = element;
    part.made = machine_of(lua).edits.clock;
    lua_pushvalue(lua, index);
    lua_setiuservalue(lua, -2, 1);
}

/// A loop over `image.rgba:byte(i)` would copy all the pixels each time, so the last image's are kept.
void push_pixels(lua_State* lua, const View& image, const Field& field) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &last_image);
    if (const View* const last = view_at(lua, -1); last != nullptr && last->address == image.address) {
        lua_rawgetp(lua, LUA_REGISTRYINDEX, &last_pixels);
        return;
    }
    push_plain(lua, field.type(), field.in(image.address));
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &last_pixels);
    lua_pushvalue(lua, 1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &last_image);
}

const void* methods_key(const Type* type) {
    return type == nullptr || type->kind == Kind::list ? static_cast<const void*>(&list_methods) : type;
}

[[noreturn]] void refuse_key(lua_State* lua, const Type& type) {
    std::vector<std::string_view> known;
    for (const Field& field : type.fields)
        known.push_back(field.name);
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, methods_key(&type)) == LUA_TTABLE)
        std::ranges::copy(names_in_table(lua, -1), std::back_inserter(known));
    throw unknown_name(lua, 2, title_of(type), known);
}

/// The key at 2, counted from 0. It may lie beyond the list.
std::size_t element_number(lua_State* lua, const Type& list) {
    int is_integer = 0;
    const lua_Integer number = lua_type(lua, 2) == LUA_TNUMBER ? lua_tointegerx(lua, 2, &is_integer) : 0;
    if (is_integer == 0)
        refuse_key(lua, list);
    if (number < 1)
        throw Mistake(concat("there is no element ", number, "; lists count from 1"));
    return static_cast<std::size_t>(number - 1);
}

int index_view(lua_State* lua) {
    const View& view = *static_cast<const View*>(lua_touserdata(lua, 1));
    const Type& type = *view.type;
    if (lua_type(lua, 2) == LUA_TSTRING) {
        if (const Field* const field = find_field(type, text_at(lua, 2))) {
            if (field->type().kind == Kind::bytes)
                push_pixels(lua, view, *field);
            else
                push_member(lua, 1, view, field, 0, field->in(address_of(lua, view)));
            return 1;
        }
        if (lua_rawgetp(lua, LUA_REGISTRYINDEX, methods_key(&type)) == LUA_TTABLE) {
            lua_pushvalue(lua, 2);
            if (lua_rawget(lua, -2) != LUA_TNIL)
                return 1;
        }
    }
    if (type.kind != Kind::list)
        refuse_key(lua, type);
    if (lua_isnil(lua, 2))  // so that an index which names nothing finds nothing
        return 0;
    push_element(lua, 1, element_number(lua, type));
    return 1;
}

[[noreturn]] void refuse_change(const View& view, const Field* field) {
    if (field != nullptr && field->is_derived)
        throw Mistake(concat(view.type->name, '.', field->name, " is worked out by levelc, and can only be read"));
    if (view.type == &type_of<Image>())
        throw Mistake("an Image cannot be changed; make a new one as { width = ..., height = ..., rgba = ... }");
    throw Mistake(concat(title_of(*view.type),
                         " cannot be changed here: only a pass changes the Scene, at the stage "
                         "\"surface\" only its mesh, and never what levelc works out"));
}

void remove_last(lua_State* lua, const View& view, void* address) {
    const Type& type = *view.type;
    const std::size_t last = type.count(address) - 1;
    const std::size_t weight = type.element().size + weight_of(type.element(), element_of(type, address, last));
    machine_of(lua).count(-static_cast<std::int64_t>(weight));
    type.resize(address, last);
    log_edit(lua, place_within(static_cast<const Movable&>(view), nullptr, last));
}

int assign_in_view(lua_State* lua) {
    const View& view = *static_cast<const View*>(lua_touserdata(lua, 1));
    const Type& type = *view.type;
    const Field* const field = lua_type(lua, 2) == LUA_TSTRING ? find_field(type, text_at(lua, 2)) : nullptr;
    if (field == nullptr && type.kind != Kind::list)
        refuse_key(lua, type);
    if (!may_change(view, field))
        refuse_change(view, field);

    void* const address = address_of(lua, view);
    const std::size_t element = field != nullptr ? 0 : element_number(lua, type);
    if (field != nullptr) {
        store(lua, 3, field->type(), field->in(address), concat(type.name, '.', field->name), field->range);
    } else if (const std::size_t count = type.count(address); element > count) {
        throw Mistake(concat("there is no element ", element + 1, " in a list of ", count));
    } else if (element == count) {
        if (!lua_isnil(lua, 3))
            append_to_list(lua, 1, 3);
        return 0;
    } else if (element + 1 == count && lua_isnil(lua, 3)) {
        remove_last(lua, growing_list_at(lua, 1), address);
        return 0;
    } else {
        store(lua, 3, type.element(), element_of(type, address, element), concat("element ", element + 1));
    }
    if (const Type& stored = field != nullptr ? field->type() : type.element();
        is_whole(stored) || stored.kind == Kind::optional)
        log_edit(lua, place_within(static_cast<const Movable&>(view), field, element));
    return 0;
}

int length_of_view(lua_State* lua) {
    const View& view = *static_cast<const View*>(lua_touserdata(lua, 1));
    if (view.type->kind != Kind::list)
        throw Mistake(concat(title_of(*view.type), " is no list, and has no length"));
    lua_pushinteger(lua, static_cast<lua_Integer>(view.type->count(address_of(lua, view))));
    return 1;
}

int compare_views(lua_State* lua) {
    const View *const a = view_at(lua, 1), *const b = view_at(lua, 2);
    const bool same = a != nullptr && b != nullptr && a->type == b->type && address_of(lua, *a) == address_of(lua, *b);
    lua_pushboolean(lua, same ? 1 : 0);
    return 1;
}

int view_as_text(lua_State* lua) {
    const Diagnostic* const raised = raised_diagnostic(lua, 1);
    push_text(lua, raised != nullptr ? raised->message : title_of(*view_at(lua, 1)->type));
    return 1;
}

/// The upvalues are the view, and how many of its members have been passed.
int next_member(lua_State* lua) {
    const View& view = *view_at(lua, lua_upvalueindex(1));
    auto passed = static_cast<std::size_t>(lua_tointeger(lua, lua_upvalueindex(2)));
    const bool is_list = view.type->kind == Kind::list;
    while (passed < (is_list ? view.type->count(address_of(lua, view)) : view.type->fields.size())) {
        lua_settop(lua, 0);
        lua_pushinteger(lua, static_cast<lua_Integer>(++passed));
        lua_copy(lua, 1, lua_upvalueindex(2));
        if (!is_list)
            push_text(lua, view.type->fields[passed - 1].name);
        lua_pushvalue(lua, -1);
        if (lua_gettable(lua, lua_upvalueindex(1)) != LUA_TNIL)
            return 2;
    }
    return 0;
}

int walk_view(lua_State* lua) {
    lua_settop(lua, 1);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, guarded<next_member>, 2);
    return 1;
}

int release_root(lua_State* lua) {
    Root& root = *static_cast<Root*>(lua_touserdata(lua, 1));
    if (root.is_counted)
        machine_of(lua).count(-static_cast<std::int64_t>(root.type->size + weight_of(*root.type, root.address)));
    root.~Root();
    return 0;
}

}  // namespace

const View* view_at(lua_State* lua, int index) {
    const void* const data = lua_type(lua, index) == LUA_TUSERDATA ? lua_touserdata(lua, index) : nullptr;
    return data != nullptr && *static_cast<const Userdata*>(data) != Userdata::vector ? static_cast<const View*>(data)
                                                                                      : nullptr;
}

void* address_of(lua_State* lua, const View& view) {
    if (view.form != Userdata::part_view)
        return view.address;
    const Part& part = static_cast<const Part&>(view);
    void* address = address_of(lua, *part.parent);
    const Type* holder = part.parent->type;
    if (part.field != nullptr) {
        address = part.field->in(address);
        holder = part.field->type().kind == Kind::optional ? &part.field->type() : nullptr;
    }
    if (is_outdated(part, machine_of(lua).edits) || (holder != nullptr && part.element >= holder->count(address)))
        throw Mistake(concat(title_of(*view.type),
                             " was kept after it was replaced or its list had changed; look it up "
                             "again, or keep a levelc.copy of it"));
    return holder != nullptr ? element_of(*holder, address, part.element) : address;
}

void push_fixed(lua_State* lua, const Type& type, const void* address) {
    void* const data = const_cast<void*>(address);
    if (is_whole(type))
        push_userdata<View>(lua, view_metatable) = {Userdata::fixed_view, false, &type, data};
    else if (type.kind == Kind::optional && type.count(address) > 0)
        push_fixed(lua, type.element(), type.data(data));
    else
        push_plain(lua, type, address);
}

void push_editable(lua_State* lua, const Type& type, void* address, std::string_view only_field) {
    push_root(lua, type, address, only_field.empty()).only_field = only_field;
}

void push_object(lua_State* lua, const Type& type, Object object) {
    Root& root = push_root(lua, type, object.get(), true);
    root.owner = std::move(object);
    machine_of(lua).take(lua, type.size + weight_of(type, root.address));
    root.is_counted = true;
}

void push_image(lua_State* lua, const std::shared_ptr<const Image>& image) {
    if (!image)
        return lua_pushnil(lua);
    const std::shared_ptr<Image> owner = std::const_pointer_cast<Image>(image);
    push_root(lua, type_of<Image>(), owner.get(), false).owner = owner;
}

void push_element(lua_State* lua, int index, std::size_t element) {
    const View& list = *view_at(lua, index);
    void* const address = address_of(lua, list);
    if (element < list.type->count(address))
        push_member(lua, lua_absindex(lua, index), list, nullptr, element, element_of(*list.type, address, element));
    else
        lua_pushnil(lua);
}

std::shared_ptr<const Image> shared_image_at(lua_State* lua, int index) {
    const View* const view = view_at(lua, index);
    if (view == nullptr || view->type != &type_of<Image>())
        return nullptr;
    return std::static_pointer_cast<const Image>(static_cast<const Root*>(view)->owner);
}

const Diagnostic* raised_diagnostic(lua_State* lua, int index) {
    const View* const view = view_at(lua, index);
    const bool is_one = view != nullptr && view->form == Userdata::root_view && view->type == &type_of<Diagnostic>();
    return is_one ? static_cast<const Diagnostic*>(view->address) : nullptr;
}

void* argument_view(lua_State* lua, int index, const Type& type, bool to_change) {
    const View* const view = view_at(lua, index);
    if (view == nullptr || view->type != &type)
        throw wrong_argument(lua, index, title_of(type));
    if (to_change && !view->writable)
        refuse_change(*view, nullptr);
    return address_of(lua, *view);
}

const View& growing_list_at(lua_State* lua, int index) {
    const View* const view = view_at(lua, index);
    if (view == nullptr || view->type->kind != Kind::list)
        throw wrong_argument(lua, index, "a list of the Scene");
    if (!view->writable)
        refuse_change(*view, nullptr);
    if (view->type->resize == nullptr)
        throw Mistake(concat("this list always has ", view->type->count(address_of(lua, *view)), " elements"));
    return *view;
}

void append_to_list(lua_State* lua, int list, int value) {
    const View& view = growing_list_at(lua, list);
    const Type& type = *view.type;
    void* const address = address_of(lua, view);
    const std::size_t count = type.count(address);
    machine_of(lua).take(lua, type.element().size);
    type.resize(address, count + 1);
    try {
        store(lua, value, type.element(), element_of(type, address, count), "the new element");
    } catch (...) {
        remove_last(lua, view, address);
        throw;
    }
}

void rearrange_list(lua_State* lua, int list, std::span<const std::size_t> order) {
    const View& view = growing_list_at(lua, list);
    const Type &type = *view.type, &element = type.element();
    void* const address = address_of(lua, view);
    const std::size_t count = type.count(address);
    if (std::ranges::any_of(order, [&](std::size_t from) { return from >= count; }))
        throw Mistake("the list has changed while it was being sorted or filtered");

    const Object kept = make_object(type);
    type.resize(kept.get(), order.size());
    for (std::size_t to = 0; to < order.size(); ++to)
        swap_values(element, element_of(type, kept.get(), to), element_of(type, address, order[to]));
    type.swap(address, kept.get());
    machine_of(lua).count(static_cast<std::int64_t>(order.size() * element.size) -
                          static_cast<std::int64_t>(weight_of(type, kept.get())));
    log_edit(lua, place_within(static_cast<const Movable&>(view).place, every_element));
}

void open_views(lua_State* lua) {
    static constexpr luaL_Reg events[] = {
        {"__index", guarded<index_view>}, {"__newindex", guarded<assign_in_view>}, {"__len", guarded<length_of_view>},
        {"__eq", guarded<compare_views>}, {"__tostring", guarded<view_as_text>},   {"__pairs", guarded<walk_view>}};
    for (const char* const metatable : {&view_metatable, &root_metatable}) {
        push_metatable(lua, "view", events);
        if (metatable == &root_metatable) {
            lua_pushcfunction(lua, release_root);
            lua_setfield(lua, -2, "__gc");
        }
        lua_rawsetp(lua, LUA_REGISTRYINDEX, metatable);
    }
}

void add_methods(lua_State* lua, const Type* type, std::span<const luaL_Reg> methods) {
    lua_newtable(lua);
    set_functions(lua, methods);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, methods_key(type));
}

}  // namespace levelc::scripts
