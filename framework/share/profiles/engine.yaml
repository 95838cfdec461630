# For glTF that a game engine uses as it is: in metres, with lightmaps, whole materials, chunks and collision.
transform.scale: 0.03125
mesh.texel_span: 65536
gltf.lights: lightmap
gltf.light_units: godot
gltf.lightmap_uv: true
gltf.maps: true
gltf.frames: true
gltf.sky: panorama
gltf.merge: true
gltf.chunks: 48
gltf.cells: true
gltf.collision: true
gltf.collision_mesh: true
gltf.volumes: true
gltf.moving_models: true
