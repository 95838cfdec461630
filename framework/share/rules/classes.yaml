# What an entity's class means for its brushes. Every rule that fits applies, in this order. See docs/games.md.
world: {match: worldspawn, role: world}
group: {match: func_group, role: group}
detail: {match: "func_detail*", role: detail}
fence: {match: [func_detail_fence, func_detail_illusionary], hides: false}
illusion: {match: [func_illusionary, func_detail_illusionary, func_illusionary_visblocker], collides: false}
trigger: {match: "trigger_*", contents: trigger}
portal: {match: func_areaportal, contents: empty}
zone:
  games: half-life
  match: [func_ladder, func_friction, func_mortar_field, func_tankcontrols, func_traincontrols, func_vehiclecontrols,
          func_buyzone, func_bomb_target, func_hostage_rescue, func_escapezone, func_vip_safetyzone, env_bubbles,
          game_zone_player]
  contents: trigger
monster_clip: {games: half-life, match: func_monsterclip, contents: empty}
water: {games: half-life, match: func_water, contents: liquid}
skin_water: {games: half-life, match: [func_water, func_door, func_illusionary], keys: {skin: -3}, contents: liquid}
skin_slime:
  {games: half-life, match: [func_water, func_door, func_illusionary], keys: {skin: -4},
   contents: liquid, liquid: slime}
skin_lava:
  {games: half-life, match: [func_water, func_door, func_illusionary], keys: {skin: -5}, contents: liquid, liquid: lava}
passable: {games: half-life, match: [func_door, func_door_rotating, func_train], spawnflags: 8, collides: false}
passable_rotor: {games: half-life, match: func_rotating, spawnflags: 64, collides: false}

# Compilers take an `origin` key as they take an origin brush. It matters to what turns, and to Quake 3's trains.
pivot: {match: [func_rotating, func_door_rotating, func_rot_button, func_pendulum], pivots_at_origin: true}
train_pivot: {games: quake3, match: func_train, pivots_at_origin: true}
source_zone:
  games: source
  match: [func_buyzone, func_bomb_target, func_hostage_rescue, func_respawnroom, func_regenerate, func_capturezone,
          func_nobuild, func_precipitation, func_dustmotes, func_dustcloud, func_smokevolume, env_bubbles,
          game_zone_player]
  contents: trigger
source_hint:
  games: source
  match: [func_areaportalwindow, func_occluder, func_viscluster, func_clip_vphysics, func_vehicleclip, "func_nav_*"]
  contents: empty
source_water: {games: source, match: func_water_analog, contents: liquid}
never_solid: {games: source, match: func_brush, keys: {Solidity: 1}, collides: false}
never_drawn: {games: source, match: [func_brush, "func_wall*"], keys: {rendermode: 10}, contents: clip}
disabled: {games: source, match: func_brush, keys: {StartDisabled: 1}, contents: empty}

# The opacity is the key's value divided by `opaque_at`. Quake takes an alpha of 0 for one that is not set.
alpha: {opacity_key: alpha, opaque_at: 1, unset_at: 0}
render_blend: {keys: {rendermode: [1, 2, 3]}, opacity_key: renderamt, opaque_at: 255}
render_add: {keys: {rendermode: 5}, opacity_key: renderamt, opaque_at: 510}  # added light is shown as a half blend
