# The classes at which a player starts, the best first.
match: [info_player_start, info_player_deathmatch, "info_player_*"]
