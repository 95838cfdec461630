#!/bin/bash
# The inspector's page works in Chromium and Firefox, from a file and with no network, as tests/checks/inspector uses it.
. tests/checks/lib/common.sh
. tests/checks/lib/node.sh
need node npm chromium firefox-esr xvfb-run

node_packages browser-tools "$playwright" "$puppeteer"
cp tests/checks/inspector/*.mjs "$scratch"
cd "$scratch"
export LEVELC=$levelc SAMPLE=$root/docs/examples/cellar.map BSP=$shared/levels/bsp/valve/maps/lqdm11.bsp
CHROMIUM=$(command -v chromium) timeout 900 node --test-reporter=spec use.mjs
FIREFOX=$(command -v firefox-esr) timeout 300 xvfb-run --auto-servernum node --test-reporter=spec firefox.mjs

cd "$root"
need_shared
quietly "$levelc" "$shared/levels/quake/lq_e1m1.map" --textures "$shared/levels/quake/textures" -o "$scratch/real.html"
size=$(wc -c <"$scratch/real.html")
echo "lq_e1m1's page has $size bytes"
((size <= 10000000)) || fail "that is over 10 MB"
