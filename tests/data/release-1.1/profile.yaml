# A profile with every key of this release written out.

# Further folders of plugins; only in a profile that is named with --profile
plugins: []

# Plugins' passes to run, in this order within each stage
passes: []

textures:
  # Folders and archives to look for images in
  paths: []
  # The palette of WAD2 and .wal images
  palette: ""
  # Textures that get the first numbers, whether used or not
  order: []
  # Names that differ only in case are one texture
  fold_case: true
  # Move texels by multiples of the image's size, not of 1024
  shift_by_image: true
  # A texture whose image has transparent pixels neither hides nor seals
  see_through: true
  # Use the scripts, archives and default flags of the game's folder
  game_files: true
  # Where a game keeps its images, and how their files are named
  search:
    maps: maps
    textures: textures
    scripts: scripts
    archives: [.pak, .pk3, .dpk]
    listed_archives: [.wad]
    prefixes: {star_: "*", "#": "*", $: "*", plus_: +, minu_: "-"}
    suffixes: [_fbr]
  # By the first letter of a name: the colours that mean a hole in an image without alpha
  color_keys:
    "{": ["159 91 83", "0 0 255"]

# Rules by texture pattern: {match, drawn, hides, seals, collides, look, contents, opacity}
surfaces:

game:
  # What names, scripts and flags mean, before `surfaces`; a rule with no value is switched off
  textures:
    sky: {match: ["/sky*", sky, "sky_*", "sky-*", "sky0*", "sky1*", "sky2*", "sky3*", "sky4*", "sky5*", "sky6*", "sky7*", "sky8*", "sky9*", "skybox*", "skies/*", "*/skies/*", "sky/*", env_sky], look: sky}
    liquid: {match: ["\\**", "!*"], contents: liquid}
    fence: {match: "{*", look: cutout}
    translucent: {not_games: quake, match: ["@*", /translucent], look: translucent, collides: false}
    undrawn: {match: [skip, "null", bevel, nodraw, caulk, invisible, solidhint, bevelhint, black_hidden, contentsolid, contentsky, "common/*caulk*"], drawn: false}
    unseen_wall: {match: invisible, hides: false}
    noclip: {match: [noclip, nullnoclip], drawn: false, collides: false}
    clip: {match: [clip, weapclip, playerclip, monsterclip, botclip, fullclip, clip_mon, "cliphull?", clipbevel, clipbevelbrush], contents: clip}
    hint: {match: [hint, hintskip, splitface, boundingbox], contents: empty}
    origin: {match: origin, contents: origin}
    trigger: {match: [trigger, aaatrigger], contents: trigger}
    undrawn_liquid: {match: ["\\*waterskip", "\\*slimeskip", "\\*lavaskip", contentwater, contentslime, contentlava, "common/water*caulk", "common/slime*caulk", "common/lava*caulk", common/waternodraw, common/nodrawwater], contents: liquid, drawn: false}
    content_empty: {match: contentempty, contents: empty, face_only: true}
    half_life_skip: {games: half-life, match: skip, contents: empty, face_only: true}
    quake2_skip: {games: quake2, match: skip, contents: empty}
    common_clip: {match: ["common/*clip*", common/cushion, common/slick, "common/ladder*"], contents: clip, face_only: true}
    common_empty: {match: ["common/*skip", "common/hint*", "common/*hint", common/areaportal, common/clusterportal, common/antiportal, common/donotenter, common/nodrop, common/lightgrid, common/nobuild], contents: empty}
    common_nodraw: {match: "common/nodraw*", drawn: false, hides: false, collides: false}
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
    script_blocks: {script: "surfaceparm *clip", collides: true}
    script_clip: {script: ["surfaceparm *clip", "surfaceparm nodraw"], contents: clip, face_only: true}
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
    flag_clip: {not_games: quake3, contents_flags: 0x30000, contents: clip}
    flag_origin: {not_games: quake3, contents_flags: 0x1000000, contents: origin}
    water: {match: "*", opacity_keys: [_wateralpha, wateralpha]}
    slime: {match: ["\\*slime*", "!slime*", "slime*", contentslime], liquid: slime, opacity_keys: [_slimealpha, slimealpha, _wateralpha, wateralpha]}
    lava: {match: ["\\*lava*", "!lava*", "lava*", contentlava], liquid: lava, opacity_keys: [_lavaalpha, lavaalpha, _wateralpha, wateralpha]}
    teleporter: {match: "\\*tele*", opacity_keys: [_telealpha, telealpha, _wateralpha, wateralpha]}
  # Whose rules hold where games disagree; by default the game that the level names
  name: ""
  # Games that share their rules: {titles, signs}
  families:
    quake: {titles: ["Quake 1", "Hexen 2", LibreQuake]}
    half-life: {titles: [GoldSrc, Xash3D, Counter-Strike, "Sven Co-op", "Day of Defeat", "Team Fortress Classic"]}
    quake2: {titles: ["Heretic 2", Kingpin, Daikatana, SoF, "D-Day Normandy", "Digital Paint: Paintball 2", Quetoo]}
    quake3: {titles: ["Quake 3 Arena", "Quake Live", OpenArena, Wrath, Xonotic, Nexuiz, "Urban Terror", Unvanquished, Warsow], signs: [common/caulk]}
    any: {}
  # What classes and keys mean for an entity's brushes; a rule with no value is switched off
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
    alpha: {opacity_key: alpha, opaque_at: 1, unset_at: 0}
    render_blend: {keys: {rendermode: [1, 2, 3]}, opacity_key: renderamt, opaque_at: 255}
    render_add: {keys: {rendermode: 5}, opacity_key: renderamt, opaque_at: 510}

mesh:
  # Which faces count: drawn ones, also clip and skip, or every one (drawn, touchable or all)
  keep: drawn
  # Faces are moved and split until their texels fit in this range, centred on 0
  texel_span: 4096
  # Positions are rounded to this step, in output units
  grid: 0.0000152587890625

optimize:
  # Remove what other brushes cover
  hidden: true
  # Remove what cannot be reached from the point entities
  outside: true
  # Make a leak an error, with a .pts trail
  require_seal: false
  # Cover each plane and texture mapping with few polygons
  merge: true
  # Let merged polygons run on inside solid brushes where that saves triangles
  run_on: true
  # Mend T-junctions
  cracks: true

debug:
  # Colour an export's polygons by their owner (none, brush, entity or cell)
  color: none
  # Add the tool brushes to an export as an object of their own
  tools: false
  # Add the removed faces to an export as an object of their own
  removed: false

transform:
  # Output units for each map unit
  scale: 1
  # The output's up axis (z or y)
  up: z

entities:
  # An FGD, .ent or .def file that describes the classes
  definitions: ""
  # For each class name: {type, param1, param2}
  classes:
    item_coin: {param1: worth}
  # Keep the layers that the editor omits from export
  keep_omitted: false
  # Make groups, layers and func_detail part of the world
  fold: true
  # Work out position, angle and face range, or copy `origin` and `angle` (derived or literal)
  fields: derived
  # JSON, C and glTF list the definitions' default for each key that an entity lacks
  export_defaults: true

models:
  # Read the models that entities name
  place: true
  # Folders to look for models in, before the map's and the game's
  paths: []
  # Classes that are scenery, besides misc_model: a file, or {file, key, scale, scale_key, collides}
  props:
  # Classes whose model the game draws: a file, or {file, key, scale}
  moving:
  # Map units for each unit of a model that is read as a level; 32 for metres
  scale: 1
  # Give opaque double-sided materials their backs too
  back_faces: false

cells:
  # The longest side of a cell, in map units; smaller cells hide more
  size: 384
  # Work out which cells can be seen from each; otherwise all can
  visibility: true

light:
  # Bake the level's lights into vertex colours, for formats that want them
  bake: true
  # Whether lit faces light others (map, true or false)
  bounce: map
  # Whether corners and crevices are darker (map, true or false)
  dirt: map
  # Multiplies all baked light
  brightness: 1
  # No baked colour is darker than this, out of 255
  minimum: 0
  # Polygons this small, in map units, are never cut for light
  spacing: 64
  # Polygons are cut where their shading is further off, out of 255
  tolerance: 24
  # The most polygons to cut for light; 0 cuts none
  max_cuts: 6000
  # No cut for light takes a view past about this many vertices
  frame_vertices: 5000
  # The least distance between probes for actors; 0 for no probes
  grid: 64

lun:
  # More textures are an error; 0 gives only a note above 256
  max_textures: 0
  # More vertices are an error; 0 gives only a note above 32000
  max_vertices: 0
  # More triangles are an error; 0 gives only a note above 16000
  max_triangles: 0
  # More entities are an error; 0 gives only a note above 1024
  max_entities: 0

map:
  # replace each misc_external_map with the brushes of the map that it names
  expand_external: true
  # how far, in map units, a patch's polygons may lie from its curve
  patch_tolerance: 1
  # the game that a written .map names for TrenchBroom; by default the input's, else Generic
  game: ""
  # write the level's images into the folder textures beside a written .map
  write_textures: false

gltf:
  # The level's lights: as lamps that a viewer shines, baked into vertex colours, or left out (punctual, baked or none)
  lights: punctual
  # Give each door, button, lift, train and rotor an animation
  animations: true
  # Add each solid and clip brush as a convex shape, named for Godot
  collision: false
  # Add each trigger and liquid brush as a volume that is not drawn
  volumes: false
  # Make one mesh of the static world, with a primitive for each material
  merge: false
  # Show the models of models.moving at their entities
  moving_models: false
  # Add a second UV set without overlaps, for baking light
  lightmap_uv: false
  # The side of the smallest lightmap in which the second UV set's islands are two texels apart
  lightmap_size: 2048
  # Above 1, lifts dark textures and baked light alike; auto chooses by what a player would see
  gamma: 1
  # Let strong light brighten textures; auto does in a level whose gamma was raised automatically (auto, true or false)
  highlights: auto

h:
  # What the tables' names start with; by default the name of the output file
  prefix: ""

lemmings:
  # Whose ground set numbers a .lvl uses; auto goes by the game's files if it finds them, else is combined (auto, combined, original, ohno or xmas)
  game: auto
  # YAML files that add styles and pieces
  registry: []
  # Folders with GROUNDxO.DAT and VGAGRx.DAT, or NeoLemmix's styles folder
  graphics: []
  # What a picture shows: all, or only the terrain pieces, with the rest transparent (all or terrain)
  draw: all
  # Mark steel in cyan and triggers in magenta on a picture
  overlay: false
  # X,Y: a point whose topmost piece --info names
  at: ""

nxlv:
  # The dialect to write; same is the input's, or neolemmix for a classic level (same, neolemmix or lemmingsjs)
  dialect: same
  # The dialect of the input (auto, neolemmix or lemmingsjs)
  read_as: auto

lvl:
  # Which level of a pack to read, from 0; -1 for all
  index: -1
  # Levels in each LEVELnnn.DAT, with the rest in the files numbered after it; 0 puts all in one
  per_file: 0
  # The time for a level that has no limit; 0 gives 101
  minutes: 0

lunx:
  # The step of vertices, in map units; a level may span 65,535 steps
  grid: 0.25
  # Bytes for texels; images are reduced until they fit
  texture_memory: 524288
  # Bytes for palettes
  palette_memory: 98304
  # Bytes that the whole file may take
  main_memory: 3145728
  # Of liquids and other translucent faces
  opacity: 0.7
  # Above 1, lifts dark textures and baked light alike; auto chooses by what a player would see
  gamma: auto
  # Let strong light brighten textures; auto does in a level whose gamma was raised automatically (auto, true or false)
  highlights: auto
  # Where memory is short, images may be compressed; the file is then version 2
  compress: false
  # Sky faces show a sky at infinity; off, they wear its image like any wall
  sky: true
  # "DENSITY R G B" as in Quake, none, or auto for the map's fog key
  fog: auto
  # Nothing is drawn beyond this many map units, and fog hides the edge; 0 for no limit
  far: 0
  # How many views the frame budget is measured from; 0 for none
  views: 2000

nds:
  # "X Y Z YAW" or "X Y Z YAW PITCH": the viewer starts flying there, not at the player start
  camera: ""

obj:
  # Turn the level so that Y is up, as viewers expect; false keeps the axes of the .lun
  y_up: true

unreal:
  # map units in an Unreal unit
  scale: 1
  # how much rock to keep around the rooms, in Unreal units
  wall: 16
  # a file that renames textures; each line has the Unreal name, a package and the new name
  convert: ""
  # name a texture Package.utx/Name where its package is known
  package_folders: false
  # entity classes for Unreal classes, as {MedBox: item_health}; an empty one leaves the actors out
  classes:
  # the properties that a game's classes have by default, as {Pond: {bWaterZone: true}}
  defaults:
  # fill the zones of water, slime and lava with liquid brushes
  liquids: true
  # keep the zone portals that can be seen, even if they are not the surface of a liquid
  portals: false
  # show a solid that is added flush with an earlier face, as the editor does
  inlays: true
  # take a package's source brushes through CSG, in place of its compiled BSP
  source_brushes: false
  # the level; or, as a bare mesh, the file's polygons or the surface that CSG leaves (level, polygons or surface)
  show: level
  # stop CSG after this many brushes; 0 for all
  steps: 0
