# A profile with every key of this release written out.

# Further folders of plugins; only in a profile that is named with --profile
plugins: []

# Plugins' passes to run, in this order within each stage
passes: []

textures:
  # Folders and WADs to look for images in
  paths: []
  # The 768-byte palette of WAD2 images
  palette: ""
  # Textures that get the first numbers, whether used or not
  order: []
  # Names that differ only in case are one texture
  fold_case: true
  # Move texels by multiples of the image's size, not of 1024
  shift_by_image: true

transform:
  # Output units for each map unit
  scale: 1
  # The output's up axis (z or y)
  up: z

# Rules by texture pattern: {match, drawn, hides, seals, collides, look, contents}
surfaces:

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

entities:
  # An FGD or .ent file that describes the classes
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

debug:
  # Colour an export's polygons by their owner (none, brush, entity or cell)
  color: none
  # Add the tool brushes to an export as an object of their own
  tools: false
  # Add the removed faces to an export as an object of their own
  removed: false

cells:
  # The longest side of a cell, in map units; smaller cells hide more
  size: 384
  # Work out which cells can be seen from each; otherwise all can
  visibility: true

light:
  # Bake the level's lights into vertex colours, for formats that want them
  bake: true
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

gltf:
  # The level's lights: as lamps that a viewer shines, baked into vertex colours, or left out (punctual, baked or none)
  lights: punctual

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
  # Above 1, lifts dark textures and light alike
  gamma: 1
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
  # keep the zone portals that can be seen, such as the surface of water
  portals: false
  # show a solid that is added flush with an earlier face, as the editor does; it costs brushes
  inlays: false
  # take a package's source brushes through CSG, in place of its compiled BSP
  source_brushes: false
  # the level; or, as a bare mesh, the file's polygons or the surface that CSG leaves (level, polygons or surface)
  show: level
  # stop CSG after this many brushes; 0 for all
  steps: 0
