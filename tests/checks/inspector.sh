#!/bin/bash
# The inspector's page works in Chromium, from a file and with no network, as tests/checks/inspector/use.mjs uses it.
. tests/checks/lib/common.sh
. tests/checks/lib/node.sh
need node npm chromium

node_packages browser-tools "$playwright"
cp tests/checks/inspector/*.mjs "$scratch"
cd "$scratch"
LEVELC=$levelc CHROMIUM=$(command -v chromium) timeout 900 node --test-reporter=spec use.mjs

cd "$root"
need_shared
quietly "$levelc" "$shared/levels/quake/lq_e1m1.map" --textures "$shared/levels/quake/textures" -o "$scratch/real.html"
size=$(wc -c <"$scratch/real.html")
echo "lq_e1m1's page has $size bytes"
((size <= 10000000)) || fail "that is over 10 MB"
