#!/bin/bash
# Godot imports the sample level under the profile `engine`, with its lightmap, and a ball dropped there lands.
. tests/checks/lib/common.sh
need godot3 xvfb-run

project=$scratch/project
mkdir "$project"
printf 'config_version=4\n[rendering]\nquality/driver/driver_name="GLES2"\n' >"$project/project.godot"
cp tests/checks/exports/drop.gd docs/examples/godot/import_level.gd "$project"
printf '[remap]\nimporter="scene"\n[params]\nnodes/custom_script="res://import_level.gd"\n' >"$project/level.glb.import"
quietly "$levelc" docs/examples/cellar.map --profile engine -o "$project/level.glb"

godot() { HOME=$scratch timeout 240 xvfb-run --auto-servernum godot3 --audio-driver Dummy --path "$project" "$@"; }
# The editor of Godot 3.2 has been seen to abort on a file that it imports on the next try, so the imported scene is
# the proof, not the exit status.
is_imported() { compgen -G "$project/.import/level.glb-*.scn" >/dev/null; }
for _ in 1 2; do
    is_imported || godot --editor --quit >"$scratch/editor.log" 2>&1 || true
done
is_imported || fail "Godot did not import the level: $(tail -n 20 "$scratch/editor.log")"
godot --resolution 64x64 --fixed-fps 60 --script drop.gd | grep -E '^(ball|lightmap)' | tee "$scratch/said"
grep -qx 'lightmap True' "$scratch/said" || fail "the import script did not apply the lightmap"
awk '$1 == "ball" { lies = $2 > -0.05 && $2 < 0.05 && $3 < 0.05 } END { exit !lies }' "$scratch/said" ||
    fail "the ball does not lie on the floor"
