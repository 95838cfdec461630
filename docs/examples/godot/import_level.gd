# For Godot 3: applies the lightmap and the sky of what `levelc --profile engine` writes.
# Choose it as the "Custom Script" of the .glb in the Import dock, and import again.
tool
extends EditorScenePostImport

const SURFACE := """shader_type spatial;
render_mode unshaded;
uniform sampler2D albedo : hint_albedo;
uniform sampler2D lightmap : hint_albedo;
uniform sampler2D emission : hint_black_albedo;
uniform vec4 gain : hint_color;
void fragment() {
	vec4 color = texture(albedo, UV) * gain;
	ALBEDO = color.rgb * texture(lightmap, UV2).rgb + texture(emission, UV).rgb;
	%s
}"""
const ALPHA := {"OPAQUE": "", "MASK": "if (color.a < 0.5) discard;", "BLEND": "ALPHA = color.a;"}
const SKY := """shader_type spatial;
render_mode unshaded;
uniform sampler2D panorama : hint_albedo;
void fragment() {
	vec3 ray = normalize((CAMERA_MATRIX * vec4(VERTEX, 0.0)).xyz);
	ALBEDO = texture(panorama, vec2(atan(ray.z, ray.x) / 6.2831853 + 0.5, acos(ray.y) / 3.1415927)).rgb;
}"""

var gltf: Dictionary
var buffer: PoolByteArray
var textures := {}
var shaders := {}


# Godot drops what it does not know of a material, so the file is read once more.
func post_import(scene: Object) -> Object:
	var file := File.new()
	file.open(get_source_file(), File.READ)
	file.seek(12)
	gltf = parse_json(read_chunk(file).get_string_from_utf8())
	buffer = read_chunk(file)
	var sources := {}
	for source in gltf.get("materials", []):
		sources[source.name] = source
	dress(scene, sources, {})
	return scene


func read_chunk(file: File) -> PoolByteArray:
	var size := file.get_32()
	file.get_32()
	return file.get_buffer(size)


func dress(node: Node, sources: Dictionary, made: Dictionary) -> void:
	for i in node.mesh.get_surface_count() if node is MeshInstance else 0:
		var old: Material = node.mesh.surface_get_material(i)
		if old is SpatialMaterial:
			if not made.has(old):
				made[old] = material_for(old, sources[old.resource_name])
			node.mesh.surface_set_material(i, made[old])
	for child in node.get_children():
		dress(child, sources, made)


func material_for(old: SpatialMaterial, source: Dictionary) -> Material:
	var material := ShaderMaterial.new()
	var lightmap: Dictionary = source.get("extensions", {}).get("MOZ_lightmap", {})
	if source.get("extras", {}).has("panorama"):
		material.shader = shader_of(SKY)
		material.set_shader_param("panorama", texture_at(source.extras.panorama))
	elif lightmap:
		var gain := pow(lightmap.intensity / PI, 1 / 2.2)
		material.shader = shader_of(SURFACE % ALPHA[source.get("alphaMode", "OPAQUE")])
		material.set_shader_param("albedo", old.albedo_texture)
		material.set_shader_param("lightmap", texture_at(lightmap.index))
		material.set_shader_param("emission", old.emission_texture)
		material.set_shader_param("gain", old.albedo_color * Color(gain, gain, gain))
	else:
		old.flags_unshaded = source.get("extensions", {}).has("KHR_materials_unlit")
		return old
	return material


func shader_of(code: String) -> Shader:
	if not shaders.has(code):
		shaders[code] = Shader.new()
		shaders[code].code = code
	return shaders[code]


func texture_at(index: int) -> Texture:
	if not textures.has(index):
		var view: Dictionary = gltf.bufferViews[gltf.images[gltf.textures[index].source].bufferView]
		var image := Image.new()
		image.load_png_from_buffer(buffer.subarray(view.byteOffset, view.byteOffset + view.byteLength - 1))
		textures[index] = ImageTexture.new()
		textures[index].create_from_image(image, Texture.FLAG_FILTER)
	return textures[index]
