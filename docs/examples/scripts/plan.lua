-- Builds a level from a plan in text. It has a floor and a ceiling wherever there is a sign other than a wall.
--   #  wall     .  floor     @  the player     *  a lamp     +  a door     >  the exit
--   levelc crypt.plan --from plan.lua -o crypt.glb -o crypt.map

local vec3 = levelc.vec3
local WALL, FLOOR, DOOR, TRIGGER = 1, 2, 3, 4 -- into the Scene's materials

---@param file levelc.File
---@return string[]
local function rows_of(file)
    local rows = {}
    for row in (file.bytes:gsub("^\239\187\191", "") .. "\n"):gmatch("(.-)\r?\n") do
        rows[#rows + 1] = row
    end
    return rows
end

---@param file levelc.File
---@param context levelc.Context
---@return levelc.Scene
local function read(file, context)
    local cell, height, rows = context:number("plan.cell"), context:number("plan.height"), rows_of(file)
    local scene = levelc.scene({
        entities = { { class_name = "worldspawn" } },
        materials = {
            { name = context:text("plan.wall") },
            { name = context:text("plan.floor") },
            { name = context:text("plan.door") },
            { name = "trigger" },
        },
    })

    for line, row in ipairs(rows) do
        for column, sign in row:gmatch("()(%S)") do
            local origin = { file = file.id, line = line, column = column }
            local corner = vec3((column - 1) * cell, -line * cell, 0)

            ---@param bottom number
            ---@param top number
            ---@param material integer
            ---@param entity integer
            local function add_block(bottom, top, material, entity)
                local box = { min = corner + vec3(0, 0, bottom), max = corner + vec3(cell, cell, top) }
                local brush = levelc.box_brush(box, material, origin)
                brush.entity = entity
                scene.brushes:add(brush)
            end

            ---@param class_name string
            ---@param keys table<string, levelc.Text>
            ---@return integer
            local function add_entity(class_name, keys)
                local number = scene.entities:add({ class_name = class_name, origin = origin })
                for key, value in pairs(keys) do
                    scene.entities[number]:set_property(key, value)
                end
                return number
            end

            if sign == "#" then
                add_block(-16, height + 16, WALL, 1)
            else
                add_block(-16, 0, FLOOR, 1)
                add_block(height, height + 16, WALL, 1)
            end
            if sign == "@" then
                add_entity("info_player_start", { origin = corner + vec3(cell / 2, cell / 2, 24) })
            elseif sign == "*" then
                add_entity("light", { origin = corner + vec3(cell / 2, cell / 2, height * 0.75), light = 300 })
            elseif sign == "+" then
                add_block(0, height, DOOR, add_entity("func_door", { angle = -1 }))
            elseif sign == ">" then
                add_block(0, height, TRIGGER, add_entity("trigger_changelevel", { map = context:text("plan.next") }))
            elseif sign ~= "#" and sign ~= "." then
                levelc.error(origin, "bad-plan", "a plan has only the signs # . @ * + >")
            end
        end
    end
    return scene
end

return levelc.plugin({
    readers = { { name = "plan", help = "A plan in text", extensions = ".plan", read = read } },
    options = {
        { key = "plan.cell", type = "number", fallback = 64, min = 1, max = 4096, help = "The width of a sign" },
        { key = "plan.height", type = "number", fallback = 128, min = 32, max = 4096, help = "Of the rooms" },
        { key = "plan.wall", fallback = "cellar/brick", help = "The texture of walls and ceilings" },
        { key = "plan.floor", fallback = "cellar/floor", help = "The texture of floors" },
        { key = "plan.door", fallback = "cellar/door", help = "The texture of doors" },
        { key = "plan.next", fallback = "cellar", help = "The map that an exit leads to" },
    },
})
