#include "plugins/scripts/lua/ordering.hpp"

#include "plugins/scripts/lua/views.hpp"

#include <numeric>

namespace levelc::scripts {
namespace {

struct SortKey {
    int rank = 0;  // of its type
    double number = 0;
    lua_Integer integer = 0;  // tells apart those that round to one double
    bool is_float = false;
    std::string_view text{};

    bool operator<(const SortKey& other) const {
        return std::tie(rank, number, is_float, integer, text) <
               std::tie(other.rank, other.number, other.is_float, other.integer, other.text);
    }
};

SortKey sort_key_at(lua_State* lua, int index) {
    switch (lua_type(lua, index)) {
        case LUA_TNUMBER:
            return {0, lua_tonumber(lua, index), lua_tointeger(lua, index), lua_isinteger(lua, index) == 0};
        case LUA_TSTRING:
            return {.rank = 1, .text = text_at(lua, index)};
        case LUA_TBOOLEAN:
            return {.rank = 2, .integer = lua_toboolean(lua, index)};
        case LUA_TTABLE:
            return {.rank = 3, .integer = static_cast<lua_Integer>(Machine::number_of_table(lua, index))};
        default:
            throw Mistake(
                "a table with a vector, a part of a Scene or a function as a key has no order; use a number, "
                "or text such as tostring(vector)");
    }
}

/// A merge sort of its own, since the standard one may read out of bounds if `less` contradicts itself.
std::vector<std::size_t> sorted_order(std::size_t count, const std::function<bool(std::size_t, std::size_t)>& less) {
    std::vector<std::size_t> order(count), merged(count);
    std::iota(order.begin(), order.end(), 0);
    for (std::size_t run = 1; run < count; run *= 2, order.swap(merged)) {
        for (std::size_t start = 0; start < count; start += 2 * run) {
            const std::size_t middle = std::min(start + run, count), end = std::min(middle + run, count);
            for (std::size_t left = start, right = middle, out = start; out < end; ++out) {
                const bool takes_right = left == middle || (right < end && less(order[right], order[left]));
                merged[out] = order[takes_right ? right++ : left++];
            }
        }
    }
    return order;
}

lua_Integer from_one(std::size_t index) { return static_cast<lua_Integer>(index) + 1; }

/// The upvalues are the table, its keys in order, and how many of them have been passed.
int next_ordered_pair(lua_State* lua) {
    for (lua_Integer place = lua_tointeger(lua, lua_upvalueindex(3)) + 1;; ++place) {
        lua_settop(lua, 0);
        lua_pushinteger(lua, place);
        lua_replace(lua, lua_upvalueindex(3));
        if (lua_rawgeti(lua, lua_upvalueindex(2), place) == LUA_TNIL)
            return 1;
        lua_pushvalue(lua, 1);
        if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL)  // the loop may have removed it
            return 2;
    }
}

}  // namespace

int ordered_pairs(lua_State* lua) {
    lua_settop(lua, 1);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_insert(lua, 1);
        lua_call(lua, 1, 3);
        return 3;
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    constexpr int as_found = 2, in_order = 3;
    lua_newtable(lua);
    lua_newtable(lua);
    std::vector<SortKey> keys;
    for (lua_pushnil(lua); lua_next(lua, 1) != 0;) {
        lua_copy(lua, -2, -1);
        keys.push_back(sort_key_at(lua, -1));
        lua_rawseti(lua, as_found, from_one(keys.size() - 1));
    }
    const auto order = sorted_order(keys.size(), [&](std::size_t a, std::size_t b) { return keys[a] < keys[b]; });
    for (std::size_t i = 0; i < order.size(); ++i) {
        lua_rawgeti(lua, as_found, from_one(order[i]));
        lua_rawseti(lua, in_order, from_one(i));
    }
    lua_remove(lua, as_found);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, next_ordered_pair, 3);
    return 1;
}

int ordered_next(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    constexpr int best = 3;
    lua_settop(lua, 2);
    lua_pushnil(lua);
    const SortKey after = lua_isnil(lua, 2) ? SortKey{.rank = -1} : sort_key_at(lua, 2);
    std::optional<SortKey> least;
    for (lua_pushnil(lua); lua_next(lua, 1) != 0; lua_pop(lua, 1)) {
        if (const SortKey key = sort_key_at(lua, -2); after < key && (!least || key < *least)) {
            least = key;
            lua_copy(lua, -2, best);
        }
    }
    if (!least)
        return 1;
    lua_pushvalue(lua, best);
    lua_rawget(lua, 1);
    return 2;
}

int stable_table_sort(lua_State* lua) {
    const bool is_view = view_at(lua, 1) != nullptr;
    if (is_view)
        growing_list_at(lua, 1);
    else
        luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    const lua_Integer count = std::max<lua_Integer>(luaL_len(lua, 1), 0);
    constexpr int values = 3;
    lua_newtable(lua);
    for (lua_Integer i = 1; i <= count; ++i) {
        if (lua_geti(lua, 1, i) == LUA_TNIL)
            throw Mistake(concat("cannot sort a table that has a gap at ", i));
        lua_rawseti(lua, values, i);
    }
    const auto order = sorted_order(static_cast<std::size_t>(count), [&](std::size_t a, std::size_t b) {
        lua_settop(lua, values);
        lua_pushvalue(lua, 2);
        lua_rawgeti(lua, values, from_one(a));
        lua_rawgeti(lua, values, from_one(b));
        if (lua_isnil(lua, 2))
            return lua_compare(lua, -2, -1, LUA_OPLT) != 0;
        lua_call(lua, 2, 1);
        return lua_toboolean(lua, -1) != 0;
    });
    if (is_view)
        rearrange_list(lua, 1, order);
    for (std::size_t i = 0; !is_view && i < order.size(); ++i) {
        lua_rawgeti(lua, values, from_one(order[i]));
        lua_seti(lua, 1, from_one(i));
    }
    return 0;
}

}  // namespace levelc::scripts
