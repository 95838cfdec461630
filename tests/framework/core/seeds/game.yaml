extends: solid
textures: {paths: [textures, "more textures"], palette: gfx/palette.lmp, order: [castle/wall, '*water']}
transform:
  scale: 0.5
  up: y
surfaces:
  - &glass {match: "glass*", hides: false}
  - *glass
optimize.merge: no
entities:
  classes:
    item_coin: {type: 3, param1: worth, param2: {key: wait, scale: 60, signed: true, default: 0}}
    func_door: {type: 7, param1: $first_face, param2: $face_count}
