# How this game's maps are converted. levelc finds this file for every map in or below its folder.
# `levelc --print-profile` lists all keys, with the values in force.

extends: lunna  # keeps only what can be seen; `solid` also keeps all that can be touched

textures:
  paths: [textures]
  # order: [cellar/stone, cellar/floor]  # gives these the same index in every level

# transform: {scale: 1, up: z}

# surfaces:
#   - {match: "glass*", hides: false}

light: {bounce: true, dirt: true}  # lit faces light others, and corners are darker

models:
  moving:  # the game draws these, so that they can spin and vanish
    item_coin: models/coin.obj
    item_key1: models/key.obj

entities:
  definitions: trenchbroom/game.fgd  # the type numbers, and the keys that maps are checked against
  classes:
    # A .lun entity has two 16-bit parameters. A brush entity's are its first face and face count unless set here.
    item_coin: {param1: worth}
    trigger_once: {param1: $target}

lunx: {maps: maps}  # an exit that names no map in this folder is a warning

nds:  # what a console's menu shows
  title: My game
  icon: icon.png

# lun: {max_triangles: 16000}  # makes an engine's limit an error
