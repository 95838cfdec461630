# The classes at which a player starts, the best first. A pattern that begins with "!" rules classes out.
match: [info_player_start, info_player_deathmatch, info_player_coop, "info_player_*", "team_ctf_*player", "team_*spawn",
        "*player_start", "*player_spawn", "!*_intermission"]
