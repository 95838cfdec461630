# How brush entities move. Every rule that fits applies, in this order. `defaults` stand for keys that are absent or 0,
# and `flags` give the bits of `spawnflags`. See docs/game.md.
door:
  match: func_door
  motion: slide
  defaults: {speed: 100, wait: 3, lip: 8}
  flags: {starts_open: 1, unlinked: 4, gold_key: 8, silver_key: 16, toggles: 32}
rotating_door:
  match: func_door_rotating
  motion: swing
  defaults: {speed: 100, wait: 3, distance: 90}
  flags: {starts_open: 1, reverse: 2, unlinked: 4, toggles: 32, about_x: 64, about_y: 128}
secret_door:
  match: func_door_secret
  motion: secret
  defaults: {speed: 50, wait: 5}
  flags: {stays_open: 1, left_first: 2, down_first: 4}
button: {match: func_button, motion: press, defaults: {speed: 40, wait: 1, lip: 4}}
lift: {match: func_plat, motion: lift, defaults: {speed: 150, wait: 3, lip: 8}}
train: {match: func_train, motion: ride, defaults: {speed: 100}, flags: {toggles: 2}}
rotor:
  match: func_rotating
  motion: spin
  defaults: {speed: 100}
  flags: {starts_moving: 1, reverse: 2, about_x: 4, about_y: 8}
