-- Does seeded, random things to all that it can reach: it stores any value anywhere, keeps views while their lists
-- change, and calls every function with any arguments. Most of that is refused, which it ignores.

local NUMBERS = {
    0, 1, 2, 3, 7, -1, 0.5, 1e-300, 64, 255, -4e6, 1e6, -1e9, 1e9, 1e300, 1 / 0, 0 / 0, math.mininteger, 1 << 32,
}
local WORDS = {
    "", "a", "origin", "1 2 3", "1e999 0 0", "light", "worldspawn", "func_door", "info_player_start", "*water", "sky",
    "world", "group", "detail", "translucent", "liquid", "trigger", "auto", "\0\255", ".png", "angle", "target",
}
local METHODS = {
    "add", "remove_if", "set_property", "find_property", "angles_of", "vector_of", "world_of", "map_point",
    "each_triangle", "texel_size_of", "pixel", "resized", "has_alpha", "find_item", "cross", "mix", "unpack",
    "normal_of",
}

local function any_of(list)
    return list[math.random(#list)]
end

local function meddle(context, ...)
    math.randomseed(context:integer("meddle.seed"))
    local kept, functions = { ... }, { table.insert, table.remove, table.sort, tostring, pairs }
    for _, library in ipairs({ levelc, context }) do
        for _, call in pairs(library) do
            functions[#functions + 1] = call
        end
    end

    local function any_value()
        local kind = math.random(12)
        if kind <= 3 then
            return any_of(NUMBERS)
        elseif kind <= 5 then
            return any_of(WORDS)
        elseif kind == 6 then
            return levelc.vec3(any_of(NUMBERS), any_of(NUMBERS), any_of(NUMBERS))
        elseif kind == 7 then
            return any_of({ true, false, {}, { {} }, { 1, 2 }, { width = 1, height = 1, rgba = "abcd" } })
        elseif kind == 8 then
            return function(a)
                pcall(table.remove, any_of(kept))
                return math.random(2) == 1 or not a
            end
        end
        return kind > 9 and any_of(kept) or nil
    end

    local function any_member(view)
        local keys = {}
        for key in pairs(view) do
            keys[#keys + 1] = key
        end
        return any_of(keys)
    end

    local function descend()
        local view = kept[1]
        while math.random(8) > 1 do
            local inner = view[any_member(view)]
            view = getmetatable(inner) == "view" and inner or view
        end
        return view
    end

    local deeds = {
        descend,
        descend,
        function(view) view[any_member(view)] = any_value() end,
        function(view)
            local key = any_member(view)
            for _ = 1, 20 do -- until one fits, which then goes on into the passes
                if pcall(function() view[key] = any_value() end) then
                    return
                end
            end
        end,
        function(view) view[any_value()] = any_value() end,
        function(view) return view[any_value()] end,
        function(view) return view:add(view[any_member(view)]) end,
        function(view) return view[any_of(METHODS)](view, any_value(), any_value()) end,
        function(view) return any_of(functions)(view, any_value(), any_value()) end,
        function()
            local call = any_of(functions)
            return call ~= context.report and call(context, any_value(), any_value(), any_value())
        end,
    }
    for _ = 1, math.random(200) do
        local _, result = pcall(any_of(deeds), any_of(kept))
        kept[#kept + 1] = type(result) == "userdata" and result or nil
    end
end

-- Stores only what is likely to fit, so that odd Scenes reach the passes and the writers.
local function scramble(view, rarity)
    for key, value in pairs(view) do
        if math.random(rarity) == 1 then
            pcall(function()
                if getmetatable(value) == "view" then
                    return math.random(2) == 1 and value:add(any_of(value)) or table.remove(value)
                elseif getmetatable(value) == "vector" then
                    view[key] = value * any_of(NUMBERS)
                else
                    view[key] = any_of(({ number = NUMBERS, string = WORDS, boolean = { not value } })[type(value)])
                end
            end)
        elseif getmetatable(value) == "view" then
            scramble(value, rarity)
        end
    end
end

local function pass(scene, context)
    math.randomseed(context:integer("meddle.seed"))
    if math.random(2) == 1 then
        meddle(context, scene)
    else
        scramble(scene, any_of({ 10, 40, 160 }))
    end
end

return levelc.plugin({
    passes = {
        { name = "at-read", stage = "read", run = pass },
        { name = "at-expand", stage = "expand", run = pass },
        { name = "at-surface", stage = "surface", run = pass },
    },
    writers = {
        {
            name = "meddler",
            needs = { triangles = true, hulls = true, images = true, cells = true, behaviour = true },
            adjust_needs = function(needs, scene, context) meddle(context, needs, scene) end,
            write = function(scene, context) meddle(context, scene) end,
        },
    },
    options = { { key = "meddle.seed", type = "integer", fallback = 0 } },
})
