levelc_test(games levelc::core levelc::png)
levelc_link_plugins(test_games valve220 quake lun json fgd def png tga webp wad wal pak zip shader)
