#include "plugins/scripts/lua/store.hpp"

#include "framework/game/wording.hpp"
#include "plugins/scripts/lua/names.hpp"
#include "plugins/scripts/lua/vectors.hpp"
#include "plugins/scripts/lua/views.hpp"
#include "plugins/scripts/sdk_types/declarations.hpp"

#include <levelc/entity.hpp>

namespace levelc::scripts {
namespace {

/// The way to a value inside nested tables, which is spelled out only for a message.
struct Trail {
    const Trail* outer = nullptr;
    std::string_view name{};  // empty for an element
    std::size_t element = 0;

    std::string text() const {
        if (outer == nullptr)
            return std::string(name);
        return name.empty() ? concat(outer->text(), '[', element + 1, ']') : concat(outer->text(), '.', name);
    }
};

/// A few small tables that refer to one another can stand for a huge Scene, so memory is counted as it is taken.
class Loader {
public:
    explicit Loader(lua_State* lua) : lua_(lua) {}
    ~Loader() { machine_of(lua_).count(-static_cast<std::int64_t>(taken_)); }
    Loader(const Loader&) = delete;
    Loader& operator=(const Loader&) = delete;

    /// What is at `into` must be no part of the value.
    void load(int index, const Type& type, void* into, const Trail& trail, const std::optional<Range>& range = {}) {
        luaL_checkstack(lua_, 8, nullptr);
        switch (type.kind) {
            case Kind::flag:
                require(lua_isboolean(lua_, index), index, trail, "true or false");
                *static_cast<bool*>(into) = lua_toboolean(lua_, index) != 0;
                return;
            case Kind::integer:
            case Kind::number:
                return type.set(into, number(index, range.value_or(type.range), type.kind == Kind::integer, trail));
            case Kind::index:
            case Kind::limit:
                *static_cast<Index*>(into) = place(index, type, trail);
                return;
            case Kind::word:
                return type.set(into, word(index, type, trail));
            case Kind::text:
                *static_cast<std::string*>(into) = text(index, trail);
                return;
            case Kind::bytes: {
                const std::string bytes = text(index, trail);
                return static_cast<std::vector<std::uint8_t>*>(into)->assign(bytes.begin(), bytes.end());
            }
            case Kind::vec2: {
                const Vec3 numbers = vector(index, 2, trail);
                *static_cast<Vec2*>(into) = {numbers.x, numbers.y};
                return;
            }
            case Kind::vec3:
                *static_cast<Vec3*>(into) = vector(index, 3, trail);
                return;
            case Kind::image:
                *static_cast<std::shared_ptr<const Image>*>(into) = image(index, trail);
                return;
            case Kind::function:
                require(lua_isfunction(lua_, index), index, trail, "a function");
                static_cast<Function*>(into)->given = true;
                return;
            case Kind::optional:
                return optional(index, type, into, trail, range);
            case Kind::record:
            case Kind::list:
                return whole(index, type, into, trail);
        }
    }

private:
    [[noreturn]] void refuse(int index, const Trail& trail, std::string_view wanted) const {
        throw Mistake(concat(trail.text(), " must be ", wanted, ", not ", title_of_value(lua_, index)));
    }

    void require(bool holds, int index, const Trail& trail, std::string_view wanted) const {
        if (!holds)
            refuse(index, trail, wanted);
    }

    void take(std::size_t bytes) {
        machine_of(lua_).take(lua_, bytes);
        taken_ += bytes;
    }

    double number(int index, Range range, bool is_whole, const Trail& trail) const {
        const double value = lua_type(lua_, index) == LUA_TNUMBER ? lua_tonumber(lua_, index) : std::nan("");
        if (std::isnan(value) || value < range.least || value > range.most || (is_whole && value != std::floor(value)))
            refuse(index, trail,
                   range.most > 0x1p53
                       ? "a finite number"
                       : concat(is_whole ? "a whole" : "a", " number from ", range.least, " to ", range.most));
        return value;
    }

    Index place(int index, const Type& type, const Trail& trail) const {
        if (lua_isnoneornil(lua_, index) && (type.kind == Kind::limit || type.may_be_none))
            return none;
        const double first = type.kind == Kind::index ? 1 : 0;
        return static_cast<Index>(number(index, {first, largest_number}, true, trail) - first);
    }

    double word(int index, const Type& type, const Trail& trail) const {
        const auto found =
            std::ranges::find(type.words, lua_type(lua_, index) == LUA_TSTRING ? text_at(lua_, index) : "");
        if (found == type.words.end())
            refuse(index, trail, listed(type.words));
        return static_cast<double>(found - type.words.begin());
    }

    /// Numbers and vectors are spelled as entities' keys hold them.
    std::string text(int index, const Trail& trail) {
        if (lua_type(lua_, index) == LUA_TSTRING) {
            take(lua_rawlen(lua_, index));
            return std::string(text_at(lua_, index));
        }
        if (lua_isboolean(lua_, index))
            return title_of_value(lua_, index);
        if (lua_isinteger(lua_, index) != 0)
            return concat(lua_tointeger(lua_, index));
        if (const Vector* const given = vector_at(lua_, index); given != nullptr && is_finite(given->numbers))
            return spelled(*given);
        require(lua_type(lua_, index) == LUA_TNUMBER && std::isfinite(lua_tonumber(lua_, index)), index, trail,
                "text, or a number or a vector that is finite");
        return concat(lua_tonumber(lua_, index));
    }

    Vec3 vector(int index, std::size_t size, const Trail& trail) const {
        const Vector* const given = vector_at(lua_, index);
        require(given != nullptr ? given->size == size : lua_istable(lua_, index) && lua_rawlen(lua_, index) == size,
                index, trail, size == 2 ? "a vec2 or a table of two numbers" : "a vec3 or a table of three numbers");
        constexpr double farthest_point = 4'194'304;  // the passes expect no more of any reader
        const double most = size == 3 ? farthest_point : largest_number;
        Vec3 numbers;
        for (std::size_t axis = 0; axis < size; ++axis) {
            if (given != nullptr)
                lua_pushnumber(lua_, given->numbers[axis]);
            else
                lua_rawgeti(lua_, index, static_cast<lua_Integer>(axis) + 1);
            numbers[axis] = number(-1, {-most, most}, false, {&trail, axis_names.substr(axis, 1)});
            lua_pop(lua_, 1);
        }
        return numbers;
    }

    /// Any number of Scenes may share an image, so one that a script makes counts until the call ends.
    std::shared_ptr<const Image> image(int index, const Trail& trail) {
        if (auto shared = shared_image_at(lua_, index); shared || lua_isnoneornil(lua_, index))
            return shared;
        auto made = std::make_shared<Image>();
        whole(index, type_of<Image>(), made.get(), trail);
        machine_of(lua_).count(static_cast<std::int64_t>(sizeof(Image) + made->rgba.size()));
        return made;
    }

    /// A table cannot hold nil, so where no value leaves the choice to the host, "auto" stands for that.
    void optional(int index, const Type& type, void* into, const Trail& trail, const std::optional<Range>& range) {
        const Type& element = type.element();
        const bool is_auto = (element.kind == Kind::number || element.kind == Kind::flag) &&
                             lua_type(lua_, index) == LUA_TSTRING && text_at(lua_, index) == "auto";
        const bool has_value = !lua_isnoneornil(lua_, index) && !is_auto;
        type.resize(into, has_value ? 1 : 0);
        if (has_value)
            load(index, element, type.data(into), trail, range);
    }

    void whole(int index, const Type& type, void* into, const Trail& trail) {
        if (const View* const view = view_at(lua_, index); view != nullptr && view->type == &type) {
            void* const original = address_of(lua_, *view);
            take(weight_of(type, original));
            return type.swap(into, make_object(type, original).get());
        }
        if (!lua_istable(lua_, index))
            refuse(index, trail, concat(title_of(type), " or a table"));
        if (type.kind == Kind::list)
            return list(index, type, into, trail);
        refuse_unknown_keys(index, type, trail);
        for (const Field& field : type.fields) {
            push_text(lua_, field.name);
            if (lua_rawget(lua_, index) != LUA_TNIL) {
                if (field.is_derived)
                    throw Mistake(concat(trail.text(), '.', field.name, " is worked out by levelc; leave it out"));
                load(lua_gettop(lua_), field.type(), field.in(into), {&trail, field.name}, field.range);
            }
            lua_pop(lua_, 1);
        }
        if (const std::string fault = type.find_fault != nullptr ? type.find_fault(into) : ""; !fault.empty())
            throw Mistake(concat(trail.text(), ' ', fault));
    }

    void refuse_unknown_keys(int index, const Type& type, const Trail& trail) const {
        bool all_known = true;
        for (lua_pushnil(lua_); lua_next(lua_, index) != 0; lua_pop(lua_, 1))
            all_known =
                all_known && lua_type(lua_, -2) == LUA_TSTRING && find_field(type, text_at(lua_, -2)) != nullptr;
        if (all_known)
            return;
        std::vector<std::string_view> known;
        std::ranges::transform(type.fields, std::back_inserter(known), &Field::name);
        for (const std::string_view name : names_in_table(lua_, index)) {
            if (find_field(type, name) == nullptr) {
                push_text(lua_, name);
                throw unknown_name(lua_, -1, trail.text(), known);
            }
        }
        throw Mistake(
            concat(trail.text(), " is ", title_of(type), ", so each of its values needs a name, such as ", known[0]));
    }

    void list(int index, const Type& type, void* into, const Trail& trail) {
        std::size_t count = 0;
        for (lua_pushnil(lua_); lua_next(lua_, index) != 0; lua_pop(lua_, 1))
            ++count;
        if (count != lua_rawlen(lua_, index))
            throw Mistake(
                concat(trail.text(), " is a list, so it takes neither names nor gaps; write { { ... }, { ... } }"));
        if (type.resize != nullptr) {
            take(count * type.element().size);
            type.resize(into, count);
        } else if (count != type.count(into)) {
            throw Mistake(concat(trail.text(), " must have ", type.count(into), " elements, not ", count));
        }
        for (std::size_t i = 0; i < count; ++i) {
            lua_rawgeti(lua_, index, static_cast<lua_Integer>(i) + 1);
            load(lua_gettop(lua_), type.element(), element_of(type, into, i), {&trail, {}, i});
            lua_pop(lua_, 1);
        }
    }

    lua_State* lua_;
    std::size_t taken_ = 0;
};

}  // namespace

void load(lua_State* lua, int index, const Type& type, void* address, std::string_view name) {
    Loader(lua).load(lua_absindex(lua, index), type, address, {.name = name});
}

void store(lua_State* lua, int index, const Type& type, void* address, std::string_view name,
           const std::optional<Range>& range) {
    const std::size_t before = weight_of(type, address);
    Loader loader(lua);
    if (type.create == nullptr) {
        loader.load(lua_absindex(lua, index), type, address, {.name = name}, range);
    } else {  // by way of a new one, since the value may be a part of the old one, or turn out not to fit
        const Object value = make_object(type);
        loader.load(lua_absindex(lua, index), type, value.get(), {.name = name}, range);
        type.swap(address, value.get());
    }
    machine_of(lua).count(static_cast<std::int64_t>(weight_of(type, address)) - static_cast<std::int64_t>(before));
}

}  // namespace levelc::scripts
