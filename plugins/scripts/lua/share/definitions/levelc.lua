---@meta levelc
-- The functions that levelc gives to scripts; types.lua has the data. Wherever a function takes a record, a list or a
-- vector, a plain table of the same shape does too.

---@class levelc
levelc = {}

---@alias levelc.Text string|number|boolean|levelc.Vec2|levelc.Vec3 # Numbers get the fewest digits that are exact.

---Declares what this script offers.
---@param plugin levelc.Plugin
---@return levelc.Plugin
function levelc.plugin(plugin) end

---Refuses the input. For a fault of the script itself, use Lua's `error`.
---@param origin levelc.SourcePos?
---@param code string lower-case-with-dashes
---@param message string
function levelc.error(origin, code, message) end

---A Scene for a reader to fill and return.
---@param fields levelc.Scene?
---@return levelc.Scene
function levelc.scene(fields) end

---A copy of any part of a Scene, which the script may change and keep.
---@generic T
---@param part T
---@return T
function levelc.copy(part) end

---Six faces with one material, mapped as an editor maps a new brush. It belongs to entity 1.
---@param box levelc.Box
---@param material integer? The default is 1.
---@param origin levelc.SourcePos?
---@return levelc.Brush
function levelc.box_brush(box, material, origin) end

---@param x number
---@param y number
---@return levelc.Vec2
function levelc.vec2(x, y) end

---@param x number
---@param y number
---@param z number
---@return levelc.Vec3
function levelc.vec3(x, y, z) end

---@param text string
---@return levelc.Vec3? vector Nil unless the text is exactly three numbers.
function levelc.parse_vector(text) end

---@param value levelc.Text
---@return string
function levelc.to_text(value) end

---As `string.pack`, but a vector stands for its two or three numbers.
---@param format string
---@param ... string|number|levelc.Vec2|levelc.Vec3
---@return string
function levelc.pack(format, ...) end

---The nearest signed fixed-point number. It is an error if that does not fit.
---@param value number
---@param fraction_bits integer
---@param bits integer? In all; the default is 32.
---@return integer
function levelc.fixed(value, fraction_bits, bits) end

---@param image levelc.Image? Nil is an error.
---@return string bytes
function levelc.encode_png(image) end

---"1 brush", "2 brushes".
---@param count integer
---@param one string
---@param many string
---@return string
function levelc.counted(count, one, many) end

---@param path string
---@return string folder "maps/" for "maps/a.map", and "" for "a.map".
function levelc.folder_of(path) end

---@param path string
---@return string name "a.map" for "maps/a.map".
function levelc.file_name_of(path) end

---@param path string
---@return string stem "a" for "maps/a.map".
function levelc.stem_of(path) end

---@param text string Such as a texture's name.
---@return string name One that any system takes for a file.
function levelc.portable_file_name(text) end

---@class levelc.Reader
---@field read? fun(file: levelc.File, context: levelc.Context): levelc.Scene
---@field read_pack? fun(file: levelc.File, context: levelc.Context): levelc.Scene[] # For several named Scenes.
---@field recognizes? fun(bytes: string): any # Whether the content is this format's.
---@field describe? fun(scene: levelc.Scene, context: levelc.Context): string # Further lines for --info.
---@field explain_mistake? fun(bytes: string): string? # For a file that no reader takes: what to do, or nil.

---@class levelc.Writer
---@field write? fun(scene: levelc.Scene, context: levelc.WriteContext)
---@field write_pack? fun(scenes: levelc.Scene[], context: levelc.WriteContext) # For a whole pack in one output.
---@field adjust_needs? fun(needs: levelc.Needs, scene: levelc.Scene, context: levelc.Context) # The Scene is as read.

---@class levelc.Pass
---@field run fun(scene: levelc.Scene, context: levelc.Context)

---@class levelc.File
---@field id integer # For the `file` of an origin.
---@field path string
---@field bytes string

---It never changes. `*` and `/` take a number, or another vector axis by axis.
---@class levelc.Vec3
---@field x number
---@field y number
---@field z number
---@field [integer] number
---@field dot fun(self: levelc.Vec3, other: levelc.Vec3): number
---@field cross fun(self: levelc.Vec3, other: levelc.Vec3): levelc.Vec3
---@field length fun(self: levelc.Vec3): number
---@field normalized fun(self: levelc.Vec3): levelc.Vec3 # The zero vector stays zero.
---@field mix fun(self: levelc.Vec3, other: levelc.Vec3, t: number): levelc.Vec3 # `other` at `t` = 1.
---@field rounded fun(self: levelc.Vec3): levelc.Vec3 # Halves go away from zero.
---@field unpack fun(self: levelc.Vec3): number, number, number
---@operator add(levelc.Vec3): levelc.Vec3
---@operator sub(levelc.Vec3): levelc.Vec3
---@operator mul(number|levelc.Vec3): levelc.Vec3
---@operator div(number|levelc.Vec3): levelc.Vec3
---@operator unm: levelc.Vec3
---@operator concat(string): string

---@class levelc.Vec2
---@field x number
---@field y number
---@field [integer] number
---@field dot fun(self: levelc.Vec2, other: levelc.Vec2): number
---@field cross fun(self: levelc.Vec2, other: levelc.Vec2): number # Positive if `other` lies counter-clockwise.
---@field length fun(self: levelc.Vec2): number
---@field normalized fun(self: levelc.Vec2): levelc.Vec2
---@field mix fun(self: levelc.Vec2, other: levelc.Vec2, t: number): levelc.Vec2
---@field rounded fun(self: levelc.Vec2): levelc.Vec2
---@field unpack fun(self: levelc.Vec2): number, number
---@operator add(levelc.Vec2): levelc.Vec2
---@operator sub(levelc.Vec2): levelc.Vec2
---@operator mul(number|levelc.Vec2): levelc.Vec2
---@operator div(number|levelc.Vec2): levelc.Vec2
---@operator unm: levelc.Vec2
---@operator concat(string): string

---@class levelc.Scene
local Scene = {}

---@return levelc.Entity world The entity with the world's keys; one without any if there is none.
function Scene:world_of() end

---@param point levelc.Vec3
---@return levelc.Vec3 point As the editor has it, without the profile's transform. A message's `place` takes this.
function Scene:map_point(point) end

---For a writer. It is the polygon's, or where a surface is smooth (a patch, a model, `_phong`), a blend.
---@param corner levelc.Corner Of `mesh` or `models`.
---@return levelc.Vec3
function Scene:normal_of(corner) end

---@class levelc.Mesh
local Mesh = {}

---As in `for polygon, a, b, c in mesh:each_triangle() do`.
---A record's `first_triangle` and `triangle_count` select its own.
---@param first integer?
---@param count integer?
---@return fun(): levelc.Polygon, levelc.Corner, levelc.Corner, levelc.Corner
function Mesh:each_triangle(first, count) end

---@class levelc.Entity
local Entity = {}

---@param key string
---@return levelc.Property? property Where a key is repeated, the last.
function Entity:find_property(key) end

---@param key string
---@return string value Empty if the key is absent.
function Entity:text_of(key) end

---@param key string
---@return number?
function Entity:number_of(key) end

---@param key string
---@return levelc.Vec3?
function Entity:vector_of(key) end

---@param key string A key that exists keeps its place.
---@param value levelc.Text
function Entity:set_property(key, value) end

---@return integer flags 0 if the key is absent.
function Entity:spawnflags_of() end

---@return levelc.Angles angles From `angles`, else `mangle`, else `angle`; always with Z up.
function Entity:angles_of() end

---@return string name The class name without its `;N`.
function Entity:base_class() end

---@return boolean static Whether its brushes are part of the world, which never moves.
function Entity:is_static() end

---@class levelc.Angles
local Angles = {}

---@return levelc.Vec3
function Angles:forward_of() end

---@class levelc.Material
local Material = {}

---@return levelc.Vec2 size The texels in one repeat, so that `corner.texel / size` is a UV, with V down.
function Material:texel_size_of() end

---@class levelc.Image
local Image = {}

---@param x integer From 0.
---@param y integer From 0, at the top.
---@return integer red, integer green, integer blue, integer alpha
function Image:pixel(x, y) end

---@param width integer
---@param height integer
---@return levelc.Image image Each pixel is the mean of the area that it covers.
function Image:resized(width, height) end

---@return boolean
function Image:has_alpha() end

---@class levelc.Value
local Value = {}

---@param key string
---@return levelc.Value?
function Value:find_item(key) end

---@class levelc.Context
local Context = {}

---@param key string
---@return boolean
function Context:flag(key) end

---@param key string
---@return number
function Context:number(key) end

---@param key string
---@return integer
function Context:integer(key) end

---@param key string
---@return string
function Context:text(key) end

---For an option that is a list or a tree.
---@param key string
---@return levelc.Value
function Context:option(key) end

---The result is right.
---@param origin levelc.SourcePos?
---@param code string
---@param message string
function Context:note(origin, code, message) end

---Something that was placed is missing or wrong, and the rest still converts.
---@param origin levelc.SourcePos?
---@param code string
---@param message string
function Context:warn(origin, code, message) end

---An error that is reported here fails the conversion once the function returns, so that several can be shown.
---@param diagnostic levelc.Diagnostic
function Context:report(diagnostic) end

---@param clause string For the summary line.
function Context:summarize(clause) end

---@param key string "a.b" puts `b` into the object `a` of --report.
---@param value levelc.Text
function Context:measure(key, value) end

---@param step string
---@param fraction number From 0 to 1.
function Context:progress(step, fraction) end

---Writes the input's name with another extension even if the conversion fails, to explain why.
---@param extension string
---@param bytes string
---@return string path
function Context:write_evidence(extension, bytes) end

---@return levelc.File file The one being converted.
function Context:input() end

---@param path string Start a relative one with `levelc.folder_of(context:input().path)`.
---@return levelc.File? file Nil if it does not exist, or lies outside the project.
function Context:read_file(path) end

---@param path string Below the game's folder, such as "pics/colormap.pcx": loose, or in an archive.
---@return levelc.File?
function Context:game_file(path) end

---@param path string
---@return levelc.StringList names Sorted; none if the folder does not exist.
function Context:list_folder(path) end

---@param file levelc.File
---@return levelc.Scene scene As the reader that suits the file gives it.
function Context:read_scene(file) end

---@param file levelc.File
---@return levelc.Value
function Context:read_yaml(file) end

---@return string folder The installation's read-only data, ending in a slash.
function Context:data_folder() end

---@param name string A texture's.
---@return levelc.Image?
function Context:image(name) end

---@param name string
---@return levelc.ImageSize?
function Context:image_size(name) end

---@param name string
---@param longest_side integer It is halved until no side is longer.
---@return levelc.Image?
function Context:reduced_image(name, longest_side) end

---@param name string
---@return levelc.Image? image Its `png` or `jpeg` with no pixels; nil if it is of another format.
function Context:encoded_image(name) end

---@param file levelc.File For an image inside another file, give only `bytes`, and a `path` with its extension.
---@return levelc.Image
function Context:decode_image(file) end

---@param file levelc.File
---@return levelc.Image? image As `encoded_image` gives it.
function Context:copy_image(file) end

---@param names string[]
---@return levelc.TextureFactsList
function Context:texture_facts(names) end

---@class levelc.WriteContext: levelc.Context
local WriteContext = {}

---Appends to the output.
---@param ... levelc.Text
function WriteContext:write(...) end

---@param name string Relative to the output's folder, which it cannot leave.
---@param bytes string
function WriteContext:write_side_file(name, bytes) end

---@return string path "-" for standard output, which can have no side files.
function WriteContext:output_path() end

---@return levelc.DiagnosticList messages The conversion's so far.
function WriteContext:messages() end

---@param file integer An origin's.
---@return string
function WriteContext:path_of(file) end

return levelc
