-- The twin of the C++ example in ../plugin: a reader of height maps, a writer of STL, and a pass.
--   levelc ../plugin/hills.pgm --from example.lua --to example.lua

local vec3 = levelc.vec3

---Each pixel of a PGM image, plain (P2) or raw (P5), becomes a column that is as high as it is bright.
---@param file levelc.File
---@param context levelc.Context
---@return levelc.Scene
local function read_pgm(file, context)
    local bytes, at = file.bytes, 3
    local magic = bytes:sub(1, 2)
    if magic ~= "P2" and magic ~= "P5" then
        levelc.error({ file = file.id, offset = 0 }, "bad-pgm", "a PGM image starts with P2 or P5")
    end

    ---@return levelc.SourcePos
    local function position()
        return { file = file.id, offset = at - 1 }
    end

    ---@param count integer
    local function expect_bytes(count)
        if at + count - 1 > #bytes then
            levelc.error(position(), "truncated", "the image ends too soon")
        end
    end

    ---It skips blanks and comments, and takes the one blank after the number.
    ---@param least integer
    ---@param most integer
    ---@return integer
    local function next_number(least, most)
        repeat
            local skipped = bytes:match("^[\0- ]+()", at) or bytes:match("^#[^\n]*()", at)
            at = skipped or at
        until not skipped
        expect_bytes(1)
        local word = bytes:match("^[^\0- ]+", at)
        local number = word:find("^%d+$") and math.tointeger(tonumber(word))
        if not number or number < least or number > most then
            levelc.error(position(), "bad-pgm", ("%q is not a number from %d to %d"):format(word, least, most))
        end
        at = at + #word + 1
        return number --[[@as integer]]
    end

    ---@param size integer
    ---@return integer
    local function next_raw(size)
        expect_bytes(size)
        local grey
        grey, at = string.unpack(">I" .. size, bytes, at)
        return grey
    end

    local width, height, white = next_number(1, 512), next_number(1, 512), next_number(1, 65535)
    local cell, rise = context:number("pgm.cell"), context:number("pgm.height")
    local scene = levelc.scene({
        entities = { { class_name = "worldspawn" } },
        materials = { { name = context:text("pgm.texture") } },
    })
    for y = height - 1, 0, -1 do -- the top row lies furthest along Y
        for x = 0, width - 1 do
            local origin = position()
            local grey = magic == "P2" and next_number(0, white) or next_raw(white > 255 and 2 or 1)
            local top = vec3((x + 1) * cell, (y + 1) * cell, rise * grey / white)
            scene.brushes:add(levelc.box_brush({ min = vec3(x * cell, y * cell, -cell), max = top }, 1, origin))
        end
    end
    return scene
end

---Binary STL. The table asks for triangles, so levelc has already built, culled and triangulated.
---@param scene levelc.Scene
---@param context levelc.WriteContext
local function write_stl(scene, context)
    local records = {} ---@type string[]
    for polygon, a, b, c in scene.mesh:each_triangle() do
        if polygon.drawn then -- a trigger's shape is not
            records[#records + 1] = levelc.pack("<ffffffffffffxx", polygon.normal, a.position, b.position, c.position)
        end
    end
    context:write(string.pack("<c80I4", "", #records), table.concat(records))
end

---Moves each entity's origin to the nearest point of a grid.
---@param scene levelc.Scene
---@param context levelc.Context
local function snap(scene, context)
    local grid, moved = context:number("snap.grid"), 0
    for _, entity in ipairs(scene.entities) do
        local key, place = entity:find_property("origin"), entity:vector_of("origin")
        if key and not place then
            context:warn(key.origin, "cannot-snap", "the origin is not three numbers; left as it is")
        elseif place and (place / grid):rounded() * grid ~= place then
            entity:set_property("origin", (place / grid):rounded() * grid)
            moved = moved + 1
        end
    end
    context:summarize(levelc.counted(moved, "entity snapped", "entities snapped"))
end

return levelc.plugin({
    readers = { { name = "pgm", help = "A grey image as a height map", extensions = ".pgm", read = read_pgm } },
    writers = {
        { name = "stl", help = "Binary STL", extensions = ".stl", needs = { triangles = true }, write = write_stl },
    },
    passes = { { name = "snap", help = "Moves point entities onto a grid", stage = "read", run = snap } },
    options = {
        { key = "pgm.cell", type = "number", fallback = 32, help = "The width of a pixel", min = 1 },
        { key = "pgm.height", type = "number", fallback = 128, help = "The height of white", min = 0 },
        { key = "pgm.texture", type = "text", fallback = "ground", help = "The texture of every face" },
        { key = "snap.grid", type = "integer", fallback = 16, help = "The grid's step", min = 1 },
    },
})
