#!/bin/bash
# Real Lemmings levels come back byte for byte, and lower as the facts measured from them say.
. tests/checks/lib/common.sh
need_shared

facts=$shared/levels/lemmings
/usr/bin/python3 -B tests/checks/lemmings/levels.py "$levelc" "$facts" "$scratch"

# The DOS games are not ours to ship. LEMMINGS_GAMES names a folder with lemmings/, lemmings_ohNo/ and so on.
# This part needs python3-pil.
if [[ -n ${LEMMINGS_GAMES:-} ]]; then
    /usr/bin/python3 -B tests/checks/lemmings/games.py "$levelc" "$facts" "$scratch" "$LEMMINGS_GAMES"
fi
