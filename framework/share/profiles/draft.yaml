# For trying a change at once: coarse light, and no work to close cracks or make frames fit.
# It lies over the project's levelc.yaml.
optimize.cracks: false
light.bounce: false
light.dirt: false
light.max_cuts: 0
light.spacing: 512
light.texel_size: 32
light.grid: 512
cells.visibility: false
cells.follow_walls: false
cells.size: 1024
lunx.views: 0
