# What a texture's name, its script and a face's flags mean. Every rule that fits applies, in this order, and a rule
# fits if all of its conditions hold. A pattern with no slash stands for the last part of a name; one with a slash for
# the whole name, less any "textures/". See docs/games.md.

# Prefixes
sky:
  match: ["/sky*", sky, "sky_*", "sky-*", "sky0*", "sky1*", "sky2*", "sky3*", "sky4*", "sky5*", "sky6*", "sky7*",
          "sky8*", "sky9*", "skybox*", "skies/*", "*/skies/*", "sky/*", env_sky]
  look: sky
liquid: {match: ['\**', "!*"], contents: liquid}
fence: {match: "{*", look: cutout}
translucent: {not_games: quake, match: ["@*", /translucent], look: translucent, collides: false}

# Tools
undrawn:
  match: [skip, "null", bevel, nodraw, caulk, invisible, solidhint, bevelhint, black_hidden, contentsolid, contentsky,
          "common/*caulk*"]
  drawn: false
unseen_wall: {match: invisible, hides: false}
noclip: {match: [noclip, nullnoclip], drawn: false, collides: false}
clip:
  match: [clip, weapclip, playerclip, fullclip, "cliphull?", clipbevel, clipbevelbrush]
  contents: clip
hint: {match: [hint, hintskip, splitface, boundingbox], contents: empty}
origin: {match: origin, contents: origin}
trigger: {match: [trigger, aaatrigger], contents: trigger}
undrawn_liquid:
  match: ['\*waterskip', '\*slimeskip', '\*lavaskip', contentwater, contentslime, contentlava, "common/water*caulk",
          "common/slime*caulk", "common/lava*caulk", common/waternodraw, common/nodrawwater]
  contents: liquid
  drawn: false
content_empty: {match: contentempty, contents: empty, face_only: true}
half_life_skip: {games: half-life, match: skip, contents: empty, face_only: true}
quake2_skip: {games: quake2, match: skip, contents: empty}
common_clip:
  match: ["common/*clip*", common/cushion, common/slick, "common/ladder*"]
  contents: clip
  face_only: true
others_clip: {match: [monsterclip, botclip, clip_mon, cliphull2], contents: empty}  # the player walks through
common_empty:
  match: ["common/*skip", "common/hint*", "common/*hint", common/areaportal, common/clusterportal, common/antiportal,
          common/donotenter, common/nodrop, common/lightgrid, common/nobuild]
  contents: empty
common_nodraw: {match: "common/nodraw*", drawn: false, hides: false, collides: false}

# Source's tools. Its water is marked in files that levelc does not read, so the usual names stand in for them.
tools_sky: {match: "tools/toolsskybox*", look: sky}
tools_nodraw: {match: "tools/toolsnodraw*", drawn: false}
tools_invisible: {match: "tools/toolsinvisible*", drawn: false, hides: false}
tools_clip: {match: ["tools/toolsclip*", "tools/toolsplayerclip*", "tools/toolsblockbullets*"], contents: clip}
tools_trigger: {match: "tools/toolstrigger*", contents: trigger}
tools_origin: {match: tools/toolsorigin, contents: origin}
tools_skip: {match: tools/toolsskip, contents: empty, face_only: true}
tools_empty:
  match: [tools/toolshint, tools/toolsareaportal, tools/toolsoccluder, tools/toolsfog, tools/fogvolume,
          tools/toolsblocklight, "tools/toolsblock*los", tools/toolsnpcclip, tools/toolsgrenadeclip,
          tools/toolscontrolclip, tools/toolsdroneclip, tools/toolsdotted]
  contents: empty
source_water:
  games: source
  match: ["nature/water_*", "liquids/*water*", "water/water_*", "dev/dev_water*"]
  contents: liquid

# Quake 3's shader scripts
no_script: {games: quake3, match: "*", ignores_alpha: true}  # only a script makes a surface clear
script_blend: {script: stages blended, look: translucent}
script_add: {script: stages added, look: translucent, opacity: 0.5}
script_cutout: {script: stages tested, look: cutout}
script_trans: {script: surfaceparm trans, hides: false}
script_detail: {script: surfaceparm detail, seals: false}
script_nonsolid: {script: surfaceparm nonsolid, hides: false, collides: false}
script_two_sided: {script: cull none, two_sided: true}
script_fog: {script: surfaceparm fog, drawn: false, hides: false, collides: false}
script_water: {script: surfaceparm water, contents: liquid, drawn: true}  # even if it is foggy inside
script_slime: {script: surfaceparm slime, contents: liquid, liquid: slime, drawn: true}
script_lava: {script: surfaceparm lava, contents: liquid, liquid: lava, drawn: true}
script_opaque: {script: stages opaque, look: opaque}
script_nodraw: {script: surfaceparm nodraw, drawn: false}
script_others_clip: {script: "surfaceparm *clip", hides: false, collides: false}
script_blocks: {script: surfaceparm playerclip, collides: true}
script_clip: {script: [surfaceparm playerclip, surfaceparm nodraw], contents: clip, face_only: true}
script_sky: {script: surfaceparm sky, contents: solid, look: sky, drawn: true, two_sided: false}
script_origin: {script: surfaceparm origin, contents: origin}

# Quake 2's flags. Radiant leaves stale ones in Quake 3 maps, where only the detail flag counts.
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

# Kinds of liquid, and the world's keys that give their opacity; the first that is set counts.
water: {match: "*", opacity_keys: [_wateralpha, wateralpha]}
slime:
  match: ['\*slime*', "!slime*", "slime*", contentslime]
  liquid: slime
  opacity_keys: [_slimealpha, slimealpha, _wateralpha, wateralpha]
lava:
  match: ['\*lava*', "!lava*", "lava*", contentlava]
  liquid: lava
  opacity_keys: [_lavaalpha, lavaalpha, _wateralpha, wateralpha]
teleporter: {match: '\*tele*', opacity_keys: [_telealpha, telealpha, _wateralpha, wateralpha]}
