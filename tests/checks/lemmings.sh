#!/bin/bash
# Packs convert both ways. Real Lemmings levels come back byte for byte, and lower as the facts measured from them say.
. tests/checks/lib/common.sh

# Two ranks with the same file name go into a .DAT, and come out in order.
pack=$scratch/pack
mkdir -p "$pack/Tame" "$pack/Havoc"
cp tests/data/lemmings/footbridge.nxlv "$pack/Tame/first.nxlv"
cp docs/examples/pond.nxlv "$pack/Havoc/first.nxlv"
printf '%s\n' "\$GROUP" 'FOLDER Tame' "\$END" "\$GROUP" 'FOLDER Havoc' >"$pack/levels.nxmi"
quietly "$levelc" "$pack" --to lvl -o "$scratch/ranks/"
quietly "$levelc" "$pack" -o "$scratch/LEVEL000.DAT"
quietly "$levelc" "$scratch/LEVEL000.DAT" --to lvl -o "$scratch/unpacked/"
cmp "$scratch/ranks/01-Tame/01-first.lvl" "$scratch/unpacked/LEVEL000-0.lvl"
cmp "$scratch/ranks/02-Havoc/01-first.lvl" "$scratch/unpacked/LEVEL000-1.lvl"

need_shared

facts=$shared/levels/lemmings
/usr/bin/python3 -B tests/checks/lemmings/levels.py "$levelc" "$facts" "$scratch"

# The DOS games are not ours to ship. LEMMINGS_GAMES names a folder with lemmings/, lemmings_ohNo/ and so on.
# This part needs python3-pil.
if [[ -n ${LEMMINGS_GAMES:-} ]]; then
    /usr/bin/python3 -B tests/checks/lemmings/games.py "$levelc" "$facts" "$scratch" "$LEMMINGS_GAMES"
fi
