-- A pass that holds levels to a game's own rules. It reports every breach, and then nothing is written.
--   levelc LEVEL --plugin-dir . --set passes=rules

---@param scene levelc.Scene
---@param context levelc.Context
local function run(scene, context)
    ---@param origin levelc.SourcePos
    ---@param message string
    local function breach(origin, message)
        context:report({ severity = "error", origin = origin, code = "game-rule", message = message })
    end

    local folder = levelc.folder_of(context:input().path)
    local starts, monsters = 0, 0
    for _, entity in ipairs(scene.entities) do
        local class = entity.omitted and "" or entity:base_class()
        if class == "trigger_changelevel" then
            local map = entity:find_property("map")
            if not map or map.value == "" then
                breach(entity.origin, "this exit names no map; give it the key map")
            elseif not context:read_file(folder .. map.value .. ".map") then -- --watch notices when it appears
                breach(map.origin, ("this exit leads to %s.map, which is not beside this level"):format(map.value))
            end
        elseif class == "info_player_start" then
            starts = starts + 1
            if starts == 2 then
                breach(entity.origin, "a level has only one start, and this is a second")
            end
        elseif class:find("^monster_") then
            monsters = monsters + 1
            if monsters == context:integer("rules.monsters") + 1 then
                breach(entity.origin, "this is one monster more than the game has room for (rules.monsters)")
            end
        end
    end
    if starts == 0 then
        breach({}, "the level has no info_player_start")
    end
    context:measure("rules.monsters", monsters)
end

return levelc.plugin({
    passes = { { name = "rules", help = "Checks the exits, the start and the number of monsters", run = run } },
    options = {
        { key = "rules.monsters", type = "integer", fallback = 32, min = 0, help = "The most that a level may have" },
    },
})
