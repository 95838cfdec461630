# Not a plugin: what the obj and gltf plugins share.
levelc_library(model levelc::game levelc::png)
