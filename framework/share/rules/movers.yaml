# What entities do in play. Every rule that fits applies, in this order. `defaults` stand for keys that are absent or
# 0, and `fixed` for keys that the game ignores. A flag holds if any of what it lists does: bits of `spawnflags`, a key
# that is set, or "no KEY". See docs/games.md.

# Quake. The other games took its classes over, and so do levels that name no game.
all: {fixed: {count: 0, range: 0}, flags: {not_easy: 256, not_normal: 512, not_hard: 1024, not_deathmatch: 2048}}
doors:
  match: [func_door, func_door_rotating]
  defaults: {speed: 100, wait: 3}
  fixed: {range: 60}
  flags: {starts_open: 1, linked: true, unlinked: 4, toggles: 32, touched: true, no_touch: [targetname, health],
          shot: health}
door: {match: func_door, motion: slide, defaults: {lip: 8}, flags: {gold_key: 8, silver_key: 16}}
lone_door: {games: quake, match: func_door, flags: {no_touch: [targetname, health, 4]}}
rotating_door:
  {match: func_door_rotating, motion: swing, defaults: {distance: 90}, flags: {reverse: 2, about_x: 64, about_y: 128}}
secret_door:
  match: func_door_secret
  motion: secret
  defaults: {speed: 50, wait: 5}
  fixed: {pause: 1}
  flags: {stays_open: 1, left_first: 2, down_first: 4, shot: [16, no targetname], steadfast: true, crushes: true}
button:
  match: func_button
  motion: press
  defaults: {speed: 40, wait: 1, lip: 4}
  flags: {touched: no health, shot: health}
lift:
  match: func_plat
  motion: lift
  defaults: {speed: 150, wait: 3}
  fixed: {lip: 8}
  flags: {touched: true, low_trigger: 1, starts_open: targetname, once: targetname}
train:
  match: func_train
  motion: ride
  defaults: {speed: 100, pause: 0.1}
  flags: {starts_on: no targetname, toggles: 2, speed_lasts: true}
rotor:
  match: func_rotating
  motion: spin
  defaults: {speed: 100}
  flags: {starts_on: [1, no targetname], reverse: 2, about_x: 4, about_y: 8}
wall: {match: func_wall, duty: wall}
episode_gate: {match: func_episodegate, flags: {absent: true}}

triggers: {match: "trigger_*", duty: sensor, flags: {touched: true}}
tripwires:
  match: [trigger_multiple, trigger_once, trigger_secret]
  duty: relay
  defaults: {wait: 0.2}
  flags: {no_touch: [1, health], shot: health, faced: true}
registered: {match: trigger_onlyregistered, duty: relay, flags: {silent: true}}
relays: {match: [trigger_relay, trigger_counter], duty: relay, fixed: {wait: 0}, flags: {touched: false}}
counter: {match: trigger_counter, defaults: {count: 2}}
once: {match: [trigger_once, trigger_secret, trigger_onlyregistered, trigger_counter], flags: {once: true}}
teleporter: {match: trigger_teleport, duty: teleporter, fixed: {height: 27, speed: 300}, flags: {gated: targetname}}
push: {match: trigger_push, duty: spring, defaults: {speed: 1000}, fixed: {force: 10}, flags: {once: 1}}
hurt: {match: trigger_hurt, duty: hazard}
exit: {match: trigger_changelevel, duty: way_out}

pickups: {match: ["item_*", "weapon_*"], duty: pickup, fixed: {height: 0}, flags: {touched: true}}
silver_key: {match: item_key1, flags: {silver_key: true}}
gold_key: {match: item_key2, flags: {gold_key: true}}
low_items:
  match: [item_health, "item_armor?", item_armorInv, item_shells, item_spikes, item_rockets, item_cells, item_weapon,
          weapon_supershotgun, weapon_nailgun, weapon_supernailgun, weapon_grenadelauncher, weapon_rocketlauncher,
          weapon_lightning]
  flags: {drops: true}
high_items: {match: [item_key1, item_key2, item_sigil, "item_artifact_*"], fixed: {height: 24}, flags: {drops: true}}

# What all later games changed
later_doors:
  games: [half-life, quake2, quake3, source]
  match: [func_door, func_door_rotating]
  flags: {linked: false, gold_key: false, silver_key: false}
later_slides: {games: [half-life, quake2, quake3], match: [func_door, func_button], fixed: {distance: 0}}
later_lift: {games: [quake2, quake3], match: func_plat, defaults: {speed: 200, lip: 8}}
later_train: {games: [half-life, quake2, quake3], match: func_train, fixed: {pause: 0}}
later_rotor: {games: [half-life, quake2], match: func_rotating, flags: {starts_on: 1}}
later_teleporter: {games: [half-life, quake3], match: trigger_teleport, flags: {gated: false}}
later_tripwires:
  {games: [half-life, quake2, quake3], match: [trigger_multiple, trigger_once], flags: {no_touch: 2, shot: false}}
later_items:
  games: [half-life, quake2, quake3]
  match: ["item_*", "weapon_*", "ammo_*", "key_*", "holdable_*"]
  duty: pickup
  fixed: {height: 0}
  flags: {touched: true, drops: true}
item_height:
  {games: [quake2, quake3], match: ["item_*", "weapon_*", "ammo_*", "key_*", "holdable_*"], fixed: {height: 15}}
teams:
  {games: [quake2, quake3], match: [func_door, func_door_rotating, func_water], keys: {team: team}, flags: {crushes: 4}}
always: {games: [quake2, quake3], match: trigger_always, duty: relay, flags: {touched: false, starts_on: true}}
target_relay: {games: [quake2, quake3], match: [target_relay, target_delay, trigger_key], duty: relay, fixed: {wait: 0}}
water:
  games: [half-life, quake2]
  match: func_water
  motion: slide
  defaults: {speed: 100, wait: -1}
  flags: {starts_open: 1, toggles: 32, stays_put: no targetname}

# Half-Life
hl_skill: {games: half-life, flags: {not_easy: false, not_normal: false, not_hard: false}}
hl_doors:
  games: half-life
  match: [func_door, func_door_rotating]
  defaults: {wait: -1, lip: 0}
  fixed: {range: 2}
  flags: {no_touch: [targetname, 8, 256], used: 256, shot: false, steadfast: true, fires_on_arrival: true}
hl_rotating_door:
  {games: half-life, match: func_door_rotating, defaults: {distance: 0},
   flags: {swings_away: true, one_way: [16, 64, 128]}}
hl_buttons:
  games: half-life
  match: [func_button, func_rot_button]
  defaults: {speed: 40, wait: 1}
  flags: {touched: 256, used: true, shot: health, toggles: 32}
hl_button: {games: half-life, match: func_button, flags: {stays_put: 1}}
hl_rotating_button:
  {games: half-life, match: func_rot_button, motion: twist, flags: {reverse: 2, about_x: 64, about_y: 128}}
hl_lift: {games: half-life, match: func_plat, fixed: {lip: 6}, flags: {low_trigger: false, toggles: 1, no_touch: 1}}
hl_train: {games: half-life, match: func_train, flags: {by_centre: true, toggles: true}}
hl_corner: {games: half-life, match: path_corner, keys: {pathtarget: message}, flags: {holds: 1, jumps: 2}}
hl_rotor: {games: half-life, match: func_rotating, defaults: {speed: 0}}
hl_wall: {games: half-life, match: func_wall_toggle, duty: wall, flags: {switched: true, starts_off: 1}}
hl_breakable: {games: half-life, match: func_breakable, duty: relay, flags: {once: true, shot: true, no_shot: 1}}
hl_tripwires: {games: half-life, match: [trigger_multiple, trigger_once], flags: {faced: false}}
hl_relay: {games: half-life, match: trigger_relay, flags: {once: 1}}
hl_auto: {games: half-life, match: trigger_auto, duty: relay, flags: {touched: false, starts_on: true}}
hl_sequence: {games: half-life, match: multi_manager, duty: sequence}
hl_teleporter: {games: half-life, match: trigger_teleport, fixed: {height: 25, speed: 0}, flags: {no_touch: 2}}
hl_push:
  games: half-life
  match: trigger_push
  defaults: {speed: 100}
  fixed: {force: 1}
  flags: {drifts: true, switched: true, starts_off: 2}
hl_hurt: {games: half-life, match: trigger_hurt, flags: {switched: true, starts_off: 2, no_touch: 8}}
hl_exit: {games: half-life, match: trigger_changelevel, flags: {no_touch: 2}}

# Quake 2
q2_secret_door: {games: quake2, match: func_door_secret, flags: {stays_open: false, shot: [1, no targetname]}}
q2_button: {games: quake2, match: func_button, defaults: {wait: 3}, flags: {no_touch: targetname}}
q2_water: {games: quake2, match: func_water, defaults: {speed: 25}, flags: {toggles: [32, no wait]}}
q2_train: {games: quake2, match: func_train, flags: {starts_on: [1, no targetname]}}
q2_corner: {games: quake2, match: path_corner, fixed: {speed: 0}, flags: {jumps: 1}}
q2_wall: {games: quake2, match: func_wall, flags: {starts_off: 3, starts_on: 4, switched: 6}}
q2_explosive:
  {games: quake2, match: func_explosive, duty: relay, flags: {once: true, shot: no targetname, starts_off: 1}}
q2_multiple: {games: quake2, match: trigger_multiple, flags: {starts_off: 4}}
q2_once: {games: quake2, match: trigger_once, flags: {starts_off: 5}}
q2_teleporter:
  {games: quake2, match: misc_teleporter, duty: teleporter, fixed: {height: 10, speed: 0}, flags: {touched: true}}
q2_hurt: {games: quake2, match: trigger_hurt, flags: {starts_off: 1, switched: 2}}
q2_exit: {games: quake2, match: target_changelevel, duty: way_out}

# Quake 3
q3_modes:
  games: quake3
  flags: {not_easy: [notsingle, notfree], not_normal: [notsingle, notfree], not_hard: [notsingle, notfree],
          not_deathmatch: notfree}
q3_lips: {games: quake3, match: [func_door, func_button, func_plat], flags: {zero_lip: true}}
q3_door:
  {games: quake3, match: func_door, defaults: {speed: 400, wait: 2}, fixed: {range: 120}, flags: {toggles: false}}
q3_lift:
  games: quake3
  match: func_plat
  fixed: {wait: 1}
  flags: {touched: no targetname, low_trigger: false, starts_open: false, once: false}
q3_train:
  {games: quake3, match: func_train, flags: {by_origin: true, starts_on: true, toggles: false, speed_lasts: false}}
q3_rotor: {games: quake3, match: func_rotating, flags: {starts_on: true, reverse: false}}
q3_bobber:
  games: quake3
  match: func_bobbing
  motion: bob
  defaults: {speed: 4, height: 32}
  flags: {starts_on: true, along_x: 1, along_y: 2}
q3_pendulum: {games: quake3, match: func_pendulum, motion: sway, defaults: {speed: 30}, flags: {starts_on: true}}
q3_multiple: {games: quake3, match: trigger_multiple, defaults: {wait: 0.5}, flags: {no_touch: false, faced: false}}
q3_delay: {games: quake3, match: target_delay, keys: {delay: wait}, defaults: {delay: 1}}
q3_teleporters:
  {games: quake3, match: [trigger_teleport, target_teleporter], duty: teleporter, fixed: {height: 1, speed: 400}}
q3_spectators: {games: quake3, match: trigger_teleport, flags: {no_touch: 1}}
q3_pushers:
  games: quake3
  match: [trigger_push, target_push]
  duty: spring
  defaults: {speed: 1000}
  fixed: {force: 1}
  flags: {aimed: true, once: false}
q3_hurt: {games: quake3, match: trigger_hurt, flags: {starts_off: 1, switched: 2}}
q3_items: {games: quake3, match: ["item_*", "weapon_*", "ammo_*", "holdable_*"], flags: {hangs: 1}}

# Source
source_slides: {games: source, match: [func_door, func_button], keys: {direction: movedir}}
