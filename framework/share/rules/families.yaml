# Games whose names and flags mean the same. `titles` are what a map's "// Game:" line or game.name may say; letter
# case, spaces and punctuation do not count. A level that names no game is known by a texture among the `signs`,
# or else by an entity's key among the `key_signs`.
quake: {titles: [Quake 1, Hexen 2, LibreQuake]}
half-life:
  titles: [GoldSrc, Xash3D, Counter-Strike, Sven Co-op, Day of Defeat, Team Fortress Classic, "Nazi Zombies: Portable"]
  key_signs: ["_light=* * * *", "_generator=*vpHalfLife*", "zhlt_*"]
quake2:
  titles: [Heretic 2, Kingpin, Daikatana, SoF, D-Day Normandy, "Digital Paint: Paintball 2", Quetoo]
quake3:
  titles: [Quake 3 Arena, Quake Live, OpenArena, Wrath, Xonotic, Nexuiz, Urban Terror, Unvanquished, Warsow]
  signs: [common/caulk, common/weapclip, common/botclip, common/clusterportal, common/nodrawnonsolid, common/nodrop,
          common/donotenter, "skies/*"]
source:
  titles: [Half-Life 2, "Counter-Strike: Source", Team Fortress 2, Portal, Portal 2, Left 4 Dead 2, "Garry's Mod"]
  signs: ["tools/tools*"]
any: {}
