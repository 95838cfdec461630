-- C arrays for the Nintendo 64, with baked light. Each vertex has the layout of the console's Vtx, and each texture is
-- RGBA 5551, 32 by 32, which fits its texture memory.
--   levelc ../cellar.map --to n64.lua -o cellar.c

local SIDE = 32

local PREAMBLE = [[
/* Written by levelc. Y is up; s and t count 1/32 texels; the colour multiplies the texture. */
#include <stdint.h>

typedef struct { int16_t x, y, z; uint16_t flag; int16_t s, t; uint8_t r, g, b, a; } level_vertex;
/* Three vertices make a triangle. Entity 0 is the world. */
typedef struct { const uint16_t* texture; uint32_t entity, first_vertex, vertex_count; } level_batch;
]]

---@param image levelc.Image
---@return string
local function texels_of(image)
    local small, rows = image:resized(SIDE, SIDE), {}
    for y = 0, SIDE - 1 do
        local row = {}
        for x = 0, SIDE - 1 do
            local red, green, blue, alpha = small:pixel(x, y)
            row[x + 1] = ("0x%04x,"):format(red >> 3 << 11 | green >> 3 << 6 | blue >> 3 << 1 | alpha >> 7)
        end
        rows[y + 1] = table.concat(row)
    end
    return table.concat(rows, "\n")
end

---@param scene levelc.Scene
---@param polygon levelc.Polygon
---@param corners levelc.Corner[]
---@return string
local function triangle_text(scene, polygon, corners)
    local size = scene.materials[polygon.material]:texel_size_of()
    -- Sixteen bits hold 32 repeats either way, so the triangle is moved by whole repeats to lie round the origin.
    local middle = ((corners[1].texel + corners[2].texel + corners[3].texel) / 3 / size):rounded()
    local text = ""
    for _, corner in ipairs(corners) do
        local p, st, color = corner.position, (corner.texel / size - middle) * SIDE, corner.color
        p = scene.up == "y" and p or levelc.vec3(p.x, p.z, -p.y)
        local fits, numbers = pcall(function()
            local x, y, z = levelc.fixed(p.x, 0, 16), levelc.fixed(p.y, 0, 16), levelc.fixed(p.z, 0, 16)
            return { x, y, z, 0, levelc.fixed(st.x, 5, 16), levelc.fixed(st.y, 5, 16) }
        end)
        if not fits then
            levelc.error(polygon.origin, "n64-range", "this face is too far out, or repeats its texture too often")
        end
        text = ("%s{%s,%d,%d,%d,%d},"):format(
            text, table.concat(numbers, ","), color.red, color.green, color.blue, math.floor(polygon.opacity * 255))
    end
    return text
end

---@param scene levelc.Scene
---@param context levelc.WriteContext
local function write(scene, context)
    local name = context:text("n64.name")
    local lines, batches, used = {}, {}, {} ---@type string[], string[], table<integer, boolean>
    for number, record in ipairs(scene.records) do
        -- Loading a texture is what costs on this console, so each entity's triangles go by material.
        local by_material = {} ---@type table<integer, string[]>
        for polygon, a, b, c in scene.mesh:each_triangle(record.first_triangle, record.triangle_count) do
            if polygon.drawn then
                by_material[polygon.material] = by_material[polygon.material] or {}
                table.insert(by_material[polygon.material], triangle_text(scene, polygon, { a, b, c }))
            end
        end
        for material, triangles in pairs(by_material) do
            used[material] = true
            table.insert(batches, ("{%s_texture_%d, %d, %d, %d},"):format(
                name, material, number - 1, 3 * #lines, 3 * #triangles))
            table.move(triangles, 1, #triangles, #lines + 1, lines)
        end
    end
    if #lines == 0 then
        levelc.error(nil, "n64-empty", "the level has nothing to draw")
    end

    context:write(PREAMBLE)
    for material in pairs(used) do
        context:write("\nstatic _Alignas(8) const uint16_t ", name, "_texture_", material, "[] = {\n",
            texels_of(scene.materials[material].image --[[@as levelc.Image]]), "\n};\n")
    end
    context:write("\n_Alignas(8) const level_vertex ", name, "_vertices[] = {\n", table.concat(lines, "\n"), "\n};\n")
    context:write("\nconst level_batch ", name, "_batches[] = {\n", table.concat(batches, "\n"), "\n};\n")
    context:write("const uint32_t ", name, "_batch_count = ", #batches, ";\n")
    context:summarize(levelc.counted(#batches, "batch", "batches"))
end

return levelc.plugin({
    writers = {
        {
            name = "n64",
            help = "C arrays for the Nintendo 64, with baked light",
            extensions = ".c",
            signature = "Written by levelc",
            needs = {
                triangles = true,
                images = true,
                light = true,
                grid = 1, -- positions are whole numbers
                target = {
                    field_of_view = 70,
                    aspect = 320 / 240,
                    frame_vertices = 4500, -- polygons are cut to show the light only while a view stays within this
                    longest_image_side = 2 * SIDE,
                    gamma = "auto",
                },
            },
            write = write,
        },
    },
    options = { { key = "n64.name", fallback = "level", help = "What the names of the arrays start with" } },
})
