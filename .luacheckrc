-- Scripts run in levelc, which gives them `levelc`, and not these.
std = "lua54"
read_globals = { "levelc" }
not_globals = { "io", "os", "debug", "package", "dofile", "loadfile", "collectgarbage", "warn" }
max_line_length = 120

-- These only declare.
files["plugins/scripts/lua/share/definitions"] = { globals = { "levelc" }, ignore = { "212", "241" } }
