# A profile with every key of this release written out.

plugins: []

passes: []

textures:
  paths: []
  palette: ""
  order: []
  fold_case: true
  shift_by_image: true
  see_through: true
  game_files: true
  search:
    maps: maps
    textures: textures
    scripts: scripts
    archives: [.pak, .pk3, .dpk]
    unpacked_archives: [.pk3dir, .dpkdir]
    counted_archives: [.pak]
    listed_archives: [.wad]
    prefixes: {star_: "*", "#": "*", $: "*", plus_: +, minu_: "-"}
    suffixes: [_fbr]
  color_keys:
    "{": ["159 91 83", "0 0 255"]
  normal_maps: "*_normal *_norm"
  roughness_maps: "*_roughness"
  metallic_maps: "*_metallic *_metalness"
  emission_maps: "*_emission *_emissive"
  occlusion_maps: "*_occlusion *_ao"

surfaces:

game:
  textures:
    sky: {match: ["/sky*", sky, "sky_*", "sky-*", "sky0*", "sky1*", "sky2*", "sky3*", "sky4*", "sky5*", "sky6*", "sky7*", "sky8*", "sky9*", "skybox*", "skies/*", "*/skies/*", "sky/*", env_sky], look: sky}
    liquid: {match: ["\\**", "!*"], contents: liquid}
    fence: {match: "{*", look: cutout}
    translucent: {not_games: quake, match: ["@*", /translucent], look: translucent, collides: false}
    undrawn: {match: [skip, "null", bevel, nodraw, caulk, invisible, solidhint, bevelhint, black_hidden, contentsolid, contentsky, "common/*caulk*"], drawn: false}
    unseen_wall: {match: invisible, hides: false}
    noclip: {match: [noclip, nullnoclip], drawn: false, collides: false}
    clip: {match: [clip, weapclip, playerclip, fullclip, "cliphull?", clipbevel, clipbevelbrush], contents: clip}
    hint: {match: [hint, hintskip, splitface, boundingbox], contents: empty}
    origin: {match: origin, contents: origin}
    trigger: {match: [trigger, aaatrigger], contents: trigger}
    undrawn_liquid: {match: ["\\*waterskip", "\\*slimeskip", "\\*lavaskip", contentwater, contentslime, contentlava, "common/water*caulk", "common/slime*caulk", "common/lava*caulk", common/waternodraw, common/nodrawwater], contents: liquid, drawn: false}
    content_empty: {match: contentempty, contents: empty, face_only: true}
    half_life_skip: {games: half-life, match: skip, contents: empty, face_only: true}
    quake2_skip: {games: quake2, match: skip, contents: empty}
    common_clip: {match: ["common/*clip*", common/cushion, common/slick, "common/ladder*"], contents: clip, face_only: true}
    others_clip: {match: [monsterclip, botclip, clip_mon, cliphull2], contents: empty}
    common_empty: {match: ["common/*skip", "common/hint*", "common/*hint", common/areaportal, common/clusterportal, common/antiportal, common/donotenter, common/nodrop, common/lightgrid, common/nobuild], contents: empty}
    common_nodraw: {match: "common/nodraw*", drawn: false, hides: false, collides: false}
    tools_sky: {match: "tools/toolsskybox*", look: sky}
    tools_nodraw: {match: "tools/toolsnodraw*", drawn: false}
    tools_invisible: {match: "tools/toolsinvisible*", drawn: false, hides: false}
    tools_clip: {match: ["tools/toolsclip*", "tools/toolsplayerclip*", "tools/toolsblockbullets*"], contents: clip}
    tools_trigger: {match: "tools/toolstrigger*", contents: trigger}
    tools_origin: {match: tools/toolsorigin, contents: origin}
    tools_skip: {match: tools/toolsskip, contents: empty, face_only: true}
    tools_empty: {match: [tools/toolshint, tools/toolsareaportal, tools/toolsoccluder, tools/toolsfog, tools/fogvolume, tools/toolsblocklight, "tools/toolsblock*los", tools/toolsnpcclip, tools/toolsgrenadeclip, tools/toolscontrolclip, tools/toolsdroneclip, tools/toolsdotted], contents: empty}
    source_water: {games: source, match: ["nature/water_*", "liquids/*water*", "water/water_*", "dev/dev_water*"], contents: liquid}
    no_script: {games: quake3, match: "*", ignores_alpha: true}
    script_blend: {script: "stages blended", look: translucent}
    script_add: {script: "stages added", look: translucent, opacity: 0.5}
    script_cutout: {script: "stages tested", look: cutout}
    script_trans: {script: "surfaceparm trans", hides: false}
    script_detail: {script: "surfaceparm detail", seals: false}
    script_nonsolid: {script: "surfaceparm nonsolid", hides: false, collides: false}
    script_two_sided: {script: "cull none", two_sided: true}
    script_fog: {script: "surfaceparm fog", drawn: false, hides: false, collides: false}
    script_water: {script: "surfaceparm water", contents: liquid, drawn: true}
    script_slime: {script: "surfaceparm slime", contents: liquid, liquid: slime, drawn: true}
    script_lava: {script: "surfaceparm lava", contents: liquid, liquid: lava, drawn: true}
    script_opaque: {script: "stages opaque", look: opaque}
    script_nodraw: {script: "surfaceparm nodraw", drawn: false}
    script_others_clip: {script: "surfaceparm *clip", hides: false, collides: false}
    script_blocks: {script: "surfaceparm playerclip", collides: true}
    script_clip: {script: ["surfaceparm playerclip", "surfaceparm nodraw"], contents: clip, face_only: true}
    script_sky: {script: "surfaceparm sky", contents: solid, look: sky, drawn: true, two_sided: false}
    script_origin: {script: "surfaceparm origin", contents: origin}
    flag_water: {not_games: quake3, contents_flags: 32, contents: liquid}
    flag_slime: {not_games: quake3, contents_flags: 16, contents: liquid, liquid: slime}
    flag_lava: {not_games: quake3, contents_flags: 8, contents: liquid, liquid: lava}
    flag_sky: {not_games: quake3, surface_flags: 4, look: sky}
    flag_trans66: {not_games: quake3, surface_flags: 32, look: translucent, opacity: 0.66}
    flag_trans33: {not_games: quake3, surface_flags: 16, look: translucent, opacity: 0.33}
    flag_window: {not_games: quake3, contents_flags: 2, hides: false}
    flag_mist: {not_games: quake3, contents_flags: 64, hides: false, collides: false}
    flag_detail: {contents_flags: 0x8000000, seals: false}
    flag_nodraw: {not_games: quake3, surface_flags: 128, not_surface_flags: 4, drawn: false}
    flag_hint: {not_games: quake3, surface_flags: 0x300, contents: empty}
    flag_portal: {games: quake2, contents_flags: 0x8000, contents: empty}
    flag_others_clip: {not_games: quake3, contents_flags: 0x20000, contents: empty}
    flag_clip: {not_games: quake3, contents_flags: 0x10000, contents: clip}
    flag_origin: {not_games: quake3, contents_flags: 0x1000000, contents: origin}
    water: {match: "*", opacity_keys: [_wateralpha, wateralpha]}
    slime: {match: ["\\*slime*", "!slime*", "slime*", contentslime], liquid: slime, opacity_keys: [_slimealpha, slimealpha, _wateralpha, wateralpha]}
    lava: {match: ["\\*lava*", "!lava*", "lava*", contentlava], liquid: lava, opacity_keys: [_lavaalpha, lavaalpha, _wateralpha, wateralpha]}
    teleporter: {match: "\\*tele*", opacity_keys: [_telealpha, telealpha, _wateralpha, wateralpha]}
  classes:
    world: {match: worldspawn, role: world}
    group: {match: func_group, role: group}
    detail: {match: "func_detail*", role: detail}
    fence: {match: [func_detail_fence, func_detail_illusionary], hides: false}
    illusion: {match: [func_illusionary, func_detail_illusionary, func_illusionary_visblocker], collides: false}
    trigger: {match: "trigger_*", contents: trigger}
    portal: {match: func_areaportal, contents: empty}
    zone: {games: half-life, match: [func_ladder, func_friction, func_mortar_field, func_tankcontrols, func_traincontrols, func_vehiclecontrols, func_buyzone, func_bomb_target, func_hostage_rescue, func_escapezone, func_vip_safetyzone, env_bubbles, game_zone_player], contents: trigger}
    monster_clip: {games: half-life, match: func_monsterclip, contents: empty}
    water: {games: half-life, match: func_water, contents: liquid}
    skin_water: {games: half-life, match: [func_water, func_door, func_illusionary], keys: {skin: -3}, contents: liquid}
    skin_slime: {games: half-life, match: [func_water, func_door, func_illusionary], keys: {skin: -4}, contents: liquid, liquid: slime}
    skin_lava: {games: half-life, match: [func_water, func_door, func_illusionary], keys: {skin: -5}, contents: liquid, liquid: lava}
    passable: {games: half-life, match: [func_door, func_door_rotating, func_train], spawnflags: 8, collides: false}
    passable_rotor: {games: half-life, match: func_rotating, spawnflags: 64, collides: false}
    pivot: {match: [func_rotating, func_door_rotating, func_rot_button, func_pendulum], pivots_at_origin: true}
    train_pivot: {games: quake3, match: func_train, pivots_at_origin: true}
    source_zone: {games: source, match: [func_buyzone, func_bomb_target, func_hostage_rescue, func_respawnroom, func_regenerate, func_capturezone, func_nobuild, func_precipitation, func_dustmotes, func_dustcloud, func_smokevolume, env_bubbles, game_zone_player], contents: trigger}
    source_hint: {games: source, match: [func_areaportalwindow, func_occluder, func_viscluster, func_clip_vphysics, func_vehicleclip, "func_nav_*"], contents: empty}
    source_water: {games: source, match: func_water_analog, contents: liquid}
    never_solid: {games: source, match: func_brush, keys: {Solidity: 1}, collides: false}
    never_drawn: {games: source, match: [func_brush, "func_wall*"], keys: {rendermode: 10}, contents: clip}
    disabled: {games: source, match: func_brush, keys: {StartDisabled: 1}, contents: empty}
    alpha: {opacity_key: alpha, opaque_at: 1, unset_at: 0}
    render_blend: {keys: {rendermode: [1, 2, 3]}, opacity_key: renderamt, opaque_at: 255}
    render_add: {keys: {rendermode: 5}, opacity_key: renderamt, opaque_at: 510}
  name: ""
  families:
    quake: {titles: ["Quake 1", "Hexen 2", LibreQuake]}
    half-life: {titles: [GoldSrc, Xash3D, Counter-Strike, "Sven Co-op", "Day of Defeat", "Team Fortress Classic", "Nazi Zombies: Portable"], key_signs: ["_light=* * * *", "_generator=*vpHalfLife*", "zhlt_*"]}
    quake2: {titles: ["Heretic 2", Kingpin, Daikatana, SoF, "D-Day Normandy", "Digital Paint: Paintball 2", Quetoo]}
    quake3: {titles: ["Quake 3 Arena", "Quake Live", OpenArena, Wrath, Xonotic, Nexuiz, "Urban Terror", Unvanquished, Warsow], signs: [common/caulk, common/weapclip, common/botclip, common/clusterportal, common/nodrawnonsolid, common/nodrop, common/donotenter, "skies/*"]}
    source: {titles: ["Half-Life 2", "Counter-Strike: Source", "Team Fortress 2", Portal, "Portal 2", "Left 4 Dead 2", "Garry's Mod"], signs: ["tools/tools*"]}
    any: {}
  starts:
    match: [info_player_start, info_player_deathmatch, info_player_coop, "info_player_*", "team_ctf_*player", "team_*spawn", "*player_start", "*player_spawn", "!*_intermission"]
  lamps:
    lamp: {match: "light*", gives: lamp, strength: 300}
    aimed: {match: [light_spot, light_environment], aims: true}
    template: {has: surface, gives: template}
    lower_dome: {has: sunlight3, gives: lower_dome}
    upper_dome: {has: sunlight2, gives: upper_dome}
    sun: {has: sun, gives: sun}
    environment: {match: light_environment, gives: sun}
    sky_spot: {match: light_spot, has: sky, gives: sun}
    switched_off: {not_games: quake3, has: targetname, spawnflags: 1, starts_off: true}
    quake2_cone: {games: quake2, cone: 20}
    quake3: {games: quake3, falloff: inverse_square, scale: 0.457764, nearest: 16, angle_scale: 1, normalized: true, scale_key: scale}
    quake3_linear: {games: quake3, spawnflags: 1, falloff: linear, scale: 0.9375, angle_scale: 0, fade_key: fade}
    quake3_no_angle: {games: quake3, spawnflags: 2, angle_scale: 0}
    quake3_as_written: {games: quake3, spawnflags: 32, normalized: false}
    quake3_spot: {games: quake3, has: target, falloff: inverse_square, scale: 0.457764, angle_scale: 1, radius: 64}
    quake3_junior: {games: quake3, match: lightJunior, gives: nothing}
    half_life: {games: half-life, falloff: inverse_square, strength: 255, scale: 0.00000610352, power: 3, nearest: 1, angle_scale: 1, cone: 20, fade_key: fade, sky_scale: 0.88, sky_like_sun: true}
    texture_light: {match: light_surface, gives: texture_light}
    texture_lights: {match: info_texlights, gives: texture_lights}
    half_life_helpers: {match: [light_shadow, light_bounce, light_dynamic, light_glspot], gives: nothing}
    source: {games: source, falloff: inverse_square, strength: 255, scale: 0.610352, color_gamma: 2.2, nearest: 1, angle_scale: 1, cone: 20, sky_key: ambient, sky_scale: 1.77}
    dynamic: {has: nostaticlight, gives: nothing}
  light:
    ericw_tools: {range: 0.5, gamma: 1, minimum_keys: "minlight light", minimum_color_keys: "minlight_color mincolor", bounces: 0, bounce_scale: 1, bounce_color: 0, bounce_nearest: 128, flag_glow: 1.3, shader_glow: 0.75, backsplash: 0.35, backsplash_distance: 23, texture_glow: 0.7, glow_suffixes: "_glow _luma", ignored_world_keys: "_spotlightautofalloff _surflight_radiosity _surflight_atten _surflight_minlight_scale _sky_surface _sun_surface _minlight_mottle _minlightmottle _lightcolorscale _floodlight", ignored_brush_keys: "_shadowself _selfshadow _shadowworldonly _switchableshadow _minlight_exclude _minlight_exclude2 _minlight_exclude3 _minlight_mottle _minlightmottle _phong_angle_concave _phong_group _light_twosided _light_alpha _litwater _autominlight _autominlight_target _lightcolorscale _object_channel_mask _surflight_color _surflight_group _surflight_atten _surflight_rescale _surflight_minlight_scale light_origin _ambient _lightmapbrightness", ignored_sun_keys: "_suntexture _dirtscale _dirtgain _bouncescale _diffuse_light2", ignored_lamp_keys: "_deviance deviance _dirtscale _dirtgain _project_texture _suntexture _surface_radiosity _surflight_group _light_channel_mask _shadow_channel_mask _switchableshadow_target _extradist _texcolor _texlightgap _fifty_percent_distance _constant_attn _linear_attn", ignored_shader_keywords: "q3map_floodlight q3map_lightmapbrightness q3map_lightmapgamma q3map_bouncescale q3map_vertexscale q3map_shadeangle q3map_colormod q3map_normalimage lightfilter"}
    quake: {not_games: [half-life, quake2, quake3, source], first_fullbright: 224}
    quake2: {games: quake2, range: 1, flag_glow: 0.65, minimum_scale: 128, bounces: 1, bounce_scale: 0.85, bounce_color: 0.5}
    quake3: {games: quake3, range: 2, minimum_keys: minlight, minimum_color_keys: color, ambient_keys: ambient, cutoff: 1, flag_glow: 0, shadow_keys: "castShadows cs", bounce_scale: 0.2, bounce_color: 1, bounce_nearest: 0}
    half_life: {games: half-life, range: 2, gamma: 1.818, minimum_keys: "", minimum_scale: 64, shadow_keys: zhlt_lightflags, bounces: 3, bounce_scale: 0.446, bounce_color: 1, bounce_nearest: 0, reflect_gamma: 1.76, texture_light_files: "lights.rad *.rad"}
    source: {games: source, range: 0.2195, gamma: 2.2, minimum_keys: "", minimum_scale: 128, bounces: 3, bounce_scale: 0.637, bounce_color: 1, bounce_nearest: 0, reflect_gamma: 2.2, texture_light_files: "lights.rad *.rad"}
  movers:
    all: {fixed: {count: 0, range: 0}, flags: {not_easy: 256, not_normal: 512, not_hard: 1024, not_deathmatch: 2048}}
    doors: {match: [func_door, func_door_rotating], defaults: {speed: 100, wait: 3}, fixed: {range: 60}, flags: {starts_open: 1, linked: true, unlinked: 4, toggles: 32, touched: true, no_touch: [targetname, health], shot: health}}
    door: {match: func_door, motion: slide, defaults: {lip: 8}, flags: {gold_key: 8, silver_key: 16}}
    lone_door: {games: quake, match: func_door, flags: {no_touch: [targetname, health, 4]}}
    rotating_door: {match: func_door_rotating, motion: swing, defaults: {distance: 90}, flags: {reverse: 2, about_x: 64, about_y: 128}}
    secret_door: {match: func_door_secret, motion: secret, defaults: {speed: 50, wait: 5}, fixed: {pause: 1}, flags: {stays_open: 1, left_first: 2, down_first: 4, shot: [16, "no targetname"], steadfast: true, crushes: true}}
    button: {match: func_button, motion: press, defaults: {speed: 40, wait: 1, lip: 4}, flags: {touched: "no health", shot: health}}
    lift: {match: func_plat, motion: lift, defaults: {speed: 150, wait: 3}, fixed: {lip: 8}, flags: {touched: true, low_trigger: 1, starts_open: targetname, once: targetname}}
    train: {match: func_train, motion: ride, defaults: {speed: 100, pause: 0.1}, flags: {starts_on: "no targetname", toggles: 2, speed_lasts: true}}
    rotor: {match: func_rotating, motion: spin, defaults: {speed: 100}, flags: {starts_on: [1, "no targetname"], reverse: 2, about_x: 4, about_y: 8}}
    wall: {match: func_wall, duty: wall}
    episode_gate: {match: func_episodegate, flags: {absent: true}}
    triggers: {match: "trigger_*", duty: sensor, flags: {touched: true}}
    tripwires: {match: [trigger_multiple, trigger_once, trigger_secret], duty: relay, defaults: {wait: 0.2}, flags: {no_touch: [1, health], shot: health, faced: true}}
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
    low_items: {match: [item_health, "item_armor?", item_armorInv, item_shells, item_spikes, item_rockets, item_cells, item_weapon, weapon_supershotgun, weapon_nailgun, weapon_supernailgun, weapon_grenadelauncher, weapon_rocketlauncher, weapon_lightning], flags: {drops: true}}
    high_items: {match: [item_key1, item_key2, item_sigil, "item_artifact_*"], fixed: {height: 24}, flags: {drops: true}}
    later_doors: {games: [half-life, quake2, quake3, source], match: [func_door, func_door_rotating], flags: {linked: false, gold_key: false, silver_key: false}}
    later_slides: {games: [half-life, quake2, quake3], match: [func_door, func_button], fixed: {distance: 0}}
    later_lift: {games: [quake2, quake3], match: func_plat, defaults: {speed: 200, lip: 8}}
    later_train: {games: [half-life, quake2, quake3], match: func_train, fixed: {pause: 0}}
    later_rotor: {games: [half-life, quake2], match: func_rotating, flags: {starts_on: 1}}
    later_teleporter: {games: [half-life, quake3], match: trigger_teleport, flags: {gated: false}}
    later_tripwires: {games: [half-life, quake2, quake3], match: [trigger_multiple, trigger_once], flags: {no_touch: 2, shot: false}}
    later_items: {games: [half-life, quake2, quake3], match: ["item_*", "weapon_*", "ammo_*", "key_*", "holdable_*"], duty: pickup, fixed: {height: 0}, flags: {touched: true, drops: true}}
    item_height: {games: [quake2, quake3], match: ["item_*", "weapon_*", "ammo_*", "key_*", "holdable_*"], fixed: {height: 15}}
    teams: {games: [quake2, quake3], match: [func_door, func_door_rotating, func_water], keys: {team: team}, flags: {crushes: 4}}
    always: {games: [quake2, quake3], match: trigger_always, duty: relay, flags: {touched: false, starts_on: true}}
    target_relay: {games: [quake2, quake3], match: [target_relay, target_delay, trigger_key], duty: relay, fixed: {wait: 0}}
    water: {games: [half-life, quake2], match: func_water, motion: slide, defaults: {speed: 100, wait: -1}, flags: {starts_open: 1, toggles: 32, stays_put: "no targetname"}}
    hl_skill: {games: half-life, flags: {not_easy: false, not_normal: false, not_hard: false}}
    hl_doors: {games: half-life, match: [func_door, func_door_rotating], defaults: {wait: -1, lip: 0}, fixed: {range: 2}, flags: {no_touch: [targetname, 8, 256], used: 256, shot: false, steadfast: true, fires_on_arrival: true}}
    hl_rotating_door: {games: half-life, match: func_door_rotating, defaults: {distance: 0}, flags: {swings_away: true, one_way: [16, 64, 128]}}
    hl_buttons: {games: half-life, match: [func_button, func_rot_button], defaults: {speed: 40, wait: 1}, flags: {touched: 256, used: true, shot: health, toggles: 32}}
    hl_button: {games: half-life, match: func_button, flags: {stays_put: 1}}
    hl_rotating_button: {games: half-life, match: func_rot_button, motion: twist, flags: {reverse: 2, about_x: 64, about_y: 128}}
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
    hl_push: {games: half-life, match: trigger_push, defaults: {speed: 100}, fixed: {force: 1}, flags: {drifts: true, switched: true, starts_off: 2}}
    hl_hurt: {games: half-life, match: trigger_hurt, flags: {switched: true, starts_off: 2, no_touch: 8}}
    hl_exit: {games: half-life, match: trigger_changelevel, flags: {no_touch: 2}}
    q2_secret_door: {games: quake2, match: func_door_secret, flags: {stays_open: false, shot: [1, "no targetname"]}}
    q2_button: {games: quake2, match: func_button, defaults: {wait: 3}, flags: {no_touch: targetname}}
    q2_water: {games: quake2, match: func_water, defaults: {speed: 25}, flags: {toggles: [32, "no wait"]}}
    q2_train: {games: quake2, match: func_train, flags: {starts_on: [1, "no targetname"]}}
    q2_corner: {games: quake2, match: path_corner, fixed: {speed: 0}, flags: {jumps: 1}}
    q2_wall: {games: quake2, match: func_wall, flags: {starts_off: 3, starts_on: 4, switched: 6}}
    q2_explosive: {games: quake2, match: func_explosive, duty: relay, flags: {once: true, shot: "no targetname", starts_off: 1}}
    q2_multiple: {games: quake2, match: trigger_multiple, flags: {starts_off: 4}}
    q2_once: {games: quake2, match: trigger_once, flags: {starts_off: 5}}
    q2_teleporter: {games: quake2, match: misc_teleporter, duty: teleporter, fixed: {height: 10, speed: 0}, flags: {touched: true}}
    q2_hurt: {games: quake2, match: trigger_hurt, flags: {starts_off: 1, switched: 2}}
    q2_exit: {games: quake2, match: target_changelevel, duty: way_out}
    q3_modes: {games: quake3, flags: {not_easy: [notsingle, notfree], not_normal: [notsingle, notfree], not_hard: [notsingle, notfree], not_deathmatch: notfree}}
    q3_lips: {games: quake3, match: [func_door, func_button, func_plat], flags: {zero_lip: true}}
    q3_door: {games: quake3, match: func_door, defaults: {speed: 400, wait: 2}, fixed: {range: 120}, flags: {toggles: false}}
    q3_lift: {games: quake3, match: func_plat, fixed: {wait: 1}, flags: {touched: "no targetname", low_trigger: false, starts_open: false, once: false}}
    q3_train: {games: quake3, match: func_train, flags: {by_origin: true, starts_on: true, toggles: false, speed_lasts: false}}
    q3_rotor: {games: quake3, match: func_rotating, flags: {starts_on: true, reverse: false}}
    q3_bobber: {games: quake3, match: func_bobbing, motion: bob, defaults: {speed: 4, height: 32}, flags: {starts_on: true, along_x: 1, along_y: 2}}
    q3_pendulum: {games: quake3, match: func_pendulum, motion: sway, defaults: {speed: 30}, flags: {starts_on: true}}
    q3_multiple: {games: quake3, match: trigger_multiple, defaults: {wait: 0.5}, flags: {no_touch: false, faced: false}}
    q3_delay: {games: quake3, match: target_delay, keys: {delay: wait}, defaults: {delay: 1}}
    q3_teleporters: {games: quake3, match: [trigger_teleport, target_teleporter], duty: teleporter, fixed: {height: 1, speed: 400}}
    q3_spectators: {games: quake3, match: trigger_teleport, flags: {no_touch: 1}}
    q3_pushers: {games: quake3, match: [trigger_push, target_push], duty: spring, defaults: {speed: 1000}, fixed: {force: 1}, flags: {aimed: true, once: false}}
    q3_hurt: {games: quake3, match: trigger_hurt, flags: {starts_off: 1, switched: 2}}
    q3_items: {games: quake3, match: ["item_*", "weapon_*", "ammo_*", "holdable_*"], flags: {hangs: 1}}
    source_slides: {games: source, match: [func_door, func_button], keys: {direction: movedir}}
  props:
    keys: {match: "*", file_keys: [model, mdl], files: ["*.ase", "*.glb", "*.gltf", "*.md2", "*.md3", "*.mdl", "*.obj"], scale_keys: [modelscale_vec, modelscale], remap_key: _remap, unread_keys: [_frame, frame, _skin, skin]}
    scenery: {match: misc_model, placed: true}
    quake3: {games: quake3, match: misc_model, solid_flags: 2, joins_target: true, angle_is_yaw: true}
    studio: {games: source, match: "*", files: ["*.glb", "*.gltf", "*.obj"]}

mesh:
  keep: drawn
  texel_span: 4096
  grid: 0.0000152587890625

optimize:
  hidden: true
  outside: true
  require_seal: false
  merge: true
  run_on: true
  cracks: true

debug:
  color: none
  tools: false
  removed: false

transform:
  scale: 1
  up: z

entities:
  definitions: ""
  classes:
    item_coin: {param1: worth}
  keep_omitted: false
  fold: true
  fields: derived
  export_defaults: true

models:
  place: true
  paths: []
  props:
  moving:
  frame_rate: 10
  scale: 1
  back_faces: false

cells:
  size: 384
  visibility: true
  follow_walls: true

light:
  bake: true
  rebake: false
  bounce: map
  dirt: map
  brightness: 1
  minimum: 0
  spacing: 64
  tolerance: 24
  max_cuts: 6000
  frame_vertices: auto
  texel_size: 8
  grid: 64

lun:
  max_textures: 0
  max_vertices: 0
  max_triangles: 0
  max_entities: 0
  group_faces: auto
  texels: source

lunx:
  grid: auto
  texture_memory: 524288
  palette_memory: 98304
  main_memory: 3145728
  opacity: 0.7
  gamma: auto
  highlights: auto
  compress: false
  sky: true
  fog: auto
  far: 0
  reserve: 0.1
  views: 2000
  maps: ""

nds:
  title: ""
  icon: ""
  camera: ""

map:
  expand_external: true
  patch_tolerance: 1
  game: ""
  write_textures: false

gltf:
  lights: auto
  light_units: photometric
  maps: auto
  frames: false
  sky: texture
  filter: nearest
  images: embedded
  animations: true
  collision: false
  collision_mesh: false
  volumes: false
  merge: false
  chunks: 1
  cells: false
  moving_models: false
  lightmap_uv: false
  lightmap_size: 2048
  gamma: auto
  highlights: auto

h:
  prefix: ""

lemmings:
  game: auto
  registry: []
  graphics: []
  draw: all
  overlay: false
  at: ""

nxlv:
  dialect: same
  read_as: auto

lvl:
  index: -1
  per_file: 0
  minutes: 0

obj:
  y_up: true

unreal:
  scale: 1
  wall: 16
  convert: ""
  package_folders: false
  classes:
  defaults:
  liquids: true
  portals: false
  inlays: true
  source_brushes: false
  show: level
  steps: 0
