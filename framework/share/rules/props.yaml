# What the keys and flags of an entity with a model mean. Every rule that fits applies, in this order. See
# docs/models.md.
keys:
  match: "*"
  file_keys: [model, mdl]
  files: ["*.ase", "*.glb", "*.gltf", "*.md2", "*.md3", "*.mdl", "*.obj"]  # other values name a sprite or a brush model
  scale_keys: [modelscale_vec, modelscale]  # the first that is set counts
  remap_key: _remap
  unread_keys: [_frame, frame, _skin, skin]
scenery: {match: misc_model, placed: true}

# As q3map2 compiles it.
quake3: {games: quake3, match: misc_model, solid_flags: 2, joins_target: true, angle_is_yaw: true}

# Source's .mdl is not Quake's, so no setting would draw one.
studio: {games: source, match: "*", files: ["*.glb", "*.gltf", "*.obj"]}
