-- A writer for levelc. Try it:  levelc LEVEL.map --to @FILE@
-- Add --watch, and it runs again at each save. The manual is share/doc/levelc/docs/scripts.md.

---@param scene levelc.Scene The level, culled, merged and triangulated. Z is up, and every list counts from 1.
---@param context levelc.WriteContext The way to options, messages and files.
local function write(scene, context)
    local scale = context:number("@NAME@.scale")

    -- The entities, as an engine gets them. Numbers and vectors are written with the fewest digits that are exact.
    for _, record in ipairs(scene.records) do
        local entity = scene.entities[record.entity]
        context:write("entity ", entity:base_class(), " ", record.position * scale, "\n")
    end

    -- The corners of a triangle run counter-clockwise. Each has a position, a texel and a color.
    -- For a binary file, write such as levelc.pack("<fff", a.position) or string.pack("<i2", levelc.fixed(x, 4, 16)).
    for polygon, a, b, c in scene.mesh:each_triangle() do
        if polygon.drawn then -- a trigger's shape is not
            context:write("triangle ", scene.materials[polygon.material].name)
            for _, corner in ipairs({ a, b, c }) do
                context:write("  ", corner.position * scale, " ", corner.texel)
            end
            context:write("\n")
        end
    end
end

return levelc.plugin({
    writers = {
        {
            name = "@NAME@",
            help = "Entities and triangles as text",
            extensions = ".@NAME@",
            -- levelc does the work for what you ask. Others are light, images, hulls, cells and behaviour.
            needs = { triangles = true },
            write = write,
        },
    },
    -- A profile or --set @NAME@.scale=0.5 sets these.
    options = {
        { key = "@NAME@.scale", type = "number", fallback = 1, min = 0, help = "Multiplies every position" },
    },
})
