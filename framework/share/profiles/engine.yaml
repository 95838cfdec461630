# For glTF that a game engine uses as it is: in metres, with collision, volumes and room for a lightmap.
transform.scale: 0.03125
mesh.texel_span: 65536
gltf.collision: true
gltf.volumes: true
gltf.merge: true
gltf.moving_models: true
gltf.lightmap_uv: true
