garden:
  ground: 12
  terrain:
    hedge: {id: 3, size: [16, 8], offset: [2, 1], picture: [12, 4]}
    gate: {id: 4, size: [8, 8], steel: true}
    path: 5
  gadgets:
    burrow: {id: 0, size: [8, 8], effect: exit}
    hatch: 1
    puddle: {id: 2, size: [8, 4], effect: water, repeat: across}
    bunting: {id: 3, size: [8, 4], part_of: 0, offset: [0, -4]}
dirt:
  terrain:
    boulder: 11
