# For trying a change at once: coarse light, and no work to make frames fit. It lies over the project's levelc.yaml.
light.bounce: false
light.dirt: false
light.max_cuts: 0
light.spacing: 256
light.texel_size: 32
light.grid: 256
cells.visibility: false
lunx.views: 0
