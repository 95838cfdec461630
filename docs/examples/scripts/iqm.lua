-- Inter-Quake Model, version 2, which raylib, ioquake3 and Darkplaces load: one mesh for each material, with normals
-- and baked light, and the textures as PNG files in a folder beside it.
--   levelc ../cellar.map --to iqm.lua

local HEADER_SIZE, UBYTE, FLOAT = 124, 1, 7

---@class Attribute
---@field type integer
---@field format integer
---@field size integer
---@field data string[]

---@param scene levelc.Scene
---@return table<integer, levelc.Corner[]> corners By material; three make a triangle, clockwise as IQM has them.
local function corners_by_material(scene)
    local groups = {}
    for polygon, a, b, c in scene.mesh:each_triangle() do
        if polygon.drawn then
            local group = groups[polygon.material] or {}
            groups[polygon.material], group[#group + 1], group[#group + 2], group[#group + 3] = group, a, c, b
        end
    end
    return groups
end

---@param scene levelc.Scene
---@param context levelc.WriteContext
local function write(scene, context)
    ---@type Attribute[]
    local attributes = {
        { type = 0, format = FLOAT, size = 3, data = {} }, -- position
        { type = 1, format = FLOAT, size = 2, data = {} }, -- texture coordinates
        { type = 2, format = FLOAT, size = 3, data = {} }, -- normal
        { type = 6, format = UBYTE, size = 4, data = {} }, -- colour
    }
    local text, meshes, indices, vertex_count = "\0", {}, {}, 0
    local folder = levelc.stem_of(context:output_path()) .. "_textures/"

    for number, corners in pairs(corners_by_material(scene)) do
        local material = scene.materials[number]
        local size, first_vertex, first_index, known = material:texel_size_of(), vertex_count, #indices, {}
        for _, corner in ipairs(corners) do
            local color = corner.color
            local values = {
                levelc.pack("<fff", corner.position),
                levelc.pack("<ff", corner.texel / size),
                levelc.pack("<fff", scene:normal_of(corner)),
                string.char(color.red, color.green, color.blue, color.alpha),
            }
            local vertex = table.concat(values)
            if not known[vertex] then
                known[vertex], vertex_count = vertex_count, vertex_count + 1
                for i, attribute in ipairs(attributes) do
                    attribute.data[vertex_count] = values[i]
                end
            end
            indices[#indices + 1] = string.pack("<I4", known[vertex])
        end

        local image = ("%s%d-%s.png"):format(folder, number, levelc.portable_file_name(material.name))
        if context:output_path() ~= "-" then
            context:write_side_file(image, levelc.encode_png(material.image))
        end
        meshes[#meshes + 1] = string.pack("<I4I4I4I4I4I4", #text, #text + #material.name + 1,
            first_vertex, vertex_count - first_vertex, first_index // 3, #corners // 3)
        text = text .. material.name .. "\0" .. image .. "\0"
    end

    local body, end_of_body = {}, HEADER_SIZE
    ---@param bytes string
    ---@return integer offset 0 for nothing.
    local function place(bytes)
        local offset = #bytes > 0 and end_of_body or 0
        body[#body + 1] = bytes .. ("\0"):rep(-#bytes % 4)
        end_of_body = end_of_body + #body[#body]
        return offset
    end

    local arrays = {}
    for i, attribute in ipairs(attributes) do
        local offset = place(table.concat(attribute.data))
        arrays[i] = string.pack("<I4I4I4I4I4", attribute.type, 0, attribute.format, attribute.size, offset)
    end
    local at_text, at_meshes = place(text), place(table.concat(meshes))
    local at_arrays, at_triangles = place(table.concat(arrays)), place(table.concat(indices))
    local header = string.pack("<z" .. ("I4"):rep(12), "INTERQUAKEMODEL", 2, end_of_body, 0, #text, at_text,
        #meshes, at_meshes, #arrays, vertex_count, at_arrays, #indices // 3, at_triangles)
    context:write(header, ("\0"):rep(HEADER_SIZE - #header), table.concat(body)) -- no joints or animations
end

return levelc.plugin({
    writers = {
        {
            name = "iqm",
            help = "Inter-Quake Model, with baked light",
            extensions = ".iqm",
            needs = { triangles = true, images = true, png_suffices = true, light = true, target = { gamma = "auto" } },
            write = write,
        },
    },
})
