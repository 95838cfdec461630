# Where a game keeps its images, and how their files are named. See docs/textures.md.
maps: maps          # the game's folder is the one above the nearest of this name
textures: textures
scripts: scripts
archives: [.pak, .pk3, .dpk]  # those in a game's folder are opened unasked
unpacked_archives: [.pk3dir, .dpkdir]  # folders that stand for one
counted_archives: [.pak]      # these are loaded by the number in their names, before the others
listed_archives: [.wad]       # added to an entry of the level's own list that has no extension
prefixes: {star_: "*", "#": "*", $: "*", plus_: "+", minu_: "-"}  # for what file systems forbid
suffixes: [_fbr]              # a file's name may have one more than the texture's
