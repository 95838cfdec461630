# What a level may read without being told so. No profile can change this, since one may have come with the level.

# Where the project cannot be a whole folder, such as the user's home, these subfolders of it still count.
game_folders: [maps, textures, models, progs, scripts, gfx, env, pics, wads]

# Maps often name these by an absolute path. A file is one of them if it has such a name, and starts with these bytes
# or has this size.
game_data:
  - {match: "*.wad", start: [87, 65, 68]}        # WAD
  - {match: "*.pak", start: [80, 65, 67, 75]}    # PACK
  - {match: "*.pk3", start: [80, 75]}            # PK
  - {match: "*.dpk", start: [80, 75]}
  - {match: "*.utx", start: [193, 131, 42, 158]}
  - {match: colormap.pcx, start: [10]}
  - {match: "*.lmp", size: 768}
  - {match: "*.pal", size: 768}
